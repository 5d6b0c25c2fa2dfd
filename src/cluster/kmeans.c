#include "kmeans.h"

#include <math.h>
#include <string.h>

#include "../common/random.h"
#include "../linear/dot.h"
#include "kernels.h"

// Work is counted in products of coordinates. While it is cheap, there are more starts and each
// runs until no point moves. Past that, a start ends once a sweep gains next to nothing.
static const double RESTART_WORK = 2e8, CONVERGE_WORK = 2e9, LEAST_RELATIVE_GAIN = 1e-4;
enum { MOST_STARTS = 10, MOST_SWEEPS = 300, NO_CLUSTER = -1 };

// What a point costs a sweep besides its distances, in centres.
static const double MOVE_COST = 32;
static const double ROUNDING = 1e-12;
static const float FAR_AWAY = 1e20F;

kmeans kmeans_layout(arena *memory, const kmeans_problem problem) {
  kmeans state = {.problem = problem};
  state.tiles = tiles_layout(memory, problem.count, problem.dims);
  state.centres = centres_layout(memory, problem.k, problem.dims);
  const size_t padded = (size_t)state.tiles.tiles * TILE_POINTS, k = (size_t)problem.k;
  state.cluster = arena_take(memory, padded, sizeof(int32_t));
  state.rival = arena_take(memory, padded, sizeof(int32_t));
  state.squares = arena_take(memory, padded, sizeof(double));
  state.sums = arena_take(memory, k * (size_t)problem.dims, sizeof(double));
  state.totals = arena_take(memory, k, sizeof(cluster_total));
  state.closest = arena_take(memory, padded, sizeof(float));
  for (int32_t i = 0; i < CENTRE_GROUP; i++) {
    state.closer[i] = arena_take(memory, padded, sizeof(float));
  }
  state.cumulative = arena_take(memory, padded, sizeof(double));
  return state;
}

void kmeans_sweep_tile(kmeans *state, const int32_t tile) {
  cluster_kernels_for(state->problem.set)
      ->find_rivals(&state->tiles, tile, &state->centres, state->problem.k, state->cluster,
                    state->rival);
}

static const double *point_at(const kmeans *state, const int32_t point) {
  return state->problem.points + (size_t)point * (size_t)state->problem.dims;
}

static double *sum_at(const kmeans *state, const int32_t cluster) {
  return state->sums + (size_t)cluster * (size_t)state->problem.dims;
}

// A cluster's centre is the sum of its members over its mass.
static double mass(const kmeans *state, const cluster_total total) {
  return state->problem.spherical ? sqrt(total.square) : total.weight;
}

// The points' sum of squares, less the sum of the clusters' fits, is the loss.
static double fit(const kmeans *state, const cluster_total total) {
  return total.square > 0 ? total.square / mass(state, total) : 0;
}

// `direction` is 1 to add the point and -1 to take it out.
static void shift_point(kmeans *state, const int32_t point, const int32_t cluster,
                        const int32_t direction) {
  const double weight = direction * state->problem.weights[point];
  const double *const values = point_at(state, point);
  double *const sum = sum_at(state, cluster);
  for (int32_t dim = 0; dim < state->problem.dims; dim++) {
    sum[dim] += weight * values[dim];
  }
  cluster_total *const total = &state->totals[cluster];
  *total = (cluster_total){total->weight + weight, dot(sum, sum, (size_t)state->problem.dims),
                           total->members + direction};
}

static double fit_after_shift(const kmeans *state, const int32_t point, const int32_t cluster,
                              const int32_t direction) {
  const double weight = direction * state->problem.weights[point];
  const double overlap =
      dot(point_at(state, point), sum_at(state, cluster), (size_t)state->problem.dims);
  cluster_total total = state->totals[cluster];
  total.weight += weight;
  total.square += weight * (2 * overlap + weight * state->squares[point]);
  return fit(state, total);
}

// Moves each point to its rival where that lowers the loss, and returns by how much in all.
static double move_points(kmeans *state) {
  double gained = 0;
  for (int32_t point = 0; point < state->problem.count; point++) {
    const int32_t from = state->cluster[point], to = state->rival[point];
    if (from == to || state->totals[from].members == 1) {
      continue;
    }
    const double before = fit(state, state->totals[from]) + fit(state, state->totals[to]);
    const double after =
        fit_after_shift(state, point, from, -1) + fit_after_shift(state, point, to, 1);
    if (after > before * (1 + ROUNDING)) {
      shift_point(state, point, from, -1);
      shift_point(state, point, to, 1);
      state->cluster[point] = to;
      gained += after - before;
    }
  }
  return gained;
}

