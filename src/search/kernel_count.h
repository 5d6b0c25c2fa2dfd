// The kernel's counting. To count every lane's samples under a mask, each chunk of the mask is
// looked up in a table of lane vectors and the rows are added. Tables are built over the samples of
// one cell of the prefix, so a triple looks up half of the samples at most. Only pairs of levels
// above 0 are counted, and only in the smaller cells: the rest follows by subtraction.
#ifndef TEMPOGRN_SEARCH_KERNEL_COUNT_H
#define TEMPOGRN_SEARCH_KERNEL_COUNT_H

#include "lanes.h"
#include "scan.h"

enum { MAX_PLANES = MAX_LEVELS * MAX_LEVELS };

// An index counts in units that an address can scale, so that 16 bits reach every table.
enum { INDEX_UNIT = 8, UNITS_PER_ROW = VECTOR_BYTES / INDEX_UNIT };

// What one pass over the slots counts: the samples at `level` of each slot's candidate that are
// also at `b_level` of the candidate in `b_slot`. A `b_level` of 0 sets no second condition, and
// one of NOT_ONE asks for the samples where that candidate is not at level 1.
enum { NOT_ONE = -1 };

typedef struct {
  int32_t level, b_level, b_slot, from, to;
} count_request;

typedef void (*slot_counter)(const scan *state, const prefix_cell *cell,
                             const count_request *request, lanes *out);

// A constant in the inner loops, so that their loops over levels and planes unroll.
typedef struct {
  scan_form form;
  int32_t levels, planes;
  slot_counter count;
} shape;

KERNEL_INLINE void set_samples(lane *plane, const shape s, const int32_t word, uint64_t mask,
                               const lane value) {
  for (; mask != 0; mask &= mask - 1) {
    plane[(ptrdiff_t)(64 * word + __builtin_ctzll(mask)) * s.planes * LANES] = value;
  }
}

KERNEL_INLINE int32_t slot_of_b(const scan *state, const int32_t b) {
  return b - state->b_first + (state->b_first == state->c_first ? 0 : TILE);
}

// [slot][plane]: the counts of a cell at one level of a candidate. Cell -1 is all samples.
KERNEL_INLINE lanes *singles_at(const scan *state, const shape s, const int32_t cell,
                                const int32_t level) {
  return (lanes *)state->singles + (ptrdiff_t)((cell + 1) * s.levels + level) * SLOTS * s.planes;
}

// A row of joint counts, for one b, is [level of b - 1][level of c - 1][slot of c][plane].
KERNEL_INLINE ptrdiff_t joint_at(const shape s, const int32_t b_level, const int32_t c_level) {
  return (ptrdiff_t)((b_level - 1) * (s.levels - 1) + c_level - 1) * TILE * s.planes;
}

KERNEL_INLINE lanes *joint_row(void *rows, const shape s, const int32_t row) {
  return (lanes *)rows + row * joint_at(s, s.levels, 1);
}

// A search of pairs has one prefix, so it has no use for a store of pair counts.
KERNEL_INLINE lanes *pair_row(const scan *state, const shape s, const int32_t b) {
  return joint_row(state->pairs, s, state->plan->size == 2 ? 0 : b - state->b_first);
}

// [slot]: which samples of a chunk each candidate has at `level`, times the bytes of a vector.
KERNEL_INLINE uint16_t *indexes_at(const scan *state, const shape s, const int32_t chunk,
                                   const int32_t level) {
  return state->indexes + (ptrdiff_t)(chunk * (s.levels - 1) + level - 1) * SLOTS;
}

// [index][plane]
KERNEL_INLINE lanes *table_at(const scan *state, const shape s, const int32_t chunk) {
  return (lanes *)state->tables + ((ptrdiff_t)chunk << state->plan->chunk_bits) * s.planes;
}

