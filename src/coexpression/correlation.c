#include "correlation.h"

#include "../linear/least_squares.h"

// The sums that a pair with gaps takes.
enum { GAP_SUMS = 6 };

// Bartlett's correction, which brings the likelihood ratio near chi-squared on few samples.
static const double SAMPLES_SPENT = 2.5;

typedef struct {
  double *vectors, *products;
  double *correlations, *shared; // per regulator
} correlation_workspace;

void *correlation_lay_out(const void *context, arena *memory) {
  const correlation_problem *const problem = context;
  const size_t regulators = padded_genes(problem->regulators.genes);
  const size_t count = (size_t)problem->smooth.moves + GAP_SUMS;
  correlation_workspace *const workspace = arena_take(memory, 1, sizeof *workspace);
  const correlation_workspace parts = {
      arena_take(memory, count * (size_t)problem->regulators.samples, sizeof(double)),
      arena_take(memory, count * regulators, sizeof(double)),
      arena_take(memory, regulators, sizeof(double)),
      arena_take(memory, regulators, sizeof(double))};
  if (workspace) {
    *workspace = parts;
  }
  return workspace;
}

static const double *target_profile(const correlation_problem *problem,
                                    const pair_request *request) {
  return problem->targets + (size_t)request->target * (size_t)problem->regulators.samples;
}

// One pass over the regulators serves all moves, whose rows follow those of the first.
static void multiply_all_moves(const correlation_problem *problem, const pair_request *request,
                               const correlation_workspace *workspace) {
  const double *const profile = target_profile(problem, request);
  const size_t cells = (size_t)problem->smooth.moves * (size_t)problem->regulators.samples;
  for (size_t i = 0; i < cells; i++) {
    workspace->vectors[i] = profile[request->rows[i]];
  }
  dot_products(problem->set, &problem->regulators, request->reach, workspace->vectors,
               problem->smooth.moves, workspace->products);
}

// Correlations over the samples that both genes have.
static void correlate_with_gaps(const correlation_problem *problem, const pair_request *request,
                                const correlation_workspace *workspace) {
  const size_t samples = (size_t)problem->regulators.samples;
  const size_t stride = padded_genes(problem->regulators.genes);
  const double *const profile = target_profile(problem, request);
  double *const known = workspace->vectors, *const sums = workspace->products;
  for (size_t i = 0; i < samples; i++) {
    const double value = profile[request->rows[i]];
    known[i] = !isnan(value);
    known[samples + i] = isnan(value) ? 0 : value;
    known[2 * samples + i] = isnan(value) ? 0 : value * value;
  }
  dot_products(problem->set, &problem->known, request->reach, known, 3, sums);
  dot_products(problem->set, &problem->regulators, request->reach, known, 2, sums + 3 * stride);
  dot_products(problem->set, &problem->squares, request->reach, known, 1, sums + 5 * stride);
  for (size_t r = 0; r < (size_t)request->reach; r++) {
    const double n = sums[r], y = sums[stride + r], yy = n * sums[2 * stride + r];
    const double x = sums[3 * stride + r], xy = sums[4 * stride + r], xx = n * sums[5 * stride + r];
    const bool scored = n >= FEWEST_SHARED && xx - x * x > COLLINEAR_SHARE * xx &&
                        yy - y * y > COLLINEAR_SHARE * yy;
    workspace->shared[r] = n;
    workspace->correlations[r] = scored ? (n * xy - x * y) / sqrt((xx - x * x) * (yy - y * y)) : 0;
  }
}

// The partial correlations of the data set in which the target is replaced by its moved profile.
// Taking the target out of K and putting that profile in are two updates of rank one.
static void correlate_partially(const correlation_problem *problem, const pair_request *request,
                                const correlation_workspace *workspace, const double *moved) {
  const size_t first = (size_t)request->target * (size_t)problem->smooth.moves;
  const double *const unmoved = workspace->products;
  const double release = 1 / (1 - problem->target_leverages[first]);
  const double overlap = problem->target_overlaps[first + (size_t)request->move];
  const double weight =
      1 + problem->target_leverages[first + (size_t)request->move] + overlap * overlap * release;
  for (int32_t r = 0; r < request->reach; r++) {
    const double product = moved[r] + unmoved[r] * overlap * release;
    const double free = 1 - problem->leverages[r] - unmoved[r] * unmoved[r] * release;
    const double squared = weight * free + product * product;
    workspace->correlations[r] = squared > 0 ? product / sqrt(squared) : 0;
  }
}

static const double *correlate(const correlation_problem *problem, const pair_request *request,
                               const correlation_workspace *workspace) {
  if (problem->known.values) {
    correlate_with_gaps(problem, request, workspace);
    return workspace->correlations;
  }
  if (request->move == 0) {
    multiply_all_moves(problem, request, workspace);
  }
  const double *const products =
      workspace->products + (size_t)request->move * padded_genes(problem->regulators.genes);
  if (!problem->leverages) {
    return products;
  }
  correlate_partially(problem, request, workspace, products);
  return workspace->correlations;
}

// -log(1 - r^2), which keeps the order of the very small values that strong shrinkage gives.
static double lost_variance(const double squared) {
  const double small = 1e-4;
  if (squared < small) {
    return squared + squared * squared / 2;
  }
  return -log(1 - squared > COLLINEAR_SHARE ? 1 - squared : COLLINEAR_SHARE);
}

void correlation_score(const void *context, void *memory, const pair_request *request,
                       double *const *columns) {
  const correlation_problem *const problem = context;
  const correlation_workspace *const workspace = memory;
  const double *const correlations = correlate(problem, request, workspace);
  const double own = target_smoothness(&problem->smooth, request);
  double *const evidence = columns[COLUMN_EVIDENCE];
  for (int32_t r = 0; r < request->reach; r++) {
    const double samples =
        problem->known.values ? workspace->shared[r] : problem->regulators.samples;
    evidence[r] = (samples - SAMPLES_SPENT) *
                  independent_share(own, problem->smooth.regulators[r]) *
                  lost_variance(correlations[r] * correlations[r]);
  }
  for (int32_t r = 0; request->move == 0 && r < request->reach; r++) {
    const double size = fabs(correlations[r]);
    columns[COLUMN_SCORE][r] = size < 1 ? size : 1;
    columns[COLUMN_SIGN][r] = size > 0 ? sign_of(correlations[r]) : (double)NAN;
    columns[COLUMN_SELECTED][r] = evidence[r] > problem->smooth.cut;
  }
}
