// LAPACK can find a few eigenvectors in a third of the time that R's eigen() takes for all.
#define USE_FC_LEN_T
#include "glue.h"

#include <R_ext/Lapack.h>
#include <math.h>
#include <string.h>

// The eigenvectors whose eigenvalues exceed `least`, the largest first, from the upper triangle of
// a matrix without negative eigenvalues.
SEXP call_leading_eigenvectors(SEXP matrix, SEXP least) {
  const int32_t rows = Rf_nrows(matrix);
  const size_t size = (size_t)rows;
  double *const copy = scratch(size * size, sizeof *copy);
  memcpy(copy, reals_arg(matrix, (R_xlen_t)rows * rows), size * size * sizeof *copy);
  const double lower = real_arg(least), tolerance = 0;
  double upper = fabs(lower) + 1;
  for (size_t row = 0; row < size; row++) {
    upper += copy[row * size + row];
  }
  // LAPACK's least workspace, with room for blocks of 32 columns.
  const int32_t unused = 0, reals = (26 + 32) * rows, integers = 10 * rows;
  double *const values = scratch(size, sizeof *values);
  double *const vectors = scratch(size * size, sizeof *vectors);
  int32_t found = 0, failure = rows < 1 || !isfinite(upper);
  if (!failure) {
    F77_CALL(dsyevr)
    ("V", "V", "U", &rows, copy, &rows, &lower, &upper, &unused, &unused, &tolerance, &found,
     values, vectors, &rows, scratch(2 * size, sizeof(int32_t)),
     scratch((size_t)reals, sizeof(double)), &reals, scratch((size_t)integers, sizeof(int32_t)),
     &integers, &failure FCONE FCONE FCONE);
  }
  if (failure) {
    Rf_error("internal error in tempoGRN: expected a matrix with eigenvectors");
  }
  SEXP result = Rf_allocMatrix(REALSXP, rows, found);
  for (size_t k = 0; k < (size_t)found; k++) {
    memcpy(REAL(result) + k * size, vectors + ((size_t)found - 1 - k) * size,
           size * sizeof *vectors);
  }
  return result;
}