// Finds the prefix's cells that hold samples, sorts them, and gives each a place for its tables.
KERNEL_INLINE void split_by_prefix(scan *state, const shape s) {
  const profiles *const candidates = state->plan->candidates;
  const int32_t size = state->plan->size - 2, patterns = cell_count(s.levels, size);
  const uint64_t *prefix[MAX_SET];
  for (int32_t m = 0; m < size; m++) {
    prefix[m] = profile_at(candidates, state->members[m]);
  }
  // A key is a cell's size and then its number, so no two are equal.
  int32_t keys[MAX_PREFIX_CELLS] = {0};
  uint64_t *const all_masks = state->cell_masks;
  for (int32_t word = 0; word < candidates->words; word++) {
    uint64_t masks[MAX_PREFIX_CELLS];
    split_word(prefix, size, s.levels, candidates->words, word, masks);
    for (int32_t cell = 0; cell < patterns; cell++) {
      const uint64_t mask = masks[cell] & state->whole.mask[word];
      all_masks[cell * candidates->words + word] = mask;
      keys[cell] += count_bits(mask) * MAX_PREFIX_CELLS + (word == 0 ? cell : 0);
    }
  }
  int32_t empty = 0;
  for (int32_t cell = 0; cell < patterns; cell++) {
    empty += keys[cell] < MAX_PREFIX_CELLS;
  }
  for (int32_t cell = 0; cell < patterns; cell++) {
    int32_t rank = -empty;
    for (int32_t other = 0; other < patterns; other++) {
      rank += keys[other] < keys[cell];
    }
    prefix_cell *const place = &state->cells[rank < 0 ? patterns + rank : rank];
    place->mask = all_masks + (ptrdiff_t)cell * candidates->words;
    place->size = keys[cell] / MAX_PREFIX_CELLS;
  }
  state->cell_count = patterns - empty;
  const int32_t tabulated = s.form == FORM_SUBSETS ? 0 : state->cell_count;
  for (int32_t cell = 0, chunk = state->whole.chunks; cell < tabulated; cell++) {
    state->cells[cell].first_chunk = chunk;
    state->cells[cell].chunks = chunks_for(state->plan, state->cells[cell].size);
    chunk += state->cells[cell].chunks;
  }
}

KERNEL_INLINE void list_samples(scan *state, const prefix_cell *cell) {
  int32_t *next = state->sample_list;
  for (int32_t word = 0; word < state->plan->candidates->words; word++) {
    for (uint64_t left = cell->mask[word]; left != 0; left &= left - 1) {
      *next++ = 64 * word + __builtin_ctzll(left);
    }
  }
}

KERNEL_INLINE int32_t chunk_size(const scan *state, const prefix_cell *cell, const int32_t chunk) {
  const int32_t bits = state->plan->chunk_bits, left = cell->size - chunk * bits;
  return left < bits ? left : bits;
}

// Every table has at least this many bits, whose rows are written without a loop. Where a chunk has
// fewer samples, the further rows are not read.
enum { FIRST_BITS = 3, FIRST_ROWS = 1 << FIRST_BITS };

// Needs list_samples(). Each row is an earlier row plus one sample.
KERNEL_INLINE void build_tables(scan *state, const shape s, const prefix_cell *cell) {
  const lanes *const samples = state->samples;
  for (int32_t chunk = 0; chunk < cell->chunks; chunk++) {
    const int32_t *const list = state->sample_list + (ptrdiff_t)chunk * state->plan->chunk_bits;
    const int32_t bits = chunk_size(state, cell, chunk);
    for (ptrdiff_t p = 0; p < s.planes; p++) {
      lanes *const table = table_at(state, s, cell->first_chunk + chunk) + p;
      lanes first[FIRST_ROWS] = {{0}};
      UNROLLED for (int32_t row = 1; row < FIRST_ROWS; row++) {
        const int32_t bit = __builtin_ctz((uint32_t)row);
        first[row] = first[row & (row - 1)] + samples[list[bit < bits ? bit : 0] * s.planes + p];
      }
      lanes base = {0};
      for (ptrdiff_t from = 0;;) {
        UNROLLED for (ptrdiff_t row = 0; row < FIRST_ROWS; row++) {
          table[(from + row) * s.planes] = base + first[row];
        }
        from += FIRST_ROWS;
        if (from >> bits != 0) {
          break;
        }
        const int32_t sample = list[__builtin_ctz((uint32_t)from)];
        base = table[(from & (from - 1)) * s.planes] + samples[sample * s.planes + p];
      }
    }
  }
}

// Needs list_samples(). `from` and `to` are slots of the range that starts at candidate `first`.
KERNEL_INLINE void build_indexes(scan *state, const shape s, const prefix_cell *cell,
                                 const int32_t first, const int32_t from, const int32_t to) {
  const scan_plan *const plan = state->plan;
  for (int32_t chunk = 0; chunk < cell->chunks; chunk++) {
    const int32_t *const samples = state->sample_list + (ptrdiff_t)chunk * plan->chunk_bits;
    for (int32_t slot = from - from % PAIRS; slot < to; slot += PAIRS) {
      byte_pairs both = {0}, flags;
      for (int32_t bit = chunk_size(state, cell, chunk) - 1; bit >= 0; bit--) {
        memcpy(&flags, levels_at(plan, samples[bit]) + first + slot % TILE, sizeof flags);
        both += both + flags;
      }
      for (int32_t level = 1; level < s.levels; level++) {
        const byte_pairs index = (level == 1 ? both & 0xff : both >> 8) * VECTOR_BYTES;
        memcpy(indexes_at(state, s, cell->first_chunk + chunk, level) + slot, &index, sizeof index);
      }
    }
  }
}

