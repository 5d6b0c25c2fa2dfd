// Compiled once for each VECTOR_BYTES and TARGET: GCC makes slow code of vectors that are wider
// than the registers.
#include "kernels.h"

#include <float.h>
#include <math.h>

typedef float floats __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef int32_t ints __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef double doubles __attribute__((vector_size(VECTOR_BYTES), may_alias));

enum {
  FLOAT_LANES = VECTOR_BYTES / sizeof(float),
  TILE_PARTS = TILE_POINTS / FLOAT_LANES,
  GROUP_PARTS = CENTRE_GROUP * TILE_PARTS,
  DOUBLE_LANES = VECTOR_BYTES / sizeof(double),
  BLOCK_PARTS = DISTANCE_BLOCK / DOUBLE_LANES
};

#define PICK(mask, a, b) (((mask) & (ints)(a)) | (~(mask) & (ints)(b)))

// Squared distances from a tile to the group of centres that starts at `first`, centre by centre.
TARGET ALWAYS_INLINE void measure(const point_tiles *points, const int32_t tile,
                                  const centre_table *centres, const int32_t first,
                                  floats distances[GROUP_PARTS]) {
  const size_t dims = (size_t)points->dims;
  const floats *const values = (const floats *)points->values + (size_t)tile * dims * TILE_PARTS;
  const floats *const squares = (const floats *)points->squares + (size_t)tile * TILE_PARTS;
  const float *const group = centres->values + (size_t)first * dims;
  floats dots[GROUP_PARTS] = {{0}};
  for (size_t dim = 0; dim < dims; dim++) {
#pragma GCC unroll 16
    for (size_t i = 0; i < GROUP_PARTS; i++) {
      dots[i] += values[dim * TILE_PARTS + i % TILE_PARTS] * group[i / TILE_PARTS * dims + dim];
    }
  }
#pragma GCC unroll 16
  for (int32_t i = 0; i < GROUP_PARTS; i++) {
    const floats distance =
        squares[i % TILE_PARTS] + centres->squares[first + i / TILE_PARTS] - 2 * dots[i];
    distances[i] = (floats)((ints)distance & (distance > 0));
  }
}

TARGET static void try_centres(const point_tiles *points, const centre_table *centres,
                               const float *closest, float *const closer[CENTRE_GROUP],
                               double totals[CENTRE_GROUP]) {
  floats sums[GROUP_PARTS] = {{0}};
  for (int32_t tile = 0; tile < points->tiles; tile++) {
    floats distances[GROUP_PARTS];
    measure(points, tile, centres, 0, distances);
#pragma GCC unroll 16
    for (int32_t i = 0; i < GROUP_PARTS; i++) {
      const int32_t at = tile * TILE_PARTS + i % TILE_PARTS;
      const floats old = ((const floats *)closest)[at];
      const floats lesser = (floats)PICK(distances[i] < old, distances[i], old);
      ((floats *)closer[i / TILE_PARTS])[at] = lesser;
      sums[i] += lesser * ((const floats *)points->weights)[at];
    }
  }
  for (int32_t centre = 0; centre < CENTRE_GROUP; centre++) {
    totals[centre] = 0;
    for (int32_t lane = 0; lane < TILE_POINTS; lane++) {
      totals[centre] += sums[centre * TILE_PARTS + lane / FLOAT_LANES][lane % FLOAT_LANES];
    }
  }
}

TARGET static void find_rivals(const point_tiles *points, const int32_t tile,
                               const centre_table *centres, const int32_t k, const int32_t *own,
                               int32_t *rivals) {
  const ints *const owners = (const ints *)own + (size_t)tile * TILE_PARTS;
  ints *const best = (ints *)rivals + (size_t)tile * TILE_PARTS;
  floats least[TILE_PARTS];
  for (int32_t part = 0; part < TILE_PARTS; part++) {
    least[part] = (floats){0} + FLT_MAX;
    best[part] = owners[part];
  }
  for (int32_t first = 0; first < k; first += CENTRE_GROUP) {
    floats distances[GROUP_PARTS];
    measure(points, tile, centres, first, distances);
#pragma GCC unroll 16
    for (int32_t i = 0; i < GROUP_PARTS; i++) {
      const int32_t centre = first + i / TILE_PARTS, part = i % TILE_PARTS;
      if (centre < k) {
        const floats cost = distances[i] * centres->factors[centre];
        const ints better = (cost < least[part]) & (owners[part] != centre);
        least[part] = (floats)PICK(better, cost, least[part]);
        best[part] = PICK(better, (ints){0} + centre, best[part]);
      }
    }
  }
}

TARGET static void add_distances(const distance_problem *problem, const distance_workspace work) {
  const size_t dims = (size_t)problem->dims, partitions = (size_t)problem->partitions;
  const doubles *const block = (const doubles *)work.block;
  for (size_t other = 0; other < (size_t)problem->count; other++) {
    doubles squares[BLOCK_PARTS] = {{0}};
    for (size_t dim = 0; dim < dims; dim++) {
#pragma GCC unroll 8
      for (size_t part = 0; part < BLOCK_PARTS; part++) {
        const doubles gap = block[dim * BLOCK_PARTS + part] - problem->points[other * dims + dim];
        squares[part] += gap * gap;
      }
    }
#pragma GCC unroll 8
    for (size_t part = 0; part < BLOCK_PARTS; part++) {
      doubles distance = squares[part];
#pragma GCC unroll 4
      for (size_t lane = 0; lane < DOUBLE_LANES; lane++) {
        distance[lane] = problem->squared ? distance[lane] : sqrt(distance[lane]);
      }
      for (size_t partition = 0; partition < partitions; partition++) {
        const size_t cluster = (size_t)problem->labels[other * partitions + partition];
        ((doubles *)work.sums)[cluster * BLOCK_PARTS + part] += distance;
      }
    }
  }
}
