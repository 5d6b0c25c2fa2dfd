#include "kernels.h"

#include "lanes.h"
#include "ranks.h"

// `count` is a constant wherever this is inlined, which keeps the sums in registers. Only a vector
// type that fits the registers does that reliably, so there is one function per width.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define TILE_PRODUCTS(name, floats)                                                                \
  ALWAYS_INLINE void name(const float *tile, const size_t steps, const float *vectors,             \
                          const size_t count, const size_t first, const size_t end,                \
                          float *products, const size_t stride) {                                  \
    enum { PARTS = DBN_TILE * sizeof(float) / sizeof(floats) };                                    \
    floats sums[DBN_MOST_VECTORS][PARTS] = {{{0}}};                                                \
    for (size_t step = first; step < end; step++) {                                                \
      const floats *const values = (const floats *)(tile + step * DBN_TILE);                       \
      _Pragma("GCC unroll 12") for (size_t at = 0; at < count * PARTS; at++) {                     \
        sums[at / PARTS][at % PARTS] += vectors[at / PARTS * steps + step] * values[at % PARTS];   \
      }                                                                                            \
    }                                                                                              \
    _Pragma("GCC unroll 12") for (size_t at = 0; at < count * PARTS; at++) {                       \
      ((floats *)(products + at / PARTS * stride))[at % PARTS] = sums[at / PARTS][at % PARTS];     \
    }                                                                                              \
  }
// NOLINTEND(bugprone-macro-parentheses)

TILE_PRODUCTS(narrow_tile_products, eight_floats)
TILE_PRODUCTS(wide_tile_products, sixteen_floats)

ALWAYS_INLINE void tile_products(const bool wide, const float *tile, const size_t steps,
                                 const float *vectors, const size_t count, const size_t first,
                                 const size_t end, float *products, const size_t stride) {
  if (wide) {
    wide_tile_products(tile, steps, vectors, count, first, end, products, stride);
  } else {
    narrow_tile_products(tile, steps, vectors, count, first, end, products, stride);
  }
}

ALWAYS_INLINE void products(const bool wide, const dbn_tiles *tiles, const float *vectors,
                            const int32_t count, const int32_t first, const int32_t end,
                            float *found, const size_t stride) {
  const size_t steps = (size_t)tiles->steps;
  for (int32_t column = 0; column < tiles->count * DBN_TILE; column += DBN_TILE) {
    const float *const tile = dbn_tile_column(tiles, column);
    if (count == 1) {
      tile_products(wide, tile, steps, vectors, 1, (size_t)first, (size_t)end, found + column,
                    stride);
    } else {
      tile_products(wide, tile, steps, vectors, DBN_MOST_VECTORS, (size_t)first, (size_t)end,
                    found + column, stride);
    }
  }
}

// A tile stays in the cache while all the pairs of vectors meet it.
ALWAYS_INLINE void screen(const bool wide, const dbn_tiles *tiles, const float *squares,
                          const float *priors, const float *vectors, const int32_t count,
                          float *scores) {
  const size_t steps = (size_t)tiles->steps, width = (size_t)tiles->count * DBN_TILE;
  for (size_t column = 0; column < width; column += DBN_TILE) {
    for (size_t pair = 0; pair < (size_t)count; pair++) {
      float sums[2][DBN_TILE];
      tile_products(wide, tiles->values + column * steps, steps, vectors + 2 * pair * steps, 2, 0,
                    steps, (float *)sums, DBN_TILE);
      float *const found = scores + pair * width + column;
      IN_LANES
      for (size_t j = 0; j < DBN_TILE; j++) {
        const float left = at_least(squares[column + j] - sums[1][j] * sums[1][j], DBN_LEAST_SHARE);
        found[j] = priors[column + j] + sums[0][j] * sums[0][j] / left;
      }
    }
  }
}

ALWAYS_INLINE void eliminate(float *factor, const dbn_elimination *by, const dbn_residuals *before,
                             const dbn_residuals *after, const int32_t width) {
  const float *row = by->products;
  int32_t member = 0;
  // Two members at a time, to load and store the row less often.
  for (; member + 2 <= by->count; member += 2, row = factor) {
    const float *const a = by->factors[member], *const b = by->factors[member + 1];
    const float at_a = by->entries[member], at_b = by->entries[member + 1];
    IN_LANES
    for (int32_t j = 0; j < width; j++) {
      factor[j] = row[j] - (at_a * a[j] + at_b * b[j]);
    }
  }
  const float *const last = member < by->count ? by->factors[member] : row;
  const float at_last = member < by->count ? by->entries[member] : 0;
  const float per_pivot = by->per_pivot, step = by->step, least = by->least_square;
  const dbn_residuals from = *before, to = *after;
  IN_LANES
  for (int32_t j = 0; j < width; j++) {
    const float entry = (row[j] - at_last * last[j]) * per_pivot;
    factor[j] = entry;
    to.squares[j] = at_least(from.squares[j] - entry * entry, least);
    to.products[j] = from.products[j] - entry * step;
  }
}

