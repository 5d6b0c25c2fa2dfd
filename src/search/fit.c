#include "fit.h"

#include <string.h>

#include "bits.h"

void rule_counts(const int32_t *const *predictors, const int32_t size, const int32_t *target,
                 const int32_t samples, const int32_t levels, int32_t *counts) {
  const int32_t patterns = cell_count(levels, size);
  memset(counts, 0, (size_t)patterns * (size_t)levels * sizeof *counts);
  for (int32_t sample = 0; sample < samples; sample++) {
    int32_t pattern = 0;
    for (int32_t m = 0; m < size; m++) {
      pattern = pattern * levels + predictors[m][sample];
    }
    if (target[sample] >= 0) {
      counts[target[sample] * patterns + pattern]++;
    }
  }
}

void rule_output(const int32_t *counts, const int32_t patterns, const int32_t levels,
                 int32_t *output) {
  int32_t totals[MAX_LEVELS] = {0};
  for (int32_t at = 0; at < patterns * levels; at++) {
    totals[at / patterns] += counts[at];
  }
  for (int32_t pattern = 0; pattern < patterns; pattern++) {
    int32_t best = 0;
    for (int32_t y = 1; y < levels; y++) {
      const int32_t lead = counts[y * patterns + pattern] - counts[best * patterns + pattern];
      best = lead > 0 || (lead == 0 && totals[y] > totals[best]) ? y : best;
    }
    output[pattern] = best;
  }
}

static bool is_decided(const int32_t *output, const int32_t *counts, const int32_t patterns,
                       const int32_t levels, const int32_t pattern) {
  int32_t as_common = 0;
  for (int32_t y = 0; counts && y < levels; y++) {
    as_common += counts[y * patterns + pattern] >= counts[output[pattern] * patterns + pattern];
  }
  return as_common <= 1;
}

int32_t rule_sign(const int32_t *output, const int32_t *counts, const int32_t size,
                  const int32_t levels, const int32_t predictor) {
  const int32_t patterns = cell_count(levels, size),
                step = cell_count(levels, size - 1 - predictor);
  // By whether both patterns are decided.
  bool rises[2] = {false, false}, falls[2] = {false, false};
  for (int32_t low = 0; low < patterns; low++) {
    for (int32_t level = low / step % levels + 1, high = low + step; level < levels;
         level++, high += step) {
      const bool decided = is_decided(output, counts, patterns, levels, low) &&
                           is_decided(output, counts, patterns, levels, high);
      rises[decided] |= output[high] > output[low];
      falls[decided] |= output[high] < output[low];
    }
  }
  const bool heard = rises[1] || falls[1];
  return rises[heard] || falls[heard] ? rises[heard] - falls[heard] : SIGN_NONE;
}
