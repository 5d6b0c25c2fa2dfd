#include "values.h"

#include <math.h>
#include <stdint.h>

#include "../common/select.h"

value_survey survey_values(const double *values, const size_t count) {
  value_survey survey = {INFINITY, -INFINITY, true};
  for (size_t i = 0; i < count; i++) {
    const double value = values[i];
    survey.least = value < survey.least ? value : survey.least;
    survey.most = value > survey.most ? value : survey.most;
    // From 2^52 on, every double is whole.
    if (survey.whole && fabs(value) < 0x1p52) {
      survey.whole = value == (double)(int64_t)value;
    }
  }
  return survey;
}

// A log is taken only when a running product nears the end of the range of a double.
void geometric_means(const double *counts, const size_t genes, const size_t samples,
                     double *products, double *means) {
  for (size_t gene = 0; gene < genes; gene++) {
    products[gene] = 1;
    means[gene] = 0;
  }
  for (size_t sample = 0; sample < samples; sample++, counts += genes) {
    for (size_t gene = 0; gene < genes; gene++) {
      const double product = products[gene] * counts[gene];
      const bool extreme = product > 1e150 || (product < 1e-150 && product > 0);
      if (extreme) {
        means[gene] += log(product);
      }
      products[gene] = extreme ? 1 : product;
    }
  }
  for (size_t gene = 0; gene < genes; gene++) {
    means[gene] = exp((means[gene] + log(products[gene])) / (double)samples);
  }
}

double median_ratio(const double *counts, const double *means, const size_t genes, double *ratios) {
  size_t count = 0;
  for (size_t gene = 0; gene < genes; gene++) {
    if (means[gene] > 0) {
      ratios[count++] = counts[gene] / means[gene];
    }
  }
  const double upper = select_rank(ratios, count, count / 2);
  return count % 2 == 1 ? upper : sqrt(upper) * sqrt(survey_values(ratios, count / 2).most);
}

// Most counts are small and come many times, so their logs are looked up.
enum { TABLED_COUNTS = 2048 };

void log_counts(const double *counts, const size_t genes, const double factor, double *logs) {
  double table[TABLED_COUNTS];
  const size_t tabled = genes / 4 < TABLED_COUNTS ? genes / 4 : TABLED_COUNTS;
  for (size_t count = 0; count < tabled; count++) {
    table[count] = log2((double)count / factor + 1);
  }
  for (size_t gene = 0; gene < genes; gene++) {
    const double count = counts[gene];
    if (count >= 0 && count < (double)tabled && count == (double)(int32_t)count) {
      logs[gene] = table[(int32_t)count];
    } else {
      logs[gene] = isnan(count) ? count : log2(count / factor + 1);
    }
  }
}
