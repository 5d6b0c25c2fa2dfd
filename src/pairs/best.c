#include "best.h"

#include "../common/select.h"

void keep_best(int32_t *items, const int32_t count, const double *keys, const int32_t keep,
               double *spare) {
  for (int32_t i = 0; i < count; i++) {
    spare[i] = keys[items[i]];
  }
  const double lowest = select_rank(spare, (size_t)count, (size_t)(count - keep));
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