// In proportion to weight times squared distance. Never a point that is a centre already.
static int32_t draw_point(const kmeans *state, random_stream *stream) {
  const int32_t count = state->problem.count;
  const double mark = random_unit(stream) * state->cumulative[count - 1];
  int32_t low = 0, high = count - 1;
  while (low < high) {
    const int32_t middle = low + (high - low) / 2;
    if (state->cumulative[middle] > mark) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  while (state->cluster[low] != NO_CLUSTER) {
    low = (low + 1) % count;
  }
  return low;
}

// The best of a few draws becomes the first member of `cluster`.
static void seed_cluster(kmeans *state, const int32_t cluster, random_stream *stream) {
  double sum = 0;
  for (int32_t point = 0; point < state->problem.count; point++) {
    sum += state->closest[point] * state->problem.weights[point];
    state->cumulative[point] = sum;
  }
  int32_t drawn[CENTRE_GROUP];
  for (int32_t i = 0; i < CENTRE_GROUP; i++) {
    drawn[i] = draw_point(state, stream);
    set_centre(&state->centres, state->problem.dims, i, point_at(state, drawn[i]), 1, 1);
  }
  double losses[CENTRE_GROUP];
  cluster_kernels_for(state->problem.set)
      ->try_centres(&state->tiles, &state->centres, state->closest, state->closer, losses);
  int32_t best = 0;
  for (int32_t i = 1; i < CENTRE_GROUP; i++) {
    best = losses[i] < losses[best] ? i : best;
  }
  float *const spare = state->closest;
  state->closest = state->closer[best];
  state->closer[best] = spare;
  state->cluster[drawn[best]] = cluster;
}

static void start_clusters(kmeans *state, const kmeans_host host, random_stream stream) {
  const kmeans_problem problem = state->problem;
  for (int32_t point = 0; point < problem.count; point++) {
    state->cluster[point] = NO_CLUSTER;
    state->closest[point] = FAR_AWAY;
  }
  for (int32_t cluster = 0; cluster < problem.k; cluster++) {
    seed_cluster(state, cluster, &stream);
    host.poll();
  }
  for (int32_t point = 0; point < problem.count; point++) {
    if (state->cluster[point] != NO_CLUSTER) {
      set_centre(&state->centres, problem.dims, state->cluster[point], point_at(state, point), 1,
                 1);
    }
  }
  host.sweep(host.context, state);
  memset(state->sums, 0, (size_t)problem.k * (size_t)problem.dims * sizeof(double));
  memset(state->totals, 0, (size_t)problem.k * sizeof(cluster_total));
  for (int32_t point = 0; point < problem.count; point++) {
    if (state->cluster[point] == NO_CLUSTER) {
      state->cluster[point] = state->rival[point];
    }
    shift_point(state, point, state->cluster[point], 1);
  }
}

// Returns the loss, and adds to `work`.
static double improve_clusters(kmeans *state, const kmeans_host host, double loss, double *work) {
  const kmeans_problem problem = state->problem;
  for (int32_t cluster = 0; cluster < problem.k; cluster++) {
    loss -= fit(state, state->totals[cluster]);
  }
  for (int32_t sweep = 0; sweep < MOST_SWEEPS; sweep++) {
    for (int32_t cluster = 0; cluster < problem.k; cluster++) {
      // A centre moves toward a point that joins it, so a light one costs less than its distance.
      const double held = mass(state, state->totals[cluster]);
      set_centre(&state->centres, problem.dims, cluster, sum_at(state, cluster), held,
                 held / (held + 1));
    }
    host.sweep(host.context, state);
    const double gained = move_points(state);
    loss -= gained;
    *work += (problem.k + MOVE_COST) * problem.count * problem.dims;
    if (gained == 0 || (*work > CONVERGE_WORK && gained < LEAST_RELATIVE_GAIN * loss)) {
      break;
    }
  }
  return loss;
}

void kmeans_run(kmeans *state, const kmeans_host host, const int32_t seed, int32_t *best) {
  const kmeans_problem problem = state->problem;
  double sum_of_squares = 0;
  for (int32_t point = 0; point < problem.count; point++) {
    const double *const values = point_at(state, point);
    set_point(&state->tiles, point, values, problem.weights[point]);
    state->squares[point] = dot(values, values, (size_t)problem.dims);
    sum_of_squares += problem.weights[point] * state->squares[point];
  }
  double least = INFINITY, work = 0;
  for (int32_t start = 0; start < MOST_STARTS && work < RESTART_WORK; start++) {
    start_clusters(state, host, random_start(seed, start));
    const double loss = improve_clusters(state, host, sum_of_squares, &work);
    if (loss < least) {
      least = loss;
      memcpy(best, state->cluster, (size_t)problem.count * sizeof(int32_t));
    }
  }
}
