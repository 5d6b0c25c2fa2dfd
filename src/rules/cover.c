#include "cover.h"

#include <stdlib.h>

// PRODUCT_COST is in literals: so much that fewer products always win.
enum { MOST_PRODUCTS = 177147 /* 3^11 */, MOST_STEPS = 300, PRODUCT_COST = 1000 };

static int32_t all_levels(const int32_t levels) {
  return (1 << levels) - 1;
}

// Stops once it is past MOST_PRODUCTS.
static int32_t possible_products(const int32_t size, const int32_t levels) {
  int32_t count = 1;
  for (int32_t m = 0; m < size && count <= MOST_PRODUCTS; m++) {
    count *= all_levels(levels);
  }
  return count;
}

cover_search cover_layout(const int32_t size, const int32_t levels, arena *memory) {
  const size_t patterns = (size_t)cell_count(levels, size);
  const size_t products = (size_t)possible_products(size, levels);
  return (cover_search){.levels = levels,
                        .patterns = arena_take(memory, patterns, sizeof(uint64_t)),
                        .primes = arena_take(memory, products, sizeof(uint64_t)),
                        .implies = arena_take(memory, products, 1),
                        .literals = arena_take(memory, products, 1),
                        .choices = arena_take(memory, patterns, sizeof(int32_t)),
                        .covered = arena_take(memory, patterns, sizeof(int32_t)),
                        .chosen = arena_take(memory, patterns, sizeof(int32_t)),
                        .best = arena_take(memory, patterns, sizeof(int32_t))};
}

static void list_patterns(cover_search *search, const int32_t *truth) {
  const int32_t levels = search->levels, count = cell_count(levels, search->size);
  search->pattern_count = 0;
  for (int32_t pattern = 0; pattern < count; pattern++) {
    if (truth[pattern]) {
      uint64_t product = 0;
      for (int32_t m = 0, rest = pattern; m < search->size; m++, rest /= levels) {
        product |= (uint64_t)1 << (m * levels + rest % levels);
      }
      search->patterns[search->pattern_count++] = product;
    }
  }
}

// Possible products are numbered with a digit per predictor: its allowed levels, less one. A
// product implies the table if the two do that part one predictor's levels between them.
static void find_implicants(const cover_search *search, const int32_t count) {
  const int32_t base = all_levels(search->levels);
  uint8_t *const implies = search->implies;
  memset(implies, 0, (size_t)count);
  for (int32_t i = 0; i < search->pattern_count; i++) {
    int32_t number = 0;
    for (int32_t m = 0; m < search->size; m++) {
      number = number * base + allowed_levels(search, search->patterns[i], m) - 1;
    }
    implies[number] = 1;
  }
  for (int32_t place = 1; place < count; place *= base) {
    for (int32_t first = 0; first < count; first += place * base) {
      for (int32_t allowed = 3; allowed <= base; allowed++) {
        const int32_t lowest = allowed & -allowed, start = first + (allowed - 1) * place;
        for (int32_t at = start; lowest < allowed && at < start + place; at++) {
          implies[at] = implies[at - lowest * place] & implies[at - (allowed - lowest) * place];
        }
      }
    }
  }
}

static void add_if_prime(cover_search *search, const int32_t number) {
  const int32_t base = all_levels(search->levels);
  uint64_t product = 0;
  int32_t literals = 0;
  for (int32_t m = 0, place = 1, rest = number; m < search->size; m++, place *= base) {
    const int32_t allowed = rest % base + 1;
    for (int32_t level = 1; level < base; level *= 2) {
      if (!(allowed & level) && search->implies[number + level * place]) {
        return;
      }
    }
    product |= (uint64_t)allowed << (m * search->levels);
    literals += allowed < base;
    rest /= base;
  }
  search->literals[search->prime_count] = (uint8_t)literals;
  search->primes[search->prime_count++] = product;
}

static bool covers(const cover_search *search, const int32_t prime, const int32_t pattern) {
  return (search->patterns[pattern] & ~search->primes[prime]) == 0;
}

