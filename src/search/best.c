#include "best.h"

// Penalised entropies pass through a division, so equal ones may differ by this.
static const double ROUNDING = 1e-9;

void best_start(best_search *search, const int32_t lane, const int64_t to_beat,
                const bool count_ties) {
  scan_lane *const of = &search->state->lanes[lane];
  const bool in_lanes = search->state->plan->costs->kind == COST_ERRORS;
  search->found[lane] = (best_set){.cost = to_beat, .size = -1};
  of->limit = count_ties && !in_lanes ? to_beat : to_beat - 1;
  of->tie_cost = count_ties && in_lanes ? to_beat : -1;
}

void best_finish(best_search *search, const int32_t lane) {
  if (search->found[lane].size < 0) {
    search->found[lane].ties += search->state->lanes[lane].ties;
  }
}

// Fills in the costs of `set` from its table. Reduced costs are comparable between sizes.
static void cost_set(best_set *set, const scan *state, const int32_t lane, const int32_t *counts,
                     const int32_t cells) {
  const cost_model *const costs = state->plan->costs;
  const int32_t samples = state->lane_samples[lane];
  set->reduced_cost = (double)table_cost(costs, counts, cells);
  if (costs->kind == COST_PENALISED && cells > 1) {
    set->reduced_cost *= (double)(samples + 1) / (samples + cells);
  }
  set->other_cost = costs->kind == COST_ERRORS ? table_bits(costs, counts, cells)
                                               : table_errors(counts, cells, costs->levels);
}

static bool precedes(const best_set *a, const best_set *b) {
  if (a->size != b->size) {
    return a->size < b->size;
  }
  if (a->reduced_cost != b->reduced_cost) {
    return a->reduced_cost < b->reduced_cost;
  }
  if (a->other_cost != b->other_cost) {
    return a->other_cost < b->other_cost;
  }
  int32_t m = 0;
  while (m < a->size && a->members[m] == b->members[m]) {
    m++;
  }
  return m < a->size && a->members[m] < b->members[m];
}

static best_set subset_of(const scan *state, const int32_t lane, const int32_t *members,
                          const uint32_t chosen, const int32_t given) {
  const profiles *const candidates = state->plan->candidates;
  const uint64_t *predictors[MAX_MEMBERS];
  best_set set = {0};
  for (int32_t m = 0; m < given; m++) {
    predictors[m] = state->lanes[lane].given[m];
  }
  for (int32_t m = 0; m < state->plan->size; m++) {
    if (chosen >> m & 1U) {
      predictors[given + set.size] = profile_at(candidates, members[m]);
      set.members[set.size++] = members[m];
    }
  }
  int32_t counts[MAX_CELLS * MAX_LEVELS];
  const int32_t cells = count_cells(predictors, given + set.size, state->lanes[lane].target,
                                    candidates->levels, candidates->words, counts);
  cost_set(&set, state, lane, counts, cells);
  return set;
}

// The threshold in units of the reduced cost.
static double allowed_lead(const best_search *search, const int32_t lane) {
  const scan *const state = search->state;
  const cost_kind kind = state->plan->costs->kind;
  const double samples = state->lane_samples[lane];
  if (kind == COST_ERRORS) {
    return search->threshold * (1 + ROUNDING) * subset_of(state, lane, NULL, 0, 0).reduced_cost;
  }
  const double per_bit = (kind == COST_PENALISED ? samples + 1 : samples) * (double)ONE_BIT;
  return (search->threshold + ROUNDING) * per_bit;
}

// Subsets come before the sets that hold them, so each one's outcome is known when it is needed.
static best_set reduce(const best_search *search, const int32_t lane, const int32_t *members) {
  const scan *const state = search->state;
  const uint32_t all = (1U << state->plan->size) - 1;
  const double lead = allowed_lead(search, lane);
  double cost[1 << MAX_SET];
  best_set outcome[1 << MAX_SET];
  for (uint32_t set = 0; set <= all; set++) {
    outcome[set] = subset_of(state, lane, members, set, state->plan->given);
    cost[set] = outcome[set].reduced_cost;
    uint32_t best = 0;
    for (uint32_t subset = 1; subset < set; subset++) {
      if ((subset & ~set) == 0 &&
          (cost[subset] < cost[best] ||
           (cost[subset] == cost[best] && precedes(&outcome[subset], &outcome[best])))) {
        best = subset;
      }
    }
    if (cost[best] - cost[set] <= lead) {
      outcome[set] = outcome[best];
    }
  }
  return outcome[all];
}

void best_offer(void *consumer, const int32_t lane, const int32_t *members, const int32_t *counts,
                const int32_t cells) {
  const best_search *const search = consumer;
  scan *const state = search->state;
  best_set *const best = &search->found[lane];
  const int64_t cost = table_cost(state->plan->costs, counts, cells);
  if (cost > best->cost) {
    return;
  }
  const bool better = cost < best->cost;
  best->ties = better ? 1 : best->ties + 1;
  if (!better && best->size < 0) {
    return;
  }
  best_set set = {.size = state->plan->size};
  if (search->threshold >= 0) {
    set = reduce(search, lane, members);
  } else {
    for (int32_t m = 0; m < set.size; m++) {
      set.members[m] = members[m];
    }
    cost_set(&set, state, lane, counts, cells);
  }
  if (better || precedes(&set, best)) {
    set.cost = cost;
    set.ties = best->ties;
    *best = set;
  }
  state->lanes[lane].limit = cost;
  state->lanes[lane].tie_cost = -1;
}
