#include "../common/isa.h"

#include "hill.h"

#include <math.h>

hill_workspace hill_layout(arena *memory, const int32_t genes) {
  hill_workspace work = {.decay = NULL};
  work.kept = arena_take(memory, (size_t)genes, sizeof(double));
  work.logs = arena_take(memory, (size_t)genes, sizeof(double));
  work.midway = arena_take(memory, (size_t)genes, sizeof(double));
  work.goals = arena_take(memory, (size_t)genes, sizeof(double));
  return work;
}

void hill_set_decay(const hill_model *model, hill_workspace *work, const double *decay) {
  work->decay = decay;
  for (int32_t gene = 0; gene < model->genes; gene++) {
    work->kept[gene] = exp(-decay[gene] * model->step / 2);
  }
}

// The level that each gene would settle at if its regulators stayed at `levels`.
static void find_goals(const hill_model *model, const hill_workspace *work, const double *synthesis,
                       const double *levels) {
  for (int32_t gene = 0; gene < model->genes; gene++) {
    work->logs[gene] = log(levels[gene]);
    work->goals[gene] = synthesis[gene] / work->decay[gene];
  }
  for (int32_t edge = 0; edge < model->edges; edge++) {
    const double inverse = exp(-model->coefficients[edge] * work->logs[model->regulators[edge]]);
    work->goals[model->targets[edge]] *= 1 + model->signs[edge] / (1 + inverse);
  }
}

// Marsaglia's polar method.
static void draw_normals(random_stream *stream, double pair[2]) {
  double square = 0;
  while (square == 0 || square >= 1) {
    pair[0] = 2 * random_unit(stream) - 1;
    pair[1] = 2 * random_unit(stream) - 1;
    square = pair[0] * pair[0] + pair[1] * pair[1];
  }
  const double scale = sqrt(-2 * log(square) / square);
  pair[0] *= scale;
  pair[1] *= scale;
}

// A log-normal factor of mean 1, which keeps levels positive and a knocked-out gene at 0.
static void add_noise(const hill_model *model, double *levels, random_stream *stream) {
  const double spread = model->noise * sqrt(model->step);
  double pair[2] = {0, 0};
  for (int32_t gene = 0; gene < model->genes; gene++) {
    if (gene % 2 == 0) {
      draw_normals(stream, pair);
    }
    levels[gene] *= exp(spread * (pair[gene % 2] - spread / 2));
  }
}

// The exponential midpoint rule: second order, and stable and positive at any step.
void hill_step(const hill_model *model, const hill_workspace *work, const double *synthesis,
               double *levels, random_stream *stream) {
  const double *const goals = work->goals, *const kept = work->kept;
  find_goals(model, work, synthesis, levels);
  for (int32_t gene = 0; gene < model->genes; gene++) {
    work->midway[gene] = goals[gene] + (levels[gene] - goals[gene]) * kept[gene];
  }
  find_goals(model, work, synthesis, work->midway);
  for (int32_t gene = 0; gene < model->genes; gene++) {
    levels[gene] = goals[gene] + (levels[gene] - goals[gene]) * kept[gene] * kept[gene];
  }
  if (model->noise > 0) {
    add_noise(model, levels, stream);
  }
}
