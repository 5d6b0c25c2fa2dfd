// The kernel's FORM_SCALED: pairs and triples on a long course, for complete targets of two levels.
//
// A cell's cost is looked up in one step by its count of ones. Where bytes can be permuted, that is
// exact up to rounding, and serves every cost. Elsewhere the count is first scaled to sixteen
// steps, which will do for marginal costs, since the prior keeps nearly every set far from its
// limit; and errors need no table. The planes of this form are several vectors of targets, which
// share the work on sizes and indexes.
//
// Each of a triple's eight cells counts one more than it holds (see scaled_row), and so a quarter
// of the samples, which two members make, counts two more.
#ifndef TEMPOGRN_SEARCH_KERNEL_SCALED_H
#define TEMPOGRN_SEARCH_KERNEL_SCALED_H

#include "kernel_picked.h"
#include "kernel_score.h"
#include "kernel_two_stage.h"

#if LANES_SHUFFLE

// [candidate][plane]: a bit for each lane that may have the candidate.
KERNEL_INLINE uint64_t *open_bits(const scan *state, const shape s, const int32_t candidate) {
  return (uint64_t *)state->open + (ptrdiff_t)candidate * s.planes;
}

KERNEL_INLINE void start_scaled_block(scan *state, const shape s) {
  const profiles *const candidates = state->plan->candidates;
  lane *const samples = state->samples;
  memset(samples, 0, (size_t)candidates->samples * (size_t)s.planes * sizeof(lanes));
  memset(state->open, 0, (size_t)state->reach * (size_t)s.planes * sizeof(uint64_t));
  for (int32_t l = 0; l < state->lane_count; l++) {
    const scan_lane of = state->lanes[l];
    for (int32_t word = 0; word < candidates->words; word++) {
      set_samples(samples + l, s, word, of.target[candidates->words + word], 1);
    }
    for (int32_t candidate = 0; candidate < of.below; candidate++) {
      open_bits(state, s, candidate)[l / LANES] |= (uint64_t)lane_allows(&of, candidate)
                                                   << l % LANES;
    }
    set_bars(state, l);
  }
}

// Some samples, and what is counted in them. Sizes are bytes here.
typedef struct {
  lanes totals[MAX_VECTORS];
  const uint64_t *mask;
  int32_t size;
  lanes *ones, *sizes; // where the candidate in a slot is 1: [slot][plane], and [slot]
} counted_cell;

// Cell -1 is all samples. Its totals are left to count_cell_ones().
KERNEL_INLINE counted_cell cell_at(const scan *state, const shape s, const int32_t cell,
                                   const uint64_t *mask) {
  return (counted_cell){.mask = mask,
                        .size = count_common(mask, mask, state->plan->candidates->words),
                        .ones = singles_at(state, s, cell, 1),
                        .sizes = singles_at(state, s, cell, 0) + MAX_VECTORS};
}

KERNEL_INLINE void count_cell_ones(const scan *state, const shape s, const slot_ranges *slots,
                                   const lane start, counted_cell *cell) {
  for (ptrdiff_t r = 0; r < slots->count; r++) {
    const ptrdiff_t skipped = r * TILE;
    count_picked(state, s, cell->mask, cell->mask,
                 (picked_row){slots->range[r].first, slots->range[r].from - skipped,
                              slots->range[r].to - skipped, start, cell->ones + skipped * s.planes,
                              cell->sizes + skipped / LANES});
  }
  const lanes *const samples = state->samples;
  for (int32_t word = 0; word < state->plan->candidates->words; word++) {
    for (uint64_t left = cell->mask[word]; left != 0; left &= left - 1) {
      UNROLLED for (int32_t p = 0; p < s.planes; p++) {
        cell->totals[p] += samples[(64 * word + __builtin_ctzll(left)) * s.planes + p];
      }
    }
  }
}

KERNEL_INLINE lanes *pair_size_bytes(const scan *state, const int32_t b) {
  return (lanes *)pair_sizes_at(state, b);
}

// Pairs are kept at the rarer level of b.
KERNEL_INLINE void count_scaled_pairs(const scan *state, const shape s, const int32_t b) {
  count_picked(state, s, state->whole.mask, mask_at(state, b, rarer_level(state, b)),
               row_after(state, b, 2, pair_row(state, s, b), pair_size_bytes(state, b)));
}

