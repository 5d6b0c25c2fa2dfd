#include "deal.h"

#include "strata.h"

// How many of `good` among `total` cards a random hand holds. The two roles are symmetric, as are
// a hand and the rest, so the fewest cards are drawn.
static int32_t draw_good(random_stream *stream, const int32_t hand, const int32_t good,
                         const int32_t total) {
  if (2 * hand > total) {
    return good - draw_good(stream, total - hand, good, total);
  }
  if (good < hand || 2 * good > total) {
    return good < hand ? draw_good(stream, good, hand, total)
                       : hand - draw_good(stream, hand, total - good, total);
  }
  int32_t found = 0;
  for (int32_t drawn = 0; drawn < hand; drawn++) {
    found += random_below(stream, total - drawn) < good - found;
  }
  return found;
}

void deal_table(random_stream *stream, const int32_t *observed, const int32_t levels,
                int32_t *counts) {
  int32_t hands[STRATA_MOST_LEVELS], cards[STRATA_MOST_LEVELS], left = 0;
  for (int32_t a = 0; a < levels; a++) {
    hands[a] = cards[a] = 0;
    for (int32_t b = 0; b < levels; b++) {
      hands[a] += observed[a * levels + b];
      cards[a] += observed[b * levels + a];
    }
    left += hands[a];
  }
  for (int32_t x = 0; x < levels; left -= hands[x++]) {
    for (int32_t y = 0, hand = hands[x], total = left; y < levels; y++) {
      const int32_t count = counts[x * levels + y] = draw_good(stream, hand, cards[y], total);
      hand -= count;
      total -= cards[y];
      cards[y] -= count;
    }
  }
}
