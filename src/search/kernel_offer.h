// The kernel's way out: lanes' limits as vectors, and the offer of the sets that reach them.
#ifndef TEMPOGRN_SEARCH_KERNEL_OFFER_H
#define TEMPOGRN_SEARCH_KERNEL_OFFER_H

#include "lanes.h"
#include "scan.h"

// A score is higher for a better set. The forms that bound a cost score 1 where the bound is within
// the lane's limit, else 0.
typedef struct {
  lanes offer_from, tie_at;
  lanes zeros, ones;               // the target's samples at those levels
  lanes largest_loss, most_errors; // FORM_SUBSETS
  lanes limit_low,
      limit_high;       // FORM_ROWS, FORM_COUNTS, FORM_GRID: the two bytes of the largest bound
  lanes pure_limit;     // the limit in the units of cost_bound's `pure`
  lanes largest_bound;  // FORM_TWO_STAGE, FORM_SCALED, FORM_PAIRED
  lanes filter_from;    // FORM_TWO_STAGE: the score that two bits an error ask for
  int32_t limit[LANES]; // FORM_TABLE
} lane_bars;

_Static_assert(sizeof(lane_bars) <= BAR_VECTORS * sizeof(lanes), "the workspace holds the bars");

KERNEL_INLINE lane score_of_errors(const scan *state, const int32_t l, const int64_t errors) {
  if (errors < 0) {
    return LANE_TOP;
  }
  const int64_t score = state->lane_samples[l] - errors * (state->form == FORM_SIGNED ? 2 : 1);
  return (lane)(score < 0 ? 0 : score);
}

KERNEL_INLINE int32_t at_most(const int64_t value, const int32_t most) {
  return value < most ? (int32_t)value : most;
}

KERNEL_INLINE void set_bars(scan *state, const int32_t l) {
  const scan_plan *const plan = state->plan;
  const scan_lane *const of = &state->lanes[l];
  lane_bars *const bars = (lane_bars *)state->bars + l / LANES;
  const int32_t at = l % LANES;
  if (plan->costs->kind == COST_ERRORS) {
    bars->offer_from[at] = score_of_errors(state, l, of->limit);
    bars->tie_at[at] = score_of_errors(state, l, of->tie_cost);
    const int64_t errors = of->limit > of->tie_cost ? of->limit : of->tie_cost;
    bars->largest_loss[at] = bars->most_errors[at] = (lane)at_most(errors, LANE_TOP);
    bars->largest_bound[at] = bars->most_errors[at];
    return;
  }
  // The addition covers the rounding of the costs.
  const int64_t limit = of->limit < 0 ? 0 : of->limit + ONE_BIT / 1024, bits = limit / ONE_BIT;
  const int32_t samples = state->lane_samples[l], missing = plan->candidates->samples - samples;
  const int32_t units = bound_limit(&plan->bound, limit, missing);
  const int64_t loss = (int64_t)((double)limit * plan->subset_scale);
  bars->largest_loss[at] = (lane)at_most(loss, LANE_TOP);
  // An entropy is at least two bits for each error of the majority rule.
  bars->most_errors[at] = (lane)at_most(bits / 2, LANE_TOP);
  bars->offer_from[at] = of->limit < 0 ? LANE_TOP : 1;
  bars->tie_at[at] = LANE_TOP;
  bars->pure_limit[at] = (lane)at_most(limit / (ONE_BIT / PURE_UNITS_PER_BIT), LANE_TOP);
  bars->filter_from[at] = (lane)(samples - at_most(bits, samples));
  bars->largest_bound[at] = (lane)at_most(units, LANE_TOP);
  bars->limit[at] = units;
  bars->limit_low[at] = (uint8_t)at_most(units, UINT16_MAX);
  bars->limit_high[at] = (uint8_t)(at_most(units, UINT16_MAX) >> 8);
}

// The lanes in which a score calls for an offer or counts as a tie.
KERNEL_INLINE lanes reaches_bars(const scan *state, const lanes score) {
  const lane_bars *const bars = state->bars;
  return (lanes)(score >= lanes_min(bars->offer_from, bars->tie_at));
}

KERNEL_INLINE void offer_set(scan *state, const int32_t l, const int32_t *members) {
  const scan_plan *const plan = state->plan;
  const profiles *const candidates = plan->candidates;
  scan_lane *const to = &state->lanes[l];
  const uint64_t *predictors[MAX_MEMBERS];
  const int32_t size = plan->given + plan->size, words = candidates->words;
  for (int32_t m = 0; m < size; m++) {
    predictors[m] =
        m < plan->given ? to->given[m] : profile_at(candidates, members[m - plan->given]);
  }
  int32_t counts[MAX_CELLS * MAX_LEVELS];
  const int32_t cells = candidates->levels == 2
                            ? count_cells(predictors, size, to->target, 2, words, counts)
                            : count_cells(predictors, size, to->target, 3, words, counts);
  state->offer(state->consumer, l, members, counts, cells);
}

