#include "select.h"

#include <math.h>

// Moves the values below `limit` to the front, without a branch on the data, and counts them.
static size_t move_below(double *values, const size_t count, const double limit) {
  size_t below = 0;
  for (size_t i = 0; i < count; i++) {
    const double value = values[i];
    values[i] = values[below];
    values[below] = value;
    below += value < limit;
  }
  return below;
}

double select_rank(double *values, size_t count, size_t rank) {
  for (;;) {
    const double pivot = values[count / 2];
    const size_t below = move_below(values, count, pivot);
    if (rank < below) {
      count = below;
      continue;
    }
    const size_t done = below > 0 ? below : move_below(values, count, nextafter(pivot, INFINITY));
    if (rank < done || done == 0) {
      return pivot;
    }
    values += done;
    count -= done;
    rank -= done;
  }
}
