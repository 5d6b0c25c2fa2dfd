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

SEXP call_row_spreads(SEXP values, SEXP means) {
  const int32_t rows = Rf_nrows(values), columns = Rf_ncols(values);
  const double *const cells = reals_arg(values, ANY_LENGTH), *const centres =
                                                                 reals_arg(means, rows);
  SEXP result = Rf_allocVector(REALSXP, rows);
  double *const spreads = REAL(result);
  for (int32_t row = 0; row < rows; row++) {
    spreads[row] = spread_around(centres[row], cells + row, (size_t)columns, (size_t)rows);
  }
  return result;
}