KERNEL_FUNCTION void offer_all(scan *state, const int32_t *members) {
  for (int32_t l = 0; l < state->lane_count; l++) {
    const scan_lane *const to = &state->lanes[l];
    bool wanted = to->limit >= 0 || to->tie_cost >= 0;
    for (int32_t m = 0; m < state->plan->size; m++) {
      wanted = wanted && lane_allows(to, members[m]);
    }
    if (wanted) {
      offer_set(state, l, members);
    }
  }
}

// For two levels on a course that fits byte lanes, and at most one `given` predictor. What does not
// depend on the candidate is counted once, and its level 0 follows by subtraction.
KERNEL_INLINE void cost_short_singles(scan *state, const scan_lane *of, const int32_t given,
                                      const int32_t words) {
  const cost_model costs = *state->plan->costs;
  const int32_t count = 2 << given;
  uint64_t masks[4][NARROW_WORDS] = {{0}};
  int32_t totals[4] = {0};
  UNROLLED for (int32_t k = 0; k < count; k++) {
    UNROLLED for (int32_t word = 0; word < words; word++) {
      masks[k][word] = of->target[k % 2 * words + word];
      masks[k][word] &= given ? of->given[0][k / 2 * words + word] : masks[k][word];
      totals[k] += count_bits(masks[k][word]);
    }
  }
  const uint64_t *ones = profile_at(state->plan->candidates, 0) + words;
  double *const bits = state->single_bits;
  for (int32_t candidate = 0; candidate < of->below; candidate++, ones += (ptrdiff_t)2 * words) {
    int32_t counts[8] = {0};
    UNROLLED for (int32_t k = 0; k < count; k++) {
      UNROLLED for (int32_t word = 0; word < words; word++) {
        counts[k] += count_bits(masks[k][word] & ones[word]);
      }
      counts[count + k] = totals[k] - counts[k];
    }
    bits[candidate] = (double)sum_bits(&costs, counts, count, 2) / (double)ONE_BIT;
  }
}

KERNEL_FUNCTION void cost_singles(scan *state, const int32_t l) {
  const profiles *const candidates = state->plan->candidates;
  const int32_t given = state->plan->given, levels = candidates->levels;
  const scan_lane *const of = &state->lanes[l];
  UNROLLED for (int32_t words = 1; words <= NARROW_WORDS; words++) {
    if (levels == 2 && given <= 1 && words == candidates->words) {
      given == 0 ? cost_short_singles(state, of, 0, words)
                 : cost_short_singles(state, of, 1, words);
      return;
    }
  }
  const uint64_t *predictors[MAX_MEMBERS];
  memcpy(predictors, of->given, sizeof predictors);
  for (int32_t candidate = 0; candidate < of->below; candidate++) {
    int32_t counts[MAX_CELLS * MAX_LEVELS];
    predictors[given] = profile_at(candidates, candidate);
    const int32_t cells =
        count_cells(predictors, given + 1, of->target, levels, candidates->words, counts);
    state->single_bits[candidate] =
        (double)sum_bits(state->plan->costs, counts, cells, levels) / (double)ONE_BIT;
  }
}

KERNEL_FUNCTION void offer_to_vector(scan *state, const int32_t vector, uint64_t byte_bits) {
  byte_bits &= BY_WIDTH(~(uint64_t)0, 0x5555555555555555U);
  for (; byte_bits != 0; byte_bits &= byte_bits - 1) {
    const int32_t l = vector * LANES + __builtin_ctzll(byte_bits) / (int32_t)sizeof(lane);
    const int64_t limit = state->lanes[l].limit, tie_cost = state->lanes[l].tie_cost;
    offer_set(state, l, state->members);
    if (limit != state->lanes[l].limit || tie_cost != state->lanes[l].tie_cost) {
      set_bars(state, l);
    }
  }
}

KERNEL_INLINE void offer_reached(scan *state, const uint64_t byte_bits) {
  offer_to_vector(state, 0, byte_bits);
}

// Goes through the scores of one b again, once their maximum has reached some lane's bar. On short
// courses much of the search ties, so ties are counted in the lanes.
KERNEL_FUNCTION void offer_row(scan *state, const int32_t b, const lanes row_open) {
  const lane_bars *const bars = state->bars;
  const lanes *const scores = state->scores, *const open = state->open;
  const int32_t c_first = state->c_first, c_end = state->c_end;
  lanes ties = {0};
  state->members[state->plan->size - 2] = b;
  for (int32_t c = first_c(state, b); c < c_end; c++) {
    const lanes score = scores[c - c_first], allowed = row_open & open[c];
    ties -= (lanes)(score == bars->tie_at) & allowed;
    const uint64_t reached = lanes_bits((lanes)(score >= bars->offer_from) & allowed);
    if (reached != 0) {
      state->members[state->plan->size - 1] = c;
      offer_reached(state, reached);
    }
  }
  if (lanes_any((lanes)(ties != 0))) {
    for (int32_t l = 0; l < state->lane_count; l++) {
      state->lanes[l].ties += ties[l];
    }
  }
}

#endif
