// Checks every usable instruction set against a scan that offers every set. It needs no R, so it
// also runs under sanitizers and emulators.
#include "search/best.h"
#include "search/posterior.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/random.h"

typedef struct {
  int32_t samples, candidates, levels, size, given;
  cost_kind kind;
  double missing, lopsided;
} test_case;

enum { LANE_COUNT = 8 }; // what the narrowest kernel holds

typedef struct {
  best_set best[LANE_COUNT];
  double total[LANE_COUNT];
} outcome;

static void *allocate(const size_t bytes) {
  const size_t rounded = (bytes / CACHE_LINE + 1) * CACHE_LINE;
  void *const block = aligned_alloc(CACHE_LINE, rounded);
  if (!block) {
    abort();
  }
  return memset(block, 0, rounded);
}

static void *random_profiles(profiles *set, const test_case *t, const int32_t count,
                             const double missing, random_stream *random) {
  arena memory = {0};
  profiles_layout(set, count, t->samples, t->levels, &memory);
  memory = (arena){allocate(memory.used), 0};
  profiles_layout(set, count, t->samples, t->levels, &memory);
  int32_t *const states = allocate(sizeof(int32_t) * (size_t)count * (size_t)t->samples);
  for (int32_t i = 0; i < count * t->samples; i++) {
    const int32_t level = random_unit(random) < t->lopsided ? 0 : random_below(random, t->levels);
    states[i] = random_unit(random) < missing ? -1 : level;
  }
  profiles_pack(set, states);
  free(states);
  return memory.base;
}

static void run_scan(scan *state, const test_case *t, outcome *result) {
  best_search best = {state, result->best, -1};
  weight_sum sums[MAX_LANES] = {{0}};
  posterior_search posterior = {.state = state, .sums = sums, .window = 4};
  double *const holding = allocate(sizeof(double) * LANE_COUNT * (size_t)t->candidates);
  const bool weighs = t->kind == COST_MARGINAL;
  state->offer = weighs ? posterior_offer : best_offer;
  state->consumer = weighs ? (void *)&posterior : (void *)&best;
  for (int32_t l = 0; l < LANE_COUNT; l++) {
    if (weighs) {
      sums[l] = (weight_sum){.top = -INFINITY, .holding = holding + (ptrdiff_t)l * t->candidates};
      posterior_start(&posterior, l, -2);
    } else {
      best_start(&best, l, (int64_t)1 << 53, true);
    }
  }
  scan_start(state);
  while (scan_step(state) < 1) {
  }
  for (int32_t l = 0; weighs && l < LANE_COUNT; l++) {
    result->total[l] = posterior.sums[l].total;
  }
  free(holding);
}

static outcome search(const test_case *t, const profiles *candidates, const profiles *targets,
                      const isa set, const bool every) {
  cost_model costs;
  scan_plan plan;
  scan state = {.lane_count = LANE_COUNT, .parts = 1};
  arena memory = {0};
  for (int32_t pass = 0; pass < 2; pass++) {
    memory = (arena){pass == 0 ? NULL : allocate(memory.used), 0};
    cost_layout(&costs, t->kind, t->levels, t->samples, &memory);
    plan_layout(&plan, candidates, &costs, t->size, t->given, set, &memory);
    plan.form = every ? FORM_EVERY : plan.form;
    scan_layout(&state, &plan, &memory);
  }
  cost_fill(&costs, 0.25);
  plan_fill(&plan);
  for (int32_t l = 0; l < LANE_COUNT; l++) {
    state.lanes[l] = (scan_lane){.target = profile_at(targets, l), .below = t->candidates - l % 2};
    state.lanes[l].given[0] = profile_at(candidates, l);
  }
  outcome result = {0};
  run_scan(&state, t, &result);
  free(memory.base);
  return result;
}

static bool same(const outcome *a, const outcome *b) {
  bool equal = true;
  for (int32_t l = 0; l < LANE_COUNT; l++) {
    equal = equal && a->total[l] == b->total[l] && a->best[l].cost == b->best[l].cost &&
            a->best[l].ties == b->best[l].ties && (a->total[l] > 0 || a->best[l].size > 0) &&
            memcmp(a->best[l].members, b->best[l].members, sizeof a->best[l].members) == 0;
  }
  return equal;
}

static int32_t failures_in(const test_case *t, random_stream *random) {
  profiles candidates, targets;
  void *const candidate_memory = random_profiles(&candidates, t, t->candidates, 0, random);
  void *const target_memory = random_profiles(&targets, t, LANE_COUNT, t->missing, random);
  const outcome expected = search(t, &candidates, &targets, ISA_BASELINE, true);
  int32_t failures = 0;
  for (int32_t set = 0; set < ISA_COUNT; set++) {
    if (isa_usable((isa)set)) {
      const outcome found = search(t, &candidates, &targets, (isa)set, false);
      if (!same(&found, &expected)) {
        printf("differs: instruction set %d, cost %d, %d samples, %d levels, size %d + %d\n", set,
               t->kind, t->samples, t->levels, t->size, t->given);
        failures++;
      }
    }
  }
  free(candidate_memory);
  free(target_memory);
  return failures;
}

int main(void) {
  static const int32_t lengths[] = {5, 18, 39, 63, 64, 65, 128, 129, 200, 254, 255, 256, 257, 2100};
  enum { LENGTHS = sizeof lengths / sizeof *lengths, CASES = 40 * LENGTHS };
  random_stream random = random_start(1, 0);
  int32_t failures = 0;
  for (int32_t number = 0; number < CASES; number++) {
    test_case t = {.samples = lengths[number % LENGTHS], .candidates = 9};
    t.levels = 2 + (random_below(&random, 3) == 0);
    t.size = random_below(&random, 2) == 0 ? 3 : 2 + random_below(&random, 4);
    t.given = t.size < MAX_SET && random_below(&random, 4) == 0;
    t.kind = (cost_kind)random_below(&random, COST_MARGINAL + 1);
    t.missing = 0.15 * random_below(&random, 2);
    t.lopsided = 0.7 * (random_below(&random, 3) == 0);
    // Tiles change the order of the sets, on which the posterior's window depends.
    if (number % 29 == 0 && t.kind != COST_MARGINAL && t.samples < 300) {
      t.candidates = 131;
      t.size = t.levels == 2 && t.given == 0 ? 3 : 2;
    }
    failures += failures_in(&t, &random);
  }
  printf("search: %d cases, %d differences\n", CASES, failures);
  return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
