// Runs a rule network forward. All genes are updated at once.
#ifndef TEMPOGRN_DYNAMICS_STEP_H
#define TEMPOGRN_DYNAMICS_STEP_H

#include "../common/random.h"

#include <stdint.h>

// The rules of all genes, end to end in the order of the genes.
typedef struct {
  int32_t genes;
  int32_t width; // of a state, from which the inputs are read
  int32_t levels;
  const int32_t *sizes;   // per gene: its number of inputs
  const int32_t *inputs;  // per input: a place in the state, from 0
  const int32_t *lags;    // per input: 1 or more
  const int32_t *outputs; // per pattern: a level
  const double *chances;  // levels x patterns, drawn from in place of `outputs`; or NULL
  double flip;            // the chance that a gene takes another level than its rule gives
  const int32_t *clamped; // per gene: a level, or a negative number for a free gene
} rule_model;

// Fills `next` from the first `step` columns of `states` (width x steps). The first column also
// stands for all that came before it. Every gene takes the same draws from `stream` whatever its
// state, so two runs on one stream differ only through the genes that are clamped.
void take_step(const rule_model *model, const int32_t *states, int32_t step, random_stream *stream,
               int32_t *next);

// How perturbed runs differ from their baselines, per gene. The sums leave out step 0.
typedef struct {
  double *baseline, *perturbed; // sums of levels
  double *differs;              // the steps at which the levels differ
  int32_t *first_step;          // the earliest such step; starts past the last
} run_contrast;

void contrast_step(const run_contrast *contrast, int32_t genes, int32_t step,
                   const int32_t *baseline, const int32_t *perturbed);

#endif
