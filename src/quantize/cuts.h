// Where to cut a set of values into levels. A value's level is the number of cuts below it.
#ifndef TEMPOGRN_QUANTIZE_CUTS_H
#define TEMPOGRN_QUANTIZE_CUTS_H

#include "../common/arena.h"

typedef enum { CUT_EQUAL_WIDTH, CUT_EQUAL_FREQUENCY, CUT_KMEANS, CUT_RULE_COUNT } cut_rule;

// A boundary b lies between the distinct values b - 1 and b.
typedef struct {
  int32_t levels;
  int32_t distinct;
  double *values, *spare; // the distinct values in order, and room to sort them
  double *count, *sum;    // of the values below each boundary
  double *fit, *next_fit; // k-means: the best fit of the values below each boundary
  int32_t *last_boundary; // k-means: levels x boundaries, where that fit's last level starts
  int32_t *boundaries;    // the answer
} cut_workspace;

cut_workspace cut_layout(arena *memory, int32_t capacity, int32_t levels);

// Reads `length` values, `stride` apart, and skips NaN. Writes levels - 1 rising cuts, also
// `stride` apart. Those that too few distinct values leave no room for are infinite.
void find_cuts(cut_workspace *work, cut_rule rule, const double *values, int32_t length,
               size_t stride, double *cuts);

#endif
