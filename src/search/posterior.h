// A consumer of the scan that adds up the sets' weights: 2^-cost times the odds of each member.
#ifndef TEMPOGRN_SEARCH_POSTERIOR_H
#define TEMPOGRN_SEARCH_POSTERIOR_H

#include "scan.h"

// One lane's sums, which may run over several scans. They start at 0 with a `top` of -Inf, and are
// kept relative to 2^top, where `top` is the largest log2 weight so far.
typedef struct {
  double top, total;
  double marked;   // the weight from marked scans
  double *holding; // per candidate: the weight of the sets that hold it
  double prior;    // the log2 prior weight of this scan's sets
  double bonus;    // the most that this and the members' odds can add to a log2 weight
} weight_sum;

typedef struct {
  scan *state;
  weight_sum *sums; // per lane
  double window;    // sets more than this many bits below the top are skipped
  bool marked;
} posterior_search;

void posterior_start(posterior_search *search, int32_t lane, double prior);
void posterior_offer(void *consumer, int32_t lane, const int32_t *members, const int32_t *counts,
                     int32_t cells);

// The odds of the sets that have this much of the weight against the others.
double posterior_odds(const weight_sum *sum, double weight);

#endif
