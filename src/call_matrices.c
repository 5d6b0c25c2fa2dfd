// Dense matrix steps that give the same bits on every processor and number of threads, which a
// BLAS does not promise.
#include "glue.h"

#include "linear/cholesky.h"
#include "linear/dot.h"

#include <string.h>

// Columns of one task. With a panel, they fit the second-level cache.
enum { TASK_COLUMNS = 24 };

typedef struct {
  panels left;
  const double *right;
  double *product, *padded;
  int32_t columns;
  bool triangle;
  isa set;
} product_job;

static double multiply_columns(void *context, const int32_t worker, const int64_t task,
                               const bool fresh) {
  (void)fresh;
  const product_job *const job = context;
  const size_t first = (size_t)task * TASK_COLUMNS, left = (size_t)job->columns - first;
  const size_t count = left < TASK_COLUMNS ? left : TASK_COLUMNS;
  const size_t rows = (size_t)job->left.genes, stride = padded_genes(job->left.genes);
  const size_t wanted = job->triangle && first + count < rows ? first + count : rows;
  double *const padded = job->padded + (size_t)worker * TASK_COLUMNS * stride;
  dot_products(job->set, &job->left, (int32_t)wanted,
               job->right + first * (size_t)job->left.samples, (int32_t)count, padded);
  for (size_t column = 0; column < count; column++) {
    double *const out = job->product + (first + column) * rows;
    memcpy(out, padded + column * stride, wanted * sizeof *out);
    memset(out + wanted, 0, (rows - wanted) * sizeof *out);
  }
  return 1;
}

// left %*% right. With `triangle`, only the cells on and above the diagonal may be read.
SEXP call_multiply(SEXP left, SEXP right, SEXP triangle, SEXP threads, SEXP set) {
  const int32_t rows = Rf_nrows(left), depth = Rf_ncols(left), columns = Rf_ncols(right);
  const int32_t workers = int_arg(threads, 1, INT32_MAX);
  SEXP product = PROTECT(Rf_allocMatrix(REALSXP, rows, columns));
  product_job job = {
      .left = new_panels(reals_arg(left, (R_xlen_t)rows * depth), rows, depth, (size_t)rows),
      .right = reals_arg(right, (R_xlen_t)depth * columns),
      .product = REAL(product),
      .padded = scratch((size_t)workers * TASK_COLUMNS * padded_genes(rows), sizeof(double)),
      .columns = columns,
      .triangle = flag_arg(triangle),
      .set = isa_arg(set)};
  if (rows > 0 && columns > 0) {
    run_tasks(multiply_columns, &job, (columns + TASK_COLUMNS - 1) / TASK_COLUMNS, workers,
              R_NilValue);
  }
  UNPROTECT(1);
  return product;
}

// Some cells of left %*% right, by their rows and columns.
SEXP call_product_cells(SEXP left, SEXP right, SEXP rows, SEXP columns) {
  const size_t height = (size_t)Rf_nrows(left), depth = (size_t)Rf_ncols(left);
  const R_xlen_t count = Rf_xlength(rows);
  const double *const by_column = reals_arg(left, (R_xlen_t)(height * depth));
  const double *const vectors = reals_arg(right, (R_xlen_t)depth * Rf_ncols(right));
  const int32_t *const row = ints_arg(rows, count, 1, Rf_nrows(left));
  const int32_t *const column = ints_arg(columns, count, 1, Rf_ncols(right));
  double *const by_row = scratch(height * depth, sizeof *by_row);
  for (size_t i = 0; i < height; i++) {
    for (size_t j = 0; j < depth; j++) {
      by_row[i * depth + j] = by_column[j * height + i];
    }
  }
  SEXP cells = Rf_allocVector(REALSXP, count);
  double *const products = REAL(cells);
  for (R_xlen_t i = 0; i < count; i++) {
    products[i] = dot(by_row + (size_t)(row[i] - 1) * depth,
                      vectors + (size_t)(column[i] - 1) * depth, depth);
  }
  return cells;
}

// The lower triangular W with t(W) %*% W = solve(matrix), from the matrix's upper triangle.
SEXP call_inverse_root(SEXP matrix) {
  const int32_t rows = Rf_nrows(matrix);
  const size_t size = (size_t)rows;
  double *const factor = scratch(size * size, sizeof *factor);
  memcpy(factor, reals_arg(matrix, (R_xlen_t)rows * rows), size * size * sizeof *factor);
  for (size_t row = 0; row < size; row++) {
    if (!cholesky_row(factor, size, row)) {
      Rf_error("internal error in tempoGRN: expected a positive definite matrix");
    }
    R_CheckUserInterrupt();
  }
  SEXP holder = PROTECT(Rf_allocVector(VECSXP, 1));
  double *const inverse = new_real_matrix(holder, 0, rows, rows);
  for (size_t column = 0; column < size; column++) {
    inverse_column(factor, size, column, inverse + column * size);
    R_CheckUserInterrupt();
  }
  UNPROTECT(1);
  return VECTOR_ELT(holder, 0);
}
