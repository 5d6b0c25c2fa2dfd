// The one source of the search kernel. Each file in targets/ builds it for an instruction set and a
// lane width (see lanes.h), under the name KERNEL_NAME. Targets lie in the vector's lanes, because
// they share the candidate sets, while a course is too short to fill a vector with samples.
#include "kernel_direct.h"
#include "kernel_paired.h"
#include "kernel_scaled.h"
#include "kernel_score.h"
#include "kernel_subsets.h"
#include "kernel_two_stage.h"
#include "kernels.h"

KERNEL_INLINE void load_lane(scan *state, const shape s, const int32_t l) {
  const profiles *const candidates = state->plan->candidates;
  const scan_lane *const from = &state->lanes[l];
  const int32_t words = candidates->words;
  lane *const samples = (lane *)state->samples + l, *const open = (lane *)state->open + l;
  for (int32_t p = 0; p < s.planes; p++) {
    const bool is_signed = has_signed_planes(s.form);
    const int32_t level = is_signed ? p + 1 : p % s.levels, given_level = p / s.levels;
    lane *const plane = samples + (ptrdiff_t)p * LANES;
    for (int32_t word = 0; word < words; word++) {
      uint64_t ones = from->target[level * words + word];
      ones &= s.planes > s.levels ? from->given[0][given_level * words + word] : ones;
      if (s.form == FORM_SUBSETS) {
        ones ^= from->target[0] | from->target[1] | from->target[s.levels - 1];
      }
      set_samples(plane, s, word, ones, 1);
      set_samples(plane, s, word, is_signed ? from->target[word] : 0, LANE_TOP);
    }
  }
  lane_bars *const bars = state->bars;
  bars->zeros[l] = (lane)level_size(from->target, 0, words);
  bars->ones[l] = (lane)level_size(from->target, 1, words);
  for (int32_t candidate = 0; candidate < state->reach; candidate++) {
    open[(ptrdiff_t)candidate * LANES] = lane_allows(from, candidate) ? LANE_TOP : 0;
  }
  set_bars(state, l);
}

KERNEL_INLINE void start_block(scan *state, const shape s) {
  const size_t samples = (size_t)state->plan->candidates->samples;
  memset(state->samples, 0, samples * (size_t)s.planes * sizeof(lanes));
  memset(state->open, 0, (size_t)state->reach * sizeof(lanes));
  for (int32_t l = 0; l < state->lane_count; l++) {
    load_lane(state, s, l);
  }
  if (s.form != FORM_SUBSETS) {
    list_samples(state, &state->whole);
    build_tables(state, s, &state->whole);
  }
}

// Only the inner loops are compiled once per shape; the rest reads the shape as it runs.
#define SCORER(name, form, levels, planes)                                                         \
  KERNEL_FUNCTION lanes name(scan *state, const int32_t b) {                                       \
    const shape s = {form, levels, planes, NULL};                                                  \
    return score_planes(state, s, b, pair_row(state, s, b));                                       \
  }

SCORER(most_3, FORM_MOST, 3, 3)
SCORER(most_4, FORM_MOST, 2, 4)
SCORER(most_9, FORM_MOST, 3, 9)
SCORER(bound_4, LANES_SHUFFLE ? FORM_COUNTS : BY_WIDTH(FORM_GRID, FORM_TABLE), 2, 4)
SCORER(bound_9, LANES_SHUFFLE ? FORM_COUNTS : FORM_TABLE, 3, 9)
SCORER(bound_2, LANES_SHUFFLE ? FORM_ROWS : BY_WIDTH(FORM_GRID, FORM_TABLE), 2, 2)
SCORER(bound_3, LANES_SHUFFLE ? FORM_ROWS : FORM_TABLE, 3, 3)

// By the number of planes, which tells the levels too.
typedef lanes (*row_scorer)(scan *state, int32_t b);
static const slot_counter COUNTERS[] = {NULL, count_1, count_2, count_3, count_4, [9] = count_9};
static const row_scorer ERROR_SCORERS[] = {[3] = most_3, most_4, [9] = most_9};
static const row_scorer BOUND_SCORERS[] = {[2] = bound_2, bound_3, bound_4, [9] = bound_9};