enum { CHUNKS_PER_PASS = 4 };

// The look-ups of one pass.
typedef struct {
  const uint8_t *tables[CHUNKS_PER_PASS];
  size_t filters[CHUNKS_PER_PASS];
  const uint16_t *indexes;
} chunk_reader;

// What b leaves of the indexes of a chunk.
KERNEL_INLINE size_t filter_of(const scan *state, const shape s, const count_request request,
                               const int32_t chunk) {
  if (request.b_level == NOT_ONE) {
    return ~(size_t)indexes_at(state, s, chunk, 1)[request.b_slot];
  }
  return request.b_level == 0 ? UINT16_MAX
                              : indexes_at(state, s, chunk, request.b_level)[request.b_slot];
}

KERNEL_INLINE chunk_reader open_chunks(const scan *state, const shape s,
                                       const count_request request, const int32_t first_chunk,
                                       const int32_t chunks) {
  chunk_reader reader = {.indexes = indexes_at(state, s, first_chunk, request.level)};
  UNROLLED for (int32_t k = 0; k < chunks; k++) {
    reader.tables[k] = (const uint8_t *)table_at(state, s, first_chunk + k);
    reader.filters[k] = filter_of(state, s, request, first_chunk + k);
    // Left to itself, GCC narrows the filter and shares the tables' base: four more steps a
    // look-up.
    __asm__("" : "+r"(reader.tables[k]), "+r"(reader.filters[k]));
  }
  return reader;
}

KERNEL_INLINE void read_chunks(const chunk_reader *reader, const shape s, const int32_t chunks,
                               const ptrdiff_t slot, lanes *sum) {
  const ptrdiff_t chunk_stride = (ptrdiff_t)(s.levels - 1) * SLOTS;
  UNROLLED for (int32_t k = 0; k < chunks; k++) {
    const size_t index = reader->indexes[k * chunk_stride + slot] & reader->filters[k];
    UNROLLED for (int32_t p = 0; p < s.planes; p++) {
      sum[p] += ((const lanes *)(reader->tables[k] + index * (size_t)s.planes))[p];
    }
  }
}

KERNEL_INLINE void add_chunks(const scan *state, const shape s, const count_request request,
                              const int32_t first_chunk, const int32_t chunks, const bool first,
                              lanes *out) {
  const chunk_reader reader = open_chunks(state, s, request, first_chunk, chunks);
  for (ptrdiff_t slot = request.from; slot < request.to; slot++) {
    lanes sum[MAX_PLANES];
    UNROLLED for (int32_t p = 0; p < s.planes; p++) {
      sum[p] = first ? (lanes){0} : out[slot * s.planes + p];
    }
    read_chunks(&reader, s, chunks, slot, sum);
    UNROLLED for (int32_t p = 0; p < s.planes; p++) {
      out[slot * s.planes + p] = sum[p];
    }
  }
}

// out[slot][plane]
KERNEL_INLINE void count_slots(const scan *state, const shape s, const prefix_cell *cell,
                               const count_request request, lanes *out) {
  const int32_t odd = (cell->chunks - 1) % CHUNKS_PER_PASS + 1, start = cell->first_chunk;
  if (odd == 1) {
    add_chunks(state, s, request, start, 1, true, out);
  } else if (odd == 2) {
    add_chunks(state, s, request, start, 2, true, out);
  } else if (odd == 3) {
    add_chunks(state, s, request, start, 3, true, out);
  } else {
    add_chunks(state, s, request, start, CHUNKS_PER_PASS, true, out);
  }
  for (int32_t chunk = odd; chunk < cell->chunks; chunk += CHUNKS_PER_PASS) {
    add_chunks(state, s, request, start + chunk, CHUNKS_PER_PASS, false, out);
  }
}

#define COUNTER(name, levels, planes)                                                              \
  KERNEL_FUNCTION void name(const scan *state, const prefix_cell *cell,                            \
                            const count_request *request, lanes *out) {                            \
    count_slots(state, (shape){FORM_EVERY, levels, planes, NULL}, cell, *request, out);            \
  }

COUNTER(count_1, 2, 1)
COUNTER(count_2, 2, 2)
COUNTER(count_3, 3, 3)
COUNTER(count_4, 2, 4)
COUNTER(count_9, 3, 9)

// The slots in use from `b` on: the c range and then, where it is another, the b range.
typedef struct {
  int32_t count;
  struct {
    int32_t first, from, to;
  } range[2];
} slot_ranges;

