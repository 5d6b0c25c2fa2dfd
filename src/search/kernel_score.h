// The kernel's scoring for the forms with a plane per level of the target: from the counts of one b
// to a score per c, in state->scores, and their maximum.
#ifndef TEMPOGRN_SEARCH_KERNEL_SCORE_H
#define TEMPOGRN_SEARCH_KERNEL_SCORE_H

#include "kernel_count.h"
#include "kernel_offer.h"

// The running sum of one set's cells, in the way of the form.
typedef struct {
  lanes right;           // FORM_MOST
  lanes recent;          // FORM_ROWS: terms not yet carried, capped, which keeps a lower bound
  byte_pairs both, high; // other bounds in byte lanes: both lanes of a pair added as one number,
                         // and its high lane alone
  int32_t bound[LANES];  // FORM_TABLE
} cell_sum;

#if LANES_SHUFFLE
KERNEL_INLINE lanes look_up_to(const uint8_t *row, lanes count, const int32_t largest) {
#if LANES_PERMUTE
  if (largest < 128) {
    return lanes_permute_row(row, count);
  }
#endif
  lanes term = lanes_look_up(row, count, true);
  if (largest >= 16) {
    term = lanes_look_up(row, count, false);
    for (int32_t first = 16; first <= largest; first += 16) {
      count -= 16;
      term |= lanes_look_up(row + first, count, false);
    }
  }
  return term;
}

KERNEL_INLINE void add_row_term(cell_sum *sum, const uint8_t *row, const lanes count,
                                const int32_t largest) {
  sum->recent = lanes_add_capped(sum->recent, look_up_to(row, count, largest));
}

// The terms of a cell for each level of the given predictor. A count takes the entries of every
// step up to its own, and the later steps give 0, as it has then turned negative. A `large` one
// looks negative from the start, and needs a comparison.
KERNEL_INLINE lanes count_terms(const shape s, const uint8_t *rows, const lanes *counts,
                                const int32_t samples, const bool large) {
  lanes left[MAX_LEVELS][MAX_LEVELS + 1], terms[MAX_LEVELS] = {{0}};
  UNROLLED for (int32_t given = 0; given < s.levels; given++) {
    left[given][s.levels] = (lanes){0};
    UNROLLED for (int32_t y = 0; y < s.levels; y++) {
      left[given][y] = counts[given * s.levels + y];
      left[given][s.levels] += left[given][y];
    }
  }
  int32_t first = 0;
  do {
    const lanes wholes = lanes_table(rows + first), parts = lanes_table(rows + ROW_LENGTH + first);
    UNROLLED for (int32_t given = 0; given < s.levels; given++) {
      UNROLLED for (int32_t y = 0; y <= s.levels; y++) {
        lanes index = left[given][y];
        if (large) {
          index = (index & 0xf) | (lanes)(index < (lane)first);
        } else {
          left[given][y] -= 16;
        }
        terms[given] += lanes_shuffle(y == s.levels ? wholes : parts, index);
      }
    }
    first += 16;
  } while (first <= samples);
  lanes total = {0};
  UNROLLED for (int32_t given = 0; given < s.levels; given++) {
    const lanes term = lanes_subtract_capped(terms[given], (lanes){0} + (lane)s.levels);
    total = lanes_add_capped(total, term);
  }
  return total;
}

// Apart from its caller, the loop has the registers that it needs.
KERNEL_FUNCTION lanes binary_count_terms(const uint8_t *rows, const lanes first, const lanes second,
                                         const lanes third, const lanes fourth,
                                         const int32_t samples) {
  const shape s = {FORM_COUNTS, 2, 4, NULL};
  const lanes counts[] = {first, second, third, fourth};
  return samples > INT8_MAX ? count_terms(s, rows, counts, samples, true)
                            : count_terms(s, rows, counts, samples, false);
}

