#include "glue.h"

#include "quantize/cuts.h"
#include "quantize/spread.h"

typedef struct {
  cut_workspace work;
  cut_rule rule;
  const double *values;
  int32_t rows, columns;
  double *cuts;
} cut_job;

static double cut_row(void *context, const int32_t worker, const int64_t row, const bool fresh) {
  (void)worker;
  (void)fresh;
  cut_job *const job = context;
  find_cuts(&job->work, job->rule, job->values + row, job->columns, (size_t)job->rows,
            job->cuts + row);
  return 1;
}

// The cuts of each row of a matrix, as rows x (levels - 1).
SEXP call_row_cuts(SEXP values, SEXP rule, SEXP levels) {
  const int32_t level_count = int_arg(levels, 2, INT16_MAX);
  cut_job job = {.rule = (cut_rule)int_arg(rule, 0, CUT_RULE_COUNT - 1),
                 .values = reals_arg(values, ANY_LENGTH),
                 .rows = Rf_nrows(values),
                 .columns = Rf_ncols(values)};
  arena memory = {NULL, 0};
  cut_layout(&memory, job.columns, level_count);
  allocate_arena(&memory);
  job.work = cut_layout(&memory, job.columns, level_count);
  SEXP holder = PROTECT(Rf_allocVector(VECSXP, 1));
  job.cuts = new_real_matrix(holder, 0, job.rows, level_count - 1);
  run_tasks(cut_row, &job, job.rows, 1, R_NilValue);
  UNPROTECT(1);
  return VECTOR_ELT(holder, 0);
}

static column_matrix matrix_arg(SEXP values) {
  return (column_matrix){reals_arg(values, ANY_LENGTH), (size_t)Rf_nrows(values),
                         (size_t)Rf_ncols(values)};
}

SEXP call_row_ranges(SEXP values) {
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"least", "most", ""}));
  double *const least = new_reals(result, 0, Rf_nrows(values));
  row_ranges(matrix_arg(values), least, new_reals(result, 1, Rf_nrows(values)));
  UNPROTECT(1);
  return result;
}

SEXP call_row_spreads(SEXP values, SEXP means) {
  const column_matrix matrix = matrix_arg(values);
  double *const room = scratch(2 * matrix.rows, sizeof *room);
  SEXP result = Rf_allocVector(REALSXP, Rf_nrows(values));
  row_spreads(matrix, reals_arg(means, Rf_nrows(values)), room, REAL(result));
  return result;
}