static void mark_covered(const cover_search *search, const int32_t prime, const int32_t change,
                         int32_t *counts) {
  for (int32_t i = 0; i < search->pattern_count; i++) {
    counts[i] += change * covers(search, prime, i);
  }
}

// The open pattern with the fewest choices, or -1.
static int32_t hardest_pattern(const cover_search *search) {
  int32_t hardest = -1;
  for (int32_t i = 0; i < search->pattern_count; i++) {
    if (search->covered[i] == 0 && (hardest < 0 || search->choices[i] < search->choices[hardest])) {
      hardest = i;
    }
  }
  return hardest;
}

// Choices are ranked by the open patterns that they cover, then by fewer literals, then by number,
// which is the rank's low half. Returns the first rank above `after`, or INT64_MAX.
static int64_t next_choice(const cover_search *search, const int32_t pattern, const int64_t after) {
  int64_t next = INT64_MAX;
  for (int32_t prime = 0; prime < search->prime_count; prime++) {
    if (covers(search, prime, pattern)) {
      int64_t missed = search->pattern_count;
      for (int32_t i = 0; i < search->pattern_count; i++) {
        missed -= (search->covered[i] == 0) & covers(search, prime, i);
      }
      const int64_t rank = (missed * PRODUCT_COST + search->literals[prime]) << 32 | prime;
      next = rank > after && rank < next ? rank : next;
    }
  }
  return next;
}

static bool is_out_of_steps(const cover_search *search) {
  return search->steps > MOST_STEPS && search->best_cost < INT32_MAX;
}

// Branches on the hardest pattern, best choice first.
static void extend(cover_search *search, const int32_t count, const int32_t cost) {
  const int32_t pattern = hardest_pattern(search);
  search->steps++;
  if (is_out_of_steps(search) || cost + PRODUCT_COST * (pattern >= 0) >= search->best_cost) {
    return;
  }
  if (pattern < 0) {
    memcpy(search->best, search->chosen, (size_t)count * sizeof *search->best);
    search->best_count = count;
    search->best_cost = cost;
    return;
  }
  int64_t rank = -1;
  for (int32_t left = search->choices[pattern]; left > 0 && !is_out_of_steps(search); left--) {
    rank = next_choice(search, pattern, rank);
    const int32_t prime = search->chosen[count] = (int32_t)(rank & INT32_MAX);
    mark_covered(search, prime, 1, search->covered);
    extend(search, count + 1, cost + PRODUCT_COST + search->literals[prime]);
    mark_covered(search, prime, -1, search->covered);
  }
}

// Starts from the primes that are some pattern's only choice.
static void choose_primes(cover_search *search) {
  const size_t bytes = (size_t)search->pattern_count * sizeof(int32_t);
  memset(search->choices, 0, bytes);
  memset(search->covered, 0, bytes);
  for (int32_t prime = 0; prime < search->prime_count; prime++) {
    mark_covered(search, prime, 1, search->choices);
  }
  int32_t count = 0;
  for (int32_t i = 0; i < search->pattern_count; i++) {
    if (search->choices[i] == 1 && search->covered[i] == 0) {
      search->chosen[count] = (int32_t)(next_choice(search, i, -1) & INT32_MAX);
      mark_covered(search, search->chosen[count++], 1, search->covered);
    }
  }
  search->steps = 0;
  search->best_cost = INT32_MAX;
  extend(search, count, 0);
}

static int by_number(const void *a, const void *b) {
  return *(const int32_t *)a - *(const int32_t *)b;
}

int32_t shortest_cover(cover_search *search, const int32_t *truth, const int32_t size) {
  search->size = size;
  list_patterns(search, truth);
  const int32_t count = possible_products(size, search->levels);
  if (count > MOST_PRODUCTS) {
    return search->pattern_count;
  }
  find_implicants(search, count);
  search->prime_count = 0;
  for (int32_t number = 0; number < count; number++) {
    if (search->implies[number]) {
      add_if_prime(search, number);
    }
  }
  choose_primes(search);
  qsort(search->best, (size_t)search->best_count, sizeof *search->best, by_number);
  for (int32_t i = 0; i < search->best_count; i++) {
    search->patterns[i] = search->primes[search->best[i]];
  }
  return search->best_count;
}
