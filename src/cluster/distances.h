// Each point's mean distance to the members of each cluster, for silhouettes and medoids. One pass
// over all pairs serves several partitions, and no distance is stored.
#ifndef TEMPOGRN_CLUSTER_DISTANCES_H
#define TEMPOGRN_CLUSTER_DISTANCES_H

#include "../common/isa.h"

#include "../common/arena.h"

enum { DISTANCE_BLOCK = 16 };

typedef struct {
  const double *points; // count x dims
  int32_t count, dims;
  const int32_t *labels; // count x partitions: each point's clusters, numbered over all partitions
  const int32_t *starts; // each partition's first cluster, and then the number of clusters
  const int32_t *sizes;
  int32_t partitions;
  bool squared;
  isa set;
  // The results, partitions x count: the mean distance to the other members of the point's cluster
  // (0 where it has none), and the least mean distance to another cluster (infinite likewise).
  double *within, *between;
} distance_problem;

typedef struct {
  double *block; // dims x DISTANCE_BLOCK
  double *sums;  // clusters x DISTANCE_BLOCK
} distance_workspace;

distance_workspace distance_layout(arena *memory, const distance_problem *problem);

// Fills in the results of the points from block * DISTANCE_BLOCK on.
void mean_distances(const distance_problem *problem, distance_workspace work, int32_t block);

#endif
