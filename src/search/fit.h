// From a set's contingency table to its rule.
#ifndef TEMPOGRN_SEARCH_FIT_H
#define TEMPOGRN_SEARCH_FIT_H

#include <stdint.h>

// Tables here are patterns x levels by column, as R holds them, and may have any number of
// predictors. Patterns count upward with the first predictor as the highest digit.

// `predictors` are columns of `samples` levels without gaps. A negative target is missing.
void rule_counts(const int32_t *const *predictors, int32_t size, const int32_t *target,
                 int32_t samples, int32_t levels, int32_t *counts);

// The commonest level of each pattern. A tie goes to the level that is commonest over all patterns,
// and then to the lowest.
void rule_output(const int32_t *counts, int32_t patterns, int32_t levels, int32_t *output);

enum { SIGN_NONE = 2 };

// 1 or -1 where raising the predictor only raises or only lowers the output, 0 where it does both,
// else SIGN_NONE. Patterns that the counts leave undecided are heard only if the others are silent.
// `counts` may be NULL.
int32_t rule_sign(const int32_t *output, const int32_t *counts, int32_t size, int32_t levels,
                  int32_t predictor);

#endif
