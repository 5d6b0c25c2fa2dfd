// Walks the sets: tile by tile, and within a tile prefix by prefix.
#include <string.h>

#include "kernels.h"

static int32_t smaller(const int32_t a, const int32_t b) {
  return a < b ? a : b;
}

static int32_t chunks_for(const scan_plan *plan, const int32_t samples) {
  return (samples + plan->chunk_bits - 1) / plan->chunk_bits;
}

void scan_layout(scan *state, const scan_plan *plan, arena *memory) {
  state->plan = plan;
  if (plan->form == FORM_EVERY) {
    return;
  }
  const profiles *const candidates = plan->candidates;
  const size_t vector = (size_t)plan->kernel->vector_bytes, planes = (size_t)plan->planes;
  const size_t levels = (size_t)candidates->levels, tile = (size_t)plan->tile;
  const size_t cells = (size_t)cell_count(candidates->levels, plan->size - 2);
  const size_t chunks = 2 * (size_t)chunks_for(plan, candidates->samples) + cells;
  const size_t joint_row = (levels - 1) * (levels - 1) * tile * planes;
  const size_t pair_rows = plan->size == 2 ? 1 : (size_t)smaller(plan->tile, candidates->count);

  state->samples = arena_take(memory, (size_t)candidates->samples * planes, vector);
  state->open = arena_take(memory, (size_t)candidates->count, vector);
  state->tables = arena_take(memory, (chunks << plan->chunk_bits) * planes, vector);
  state->singles = arena_take(memory, (cells + 1) * levels * 2 * tile * planes, vector);
  state->joints = arena_take(memory, cells * joint_row, vector);
  state->pairs = arena_take(memory, pair_rows * joint_row, vector);
  state->scores = arena_take(memory, tile, vector);
  state->bars = arena_take(memory, BAR_VECTORS, vector);
  state->indexes = arena_take(memory, chunks * (levels - 1) * 2 * tile, sizeof(uint16_t));
  state->sample_list = arena_take(memory, (size_t)candidates->samples, sizeof(int32_t));
  state->whole.mask = arena_take(memory, (size_t)candidates->words, sizeof(uint64_t));
  for (size_t cell = 0; cell < cells; cell++) {
    state->cells[cell].mask = arena_take(memory, (size_t)candidates->words, sizeof(uint64_t));
  }
}

static void first_combination(int32_t *members, const int32_t size) {
  for (int32_t m = 0; m < size; m++) {
    members[m] = m;
  }
}

static bool next_combination(int32_t *members, const int32_t size, const int32_t count) {
  for (int32_t m = size - 1; m >= 0; m--) {
    if (members[m] < count - size + m) {
      members[m]++;
      for (int32_t later = m + 1; later < size; later++) {
        members[later] = members[later - 1] + 1;
      }
      return true;
    }
  }
  return false;
}

static void enter_tile(scan *state, const int32_t b_first, const int32_t c_first) {
  state->b_first = b_first;
  state->c_first = c_first;
  state->c_end = smaller(c_first + state->plan->tile, state->reach);
  state->b_end = smaller(b_first + state->plan->tile, state->c_end - 1);
  state->tile_is_new = true;
  first_combination(state->members, state->plan->size - 2);
}

static bool next_tile(scan *state) {
  const int32_t side = state->plan->tile;
  if (state->c_first + side < state->reach) {
    enter_tile(state, state->b_first, state->c_first + side);
  } else if (state->b_first + side < state->reach - 1) {
    enter_tile(state, state->b_first + side, state->b_first + side);
  } else {
    return false;
  }
  return true;
}

