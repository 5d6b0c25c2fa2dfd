// Walks the sets: tile by tile, and within a tile prefix by prefix.
#include "scan.h"

#include <string.h>

static int32_t smaller(const int32_t a, const int32_t b) {
  return a < b ? a : b;
}

void scan_layout(scan *state, const scan_plan *plan, arena *memory) {
  state->plan = plan;
  state->single_bits =
      arena_take(memory, plan->size == 1 ? (size_t)plan->candidates->count : 0, sizeof(double));
  if (plan->form == FORM_EVERY) {
    return;
  }
  const profiles *const candidates = plan->candidates;
  const size_t vector = (size_t)plan->kernel->vector_bytes;
  const size_t vectors = (size_t)plan->vectors;
  const size_t planes = (size_t)plane_count(plan, plan->fallback);
  // A triple's groups are split by two members, and those of a larger set by its prefix.
  const int32_t leading = plan->size == 3 ? 2 : plan->size - 2;
  const size_t groups =
      plan->form == FORM_SUBSETS ? (size_t)cell_count(candidates->levels, leading) : 0;
  const size_t levels = (size_t)candidates->levels, tile = (size_t)TILE;
  const size_t cells =
      (size_t)cell_count(candidates->levels, plan->form == FORM_SCALED ? 1 : plan->size - 2);
  const size_t chunks = 2 * (size_t)chunks_for(plan, candidates->samples) + cells;
  const size_t joint_row = (levels - 1) * (levels - 1) * tile * planes;
  const size_t pair_rows = plan->size == 2 ? 1 : (size_t)smaller(TILE, candidates->count);

  state->samples = arena_take(memory, ((size_t)candidates->samples + 1) * (planes + 1), vector);
  state->open = arena_take(memory, (size_t)candidates->count * vectors, vector);
  state->tables = arena_take(
      memory, (chunks << plan->chunk_bits) * planes + (groups << MAX_SUBSET_BITS), vector);
  state->singles = arena_take(memory, (cells + 1) * levels * 2 * tile * planes, vector);
  state->joints = arena_take(memory, cells * joint_row, vector);
  state->pairs = arena_take(memory, pair_rows * joint_row, vector);
  state->scores = arena_take(memory, 2 * tile, vector);
  state->bars = arena_take(memory, BAR_VECTORS * vectors, vector);
  state->indexes = arena_take(memory, chunks * (levels - 1) * 2 * tile, sizeof(uint16_t));
  state->subset_indexes =
      arena_take(memory, groups * levels * (levels + 1) * SUBSET_SLOTS, sizeof(uint16_t));
  state->sample_list = arena_take(memory, (size_t)candidates->samples, sizeof(int32_t));
  state->single_sizes = arena_take(memory, cells * 2 * tile, sizeof(int32_t));
  state->pair_sizes = arena_take(memory, pair_rows * tile, sizeof(int32_t));
  state->whole.mask = arena_take(memory, (size_t)candidates->words, sizeof(uint64_t));
  state->cell_masks = arena_take(memory, cells * (size_t)candidates->words, sizeof(uint64_t));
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
  state->c_end = smaller(c_first + TILE, state->reach);
  state->b_end = smaller(b_first + TILE, state->c_end - 1);
  state->tile_is_new = true;
  first_combination(state->members, state->plan->size - 2);
}

static bool next_tile(scan *state) {
  const int32_t side = TILE;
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
  state->form = plan->form;
  state->filter_cost = state->unfiltered_rows = 0;
  state->coverage = candidates->samples;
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

// The filter may cost as much as the fallback would, which is about one passing lane for a set of
// 32 cells, and more for an entropy. The first sets meet limits that are still high, so they are
// forgiven.
static void drop_weak_filter(scan *state) {
  const scan_plan *const plan = state->plan;
  const double per_set = cell_count(plan->candidates->levels, plan->size) /
                         (plan->costs->kind == COST_ERRORS ? 40.0 : 12.0);
  const double allowed = per_set * (state->sets_done + state->sets / 16) / state->parts;
  if (state->form != plan->fallback && (double)state->filter_cost > allowed) {
    state->form = state->plan->fallback;
    state->plan->kernel->run(state, STAGE_START);
    state->tile_is_new = true;
  }
}

static bool step_tiles(scan *state) {
  const scan_plan *const plan = state->plan;
  if (state->prefixes_done++ % state->parts == state->part) {
    if (state->tile_is_new) {
      plan->kernel->run(state, STAGE_TILE);
      state->tile_is_new = false;
    }
    plan->kernel->run(state, STAGE_PREFIX);
  }
  state->sets_done += sets_of_prefix(state);
  drop_weak_filter(state);
  return next_combination(state->members, plan->size - 2, state->b_end - 1) || next_tile(state);
}

static bool step_every(scan *state) {
  if (state->prefixes_done++ % state->parts == state->part) {
    state->plan->kernel->offer_all(state, state->members);
  }
  state->sets_done++;
  return next_combination(state->members, state->plan->size, state->reach);
}

double scan_step(scan *state) {
  if (state->reach < state->plan->size) {
    return 1;
  }
  // One prefix can take less time than the caller needs to read its clock.
  const double until = state->sets_done + (state->form == FORM_EVERY ? 64 : 2048);
  bool more = true;
  while (more && state->sets_done < until) {
    more = state->form == FORM_EVERY ? step_every(state) : step_tiles(state);
  }
  return more ? state->sets_done / (state->sets + 1) * (1 - 1e-9) : 1;
}