#if LANES_PERMUTE
// The same in one step, for counts under 128.
KERNEL_INLINE lanes permuted_count_terms(const shape s, const uint8_t *rows, const lanes *counts) {
  lanes total = {0};
  UNROLLED for (int32_t given = 0; given < s.levels; given++) {
    lanes size = {0}, term = {0};
    UNROLLED for (int32_t y = 0; y < s.levels; y++) {
      size += counts[given * s.levels + y];
      term += lanes_permute_row(rows + ROW_LENGTH, counts[given * s.levels + y]);
    }
    term += lanes_permute_row(rows, size);
    total = lanes_add_capped(total, lanes_subtract_capped(term, (lanes){0} + (lane)s.levels));
  }
  return total;
}
#endif

KERNEL_INLINE lanes terms_of_counts(const shape s, const cost_bound *bound, const ptrdiff_t at,
                                    const lanes *counts, const int32_t samples) {
#if LANES_PERMUTE
  if (samples < 128) {
    return permuted_count_terms(s, bound->rows + at, counts);
  }
#endif
  const uint8_t *const steps = bound->steps + at;
  return samples < 16 ? count_terms(s, steps, counts, 15, false)
         : s.levels == 2
             ? binary_count_terms(steps, counts[0], counts[1], counts[2], counts[3], samples)
             : count_terms(s, steps, counts, samples, true);
}

KERNEL_INLINE void add_count_terms(cell_sum *sum, const shape s, const cost_bound *bound,
                                   const lanes *counts, const int32_t samples) {
  const int32_t shift = 31 - __builtin_clz((uint32_t)samples >> (FINEST_COUNT_BITS - 1) | 1);
  const lanes terms = terms_of_counts(s, bound, (ptrdiff_t)2 * shift * ROW_LENGTH, counts, samples);
  sum->both += (byte_pairs)terms << shift;
  sum->high += (byte_pairs)terms >> 8 << shift;
}
#endif

KERNEL_INLINE void carry_terms(cell_sum *sum) {
  sum->both += (byte_pairs)sum->recent;
  sum->high += (byte_pairs)sum->recent >> 8;
  sum->recent = (lanes){0};
}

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

// The look-ups run on a pair's two lanes at once, and over all `planes` of a cell.
KERNEL_INLINE void add_grid_terms(cell_sum *sum, const uint16_t *grid, const lanes *counts,
                                  const int32_t planes) {
  uint16_t cells[4][PAIRS], terms[2][PAIRS];
  UNROLLED for (int32_t p = 0; p < planes; p += 2) {
    const byte_pairs zeros = (byte_pairs)counts[p], ones = (byte_pairs)counts[p + 1];
    const byte_pairs low = zeros << 8 | (ones & 0xff), high = (zeros & 0xff00) | ones >> 8;
    memcpy(cells[p], &low, sizeof low);
    memcpy(cells[p + 1], &high, sizeof high);
  }
  for (int32_t pair = 0; pair < PAIRS; pair++) {
    UNROLLED for (int32_t half = 0; half < 2; half++) {
      terms[half][pair] =
          (uint16_t)(grid[cells[half][pair]] + (planes > 2 ? grid[cells[2 + half][pair]] : 0));
    }
  }
  byte_pairs low, high;
  memcpy(&low, terms[0], sizeof low);
  memcpy(&high, terms[1], sizeof high);
  sum->both += low + (high << 8);
  sum->high += high;
}

