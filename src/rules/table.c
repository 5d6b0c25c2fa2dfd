#include "table.h"

#include <math.h>

static int32_t *counts_of(const rule_table *rule, const int32_t pattern) {
  return rule->counts + (ptrdiff_t)pattern * rule->levels;
}

static void clear_counts(const rule_table *rule) {
  memset(rule->counts, 0, (size_t)rule->patterns * (size_t)rule->levels * sizeof *rule->counts);
}

void count_patterns(const rule_table *rule, const int32_t *const *predictors, const int32_t *target,
                    const int32_t samples) {
  const int32_t size = rule->size, levels = rule->levels;
  clear_counts(rule);
  for (int32_t sample = 0; sample < samples; sample++) {
    int32_t pattern = 0;
    for (int32_t m = 0; m < size; m++) {
      pattern = pattern * levels + predictors[m][sample];
    }
    if (target[sample] >= 0) {
      rule->counts[pattern * levels + target[sample]]++;
    }
  }
}

// Returns the number of samples.
static int32_t total_levels(const rule_table *rule, int32_t *totals) {
  int32_t samples = 0;
  for (int32_t y = 0; y < rule->levels; y++) {
    totals[y] = 0;
    for (int32_t pattern = 0; pattern < rule->patterns; pattern++) {
      totals[y] += counts_of(rule, pattern)[y];
    }
    samples += totals[y];
  }
  return samples;
}

static int32_t commonest(const int32_t *counts, const int32_t *tie_break, const int32_t levels) {
  int32_t best = 0;
  for (int32_t y = 1; y < levels; y++) {
    const int32_t lead = counts[y] - counts[best];
    best = lead > 0 || (lead == 0 && tie_break[y] > tie_break[best]) ? y : best;
  }
  return best;
}

static void fit_one_pattern(const rule_table *rule, const int32_t *totals) {
  int32_t most = -1, best = 0, inside = 0, outside = 0;
  for (int32_t pattern = 0; pattern < rule->patterns; pattern++) {
    const int32_t *const own = counts_of(rule, pattern);
    int32_t others[MAX_LEVELS] = {0};
    for (int32_t y = 0; y < rule->levels; y++) {
      others[y] = totals[y] - own[y];
    }
    const int32_t in = commonest(own, own, rule->levels);
    const int32_t out = commonest(others, others, rule->levels);
    if (own[in] + others[out] > most) {
      most = own[in] + others[out];
      best = pattern;
      inside = in;
      outside = out;
    }
  }
  for (int32_t pattern = 0; pattern < rule->patterns; pattern++) {
    rule->output[pattern] = pattern == best ? inside : outside;
  }
}

static int64_t right_answers(const rule_table *rule) {
  int64_t right = 0;
  for (int32_t pattern = 0; pattern < rule->patterns; pattern++) {
    right += counts_of(rule, pattern)[rule->output[pattern]];
  }
  return right;
}

static double entropy(const int32_t *counts, const int32_t levels, const int32_t samples) {
  double bits = 0;
  for (int32_t y = 0; y < levels; y++) {
    const double share = (double)counts[y] / samples;
    bits -= counts[y] > 0 && counts[y] < samples ? share * log2(share) : 0;
  }
  return bits;
}

static double information(const rule_table *rule, const double target_bits, const int32_t extra) {
  double gained = 0, weight = 0;
  for (int32_t pattern = 0; pattern < rule->patterns; pattern++) {
    const int32_t *const counts = counts_of(rule, pattern);
    int32_t seen = 0;
    for (int32_t y = 0; y < rule->levels; y++) {
      seen += counts[y];
    }
    gained += seen > 0 ? (seen + extra) * (target_bits - entropy(counts, rule->levels, seen)) : 0;
    weight += seen + extra;
  }
  return gained / fmax(1, weight);
}

double fit_output(const rule_table *rule, const rule_criterion criterion) {
  int32_t totals[MAX_LEVELS] = {0};
  const int32_t samples = total_levels(rule, totals);
  if (criterion == RULE_ONE_PATTERN) {
    fit_one_pattern(rule, totals);
  } else {
    for (int32_t pattern = 0; pattern < rule->patterns; pattern++) {
      rule->output[pattern] = commonest(counts_of(rule, pattern), totals, rule->levels);
    }
  }
  if (criterion == RULE_MI || criterion == RULE_PENALISED) {
    const double target_bits = samples > 0 ? entropy(totals, rule->levels, samples) : 0;
    return information(rule, target_bits, criterion == RULE_PENALISED);
  }
  const int32_t guessed =
      criterion == RULE_COD ? totals[commonest(totals, totals, rule->levels)] : 0;
  return (double)(right_answers(rule) - guessed) / fmax(1, samples - guessed);
}

rule_table without_predictor(const rule_table *rule, const int32_t predictor,
                             const rule_table *room) {
  const int32_t levels = rule->levels, run = cell_count(levels, rule->size - predictor);
  const rule_table smaller = {rule->size - 1, levels, rule->patterns / levels, room->counts,
                              room->output};
  clear_counts(&smaller);
  const int32_t *from = rule->counts;
  for (int32_t first = 0; first < rule->patterns; first += run) {
    for (int32_t level = 0; level < levels; level++) {
      for (int32_t at = first; at < first + run; at++) {
        smaller.counts[at] += *from++;
      }
    }
  }
  return smaller;
}

double rule_accuracy(const rule_table *rule) {
  int64_t samples = 0;
  for (int32_t at = 0; at < rule->patterns * rule->levels; at++) {
    samples += rule->counts[at];
  }
  return samples > 0 ? (double)right_answers(rule) / (double)samples : (double)NAN;
}

static bool is_decided(const rule_table *rule, const int32_t pattern) {
  const int32_t *const counts = counts_of(rule, pattern);
  int32_t as_common = 0;
  for (int32_t y = 0; y < rule->levels; y++) {
    as_common += counts[y] >= counts[rule->output[pattern]];
  }
  return as_common <= 1;
}

int32_t rule_sign(const rule_table *rule, const int32_t predictor) {
  const int32_t *const output = rule->output;
  const int32_t step = cell_count(rule->levels, rule->size - 1 - predictor);
  const int32_t run = step * rule->levels;
  // By whether both patterns are decided.
  bool rises[2] = {false, false}, falls[2] = {false, false};
  for (int32_t first = 0; first < rule->patterns; first += run) {
    for (int32_t low = first; low < first + run - step; low++) {
      for (int32_t high = low + step; high < first + run; high += step) {
        const bool decided = is_decided(rule, low) && is_decided(rule, high);
        rises[decided] |= output[high] > output[low];
        falls[decided] |= output[high] < output[low];
      }
    }
  }
  const bool heard = rises[1] || falls[1];
  return rises[heard] || falls[heard] ? rises[heard] - falls[heard] : SIGN_NONE;
}
