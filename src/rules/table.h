// From a set's contingency table to its rule.
#ifndef TEMPOGRN_RULES_TABLE_H
#define TEMPOGRN_RULES_TABLE_H

#include "../search/bits.h"

// Patterns count upward with the first predictor as the highest digit, and may have any number of
// predictors. counts[pattern * levels + y] is how often the target was y under that pattern.
typedef struct {
  int32_t size, levels, patterns;
  int32_t *counts, *output;
} rule_table;

// In the order of RULE_CRITERIA in R.
typedef enum {
  RULE_COD,
  RULE_MI,          // in bits
  RULE_PENALISED,   // that, with one more observation of each pattern
  RULE_ACCURACY,    // the share of samples got right
  RULE_ONE_PATTERN, // that, for a rule that gives one pattern one level and all others another
  RULE_CRITERIA
} rule_criterion;

// `predictors` are columns of `samples` levels without gaps. A negative target is missing.
void count_patterns(const rule_table *rule, const int32_t *const *predictors, const int32_t *target,
                    int32_t samples);

// Fills in the output, and returns its score. Except under RULE_ONE_PATTERN that is the commonest
// level of each pattern: a tie goes to the level that is commonest over all, then to the lowest.
double fit_output(const rule_table *rule, rule_criterion criterion);

// The table without one predictor, in the memory of `room`.
rule_table without_predictor(const rule_table *rule, int32_t predictor, const rule_table *room);

// NaN for a table without counts.
double rule_accuracy(const rule_table *rule);

enum { SIGN_NONE = 2 };

// 1 or -1 where raising the predictor only raises or only lowers the output, 0 where it does both,
// else SIGN_NONE. Patterns that the counts leave undecided are heard only if the others are silent.
int32_t rule_sign(const rule_table *rule, int32_t predictor);

#endif
