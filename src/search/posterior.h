// A consumer of the scan that adds up the sets' weights: 2^-cost times the odds of each member.
#ifndef TEMPOGRN_SEARCH_POSTERIOR_H
#define TEMPOGRN_SEARCH_POSTERIOR_H

#include "scan.h"

// Weights are kept relative to 2^top, where `top` is the largest log2 weight so far.
typedef struct {
  double top, total;
  double *holding; // per candidate: the weight of the sets that hold it
  double bonus;    // the most that the members' odds can add to a log2 weight
} weight_sum;

typedef struct {
  scan *state;
  weight_sum sums[MAX_LANES];
  double window; // sets more than this many bits below the top are skipped
} posterior_search;

// `top` is the largest log2 weight known from other searches. `holding` must be zeroed.
void posterior_start(posterior_search *search, int32_t lane, double top, double *holding);
void posterior_offer(void *consumer, int32_t lane, const int32_t *members, const int32_t *counts,
                     int32_t cells);

#endif
