#include "regression.h"

#include <math.h>

regression regression_layout(const double *features, const size_t rows, const double ridge,
                             const int32_t most_members, arena *memory) {
  const size_t width = (size_t)most_members + 1;
  return (regression){.features = features,
                      .rows = rows,
                      .ridge = ridge,
                      .columns = arena_take(memory, width * rows, sizeof(double)),
                      .gram = arena_take(memory, width * width, sizeof(double)),
                      .diagonal = arena_take(memory, width, sizeof(double)),
                      .spare = arena_take(memory, width, sizeof(double))};
}

void fit_slopes(const regression *work, const int32_t *members, const size_t size,
                const double *response, double *slopes) {
  const size_t rows = work->rows, width = size + 1;
  for (size_t a = 0; a < width; a++) {
    const double *const from =
        a < size ? work->features + (size_t)(members[a] - 1) * rows : response;
    double *const column = work->columns + a * rows;
    for (size_t row = 0; row < rows; row++) {
      column[row] = isnan(response[row]) ? 0 : from[row];
    }
    for (size_t b = 0; b <= a; b++) {
      work->gram[a * width + b] = dot(column, work->columns + b * rows, rows);
    }
    work->gram[a * width + a] += work->ridge;
  }
  sweep_predictors(work->gram, width, width, work->diagonal, work->spare);
  for (size_t a = 0; a < size; a++) {
    slopes[a] = work->diagonal[a] > 0 ? work->gram[size * width + a] : 0;
  }
}
