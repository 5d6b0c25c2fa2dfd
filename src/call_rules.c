#include "glue.h"

#include <math.h>

#include "search/bits.h"
#include "search/fit.h"

enum { MAX_RULE_SIZE = 24, MAX_RULE_PATTERNS = 1 << MAX_RULE_SIZE };

static int32_t pattern_count(const int32_t levels, const R_xlen_t size) {
  if (size > MAX_RULE_SIZE || pow(levels, (double)size) > MAX_RULE_PATTERNS) {
    Rf_error("internal error in tempoGRN: expected a smaller rule");
  }
  return cell_count(levels, (int32_t)size);
}

// `sets` holds, for each column of `targets`, column numbers of `predictors`.
SEXP call_fit_rules(SEXP predictors, SEXP targets, SEXP sets, SEXP level_count) {
  const int32_t levels = int_arg(level_count, 2, MAX_LEVELS), count = Rf_length(sets);
  const R_xlen_t samples = Rf_nrows(predictors);
  const int32_t *const x = ints_arg(predictors, ANY_LENGTH, 0, levels - 1);
  const int32_t *const y = ints_arg(targets, samples * count, INT32_MIN, levels - 1);
  const char *names[] = {"counts", "output", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  SEXP tables = SET_VECTOR_ELT(result, 0, Rf_allocVector(VECSXP, count));
  SEXP outputs = SET_VECTOR_ELT(result, 1, Rf_allocVector(VECSXP, count));
  for (int32_t rule = 0; rule < count; rule++) {
    SEXP set = VECTOR_ELT(sets, rule);
    const int32_t *const members = ints_arg(set, ANY_LENGTH, 1, Rf_ncols(predictors));
    const int32_t patterns = pattern_count(levels, XLENGTH(set)), size = Rf_length(set);
    const int32_t *columns[MAX_RULE_SIZE];
    for (int32_t m = 0; m < size; m++) {
      columns[m] = x + (members[m] - 1) * samples;
    }
    int32_t *const counts = new_int_matrix(tables, rule, patterns, levels);
    rule_counts(columns, size, y + rule * samples, (int32_t)samples, levels, counts);
    rule_output(counts, patterns, levels, new_ints(outputs, rule, patterns));
  }
  UNPROTECT(1);
  return result;
}

// The sign of each predictor of each rule in turn; NA where it has no effect on the output.
SEXP call_rule_signs(SEXP rules, SEXP level_count) {
  const int32_t levels = int_arg(level_count, 2, MAX_LEVELS);
  R_xlen_t edges = 0;
  for (R_xlen_t rule = 0; rule < Rf_xlength(rules); rule++) {
    edges += Rf_xlength(list_item(VECTOR_ELT(rules, rule), "predictors"));
  }
  SEXP result = PROTECT(Rf_allocVector(INTSXP, edges));
  int32_t *next = INTEGER(result);
  for (R_xlen_t number = 0; number < Rf_xlength(rules); number++) {
    SEXP rule = VECTOR_ELT(rules, number);
    SEXP table = list_item(rule, "counts");
    const int32_t size = Rf_length(list_item(rule, "predictors"));
    const R_xlen_t patterns = pattern_count(levels, size);
    const int32_t *const output = ints_arg(list_item(rule, "output"), patterns, 0, levels - 1);
    const int32_t *const counts =
        Rf_isNull(table) ? NULL : ints_arg(table, patterns * levels, 0, INT32_MAX);
    for (int32_t m = 0; m < size; m++) {
      const int32_t sign = rule_sign(output, counts, size, levels, m);
      *next++ = sign == SIGN_NONE ? NA_INTEGER : sign;
    }
  }
  UNPROTECT(1);
  return result;
}