// Short loops let the processor overlap more iterations than one long one would.
ALWAYS_INLINE void gains(float *gained, const float *priors, const dbn_residuals *left,
                         const float temper, const float power, const int32_t width) {
  const float *const squares = left->squares, *const with_response = left->products;
  const float per_rss = (float)(1 / left->rss);
  IN_LANES
  for (int32_t j = 0; j < width; j++) {
    const float explained = with_response[j] * with_response[j] * per_rss / squares[j];
    gained[j] = at_least(1 - explained, DBN_LEAST_SHARE);
  }
  IN_LANES
  for (int32_t j = 0; j < width; j++) {
    gained[j] = priors[j] - temper * lane_log(squares[j]) - power * lane_log(gained[j]);
  }
}

ALWAYS_INLINE double add_scaled(double *totals, const float *weights, const double scale,
                                const int32_t width) {
  enum { HALF = DBN_LANES / 2 };
  typedef double four_doubles __attribute__((vector_size(32), aligned(8), may_alias));
  four_doubles sums = {0};
  for (int32_t j = 0; j < width; j += DBN_LANES) {
    const float *const w = weights + j;
    const four_doubles low = scale * (four_doubles){w[0], w[1], w[2], w[3]};
    const four_doubles high = scale * (four_doubles){w[4], w[5], w[6], w[7]};
    *(four_doubles *)(totals + j) += low;
    *(four_doubles *)(totals + j + HALF) += high;
    sums += low + high;
  }
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

ALWAYS_INLINE double weigh(float *weights, double *totals, const float *gained, const float top,
                           const double scale, const int32_t width) {
  IN_LANES
  for (int32_t j = 0; j < width; j++) {
    weights[j] = lane_exp(gained[j] - top);
  }
  return add_scaled(totals, weights, scale, width);
}

ALWAYS_INLINE void weigh_slopes(float *weights, double *totals, const float *gained,
                                const dbn_residuals *left, const double scale,
                                const int32_t width) {
  const dbn_residuals of = *left;
  IN_LANES
  for (int32_t j = 0; j < width; j++) {
    const uint32_t counted = 0U - (uint32_t)(gained[j] > DBN_RULED_OUT / 2);
    weights[j] = float_of(bits_of(weights[j] * of.products[j] / of.squares[j]) & counted);
  }
  add_scaled(totals, weights, scale, width);
}

ALWAYS_INLINE float lane_dot(const float *a, const float *b, const int32_t width) {
  eight_floats sums = {0};
  for (int32_t j = 0; j < width; j += DBN_LANES) {
    sums += *(const eight_floats *)(a + j) * *(const eight_floats *)(b + j);
  }
  return ((sums[0] + sums[1]) + (sums[2] + sums[3])) + ((sums[4] + sums[5]) + (sums[6] + sums[7]));
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE_KERNELS(name, target, wide)                                                         \
  target static void name##_products(const dbn_tiles *tiles, const float *vectors, int32_t count,  \
                                     int32_t first, int32_t end, float *found, size_t stride) {    \
    products(wide, tiles, vectors, count, first, end, found, stride);                              \
  }                                                                                                \
  target static void name##_screen(const dbn_tiles *tiles, const float *squares,                   \
                                   const float *priors, const float *vectors, int32_t count,       \
                                   float *scores) {                                                \
    screen(wide, tiles, squares, priors, vectors, count, scores);                                  \
  }                                                                                                \
  target static void name##_eliminate(float *factor, const dbn_elimination *by,                    \
                                      const dbn_residuals *before, const dbn_residuals *after,     \
                                      int32_t width) {                                             \
    eliminate(factor, by, before, after, width);                                                   \
  }                                                                                                \
  target static void name##_gains(float *gained, const float *priors, const dbn_residuals *left,   \
                                  float temper, float power, int32_t width) {                      \
    gains(gained, priors, left, temper, power, width);                                             \
  }                                                                                                \
  target static void name##_largest(float *tops, const float *values, int32_t width) {             \
    largest(tops, values, width);                                                                  \
  }                                                                                                \
  target static float name##_ranked(const float *values, int32_t width, int32_t rank) {            \
    return ranked(values, width, rank);                                                            \
  }                                                                                                \
  target static int32_t name##_reaching(int32_t *places, const float *values, int32_t width,       \
                                        float offset, float bar) {                                 \
    return reaching(places, values, width, offset, bar);                                           \
  }                                                                                                \
  target static double name##_weigh(float *weights, double *totals, const float *gained,           \
                                    float top, double scale, int32_t width) {                      \
    return weigh(weights, totals, gained, top, scale, width);                                      \
  }                                                                                                \
  target static void name##_weigh_slopes(float *weights, double *totals, const float *gained,      \
                                         const dbn_residuals *left, double scale, int32_t width) { \
    weigh_slopes(weights, totals, gained, left, scale, width);                                     \
  }                                                                                                \
  target static float name##_dot(const float *a, const float *b, int32_t width) {                  \
    return lane_dot(a, b, width);                                                                  \
  }                                                                                                \
  static const dbn_kernels name = {                                                                \
      name##_products, name##_screen,   name##_eliminate, name##_gains,        name##_largest,     \
      name##_ranked,   name##_reaching, name##_weigh,     name##_weigh_slopes, name##_dot}
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_KERNELS(baseline, , false);
DEFINE_KERNELS(avx2, TARGET_AVX2, false);
DEFINE_KERNELS(avx512, TARGET_AVX512, true);

const dbn_kernels *dbn_kernels_for(const isa set) {
  return set >= ISA_AVX512 ? &avx512 : set == ISA_AVX2 ? &avx2 : &baseline;
}
