// Checks that dealt tables keep their margins, and that each cell has the hypergeometric mean and
// variance.
#include <math.h>
#include <stdbool.h>
#include <stdio.h>

#include "entropy/deal.h"

enum { LEVELS = 3, CELLS = LEVELS * LEVELS, DEALS = 20000 };

static double margin(const int32_t *table, const int32_t first, const int32_t stride) {
  return table[first] + table[first + stride] + table[first + 2 * stride];
}

static bool deals_fairly(random_stream *stream, const int32_t *observed, const int32_t cell) {
  const int32_t row = cell - cell % LEVELS, column = cell % LEVELS;
  const double hand = margin(observed, row, 1), good = margin(observed, column, LEVELS);
  const double total = margin(observed, 0, 1) + margin(observed, 3, 1) + margin(observed, 6, 1);
  const double mean = hand * good / total;
  const double variance = mean * (total - good) / total * (total - hand) / (total - 1);
  double sum = 0, squares = 0;
  for (int32_t deal = 0; deal < DEALS; deal++) {
    int32_t dealt[CELLS];
    deal_table(stream, observed, LEVELS, dealt);
    if (margin(dealt, row, 1) != hand || margin(dealt, column, LEVELS) != good) {
      return false;
    }
    sum += dealt[cell] - mean;
    squares += (dealt[cell] - mean) * (dealt[cell] - mean);
  }
  return fabs(sum / DEALS) <= 5 * sqrt(variance / DEALS) &&
         fabs(squares / DEALS - variance) <= 0.1 * variance;
}

int main(void) {
  const int32_t tables[][CELLS] = {
      {5, 1, 0, 2, 9, 3, 1, 1, 4}, {1, 2, 30, 0, 0, 0, 4, 0, 6}, {1, 0, 0, 0, 1, 0, 20, 3, 0}};
  random_stream stream = random_start(1, 0);
  int32_t failures = 0;
  for (int32_t table = 0; table < 3; table++) {
    for (int32_t cell = 0; cell < CELLS; cell++) {
      failures += !deals_fairly(&stream, tables[table], cell);
    }
  }
  printf("dealt tables: %d cells failed\n", failures);
  return failures > 0;
}
