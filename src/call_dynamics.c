#include "glue.h"

#include "dynamics/step.h"

#include <math.h>

enum { MAX_LEVELS = 3, MAX_INPUTS = 30 };

typedef struct {
  rule_model model;
  const int32_t *start;
  const int32_t *seeds;
  int32_t *states; // genes x (steps + 1), which each run overwrites
  int32_t steps;
  int32_t step; // of the run in hand: there is one thread
  random_stream stream;
} run_context;

static double advance_run(void *context, const int32_t worker, const int64_t run,
                          const bool fresh) {
  (void)worker;
  run_context *const c = context;
  const int64_t genes = c->model.genes;
  int32_t *const states = c->states;
  if (fresh) {
    for (int64_t gene = 0; gene < genes; gene++) {
      const int32_t clamped = c->model.clamped[gene];
      states[gene] = clamped < 0 ? c->start[run * genes + gene] : clamped;
    }
    c->stream = random_start(c->seeds[run], 0);
    c->step = 0;
  } else {
    c->step++;
    take_step(&c->model, states, c->step, &c->stream, states + c->step * genes);
  }
  return (c->step + 1.0) / (c->steps + 1.0);
}

typedef struct {
  run_context baseline, perturbed;
  run_contrast contrast;
} contrast_context;

static double advance_contrast(void *context, const int32_t worker, const int64_t run,
                               const bool fresh) {
  contrast_context *const c = context;
  advance_run(&c->baseline, worker, run, fresh);
  const double done = advance_run(&c->perturbed, worker, run, fresh);
  const int32_t genes = c->baseline.model.genes, step = c->baseline.step;
  const int64_t at = (int64_t)step * genes;
  contrast_step(&c->contrast, genes, step, c->baseline.states + at, c->perturbed.states + at);
  return done;
}

static rule_model model_arg(SEXP model, SEXP clamped, const int32_t width) {
  const int32_t genes = Rf_length(clamped);
  const int32_t levels = int_arg(list_item(model, "levels"), 2, MAX_LEVELS);
  const int32_t *const sizes = ints_arg(list_item(model, "sizes"), genes, 0, MAX_INPUTS);
  R_xlen_t inputs = 0;
  R_xlen_t patterns = 0;
  for (int32_t gene = 0; gene < genes; gene++) {
    inputs += sizes[gene];
    patterns += llround(pow(levels, sizes[gene]));
  }
  SEXP chances = list_item(model, "chances");
  return (rule_model){
      .genes = genes,
      .width = width,
      .levels = levels,
      .sizes = sizes,
      .inputs = ints_arg(list_item(model, "inputs"), inputs, 0, width - 1),
      .lags = ints_arg(list_item(model, "lags"), inputs, 1, INT32_MAX),
      .outputs = ints_arg(list_item(model, "outputs"), patterns, 0, levels - 1),
      .chances = Rf_isNull(chances) ? NULL : reals_arg(chances, patterns * levels),
      .clamped = ints_arg(clamped, genes, INT32_MIN, levels - 1),
  };
}

static run_context runs_arg(SEXP model, SEXP start, SEXP steps, SEXP clamped, SEXP seeds,
                            const R_xlen_t runs) {
  const rule_model rules = model_arg(model, clamped, Rf_length(clamped));
  return (run_context){
      .model = rules,
      .start = ints_arg(start, rules.genes * runs, 0, rules.levels - 1),
      .seeds = ints_arg(seeds, runs, 0, INT32_MAX),
      .steps = int_arg(steps, 0, INT32_MAX - 1),
  };
}

// The states of one run: genes x (steps + 1).
SEXP call_run_rules(SEXP model, SEXP start, SEXP steps, SEXP clamped, SEXP flip, SEXP seed) {
  run_context context = runs_arg(model, start, steps, clamped, seed, 1);
  context.model.flip = real_arg(flip);
  SEXP states = PROTECT(Rf_allocMatrix(INTSXP, context.model.genes, context.steps + 1));
  context.states = INTEGER(states);
  run_tasks(advance_run, &context, 1, 1, R_NilValue);
  UNPROTECT(1);
  return states;
}

// The run_contrast of two runs per seed: one with the genes `clamped`, and one with them `unheld`.
SEXP call_contrast_runs(SEXP model, SEXP start, SEXP steps, SEXP unheld, SEXP clamped, SEXP seeds) {
  const R_xlen_t runs = Rf_xlength(seeds);
  contrast_context context = {.baseline = runs_arg(model, start, steps, unheld, seeds, runs),
                              .perturbed = runs_arg(model, start, steps, clamped, seeds, runs)};
  const int32_t genes = context.baseline.model.genes;
  const size_t cells = (size_t)genes * (size_t)(context.baseline.steps + 1);
  context.baseline.states = scratch(cells, sizeof(int32_t));
  context.perturbed.states = scratch(cells, sizeof(int32_t));
  SEXP result = PROTECT(
      Rf_mkNamed(VECSXP, (const char *[]){"baseline", "perturbed", "differs", "first_step", ""}));
  context.contrast = (run_contrast){new_reals(result, 0, genes), new_reals(result, 1, genes),
                                    new_reals(result, 2, genes), new_ints(result, 3, genes)};
  for (int32_t gene = 0; gene < genes; gene++) {
    context.contrast.first_step[gene] = INT32_MAX;
  }
  run_tasks(advance_contrast, &context, runs, 1, R_NilValue);
  UNPROTECT(1);
  return result;
}

// Rules x samples: the step after each of `states`, of which some `start` a series.
SEXP call_predict_rules(SEXP model, SEXP clamped, SEXP states, SEXP start) {
  const rule_model rules = model_arg(model, clamped, Rf_nrows(states));
  const int32_t samples = Rf_ncols(states);
  const int32_t *const observed = ints_arg(states, ANY_LENGTH, 0, rules.levels - 1);
  const int32_t *const starts = ints_arg(start, samples, 0, 1);
  SEXP predicted = Rf_allocMatrix(INTSXP, rules.genes, samples);
  random_stream unused = {0};
  for (int64_t sample = 0, first = 0; sample < samples; sample++) {
    first = starts[sample] ? sample : first;
    take_step(&rules, observed + first * rules.width, (int32_t)(sample - first + 1), &unused,
              INTEGER(predicted) + sample * rules.genes);
  }
  return predicted;
}
