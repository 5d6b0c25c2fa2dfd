#include "distances.h"

#include <math.h>
#include <string.h>

#include "kernels.h"

static size_t sum_count(const distance_problem *problem) {
  return (size_t)problem->starts[problem->partitions] * DISTANCE_BLOCK;
}

distance_workspace distance_layout(arena *memory, const distance_problem *problem) {
  distance_workspace work = {NULL, NULL};
  work.block = arena_take(memory, (size_t)problem->dims * DISTANCE_BLOCK, sizeof(double));
  work.sums = arena_take(memory, sum_count(problem), sizeof(double));
  return work;
}

// `sums` holds the point's sum for each cluster, DISTANCE_BLOCK apart.
static void store_means(const distance_problem *problem, const double *sums, const size_t point) {
  for (size_t partition = 0; partition < (size_t)problem->partitions; partition++) {
    const int32_t own = problem->labels[point * (size_t)problem->partitions + partition];
    double within = 0, between = INFINITY;
    for (int32_t cluster = problem->starts[partition]; cluster < problem->starts[partition + 1];
         cluster++) {
      const double sum = sums[(size_t)cluster * DISTANCE_BLOCK];
      if (cluster != own) {
        between = fmin(between, sum / problem->sizes[cluster]);
      } else if (problem->sizes[own] > 1) {
        within = sum / (problem->sizes[own] - 1);
      }
    }
    problem->within[partition * (size_t)problem->count + point] = within;
    problem->between[partition * (size_t)problem->count + point] = between;
  }
}

void mean_distances(const distance_problem *problem, const distance_workspace work,
                    const int32_t block) {
  const size_t dims = (size_t)problem->dims, first = (size_t)block * DISTANCE_BLOCK;
  const size_t left = (size_t)problem->count - first;
  const size_t width = left < DISTANCE_BLOCK ? left : DISTANCE_BLOCK;
  for (size_t lane = 0; lane < width; lane++) {
    for (size_t dim = 0; dim < dims; dim++) {
      work.block[dim * DISTANCE_BLOCK + lane] = problem->points[(first + lane) * dims + dim];
    }
  }
  memset(work.sums, 0, sum_count(problem) * sizeof(double));
  cluster_kernels_for(problem->set)->add_distances(problem, work);
  for (size_t lane = 0; lane < width; lane++) {
    store_means(problem, work.sums + lane, first + lane);
  }
}
