#include "patterns.h"

enum { OCTET = 8, OCTETS_PER_WORD = 8 };
typedef uint16_t octet __attribute__((vector_size(2 * OCTET), may_alias));

pattern_counter pattern_layout(const profiles *genes, const int32_t most_inputs, arena *memory) {
  const size_t patterns = (size_t)cell_count(genes->levels, most_inputs);
  return (pattern_counter){arena_take(memory, (size_t)genes->words * 64, sizeof(uint16_t)),
                           arena_take(memory, patterns * (MAX_LEVELS + 1), sizeof(int32_t))};
}

// Adds `weight` to the patterns of the samples in `mask`.
static void add_level(octet *patterns, const uint64_t mask, const uint16_t weight) {
  const octet bits = {1, 2, 4, 8, 16, 32, 64, 128};
#pragma GCC unroll 4
  for (int32_t part = 0; part < OCTETS_PER_WORD; part += 2) {
    const octet spread = (octet){0} + (uint16_t)(mask >> (OCTET * part));
    patterns[part] += (octet)((spread & bits) == bits) & weight;
    patterns[part + 1] += (octet)((spread & bits << OCTET) == bits << OCTET) & weight;
  }
}

static void find_patterns(uint16_t *patterns, const profiles *genes, const int32_t *inputs,
                          const int32_t size) {
  for (int32_t word = 0; word < genes->words; word++) {
    octet found[OCTETS_PER_WORD] = {{0}};
    for (int32_t i = 0, place = 1; i < size; i++, place *= genes->levels) {
      const uint64_t *const profile = profile_at(genes, inputs[i]);
      for (int32_t level = 1; level < genes->levels; level++) {
        add_level(found, profile[level * genes->words + word], (uint16_t)(level * place));
      }
    }
    memcpy(patterns + (ptrdiff_t)word * 64, found, sizeof found);
  }
}

static int32_t *counts_at(const pattern_counter *counter, const int32_t sample) {
  return counter->counts + (ptrdiff_t)counter->patterns[sample] * (MAX_LEVELS + 1);
}

int32_t pattern_errors(const pattern_counter *counter, const profiles *genes, const int32_t *inputs,
                       const int32_t size, const uint64_t *target) {
  find_patterns(counter->patterns, genes, inputs, size);
  int32_t errors = 0;
  for (int32_t y = 0; y < genes->levels; y++) {
    for (int32_t word = 0; word < genes->words; word++) {
      for (uint64_t left = *target++; left != 0; left &= left - 1) {
        int32_t *const counts = counts_at(counter, 64 * word + __builtin_ctzll(left));
        const bool leads = ++counts[y] > counts[MAX_LEVELS];
        counts[MAX_LEVELS] += leads;
        errors += !leads;
      }
    }
  }
  for (int32_t sample = 0; sample < genes->samples; sample++) {
    memset(counts_at(counter, sample), 0, (MAX_LEVELS + 1) * sizeof(int32_t));
  }
  return errors;
}