KERNEL_INLINE void start_scaled_tile(scan *state, const shape s) {
  const slot_ranges slots = slots_from(state, state->b_first);
  counted_cell whole = cell_at(state, s, -1, state->whole.mask);
  count_cell_ones(state, s, &slots, 4, &whole);
  memcpy(singles_at(state, s, -1, 0), whole.totals, sizeof whole.totals);
  for (int32_t b = state->b_first; state->plan->size > 2 && b < state->b_end; b++) {
    count_scaled_pairs(state, s, b);
  }
}

// The quarters that the prefix and b make. The first and the second share a cell of the prefix, and
// the first and the third the rarer level of b. The smallest is counted, and is one of the first
// two.
typedef struct {
  lanes ones[4][MAX_VECTORS];
  lanes sizes[4][2][TILE / LANES]; // [quarter][level of c][slot]
  lanes counted_sizes[TILE / LANES];
  picked_row counted;
  // [slot][plane]: where c is 1 in the first quarter and the second, in the first and the third,
  // and in the third and the fourth.
  const lanes *margins[3];
  bool counts_second;
} quarters;

// Where c is 1 in quarter `q`, from the `counted` one and the `parts` before q.
KERNEL_INLINE lanes part_of_quarter(const int32_t q, const bool counts_second, const lanes counted,
                                    const lanes *parts, const lanes *const *margins,
                                    const ptrdiff_t at) {
  lanes part = q == counts_second ? counted
               : q < 2            ? margins[0][at] - counted
                                  : margins[q - 1][at] - parts[2 * (q - 2)];
  // Left to itself, GCC takes these differences apart again.
  KEEP_IN_REGISTER(part);
  return part;
}

KERNEL_INLINE void split_into_quarters(const scan *state, const shape s, const int32_t b,
                                       const counted_cell cells[2], quarters *out) {
  const int32_t level = rarer_level(state, b), slot = slot_of_b(state, b);
  int32_t by_cell[2][2], smaller[2];
  UNROLLED for (int32_t cell = 0; cell < 2; cell++) {
    const int32_t ones = ((const lane *)cells[cell].sizes)[slot], zeros = cells[cell].size - ones;
    by_cell[cell][0] = level == 1 ? ones : zeros;
    by_cell[cell][1] = level == 1 ? zeros : ones;
    smaller[cell] = ones < zeros ? ones : zeros;
  }
  const int32_t first = smaller[1] < smaller[0];
  out->counts_second = by_cell[first][1] < by_cell[first][0];
  out->counted = row_after(state, b, 1, state->joints, out->counted_sizes);
  count_picked(state, s, cells[first].mask, mask_at(state, b, level ^ out->counts_second),
               out->counted);
  UNROLLED for (int32_t half = 0; half < 2; half++) {
    const counted_cell *const cell = &cells[first ^ half];
    UNROLLED for (int32_t p = 0; p < s.planes; p++) {
      const lanes ones = cell->ones[slot * s.planes + p];
      out->ones[2 * half + 1 - level][p] = ones;
      out->ones[2 * half + level][p] = cell->totals[p] + 4 - ones;
    }
  }
  out->margins[0] = cells[first].ones;
  out->margins[1] = pair_row(state, s, b);
  out->margins[2] = cells[1 - first].ones;
  const lanes *const margins[] = {cells[first].sizes, pair_size_bytes(state, b),
                                  cells[1 - first].sizes};
  for (ptrdiff_t at = out->counted.from / LANES; at * LANES < out->counted.to; at++) {
    lanes parts[4];
    UNROLLED for (int32_t q = 0; q < 4; q++) {
      parts[q] = part_of_quarter(q, out->counts_second, out->counted.sizes[at], parts, margins, at);
      out->sizes[q][1][at] = parts[q];
      out->sizes[q][0][at] = (lane)by_cell[first ^ q / 2][q % 2] - parts[q];
    }
  }
}

KERNEL_INLINE lanes coarse_term(const cost_bound *bound, const lanes raised_ones, const size_t size,
                                const bool small) {
#if LANES_PERMUTE
  const uint8_t *const row = bound->folded + size * FOLDED_LENGTH;
  return small ? lanes_permute(*(const lanes *)row, raised_ones)
               : lanes_permute_row(row, raised_ones);
#else
  (void)small;
  const scaled_row *const row = &bound->scaled[size];
  return lanes_shuffle(lanes_table(row->terms), lanes_scale(raised_ones, row->factors));
#endif
}

KERNEL_INLINE lanes fine_term(const cost_bound *bound, const lanes raised_ones, const size_t size) {
  const lanes ones = raised_ones - 1, fewer = lanes_min(ones, (lane)size - ones);
  return look_up_to(bound->rows + size * ROW_LENGTH, fewer, (int32_t)size / 2);
}

