#include "sets.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { FIXED_COLUMNS = 2 }; // the intercept and the own past

// The search ends at a size that adds less than this share of the total weight.
static const double NEGLIGIBLE_SHARE = 0.02;
// Log weights this close count as tied.
static const double TIE = 1e-4;
// Sums cannot resolve odds beyond 1 over this.
static const double RESOLUTION = 1e-13;

void dbn_average_layout(dbn_average *average, const dbn_design *design, const int32_t breadth,
                        const int32_t depth, arena *memory) {
  const int32_t count = FIXED_COLUMNS + breadth * (depth - 1);
  dbn_regression_layout(&average->fit, design, count, memory);
  average->breadth = breadth;
  average->depth = depth;
  const size_t width = (size_t)average->fit.width, longest = (size_t)depth + FIXED_COLUMNS;
  average->inclusion = arena_take(memory, width, sizeof(double));
  average->effect = arena_take(memory, width, sizeof(double));
  average->weights = arena_take(memory, width, sizeof(double));
  average->gains = arena_take(memory, width, sizeof(float));
  average->held = arena_take(memory, width, sizeof(bool));
  average->per_member = arena_take(memory, longest, sizeof(double));
  average->factors = (const double **)arena_take(memory, longest, sizeof(double *));
  average->members = (const dbn_set **)arena_take(memory, longest, sizeof(dbn_set *));
  average->best = arena_take(memory, (size_t)breadth + 1, sizeof(dbn_extension));
  average->sets = arena_take(memory, (size_t)count, sizeof(dbn_set));
  for (int32_t i = 0; i < count; i++) {
    double *const rows = arena_take(memory, 3 * width, sizeof(double));
    if (rows != NULL) {
      average->sets[i] = (dbn_set){.factor = rows, .left = {rows + width, rows + 2 * width, 0}};
    }
  }
}

static void fit_set(dbn_average *average, dbn_set *set, const dbn_extension extension) {
  dbn_regression *const fit = &average->fit;
  const dbn_kernels *const kernels = fit->design->kernels;
  const dbn_residuals *const before = extension.parent ? &extension.parent->left : &fit->start;
  set->parent = extension.parent;
  set->column = extension.column;
  set->log_weight = extension.log_weight;
  set->pivot = sqrt(before->squares[set->column]);
  set->step = before->products[set->column] / set->pivot;
  set->left.rss = before->rss - set->step * set->step;
  memcpy(set->factor, dbn_column_products(fit, set->column), (size_t)fit->width * sizeof(double));
  int32_t count = 0;
  for (const dbn_set *member = set->parent; member != NULL; member = member->parent, count++) {
    average->factors[count] = member->factor;
    average->per_member[count] = -member->factor[set->column];
  }
  kernels->add_rows(set->factor, average->factors, average->per_member, count, fit->width);
  kernels->deflate(set->factor, 1 / set->pivot, set->step, before, &set->left, fit->width);
}

// A regulator enters a set in one shape only.
static void rule_out_members(dbn_average *average, const dbn_set *set) {
  const int32_t features = average->fit.features, kept = average->fit.design->kept;
  for (const dbn_set *member = set; member != NULL; member = member->parent) {
    average->gains[member->column] = DBN_RULED_OUT;
    if (member->column < features) {
      for (int32_t column = member->column % kept; column < features; column += kept) {
        average->gains[column] = DBN_RULED_OUT;
      }
    }
  }
}

static void mark_members(dbn_average *average, const dbn_set *set, const bool held) {
  for (const dbn_set *member = set; member != NULL; member = member->parent) {
    average->held[member->column] = held;
  }
}

// Two sets that differ in one column share one extension, which the earlier of them has counted.
static void rule_out_counted(dbn_average *average, const dbn_set *first, const dbn_set *set) {
  mark_members(average, set, true);
  for (const dbn_set *other = first; other != set; other++) {
    int32_t differences = 0, column = 0;
    for (const dbn_set *member = other; member && differences < 2; member = member->parent) {
      if (!average->held[member->column]) {
        differences++;
        column = member->column;
      }
    }
    if (differences == 1) {
      average->gains[column] = DBN_RULED_OUT;
    }
  }
  mark_members(average, set, false);
}

static void raise_unit(dbn_average *average, const double log_unit) {
  const double scale = exp(average->log_unit - log_unit);
  for (int32_t column = 0; column < average->fit.width; column++) {
    average->inclusion[column] *= scale;
    average->effect[column] *= scale;
  }
  average->total *= scale;
  average->log_unit = log_unit;
}

// Adds the coefficients of all extensions of `set`, whose weights are in average->weights and sum
// to `weight`. The members' coefficients are linear in the new column's, so one back-substitution
// serves all extensions.
static void add_effects(dbn_average *average, const dbn_set *set, const double weight) {
  const int32_t width = average->fit.width;
  double *const added = average->weights;
  for (int32_t column = 0; column < width; column++) {
    const bool counted = average->gains[column] > DBN_RULED_OUT / 2;
    added[column] *= counted ? set->left.products[column] / set->left.squares[column] : 0;
    average->effect[column] += added[column];
  }
  int32_t count = 0;
  for (const dbn_set *member = set; member != NULL; member = member->parent, count++) {
    double sum = weight * member->step - dot(added, member->factor, (size_t)width);
    for (int32_t later = 0; later < count; later++) {
      sum -= member->factor[average->members[later]->column] * average->per_member[later];
    }
    average->members[count] = member;
    average->per_member[count] = sum / member->pivot;
    average->effect[member->column] += average->per_member[count];
  }
}