void scan_start(scan *state) {
  const scan_plan *const plan = state->plan;
  const profiles *const candidates = plan->candidates;
  state->reach = 0;
  for (int32_t l = 0; l < state->lane_count; l++) {
    scan_lane *const lane = &state->lanes[l];
    state->reach = lane->below > state->reach ? lane->below : state->reach;
    state->lane_samples[l] = 0;
    for (int32_t level = 0; level < candidates->levels; level++) {
      state->lane_samples[l] += level_size(lane->target, level, candidates->words);
    }
    lane->ties = 0;
  }
  state->sets = 1;
  for (int32_t m = 0; m < plan->size; m++) {
    state->sets *= (double)(state->reach - m) / (m + 1);
  }
  state->sets_done = 0;
  state->prefixes_done = 0;
  if (plan->form == FORM_EVERY) {
    first_combination(state->members, plan->size);
    return;
  }
  memset(state->whole.mask, 0, (size_t)candidates->words * sizeof(uint64_t));
  for (int32_t sample = 0; sample < candidates->samples; sample++) {
    state->whole.mask[sample / 64] |= (uint64_t)1 << (sample % 64);
  }
  state->whole.size = candidates->samples;
  state->whole.chunks = chunks_for(plan, candidates->samples);
  plan->kernel->run(state, STAGE_START);
  enter_tile(state, 0, 0);
}

static void swap_cells(prefix_cell *a, prefix_cell *b) {
  const prefix_cell held = *a;
  *a = *b;
  *b = held;
}

// Finds the prefix's cells that hold samples, and gives each but the largest its look-up tables.
static void split_by_prefix(scan *state) {
  const profiles *const candidates = state->plan->candidates;
  const int32_t size = state->plan->size - 2;
  const uint64_t *prefix[MAX_SET];
  for (int32_t m = 0; m < size; m++) {
    prefix[m] = profile_at(candidates, state->members[m]);
  }
  int32_t patterns = 0;
  for (int32_t word = 0; word < candidates->words; word++) {
    uint64_t masks[MAX_PREFIX_CELLS];
    patterns = split_word(prefix, size, candidates->levels, candidates->words, word, masks);
    for (int32_t cell = 0; cell < patterns; cell++) {
      state->cells[cell].mask[word] = masks[cell] & state->whole.mask[word];
    }
  }
  int32_t kept = 0, largest = 0;
  for (int32_t cell = 0; cell < patterns; cell++) {
    state->cells[cell].size = level_size(state->cells[cell].mask, 0, candidates->words);
    if (state->cells[cell].size > 0) {
      swap_cells(&state->cells[kept], &state->cells[cell]);
      largest = state->cells[kept].size > state->cells[largest].size ? kept : largest;
      kept++;
    }
  }
  swap_cells(&state->cells[largest], &state->cells[kept - 1]);
  state->cell_count = kept;
  int32_t chunk = state->whole.chunks;
  for (int32_t cell = 0; cell < kept - 1; cell++) {
    state->cells[cell].first_chunk = chunk;
    state->cells[cell].chunks = chunks_for(state->plan, state->cells[cell].size);
    chunk += state->cells[cell].chunks;
  }
}

static bool step_tiles(scan *state) {
  const scan_plan *const plan = state->plan;
  if (state->prefixes_done++ % state->parts == state->part) {
    if (state->tile_is_new) {
      plan->kernel->run(state, STAGE_TILE);
      state->tile_is_new = false;
    }
    split_by_prefix(state);
    plan->kernel->run(state, STAGE_PREFIX);
  }
  for (int32_t b = first_b(state); b < state->b_end; b++) {
    state->sets_done += state->c_end - first_c(state, b);
  }
  return next_combination(state->members, plan->size - 2, state->b_end - 1) || next_tile(state);
}

static bool step_every(scan *state) {
  enum { SETS_PER_STEP = 64 };
  bool more = true;
  for (int32_t set = 0; more && set < SETS_PER_STEP; set++) {
    if (state->prefixes_done++ % state->parts == state->part) {
      state->plan->kernel->offer_all(state, state->members);
    }
    state->sets_done++;
    more = next_combination(state->members, state->plan->size, state->reach);
  }
  return more;
}

double scan_step(scan *state) {
  if (state->reach < state->plan->size) {
    return 1;
  }
  const bool more = state->plan->form == FORM_EVERY ? step_every(state) : step_tiles(state);
  return more ? state->sets_done / (state->sets + 1) * (1 - 1e-9) : 1;
}
