// Passes over a whole matrix of expression values, stored by column.
#ifndef TEMPOGRN_INPUT_VALUES_H
#define TEMPOGRN_INPUT_VALUES_H

#include <stdbool.h>
#include <stddef.h>

// Of the values that are not NaN. Where there are none, `least` is above `most`.
typedef struct {
  double least, most;
  bool whole;
} value_survey;

value_survey survey_values(const double *values, size_t count);

// Each gene's geometric mean: 0 where a count is 0, and NaN where one is missing. `products` is
// room for a value per gene.
void geometric_means(const double *counts, size_t genes, size_t samples, double *products,
                     double *means);

// The median of one sample's ratios to the positive `means`, on the log scale. At least one mean
// must be positive. `ratios` is room for a value per gene.
double median_ratio(const double *counts, const double *means, size_t genes, double *ratios);

// log2(count / factor + 1) for one sample. NaN passes through as it is.
void log_counts(const double *counts, size_t genes, double factor, double *logs);

#endif
