random_matrix <- function(rows, columns) matrix(rnorm(rows * columns), rows, columns)

test_that("products agree with R's, and have the same bits on every route", {
  withr::local_seed(1)
  for (shape in list(c(1, 1, 1), c(17, 5, 25), c(3, 0, 4), c(0, 3, 2), c(260, 200, 250))) {
    left <- random_matrix(shape[1], shape[2])
    right <- random_matrix(shape[2], shape[3])
    product <- multiply(left, right)
    expect_equal(product, left %*% right)
    cells <- sample.int(length(product))
    some <- product_cells(left, right, row(product)[cells], col(product)[cells])
    expect_equal(some, product[cells])
    for (set in instruction_sets()) {
      withr::local_options(tempoGRN.instruction_set = set)
      expect_identical(multiply(left, right, check_threads(2)), product)
    }
  }
})

test_that("an inverse root needs the upper triangle only", {
  withr::local_seed(2)
  x <- random_matrix(70, 90)
  gram <- multiply(x, t(x), triangle = TRUE)
  expect_equal(gram[upper.tri(gram, TRUE)], tcrossprod(x)[upper.tri(gram, TRUE)])
  expect_equal(inverse_root(gram), t(solve(chol(tcrossprod(x)))))
  expect_error(inverse_root(diag(c(1, -1))), "positive definite")
})

test_that("leading eigenvectors are those of eigen(), from the upper triangle", {
  withr::local_seed(4)
  x <- random_matrix(40, 60)
  gram <- multiply(x, t(x), triangle = TRUE)
  all <- eigen(tcrossprod(x))
  for (count in c(0L, 1L, 7L, 40L)) {
    found <- leading_eigenvectors(gram, mean(c(1e4, all$values, 0)[count + 1:2]))
    expect_equal(abs(crossprod(found, all$vectors)), diag(1, count, 40L))
  }
  expect_identical(dim(leading_eigenvectors(matrix(0, 3, 3), 0)), c(3L, 0L))
})

test_that("runs hold every number once, in order", {
  expect_identical(in_runs(7, 3), list(1:3, 4:6, 7L))
  expect_identical(in_runs(2, Inf), list(1:2))
  expect_identical(in_runs(2, 0), list(1L, 2L))
  expect_identical(in_runs(0, 5), list())
})

test_that("the best cells of a sum are those of the whole matrix", {
  withr::local_seed(5)
  terms <- list(
    left = round(random_matrix(700, 3)), right = round(random_matrix(3, 29)), rows = c(9L, 2L),
    dense = random_matrix(2, 29), cell = c(800L, 3L, 800L, 5L, 5L, 701L, 701L),
    gain = c(50, Inf, -1, Inf, -Inf, -Inf, Inf)
  )
  whole <- terms$left %*% terms$right
  whole[terms$rows, ] <- whole[terms$rows, ] + terms$dense
  whole[c(3, 5, 701, 800)] <- c(Inf, -Inf, -Inf, whole[800] + 49)
  wanted <- c(sample.int(length(whole), 300, TRUE), 5L, 3L, length(whole))
  for (keep in c(1, 4, 699, Inf)) {
    best <- which(apply(-whole, 2L, rank, ties.method = "first") <= keep)
    cells <- setdiff(sort(union(best, wanted)), c(5L, 701L))
    expect_equal(best_sums(terms, keep, wanted), list(cell = cells, value = whole[cells]))
  }
})

test_that("sums of columns are the obvious ones", {
  withr::local_seed(3)
  y <- random_matrix(5, 4)
  expect_equal(
    sum_columns(y, c(4L, 1L, 2L), c(3L, 1L, 3L), 3L, c(2, 1, -1)),
    cbind(y[, 1], 0, 2 * y[, 4] - y[, 2])
  )
})