// One more than the errors.
KERNEL_INLINE lanes error_term(const lanes raised_ones, const size_t size) {
  return lanes_min(raised_ones, (lane)(size + 2) - raised_ones);
}

typedef enum { TERM_COARSE, TERM_FINE, TERM_ERRORS } term_kind;

KERNEL_INLINE lanes cell_term(const cost_bound *bound, const term_kind kind,
                              const lanes raised_ones, const size_t size, const bool small) {
  return kind == TERM_COARSE ? coarse_term(bound, raised_ones, size, small)
         : kind == TERM_FINE ? fine_term(bound, raised_ones, size)
                             : error_term(raised_ones, size);
}

// Which of a row's sets are bounded, and how. All but `first_plane` are best known when compiling.
typedef struct {
  int32_t first_plane, planes;
  bool counts_second;
  term_kind term;
} triple_request;

// bounds[plane - first_plane] of the set with the candidate in slot c.
KERNEL_INLINE void bound_triple(const cost_bound *bound, const shape s, const quarters *row,
                                const triple_request request, const ptrdiff_t c, lanes *bounds) {
  lanes parts[MAX_VECTORS][4];
  UNROLLED for (int32_t q = 0; q < 4; q++) {
    const size_t size = ((const lane *)row->sizes[q][1])[c];
    const size_t rest_size = ((const lane *)row->sizes[q][0])[c];
    UNROLLED for (int32_t k = 0; k < request.planes; k++) {
      const ptrdiff_t p = request.first_plane + k, at = c * s.planes + p;
      const lanes part = parts[k][q] = part_of_quarter(
          q, request.counts_second, row->counted.counts[at], parts[k], row->margins, at);
      const bool small = q == request.counts_second;
      const lanes rest = row->ones[q][p] - part;
      const lanes terms = cell_term(bound, request.term, part, size, small) +
                          cell_term(bound, request.term, rest, rest_size, small);
      // A plain addition is quicker. The first terms seldom wrap, and a lower bound is safe.
      lanes sum = q == 0 ? terms : q < 3 ? bounds[k] + terms : lanes_add_capped(bounds[k], terms);
      // Left to itself, GCC adds the terms last, and runs out of registers.
      KEEP_IN_REGISTER(sum);
      bounds[k] = sum;
    }
  }
}

// Bounds a set again, from its exact counts, and offers it to those `lanes` where it still passes.
KERNEL_FUNCTION void offer_scaled(scan *state, const quarters *row, const ptrdiff_t c,
                                  const int32_t p, const uint64_t passing) {
  const shape s = {FORM_SCALED, 2, state->plan->vectors, NULL};
  lanes bound;
  bound_triple(&state->plan->bound, s, row, (triple_request){p, 1, row->counts_second, TERM_FINE},
               c, &bound);
  uint64_t within =
      passing & lanes_at_most(bound, ((const lane_bars *)state->bars)[p].largest_bound);
  // Errors are exact, so their ties need no offer.
  for (uint64_t left = state->plan->costs->kind == COST_ERRORS ? within : 0; left != 0;
       left &= left - 1) {
    const int32_t l = __builtin_ctzll(left);
    scan_lane *const of = &state->lanes[p * LANES + l];
    of->ties += bound[l] == of->tie_cost;
    within ^= (uint64_t)(bound[l] > of->limit) << l;
  }
  if (within != 0) {
    state->members[state->plan->size - 1] = state->c_first + (int32_t)c;
    offer_to_vector(state, p, within);
  }
}

// passing[plane][slot] gets a bit for each lane in which the coarse bound is within the limit, and
// `any` says for each slot whether there is one.
KERNEL_INLINE void bound_row(const scan *state, const shape s, const quarters *row,
                             const bool counts_second, const term_kind term,
                             uint64_t *restrict passing, uint8_t *restrict any) {
  const cost_bound bound = state->plan->bound;
  lanes bars[MAX_VECTORS];
  UNROLLED for (int32_t p = 0; p < s.planes; p++) {
    bars[p] = ((const lane_bars *)state->bars)[p].largest_bound;
    bars[p] = term == TERM_ERRORS ? lanes_add_capped(bars[p], (lanes){0} + 8) : bars[p];
  }
  for (ptrdiff_t c = row->counted.from, to = row->counted.to; c < to; c++) {
    lanes bounds[MAX_VECTORS];
    bound_triple(&bound, s, row, (triple_request){0, s.planes, counts_second, term}, c, bounds);
    uint64_t all = 0;
    UNROLLED for (ptrdiff_t p = 0; p < s.planes; p++) {
      all |= passing[p * TILE + c] = lanes_at_most(bounds[p], bars[p]);
    }
    any[c] = all != 0;
  }
}

