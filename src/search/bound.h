// Coarse lower bounds on an entropy or a marginal cost, in the forms that vector lanes can add up.
// A set whose bound passes a lane's limit is dropped; the few others are costed exactly.
#ifndef TEMPOGRN_SEARCH_BOUND_H
#define TEMPOGRN_SEARCH_BOUND_H

#include "cost.h"

enum { ROW_LENGTH = 256 };

typedef enum { BOUND_ROWS, BOUND_GRID, BOUND_TABLES } bound_kind;

// The tables of the other kinds are NULL.
typedef struct {
  // For byte lanes that share their cell sizes: rows[n * ROW_LENGTH + k] is the term for a count k
  // in a cell of n. With two levels k is the smaller count, and there is one term per cell; with
  // three there is one per level.
  uint8_t *rows;
  // For byte lanes and two levels: grid[zeros * ROW_LENGTH + ones] is the term of a cell.
  uint16_t *grid;
  // For any lanes: the model's tables, rounded toward a lower cost.
  int32_t *whole, *part;
  double scale;       // units of the bound per unit of cost
  double per_missing; // the most cost that rows add for a sample that a lane lacks
} cost_bound;

void bound_layout(cost_bound *bound, int32_t samples, bound_kind kind, arena *memory);

// No cell holds more than `largest_cell` samples.
void bound_fill(cost_bound *bound, const cost_model *model, int32_t largest_cell);

// The largest bound that a set of at most that cost can have, capped at `most`.
int32_t bound_limit(const cost_bound *bound, int64_t limit, int32_t missing, int32_t most);

#endif
