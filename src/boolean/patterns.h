// The errors of a truth table from each sample's pattern. Strata take time for every pattern and
// word, whereas this takes time for every sample, which is less for a large set on a long course.
#ifndef TEMPOGRN_BOOLEAN_PATTERNS_H
#define TEMPOGRN_BOOLEAN_PATTERNS_H

#include "../search/bits.h"

// Patterns must fit 16 bits.
typedef struct {
  uint16_t *patterns; // per sample
  int32_t *counts;    // per pattern: of each level, and the largest of those. Zero between calls
} pattern_counter;

// The memory must be zeroed.
pattern_counter pattern_layout(const profiles *genes, int32_t most_inputs, arena *memory);

int32_t pattern_errors(const pattern_counter *counter, const profiles *genes, const int32_t *inputs,
                       int32_t size, const uint64_t *target);

#endif
