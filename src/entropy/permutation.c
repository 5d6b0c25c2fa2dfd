// The level is far below one over the number of permutations, as the best of many genes is tested.
// So the tail is read from a normal curve through the permuted values' cube roots, which are nearly
// normal for chi-squared and its like (Wilson and Hilferty).
#include "permutation.h"

// Permutations come in batches, until the verdict is CLEAR standard errors from changing.
enum { BATCH = 10, MOST_PERMUTATIONS = 100 };
static const double CLEAR = 3;

// With few degrees of freedom chi-squared is not wrong by nearly this factor.
enum { FEW_DEGREES = 8 };
static const double BEYOND_DOUBT = 1e-6;

// Deals the target's levels out at random among the gene's, and adds each table's information.
static void permute_stratum(const level_data *data, level_target *target, const int32_t *observed,
                            int64_t *sums) {
  const int32_t levels = target->parts.levels;
  int32_t *const deck = target->states, hands[STRATA_MOST_LEVELS] = {0}, size = 0;
  for (int32_t cell = 0; cell < levels * levels; cell++) {
    hands[cell / levels] += observed[cell];
    for (int32_t i = 0; i < observed[cell]; i++) {
      deck[size++] = cell % levels;
    }
  }
  for (int32_t round = 0; round < BATCH; round++) {
    int32_t counts[STRATA_MOST_LEVELS * STRATA_MOST_LEVELS], left = size;
    for (int32_t cell = 0; cell < levels * levels; cell++) {
      counts[cell] = 0;
    }
    for (int32_t x = 0; x < levels; x++) {
      for (int32_t i = 0; i < hands[x]; i++) {
        // The last hand gets what is left, in any order.
        const int32_t drawn = x + 1 < levels ? random_below(&target->random, left) : left - 1;
        const int32_t card = deck[drawn];
        deck[drawn] = deck[--left];
        deck[left] = card;
        counts[x * levels + card]++;
      }
    }
    sums[round] += table_information(counts, levels, data->n_log_n).first;
  }
}

// A stratum in which the gene has one level adds nothing.
static void permute_strata(const level_data *data, level_target *target, const uint64_t *gene,
                           int64_t *sums) {
  const strata *const parts = &target->parts;
  for (int32_t stratum = 0; stratum < parts->count; stratum++) {
    int32_t counts[STRATA_MOST_LEVELS * STRATA_MOST_LEVELS];
    strata_table(parts, stratum, gene, counts);
    if (table_information(counts, parts->levels, data->n_log_n).second > 0) {
      permute_stratum(data, target, counts, sums);
    }
  }
}

static double upper_tail(const double z) {
  return erfc(z / sqrt(2)) / 2;
}

bool passes_permutations(const level_data *data, level_target *target, const uint64_t *gene,
                         const scan_result observed, const double alpha) {
  // Sparse tables make chi-squared lenient, so what it turns down needs no permutations.
  const double p = 2 * upper_tail(sqrt(information_evidence(observed)));
  if (!(p <= alpha)) {
    return false;
  }
  if (observed.second <= FEW_DEGREES && p <= BEYOND_DOUBT * alpha) {
    return true;
  }
  double sum = 0, squares = 0;
  for (int32_t done = BATCH;; done += BATCH) {
    int64_t sums[BATCH] = {0};
    permute_strata(data, target, gene, sums);
    for (int32_t round = 0; round < BATCH; round++) {
      const double root = cbrt((double)sums[round]);
      sum += root;
      squares += root * root;
    }
    const double mean = sum / done, variance = (squares - sum * mean) / (done - 1);
    const double z = variance > 0 ? (cbrt((double)observed.first) - mean) / sqrt(variance) : 0;
    const double doubt = CLEAR * sqrt((1 + z * z / 2) / (done - 1));
    const bool passes = variance > 0 && upper_tail(z) <= alpha;
    if (done == MOST_PERMUTATIONS ||
        (variance > 0 && (upper_tail(z - doubt) <= alpha || upper_tail(z + doubt) > alpha))) {
      return passes;
    }
  }
}
