// GABNI's genetic algorithm: roulette selection, crossover, mutation, and replacement of a parent
// by a fitter child.
#include "inputs.h"

#include <string.h>

// The fittest chromosome has this many times the wheel's share of the least fit.
static const double SELECTION_PRESSURE = 4;

// Above 0, as the search only runs where the required inputs alone make errors.
static double fitness(const input_pool *pool, const input_set *set) {
  return 1 / set_cost(pool, set);
}

static int32_t random_candidate(input_pool *pool) {
  return pool->fixed + random_below(&pool->target.random, pool->genes.count - pool->fixed);
}

static void drop_at_random(input_pool *pool, input_set *set) {
  drop_input(set, pool->fixed + random_below(&pool->target.random, set->size - pool->fixed));
}

static input_set random_set(input_pool *pool) {
  input_set set = fixed_inputs(pool);
  const int32_t size =
      pool->fixed + 1 + random_below(&pool->target.random, pool->most_inputs - pool->fixed);
  while (set.size < size) {
    add_input(&set, random_candidate(pool));
  }
  set.errors = set_errors(pool, &set);
  return set;
}

// Fills the wheel with running sums of rescaled fitness. Returns the fittest chromosome.
static int32_t build_wheel(const input_pool *pool, double *summary) {
  const int32_t count = pool->problem->population;
  double *const wheel = pool->wheel, least = INFINITY, sum = 0, position = 0;
  int32_t best = 0;
  for (int32_t i = 0; i < count; i++) {
    wheel[i] = fitness(pool, pool->population + i);
    best = wheel[i] > wheel[best] ? i : best;
    least = wheel[i] < least ? wheel[i] : least;
    sum += wheel[i];
  }
  summary[0] = wheel[best];
  summary[1] = sum / count;
  const double slope = wheel[best] > least ? (SELECTION_PRESSURE - 1) / (wheel[best] - least) : 0;
  for (int32_t i = 0; i < count; i++) {
    position += 1 + slope * (wheel[i] - least);
    wheel[i] = position;
  }
  return best;
}

static input_set *spin_wheel(input_pool *pool) {
  const int32_t last = pool->problem->population - 1;
  const double position = random_unit(&pool->target.random) * pool->wheel[last];
  int32_t chosen = 0;
  for (int32_t i = 0; i < last; i++) {
    chosen += pool->wheel[i] <= position;
  }
  return pool->population + chosen;
}

// Both children keep the bits that the parents share. Each other bit goes to one of them.
static void cross_over(input_pool *pool, input_set *const *parents, input_set *children) {
  uint64_t coins = random_bits(&pool->target.random);
  int32_t at[2] = {0, 0};
  children[0].size = children[1].size = 0;
  while (at[0] < parents[0]->size || at[1] < parents[1]->size) {
    const int32_t a = at[0] < parents[0]->size ? parents[0]->genes[at[0]] : INT32_MAX;
    const int32_t b = at[1] < parents[1]->size ? parents[1]->genes[at[1]] : INT32_MAX;
    for (uint64_t side = 0; side < 2; side++) {
      input_set *const child = children + side;
      child->genes[child->size] = a < b ? a : b;
      child->size += (a == b || (coins & 1U) == side) && child->size < pool->most_inputs;
    }
    at[0] += a <= b;
    at[1] += b <= a;
    coins >>= 1U;
  }
}

// Set bits are few, so flipping each bit at one rate would hardly ever clear one. Instead half of
// the children lose an input, and half gain one.
static void mutate(input_pool *pool, input_set *child) {
  const uint64_t coins = random_bits(&pool->target.random);
  if ((coins & 1U) && child->size > pool->fixed) {
    drop_at_random(pool, child);
  }
  if ((coins & 2U) && child->size < pool->most_inputs) {
    add_input(child, random_candidate(pool));
  }
}

// Copies would soon fill the population, and leave crossover nothing to work on.
static bool is_present(const input_pool *pool, const input_set *set) {
  for (int32_t i = 0; i < pool->problem->population; i++) {
    const input_set *const other = pool->population + i;
    if (other->errors == set->errors && other->size == set->size &&
        memcmp(other->genes, set->genes, (size_t)set->size * sizeof *set->genes) == 0) {
      return true;
    }
  }
  return false;
}

static void breed(input_pool *pool) {
  input_set *parents[2], children[2];
  parents[0] = spin_wheel(pool);
  parents[1] = spin_wheel(pool);
  cross_over(pool, parents, children);
  for (int32_t side = 0; side < 2; side++) {
    input_set *const child = children + side;
    const double to_beat = set_cost(pool, parents[side]);
    mutate(pool, child);
    if (child->size < to_beat) {
      child->errors = set_errors(pool, child);
      if (set_cost(pool, child) < to_beat && !is_present(pool, child)) {
        *parents[side] = *child;
      }
    }
  }
}

input_set evolve(input_pool *pool, const int32_t seeded, double *history) {
  const boolean_problem *const problem = pool->problem;
  for (int32_t i = seeded; i < problem->population; i++) {
    pool->population[i] = random_set(pool);
  }
  double record = 0;
  for (int32_t generation = 0, stale = 0;; generation++) {
    double unkept[2], *const summary = history ? history + 2 * generation : unkept;
    const int32_t best = build_wheel(pool, summary);
    stale = summary[0] > record ? 0 : stale + 1;
    record = summary[0];
    if (generation + 1 == problem->generations || stale == problem->patience) {
      return pool->population[best];
    }
    for (int32_t pair = 0; pair < problem->population / 2; pair++) {
      breed(pool);
    }
  }
}
