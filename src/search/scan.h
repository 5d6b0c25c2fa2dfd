// The exhaustive scan. It counts every set of `size` candidates against a block of lanes, and
// offers a consumer the sets that may cost no more than a lane's limit. What is done with a set is
// the consumer's business: best.h keeps the best one, posterior.h adds up weights.
#ifndef TEMPOGRN_SEARCH_SCAN_H
#define TEMPOGRN_SEARCH_SCAN_H

#include "bits.h"
#include "bound.h"

enum { MAX_SET = 5, MAX_LANES = 64, MAX_PREFIX_CELLS = 27 };

// One target, with the predictors that each of its sets holds besides the candidates.
typedef struct {
  const uint64_t *target;
  const uint64_t *given[MAX_MEMBERS];
  const double *odds; // per candidate, 0 where it is forbidden; or NULL
  int32_t below;      // candidates from here on are forbidden too
  // The consumer may change these two in an offer. Under COST_ERRORS, sets that cost exactly
  // `tie_cost` are counted in `ties` without an offer. -1 turns either off.
  int64_t limit, tie_cost;
  int64_t ties;
} scan_lane;

// `members` are candidate numbers, rising. `counts` is from count_cells() over the given
// predictors and then the members. Each lane is offered its sets in the same order on any
// processor.
typedef void (*scan_offer)(void *consumer, int32_t lane, const int32_t *members,
                           const int32_t *counts, int32_t cells);

typedef enum {
  FORM_EVERY,  // no vectors: every set is offered
  FORM_SIGNED, // errors of two levels, from one plane of +1 and -1
  FORM_MOST,   // errors, from a plane per level
  FORM_ROWS,   // a bound from byte shuffles
  FORM_GRID,   // a bound from one look-up per cell, for two levels in byte lanes
  FORM_TABLE   // a bound from a look-up per count
} scan_form;

typedef struct scan scan;
typedef enum { STAGE_START, STAGE_TILE, STAGE_PREFIX } scan_stage;

// One build of the kernel source: an instruction set with lanes of 8 or 16 bits.
typedef struct {
  int32_t vector_bytes, lanes;
  bool shuffles;
  void (*run)(scan *, scan_stage);
  void (*offer_all)(scan *, const int32_t *members);
} scan_kernel;

// What all blocks of a search share.
typedef struct {
  const profiles *candidates;
  const cost_model *costs;
  int32_t size, given;
  scan_form form;
  const scan_kernel *kernel;
  int32_t planes;     // counts per cell and lane
  int32_t chunk_bits; // samples per table look-up
  int32_t tile;       // candidates per side of a tile
  cost_bound bound;
  uint16_t *by_sample; // the candidates' levels, samples x sample_stride
  size_t sample_stride;
} scan_plan;

// The samples of one pattern of the prefix, a set's members but for the last two.
typedef struct {
  uint64_t *mask;
  int32_t size, first_chunk, chunks;
} prefix_cell;

struct scan {
  // Set by the caller before scan_start(). Only the prefixes of `part` out of `parts` are scanned.
  const scan_plan *plan;
  scan_lane lanes[MAX_LANES];
  int32_t lane_count, part, parts;
  scan_offer offer;
  void *consumer;

  // The last two members, b and c, run over a tile, whose pair counts serve every prefix.
  int32_t reach; // no lane may have a candidate from here on
  int32_t b_first, b_end, c_first, c_end;
  int32_t members[MAX_SET];
  bool tile_is_new;
  int64_t prefixes_done;
  double sets_done, sets;

  // The largest cell comes last: its counts are the tile's less the others'.
  prefix_cell whole, cells[MAX_PREFIX_CELLS];
  int32_t cell_count;
  int32_t lane_samples[MAX_LANES];

  // Arrays of the kernel's vectors; see kernel_count.h.
  void *samples, *open, *tables, *singles, *joints, *pairs, *scores, *bars;
  uint16_t *indexes;
  int32_t *sample_list;
};

// The candidates must be packed already.
void plan_layout(scan_plan *plan, const profiles *candidates, const cost_model *costs, int32_t size,
                 int32_t given, isa set, arena *memory);
void plan_fill(scan_plan *plan);

void scan_layout(scan *state, const scan_plan *plan, arena *memory);
void scan_start(scan *state);

// Does a short piece, and returns the share that is done: 1 at the end.
double scan_step(scan *state);

static inline bool lane_allows(const scan_lane *lane, const int32_t candidate) {
  return candidate < lane->below && (!lane->odds || lane->odds[candidate] > 0);
}

#endif
