// Coarse lower bounds on an entropy or a marginal cost, in the forms that vector lanes can add up.
// A set whose bound passes a lane's limit is dropped; the few others are costed exactly.
#ifndef TEMPOGRN_SEARCH_BOUND_H
#define TEMPOGRN_SEARCH_BOUND_H

#include "cost.h"

enum {
  ROW_LENGTH = 256,
  FOLDED_LENGTH = 128,
  SUBSET_ROW_LENGTH = 16,
  PURE_COUNTS = 16,
  PURE_UNITS_PER_BIT = 6,
  SURPLUS_UNITS_PER_BIT = 16
};

// BOUND_COUNTS halves its scale for each bit that a size has beyond these.
enum { FINEST_COUNT_BITS = 3, COUNT_CLASSES = 6 };

typedef enum {
  BOUND_ROWS,
  BOUND_SIGNED_ROWS,
  BOUND_SCALED,
  BOUND_FOLDED,
  BOUND_CURVES,
  BOUND_FIXED_CURVES,
  BOUND_COUNTS,
  BOUND_GRID,
  BOUND_TABLES
} bound_kind;

// A cell of two levels whose counts differ by d costs at least
// even - d^2 (terms[0] + d^2 (terms[1] + d^2 terms[2])).
typedef struct {
  float even, terms[3];
} cost_curve;

// The same in fractions of 16 bits, with `factor` times d in place of d, and with room for products
// that are rounded down. All but `even` hold their value twice, for a quick broadcast.
typedef struct {
  _Alignas(32) int32_t even;
  uint32_t factor, terms[3];
} fixed_curve;

// For a cell of one size with k ones, terms[(k + 1) j / 16] is a bound. `factors` holds j / 16
// twice, as a fraction of 16 bits. The one added to k keeps small counts apart, as j is under 16.
typedef struct {
  _Alignas(32) uint8_t terms[16];
  uint32_t factors;
} scaled_row;

// The tables of the other kinds are NULL.
typedef struct {
  bound_kind kind;
  // For byte lanes that share their cell sizes: rows[n * ROW_LENGTH + k] is the term for a count k
  // in a cell of n. With two levels k is the smaller count, and there is one term per cell; with
  // three there is one per level. In signed rows k is half the counts' difference, rounded up.
  // BOUND_COUNTS has two rows a scale, the model's `whole` and minus its `part`, modulo 256.
  // The first is raised by the number of levels, so that rounding cannot take a cell's term below
  // 0. Its `steps` are those rows with each entry lowered by the one 16 before it.
  uint8_t *rows, *steps;
  fixed_curve *fixed_curves; // per cell size
  scaled_row *scaled;        // per cell size, with `rows` at the same scale
  uint8_t *folded;    // in its place for byte permutes: k ones are at (k + 1) % FOLDED_LENGTH
  cost_curve *curves; // per cell size, for lanes without shuffles
  // With signed rows and curves, per cell size: however a cell is split in two, its parts cost at
  // least this much more than two bits an error.
  int32_t *surplus;
  // The cost of a cell with that many samples, all at one level. A marginal cost is concave in
  // that count, and only rises when levels share a cell. So however a table's cells are split, it
  // costs at least the sum of this over its counts.
  uint8_t pure[PURE_COUNTS];
  // For byte lanes and two levels: grid[zeros * ROW_LENGTH + ones] is the term of a cell.
  uint16_t *grid;
  // For any lanes: the model's tables, rounded toward a lower cost.
  int32_t *whole, *part;
  double scale;       // units of the bound per unit of cost
  double per_missing; // the most cost that rows add for a sample that a lane lacks
} cost_bound;

void bound_layout(cost_bound *bound, int32_t samples, bound_kind kind, arena *memory);

// No cell holds more than `largest_cell` samples. Signed rows and curves are scaled so that a
// whole table's bound fits a lane, whose largest value is `lane_top`.
void bound_fill(cost_bound *bound, const cost_model *model, int32_t largest_cell, int32_t lane_top);

// rows[n * SUBSET_ROW_LENGTH + e] bounds the entropy of a cell of n samples, up to `largest_cell`,
// in which the majority rule makes e errors. Unless the target is `complete`, it may lack any of
// the samples. Returns the units per unit of cost, in which a whole table stays under 255.
double fill_subset_entropies(uint8_t *rows, const cost_model *model, int32_t largest_cell,
                             bool complete);

// The largest bound that a set of at most that cost can have.
int32_t bound_limit(const cost_bound *bound, int64_t limit, int32_t missing);

#endif
