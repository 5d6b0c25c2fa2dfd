// Checks every usable instruction set against a scan that offers every set. It needs no R, so it
// also runs under sanitizers and emulators. Usage: check_search [rounds]
#include "search/best.h"
#include "search/posterior.h"

#include <math.h>
#include <stdio.h>

#include "common/random.h"
#include "memory.h"

typedef struct {
  int32_t samples, candidates, levels, size, given, lanes;
  cost_kind kind;
  // The chance that a target lacks a sample, that a gene is at level 0 regardless, and that it
  // copies a candidate's level.
  double missing, lopsided, alike;
  double prior;     // COST_MARGINAL: the log2 prior of a set against the empty one
  bool beats_pairs; // the other costs: whether to look only for sets that beat the first two genes
} test_case;

typedef struct {
  best_set best[MAX_LANES];
  double total[MAX_LANES];
} outcome;

typedef struct {
  profiles candidates, targets;
  double *odds;
} test_data;

// Returns the memory to release. The first `candidates` genes are candidates, the rest targets.
static void *draw_data(test_data *data, const test_case *t, random_stream *random) {
  const int32_t genes = t->candidates + t->lanes;
  int32_t *states = NULL;
  arena memory = {0};
  for (int32_t pass = 0; pass < 2; pass++) {
    memory = (arena){pass == 0 ? NULL : allocate(memory.used), 0};
    profiles_layout(&data->candidates, t->candidates, t->samples, t->levels, &memory);
    profiles_layout(&data->targets, t->lanes, t->samples, t->levels, &memory);
    states = arena_take(&memory, (size_t)genes * (size_t)t->samples, sizeof *states);
    data->odds = arena_take(&memory, (size_t)t->candidates, sizeof *data->odds);
  }
  for (int32_t gene = 0; gene < genes; gene++) {
    const int32_t model = random_below(random, 4);
    for (int32_t sample = 0; sample < t->samples; sample++) {
      int32_t level = random_unit(random) < t->lopsided ? 0 : random_below(random, t->levels);
      if (model < gene && random_unit(random) < t->alike) {
        level = states[model * t->samples + sample];
      }
      const bool lacking = gene >= t->candidates && random_unit(random) < t->missing;
      states[gene * t->samples + sample] = lacking ? -1 : level;
    }
  }
  for (int32_t gene = 0; gene < t->candidates; gene++) {
    data->odds[gene] = gene % 5 == 3 ? 0 : 1 + 3 * (gene % 2);
  }
  profiles_pack(&data->candidates, states);
  profiles_pack(&data->targets, states + t->candidates * t->samples);
  return memory.base;
}

// The cost of a lane's target given the first `size` candidates.
static int64_t cost_of_first(const scan *state, const int32_t lane, const int32_t size) {
  const profiles *const candidates = state->plan->candidates;
  const uint64_t *const members[] = {profile_at(candidates, 0), profile_at(candidates, 1)};
  int32_t counts[MAX_CELLS * MAX_LEVELS];
  const int32_t cells = count_cells(members, size, state->lanes[lane].target, candidates->levels,
                                    candidates->words, counts);
  return table_cost(state->plan->costs, counts, cells);
}

static void run_scan(scan *state, const test_case *t, best_set *found, double *totals) {
  best_search best = {state, found, -1};
  weight_sum sums[MAX_LANES] = {{0}};
  posterior_search posterior = {.state = state, .sums = sums, .window = 4};
  double *const holding = allocate(sizeof(double) * MAX_LANES * (size_t)t->candidates);
  const bool weighs = t->kind == COST_MARGINAL;
  state->offer = weighs ? posterior_offer : best_offer;
  state->consumer = weighs ? (void *)&posterior : (void *)&best;
  for (int32_t l = 0; l < state->lane_count; l++) {
    if (weighs) {
      const double empty = (double)cost_of_first(state, l, 0) / (double)ONE_BIT;
      sums[l] = (weight_sum){.top = -empty, .holding = holding + (ptrdiff_t)l * t->candidates};
      posterior_start(&posterior, l, t->prior);
    } else {
      best_start(&best, l, t->beats_pairs ? cost_of_first(state, l, 2) : (int64_t)1 << 53, true);
    }
  }
  scan_start(state);
  while (scan_step(state) < 1) {
  }
  for (int32_t l = 0; l < state->lane_count; l++) {
    if (weighs) {
      totals[l] = sums[l].total;
    } else {
      best_finish(&best, l);
    }
  }
  release(holding);
}

