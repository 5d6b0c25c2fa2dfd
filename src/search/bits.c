#include "bits.h"

void profiles_layout(profiles *set, const int32_t count, const int32_t samples,
                     const int32_t levels, arena *memory) {
  const int32_t words = (samples + 63) / 64;
  const size_t masks = (size_t)count * (size_t)levels * (size_t)words + NARROW_WORDS;
  *set = (profiles){count, samples, words, levels, arena_take(memory, masks, sizeof(uint64_t))};
}

void profiles_pack(profiles *set, const int32_t *states) {
  uint64_t *mask = set->masks;
  for (int32_t index = 0; index < set->count; index++, states += set->samples) {
    for (int32_t level = 0; level < set->levels; level++) {
      for (int32_t first = 0; first < set->samples; first += 64) {
        const int32_t bits = set->samples - first < 64 ? set->samples - first : 64;
        uint64_t word = 0;
        for (int32_t bit = 0; bit < bits; bit++) {
          word |= (uint64_t)(states[first + bit] == level) << bit;
        }
        *mask++ = word;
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
