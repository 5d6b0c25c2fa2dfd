#include "step.h"

#include <stddef.h>

static int32_t draw_level(const double *chances, const int32_t levels, random_stream *stream) {
  double left = random_unit(stream);
  int32_t level = 0;
  for (int32_t passed = 0; passed < levels - 1; passed++) {
    left -= chances[passed];
    level += left >= 0;
  }
  return level;
}

static int32_t flip_level(const rule_model *model, const int32_t level, random_stream *stream) {
  const int32_t other = (level + 1 + random_below(stream, model->levels - 1)) % model->levels;
  return random_unit(stream) < model->flip ? other : level;
}

void take_step(const rule_model *model, const int32_t *states, const int32_t step,
               random_stream *stream, int32_t *restrict next) {
  const int64_t genes = model->genes, width = model->width;
  int64_t input = 0;
  int64_t table = 0;
  for (int64_t gene = 0; gene < genes; gene++) {
    int64_t pattern = 0;
    int64_t patterns = 1;
    for (const int64_t end = input + model->sizes[gene]; input < end; input++) {
      const int32_t read = step > model->lags[input] ? step - model->lags[input] : 0;
      pattern = pattern * model->levels + states[read * width + model->inputs[input]];
      patterns *= model->levels;
    }
    const int64_t row = table + pattern;
    table += patterns;
    int32_t level = model->chances == NULL
                        ? model->outputs[row]
                        : draw_level(model->chances + row * model->levels, model->levels, stream);
    if (model->flip > 0) {
      level = flip_level(model, level, stream);
    }
    next[gene] = model->clamped[gene] < 0 ? level : model->clamped[gene];
  }
}

void contrast_step(const run_contrast *contrast, const int32_t genes, const int32_t step,
                   const int32_t *baseline, const int32_t *perturbed) {
  for (int32_t gene = 0; gene < genes; gene++) {
    const int32_t differs = baseline[gene] != perturbed[gene];
    if (step < contrast->first_step[gene] && differs) {
      contrast->first_step[gene] = step;
    }
    if (step > 0) {
      contrast->baseline[gene] += baseline[gene];
      contrast->perturbed[gene] += perturbed[gene];
      contrast->differs[gene] += differs;
    }
  }
}
