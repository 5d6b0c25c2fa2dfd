// A truth table as a shortest sum of products.
#ifndef TEMPOGRN_RULES_COVER_H
#define TEMPOGRN_RULES_COVER_H

#include "../search/bits.h"

// A product holds `levels` bits per predictor, the last predictor lowest: the levels that it
// allows. A pattern is a product that allows one level of each.
typedef struct {
  int32_t size, levels;
  uint64_t *patterns, *primes; // those that are true, and the products that no wider one holds
  int32_t pattern_count, prime_count;
  uint8_t *implies, *literals; // per possible product, and per prime
  int32_t *choices, *covered;  // per pattern: how many primes cover it, and how many chosen ones
  int32_t *chosen, *best;      // primes, by number
  int32_t best_count, best_cost, steps;
} cover_search;

// Room for tables of up to `size` predictors.
cover_search cover_layout(int32_t size, int32_t levels, arena *memory);

// Covers the patterns where `truth` is 1 with the fewest products, then the fewest literals. A
// large table gets the best cover that a bounded search finds, and a huge one its patterns. Returns
// the number of products, which are left in search->patterns.
int32_t shortest_cover(cover_search *search, const int32_t *truth, int32_t size);

static inline int32_t allowed_levels(const cover_search *search, const uint64_t product,
                                     const int32_t predictor) {
  const int32_t shift = (search->size - 1 - predictor) * search->levels;
  return (int32_t)(product >> shift & ((1U << search->levels) - 1));
}

#endif
