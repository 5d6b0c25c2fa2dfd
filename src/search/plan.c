// Chooses how a search is counted: the form, the lane width and the kernel.
#include <math.h>

#include "kernels.h"

// A lane keeps its top value to mean "never".
enum { NARROW_SAMPLES = 254, WIDE_SAMPLES = 32766 };

// Up to here, the tables of a prefix are small and so are its cells.
enum { SHORT_SAMPLES = 80 };

// Fitting the curves of a bound takes the square of the samples.
enum { CURVE_SAMPLES = 8192 };

// Past each of these, the tables of a longer chunk would outgrow a cache.
enum { EIGHT_BIT_SAMPLES = 512, SEVEN_BIT_SAMPLES = 2048 };

static const scan_kernel *kernel_for(const isa set, const bool narrow) {
  switch (set) {
#if ISA_HAS_AVX
  case ISA_AVX512_VBMI:
    return narrow ? &kernel_avx512_vbmi_narrow : &kernel_avx512_wide;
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

// Without byte permutes, sixteen steps to a cell are too coarse for an entropy, and errors are
// counted faster in a signed plane while that fits a byte.
static bool suits_scaling(const scan_plan *plan, const scan_kernel *kernel) {
  const cost_kind kind = plan->costs->kind;
  const bool wide_errors = kind == COST_ERRORS && largest_cell(plan->candidates) > INT8_MAX;
  return kernel->permutes || (kernel->shuffles && (kind == COST_MARGINAL || wide_errors));
}

static scan_form form_for(const scan_plan *plan, const bool narrow, const scan_kernel *kernel) {
  const profiles *const candidates = plan->candidates;
  const bool shuffles = kernel->shuffles;
  if (plan->size < 2 || plan->given > 1 || candidates->samples > WIDE_SAMPLES) {
    return FORM_EVERY;
  }
  const bool one_plane = candidates->levels == 2 && plan->given == 0;
  if (one_plane && plan->complete && plan->size <= 3 && candidates->samples > SHORT_SAMPLES &&
      suits_scaling(plan, kernel)) {
    return FORM_SCALED;
  }
  if (plan->costs->kind == COST_ERRORS) {
    const bool short_course = plan->given == 0 && candidates->samples <= INT8_MAX;
    return one_plane ? FORM_SIGNED : short_course ? FORM_DIRECT : FORM_MOST;
  }
  if (one_plane && plan->complete && candidates->samples <= CURVE_SAMPLES) {
    const bool paired = plan->size == 3 && !narrow && candidates->samples <= PAIRED_SAMPLES;
    return paired ? FORM_PAIRED : FORM_TWO_STAGE;
  }
  if (shuffles) {
    return plan->given == 0 ? FORM_ROWS : FORM_COUNTS;
  }
  return narrow && candidates->levels == 2 ? FORM_GRID : FORM_TABLE;
}

// Whether the groups of FORM_SUBSETS will hold most of the samples. A marginal cost is too close to
// its limit to spare any.
static bool suits_subsets(const scan_plan *plan) {
  const int32_t levels = plan->candidates->levels, samples = plan->candidates->samples;
  const cost_kind kind = plan->costs->kind;
  const int32_t most =
      plan->size == 3 ? 6 * levels * levels : MAX_SUBSET_BITS * cell_count(levels, plan->size - 2);
  return cell_count(levels, plan->size) > 9 && plan->given == 0 && samples <= 64 &&
         samples <= most &&
         (kind == COST_ERRORS || (kind == COST_ENTROPY && plan->kernel->shuffles));
}

// A wider chunk takes fewer look-ups, but a table that is longer to build for each prefix.
static int32_t chunk_bits_for(const scan_plan *plan) {
  // Only single candidates are then counted from these tables.
  if (plan->picks) {
    return 4;
  }
  const double count = plan->candidates->count;
  const double side = fmin(TILE, count / plan->size);
  const double look_ups = 1.5 * side * side * (plan->candidates->levels == 2 ? 1 : 4);
  const int32_t samples = plan->candidates->samples;
  const int32_t rows = plan->size == 2 ? samples * plane_count(plan, plan->form) : samples;
  const int32_t widest = rows > SEVEN_BIT_SAMPLES ? 5 : rows > EIGHT_BIT_SAMPLES ? 7 : 8;
  int32_t bits = 4;
  while (bits < widest && ((2 << bits) + look_ups) / (bits + 1) < ((1 << bits) + look_ups) / bits) {
    bits++;
  }
  return bits;
}

static bool has_bound(const scan_plan *plan) {
  return plan->costs->kind != COST_ERRORS || plan->form == FORM_SCALED;
}

static bound_kind bound_for(const scan_plan *plan) {
  switch (plan->fallback) {
  case FORM_TWO_STAGE:
    return plan->kernel->shuffles ? BOUND_SIGNED_ROWS : BOUND_CURVES;
  case FORM_SCALED:
    return plan->kernel->permutes ? BOUND_FOLDED : BOUND_SCALED;
  case FORM_PAIRED:
    return BOUND_FIXED_CURVES;
  case FORM_ROWS:
    return BOUND_ROWS;
  case FORM_COUNTS:
    return BOUND_COUNTS;
  case FORM_GRID:
    return BOUND_GRID;
  default:
    return BOUND_TABLES;
  }
}

// As few blocks as hold the lanes, and then as few vectors in each.
static int32_t vectors_for(const scan_kernel *kernel, const int32_t lanes) {
  const int32_t most =
      kernel->lanes * MAX_VECTORS > MAX_LANES ? MAX_LANES / kernel->lanes : MAX_VECTORS;
  const int32_t needed = (lanes - 1) / kernel->lanes + 1, blocks = (needed - 1) / most + 1;
  return (needed - 1) / blocks + 1;
}

void plan_layout(scan_plan *plan, const profiles *candidates, const cost_model *costs,
                 const int32_t size, const int32_t given, const bool complete, const int32_t lanes,
                 const isa set, arena *memory) {
  *plan = (scan_plan){
      .candidates = candidates, .costs = costs, .size = size, .given = given, .complete = complete};
  bool narrow = candidates->samples <= NARROW_SAMPLES;
  const bool shuffles = kernel_for(set, narrow)->shuffles;
  plan->form = plan->fallback = form_for(plan, narrow, kernel_for(set, narrow));
  if (plan->form == FORM_SIGNED || (plan->form == FORM_TWO_STAGE && !shuffles)) {
    narrow = narrow && largest_cell(candidates) <= INT8_MAX;
  }
  plan->kernel = kernel_for(set, narrow);
  plan->vectors = plan->form == FORM_SCALED   ? vectors_for(plan->kernel, lanes)
                  : plan->form == FORM_PAIRED ? 2
                                              : 1;
  if (plan->form == FORM_EVERY) {
    return;
  }
  if (suits_subsets(plan)) {
    plan->form = FORM_SUBSETS;
  }
  plan->picks =
      plan->form == FORM_SCALED || (plan->form == FORM_COUNTS && size == 2 &&
                                    candidates->levels == 2 && candidates->samples > SHORT_SAMPLES);
  plan->chunk_bits = chunk_bits_for(plan);
  // Whole tiles and a vector more, so that rows are aligned.
  plan->sample_stride = ((size_t)candidates->count + TILE - 1) / TILE * TILE + TILE / 2;
  const size_t samples = (size_t)candidates->samples;
  if (plan->form != FORM_SCALED) {
    plan->by_sample = arena_take(memory, samples * plan->sample_stride, sizeof(uint16_t));
  }
  if (plan->picks) {
    plan->common_bits = arena_take(memory, 64, 64);
    plan->ones_by_sample = arena_take(memory, samples + 1, plan->sample_stride);
  }
  if (has_bound(plan)) {
    bound_layout(&plan->bound, candidates->samples, bound_for(plan), memory);
  }
}

static void fill_for_picking(scan_plan *plan) {
  for (uint32_t byte = 1; byte < 256; byte++) {
    plan->set_bits[byte][0] = (uint8_t)__builtin_ctz(byte);
    memcpy(plan->set_bits[byte] + 1, plan->set_bits[byte & (byte - 1)], 7);
  }
  uint8_t(*const common)[64] = (uint8_t(*)[64])plan->common_bits;
  for (uint8_t first = 1; first < 64; first++) {
    const uint8_t lowest = first & (uint8_t)-first;
    uint8_t row[64];
    for (uint8_t second = 0; second < 64; second++) {
      row[second] = (uint8_t)(common[first - lowest][second] + ((second & lowest) != 0));
    }
    memcpy(common[first], row, sizeof row);
  }
}

static void fill_by_sample(const scan_plan *plan, const int32_t gene, const int32_t level) {
  const int32_t words = plan->candidates->words;
  const uint64_t *const mask = profile_at(plan->candidates, gene) + (ptrdiff_t)level * words;
  const size_t stride = plan->sample_stride;
  uint16_t *const levels = plan->by_sample;
  uint8_t *const ones = plan->ones_by_sample;
  for (int32_t word = 0; word < words; word++) {
    for (uint64_t left = mask[word]; left != 0; left &= left - 1) {
      const size_t at = (64 * (size_t)word + (size_t)__builtin_ctzll(left)) * stride + (size_t)gene;
      if (levels) {
        levels[at] = level == 1 ? 1 : 1 << 8;
      }
      if (ones) {
        ones[at] = 1;
      }
    }
  }
}

void plan_fill(scan_plan *plan) {
  if (plan->form == FORM_EVERY) {
    return;
  }
  const profiles *const candidates = plan->candidates;
  for (int32_t gene = 0; gene < candidates->count; gene++) {
    for (int32_t level = 1; level < candidates->levels; level++) {
      fill_by_sample(plan, gene, level);
    }
  }
  if (plan->picks) {
    fill_for_picking(plan);
  }
  if (has_bound(plan)) {
    const int32_t lane_bits = 8 * plan->kernel->vector_bytes / plan->kernel->lanes;
    bound_fill(&plan->bound, plan->costs, largest_cell(candidates), (1 << lane_bits) - 1);
    plan->subset_scale =
        fill_subset_entropies(plan->subset_entropies, plan->costs, MAX_SUBSET_BITS, plan->complete);
  }
}