// Keeps the breadth + 1 best extensions of one size, best first.
static void offer_extensions(dbn_average *average, const dbn_set *set, const float top) {
  dbn_extension *const best = average->best;
  const int32_t last = average->breadth;
  float bar = average->best_count > last ? (float)(best[last].log_weight - set->log_weight)
                                         : DBN_RULED_OUT / 2;
  for (int32_t column = 0; column < average->fit.intercept && top > bar; column++) {
    if (average->gains[column] <= bar) {
      continue;
    }
    const dbn_extension offered = {set, column, set->log_weight + average->gains[column]};
    int32_t place = average->best_count > last ? last : average->best_count++;
    for (; place > 0 && offered.log_weight > best[place - 1].log_weight; place--) {
      best[place] = best[place - 1];
    }
    best[place] = offered;
    if (average->best_count > last) {
      bar = (float)(best[last].log_weight - set->log_weight);
    }
  }
}

static double residual_power(const dbn_regression *fit) {
  return fit->design->temper * (fit->used_steps > 1 ? fit->used_steps - 1 : 0) / 2;
}

static void count_extensions(dbn_average *average, const dbn_set *first, const dbn_set *set) {
  const dbn_regression *const fit = &average->fit;
  const dbn_kernels *const kernels = fit->design->kernels;
  kernels->gains(average->gains, fit->priors, &set->left, (float)(fit->design->temper / 2),
                 (float)residual_power(fit), fit->width);
  rule_out_members(average, set);
  rule_out_counted(average, first, set);
  const float top = kernels->largest(average->gains, fit->width);
  if (top < DBN_RULED_OUT / 2) {
    return;
  }
  if (set->log_weight + top > average->log_unit) {
    raise_unit(average, set->log_weight + top);
  }
  const double weight = kernels->weigh(average->weights, average->inclusion, average->gains, top,
                                       exp(set->log_weight + top - average->log_unit), fit->width);
  average->total += weight;
  for (const dbn_set *member = set; member != NULL; member = member->parent) {
    average->inclusion[member->column] += weight;
  }
  if (average->with_effects) {
    add_effects(average, set, weight);
  }
  offer_extensions(average, set, top);
}

// A cut among tied sets would depend on the genes' names, so all of those go.
static int32_t fit_best_extensions(dbn_average *average, dbn_set *sets) {
  const dbn_extension *const best = average->best;
  const bool full = average->best_count > average->breadth;
  const double bar = full ? best[average->breadth].log_weight + TIE : -INFINITY;
  int32_t count = 0;
  for (; count < average->best_count && best[count].log_weight > bar; count++) {
    fit_set(average, sets + count, best[count]);
  }
  return count;
}

// Counts the set without regulators and inputs, and returns it.
static dbn_set *count_empty_set(dbn_average *average) {
  const dbn_regression *const fit = &average->fit;
  const size_t bytes = (size_t)fit->width * sizeof(double);
  dbn_set *const constant = average->sets, *const empty = average->sets + 1;
  fit_set(average, constant, (dbn_extension){NULL, fit->intercept, 0});
  fit_set(average, empty, (dbn_extension){constant, fit->own, 0});
  const double spread = empty->pivot / sqrt(fit->design->own_ridge);
  empty->log_weight =
      -fit->design->temper * log(spread) - residual_power(fit) * log(empty->left.rss);
  average->log_unit = empty->log_weight;
  average->total = 1;
  memset(average->inclusion, 0, bytes);
  memset(average->effect, 0, bytes);
  average->effect[fit->own] = empty->step / empty->pivot;
  return empty;
}

void dbn_average_sets(dbn_average *average, const dbn_target *target, const bool with_effects) {
  dbn_regression_start(&average->fit, target);
  average->with_effects = with_effects;
  dbn_set *sets = count_empty_set(average);
  for (int32_t size = 1, count = 1; count > 0; size++) {
    const double total_before = average->total, unit_before = average->log_unit;
    average->best_count = 0;
    for (int32_t i = 0; i < count; i++) {
      count_extensions(average, sets, sets + i);
    }
    const double share = 1 - total_before * exp(unit_before - average->log_unit) / average->total;
    if (size == average->depth || (size > 2 && share < NEGLIGIBLE_SHARE)) {
      return;
    }
    sets += count;
    count = fit_best_extensions(average, sets);
  }
}

static double over_shapes(const dbn_average *average, const double *sums, const int32_t kept) {
  double sum = 0;
  for (int32_t column = kept; column < average->fit.features; column += average->fit.design->kept) {
    sum += sums[column];
  }
  return sum;
}

double dbn_odds(const dbn_average *average, const int32_t kept) {
  const double inside = over_shapes(average, average->inclusion, kept) / average->total;
  return fmax(inside, DBL_MIN) / fmax(1 - inside, RESOLUTION);
}

double dbn_effect(const dbn_average *average, const int32_t kept) {
  const double inside = over_shapes(average, average->inclusion, kept);
  return over_shapes(average, average->effect, kept) / fmax(inside, DBL_MIN);
}
