#include "../common/isa.h"

#include "spread.h"

#include <float.h>
#include <math.h>

void row_ranges(const column_matrix matrix, double *least, double *most) {
  for (size_t row = 0; row < matrix.rows; row++) {
    least[row] = INFINITY;
    most[row] = -INFINITY;
  }
  const double *value = matrix.values;
  for (size_t column = 0; column < matrix.columns; column++) {
    for (size_t row = 0; row < matrix.rows; row++, value++) {
      const double lower = *value < least[row] ? *value : least[row];
      most[row] = *value > most[row] ? *value : most[row];
      least[row] = lower;
    }
  }
}

void row_spreads(const column_matrix matrix, const double *means, double *room, double *spreads) {
  double *const scale = room, *const shrink = room + matrix.rows;
  row_ranges(matrix, scale, shrink);
  for (size_t row = 0; row < matrix.rows; row++) {
    const double least = scale[row], most = shrink[row];
    scale[row] = least < most ? fmax(DBL_MIN, fmax(-least, most)) : 0;
    shrink[row] = least < most ? 1 / scale[row] : 0;
    spreads[row] = 0;
  }
  const double *value = matrix.values;
  for (size_t column = 0; column < matrix.columns; column++) {
    for (size_t row = 0; row < matrix.rows; row++, value++) {
      const double gap = *value * shrink[row] - means[row] * shrink[row];
      spreads[row] += isnan(gap) ? 0 : gap * gap;
    }
  }
  for (size_t row = 0; row < matrix.rows; row++) {
    spreads[row] = scale[row] * sqrt(spreads[row] / (double)matrix.columns);
  }
}
