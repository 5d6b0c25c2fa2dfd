#ifndef TEMPOGRN_PAIR_BEST_H
#define TEMPOGRN_PAIR_BEST_H

#include <stdint.h>

// Leaves in `items` the `keep` of `count` whose keys[item] are highest, in their order. Among equal
// keys the first stay. `spare` is room for `count` values.
void keep_best(int32_t *items, int32_t count, const double *keys, int32_t keep, double *spare);

#endif
