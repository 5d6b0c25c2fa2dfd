// The one source of the search kernel. Each file in targets/ builds it for an instruction set and a
// lane width (see lanes.h), under the name KERNEL_NAME. Targets lie in the vector's lanes, because
// they share the candidate sets, while a course is too short to fill a vector with samples.
#include "kernel-score.h"

KERNEL_INLINE void load_lane(scan *state, const shape s, const int32_t l) {
  const profiles *const candidates = state->plan->candidates;
  const scan_lane *const from = &state->lanes[l];
  const int32_t words = candidates->words;
  lane *const samples = (lane *)state->samples + l, *const open = (lane *)state->open + l;
  for (int32_t sample = 0; sample < candidates->samples; sample++) {
    for (int32_t p = 0; p < s.planes; p++) {
      int32_t value = sample_bit(from->target, p % s.levels, words, sample);
      if (s.form == FORM_SIGNED) {
        value -= sample_bit(from->target, 1, words, sample);
      } else if (s.planes > s.levels) {
        value &= sample_bit(from->given[0], p / s.levels, words, sample);
      }
      samples[((ptrdiff_t)sample * s.planes + p) * LANES] = (lane)value;
    }
  }
  for (int32_t candidate = 0; candidate < state->reach; candidate++) {
    open[(ptrdiff_t)candidate * LANES] = lane_allows(from, candidate) ? LANE_TOP : 0;
  }
  set_bars(state, l);
}

KERNEL_INLINE void start_as(scan *state, const shape s) {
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

KERNEL_INLINE void start_tile_as(scan *state, const shape s) {
  const slot_ranges slots = slots_from(state, s, state->b_first);
  list_samples(state, &state->whole);
  count_singles(state, s, &state->whole, -1, &slots);
  for (int32_t b = state->b_first; state->plan->size > 2 && b < state->b_end; b++) {
    count_joints(state, s, &state->whole, b, pair_row(state, s, b));
  }
}

// Binary triples are most of all work, so they get loops of a fixed length.
KERNEL_INLINE lanes score_row(scan *state, const shape s, const int32_t b) {
  const lanes *const pairs = pair_row(state, s, b);
  const int32_t cells = state->cell_count, words = state->plan->candidates->words;
  if (s.form == FORM_SIGNED) {
    return cells == 2 ? score_signed(state, s, 2, b, pairs)
                      : score_signed(state, s, cells, b, pairs);
  }
  if (s.form == FORM_ROWS && s.levels == 2 && cells == 2) {
    return words == 1 ? score_planes(state, s, 2, 1, b, pairs)
                      : score_planes(state, s, 2, words, b, pairs);
  }
  return score_planes(state, s, cells, words, b, pairs);
}

KERNEL_INLINE void run_prefix_as(scan *state, const shape s) {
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
  lanes prefix_open = ~(lanes){0};
  for (int32_t m = 0; m < state->plan->size - 2; m++) {
    prefix_open &= open[state->members[m]];
  }
  for (int32_t b = first_b(state); b < state->b_end; b++) {
    if (state->plan->size == 2) {
      count_joints(state, s, &state->whole, b, pair_row(state, s, b));
    }
    for (int32_t cell = 0; cell < counted; cell++) {
      count_joints(state, s, &state->cells[cell], b, joint_row(state->joints, s, cell));
    }
    const lanes most = score_row(state, s, b), row_open = prefix_open & open[b];
    if (lanes_bits((lanes)(most >= lanes_min(bars->offer_from, bars->tie_at)) & row_open) != 0) {
      sift_scores(state, b, row_open);
    }
  }
}

// Defines a function that runs any stage with the shape fixed.
#define SHAPED(name, form, levels, planes)                                                         \
  KERNEL_FUNCTION void name(scan *state, const scan_stage which) {                                 \
    const shape s = {form, levels, planes};                                                        \
    if (which == STAGE_PREFIX) {                                                                   \
      run_prefix_as(state, s);                                                                     \
    } else if (which == STAGE_TILE) {                                                              \
      start_tile_as(state, s);                                                                     \
    } else {                                                                                       \
      start_as(state, s);                                                                          \
    }                                                                                              \
  }

SHAPED(signed_2, FORM_SIGNED, 2, 1)
SHAPED(most_2_given, FORM_MOST, 2, 4)
SHAPED(most_3, FORM_MOST, 3, 3)
SHAPED(table_2, FORM_TABLE, 2, 2)
SHAPED(table_2_given, FORM_TABLE, 2, 4)
SHAPED(table_3, FORM_TABLE, 3, 3)
SHAPED(most_3_given, FORM_MOST, 3, 9)
SHAPED(table_3_given, FORM_TABLE, 3, 9)
#if LANES_SHUFFLE
SHAPED(rows_2, FORM_ROWS, 2, 2)
SHAPED(rows_3, FORM_ROWS, 3, 3)
#endif

static void run_stage(scan *state, const scan_stage which) {
  // By form and by the number of planes, which also tells the levels.
  static void (*const shaped[][MAX_PLANES + 1])(scan *, scan_stage) = {
    [FORM_SIGNED] = {[1] = signed_2},
    [FORM_MOST] = {[3] = most_3, [4] = most_2_given, [9] = most_3_given},
#if LANES_SHUFFLE
    [FORM_ROWS] = {[2] = rows_2, [3] = rows_3},
#endif
    [FORM_TABLE] = {[2] = table_2, [3] = table_3, [4] = table_2_given, [9] = table_3_given}
  };
  shaped[state->plan->form][state->plan->planes](state, which);
}

const scan_kernel KERNEL_NAME = {VECTOR_BYTES, LANES, LANES_SHUFFLE, run_stage, offer_all};