// The offers have a loop of their own, since a branch in the first would have to wait for each
// set's long chain of sums.
KERNEL_INLINE void run_scaled_row(scan *state, const shape s, const int32_t b,
                                  const counted_cell cells[2]) {
  state->members[state->plan->size - 2] = b;
  quarters row;
  split_into_quarters(state, s, b, cells, &row);
  uint64_t passing[MAX_VECTORS * TILE];
  uint8_t any[TILE];
  const bool errors = !LANES_PERMUTE && state->plan->costs->kind == COST_ERRORS;
  if (errors && row.counts_second) {
    bound_row(state, s, &row, true, TERM_ERRORS, passing, any);
  } else if (errors) {
    bound_row(state, s, &row, false, TERM_ERRORS, passing, any);
  } else if (row.counts_second) {
    bound_row(state, s, &row, true, TERM_COARSE, passing, any);
  } else {
    bound_row(state, s, &row, false, TERM_COARSE, passing, any);
  }
  for (ptrdiff_t c = row.counted.from, to = row.counted.to; c < to; c++) {
    for (int32_t p = 0; __builtin_expect(any[c], 0) && p < s.planes; p++) {
      const uint64_t left = passing[(ptrdiff_t)p * TILE + c] &
                            open_bits(state, s, state->members[0])[p] & open_bits(state, s, b)[p] &
                            open_bits(state, s, state->c_first + (int32_t)c)[p];
      if (left != 0) {
        offer_scaled(state, &row, c, p, left);
      }
    }
  }
}

// The smaller cell of the prefix is counted. A search of pairs has an empty one.
KERNEL_INLINE void run_scaled_prefix(scan *state, const shape s) {
  static const uint64_t no_samples[NARROW_WORDS] = {0};
  const bool pairs = state->plan->size == 2;
  const int32_t a = state->members[0], level = pairs ? 0 : rarer_level(state, a);
  counted_cell cells[] = {
      cell_at(state, s, 0, pairs ? no_samples : mask_at(state, a, level)),
      cell_at(state, s, 1, pairs ? state->whole.mask : mask_at(state, a, 1 - level))};
  const counted_cell whole = cell_at(state, s, -1, state->whole.mask);
  const slot_ranges slots = slots_from(state, first_b(state));
  count_cell_ones(state, s, &slots, 2, &cells[0]);
  for (int32_t r = 0; r < slots.count; r++) {
    for (int32_t at = slots.range[r].from * s.planes; at < slots.range[r].to * s.planes; at++) {
      cells[1].ones[at] = whole.ones[at] - cells[0].ones[at];
    }
  }
  for (int32_t at = 0; at < SLOTS / LANES; at++) {
    cells[1].sizes[at] = whole.sizes[at] - cells[0].sizes[at];
  }
  for (int32_t p = 0; p < s.planes; p++) {
    cells[1].totals[p] = singles_at(state, s, -1, 0)[p] - cells[0].totals[p];
  }
  for (int32_t b = first_b(state); b < state->b_end; b++) {
    if (pairs) {
      count_scaled_pairs(state, s, b);
    }
    run_scaled_row(state, s, b, cells);
  }
}

KERNEL_INLINE void run_scaled_stage(scan *state, const int32_t vectors, const scan_stage stage) {
  const shape s = {FORM_SCALED, 2, vectors, NULL};
  if (stage == STAGE_START) {
    start_scaled_block(state, s);
  } else if (stage == STAGE_TILE) {
    start_scaled_tile(state, s);
  } else {
    run_scaled_prefix(state, s);
  }
}

KERNEL_FUNCTION void run_scaled(scan *state, const scan_stage stage) {
  const int32_t vectors = state->plan->vectors;
  if (vectors == 1) {
    run_scaled_stage(state, 1, stage);
  } else if (vectors == 2 || 2 * LANES == MAX_LANES) {
    run_scaled_stage(state, 2, stage);
  } else if (vectors == 3) {
    run_scaled_stage(state, 3, stage);
  } else {
    run_scaled_stage(state, MAX_VECTORS, stage);
  }
}

#endif
#endif
