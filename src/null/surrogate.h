// One gene's surrogate: its shared part plus a permuted residual, as an order of its samples.
#ifndef TEMPOGRN_NULL_SURROGATE_H
#define TEMPOGRN_NULL_SURROGATE_H

#include <stdint.h>

// Keys hold a sample's number in their low bits.
enum { SURROGATE_SAMPLE_BITS = 24, SURROGATE_MOST_SAMPLES = 1 << SURROGATE_SAMPLE_BITS };

typedef struct {
  int32_t samples, dimensions;
  const double *shared;       // per sample; NaN at a gap
  const double *residual;     // per sample, in units of `spread`
  const double *spread;       // per sample
  const double *basis;        // samples x dimensions, orthonormal: the space of the shared part
  const int32_t *permutation; // of the samples, from 1
  double size;                // the length of the real residual
} surrogate_gene;

// Lists the samples from the surrogate's lowest value to its highest, with gaps last and ties in
// their own order. `moved` holds one number per sample, and `keys` two.
void surrogate_order(const surrogate_gene *gene, double *moved, uint64_t *keys, int32_t *order);

#endif
