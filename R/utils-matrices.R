# Dense matrix steps in C. They are ten times as fast as R's reference BLAS, and give the same bits
# on every processor and number of threads.

# left %*% right. With `triangle`, only the cells on and above the diagonal may be read.
multiply <- function(left, right, threads = 1L, triangle = FALSE) {
  threads <- threads_worth_starting(threads, 10 * length(left) * ncol(right))
  .Call(call_multiply, left, right, triangle, threads, instruction_set())
}

# (left %*% right)[cbind(rows, columns)], without the other cells.
product_cells <- function(left, right, rows, columns) {
  .Call(call_product_cells, left, right, rows, columns)
}

# The lower triangular W with crossprod(W) equal to solve(x), from the upper triangle of `x`.
inverse_root <- function(x) {
  .Call(call_inverse_root, x)
}

# The eigenvectors of `x` whose eigenvalues exceed `least`, the largest first, from its upper
# triangle. This step alone is LAPACK's. `x` has no negative eigenvalue.
leading_eigenvectors <- function(x, least) {
  .Call(call_leading_eigenvectors, x, least)
}

# The rising `cell`s and the `value`s of a sum of `terms`: each column's `keep` highest, and the
# `wanted` ones, but none that is -Inf. The sum is `left` %*% `right`, plus `dense` in some `rows`,
# plus a `gain` at each `cell`. Cells may repeat, and a gain of -Inf outweighs all others.
best_sums <- function(terms, keep, wanted = integer(), threads = 1L) {
  terms[c("cell", "gain")] <- lapply(terms[c("cell", "gain")], `[`, order(terms$cell))
  keep <- as.integer(min(keep, nrow(terms$left)))
  threads <- threads_worth_starting(threads, 10 * length(terms$left) * ncol(terms$right))
  .Call(call_best_sums, terms, keep, sort(as.integer(wanted)), threads, instruction_set())
}

# A column for each of `groups` groups: the sum of the columns `members` of `x` that are in `group`,
# each times its weight.
sum_columns <- function(x, members, group, groups, weights = rep(1, length(members))) {
  sorted <- order(group, method = "radix")
  .Call(call_apply_slopes, x, members[sorted], tabulate(group, groups), weights[sorted])
}

# Spares the copy where they are all.
some_columns <- function(x, columns) {
  if (identical(columns, seq_len(ncol(x)))) x else x[, columns, drop = FALSE]
}

# Each row with length 1, or 0 where it has none.
unit_rows <- function(x) {
  lengths <- sqrt(rowSums(x^2))
  x / replace(lengths, lengths < 1e-8, Inf)
}

# The numbers 1 to `count` in runs of at most `size`.
in_runs <- function(count, size) {
  size <- max(1L, min(size, count))
  regroup(seq_len(count), tabulate((seq_len(count) - 1L) %/% size + 1L, (count - 1L) %/% size + 1L))
}
