// A ridge regression on a few columns of a matrix.
#ifndef TEMPOGRN_LINEAR_REGRESSION_H
#define TEMPOGRN_LINEAR_REGRESSION_H

#include "least_squares.h"

#include "../common/arena.h"

typedef struct {
  const double *features; // rows x any number of columns
  size_t rows;
  double ridge;
  double *columns, *gram, *diagonal, *spare;
} regression;

regression regression_layout(const double *features, size_t rows, double ridge,
                             int32_t most_members, arena *memory);

// `members` are columns, from 1. Rows where the response is NaN are left out. A member that the
// earlier ones explain gets a slope of 0.
void fit_slopes(const regression *work, const int32_t *members, size_t size, const double *response,
                double *slopes);

#endif