KERNEL_INLINE void count_pairs(scan *state, const shape s, const int32_t b) {
  if (s.levels == 2 && state->whole.chunks > 2 * CHUNKS_PER_PASS) {
    const int32_t level = rarer_level(state, b);
    const count_request request = row_request(state, b, level);
    lanes *const row = pair_row(state, s, b);
    if (state->plan->picks) {
#if LANES_SHUFFLE
      lanes sizes[TILE / LANES];
      count_picked(state, (shape){FORM_COUNTS, 2, 4, NULL}, state->whole.mask,
                   mask_at(state, b, level), row_after(state, b, 0, row, sizes));
#endif
    } else {
      s.count(state, &state->whole, &request, row);
    }
    for (int32_t at = request.from * s.planes; level == 0 && at < request.to * s.planes; at++) {
      row[at] = singles_at(state, s, -1, 1)[at] - row[at];
    }
  } else {
    count_joints(state, s, &state->whole, b, pair_row(state, s, b));
  }
  if (s.form == FORM_SIGNED) {
    store_pair_contrasts(state, s, b, pair_row(state, s, b));
  } else if (s.form == FORM_TWO_STAGE) {
    store_pair_sizes(state, b, ones_of(state, b));
  }
}

KERNEL_INLINE void start_tile(scan *state, const shape s) {
  const slot_ranges slots = slots_from(state, state->b_first);
  list_samples(state, &state->whole);
  count_singles(state, s, &state->whole, -1, &slots);
  for (int32_t b = state->b_first; state->plan->size > 2 && b < state->b_end; b++) {
    count_pairs(state, s, b);
  }
}

#if LANES_SHUFFLE
KERNEL_INLINE lanes add_pure_cost(const lanes costs, const lanes sum, const lanes count) {
  const lanes index = lanes_min(count, (lanes){0} + (PURE_COUNTS - 1));
  return lanes_add_capped(sum, lanes_shuffle(costs, index));
}
#endif

// The lanes in which some c may bring the prefix and b within the limit; see cost_bound's `pure`.
// On a short course, the posterior's prior leaves few such rows.
KERNEL_INLINE lanes row_can_pass(const scan *state, const shape s, const int32_t b,
                                 const int32_t cells) {
#if LANES_SHUFFLE
  const ptrdiff_t slot = slot_of_b(state, b);
  const lanes costs = lanes_table(state->plan->bound.pure);
  lanes least = {0};
  UNROLLED_PAIR for (int32_t cell = 0; cell < cells; cell++) {
    UNROLLED_PAIR for (int32_t level = 0; level < s.levels; level++) {
      if (s.form == FORM_TWO_STAGE) {
        const cell_halves halves = split_cell(state, s, cell, b);
        const lane size = (lane)halves.sizes[level];
        const lanes ones = lanes_half_up(size + halves.sums[level]);
        least = add_pure_cost(costs, add_pure_cost(costs, least, ones), size - ones);
        continue;
      }
      for (int32_t p = 0; p < s.planes; p++) {
        least = add_pure_cost(costs, least, singles_at(state, s, cell, level)[slot * s.planes + p]);
      }
    }
  }
  return (lanes)(least <= ((const lane_bars *)state->bars)->pure_limit);
#else
  (void)state;
  (void)s;
  (void)b;
  (void)cells;
  return ~(lanes){0};
#endif
}

// The first row from `b` on that can pass in a lane, or the end.
KERNEL_INLINE int32_t next_open_row(const scan *state, const shape s, int32_t b,
                                    const lanes prefix_open, const int32_t cells) {
  const lanes *const open = state->open;
  while (b < state->b_end && !lanes_any(prefix_open & open[b] & row_can_pass(state, s, b, cells))) {
    b++;
  }
  return b;
}

KERNEL_FUNCTION int32_t next_open_triples(const scan *state, const int32_t b,
                                          const lanes prefix_open) {
  return next_open_row(state, (shape){FORM_TWO_STAGE, 2, 1, NULL}, b, prefix_open, 2);
}

KERNEL_INLINE lanes lanes_open_to_prefix(const scan *state) {
  lanes open = reaches_bars(state, (lanes){0} + (LANE_TOP - 1));
  for (int32_t m = 0; m < state->plan->size - 2; m++) {
    open &= ((const lanes *)state->open)[state->members[m]];
  }
  return open;
}

KERNEL_INLINE void run_row(scan *state, const shape s, const int32_t b, const lanes row_open) {
  if (state->plan->size == 2 && s.form != FORM_DIRECT) {
    count_pairs(state, s, b);
  }
  if (s.form == FORM_TWO_STAGE) {
    run_two_stages(state, s, b, pair_row(state, s, b), row_open);
    return;
  }
  lanes most;
  if (s.form == FORM_SIGNED) {
    most = count_and_score_signed(state, s, b, pair_row(state, s, b));
  } else if (s.form == FORM_DIRECT) {
    most = count_and_score_directly(state, s, b);
  } else {
    count_cells_of_row(state, s, b);
    most = (s.form == FORM_MOST ? ERROR_SCORERS : BOUND_SCORERS)[s.planes](state, b);
  }
  if (lanes_any(reaches_bars(state, most) & row_open)) {
    offer_row(state, b, row_open);
  }
}

