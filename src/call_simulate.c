#include "glue.h"

#include <string.h>

#include "simulate/attach.h"
#include "simulate/hill.h"

// The earlier genes that each gene links to, in turn.
SEXP call_attach_genes(SEXP counts) {
  const int32_t genes = Rf_length(counts);
  const int32_t *const links = ints_arg(counts, genes, 0, INT32_MAX);
  R_xlen_t total = 0;
  for (int32_t gene = 0; gene < genes; gene++) {
    if (links[gene] > gene) {
      Rf_error("internal error in tempoGRN: expected fewer links");
    }
    total += links[gene];
  }
  SEXP earlier = PROTECT(Rf_allocVector(INTSXP, total));
  int32_t *const urn = scratch((size_t)(2 * total + genes), sizeof *urn);
  GetRNGstate();
  attach_preferentially(links, genes, R_unif_index, urn, INTEGER(earlier));
  PutRNGstate();
  UNPROTECT(1);
  return earlier;
}

// The state after `steps` steps. `levels` and `synthesis` are genes x series.
SEXP call_advance_hill(SEXP kinetics, SEXP levels, SEXP synthesis, SEXP step, SEXP steps,
                       SEXP noise, SEXP seed) {
  const int32_t genes = Rf_nrows(levels), series = Rf_ncols(levels);
  const int32_t edges = Rf_length(list_item(kinetics, "regulators"));
  const hill_model model = {
      .genes = genes,
      .edges = edges,
      .regulators = ints_arg(list_item(kinetics, "regulators"), edges, 0, genes - 1),
      .targets = ints_arg(list_item(kinetics, "targets"), edges, 0, genes - 1),
      .signs = reals_arg(list_item(kinetics, "signs"), edges),
      .coefficients = reals_arg(list_item(kinetics, "coefficients"), edges),
      .step = real_arg(step),
      .noise = real_arg(noise)};
  arena memory = {NULL, 0};
  hill_layout(&memory, genes);
  allocate_arena(&memory);
  hill_workspace work = hill_layout(&memory, genes);
  hill_set_decay(&model, &work, reals_arg(list_item(kinetics, "decay"), genes));
  const double *const rates = reals_arg(synthesis, XLENGTH(levels));
  const int32_t step_count = int_arg(steps, 0, INT32_MAX);
  SEXP holder = PROTECT(Rf_allocVector(VECSXP, 1));
  double *const state = new_real_matrix(holder, 0, genes, series);
  memcpy(state, reals_arg(levels, ANY_LENGTH), (size_t)XLENGTH(levels) * sizeof(double));
  for (int32_t run = 0; run < series; run++) {
    random_stream stream = random_start(int_arg(seed, INT32_MIN, INT32_MAX), run);
    const size_t offset = (size_t)run * (size_t)genes;
    for (int32_t i = 0; i < step_count; i++) {
      hill_step(&model, &work, rates + offset, state + offset, &stream);
      R_CheckUserInterrupt();
    }
  }
  UNPROTECT(1);
  return VECTOR_ELT(holder, 0);
}
