#include "glue.h"

#include "common/tally.h"

// The number of values in each bin. NA is left out.
SEXP call_tally(SEXP evidence) {
  const double *const values = reals_arg(evidence, ANY_LENGTH);
  const R_xlen_t count = XLENGTH(evidence);
  SEXP holder = PROTECT(Rf_allocVector(VECSXP, 1));
  double *const counts = new_reals(holder, 0, TALLY_BINS);
  for (R_xlen_t i = 0; i < count; i++) {
    counts[tally_bin(values[i])] += ISNAN(values[i]) ? 0 : 1;
  }
  UNPROTECT(1);
  return VECTOR_ELT(holder, 0);
}

// Each value's bin, from 1.
SEXP call_tally_bins(SEXP evidence) {
  const double *const values = reals_arg(evidence, ANY_LENGTH);
  const R_xlen_t count = XLENGTH(evidence);
  SEXP result = Rf_allocVector(INTSXP, count);
  int32_t *const bins = INTEGER(result);
  for (R_xlen_t i = 0; i < count; i++) {
    bins[i] = ISNAN(values[i]) ? NA_INTEGER : tally_bin(values[i]) + 1;
  }
  return result;
}
