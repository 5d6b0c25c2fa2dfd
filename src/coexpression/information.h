// The mutual information of one target with every regulator.
#ifndef TEMPOGRN_COEXPRESSION_INFORMATION_H
#define TEMPOGRN_COEXPRESSION_INFORMATION_H

#include "../entropy/levels.h"
#include "smoothness.h"

typedef struct {
  level_data data;
  smoothness smooth;
  bool gaps; // whether any regulator has one
} information_problem;

void *information_lay_out(const void *context, arena *memory);
void information_score(const void *context, void *memory, const pair_request *request,
                       double *const *columns);

#endif
