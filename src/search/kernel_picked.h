// Counting on a long course in byte lanes, for planes of 0 and 1 and candidates of two levels.
//
// There the tables of kernel_count.h outgrow the first cache, though b rules out most of their
// samples. So each row picks the samples that it needs, and indexes only those, in chunks. A chunk
// becomes a small table of counts; or, where bytes can be permuted, just each lane's own bits.
#ifndef TEMPOGRN_SEARCH_KERNEL_PICKED_H
#define TEMPOGRN_SEARCH_KERNEL_PICKED_H

#include "kernel_count.h"

#if LANES_SHUFFLE

// A pass over the slots takes at most PASS_CHUNKS chunks. A table of counts has two planes in the
// halves of each byte, which hold the sum of NIBBLE_CHUNKS chunks.
enum {
  PICKED_BITS = LANES_PERMUTE ? 6 : 4,
  PICKED_ROWS = LANES_PERMUTE ? 1 : 1 << PICKED_BITS,
  PASS_CHUNKS = LANES_PERMUTE ? 6 : 9,
  NIBBLE_CHUNKS = 3
};

// Lists the samples in both masks without a branch, and returns how many chunks they fill. The last
// is padded with the sample past the end, which is 0 in every lane and candidate.
KERNEL_INLINE int32_t pick_samples(const scan_plan *plan, const uint64_t *first,
                                   const uint64_t *second, uint8_t *list) {
  uint8_t *next = list;
  for (int32_t word = 0, words = plan->candidates->words; word < words; word++) {
    next += list_bits(first[word] & second[word], (uint8_t)(64 * word), plan->set_bits, next);
  }
  memset(next, plan->candidates->samples, 8);
  return ((int32_t)(next - list) + PICKED_BITS - 1) / PICKED_BITS;
}

#if LANES_PERMUTE
// These stay in registers.
KERNEL_INLINE void tabulate_chunks(const shape s, const lanes *samples, const uint8_t *list,
                                   const int32_t chunks, lanes *tables) {
  UNROLLED for (ptrdiff_t chunk = 0; chunk < chunks; chunk++, list += PICKED_BITS) {
    UNROLLED for (ptrdiff_t p = 0; p < s.planes; p++) {
      lanes bits = {0};
      UNROLLED for (int32_t bit = PICKED_BITS - 1; bit >= 0; bit--) {
        bits += bits + samples[(ptrdiff_t)list[bit] * s.planes + p];
      }
      tables[chunk * s.planes + p] = bits;
    }
  }
}

KERNEL_INLINE lanes count_lane_bits(const lanes *common_bits, const lanes bits) {
  return lanes_permute(common_bits[63], bits);
}

KERNEL_INLINE uint16_t index_step(const shape s) {
  (void)s;
  return 1;
}

KERNEL_INLINE void look_up_chunks(const lanes *common_bits, const shape s, const lanes *tables,
                                  const int32_t chunks, const uint8_t *indexes, lanes *sums) {
  UNROLLED for (ptrdiff_t chunk = 0; chunk < chunks; chunk++) {
    UNROLLED for (int32_t p = 0; p < s.planes; p++) {
      sums[p] += lanes_permute(common_bits[indexes[chunk * TILE]], tables[chunk * s.planes + p]);
    }
  }
}
#else
KERNEL_INLINE ptrdiff_t packed_planes(const shape s) {
  return (s.planes + 1) / 2;
}

KERNEL_INLINE void tabulate_chunks(const shape s, const lanes *samples, const uint8_t *list,
                                   const int32_t chunks, lanes *tables) {
  for (ptrdiff_t chunk = 0; chunk < chunks; chunk++, list += PICKED_BITS) {
    lanes *const table = tables + chunk * PICKED_ROWS * packed_planes(s);
    UNROLLED for (ptrdiff_t p = 0; p < s.planes; p += 2) {
      lanes of[PICKED_BITS];
      UNROLLED for (int32_t bit = 0; bit < PICKED_BITS; bit++) {
        const lanes *const planes = samples + (ptrdiff_t)list[bit] * s.planes + p;
        of[bit] = p + 1 < s.planes ? planes[0] + (lanes)((byte_pairs)planes[1] << 4) : planes[0];
      }
      const lanes lows[] = {{0}, of[0], of[1], of[0] + of[1]};
      const lanes highs[] = {{0}, of[2], of[3], of[2] + of[3]};
      _Pragma("GCC unroll 16") for (ptrdiff_t row = 0; row < PICKED_ROWS; row++) {
        table[row * packed_planes(s) + p / 2] = lows[row % 4] + highs[row / 4];
      }
    }
  }
}

KERNEL_INLINE lanes count_lane_bits(const lanes *common_bits, const lanes bits) {
  return lanes_shuffle(lanes_table((const uint8_t *)(common_bits + 63 * 64 / LANES)), bits);
}

// From one row to the next, an index rises by a step that leaves it a byte.
KERNEL_INLINE uint16_t index_step(const shape s) {
  return (uint16_t)(packed_planes(s) * UNITS_PER_ROW);
}

