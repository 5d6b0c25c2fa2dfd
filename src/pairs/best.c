#include "best.h"

// Moves the values above `pivot` to the front, without a branch on the data. Returns their number.
static int32_t gather_above(double *values, const int32_t count, const double pivot) {
  int32_t above = 0;
  for (int32_t i = 0; i < count; i++) {
    const double value = values[i];
    values[i] = values[above];
    values[above] = value;
    above += value > pivot;
  }
  return above;
}

// The value that would stand at `rank`, from 0, in falling order. Overwrites `values`.
static double value_at_rank(double *values, int32_t count, int32_t rank) {
  for (;;) {
    const double pivot = values[count / 2];
    const int32_t above = gather_above(values, count, pivot);
    if (rank < above) {
      count = above;
      continue;
    }
    int32_t below = 0;
    for (int32_t i = above; i < count; i++) {
      values[below] = values[i];
      below += values[i] < pivot;
    }
    rank -= count - below;
    if (rank < 0) {
      return pivot;
    }
    count = below;
  }
}

void keep_best(int32_t *items, const int32_t count, const double *keys, const int32_t keep,
               double *spare) {
  for (int32_t i = 0; i < count; i++) {
    spare[i] = keys[items[i]];
  }
  const double lowest = value_at_rank(spare, count, keep - 1);
  int32_t ties = keep;
  for (int32_t i = 0; i < count; i++) {
    ties -= keys[items[i]] > lowest;
  }
  int32_t kept = 0;
  for (int32_t i = 0; i < count; i++) {
    const double key = keys[items[i]];
    items[kept] = items[i];
    kept += key > lowest || (key == lowest && ties-- > 0);
  }
}
