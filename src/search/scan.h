// The exhaustive scan. It counts every set of `size` candidates against a block of lanes, and
// offers a consumer the sets that may cost no more than a lane's limit. What is done with a set is
// the consumer's business: best.h keeps the best one, posterior.h adds up weights.
#ifndef TEMPOGRN_SEARCH_SCAN_H
#define TEMPOGRN_SEARCH_SCAN_H

#include "bits.h"
#include "bound.h"

enum { MAX_SET = 5, MAX_PREFIX_CELLS = 27 };

// A block of lanes is one vector, or in FORM_SCALED and FORM_PAIRED several.
enum { MAX_LANES = 128, MAX_VECTORS = 4 };

// Candidates per side of a tile, which keeps its pair counts near the processor. It fixes the order
// of the sets, so it may not depend on the instruction set; and it is a multiple of the widest
// vector. A tile's candidates have slots: its c range first, then its b range where that is
// another.
enum { TILE = 128, SLOTS = 2 * TILE };

// FORM_SUBSETS: the most samples in a group, and the slots with room for a vector past the end.
enum { MAX_SUBSET_BITS = 8, SUBSET_SLOTS = SLOTS + 64, OFFER_COST = 3 };

// Past this, the 16 bits of FORM_PAIRED would make its bound coarse.
enum { PAIRED_SAMPLES = 4096 };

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
  FORM_EVERY,     // no vectors: every set is offered
  FORM_SIGNED,    // errors of two levels, from one plane of +1 and -1
  FORM_TWO_STAGE, // from that plane: errors as a filter, and then a bound on the sets that pass
  FORM_SCALED,    // a bound on pairs and triples of a long course, one look-up for any cell
  FORM_PAIRED,    // a bound on triples in wide lanes, from counts in their bytes
  FORM_DIRECT,    // errors of three levels on a short course, from two such planes
  FORM_SUBSETS,   // a filter for sets with many small cells, from tables of their losses
  FORM_MOST,      // errors, from a plane per level
  FORM_ROWS,      // a bound from byte shuffles
  FORM_COUNTS,    // a bound from byte shuffles, where cell sizes differ between lanes
  FORM_GRID,      // a bound from one look-up per cell, for two levels in byte lanes
  FORM_TABLE      // a bound from a look-up per count
} scan_form;

typedef struct scan scan;
typedef enum { STAGE_START, STAGE_TILE, STAGE_PREFIX } scan_stage;

// One build of the kernel source: an instruction set with lanes of 8 or 16 bits.
typedef struct {
  int32_t vector_bytes, lanes;
  bool shuffles, permutes;
  void (*run)(scan *, scan_stage);
  void (*offer_all)(scan *, const int32_t *members);
  // For sets of one, without a scan: fills `single_bits` for a lane.
  void (*cost_singles)(scan *, int32_t lane);
} scan_kernel;

