#include "../common/isa.h"

#include "cuts.h"

#include <math.h>

cut_workspace cut_layout(arena *memory, const int32_t capacity, const int32_t levels) {
  const size_t slots = (size_t)capacity + 1;
  cut_workspace work = {.levels = levels};
  work.values = arena_take(memory, slots, sizeof(double));
  work.spare = arena_take(memory, slots, sizeof(double));
  work.count = arena_take(memory, slots, sizeof(double));
  work.sum = arena_take(memory, slots, sizeof(double));
  work.fit = arena_take(memory, slots, sizeof(double));
  work.next_fit = arena_take(memory, slots, sizeof(double));
  work.last_boundary = arena_take(memory, slots * (size_t)(levels - 1), sizeof(int32_t));
  work.boundaries = arena_take(memory, (size_t)levels, sizeof(int32_t));
  return work;
}

static void swap(double **a, double **b) {
  double *const first = *a;
  *a = *b;
  *b = first;
}

// Without a branch on the values, which would be mispredicted half of the time.
static void merge(const double *left, const double *middle, const double *end, double *out) {
  const double *right = middle;
  while (left < middle && right < end) {
    const bool from_right = *right < *left;
    *out++ = from_right ? *right : *left;
    right += from_right;
    left += !from_right;
  }
  while (left < middle) {
    *out++ = *left++;
  }
  while (right < end) {
    *out++ = *right++;
  }
}

static void sort_values(cut_workspace *work, const int64_t count) {
  for (int64_t run = 1; run < count; run *= 2) {
    for (int64_t start = 0; start < count; start += 2 * run) {
      const int64_t middle = start + run < count ? start + run : count;
      const int64_t end = middle + run < count ? middle + run : count;
      merge(work->values + start, work->values + middle, work->values + end, work->spare + start);
    }
    swap(&work->values, &work->spare);
  }
}

static void collect_distinct(cut_workspace *work, const double *values, const int32_t length,
                             const size_t stride) {
  int32_t count = 0;
  for (size_t i = 0; i < (size_t)length; i++) {
    work->values[count] = values[i * stride];
    count += !isnan(values[i * stride]);
  }
  sort_values(work, count);
  int32_t distinct = 0;
  work->count[0] = 0;
  for (int32_t i = 0; i < count; i++) {
    if (distinct == 0 || work->values[i] != work->values[distinct - 1]) {
      work->values[distinct++] = work->values[i];
    }
    work->count[distinct] = i + 1;
  }
  work->distinct = distinct;
}

// Each boundary is the one nearest its share of the count that leaves a value for every level.
static void equal_frequency_boundaries(cut_workspace *work) {
  const double *const count = work->count;
  int32_t boundary = 0;
  for (int32_t level = 1; level < work->levels; level++) {
    const double twice_share = 2 * count[work->distinct] * level / work->levels;
    const int32_t last = work->distinct - (work->levels - level);
    boundary++;
    while (boundary < last && count[boundary] + count[boundary + 1] <= twice_share) {
      boundary++;
    }
    work->boundaries[level - 1] = boundary;
  }
}

// The values are moved and scaled first, so that squares of sums neither overflow nor cancel.
static void sum_values(cut_workspace *work) {
  const double *const values = work->values;
  const double scale = fmax(fabs(values[0]), fabs(values[work->distinct - 1]));
  const double centre = values[work->distinct / 2] / scale;
  work->sum[0] = 0;
  for (int32_t i = 0; i < work->distinct; i++) {
    const double repeats = work->count[i + 1] - work->count[i];
    work->sum[i + 1] = work->sum[i] + repeats * (values[i] / scale - centre);
  }
}

// The part of the sum of squares that a level's mean explains.
static double level_fit(const cut_workspace *work, const int32_t from, const int32_t to) {
  const double sum = work->sum[to] - work->sum[from];
  return sum * sum / (work->count[to] - work->count[from]);
}

typedef struct {
  int32_t first, last;
} span;

// Adds a level to the fits that end at `ends`. Its best start never falls as its end rises, so the
// middle end halves the `starts` that the others need to try.
static void add_level(cut_workspace *work, const span ends, const span starts, int32_t *chosen) {
  if (ends.first > ends.last) {
    return;
  }
  const int32_t end = ends.first + (ends.last - ends.first) / 2;
  int32_t best_start = starts.first;
  double best = -1;
  for (int32_t start = starts.first; start <= starts.last && start < end; start++) {
    const double fit = work->fit[start] + level_fit(work, start, end);
    best_start = fit > best ? start : best_start;
    best = fit > best ? fit : best;
  }
  work->next_fit[end] = best;
  chosen[end] = best_start;
  add_level(work, (span){ends.first, end - 1}, (span){starts.first, best_start}, chosen);
  add_level(work, (span){end + 1, ends.last}, (span){best_start, starts.last}, chosen);
}

// In one dimension the clusters are runs of the sorted values: dynamic programming is exact.
static void kmeans_boundaries(cut_workspace *work) {
  const int32_t distinct = work->distinct, top = work->levels - 1;
  const size_t slots = (size_t)distinct + 1;
  sum_values(work);
  for (int32_t end = 1; end <= distinct; end++) {
    work->fit[end] = level_fit(work, 0, end);
  }
  for (int32_t level = 1; level <= top; level++) {
    const span ends = {level == top ? distinct : level + 1, distinct};
    add_level(work, ends, (span){level, distinct},
              work->last_boundary + (size_t)(level - 1) * slots);
    swap(&work->fit, &work->next_fit);
  }
  for (int32_t cut = top - 1, end = distinct; cut >= 0; cut--) {
    end = work->last_boundary[(size_t)cut * slots + (size_t)end];
    work->boundaries[cut] = end;
  }
}

static double cut_at(const cut_workspace *work, const int32_t boundary) {
  if (boundary >= work->distinct) {
    return INFINITY;
  }
  const double below = work->values[boundary - 1], above = work->values[boundary];
  const double middle = below / 2 + above / 2;
  return middle < above ? middle : below;
}

static double equal_width_cut(const cut_workspace *work, const int32_t level) {
  if (work->distinct < 2) {
    return INFINITY;
  }
  const double lowest = work->values[0], highest = work->values[work->distinct - 1];
  return 2 * (lowest / 2 + (highest / 2 - lowest / 2) / work->levels * level);
}

void find_cuts(cut_workspace *work, const cut_rule rule, const double *values, const int32_t length,
               const size_t stride, double *cuts) {
  collect_distinct(work, values, length, stride);
  const bool has_choice = work->distinct > work->levels;
  if (has_choice && rule == CUT_KMEANS) {
    kmeans_boundaries(work);
  } else if (has_choice && rule == CUT_EQUAL_FREQUENCY) {
    equal_frequency_boundaries(work);
  }
  for (int32_t level = 1; level < work->levels; level++) {
    cuts[(size_t)(level - 1) * stride] =
        rule == CUT_EQUAL_WIDTH ? equal_width_cut(work, level)
                                : cut_at(work, has_choice ? work->boundaries[level - 1] : level);
  }
}
