#include "surrogate.h"

#include "../linear/least_squares.h"

#include <math.h>

// Values are compared in whole steps of this size, so that rounding does not reorder equal ones.
static const double STEP = 1e-7;
// Profiles have length 1, so values lie well within this. Its last digits keep round values, such
// as 0, away from the edge of a step.
static const double LARGEST = 100.000000037;

static void move_residual(const surrogate_gene *gene, double *moved) {
  const size_t samples = (size_t)gene->samples;
  for (size_t i = 0; i < samples; i++) {
    moved[i] = gene->residual[gene->permutation[i] - 1] * gene->spread[i];
  }
  for (size_t d = 0; d < (size_t)gene->dimensions; d++) {
    const double *const axis = gene->basis + d * samples;
    const double along = dot(moved, axis, samples);
    subtract_multiple(moved, along, axis, samples);
  }
}

// Up to FEW_KEYS, the two leading digits leave so few keys out of order that insertion is quicker
// than further passes.
enum { DIGIT_BITS = 6, DIGITS = 1 << DIGIT_BITS, FEW_KEYS = 256 };

static void sort_by_insertion(uint64_t *keys, const size_t count) {
  for (size_t i = 1; i < count; i++) {
    const uint64_t key = keys[i];
    size_t place = i;
    for (; place > 0 && keys[place - 1] > key; place--) {
      keys[place] = keys[place - 1];
    }
    keys[place] = key;
  }
}

// A radix sort on the steps, which lie between `least` and `most`. Returns the array that holds the
// result.
static const uint64_t *sort_keys(uint64_t *from, uint64_t *to, const size_t count,
                                 const uint64_t least, const uint64_t most) {
  uint64_t shift = SURROGATE_SAMPLE_BITS;
  while (count <= FEW_KEYS && (most - least) >> shift >= (uint64_t)DIGITS * DIGITS) {
    shift++;
  }
  for (; (most - least) >> shift != 0; shift += DIGIT_BITS) {
    uint32_t places[DIGITS] = {0};
    for (size_t i = 0; i < count; i++) {
      places[((from[i] - least) >> shift) % DIGITS]++;
    }
    for (uint32_t digit = 0, before = 0; digit < DIGITS; digit++) {
      const uint32_t own = places[digit];
      places[digit] = before;
      before += own;
    }
    for (size_t i = 0; i < count; i++) {
      to[places[((from[i] - least) >> shift) % DIGITS]++] = from[i];
    }
    uint64_t *const sorted = to;
    to = from;
    from = sorted;
  }
  sort_by_insertion(from, count);
  return from;
}

void surrogate_order(const surrogate_gene *gene, double *moved, uint64_t *keys, int32_t *order) {
  const size_t samples = (size_t)gene->samples;
  move_residual(gene, moved);
  const double length = sqrt(dot(moved, moved, samples));
  const double scale = length < STEP ? 0 : gene->size / length;
  uint64_t least = UINT64_MAX, most = 0;
  for (size_t i = 0; i < samples; i++) {
    const double value = gene->shared[i] + scale * moved[i];
    const double bounded = fabs(value) < LARGEST ? value : LARGEST;
    const uint64_t steps = (uint64_t)(int64_t)((bounded + LARGEST) / STEP) * SURROGATE_MOST_SAMPLES;
    least = steps < least ? steps : least;
    most = steps > most ? steps : most;
    keys[i] = steps + i;
  }
  const uint64_t *const sorted = sort_keys(keys, keys + samples, samples, least, most);
  for (size_t i = 0; i < samples; i++) {
    order[i] = (int32_t)(sorted[i] % SURROGATE_MOST_SAMPLES);
  }
}
