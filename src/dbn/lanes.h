// Arithmetic that compilers turn into vector instructions.
#ifndef TEMPOGRN_DBN_LANES_H
#define TEMPOGRN_DBN_LANES_H

#include "../common/isa.h"

#include <stdint.h>

#ifdef _OPENMP
#define PRAGMA(text) _Pragma(#text)
#define IN_LANES PRAGMA(omp simd)
#define REDUCED_IN_LANES(how) PRAGMA(omp simd reduction(how))
#else
#define IN_LANES
#define REDUCED_IN_LANES(how)
#endif

typedef float eight_floats __attribute__((vector_size(32), aligned(4), may_alias));
typedef float sixteen_floats __attribute__((vector_size(64), aligned(4), may_alias));

static const float LOG_TWO = 0.69314718F;

typedef union {
  float value;
  uint32_t bits;
} float_bits;

ALWAYS_INLINE uint32_t bits_of(const float value) {
  return (float_bits){.value = value}.bits;
}

ALWAYS_INLINE float float_of(const uint32_t bits) {
  return (float_bits){.bits = bits}.value;
}

// For a positive `least`. Floats compare as their bits do, which needs no branch.
ALWAYS_INLINE float at_least(const float x, const float least) {
  const int32_t a = (int32_t)bits_of(x), b = (int32_t)bits_of(least);
  return float_of((uint32_t)(a > b ? a : b));
}

// The C library's log and exp neither vectorise nor agree between systems. These are good to about
// 1e-7. This one is finite for any input, since columns that are ruled out pass through it too.
ALWAYS_INLINE float lane_log(const float x) {
  const uint32_t root_half = 0x3f3504f3U, one = 0x3f800000U, fraction = 0x007fffffU;
  const uint32_t shifted = bits_of(x) + (one - root_half);
  const float near_one = float_of((shifted & fraction) + root_half);
  const float s = (near_one - 1) / (near_one + 1), s2 = s * s;
  const float series = (2 + s2 * (2.0F / 3)) + s2 * s2 * (2.0F / 5 + s2 * (2.0F / 7));
  return s * series + (float)((int32_t)(shifted >> 23U) - 127) * LOG_TWO;
}

// For x of 0 or less. Anything under -60 counts as -60, which keeps products of the result normal.
ALWAYS_INLINE float lane_exp(const float x) {
  const uint32_t lowest = bits_of(-60.0F);
  const float bounded = float_of(bits_of(x) < lowest ? bits_of(x) : lowest);
  // Adding this rounds to a whole number, and leaves that in the lowest bits.
  const float rounder = 12582912.0F, twos = bounded * (1 / LOG_TWO) + rounder;
  const float r = bounded - (twos - rounder) * LOG_TWO, r2 = r * r;
  const float tail = (1.0F / 24 + r * (1.0F / 120)) + r2 * (1.0F / 720);
  const float series = ((1 + r) + r2 * (0.5F + r * (1.0F / 6))) + r2 * r2 * tail;
  return float_of(bits_of(series) + (bits_of(twos) << 23U));
}

#endif
