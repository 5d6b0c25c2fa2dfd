// How much a likeness of two profiles counts, given how smooth they are.
#ifndef TEMPOGRN_SMOOTHNESS_H
#define TEMPOGRN_SMOOTHNESS_H

#include "../pairs/method.h"

// A pair that shares fewer samples is not scored.
enum { FEWEST_SHARED = 4 };

// Lag-one autocorrelations, from 0 to 1. A move changes the target's, by joining its two ends.
typedef struct {
  const double *regulators;
  const double *targets; // moves x targets
  int32_t moves;
  double cut; // the evidence that selects a pair where there is no null
} smoothness;

// A profile's autocorrelation under each move. `rows` is samples x moves, and `follows` marks the
// samples that have one of their series before them. NaN is missing.
void autocorrelations(const double *profile, int32_t samples, const int32_t *follows,
                      const int32_t *rows, int32_t moves, double *found);

static inline double target_smoothness(const smoothness *smooth, const pair_request *request) {
  return smooth->targets[(size_t)request->target * (size_t)smooth->moves + (size_t)request->move];
}

// Bartlett's share of the samples that count as independent, for two autoregressive profiles.
static inline double independent_share(const double a, const double b) {
  return (1 - a * b) / (1 + a * b);
}

#endif