// How often each form has begun a scan, and how often a filter has given way to its fallback.
typedef struct {
  int32_t forms[FORM_TABLE + 1], fallbacks;
} coverage;

static outcome search(const test_case *t, const test_data *data, const isa set, coverage *seen) {
  cost_model costs;
  scan_plan plan;
  scan state = {.parts = 1};
  arena memory = {0};
  for (int32_t pass = 0; pass < 2; pass++) {
    memory = (arena){pass == 0 ? NULL : allocate(memory.used), 0};
    cost_layout(&costs, t->kind, t->levels, t->samples, &memory);
    plan_layout(&plan, &data->candidates, &costs, t->size, t->given, t->missing == 0, t->lanes, set,
                &memory);
    plan.form = seen ? plan.form : FORM_EVERY;
    scan_layout(&state, &plan, &memory);
  }
  cost_fill(&costs, t->given > 0 || t->samples % 3 == 0 ? 1.5 : 0.25);
  plan_fill(&plan);
  outcome result = {0};
  const int32_t width = block_lanes(&plan);
  for (int32_t first = 0; first < t->lanes; first += width) {
    state.lane_count = t->lanes - first < width ? t->lanes - first : width;
    for (int32_t l = first; l < first + state.lane_count; l++) {
      state.lanes[l - first] = (scan_lane){.target = profile_at(&data->targets, l),
                                           .given = {profile_at(&data->candidates, l % 7)},
                                           .odds = l % 3 == 2 ? data->odds : NULL,
                                           .below = t->candidates - l % 2};
    }
    run_scan(&state, t, result.best + first, result.total + first);
  }
  if (seen) {
    seen->forms[plan.form]++;
    seen->fallbacks += state.form != plan.form;
  }
  release(memory.base);
  return result;
}

static bool same(const outcome *a, const outcome *b, const int32_t lanes) {
  bool equal = true;
  for (int32_t l = 0; l < lanes; l++) {
    equal = equal && a->total[l] == b->total[l] && a->best[l].cost == b->best[l].cost &&
            a->best[l].ties == b->best[l].ties &&
            memcmp(a->best[l].members, b->best[l].members, sizeof a->best[l].members) == 0;
  }
  return equal;
}

static int32_t failures_in(const test_case *t, random_stream *random, coverage *seen) {
  test_data data;
  void *const memory = draw_data(&data, t, random);
  const outcome expected = search(t, &data, ISA_BASELINE, NULL);
  int32_t failures = 0;
  for (int32_t set = 0; set < ISA_COUNT; set++) {
    if (isa_usable((isa)set)) {
      const outcome found = search(t, &data, (isa)set, seen);
      if (!same(&found, &expected, t->lanes)) {
        printf("differs: instruction set %d, cost %d, %d samples, %d levels, size %d + %d\n", set,
               t->kind, t->samples, t->levels, t->size, t->given);
        failures++;
      }
    }
  }
  release(memory);
  return failures;
}

