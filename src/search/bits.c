#include "bits.h"

void profiles_layout(profiles *set, const int32_t count, const int32_t samples,
                     const int32_t levels, arena *memory) {
  const int32_t words = (samples + 63) / 64;
  const size_t masks = (size_t)count * (size_t)levels * (size_t)words + NARROW_WORDS;
  *set = (profiles){count, samples, words, levels, arena_take(memory, masks, sizeof(uint64_t))};
}

// A bit for each of 64 states that is at `level`.
static uint64_t pack_word(const int32_t *states, const int32_t level) {
  uint8_t flags[64];
  for (int32_t bit = 0; bit < 64; bit++) {
    flags[bit] = states[bit] == level;
  }
  uint64_t word = 0;
#pragma GCC unroll 8
  for (int32_t first = 0; first < 64; first += 8) {
    uint64_t eight = 0;
#pragma GCC unroll 8
    for (int32_t byte = 0; byte < 8; byte++) {
      eight |= (uint64_t)flags[first + byte] << 8 * byte;
    }
    // The product gathers the lowest bit of each byte in its top byte.
    word |= eight * 0x0102040810204080U >> 56 << first;
  }
  return word;
}

void profiles_pack(profiles *set, const int32_t *states) {
  const size_t last = 64 * ((size_t)set->words - 1);
  int32_t padded[64];
  memset(padded, -1, sizeof padded);
  uint64_t *mask = set->masks;
  for (int32_t index = 0; set->words > 0 && index < set->count; index++, states += set->samples) {
    memcpy(padded, states + last, ((size_t)set->samples - last) * sizeof *states);
    for (int32_t level = 0; level < set->levels; level++) {
      for (size_t first = 0; first <= last; first += 64) {
        *mask++ = pack_word(first < last ? states + first : padded, level);
      }
    }
  }
}

int32_t level_size(const uint64_t *profile, const int32_t level, const int32_t words) {
  int32_t size = 0;
  for (int32_t word = 0; word < words; word++) {
    size += count_bits(profile[level * words + word]);
  }
  return size;
}