KERNEL_INLINE void look_up_chunks(const lanes *common_bits, const shape s, const lanes *tables,
                                  const int32_t chunks, const uint8_t *indexes, lanes *sums) {
  (void)common_bits;
  UNROLLED for (ptrdiff_t first = 0; first < chunks; first += NIBBLE_CHUNKS) {
    UNROLLED for (ptrdiff_t p = 0; p < s.planes; p += 2) {
      lanes both = {0};
      UNROLLED for (ptrdiff_t chunk = first; chunk < first + NIBBLE_CHUNKS; chunk++) {
        if (chunk < chunks) {
          const uint8_t *const table =
              (const uint8_t *)(tables + chunk * PICKED_ROWS * packed_planes(s));
          const size_t offset = (size_t)indexes[chunk * TILE] * (VECTOR_BYTES / UNITS_PER_ROW);
          both += ((const lanes *)(table + offset))[p / 2];
        }
      }
      sums[p] += p + 1 < s.planes ? both & 15 : both;
      if (p + 1 < s.planes) {
        sums[p + 1] += (lanes)((byte_pairs)both >> 4) & 15;
      }
    }
  }
}
#endif

// The slots `from` and `to` of the range that starts at candidate `first`; and by slot, the picked
// samples at which that candidate is 1. A lane's `counts`, [slot][plane], begin from `start`.
typedef struct {
  ptrdiff_t first, from, to;
  lane start;
  lanes *counts, *sizes;
} picked_row;

// One pass. The `first` begins from the row's `start`, and a later one adds to what is there.
KERNEL_INLINE void add_picked(const scan *state, const shape s, const uint8_t *list,
                              const int32_t chunks, const bool first, const picked_row *row) {
  const scan_plan *const plan = state->plan;
  const ptrdiff_t from = row->from, to = row->to, stride = (ptrdiff_t)plan->sample_stride;
  const lanes *const common_bits = (const lanes *)plan->common_bits;
  lanes *restrict const counts = row->counts;
  lanes tables[PASS_CHUNKS * PICKED_ROWS * MAX_VECTORS];
  lanes indexes[PASS_CHUNKS][TILE / LANES];
  for (ptrdiff_t part = from / LANES; part * LANES < to; part++) {
    const uint8_t *const ones = plan->ones_by_sample + row->first + part * LANES;
    lanes size = first ? (lanes){0} : row->sizes[part];
    for (ptrdiff_t chunk = 0; chunk < chunks; chunk++) {
      lanes bits = {0};
      UNROLLED for (int32_t bit = PICKED_BITS - 1; bit >= 0; bit--) {
        bits += bits + *(const lanes *)(ones + list[chunk * PICKED_BITS + bit] * stride);
      }
      size += count_lane_bits(common_bits, bits);
      // No byte carries into the next.
      indexes[chunk][part] = (lanes)((byte_pairs)bits * index_step(s));
    }
    row->sizes[part] = size;
  }
  tabulate_chunks(s, state->samples, list, chunks, tables);
  const lanes start = (lanes){0} + row->start;
  for (ptrdiff_t c = from; c < to; c++) {
    lanes sums[MAX_VECTORS];
    UNROLLED for (int32_t p = 0; p < s.planes; p++) {
      sums[p] = first ? start : counts[c * s.planes + p];
    }
    look_up_chunks(common_bits, s, tables, chunks, (const uint8_t *)indexes + c, sums);
    UNROLLED for (int32_t p = 0; p < s.planes; p++) {
      counts[c * s.planes + p] = sums[p];
    }
  }
}

// The odd chunks come first, so that each pass is a loop of a fixed length.
KERNEL_INLINE void count_in_passes(const scan *state, const shape s, const uint64_t *first_mask,
                                   const uint64_t *second_mask, const picked_row *row) {
  uint8_t list[64 * (NARROW_WORDS + 1)];
  const int32_t chunks = pick_samples(state->plan, first_mask, second_mask, list);
  const int32_t odd = chunks == 0 ? 1 : (chunks - 1) % PASS_CHUNKS + 1;
  UNROLLED for (int32_t count = 1; count <= PASS_CHUNKS; count++) {
    if (count == odd) {
      add_picked(state, s, list, count, true, row);
    }
  }
  for (ptrdiff_t chunk = odd; chunk < chunks; chunk += PASS_CHUNKS) {
    add_picked(state, s, list + chunk * PICKED_BITS, PASS_CHUNKS, false, row);
  }
}

#define PICKED_COUNTER(name, planes)                                                               \
  KERNEL_FUNCTION void name(const scan *state, const uint64_t *first_mask,                         \
                            const uint64_t *second_mask, const picked_row *row) {                  \
    count_in_passes(state, (shape){FORM_EVERY, 2, planes, NULL}, first_mask, second_mask, row);    \
  }

PICKED_COUNTER(count_picked_1, 1)
PICKED_COUNTER(count_picked_2, 2)
PICKED_COUNTER(count_picked_3, 3)
PICKED_COUNTER(count_picked_4, 4)

// Fills a row from the samples in both masks.
KERNEL_INLINE void count_picked(const scan *state, const shape s, const uint64_t *first_mask,
                                const uint64_t *second_mask, const picked_row row) {
  (s.planes == 1   ? count_picked_1
   : s.planes == 2 ? count_picked_2
   : s.planes == 3 ? count_picked_3
                   : count_picked_4)(state, first_mask, second_mask, &row);
}

// The candidates c that follow b.
KERNEL_INLINE picked_row row_after(const scan *state, const int32_t b, const lane start,
                                   lanes *counts, lanes *sizes) {
  return (picked_row){state->c_first,
                      first_c(state, b) - state->c_first,
                      state->c_end - state->c_first,
                      start,
                      counts,
                      sizes};
}

KERNEL_INLINE const uint64_t *mask_at(const scan *state, const int32_t candidate,
                                      const int32_t level) {
  const profiles *const candidates = state->plan->candidates;
  return profile_at(candidates, candidate) + (ptrdiff_t)level * candidates->words;
}

#endif
#endif
