// The loops over candidate columns, built once per instruction set. Each lane does the same
// operations in the same order on every set, so all give the same bits.
#ifndef TEMPOGRN_DBN_KERNELS_H
#define TEMPOGRN_DBN_KERNELS_H

#include "../common/isa.h"

#include <stdint.h>

enum { DBN_LANES = 8 };

// What a fitted set leaves unexplained: each column's sum of squares and product with the response,
// and the response's own sum of squares.
typedef struct {
  double *squares;
  double *products;
  double rss;
} dbn_residuals;

typedef struct {
  // sum += weights[0] * rows[0] + weights[1] * rows[1] + ...
  void (*add_rows)(double *sum, const double *const *rows, const double *weights, int32_t count,
                   int32_t width);
  // Scales `row` into a row of the Cholesky factor, and takes its share out of `before`.
  void (*deflate)(double *row, double scale, double step, const dbn_residuals *before,
                  const dbn_residuals *after, int32_t width);
  // The log weight that adding each column gains: its prior, less `temper` times the log of its
  // squares, less `power` times the log of the share of the rss that it leaves.
  void (*gains)(float *gains, const float *priors, const dbn_residuals *left, float temper,
                float power, int32_t width);
  float (*largest)(const float *values, int32_t width);
  // weights = scale * exp(gains - top). Adds them to `totals`, and returns their sum. `width` is a
  // multiple of DBN_LANES.
  double (*weigh)(double *weights, double *totals, const float *gains, float top, double scale,
                  int32_t width);
} dbn_kernels;

const dbn_kernels *dbn_kernels_for(isa set);

#endif
