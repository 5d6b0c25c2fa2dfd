// The one source of the search kernel. Each file in targets/ builds it for an instruction set and a
// lane width (see lanes.h), under the name KERNEL_NAME. Targets lie in the vector's lanes, because
// they share the candidate sets, while a course is too short to fill a vector with samples.
#include "kernel_score.h"
#include "kernel_signed.h"

KERNEL_INLINE void set_samples(lane *plane, const shape s, const int32_t word, uint64_t mask,
                               const lane value) {
  for (; mask != 0; mask &= mask - 1) {
    plane[(ptrdiff_t)(64 * word + __builtin_ctzll(mask)) * s.planes * LANES] = value;
  }
}

KERNEL_INLINE void load_lane(scan *state, const shape s, const int32_t l) {
  const profiles *const candidates = state->plan->candidates;
  const scan_lane *const from = &state->lanes[l];
  const int32_t words = candidates->words;
  lane *const samples = (lane *)state->samples + l, *const open = (lane *)state->open + l;
  for (int32_t p = 0; p < s.planes; p++) {
    const int32_t level = p % s.levels, given_level = p / s.levels;
    for (int32_t word = 0; word < words; word++) {
      uint64_t ones = from->target[level * words + word];
      ones &= s.planes > s.levels ? from->given[0][given_level * words + word] : ones;
      set_samples(samples + (ptrdiff_t)p * LANES, s, word, ones, 1);
      if (s.form == FORM_SIGNED) {
        set_samples(samples, s, word, from->target[words + word], LANE_TOP);
      }
    }
  }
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
  list_samples(state, &state->whole);
  build_tables(state, s, &state->whole);
}

// A search of pairs has one prefix, so it has no use for a store of pair counts.
KERNEL_INLINE lanes *pair_row(const scan *state, const shape s, const int32_t b) {
  return joint_row(state->pairs, s, state->plan->size == 2 ? 0 : b - state->b_first);
}

// Only the two inner loops are compiled once per shape; the rest reads the shape as it runs.
#define COUNTER(name, levels, planes)                                                              \
  KERNEL_FUNCTION void name(const scan *state, const prefix_cell *cell,                            \
                            const count_request *request, lanes *out) {                            \
    count_slots(state, (shape){FORM_EVERY, levels, planes, NULL}, cell, *request, out);            \
  }

#define SCORER(name, form, levels, planes)                                                         \
  KERNEL_FUNCTION lanes name(scan *state, const int32_t b) {                                       \
    const shape s = {form, levels, planes, NULL};                                                  \
    return score_planes(state, s, b, pair_row(state, s, b));                                       \
  }

COUNTER(count_1, 2, 1)
COUNTER(count_2, 2, 2)
COUNTER(count_3, 3, 3)
COUNTER(count_4, 2, 4)
COUNTER(count_9, 3, 9)
SCORER(most_3, FORM_MOST, 3, 3)
SCORER(most_4, FORM_MOST, 2, 4)
SCORER(most_9, FORM_MOST, 3, 9)
SCORER(bound_4, BY_WIDTH(FORM_GRID, FORM_TABLE), 2, 4)
SCORER(bound_9, FORM_TABLE, 3, 9)
SCORER(bound_2, LANES_SHUFFLE ? FORM_ROWS : BY_WIDTH(FORM_GRID, FORM_TABLE), 2, 2)
SCORER(bound_3, LANES_SHUFFLE ? FORM_ROWS : FORM_TABLE, 3, 3)

// By the number of planes, which tells the levels too.
typedef lanes (*row_scorer)(scan *state, int32_t b);
static const slot_counter COUNTERS[] = {NULL, count_1, count_2, count_3, count_4, [9] = count_9};
static const row_scorer ERROR_SCORERS[] = {[3] = most_3, most_4, [9] = most_9};
static const row_scorer BOUND_SCORERS[] = {[2] = bound_2, bound_3, bound_4, [9] = bound_9};

KERNEL_INLINE void count_pairs(scan *state, const shape s, const int32_t b) {
  count_joints(state, s, &state->whole, b, pair_row(state, s, b));
  if (s.form == FORM_SIGNED) {
    store_pair_contrasts(state, s, b, pair_row(state, s, b));
  }
}

KERNEL_INLINE void start_tile(scan *state, const shape s) {
  const slot_ranges slots = slots_from(state, s, state->b_first);
  list_samples(state, &state->whole);
  count_singles(state, s, &state->whole, -1, &slots);
  for (int32_t b = state->b_first; state->plan->size > 2 && b < state->b_end; b++) {
    count_pairs(state, s, b);
  }
}

KERNEL_INLINE void run_prefix(scan *state, const shape s) {
  const int32_t counted = state->cell_count - 1;
  const slot_ranges slots = slots_from(state, s, first_b(state));
  const lanes *const open = state->open;
  const lane_bars *const bars = state->bars;
  for (int32_t cell = 0; cell < counted; cell++) {
    list_samples(state, &state->cells[cell]);
    build_tables(state, s, &state->cells[cell]);
    count_singles(state, s, &state->cells[cell], cell, &slots);
  }
  derive_last_singles(state, s, &slots);
  if (s.form == FORM_SIGNED) {
    store_contrasts(state, s, &slots);
  }
  lanes prefix_open = ~(lanes){0};
  for (int32_t m = 0; m < state->plan->size - 2; m++) {
    prefix_open &= open[state->members[m]];
  }
  for (int32_t b = first_b(state); b < state->b_end; b++) {
    if (state->plan->size == 2) {
      count_pairs(state, s, b);
    }
    lanes most;
    if (s.form == FORM_SIGNED) {
      most = count_and_score_signed(state, s, b, pair_row(state, s, b));
    } else {
      count_cells_of_row(state, s, b);
      most = (s.form == FORM_MOST ? ERROR_SCORERS : BOUND_SCORERS)[s.planes](state, b);
    }
    const lanes row_open = prefix_open & open[b];
    if (lanes_bits((lanes)(most >= lanes_min(bars->offer_from, bars->tie_at)) & row_open) != 0) {
      sift_scores(state, b, row_open);
    }
  }
}

KERNEL_FUNCTION void run_stage(scan *state, const scan_stage stage) {
  const scan_plan *const plan = state->plan;
  const shape s = {plan->form, plan->candidates->levels, plan->planes, COUNTERS[plan->planes]};
  if (stage == STAGE_START) {
    start_block(state, s);
  } else if (stage == STAGE_TILE) {
    start_tile(state, s);
  } else if (s.form == FORM_SIGNED) {
    // The rows of the two commonest shapes are so quick that the work around them counts.
    run_prefix(state, (shape){FORM_SIGNED, 2, 1, count_1});
  } else if (s.planes == 2) {
    run_prefix(state, (shape){s.form, 2, 2, count_2});
  } else {
    run_prefix(state, s);
  }
}

const scan_kernel KERNEL_NAME = {VECTOR_BYTES, LANES, LANES_SHUFFLE, run_stage, offer_all};
