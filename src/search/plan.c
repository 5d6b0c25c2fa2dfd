// Chooses how a search is counted: the form, the lane width and the kernel.
#include <math.h>

#include "kernels.h"

// A lane keeps its top value to mean "never". A signed sum must also have an absolute value.
enum { NARROW_SAMPLES = 254, NARROW_SIGNED_SUM = 128, WIDE_SAMPLES = 32766 };

// Past this, tables of whole bytes would outgrow the caches.
enum { BYTE_TABLE_SAMPLES = 2048 };

static const scan_kernel *kernel_for(const isa set, const bool narrow) {
  switch (set) {
#if ISA_HAS_AVX
  case ISA_AVX512:
    return narrow ? &kernel_avx512_narrow : &kernel_avx512_wide;
  case ISA_AVX2:
    return narrow ? &kernel_avx2_narrow : &kernel_avx2_wide;
#endif
#if ISA_HAS_NEON
  case ISA_NEON:
    return narrow ? &kernel_neon_narrow : &kernel_neon_wide;
#endif
  default:
    return narrow ? &kernel_baseline_narrow : &kernel_baseline_wide;
  }
}

static scan_form form_for(const scan_plan *plan, const bool narrow, const bool shuffles) {
  if (plan->size < 2 || plan->given > 1 || plan->candidates->samples > WIDE_SAMPLES) {
    return FORM_EVERY;
  }
  if (plan->costs->kind == COST_ERRORS) {
    return plan->candidates->levels == 2 && plan->given == 0 ? FORM_SIGNED : FORM_MOST;
  }
  if (shuffles && plan->given == 0) {
    return FORM_ROWS;
  }
  return narrow && plan->candidates->levels == 2 ? FORM_GRID : FORM_TABLE;
}

// No pattern of predictors holds more samples than one level of one candidate.
static int32_t largest_cell(const profiles *candidates) {
  int32_t largest = 0;
  for (int32_t gene = 0; gene < candidates->count; gene++) {
    for (int32_t level = 0; level < candidates->levels; level++) {
      const int32_t size = level_size(profile_at(candidates, gene), level, candidates->words);
      largest = size > largest ? size : largest;
    }
  }
  return largest;
}

// A wider chunk takes fewer look-ups, but a table that is longer to build for each prefix.
static int32_t chunk_bits_for(const scan_plan *plan) {
  const double count = plan->candidates->count;
  const double side = fmin(plan->tile, count / plan->size);
  const double look_ups = 1.5 * side * side * (plan->candidates->levels == 2 ? 1 : 4);
  const int32_t widest = plan->candidates->samples > BYTE_TABLE_SAMPLES ? 5 : 8;
  int32_t bits = 4;
  while (bits < widest && ((2 << bits) + look_ups) / (bits + 1) < ((1 << bits) + look_ups) / bits) {
    bits++;
  }
  return bits;
}

void plan_layout(scan_plan *plan, const profiles *candidates, const cost_model *costs,
                 const int32_t size, const int32_t given, const isa set, arena *memory) {
  *plan = (scan_plan){.candidates = candidates, .costs = costs, .size = size, .given = given};
  bool narrow = candidates->samples <= NARROW_SAMPLES;
  plan->form = form_for(plan, narrow, kernel_for(set, narrow)->shuffles);
  narrow = narrow && (plan->form != FORM_SIGNED || largest_cell(candidates) <= NARROW_SIGNED_SUM);
  plan->kernel = kernel_for(set, narrow);
  if (plan->form == FORM_EVERY) {
    return;
  }
  plan->planes = plan->form == FORM_SIGNED ? 1 : cell_count(candidates->levels, given + 1);
  plan->tile = tile_side(candidates->levels);
  plan->chunk_bits = chunk_bits_for(plan);
  plan->sample_stride = (size_t)candidates->count + (size_t)plan->tile;
  plan->by_sample =
      arena_take(memory, (size_t)candidates->samples * plan->sample_stride, sizeof(uint16_t));
  if (costs->kind != COST_ERRORS) {
    const bound_kind by_look_up = plan->form == FORM_GRID ? BOUND_GRID : BOUND_TABLES;
    bound_layout(&plan->bound, candidates->samples,
                 plan->form == FORM_ROWS ? BOUND_ROWS : by_look_up, memory);
  }
}

void plan_fill(scan_plan *plan) {
  if (plan->form == FORM_EVERY) {
    return;
  }
  const profiles *const candidates = plan->candidates;
  for (int32_t gene = 0; gene < candidates->count; gene++) {
    const uint64_t *const profile = profile_at(candidates, gene);
    for (int32_t level = 1; level < candidates->levels; level++) {
      for (int32_t word = 0; word < candidates->words; word++) {
        for (uint64_t left = profile[level * candidates->words + word]; left; left &= left - 1) {
          const size_t sample = 64 * (size_t)word + (size_t)__builtin_ctzll(left);
          plan->by_sample[sample * plan->sample_stride + (size_t)gene] = (uint16_t)level;
        }
      }
    }
  }
  if (plan->costs->kind != COST_ERRORS) {
    bound_fill(&plan->bound, plan->costs, largest_cell(candidates));
  }
}