// `counts` are the cell's planes. `size` is its samples, and `room` at least that, for any c.
KERNEL_INLINE void add_cell(cell_sum *sum, const shape s, const cost_bound *bound,
                            const lanes *counts, const int32_t size, const int32_t room) {
  if (s.form == FORM_GRID) {
    add_grid_terms(sum, bound->grid, counts, s.planes);
    return;
  }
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
  if (s.form == FORM_COUNTS) {
    add_count_terms(sum, s, bound, counts, size);
  } else if (s.form == FORM_ROWS) {
    const uint8_t *const row = bound->rows + (ptrdiff_t)size * ROW_LENGTH;
    if (s.levels == 2) {
      add_row_term(sum, row, lanes_min(counts[0], counts[1]), room / 2);
    } else {
      UNROLLED for (int32_t y = 0; y < s.levels; y++) {
        add_row_term(sum, row, counts[y], room);
      }
      carry_terms(sum);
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

KERNEL_INLINE bool needs_sizes(const shape s) {
  return s.form == FORM_ROWS || s.form == FORM_COUNTS;
}

// The samples of a prefix cell at one level of b.
typedef struct {
  uint64_t mask[NARROW_WORDS]; // 0 past the last word
  int32_t size;
} b_cell;

// Returns the size of the largest.
KERNEL_INLINE int32_t split_by_b(const scan *state, const shape s, const int32_t b, b_cell *out) {
  const int32_t words = state->plan->candidates->words;
  const uint64_t *const profile = profile_at(state->plan->candidates, b);
  int32_t largest = 0;
  for (int32_t cell = 0; cell < state->cell_count; cell++) {
    for (int32_t level = 0; level < s.levels; level++, out++) {
      *out = (b_cell){0};
      for (int32_t word = 0; word < words; word++) {
        out->mask[word] = state->cells[cell].mask[word] & profile[level * words + word];
        out->size += count_bits(out->mask[word]);
      }
      largest = out->size > largest ? out->size : largest;
    }
  }
  return largest;
}

// What a caller may fix when compiling. `words` may pass the true number. A `room` above 0 is at
// least the size of every b_cell.
typedef struct {
  int32_t cells, words, room;
} row_extent;

// Adds the cells that c makes of `parent`. counts[level of c] is known from level 1 on.
KERNEL_INLINE void add_split(cell_sum *sum, const shape s, const cost_bound *bound,
                             lanes counts[MAX_LEVELS][MAX_PLANES], const lanes *parent_counts,
                             const b_cell *parent, const uint64_t *const *c_levels,
                             const row_extent extent) {
  const int32_t words = needs_sizes(s) ? extent.words : 0;
  int32_t left = needs_sizes(s) ? parent->size : 0;
  const int32_t room = extent.room > 0 ? extent.room : left;
  UNROLLED for (int32_t p = 0; p < s.planes; p++) {
    counts[0][p] = parent_counts[p];
  }
  UNROLLED for (int32_t level = 1; level < s.levels; level++) {
    int32_t size = 0;
    _Pragma("GCC unroll 4") for (int32_t word = 0; word < words; word++) {
      size += count_bits(parent->mask[word] & c_levels[level][word]);
    }
    left -= size;
    UNROLLED for (int32_t p = 0; p < s.planes; p++) {
      counts[0][p] -= counts[level][p];
    }
    add_cell(sum, s, bound, counts[level], size, room);
  }
  add_cell(sum, s, bound, counts[0], left, room);
}

// Where a row's counts lie.
typedef struct {
  const lanes *singles, *joints, *pairs;
  ptrdiff_t b_at;
  const b_cell *b_cells;
  cost_bound bound;
} row_counts;

// `taken` holds the joint counts of the cells so far.
KERNEL_INLINE void add_prefix_cell(cell_sum *sum, const shape s, const row_extent extent,
                                   const row_counts *row, const int32_t cell, const ptrdiff_t c,
                                   const uint64_t *const *c_levels,
                                   lanes taken[MAX_LEVELS - 1][MAX_LEVELS - 1][MAX_PLANES]) {
  const ptrdiff_t level_stride = (ptrdiff_t)SLOTS * s.planes;
  const lanes *const singles = row->singles + (ptrdiff_t)cell * s.levels * level_stride;
  lanes counts[MAX_LEVELS][MAX_LEVELS][MAX_PLANES]; // by level of b and of c
  UNROLLED for (int32_t j = 1; j < s.levels; j++) {
    UNROLLED for (int32_t p = 0; p < s.planes; p++) {
      counts[0][j][p] = singles[j * level_stride + c * s.planes + p];
      UNROLLED for (int32_t i = 1; i < s.levels; i++) {
        const ptrdiff_t at = joint_at(s, i, j) + c * s.planes + p;
        const lanes before = cell == 0 ? (lanes){0} : taken[i - 1][j - 1][p];
        counts[i][j][p] = cell < extent.cells - 1
                              ? row->joints[cell * joint_at(s, s.levels, 1) + at]
                              : row->pairs[at] - before;
        taken[i - 1][j - 1][p] = before + counts[i][j][p];
        counts[0][j][p] -= counts[i][j][p];
      }
    }
  }
  UNROLLED for (int32_t i = 0; i < s.levels; i++) {
    add_split(sum, s, &row->bound, counts[i], singles + i * level_stride + row->b_at,
              &row->b_cells[cell * s.levels + i], c_levels, extent);
    // A byte holds the terms of any cell that a candidate bounds, but the prefix may be empty.
    if (s.form == FORM_ROWS && (extent.room == 0 || i == s.levels - 1)) {
      carry_terms(sum);
    }
  }
}

KERNEL_INLINE lanes score_extent(scan *state, const shape s, const row_extent extent,
                                 const int32_t b, const row_counts *row) {
  const lane_bars bars = *(const lane_bars *)state->bars;
  const int32_t from = first_c(state, b) - state->c_first, to = state->c_end - state->c_first;
  const ptrdiff_t words = state->plan->candidates->words;
  const uint64_t *c_profile = profile_at(state->plan->candidates, first_c(state, b));
  lanes *const scores = state->scores, most = {0};
  lanes taken[MAX_LEVELS - 1][MAX_LEVELS - 1][MAX_PLANES] = {{{{0}}}};
  for (ptrdiff_t c = from; c < to; c++, c_profile += s.levels * words) {
    const uint64_t *const c_levels[] = {c_profile, c_profile + words,
                                        c_profile + (s.levels - 1) * words};
    cell_sum sum = {0};
    if (s.planes == 2 && extent.cells == 2) {
      add_prefix_cell(&sum, s, extent, row, 0, c, c_levels, taken);
      add_prefix_cell(&sum, s, extent, row, 1, c, c_levels, taken);
    } else {
      for (int32_t cell = 0; cell < extent.cells; cell++) {
        add_prefix_cell(&sum, s, extent, row, cell, c, c_levels, taken);
      }
    }
    scores[c] = finish_sum(&sum, s, &bars);
    most = lanes_max(most, scores[c]);
  }
  return most;
}

KERNEL_INLINE lanes score_planes(scan *state, const shape s, const int32_t b, const lanes *pairs) {
  const int32_t cells = state->cell_count, words = state->plan->candidates->words;
  b_cell b_cells[MAX_PREFIX_CELLS * MAX_LEVELS];
  const row_counts row = {singles_at(state, s, 0, 0),
                          state->joints,
                          pairs,
                          (ptrdiff_t)slot_of_b(state, b) * s.planes,
                          b_cells,
                          state->plan->bound};
  const int32_t room = needs_sizes(s) ? split_by_b(state, s, b, b_cells) : 0;
  // Binary triples are most of all work, so they get loops of a fixed length.
  if (s.form == FORM_ROWS && s.levels == 2 && cells == 2) {
    if (room < 32 && words <= 2) {
      return words == 1 ? score_extent(state, s, (row_extent){2, 1, 31}, b, &row)
                        : score_extent(state, s, (row_extent){2, 2, 31}, b, &row);
    }
    return room < 64 ? score_extent(state, s, (row_extent){2, NARROW_WORDS, 63}, b, &row)
                     : score_extent(state, s, (row_extent){2, NARROW_WORDS, 0}, b, &row);
  }
  // And so do pairs with a given predictor, as the posterior has them.
  if (s.form == FORM_COUNTS && s.levels == 2 && cells == 1) {
    return words == 1 ? score_extent(state, s, (row_extent){1, 1, 0}, b, &row)
                      : score_extent(state, s, (row_extent){1, NARROW_WORDS, 0}, b, &row);
  }
  return score_extent(state, s, (row_extent){cells, words, 0}, b, &row);
}

#endif
