// Linear forecasts. Each target has `sizes` of the `members`, which are columns of `features`.
#include "glue.h"

#include "linear/regression.h"

typedef struct {
  const double *features;
  const int32_t *members, *sizes;
  int32_t rows, targets, largest;
} linear_sets;

static linear_sets sets_arg(SEXP features, SEXP members, SEXP sizes) {
  linear_sets sets = {.features = reals_arg(features, ANY_LENGTH),
                      .sizes = ints_arg(sizes, ANY_LENGTH, 0, INT32_MAX),
                      .rows = Rf_nrows(features),
                      .targets = Rf_length(sizes)};
  R_xlen_t count = 0;
  for (int32_t target = 0; target < sets.targets; target++) {
    count += sets.sizes[target];
    sets.largest = sets.sizes[target] > sets.largest ? sets.sizes[target] : sets.largest;
  }
  sets.members = ints_arg(members, count, 1, Rf_ncols(features));
  return sets;
}

// A slope per member, for `responses` of rows x targets.
SEXP call_fit_slopes(SEXP features, SEXP members, SEXP sizes, SEXP responses, SEXP ridge) {
  const linear_sets sets = sets_arg(features, members, sizes);
  const size_t rows = (size_t)sets.rows;
  const double *response = reals_arg(responses, (R_xlen_t)sets.rows * sets.targets);
  arena memory = {NULL, 0};
  regression_layout(sets.features, rows, real_arg(ridge), sets.largest, &memory);
  allocate_arena(&memory);
  const regression work =
      regression_layout(sets.features, rows, real_arg(ridge), sets.largest, &memory);
  SEXP slopes = PROTECT(Rf_allocVector(REALSXP, XLENGTH(members)));
  for (R_xlen_t target = 0, first = 0; target < sets.targets; first += sets.sizes[target++]) {
    fit_slopes(&work, sets.members + first, (size_t)sets.sizes[target], response,
               REAL(slopes) + first);
    response += rows;
    R_CheckUserInterrupt();
  }
  UNPROTECT(1);
  return slopes;
}

// Rows x targets: the sums of the members times their slopes.
SEXP call_apply_slopes(SEXP features, SEXP members, SEXP sizes, SEXP slopes) {
  const linear_sets sets = sets_arg(features, members, sizes);
  const size_t rows = (size_t)sets.rows;
  const double *slope = reals_arg(slopes, XLENGTH(members));
  const int32_t *member = sets.members;
  SEXP holder = PROTECT(Rf_allocVector(VECSXP, 1));
  double *sums = new_real_matrix(holder, 0, sets.rows, sets.targets);
  for (int32_t target = 0; target < sets.targets; target++, sums += rows) {
    for (int32_t m = 0; m < sets.sizes[target]; m++) {
      subtract_multiple(sums, -*slope++, sets.features + (size_t)(*member++ - 1) * rows, rows);
    }
  }
  UNPROTECT(1);
  return VECTOR_ELT(holder, 0);
}
