#include "least_squares.h"

#include <math.h>

void subtract_multiple(double *a, const double factor, const double *b, const size_t length) {
  size_t i = 0;
  for (; i + 4 <= length; i += 4) {
    *(two_doubles *)(a + i) -= factor * *(const two_doubles *)(b + i);
    *(two_doubles *)(a + i + 2) -= factor * *(const two_doubles *)(b + i + 2);
  }
  for (; i < length; i++) {
    a[i] -= factor * b[i];
  }
}

// The second pass removes what rounding left of the first.
double project_out(double *vector, const double *basis, const int32_t count, const size_t length) {
  for (int32_t pass = 0; pass < 2; pass++) {
    for (size_t k = 0; k < (size_t)count; k++) {
      const double *const unit = basis + k * length;
      subtract_multiple(vector, dot(vector, unit, length), unit, length);
    }
  }
  return dot(vector, vector, length);
}

bool extend_basis(double *basis, const int32_t count, const size_t length) {
  double *const vector = basis + (size_t)count * length;
  const double before = dot(vector, vector, length);
  const double left = project_out(vector, basis, count, length);
  if (left <= COLLINEAR_SHARE * before) {
    return false;
  }
  const double scale = 1 / sqrt(left);
  for (size_t i = 0; i < length; i++) {
    vector[i] *= scale;
  }
  return true;
}

static double *lower_cell(double *matrix, const size_t stride, const size_t a, const size_t b) {
  return a > b ? matrix + a * stride + b : matrix + b * stride + a;
}

static void sweep(double *matrix, const size_t size, const size_t stride, const size_t pivot,
                  double *column) {
  for (size_t i = 0; i < size; i++) {
    column[i] = *lower_cell(matrix, stride, i, pivot);
  }
  const double inverse = 1 / column[pivot];
  for (size_t i = 0; i < size; i++) {
    subtract_multiple(matrix + i * stride, column[i] * inverse, column, i + 1);
  }
  for (size_t i = 0; i < size; i++) {
    *lower_cell(matrix, stride, i, pivot) = i == pivot ? -inverse : column[i] * inverse;
  }
}

int32_t sweep_predictors(double *matrix, const size_t size, const size_t stride, double *diagonal,
                         double *column) {
  int32_t rank = 0;
  for (size_t c = 0; c < size; c++) {
    diagonal[c] = matrix[c * stride + c];
  }
  for (size_t c = 0; c + 1 < size; c++) {
    if (matrix[c * stride + c] > COLLINEAR_SHARE * diagonal[c]) {
      sweep(matrix, size, stride, c, column);
      rank++;
    } else {
      diagonal[c] = 0;
    }
  }
  return rank;
}
