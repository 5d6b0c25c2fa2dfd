// The kernel's scoring: from the counts of one b to a score per c, in state->scores. Each function
// returns the maximum of those scores.
#ifndef TEMPOGRN_SEARCH_KERNEL_SCORE_H
#define TEMPOGRN_SEARCH_KERNEL_SCORE_H

#include "kernel-count.h"
#include "kernel-sift.h"

// With the target as +1 and -1, a cell's sum is its right answers less its wrong ones, up to sign.
// So no cell sizes are needed, and a missing sample is simply 0.
KERNEL_INLINE lanes signed_score(const lanes joint, const lanes c_ones, const lanes b_ones,
                                 const lanes b_zeros) {
  const lanes c_only = c_ones - joint;
  return lanes_abs(joint) + lanes_abs(b_ones - joint) + lanes_abs(c_only) +
         lanes_abs(b_zeros - c_only);
}

KERNEL_INLINE lanes score_signed(scan *state, const shape s, const int32_t cells, const int32_t b,
                                 const lanes *pairs) {
  const int32_t b_slot = slot_of_b(state, s, b), to = state->c_end - state->c_first;
  const lanes *const joints = state->joints, *const ones = singles_at(state, s, 0, 1);
  const ptrdiff_t cell_stride = singles_at(state, s, 1, 1) - ones;
  lanes *const scores = state->scores;
  lanes b_ones[8], b_zeros[8], most = {0};
  UNROLLED for (int32_t cell = 0; cell < cells; cell++) {
    b_ones[cell] = singles_at(state, s, cell, 1)[b_slot];
    b_zeros[cell] = singles_at(state, s, cell, 0)[b_slot];
  }
  for (ptrdiff_t c = first_c(state, b) - state->c_first; c < to; c++) {
    lanes rest = pairs[c], score = {0};
    UNROLLED for (int32_t cell = 0; cell < cells; cell++) {
      const lanes joint = cell < cells - 1 ? joints[cell * joint_at(s, 2, 1) + c] : rest;
      rest -= joint;
      score += signed_score(joint, ones[cell * cell_stride + c], b_ones[cell], b_zeros[cell]);
    }
    scores[c] = score;
    most = lanes_max(most, score);
  }
  return most;
}

// The running sum of one set's cells, in the way of the form.
typedef struct {
  lanes right;           // FORM_MOST
  byte_pairs both, high; // FORM_ROWS: bytes added in pairs, and the high bytes alone
  int32_t bound[LANES];  // FORM_TABLE
} cell_sum;

#if LANES_SHUFFLE
KERNEL_INLINE void add_row_term(cell_sum *sum, const uint8_t *row, lanes count,
                                const int32_t largest) {
  lanes term = lanes_look_up(row, count, true);
  if (largest >= 16) {
    term = lanes_look_up(row, count, false);
    for (int32_t first = 16; first <= largest; first += 16) {
      count -= 16;
      term |= lanes_look_up(row + first, count, false);
    }
  }
  sum->both += (byte_pairs)term;
  sum->high += (byte_pairs)term >> 8;
}
#endif

KERNEL_FUNCTION void add_pair_terms(int32_t *restrict sums, const cost_bound *bound,
                                    const lanes *counts) {
  for (int32_t l = 0; l < LANES; l++) {
    const size_t zeros = counts[0][l], ones = counts[1][l];
    sums[l] += bound->whole[zeros + ones] - bound->part[zeros] - bound->part[ones];
  }
}

KERNEL_FUNCTION void add_triple_terms(int32_t *restrict sums, const cost_bound *bound,
                                      const lanes *counts) {
  for (int32_t l = 0; l < LANES; l++) {
    const size_t zeros = counts[0][l], ones = counts[1][l], twos = counts[2][l];
    sums[l] += bound->whole[zeros + ones + twos] - bound->part[zeros] - bound->part[ones] -
               bound->part[twos];
  }
}

// `counts` are the cell's planes. `size` is its samples, and `room` at least that, for any c.
KERNEL_INLINE void add_cell(cell_sum *sum, const shape s, const cost_bound *bound,
                            const lanes *counts, const int32_t size, const int32_t room) {
  UNROLLED for (int32_t first = 0; first < s.planes; first += s.levels) {
    const lanes zeros = counts[first], ones = counts[first + 1];
    const lanes tops = counts[first + s.levels - 1];
    if (s.form == FORM_MOST) {
      sum->right +=
          s.levels == 2 ? lanes_max(zeros, ones) : lanes_max(lanes_max(zeros, ones), tops);
    } else if (s.form == FORM_TABLE) {
      (s.levels == 2 ? add_pair_terms : add_triple_terms)(sum->bound, bound, counts + first);
    }
  }
#if LANES_SHUFFLE
  if (s.form == FORM_ROWS) {
    const uint8_t *const row = bound->rows + (ptrdiff_t)size * ROW_LENGTH;
    if (s.levels == 2) {
      add_row_term(sum, row, lanes_min(counts[0], counts[1]), room / 2);
    } else {
      UNROLLED for (int32_t y = 0; y < s.levels; y++) {
        add_row_term(sum, row, counts[y], room);
      }
    }
  }
#else
  (void)size;
  (void)room;
#endif
}

