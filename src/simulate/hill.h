// Hill kinetics: dG/dt = synthesis * prod(1 + sign * R^h / (R^h + 1)) - decay * G, where the
// product runs over a gene's regulators R.
#ifndef TEMPOGRN_SIMULATE_HILL_H
#define TEMPOGRN_SIMULATE_HILL_H

#include "../common/arena.h"
#include "../common/random.h"

typedef struct {
  int32_t genes, edges;
  const int32_t *regulators, *targets; // from 0
  const double *signs, *coefficients;
  double step;  // of the integration
  double noise; // the standard deviation that a unit of time adds to log G
} hill_model;

typedef struct {
  const double *decay;
  double *kept; // the share of a gene that outlasts half a step
  double *logs, *midway, *goals;
} hill_workspace;

hill_workspace hill_layout(arena *memory, int32_t genes);
void hill_set_decay(const hill_model *model, hill_workspace *work, const double *decay);

// Moves `levels` one step on.
void hill_step(const hill_model *model, const hill_workspace *work, const double *synthesis,
               double *levels, random_stream *stream);

#endif
