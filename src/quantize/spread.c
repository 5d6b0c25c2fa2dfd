#include "../common/isa.h"

#include "spread.h"

#include <float.h>
#include <math.h>

double spread_around(const double mean, const double *values, const size_t length,
                     const size_t stride) {
  double lowest = INFINITY, highest = -INFINITY;
  for (size_t i = 0; i < length; i++) {
    const double value = values[i * stride];
    lowest = value < lowest ? value : lowest;
    highest = value > highest ? value : highest;
  }
  if (lowest >= highest) {
    return 0;
  }
  const double scale = fmax(DBL_MIN, fmax(fabs(lowest), fabs(highest)));
  const double shrink = 1 / scale, centre = mean * shrink;
  double squares = 0;
  for (size_t i = 0; i < length; i++) {
    const double gap = values[i * stride] * shrink - centre;
    squares += isnan(gap) ? 0 : gap * gap;
  }
  return scale * sqrt(squares / (double)length);
}
