#ifndef TEMPOGRN_QUANTIZE_SPREAD_H
#define TEMPOGRN_QUANTIZE_SPREAD_H

#include <stddef.h>

// The root of the mean squared distance from `mean` of `length` values, `stride` apart, where NaN
// counts as the mean. It is exactly 0 for equal values, however their mean was rounded, and no
// square overflows or vanishes on the way.
double spread_around(double mean, const double *values, size_t length, size_t stride);

#endif
