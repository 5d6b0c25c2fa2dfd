#include "glue.h"

#include "cluster/distances.h"
#include "cluster/kmeans.h"

// Below this many products of coordinates, starting threads costs more than it saves.
static const double THREADED_WORK = 2e7;
enum { TILES_PER_TASK = 8 };

static int32_t threads_for(const double work, SEXP threads) {
  return work < THREADED_WORK ? 1 : int_arg(threads, 1, INT32_MAX);
}

static double sweep_task(void *context, const int32_t worker, const int64_t task,
                         const bool fresh) {
  (void)worker;
  (void)fresh;
  kmeans *const state = context;
  const int32_t first = (int32_t)task * TILES_PER_TASK;
  for (int32_t tile = first; tile < first + TILES_PER_TASK && tile < state->tiles.tiles; tile++) {
    kmeans_sweep_tile(state, tile);
  }
  return 1;
}

static void sweep(void *threads, kmeans *state) {
  const int32_t tasks = (state->tiles.tiles - 1) / TILES_PER_TASK + 1;
  run_tasks(sweep_task, state, tasks, *(int32_t *)threads, R_NilValue);
}

// The cluster, from 0, of each column of `points`.
SEXP call_kmeans(SEXP points, SEXP weights, SEXP k, SEXP spherical, SEXP seed, SEXP threads,
                 SEXP set) {
  const int32_t count = Rf_ncols(points);
  const kmeans_problem problem = {.points = reals_arg(points, ANY_LENGTH),
                                  .weights = reals_arg(weights, count),
                                  .count = count,
                                  .dims = Rf_nrows(points),
                                  .k = int_arg(k, 1, count),
                                  .spherical = flag_arg(spherical),
                                  .set = isa_arg(set)};
  arena memory = {NULL, 0};
  kmeans_layout(&memory, problem);
  allocate_arena(&memory);
  kmeans state = kmeans_layout(&memory, problem);
  int32_t workers = threads_for((double)count * problem.dims * problem.k, threads);
  SEXP clusters = PROTECT(Rf_allocVector(INTSXP, count));
  kmeans_run(&state, (kmeans_host){sweep, R_CheckUserInterrupt, &workers},
             int_arg(seed, INT32_MIN, INT32_MAX), INTEGER(clusters));
  UNPROTECT(1);
  return clusters;
}

typedef struct {
  distance_problem problem;
  distance_workspace *workspaces;
} distance_job;

static double distance_task(void *context, const int32_t worker, const int64_t block,
                            const bool fresh) {
  (void)fresh;
  const distance_job *const job = context;
  mean_distances(&job->problem, job->workspaces[worker], (int32_t)block);
  return 1;
}

// The two matrices, columns of `points` x partitions, that cluster/distances.h describes.
SEXP call_mean_distances(SEXP points, SEXP labels, SEXP starts, SEXP sizes, SEXP squared,
                         SEXP threads, SEXP set) {
  const int32_t count = Rf_ncols(points), partitions = Rf_nrows(labels),
                clusters = Rf_length(sizes);
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"within", "between", ""}));
  distance_job job = {
      .problem = {.points = reals_arg(points, ANY_LENGTH),
                  .count = count,
                  .dims = Rf_nrows(points),
                  .labels = ints_arg(labels, (R_xlen_t)count * partitions, 0, clusters - 1),
                  .starts = ints_arg(starts, partitions + 1, 0, clusters),
                  .sizes = ints_arg(sizes, clusters, 1, count),
                  .partitions = partitions,
                  .squared = flag_arg(squared),
                  .set = isa_arg(set)}};
  job.problem.within = new_real_matrix(result, 0, count, partitions);
  job.problem.between = new_real_matrix(result, 1, count, partitions);
  const int32_t workers = threads_for((double)count * count * job.problem.dims, threads);
  job.workspaces = scratch((size_t)workers, sizeof *job.workspaces);
  for (int32_t worker = 0; worker < workers; worker++) {
    arena memory = {NULL, 0};
    distance_layout(&memory, &job.problem);
    allocate_arena(&memory);
    job.workspaces[worker] = distance_layout(&memory, &job.problem);
  }
  run_tasks(distance_task, &job, (count - 1) / DISTANCE_BLOCK + 1, workers, R_NilValue);
  UNPROTECT(1);
  return result;
}
