#include "bound.h"

#include <math.h>

// n log2 n at 256 units a bit fits 32 bits for any length that the vector kernels take.
static const double TABLE_SCALE = 256.0 / (double)ONE_BIT;
// The cost of a set in byte lanes stays under 512 bits, so at this scale it fits 16.
static const double GRID_SCALE = 128.0 / (double)ONE_BIT;

void bound_layout(cost_bound *bound, const int32_t samples, const bound_kind kind, arena *memory) {
  const size_t sizes = (size_t)samples + 1;
  *bound = (cost_bound){.kind = kind};
  if (kind == BOUND_SIGNED_ROWS || kind == BOUND_CURVES) {
    bound->surplus = arena_take(memory, sizes, sizeof(int32_t));
  }
  if (kind == BOUND_ROWS || kind == BOUND_SIGNED_ROWS) {
    bound->rows = arena_take(memory, sizes, ROW_LENGTH);
  } else if (kind == BOUND_COUNTS) {
    bound->rows = arena_take(memory, (size_t)2 * COUNT_CLASSES, ROW_LENGTH);
    bound->steps = arena_take(memory, (size_t)2 * COUNT_CLASSES, ROW_LENGTH);
  } else if (kind == BOUND_SCALED) {
    bound->rows = arena_take(memory, sizes, ROW_LENGTH);
    bound->scaled = arena_take(memory, sizes, sizeof(scaled_row));
  } else if (kind == BOUND_FOLDED) {
    bound->rows = arena_take(memory, sizes, ROW_LENGTH);
    bound->folded = arena_take(memory, sizes, FOLDED_LENGTH);
  } else if (kind == BOUND_FIXED_CURVES) {
    bound->fixed_curves = arena_take(memory, sizes, sizeof(fixed_curve));
  } else if (kind == BOUND_CURVES) {
    bound->curves = arena_take(memory, sizes, sizeof(cost_curve));
  } else if (kind == BOUND_GRID) {
    bound->grid = arena_take(memory, sizes * ROW_LENGTH, sizeof(uint16_t));
  } else {
    bound->whole = arena_take(memory, sizes, sizeof(int32_t));
    bound->part = arena_take(memory, sizes, sizeof(int32_t));
  }
}

