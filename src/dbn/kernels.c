#include "kernels.h"

#include <string.h>

#ifdef _OPENMP
#define IN_LANES _Pragma("omp simd")
#else
#define IN_LANES
#endif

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

// The C library's log and exp neither vectorise nor agree between systems. These are good to about
// 1e-7. This one is finite for any input, since columns that are ruled out pass through it too.
ALWAYS_INLINE float lane_log(const float x) {
  const uint32_t root_half = 0x3f3504f3U, one = 0x3f800000U, fraction = 0x007fffffU;
  const uint32_t shifted = bits_of(x) + (one - root_half);
  const float near_one = float_of((shifted & fraction) + root_half);
  const float s = (near_one - 1) / (near_one + 1), s2 = s * s;
  const float series = 2 + s2 * (2.0F / 3 + s2 * (2.0F / 5 + s2 * (2.0F / 7)));
  return s * series + (float)((int32_t)(shifted >> 23U) - 127) * LOG_TWO;
}

// For x of 0 or less. Anything under -80 counts as -80.
ALWAYS_INLINE float lane_exp(const float x) {
  const uint32_t lowest = bits_of(-80.0F);
  const float bounded = float_of(bits_of(x) < lowest ? bits_of(x) : lowest);
  const int32_t twos = (int32_t)(bounded * (1 / LOG_TWO) - 0.5F);
  const float r = bounded - (float)twos * LOG_TWO;
  const float tail = 1.0F / 6 + r * (1.0F / 24 + r * (1.0F / 120 + r * (1.0F / 720)));
  return (1 + r * (1 + r * (0.5F + r * tail))) * float_of((uint32_t)(twos + 127) << 23U);
}

// Four rows at a time, to load and store the sum less often.
ALWAYS_INLINE void add_rows(double *sum, const double *const *rows, const double *weights,
                            const int32_t count, const int32_t width) {
  int32_t i = 0;
  for (; i + 4 <= count; i += 4) {
    const double *const a = rows[i], *const b = rows[i + 1];
    const double *const c = rows[i + 2], *const d = rows[i + 3];
    const double wa = weights[i], wb = weights[i + 1], wc = weights[i + 2], wd = weights[i + 3];
    IN_LANES
    for (int32_t j = 0; j < width; j++) {
      sum[j] += (wa * a[j] + wb * b[j]) + (wc * c[j] + wd * d[j]);
    }
  }
  for (; i < count; i++) {
    const double *const a = rows[i];
    const double wa = weights[i];
    IN_LANES
    for (int32_t j = 0; j < width; j++) {
      sum[j] += wa * a[j];
    }
  }
}

ALWAYS_INLINE void deflate(double *row, const double scale, const double step,
                           const dbn_residuals *before, const dbn_residuals *after,
                           const int32_t width) {
  const dbn_residuals from = *before, to = *after;
  IN_LANES
  for (int32_t j = 0; j < width; j++) {
    const double entry = row[j] * scale;
    row[j] = entry;
    to.squares[j] = from.squares[j] - entry * entry;
    to.products[j] = from.products[j] - entry * step;
  }
}

ALWAYS_INLINE void gains(float *gained, const float *priors, const dbn_residuals *left,
                         const float temper, const float power, const int32_t width) {
  const double *const squares = left->squares, *const products = left->products;
  const double per_rss = 1 / left->rss;
  IN_LANES
  for (int32_t j = 0; j < width; j++) {
    const float square = (float)squares[j];
    const float share_left = (float)(squares[j] - products[j] * products[j] * per_rss) / square;
    gained[j] = priors[j] - temper * lane_log(square) - power * lane_log(share_left);
  }
}

ALWAYS_INLINE float largest(const float *values, const int32_t width) {
  float tops[DBN_LANES];
  memcpy(tops, values, sizeof tops);
  for (int32_t j = DBN_LANES; j < width; j += DBN_LANES) {
    IN_LANES
    for (int32_t lane = 0; lane < DBN_LANES; lane++) {
      tops[lane] = values[j + lane] > tops[lane] ? values[j + lane] : tops[lane];
    }
  }
  for (int32_t lane = 1; lane < DBN_LANES; lane++) {
    tops[0] = tops[lane] > tops[0] ? tops[lane] : tops[0];
  }
  return tops[0];
}

ALWAYS_INLINE double weigh(double *weights, double *totals, const float *gained, const float top,
                           const double scale, const int32_t width) {
  IN_LANES
  for (int32_t j = 0; j < width; j++) {
    weights[j] = scale * (double)lane_exp(gained[j] - top);
    totals[j] += weights[j];
  }
  double sums[DBN_LANES / 2] = {0};
  for (int32_t j = 0; j < width; j += DBN_LANES) {
    IN_LANES
    for (int32_t lane = 0; lane < DBN_LANES / 2; lane++) {
      sums[lane] += weights[j + lane] + weights[j + lane + DBN_LANES / 2];
    }
  }
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE_KERNELS(name, target)                                                               \
  target static void name##_add_rows(double *sum, const double *const *rows,                       \
                                     const double *weights, int32_t count, int32_t width) {        \
    add_rows(sum, rows, weights, count, width);                                                    \
  }                                                                                                \
  target static void name##_deflate(double *row, double scale, double step,                        \
                                    const dbn_residuals *before, const dbn_residuals *after,       \
                                    int32_t width) {                                               \
    deflate(row, scale, step, before, after, width);                                               \
  }                                                                                                \
  target static void name##_gains(float *gained, const float *priors, const dbn_residuals *left,   \
                                  float temper, float power, int32_t width) {                      \
    gains(gained, priors, left, temper, power, width);                                             \
  }                                                                                                \
  target static float name##_largest(const float *values, int32_t width) {                         \
    return largest(values, width);                                                                 \
  }                                                                                                \
  target static double name##_weigh(double *weights, double *totals, const float *gained,          \
                                    float top, double scale, int32_t width) {                      \
    return weigh(weights, totals, gained, top, scale, width);                                      \
  }                                                                                                \
  static const dbn_kernels name = {name##_add_rows, name##_deflate, name##_gains, name##_largest,  \
                                   name##_weigh}
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_KERNELS(baseline, );
DEFINE_KERNELS(avx2, TARGET_AVX2);

const dbn_kernels *dbn_kernels_for(const isa set) {
  return set == ISA_AVX2 || set == ISA_AVX512 ? &avx2 : &baseline;
}