KERNEL_INLINE lanes finish_sum(const cell_sum *sum, const shape s, const lane_bars *bars) {
  if (s.form == FORM_MOST) {
    return sum->right;
  }
  if (s.form == FORM_TABLE) {
    lanes within = {0};
    for (int32_t l = 0; l < LANES; l++) {
      within[l] = sum->bound[l] <= bars->limit[l];
    }
    return within;
  }
  const byte_pairs low = (byte_pairs)bars->limit_low, high = (byte_pairs)bars->limit_high;
  const byte_pairs low_within =
      (byte_pairs)(sum->both - (sum->high << 8) <= ((low & 0xff) | high << 8));
  const byte_pairs high_within = (byte_pairs)(sum->high <= (low >> 8 | (high & 0xff00)));
  return (lanes)((low_within & 0x1) | (high_within & 0x100));
}

// The samples of a prefix cell at one level of b.
typedef struct {
  uint64_t mask[4]; // FORM_ROWS has byte lanes, so 256 samples at most
  int32_t size;
} b_cell;

KERNEL_INLINE void split_by_b(const scan *state, const shape s, const int32_t b, b_cell *out) {
  const int32_t words = state->plan->candidates->words;
  const uint64_t *const profile = profile_at(state->plan->candidates, b);
  for (int32_t cell = 0; cell < state->cell_count; cell++) {
    for (int32_t level = 0; level < s.levels; level++, out++) {
      out->size = 0;
      for (int32_t word = 0; word < words; word++) {
        out->mask[word] = state->cells[cell].mask[word] & profile[level * words + word];
        out->size += count_bits(out->mask[word]);
      }
    }
  }
}

// Adds the cells that c makes of `parent`. counts[level of c] is known from level 1 on.
KERNEL_INLINE void add_split(cell_sum *sum, const shape s, const cost_bound *bound,
                             lanes counts[MAX_LEVELS][MAX_PLANES], const lanes *parent_counts,
                             const b_cell *parent, const uint64_t *c_profile, const int32_t words) {
  const int32_t room = s.form == FORM_ROWS ? parent->size : 0;
  int32_t left = room;
  UNROLLED for (int32_t p = 0; p < s.planes; p++) {
    counts[0][p] = parent_counts[p];
  }
  UNROLLED for (int32_t level = 1; level < s.levels; level++) {
    int32_t size = 0;
    for (int32_t word = 0; s.form == FORM_ROWS && word < words; word++) {
      size += count_bits(parent->mask[word] & c_profile[level * words + word]);
    }
    left -= size;
    UNROLLED for (int32_t p = 0; p < s.planes; p++) {
      counts[0][p] -= counts[level][p];
    }
    add_cell(sum, s, bound, counts[level], size, room);
  }
  add_cell(sum, s, bound, counts[0], left, room);
}

KERNEL_INLINE lanes score_planes(scan *state, const shape s, const int32_t cells,
                                 const int32_t words, const int32_t b, const lanes *pairs) {
  const cost_bound bound = state->plan->bound;
  const lane_bars bars = *(const lane_bars *)state->bars;
  const int32_t from = first_c(state, b) - state->c_first, to = state->c_end - state->c_first;
  const ptrdiff_t b_at = (ptrdiff_t)slot_of_b(state, s, b) * s.planes;
  const lanes *const singles = singles_at(state, s, 0, 0), *const joints = state->joints;
  const ptrdiff_t level_stride = singles_at(state, s, 0, 1) - singles;
  const uint64_t *c_profile = profile_at(state->plan->candidates, first_c(state, b));
  lanes *const scores = state->scores, most = {0};
  b_cell b_cells[MAX_PREFIX_CELLS * MAX_LEVELS];
  if (s.form == FORM_ROWS) {
    split_by_b(state, s, b, b_cells);
  }
  for (ptrdiff_t c = from; c < to; c++, c_profile += (ptrdiff_t)s.levels * words) {
    cell_sum sum = {{0}, {0}, {0}, {0}};
    lanes taken[MAX_LEVELS][MAX_LEVELS][MAX_PLANES]; // by the cells so far
    for (int32_t cell = 0; cell < cells; cell++) {
      const lanes *const cell_singles = singles + (ptrdiff_t)cell * s.levels * level_stride;
      lanes counts[MAX_LEVELS][MAX_LEVELS][MAX_PLANES]; // by level of b and of c
      UNROLLED for (int32_t j = 1; j < s.levels; j++) {
        UNROLLED for (int32_t p = 0; p < s.planes; p++) {
          counts[0][j][p] = cell_singles[j * level_stride + c * s.planes + p];
          UNROLLED for (int32_t i = 1; i < s.levels; i++) {
            const ptrdiff_t at = joint_at(s, i, j) + c * s.planes + p;
            const lanes before = cell == 0 ? (lanes){0} : taken[i][j][p];
            counts[i][j][p] = cell < cells - 1 ? joints[cell * joint_at(s, s.levels, 1) + at]
                                               : pairs[at] - before;
            taken[i][j][p] = before + counts[i][j][p];
            counts[0][j][p] -= counts[i][j][p];
          }
        }
      }
      UNROLLED for (int32_t i = 0; i < s.levels; i++) {
        add_split(&sum, s, &bound, counts[i], cell_singles + i * level_stride + b_at,
                  &b_cells[cell * s.levels + i], c_profile, words);
      }
    }
    scores[c] = finish_sum(&sum, s, &bars);
    most = lanes_max(most, scores[c]);
  }
  return most;
}

#endif
