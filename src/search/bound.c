#include "bound.h"

#include <math.h>

// n log2 n at 256 units a bit fits 32 bits for any length that the vector kernels take.
static const double TABLE_SCALE = 256.0 / (double)ONE_BIT;
// The cost of a set in byte lanes stays under 512 bits, so at this scale it fits 16.
static const double GRID_SCALE = 128.0 / (double)ONE_BIT;

void bound_layout(cost_bound *bound, const int32_t samples, const bound_kind kind, arena *memory) {
  const size_t sizes = (size_t)samples + 1;
  *bound = (cost_bound){0};
  if (kind == BOUND_ROWS) {
    bound->rows = arena_take(memory, sizes, ROW_LENGTH);
  } else if (kind == BOUND_GRID) {
    bound->grid = arena_take(memory, sizes * ROW_LENGTH, sizeof(uint16_t));
  } else {
    bound->whole = arena_take(memory, sizes, sizeof(int32_t));
    bound->part = arena_take(memory, sizes, sizeof(int32_t));
  }
}

// With three levels, each takes a share of whole[n] in proportion to its count.
static double row_term(const cost_model *model, const int32_t n, const int32_t k) {
  if (model->levels == 2) {
    return (double)(model->whole[n] - model->part[k] - model->part[n - k]);
  }
  return n == 0 ? 0 : (double)model->whole[n] * k / n - (double)model->part[k];
}

// Rows take a missing sample as one more of the commoner level, which costs a bit at most; or, with
// three levels, as a larger cell.
static double cost_per_missing(const cost_model *model) {
  double most = (double)ONE_BIT;
  for (int32_t n = 1; model->levels > 2 && n < model->samples; n++) {
    most = fmax(most, (double)model->whole[n + 1] * n / (n + 1) - (double)model->whole[n]);
  }
  return most;
}

static void fill_rows(cost_bound *bound, const cost_model *model, const int32_t largest_cell) {
  double largest_term = (double)ONE_BIT;
  for (int32_t k = 0; k <= largest_cell; k++) {
    largest_term = fmax(largest_term, row_term(model, largest_cell, k));
  }
  // The kernel adds a prefix cell's terms in one byte, and splitting adds to a marginal cost.
  const double headroom = model->kind == COST_MARGINAL ? 4 * (double)ONE_BIT : 0;
  bound->scale = UINT8_MAX / (largest_term + headroom);
  bound->per_missing = cost_per_missing(model);
  for (int32_t n = 0; n <= largest_cell; n++) {
    for (int32_t k = 0; k <= n; k++) {
      const double term = row_term(model, n, k) * bound->scale;
      bound->rows[n * ROW_LENGTH + k] = (uint8_t)(term < 0 ? 0 : fmin(term, UINT8_MAX));
    }
  }
}

static void fill_grid(cost_bound *bound, const cost_model *model, const int32_t largest_cell) {
  bound->scale = GRID_SCALE;
  for (int32_t n = 0; n <= largest_cell; n++) {
    for (int32_t k = 0; k <= n; k++) {
      bound->grid[k * ROW_LENGTH + n - k] = (uint16_t)(row_term(model, n, k) * GRID_SCALE);
    }
  }
}

void bound_fill(cost_bound *bound, const cost_model *model, const int32_t largest_cell) {
  if (bound->rows) {
    fill_rows(bound, model, largest_cell);
    return;
  }
  if (bound->grid) {
    fill_grid(bound, model, largest_cell);
    return;
  }
  bound->scale = TABLE_SCALE;
  for (int32_t n = 0; n <= model->samples; n++) {
    bound->whole[n] = (int32_t)floor((double)model->whole[n] * TABLE_SCALE);
    bound->part[n] = (int32_t)ceil((double)model->part[n] * TABLE_SCALE);
  }
}

int32_t bound_limit(const cost_bound *bound, const int64_t limit, const int32_t missing,
                    const int32_t most) {
  // The small addition covers the rounding of the doubles here and in the tables.
  const double units = ((double)limit + bound->per_missing * missing) * bound->scale + 0.01;
  return units < most ? (int32_t)units : most;
}