// What all blocks of a search share.
typedef struct {
  const profiles *candidates;
  const cost_model *costs;
  int32_t size, given;
  // A scan starts in `form`. If that is a filter and lets too many sets pass, it goes on in
  // `fallback`, which is otherwise the same form.
  scan_form form, fallback;
  bool complete;
  const scan_kernel *kernel;
  int32_t vectors;    // per block
  int32_t chunk_bits; // samples per table look-up
  cost_bound bound;
  uint8_t subset_entropies[(MAX_SUBSET_BITS + 1) * SUBSET_ROW_LENGTH];
  double subset_scale; // units of those per unit of cost
  // samples x sample_stride: the low byte is 1 where a candidate is at level 1, the high one at 2.
  uint16_t *by_sample;
  size_t sample_stride;
  // Whether rows pick their samples (kernel_picked.h). They read those low bytes alone, with a row
  // of zeros; the bits that are set in each byte; and how many bits any two numbers under 64
  // have in common.
  bool picks;
  uint8_t *ones_by_sample, set_bits[256][8], *common_bits;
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

  scan_form form;
  // FORM_SUBSETS: the lanes that it has let pass, with OFFER_COST more for each offer; and how many
  // samples its groups should hold.
  int64_t filter_cost;
  double coverage;
  int32_t unfiltered_rows; // FORM_TWO_STAGE: how many rows will skip the first stage

  // The last two members, b and c, run over a tile, whose pair counts serve every prefix.
  int32_t reach; // no lane may have a candidate from here on
  int32_t b_first, b_end, c_first, c_end;
  int32_t members[MAX_SET];
  bool tile_is_new;
  int64_t prefixes_done;
  double sets_done, sets;

  // By rising size. The last cell's counts are the tile's less the others'.
  prefix_cell whole, cells[MAX_PREFIX_CELLS];
  int32_t cell_count;
  int32_t lane_samples[MAX_LANES];

  // Arrays of the kernel's vectors; see kernel_count.h.
  void *samples, *open, *tables, *singles, *joints, *pairs, *scores, *bars;
  uint64_t *cell_masks;
  uint16_t *indexes, *subset_indexes;
  int32_t *sample_list;
  // For bounds of two levels: how many samples are at level 1, of a slot in a cell and of a
  // tile's pair.
  int32_t *single_sizes, *pair_sizes;
  // Sets of one: what each candidate costs a lane, in bits.
  double *single_bits;
};

// The candidates must be packed already. `complete` promises that no target lacks a sample.
// `lanes` is how many lanes one worker will scan.
void plan_layout(scan_plan *plan, const profiles *candidates, const cost_model *costs, int32_t size,
                 int32_t given, bool complete, int32_t lanes, isa set, arena *memory);
void plan_fill(scan_plan *plan);

void scan_layout(scan *state, const scan_plan *plan, arena *memory);
void scan_start(scan *state);

// Does a short piece, and returns the share that is done: 1 at the end.
double scan_step(scan *state);

static inline bool lane_allows(const scan_lane *of, const int32_t candidate) {
  return candidate < of->below && (!of->odds || of->odds[candidate] > 0);
}

static inline const uint16_t *levels_at(const scan_plan *plan, const int32_t sample) {
  return plan->by_sample + (size_t)sample * plan->sample_stride;
}

// A signed plane counts one level of the target as +1 and level 0 as -1.
ALWAYS_INLINE bool has_signed_planes(const scan_form form) {
  return form == FORM_SIGNED || form == FORM_TWO_STAGE || form == FORM_DIRECT;
}

static inline int32_t block_lanes(const scan_plan *plan) {
  return plan->vectors * plan->kernel->lanes;
}

// The vectors of counts per cell.
static inline int32_t plane_count(const scan_plan *plan, const scan_form form) {
  const int32_t levels = plan->candidates->levels;
  if (form == FORM_SCALED || form == FORM_PAIRED) {
    return plan->vectors;
  }
  return has_signed_planes(form) ? levels - 1 : cell_count(levels, plan->given + 1);
}

// Vectors set aside for the lanes' thresholds: see lane_bars in kernel_offer.h.
enum { BAR_VECTORS = 16 };

// The first b that can follow the current prefix in the current tile, and the first c after a b.
ALWAYS_INLINE int32_t first_b(const scan *state) {
  const int32_t after_prefix =
      state->plan->size > 2 ? state->members[state->plan->size - 3] + 1 : 0;
  return after_prefix > state->b_first ? after_prefix : state->b_first;
}

ALWAYS_INLINE int32_t first_c(const scan *state, const int32_t b) {
  return b < state->c_first ? state->c_first : b + 1;
}

// Within the current tile.
ALWAYS_INLINE int32_t sets_of_prefix(const scan *state) {
  const int32_t rows = state->b_end - first_b(state);
  const int32_t longest = state->c_end - first_c(state, first_b(state));
  const int32_t triangle = state->b_first == state->c_first ? rows * (rows - 1) / 2 : 0;
  return rows > 0 ? rows * longest - triangle : 0;
}

ALWAYS_INLINE int32_t chunks_for(const scan_plan *plan, const int32_t samples) {
  return (samples + plan->chunk_bits - 1) / plan->chunk_bits;
}

#endif
