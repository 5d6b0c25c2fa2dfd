// Small least-squares steps that go on where columns are collinear.
#ifndef TEMPOGRN_LEAST_SQUARES_H
#define TEMPOGRN_LEAST_SQUARES_H

#include "dot.h"

#include <stddef.h>
#include <stdint.h>

// A column that keeps less than this share of its sum of squares is explained by the others.
#define COLLINEAR_SHARE 1e-11

// a -= factor * b
void subtract_multiple(double *a, double factor, const double *b, size_t length);

// Takes out of `vector` what `count` orthonormal vectors, end to end in `basis`, explain. Returns
// the sum of squares that is left.
double project_out(double *vector, const double *basis, int32_t count, size_t length);

// Makes the vector that follows the `count` in `basis` orthonormal to them. False where they
// explain it.
bool extend_basis(double *basis, int32_t count, size_t length);

// Sweeps a Gram matrix, of which the lower triangle is kept by rows, on all columns but the last,
// and returns their rank. The swept part then holds minus its inverse, and the last row the
// regression coefficients and the residual sum of squares. `diagonal` ends up 0 for the columns
// that earlier ones explain. Both it and `column` are room for `size` values.
int32_t sweep_predictors(double *matrix, size_t size, size_t stride, double *diagonal,
                         double *column);

#endif
