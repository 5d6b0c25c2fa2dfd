// Weighted k-means: greedy k-means++ starts, then Hartigan's moves of single points, which reach
// better optima than Lloyd's steps. A fast sweep proposes one rival cluster for each point, and the
// move is decided in double precision.
#ifndef TEMPOGRN_CLUSTER_KMEANS_H
#define TEMPOGRN_CLUSTER_KMEANS_H

#include "tiles.h"

typedef struct {
  const double *points; // count x dims, no two alike
  const double *weights;
  int32_t count, dims, k;
  bool spherical; // points of length 1 or 0, and centres of length 1: the correlation distance
  isa set;
} kmeans_problem;

typedef struct {
  double weight, square; // of the members, and of the length of their weighted sum
  int32_t members;
} cluster_total;

typedef struct {
  kmeans_problem problem;
  point_tiles tiles;
  centre_table centres;
  int32_t *cluster, *rival;
  double *squares;
  double *sums; // k x dims
  cluster_total *totals;
  float *closest, *closer[CENTRE_GROUP];
  double *cumulative;
} kmeans;

// What the caller does for the core. `sweep` calls kmeans_sweep_tile() on every tile, in any order
// and on any thread. Either may leave by a long jump.
typedef struct {
  void (*sweep)(void *context, kmeans *state);
  void (*poll)(void);
  void *context;
} kmeans_host;

// The memory must be zeroed.
kmeans kmeans_layout(arena *memory, kmeans_problem problem);
void kmeans_sweep_tile(kmeans *state, int32_t tile);

// Writes each point's cluster, from 0. None is empty.
void kmeans_run(kmeans *state, kmeans_host host, int32_t seed, int32_t *best);

#endif
