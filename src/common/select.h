#ifndef TEMPOGRN_SELECT_H
#define TEMPOGRN_SELECT_H

#include <stddef.h>

// The value of that rank, from 0, in rising order. It reorders `values`, so that those before the
// rank are no larger.
double select_rank(double *values, size_t count, size_t rank);

#endif
