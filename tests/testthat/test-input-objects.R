test_that("a SummarizedExperiment brings its design and its assays", {
  skip_if_not_installed("SummarizedExperiment")
  parts <- object_parts()
  assays <- list(first = parts$values, second = -parts$values)
  x <- SummarizedExperiment::SummarizedExperiment(assays, colData = parts$data)
  x$nested <- as.list(1:12)
  expect_match(said_by(course <- time_course(x)), "first")
  fields <- c("values", "samples", "conditions")
  expect_identical(unclass(course)[fields], unclass(parts$course)[fields])
  expect_identical(sample_table(course)$time, rep(c(0, 5, 120), 4))
  expect_identical(as.matrix(quiet_course(x, assay = "second")), -parts$values)
  sheet <- SummarizedExperiment::colData(x)
  expect_identical(quiet_course(parts$values, samples = sheet), parts$course)
  expect_refusal(time_course(x, assay = "third"), "argument", "first")
  expect_refusal(time_course(x, series = "stain"), "column", "strain")
})

test_that("an ExpressionSet does too", {
  skip_if_not_installed("Biobase")
  parts <- object_parts()
  x <- Biobase::ExpressionSet(parts$values, Biobase::AnnotatedDataFrame(parts$data))
  expect_identical(quiet_course(x), parts$course)
})

test_that("a sparse matrix is as good as a dense one, unless it is vast", {
  skip_if_not_installed("Matrix")
  x <- named_values()
  x[x < 5] <- 0
  expect_identical(time_course(Matrix::Matrix(x, sparse = TRUE)), time_course(x))
  expect_identical(time_course(Matrix::Matrix(x, sparse = FALSE)), time_course(x))
  vast <- Matrix::sparseMatrix(1, 1, x = 0.5, dims = c(3e4, 3e4))
  expect_refusal(time_course(vast), "too_large", "limit")
})

test_that("cells are ordered, split by branch and binned", {
  x <- named_values(3L, paste0("c", 1:40))
  time <- withr::with_seed(2, stats::runif(40))
  sheet <- data.frame(
    cell = colnames(x), pseudotime1 = replace(time, 25:40, NA),
    pseudotime2 = replace(time, c(9:23, 40), NA)
  )
  expect_match(said_by(course <- time_course(x, samples = sheet, bins = 4)), "pseudotime: c40")
  expect_identical(sample_table(course)$cells, rep(6L, 8))
  first <- order(sheet$pseudotime2)[1:6]
  expect_equal(as.matrix(course)[, 5], rowMeans(x[, first]))
  expect_equal(sample_table(course)$time[5], mean(time[first]))
  tied <- function(cells) as.matrix(quiet_course(x[, cells], round(time, 1)[cells], bins = 5))
  expect_equal(tied(40:1), tied(1:40))
})

test_that("a SingleCellExperiment of sparse counts is pooled before it is normalised", {
  skip_if_not_installed("SingleCellExperiment")
  counts <- withr::with_seed(1, matrix(stats::rpois(120 * 60, 0.8), 120))
  assays <- list(counts = Matrix::Matrix(counts, sparse = TRUE))
  x <- SingleCellExperiment::SingleCellExperiment(assays)
  expect_refusal(time_course(x), "no_time", "pseudotime")
  x$slingPseudotime_1 <- rep(1:30, 2)
  x$branch <- rep(c("left", "right"), each = 30)
  course <- quiet_course(x)
  expect_identical(names(course$conditions), c("left", "right"))
  pooled <- t(rowsum(t(counts), rep(1:20, each = 3)))
  expect_equal(course$values, quiet_course(pooled, counts = TRUE)$values, ignore_attr = TRUE)
})

test_that("data frames may be wide either way, or long", {
  x <- named_values(3L, paste0("t", 0:11))
  long <- data.frame(gene = rownames(x), time = rep(0:11, each = 3), expression = c(x), se = 0.1)
  tables <- list(
    as.data.frame(x), as.data.frame(t(x)),
    data.frame(symbol = factor(rownames(x)), length = 7:9, x),
    data.frame(time = 0:11, t(x))[12:1, ], long[order(-long$time), ],
    data.frame(Zeit = 0:11, t(x), row.names = NULL)
  )
  for (table in tables) {
    course <- quiet_course(table)
    expect_identical(rownames(course), rownames(x))
    expect_identical(unname(as.matrix(course)), unname(x))
    expect_equal(sample_table(course)$time, 0:11)
  }
  expect_true(is.na(as.matrix(quiet_course(long[-5, ]))[2, 2]))
  expect_length(quiet_course(rbind(long, long))$conditions, 2L)
  expect_refusal(time_course(long[c(1:36, 2), ]), "duplicates", "g2")
  names(long) <- c("a", "b", "c", "d")
  expect_identical(c(as.matrix(quiet_course(long, "b", gene = "a", value = "c"))), c(x))
  unlabelled <- data.frame(t(x), row.names = NULL)
  expect_refusal(time_course(unlabelled), "ambiguous", "genes_in")
  expect_identical(dim(quiet_course(unlabelled, time = 1:12)), dim(x))
})
