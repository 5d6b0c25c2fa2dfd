// The inner loops of the clustering, with points in the vector lanes. Each lane adds in the same
// order at every width, so all instruction sets agree to the bit.
#ifndef TEMPOGRN_CLUSTER_KERNELS_H
#define TEMPOGRN_CLUSTER_KERNELS_H

#include "distances.h"
#include "tiles.h"

typedef struct {
  // For each of the first CENTRE_GROUP centres: `closer` is the lesser of `closest` and the squared
  // distance to it, and `totals` the weighted sum of that.
  void (*try_centres)(const point_tiles *points, const centre_table *centres, const float *closest,
                      float *const closer[CENTRE_GROUP], double totals[CENTRE_GROUP]);
  // For each point of a tile, the nearest of the `k` centres other than its `own`.
  void (*find_rivals)(const point_tiles *points, int32_t tile, const centre_table *centres,
                      int32_t k, const int32_t *own, int32_t *rivals);
  // Adds the distances from the workspace's block to all points to its sums.
  void (*add_distances)(const distance_problem *problem, distance_workspace work);
} cluster_kernels;

extern const cluster_kernels CLUSTER_KERNELS_128, CLUSTER_KERNELS_256;

static inline const cluster_kernels *cluster_kernels_for(const isa set) {
  return set >= ISA_AVX2 ? &CLUSTER_KERNELS_256 : &CLUSTER_KERNELS_128;
}

#endif
