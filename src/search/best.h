// A consumer of the scan that keeps each lane's best set, reduced by the IMP rule.
#ifndef TEMPOGRN_SEARCH_BEST_H
#define TEMPOGRN_SEARCH_BEST_H

#include "scan.h"

// Among sets of equal cost the winner has the fewest members after reduction, then the lowest
// `reduced_cost`, then the lowest `other_cost` (entropy for errors, and errors otherwise), then the
// lowest candidate numbers.
typedef struct {
  int64_t cost, ties;
  int32_t size; // -1 until a set is found
  int32_t members[MAX_SET];
  double reduced_cost;
  int64_t other_cost;
} best_set;

typedef struct {
  scan *state;
  best_set *found; // per lane
  // A set gives way to its best proper subset while it leads that by no more than this, in CoD or
  // in bits. Negative for no reduction. Given predictors always stay.
  double threshold;
} best_search;

// A lane keeps only sets that cost less than `to_beat`; with `count_ties`, those that cost exactly
// that are counted until one is found.
void best_start(best_search *search, int32_t lane, int64_t to_beat, bool count_ties);
void best_offer(void *consumer, int32_t lane, const int32_t *members, const int32_t *counts,
                int32_t cells);
void best_finish(best_search *search, int32_t lane);

#endif
