#include "posterior.h"

#include <math.h>

static void set_limit(posterior_search *search, const int32_t lane) {
  const weight_sum *const sum = &search->sums[lane];
  const double limit = (sum->bonus + search->window - sum->top) * (double)ONE_BIT + 1;
  search->state->lanes[lane].limit = (int64_t)fmax(-1, fmin(limit, 0x1p62));
}

// The sum of the largest log2 odds above 0 that one set can hold.
static double largest_bonus(const scan_lane *lane, const int32_t size) {
  double largest[MAX_SET] = {1, 1, 1, 1, 1}, bonus = 0;
  for (int32_t candidate = 0; lane->odds && candidate < lane->below; candidate++) {
    double odds = lane->odds[candidate];
    for (int32_t m = 0; odds > 1 && m < size; m++) {
      const double passed_on = fmin(odds, largest[m]);
      largest[m] = fmax(odds, largest[m]);
      odds = passed_on;
    }
  }
  for (int32_t m = 0; m < size; m++) {
    bonus += log2(largest[m]);
  }
  return bonus;
}

void posterior_start(posterior_search *search, const int32_t lane, const double prior) {
  scan_lane *const of = &search->state->lanes[lane];
  search->sums[lane].prior = prior;
  search->sums[lane].bonus = prior + largest_bonus(of, search->state->plan->size);
  of->tie_cost = -1;
  set_limit(search, lane);
}

void posterior_offer(void *consumer, const int32_t lane, const int32_t *members,
                     const int32_t *counts, const int32_t cells) {
  posterior_search *const search = consumer;
  const scan_plan *const plan = search->state->plan;
  const scan_lane *const of = &search->state->lanes[lane];
  weight_sum *const sum = &search->sums[lane];
  const int64_t cost = table_bits(plan->costs, counts, cells);
  if (cost > of->limit) {
    return;
  }
  double log_weight = sum->prior - (double)cost / (double)ONE_BIT;
  for (int32_t m = 0; of->odds && m < plan->size; m++) {
    log_weight += of->odds[members[m]] == 1 ? 0 : log2(of->odds[members[m]]);
  }
  if (log_weight < sum->top - search->window) {
    return;
  }
  if (log_weight > sum->top) {
    const double shrink = exp2(sum->top - log_weight);
    sum->total *= shrink;
    sum->marked *= shrink;
    for (int32_t candidate = 0; candidate < of->below; candidate++) {
      sum->holding[candidate] *= shrink;
    }
    sum->top = log_weight;
    set_limit(search, lane);
  }
  const double weight = exp2(log_weight - sum->top);
  sum->total += weight;
  sum->marked += search->marked ? weight : 0;
  for (int32_t m = 0; m < plan->size; m++) {
    sum->holding[members[m]] += weight;
  }
}

double posterior_odds(const weight_sum *sum, const double weight) {
  // Sums cannot resolve a smaller share.
  const double others = sum->total - weight, least = 1e-14 * sum->total;
  return weight / (others > least ? others : least);
}
