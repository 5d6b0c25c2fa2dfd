// Statistics of each row of a matrix, which is stored and read by column.
#ifndef TEMPOGRN_QUANTIZE_SPREAD_H
#define TEMPOGRN_QUANTIZE_SPREAD_H

#include <stddef.h>

typedef struct {
  const double *values;
  size_t rows, columns;
} column_matrix;

// NaN is left out.
void row_ranges(column_matrix matrix, double *least, double *most);

// The root of the mean squared distance from each row's mean, where NaN counts as the mean. It is
// exactly 0 for equal values, however their mean was rounded, and no square overflows or vanishes
// on the way. `room` holds two values per row.
void row_spreads(column_matrix matrix, const double *means, double *room, double *spreads);

#endif
