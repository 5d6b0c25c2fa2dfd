#include "search_problem.h"

#include <math.h>

#include "common/tally.h"
#include "search/posterior.h"

typedef struct {
  search_problem problem;
  posterior_search *searches; // per worker
  weight_sum *sums;           // per lane
  const double *prior;
  double window;
  bool marked;
  SEXP spec, passes;
} posterior_context;

static double posterior_step(void *context, const int32_t worker, const int64_t task,
                             const bool fresh) {
  const posterior_context *const c = context;
  scan *const state = &c->problem.scans[worker];
  posterior_search *const search = &c->searches[worker];
  if (fresh) {
    const int32_t first = load_scan_task(&c->problem, state, task);
    *search = (posterior_search){state, c->sums + first, c->window, c->marked};
    state->offer = posterior_offer;
    state->consumer = search;
    for (int32_t l = 0; l < state->lane_count; l++) {
      posterior_start(search, l, c->prior[first + l]);
    }
    scan_start(state);
  }
  return scan_step(state);
}

// A task is one lane.
static double singles_step(void *context, const int32_t worker, const int64_t task,
                           const bool fresh) {
  (void)fresh;
  const posterior_context *const c = context;
  posterior_search search = {&c->problem.scans[worker], c->sums + task, c->window, c->marked};
  load_scan_lane(&c->problem, &search.state->lanes[0], task);
  posterior_add_singles(&search, 0, c->prior[task]);
  return 1;
}

static void weigh_pass(posterior_context *c, SEXP spec, SEXP pass) {
  search_problem *const p = &c->problem;
  c->marked = flag_arg(list_item(pass, "own"));
  c->window = real_arg(list_item(pass, "window"));
  c->prior = reals_arg(list_item(pass, "prior"), p->lanes);
  cost_fill(&p->costs, real_arg(list_item(pass, "concentration")));
  plan_scans(p, spec, int_arg(list_item(pass, "size"), 0, MAX_SET),
             int_arg(list_item(pass, "given"), 0, p->most_given));
  const bool singles = p->plan.size == 1;
  // Waking threads would take longer than these, and far longer on a busy machine.
  const bool brief = p->plan.size <= 1 && (int64_t)p->lanes * p->candidates.count < 100000;
  run_tasks(singles ? singles_step : posterior_step, c, singles ? p->lanes : p->blocks,
            brief ? 1 : p->threads, list_item(pass, "progress"));
}

static SEXP weigh_passes(void *context) {
  posterior_context *const c = context;
  for (R_xlen_t pass = 0; pass < Rf_xlength(c->passes); pass++) {
    weigh_pass(c, c->spec, VECTOR_ELT(c->passes, pass));
  }
  return R_NilValue;
}

// Over the sets of all `passes` (see weigh_sets() in R), the posterior `odds` of each candidate in
// each lane, and the `own_odds` of the passes that hold the own past.
SEXP call_weigh_sets(SEXP spec, SEXP passes) {
  posterior_context c = {.spec = spec, .passes = passes};
  search_problem *const p = &c.problem;
  read_search_problem(p, spec);
  c.searches = scratch((size_t)p->threads, sizeof *c.searches);
  c.sums = scratch((size_t)p->lanes, sizeof *c.sums);
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"odds", "own_odds", ""}));
  double *const odds = new_real_matrix(result, 0, p->candidates.count, p->lanes);
  double *const own_odds = new_reals(result, 1, p->lanes);
  for (ptrdiff_t lane = 0; lane < p->lanes; lane++) {
    c.sums[lane] = (weight_sum){.top = -INFINITY, .holding = odds + lane * p->candidates.count};
  }
  with_scan_workspace(weigh_passes, &c, p);
  for (int32_t lane = 0; lane < p->lanes; lane++) {
    own_odds[lane] = posterior_marked_odds(c.sums + lane);
    posterior_finish(c.sums + lane, p->candidates.count);
  }
  UNPROTECT(1);
  return result;
}

// Keeps NA.
SEXP call_posterior_evidence(SEXP odds, SEXP prior_odds) {
  const double *const values = reals_arg(odds, ANY_LENGTH), prior = real_arg(prior_odds);
  SEXP result = Rf_duplicate(odds);
  double *const evidence = REAL(result);
  for (R_xlen_t at = 0, count = XLENGTH(odds); at < count; at++) {
    evidence[at] = isnan(values[at]) ? NA_REAL : posterior_evidence(values[at], prior);
  }
  return result;
}

// What sparse_tally() in R gives for the evidence of `odds`, each row times its margin.
SEXP call_tally_posterior(SEXP odds, SEXP prior_odds, SEXP margins) {
  const int32_t rows = Rf_nrows(odds), columns = Rf_ncols(odds);
  const double *const factors = reals_arg(margins, rows), prior = real_arg(prior_odds);
  const double *value = reals_arg(odds, (R_xlen_t)rows * columns);
  // R's blocks hold far fewer values than 32 bits count. On the stack the bins stay in the cache.
  uint32_t tally[TALLY_BINS] = {0};
  int32_t filled = 0;
  for (int32_t column = 0; column < columns; column++) {
    for (int32_t row = 0; row < rows; row++, value++) {
      if (!isnan(*value)) {
        filled += tally[tally_bin(posterior_evidence(*value, prior) * factors[row])]++ == 0;
      }
    }
  }
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"bins", "counts", ""}));
  int32_t *const bins = new_ints(result, 0, filled);
  double *const counts = new_reals(result, 1, filled);
  for (int32_t bin = 0, next = 0; next < filled; bin++) {
    bins[next] = bin + 1;
    counts[next] = tally[bin];
    next += tally[bin] > 0;
  }
  UNPROTECT(1);
  return result;
}