// With three levels, each takes a share of whole[n] in proportion to its count.
static inline double row_term(const cost_model *model, const int32_t n, const int32_t k) {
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

static void fill_tables(cost_bound *bound, const cost_model *model) {
  bound->scale = TABLE_SCALE;
  for (int32_t n = 0; n <= model->samples; n++) {
    bound->whole[n] = (int32_t)floor((double)model->whole[n] * TABLE_SCALE);
    bound->part[n] = (int32_t)ceil((double)model->part[n] * TABLE_SCALE);
  }
}

// Limits seldom pass the cost of pure chance by more than this many bits. One that does lets every
// set through.
static double scale_for_lanes(const cost_model *model, const int32_t top) {
  const double headroom = model->kind == COST_ENTROPY ? 1 : 12;
  return top / ((model->samples * log2(model->levels) + headroom) * (double)ONE_BIT);
}

static void scale_row(scaled_row *row, const uint8_t *terms, const int32_t n) {
  const int32_t j = n < 16 ? 15 : UINT8_MAX / (n + 1);
  row->factors = (uint32_t)j * 0x10001000U;
  memset(row->terms, UINT8_MAX, sizeof row->terms);
  for (int32_t k = 0; k <= n; k++) {
    uint8_t *const entry = &row->terms[(k + 1) * j / 16];
    *entry = terms[k] < *entry ? terms[k] : *entry;
  }
}

// The first entry also serves the last count, so that half of the row will do for 63 samples.
static void fold_row(uint8_t *row, const uint8_t *terms, const int32_t n) {
  uint8_t raised[ROW_LENGTH], least[FOLDED_LENGTH];
  memset(raised, UINT8_MAX, sizeof raised);
  memset(least, UINT8_MAX, sizeof least);
  memcpy(raised + 1, terms, (size_t)n + 1);
  raised[0] = terms[n];
  for (int32_t first = 0; first < ROW_LENGTH; first += FOLDED_LENGTH) {
    for (int32_t k = 0; k < FOLDED_LENGTH; k++) {
      least[k] = raised[first + k] < least[k] ? raised[first + k] : least[k];
    }
  }
  memcpy(row, least, sizeof least);
}

// Errors are their own bound.
static void fill_coarse(cost_bound *bound, const cost_model *model, const int32_t largest_cell) {
  const double scale = bound->scale = scale_for_lanes(model, UINT8_MAX);
  const cost_model costs = *model;
  for (int32_t n = 0; n <= largest_cell; n++) {
    uint8_t *const terms = bound->rows + (ptrdiff_t)n * ROW_LENGTH;
    for (int32_t k = 0; k <= n / 2; k++) {
      terms[k] = terms[n - k] =
          (uint8_t)(costs.kind == COST_ERRORS ? k : row_term(&costs, n, k) * scale);
    }
    if (bound->kind == BOUND_FOLDED) {
      fold_row(bound->folded + (ptrdiff_t)n * FOLDED_LENGTH, terms, n);
    } else {
      scale_row(&bound->scaled[n], terms, n);
    }
  }
}

static void fill_counts(cost_bound *bound, const cost_model *model) {
  // A term that still wraps is too low, which is safe.
  bound->scale =
      UINT8_MAX / (1.25 * (1 << FINEST_COUNT_BITS) * log2(model->levels) * (double)ONE_BIT);
  for (ptrdiff_t shift = 0; shift < COUNT_CLASSES; shift++) {
    uint8_t *const rows = bound->rows + 2 * shift * ROW_LENGTH;
    const double scale = bound->scale / (1 << shift);
    for (int32_t n = 0; n <= model->samples; n++) {
      rows[n] = (uint8_t)((int64_t)floor((double)model->whole[n] * scale) + model->levels);
      rows[ROW_LENGTH + n] = (uint8_t) - (int64_t)ceil((double)model->part[n] * scale);
    }
  }
  for (int32_t at = 0; at < 2 * COUNT_CLASSES * ROW_LENGTH; at++) {
    bound->steps[at] =
        (uint8_t)(bound->rows[at] - (at % ROW_LENGTH < 16 ? 0 : bound->rows[at - 16]));
  }
}

// Follows the cost closely near even counts, where nearly all sets are. The last term keeps the
// curve under it elsewhere.
static cost_curve fit_curve(const cost_model *model, const int32_t n, const double scale) {
  const double odd = n % 2, middle = row_term(model, n, n / 2);
  const double square = n < 2 ? 0 : (middle - row_term(model, n, n / 2 - 1)) / (4 + 4 * odd);
  const double fourth = n < 2 ? 0 : fabs(square) / (6.0 * n * n);
  const double even = middle + square * odd - (double)ONE_BIT / 64;
  double sixth = 0;
  for (int32_t k = 0; k < n / 2; k++) {
    const double q = (double)(n - 2 * k) * (n - 2 * k);
    const double excess = even - q * (square + q * fourth) - row_term(model, n, k);
    sixth = excess > sixth * q * q * q ? excess / (q * q * q) : sixth;
  }
  const double rounding = 1e-5 * n * (double)ONE_BIT;
  return (cost_curve){(float)((even - rounding) * scale),
                      {(float)(square * scale), (float)(fourth * scale), (float)(sixth * scale)}};
}

// At half a lane's range, eight cells may each gain half as much again as their samples hold. A
// curve that would pass this stays 0.
static void fill_fixed_curves(cost_bound *bound, const cost_model *model,
                              const int32_t largest_cell) {
  bound->scale = scale_for_lanes(model, INT16_MAX);
  for (int32_t n = 1; n <= largest_cell; n++) {
    const cost_curve curve = fit_curve(model, n, bound->scale);
    const uint32_t factor = UINT16_MAX / (uint32_t)n;
    const double step = pow(0x1p16 / factor, 2);
    double terms[3], gain = 0, slope = 0;
    for (int32_t t = 0; t < 3; t++) {
      terms[t] = ceil(fmax(0, curve.terms[t]) * pow(step, t + 1));
      gain += terms[t];
      slope += (t + 1) * terms[t];
    }
    if (gain <= 1.5 * (n + 6) * bound->scale * (double)ONE_BIT) {
      fixed_curve *const fixed = &bound->fixed_curves[n];
      // Each of three products loses under one, and so does the square.
      fixed->even = (int32_t)fmax(0, curve.even - 3 - slope / 0x1p16);
      fixed->factor = factor * 0x10001U;
      for (int32_t t = 0; t < 3; t++) {
        fixed->terms[t] = (uint32_t)terms[t] * 0x10001U;
      }
    }
  }
}

static void fill_surplus(int32_t *surplus, const cost_model *model, const int32_t largest_cell) {
  for (int32_t n = 0; n <= largest_cell; n++) {
    double least = row_term(model, n, 0);
    for (int32_t k = 1; least > 0 && k <= n / 2; k++) {
      least = fmin(least, row_term(model, n, k) - 2.0 * k * (double)ONE_BIT);
    }
    surplus[n] = (int32_t)(least * SURPLUS_UNITS_PER_BIT / (double)ONE_BIT);
  }
  for (int32_t n = largest_cell; n > 0; n--) {
    for (int32_t k = 1; surplus[n] > 0 && k <= n / 2; k++) {
      const int32_t split = surplus[k] + surplus[n - k];
      surplus[n] = split < surplus[n] ? split : surplus[n];
    }
  }
}

static void fill_signed(cost_bound *bound, const cost_model *model, const int32_t largest_cell,
                        const int32_t lane_top) {
  bound->scale = scale_for_lanes(model, lane_top);
  fill_surplus(bound->surplus, model, largest_cell);
  for (int32_t n = 0; n <= largest_cell; n++) {
    if (bound->kind == BOUND_CURVES) {
      bound->curves[n] = fit_curve(model, n, bound->scale);
      continue;
    }
    for (int32_t k = 0; k <= n / 2; k++) {
      const double term = row_term(model, n, k) * bound->scale;
      bound->rows[n * ROW_LENGTH + (n + 1) / 2 - k] = (uint8_t)fmin(term, UINT8_MAX);
    }
  }
}

void bound_fill(cost_bound *bound, const cost_model *model, const int32_t largest_cell,
                const int32_t lane_top) {
  for (int32_t n = 0; n < PURE_COUNTS && n <= model->samples; n++) {
    bound->pure[n] = (uint8_t)((model->whole[n] - model->part[n]) * PURE_UNITS_PER_BIT / ONE_BIT);
  }
  if (bound->kind == BOUND_ROWS) {
    fill_rows(bound, model, largest_cell);
  } else if (bound->kind == BOUND_GRID) {
    fill_grid(bound, model, largest_cell);
  } else if (bound->kind == BOUND_COUNTS) {
    fill_counts(bound, model);
  } else if (bound->kind == BOUND_SCALED || bound->kind == BOUND_FOLDED) {
    fill_coarse(bound, model, largest_cell);
  } else if (bound->kind == BOUND_FIXED_CURVES) {
    fill_fixed_curves(bound, model, largest_cell);
  } else if (bound->kind == BOUND_TABLES) {
    fill_tables(bound, model);
  } else {
    fill_signed(bound, model, largest_cell, lane_top);
  }
}

double fill_subset_entropies(uint8_t *rows, const cost_model *model, const int32_t largest_cell,
                             const bool complete) {
  const double scale = scale_for_lanes(model, UINT8_MAX);
  memset(rows, UINT8_MAX, (size_t)(largest_cell + 1) * SUBSET_ROW_LENGTH);
  const int32_t most = largest_cell < model->samples ? largest_cell : model->samples;
  for (int32_t first = 0; first <= most; first++) {
    for (int32_t second = 0; second <= first; second++) {
      for (int32_t third = 0; third <= (model->levels > 2 ? second : 0); third++) {
        const int32_t counts[] = {first, second, third}, size = first + second + third;
        for (int32_t n = size; n <= most && (n == size || !complete); n++) {
          uint8_t *const entry = &rows[n * SUBSET_ROW_LENGTH + second + third];
          *entry = (uint8_t)fmin(*entry, (double)table_bits(model, counts, 1) * scale);
        }
      }
    }
  }
  return scale;
}

int32_t bound_limit(const cost_bound *bound, const int64_t limit, const int32_t missing) {
  // The small addition covers the rounding of the doubles here and in the tables.
  const double units = ((double)limit + bound->per_missing * missing) * bound->scale + 0.01;
  return units < INT32_MAX ? (int32_t)units : INT32_MAX;
}