KERNEL_INLINE void run_prefix(scan *state, const shape s) {
  const lanes prefix_open = lanes_open_to_prefix(state);
  if (!lanes_any(prefix_open)) {
    return;
  }
  split_by_prefix(state, s);
  if (s.form == FORM_SUBSETS) {
    filter_by_subsets(state, s, prefix_open);
    return;
  }
  const slot_ranges slots = slots_from(state, first_b(state));
  for (int32_t cell = 0; cell < state->cell_count - (s.form != FORM_DIRECT); cell++) {
    count_cell(state, s, cell, &slots);
  }
  if (s.form != FORM_DIRECT) {
    derive_last_singles(state, s, &slots);
  }
  if (s.form == FORM_SIGNED || s.form == FORM_TWO_STAGE) {
    store_contrasts(state, s, &slots);
  }
  if (s.form == FORM_TWO_STAGE) {
    store_single_sizes(state, &slots);
  }
  const bool has_floor = s.form != FORM_SIGNED && s.form != FORM_DIRECT &&
                         state->plan->costs->kind == COST_MARGINAL &&
                         state->plan->candidates->samples <= INT8_MAX;
  for (int32_t b = first_b(state); b < state->b_end; b++) {
    if (has_floor) {
      b = s.form == FORM_TWO_STAGE && state->cell_count == 2
              ? next_open_triples(state, b, prefix_open)
              : next_open_row(state, s, b, prefix_open, state->cell_count);
    }
    if (b < state->b_end) {
      run_row(state, s, b, prefix_open & ((const lanes *)state->open)[b]);
    }
  }
}

// The rows of the commonest shapes are so quick that the work around them counts.
#define PREFIX_RUNNER(name, form, levels, planes, counter)                                         \
  KERNEL_FUNCTION void name(scan *state) {                                                         \
    run_prefix(state, (shape){form, levels, planes, counter});                                     \
  }

PREFIX_RUNNER(run_signed, FORM_SIGNED, 2, 1, count_1)
PREFIX_RUNNER(run_two_stage, FORM_TWO_STAGE, 2, 1, count_1)
#if LANE_BITS == 8
COUNTER(count_signed_3, 3, 2)
PREFIX_RUNNER(run_direct, FORM_DIRECT, 3, 2, count_signed_3)
PREFIX_RUNNER(run_subsets_2, FORM_SUBSETS, 2, 2, NULL)
PREFIX_RUNNER(run_subsets_3, FORM_SUBSETS, 3, 3, NULL)
#endif

KERNEL_FUNCTION void run_stage(scan *state, const scan_stage stage) {
#if LANES_SHUFFLE
  if (state->form == FORM_SCALED) {
    run_scaled(state, stage);
    return;
  }
#elif LANE_BITS == 16
  if (state->form == FORM_PAIRED) {
    run_paired(state, stage);
    return;
  }
#endif
  const int32_t levels = state->plan->candidates->levels;
  const int32_t planes = plane_count(state->plan, state->form);
  const shape s = {state->form, levels, planes, COUNTERS[planes]};
  if (stage == STAGE_START) {
    start_block(state, s);
  } else if (s.form == FORM_DIRECT || s.form == FORM_SUBSETS) {
#if LANE_BITS == 8
    if (stage == STAGE_PREFIX) {
      (s.form == FORM_DIRECT ? run_direct : levels == 2 ? run_subsets_2 : run_subsets_3)(state);
    }
#endif
  } else if (stage == STAGE_TILE) {
    start_tile(state, s);
  } else if (s.form == FORM_SIGNED) {
    run_signed(state);
  } else if (s.form == FORM_TWO_STAGE) {
    run_two_stage(state);
  } else if (s.form == FORM_MOST) {
    run_prefix(state, (shape){FORM_MOST, levels, planes, s.count});
  } else {
    // The other bounds differ only within their scorers.
    run_prefix(state, (shape){FORM_TABLE, levels, planes, s.count});
  }
}

const scan_kernel KERNEL_NAME = {VECTOR_BYTES, LANES,     LANES_SHUFFLE, LANES_PERMUTE,
                                 run_stage,    offer_all, cost_singles};