KERNEL_INLINE slot_ranges slots_from(const scan *state, const int32_t b) {
  const int32_t c_slots = state->c_end - state->c_first, b_slot = slot_of_b(state, b);
  if (state->b_first == state->c_first) {
    return (slot_ranges){1, {{state->c_first, b_slot, c_slots}}};
  }
  return (slot_ranges){
      2, {{state->c_first, 0, c_slots}, {state->b_first, b_slot, slot_of_b(state, state->b_end)}}};
}

// Needs list_samples() and build_tables().
KERNEL_INLINE void count_singles(scan *state, const shape s, const prefix_cell *cell,
                                 const int32_t cell_number, const slot_ranges *slots) {
  lanes total[MAX_PLANES] = {{0}};
  for (int32_t chunk = 0; chunk < cell->chunks; chunk++) {
    const ptrdiff_t all = ((ptrdiff_t)1 << chunk_size(state, cell, chunk)) - 1;
    for (int32_t p = 0; p < s.planes; p++) {
      total[p] += table_at(state, s, cell->first_chunk + chunk)[all * s.planes + p];
    }
  }
  for (int32_t r = 0; r < slots->count; r++) {
    const int32_t from = slots->range[r].from, to = slots->range[r].to;
    build_indexes(state, s, cell, slots->range[r].first, from, to);
    for (int32_t level = 1; level < s.levels; level++) {
      s.count(state, cell, &(count_request){level, 0, 0, from, to},
              singles_at(state, s, cell_number, level));
    }
    const lanes *const ones = singles_at(state, s, cell_number, 1);
    const lanes *const tops = singles_at(state, s, cell_number, s.levels - 1);
    lanes *const zeros = singles_at(state, s, cell_number, 0);
    for (int32_t at = from * s.planes; at < to * s.planes; at += s.planes) {
      for (int32_t p = 0; p < s.planes; p++) {
        zeros[at + p] = total[p] - ones[at + p] - (s.levels > 2 ? tops[at + p] : (lanes){0});
      }
    }
  }
}

KERNEL_INLINE void count_cell(scan *state, const shape s, const int32_t cell,
                              const slot_ranges *slots) {
  list_samples(state, &state->cells[cell]);
  build_tables(state, s, &state->cells[cell]);
  count_singles(state, s, &state->cells[cell], cell, slots);
}

KERNEL_INLINE void derive_last_singles(scan *state, const shape s, const slot_ranges *slots) {
  const int32_t last = state->cell_count - 1;
  const ptrdiff_t cell_stride = singles_at(state, s, 0, 0) - singles_at(state, s, -1, 0);
  for (int32_t level = 0; level < s.levels; level++) {
    const lanes *const whole = singles_at(state, s, -1, level);
    lanes *const out = singles_at(state, s, last, level);
    for (int32_t r = 0; r < slots->count; r++) {
      for (int32_t at = slots->range[r].from * s.planes; at < slots->range[r].to * s.planes; at++) {
        lanes rest = whole[at];
        for (int32_t cell = 0; cell < last; cell++) {
          rest -= whole[(cell + 1) * cell_stride + at];
        }
        out[at] = rest;
      }
    }
  }
}

KERNEL_INLINE void count_joints(const scan *state, const shape s, const prefix_cell *cell,
                                const int32_t b, lanes *row) {
  count_request request = {0, 0, slot_of_b(state, b), first_c(state, b) - state->c_first,
                           state->c_end - state->c_first};
  for (request.b_level = 1; request.b_level < s.levels; request.b_level++) {
    for (request.level = 1; request.level < s.levels; request.level++) {
      s.count(state, cell, &request, row + joint_at(s, request.b_level, request.level));
    }
  }
}

// For two levels. A row that is counted at the rarer level of b reads fewer rows of the tables.
KERNEL_INLINE int32_t rarer_level(const scan *state, const int32_t b) {
  const profiles *const candidates = state->plan->candidates;
  int32_t zeros = 0;
  for (int32_t word = 0; word < candidates->words; word++) {
    zeros += count_bits(profile_at(candidates, b)[word]);
  }
  return 2 * zeros > candidates->samples;
}

KERNEL_INLINE count_request row_request(const scan *state, const int32_t b, const int32_t level) {
  return (count_request){1, level == 1 ? 1 : NOT_ONE, slot_of_b(state, b),
                         first_c(state, b) - state->c_first, state->c_end - state->c_first};
}

KERNEL_INLINE void count_cells_of_row(scan *state, const shape s, const int32_t b) {
  for (int32_t cell = 0; cell < state->cell_count - 1; cell++) {
    count_joints(state, s, &state->cells[cell], b, joint_row(state->joints, s, cell));
  }
}

#endif