static test_case draw_case(const int32_t number, const int32_t samples, random_stream *random) {
  test_case t = {.samples = samples, .candidates = 9, .lanes = number % 11 == 0 ? 64 : 5};
  t.levels = 2 + (random_below(random, 3) == 0);
  t.size = random_below(random, 2) == 0 ? 3 : 2 + random_below(random, 4);
  t.given = t.size < MAX_SET && random_below(random, 4) == 0;
  t.kind = (cost_kind)random_below(random, COST_MARGINAL + 1);
  t.missing = 0.15 * (random_below(random, 3) == 0);
  t.lopsided = 0.4 * random_below(random, 3) * random_below(random, 2);
  t.alike = 0.45 * random_below(random, 3);
  t.prior = -6.0 * random_below(random, 4);
  t.beats_pairs = random_below(random, 2) == 0;
  if (t.lanes < 64 && samples < 300) {
    // A filter shows its mistakes only where limits have had time to fall.
    t.candidates = t.size == 2 ? 60 : t.size == 3 ? 26 : samples <= 64 ? 19 - t.size : 9;
  }
  // Tiles change the order of the sets, on which the posterior's window depends.
  if (number % 37 == 0 && t.kind != COST_MARGINAL && t.size < 4 && samples < 300) {
    t.candidates = TILE + 5;
    t.lanes = 2;
  }
  return t;
}

// Pairs with and without a given predictor, and triples, in blocks of any number of vectors.
static test_case draw_long_course(const int32_t number, random_stream *random) {
  test_case t = draw_case(1, 81 + random_below(random, number % 3 ? 174 : 1500), random);
  t.kind = random_below(random, 2) == 0 ? COST_MARGINAL : t.kind;
  t.levels = 2;
  t.missing = 0;
  t.given = number % 4 == 3;
  t.size = number % 4 < 2 ? 3 : 2;
  t.candidates = 12;
  t.lanes = 1 + random_below(random, MAX_LANES);
  // Several tiles, whose order the posterior's window would show.
  if (number < 3) {
    t.kind = number == 1 ? COST_ERRORS : COST_ENTROPY;
    t.samples = number == 0 ? 300 : 254;
    t.candidates = TILE + 5;
    t.lanes = 2;
  }
  return t;
}

int main(const int argc, char **argv) {
  static const int32_t lengths[] = {5,   18,  24,  31,  39,  44,  54,  63,  64,  65,
                                    127, 128, 129, 200, 254, 255, 256, 257, 2100};
  enum { LENGTHS = sizeof lengths / sizeof *lengths };
  const int32_t cases = LENGTHS * (argc > 1 ? (int32_t)strtol(argv[1], NULL, 10) : 20);
  random_stream random = random_start(1, 0);
  coverage seen = {{0}, 0};
  int32_t failures = 0;
  for (int32_t number = 0; number < cases; number++) {
    const test_case t = draw_case(number, lengths[number % LENGTHS], &random);
    failures += failures_in(&t, &random, &seen);
  }
  for (int32_t number = 0; number < cases / 4; number++) {
    const test_case t = draw_long_course(number, &random);
    failures += failures_in(&t, &random, &seen);
  }
  const bool has_shuffles = isa_usable(ISA_AVX2) || isa_usable(ISA_NEON);
  const bool covered = seen.forms[FORM_SIGNED] > 0 && seen.forms[FORM_TWO_STAGE] > 0 &&
                       seen.forms[FORM_DIRECT] > 0 && seen.forms[FORM_PAIRED] > 0 &&
                       (seen.forms[FORM_SCALED] > 0 || !has_shuffles) && seen.fallbacks > 0 &&
                       seen.forms[FORM_SUBSETS] > seen.fallbacks;
  printf("search: %d cases, %d differences%s; instruction sets:", cases + cases / 4, failures,
         covered ? "" : ", but a form was not reached");
  static const char *const names[ISA_COUNT] = {"baseline", "NEON", "AVX2", "AVX-512", "VBMI"};
  for (int32_t set = 0; set < ISA_COUNT; set++) {
    printf(isa_usable((isa)set) ? " %s" : "%.0s", names[set]);
  }
  printf("\n");
  return failures == 0 && covered ? EXIT_SUCCESS : EXIT_FAILURE;
}
