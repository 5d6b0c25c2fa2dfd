#ifndef TEMPOGRN_DOT_H
#define TEMPOGRN_DOT_H

#include "../common/isa.h"

#include <stddef.h>

// Every instruction set has vectors of two doubles.
typedef double two_doubles __attribute__((vector_size(16), aligned(8), may_alias));

// Four partial sums, so that the additions need not wait for each other.
static inline double dot(const double *a, const double *b, const size_t length) {
  two_doubles even = {0, 0}, odd = {0, 0};
  size_t i = 0;
  for (; i + 4 <= length; i += 4) {
    even += *(const two_doubles *)(a + i) * *(const two_doubles *)(b + i);
    odd += *(const two_doubles *)(a + i + 2) * *(const two_doubles *)(b + i + 2);
  }
  double sum = (even[0] + even[1]) + (odd[0] + odd[1]);
  for (; i < length; i++) {
    sum += a[i] * b[i];
  }
  return sum;
}

#endif
