// The best cells of a large sum of matrices, found a few columns at a time. The whole sum would
// cost more in fresh memory and garbage collection than in arithmetic.
#include "glue.h"

#include "pairs/best.h"

#include <math.h>

enum { TASK_COLUMNS = 12 };

// Rising cells of a matrix, from 1, and where each column's begin among them.
typedef struct {
  const int32_t *cells;
  size_t *starts;
} cell_list;

typedef struct {
  panels left;
  const double *right, *dense, *gains;
  const int32_t *dense_rows;
  int32_t columns, dense_count, keep;
  cell_list gaining, wanted;
  isa set;
  double *sums, *spare; // per worker
  int32_t *items;       // per worker
  // A column has room for `keep` cells and its wanted ones.
  int32_t *cells, *counts;
  double *values;
} sum_job;

static cell_list read_cells(SEXP cells, const int32_t rows, const int32_t columns) {
  const cell_list list = {ints_arg(cells, ANY_LENGTH, 1, rows * columns),
                          scratch((size_t)columns + 1, sizeof(size_t))};
  for (R_xlen_t k = 0; k < XLENGTH(cells); k++) {
    if (k > 0 && list.cells[k] < list.cells[k - 1]) {
      Rf_error("internal error in tempoGRN: expected rising cells");
    }
    list.starts[(list.cells[k] - 1) / rows + 1]++;
  }
  for (int32_t column = 0; column < columns; column++) {
    list.starts[column + 1] += list.starts[column];
  }
  return list;
}

static size_t first_place(const sum_job *job, const int32_t column) {
  return (size_t)column * (size_t)job->keep + job->wanted.starts[column];
}

static void add_terms(const sum_job *job, const int32_t column, double *sums) {
  const double *const dense = job->dense + (size_t)column * (size_t)job->dense_count;
  for (int32_t k = 0; k < job->dense_count; k++) {
    sums[job->dense_rows[k] - 1] += dense[k];
  }
  for (size_t k = job->gaining.starts[column]; k < job->gaining.starts[column + 1]; k++) {
    double *const sum = &sums[job->gaining.cells[k] - 1 - column * job->left.genes];
    *sum = job->gains[k] == -INFINITY || *sum == -INFINITY ? -INFINITY : *sum + job->gains[k];
  }
}

// Merges the `best` rows of a column with the wanted ones.
static void list_column(const sum_job *job, const int32_t column, const double *sums,
                        const int32_t *best) {
  const int32_t before = column * job->left.genes + 1;
  const size_t first = first_place(job, column), end = job->wanted.starts[column + 1];
  size_t place = first, wanted = job->wanted.starts[column];
  for (int32_t kept = 0, last = -1; kept < job->keep || wanted < end;) {
    const int32_t other = wanted < end ? job->wanted.cells[wanted] - before : INT32_MAX;
    const bool is_best = kept < job->keep && best[kept] < other;
    const int32_t row = is_best ? best[kept++] : other;
    wanted += !is_best;
    if (row != last && sums[row] > -INFINITY) {
      job->cells[place] = before + row;
      job->values[place++] = sums[row];
    }
    last = row;
  }
  job->counts[column] = (int32_t)(place - first);
}

static double sum_columns(void *context, const int32_t worker, const int64_t task,
                          const bool fresh) {
  (void)fresh;
  const sum_job *const job = context;
  const int32_t rows = job->left.genes, first = (int32_t)task * TASK_COLUMNS;
  const int32_t count = job->columns - first < TASK_COLUMNS ? job->columns - first : TASK_COLUMNS;
  const size_t stride = padded_genes(rows), own = (size_t)worker * stride;
  double *sums = job->sums + own * TASK_COLUMNS;
  int32_t *const items = job->items + own;
  dot_products(job->set, &job->left, rows, job->right + (size_t)first * (size_t)job->left.samples,
               count, sums);
  for (int32_t column = first; column < first + count; column++, sums += stride) {
    add_terms(job, column, sums);
    for (int32_t row = 0; row < rows; row++) {
      items[row] = row;
    }
    keep_best(items, rows, sums, job->keep, job->spare + own);
    list_column(job, column, sums, items);
  }
  return 1;
}

// What best_sums() in R returns.
SEXP call_best_sums(SEXP terms, SEXP keep, SEXP wanted, SEXP threads, SEXP set) {
  SEXP left = list_item(terms, "left"), right = list_item(terms, "right");
  SEXP dense_rows = list_item(terms, "rows"), gaining = list_item(terms, "cell");
  const int32_t rows = Rf_nrows(left), depth = Rf_ncols(left), columns = Rf_ncols(right);
  if ((int64_t)rows * columns >= INT32_MAX) {
    Rf_error("internal error in tempoGRN: expected a smaller block");
  }
  const int32_t workers = int_arg(threads, 1, INT32_MAX), dense_count = Rf_length(dense_rows);
  const size_t room = (size_t)workers * padded_genes(rows);
  sum_job job = {.left =
                     new_panels(reals_arg(left, (R_xlen_t)rows * depth), rows, depth, (size_t)rows),
                 .right = reals_arg(right, (R_xlen_t)depth * columns),
                 .dense = reals_arg(list_item(terms, "dense"), (R_xlen_t)dense_count * columns),
                 .gains = reals_arg(list_item(terms, "gain"), Rf_xlength(gaining)),
                 .dense_rows = ints_arg(dense_rows, dense_count, 1, rows),
                 .columns = columns,
                 .dense_count = dense_count,
                 .keep = int_arg(keep, 1, rows),
                 .gaining = read_cells(gaining, rows, columns),
                 .wanted = read_cells(wanted, rows, columns),
                 .set = isa_arg(set),
                 .sums = scratch(room * TASK_COLUMNS, sizeof(double)),
                 .spare = scratch(room, sizeof(double)),
                 .items = scratch(room, sizeof(int32_t)),
                 .counts = scratch((size_t)columns, sizeof(int32_t))};
  job.cells = scratch(first_place(&job, columns), sizeof(int32_t));
  job.values = scratch(first_place(&job, columns), sizeof(double));
  run_tasks(sum_columns, &job, (columns + TASK_COLUMNS - 1) / TASK_COLUMNS, workers, R_NilValue);
  R_xlen_t total = 0;
  for (int32_t column = 0; column < columns; column++) {
    total += job.counts[column];
  }
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"cell", "value", ""}));
  int32_t *cells = new_ints(result, 0, total);
  double *values = new_reals(result, 1, total);
  for (int32_t column = 0; column < columns; column++) {
    for (size_t k = 0, first = first_place(&job, column); k < (size_t)job.counts[column]; k++) {
      *cells++ = job.cells[first + k];
      *values++ = job.values[first + k];
    }
  }
  UNPROTECT(1);
  return result;
}
