test_that("estimated counts are counts", {
  counts <- named_counts()
  withr::local_seed(1)
  halves <- counts + 0.5 * (stats::runif(length(counts)) < 0.1)
  for (x in list(halves, counts + stats::runif(length(counts)))) {
    expect_match(said_by(course <- time_course(x)), "counts were normalised")
    expect_equal(as.matrix(course), logged_counts(x))
  }
  for (offer in offered_by(time_course(halves[1:30, ]))) {
    course <- do.call(quiet_course, c(list(halves[1:30, ]), offer))
    expect_identical(course$from_counts, offer$counts)
  }
})

test_that("TPM and FPKM are logged aloud, and logs are left alone", {
  counts <- named_counts()
  tpm <- round(t(t(counts) / colSums(counts)) * 1e6, 2)
  for (x in list(tpm, tpm / 500, tpm[1:40, ])) {
    expect_match(said_by(course <- time_course(x)), "log2(x + 1)", fixed = TRUE)
    expect_equal(as.matrix(course), log2(x + 1))
    expect_identical(as.matrix(time_course(x, counts = FALSE)), x)
  }
  for (x in list(log2(tpm), replace(log2(tpm), 1, 999), tpm - 1e4)) {
    expect_identical(as.matrix(time_course(x)), x)
  }
  expect_match(said_by(few <- time_course(tpm[1:5, ])), "log2(course + 1)", fixed = TRUE)
  expect_equal(as.matrix(log2(few + 1)), log2(tpm[1:5, ] + 1))
  long <- data.frame(gene = rownames(tpm)[1:5], time = rep(1:12, each = 5), TPM = c(tpm[1:5, ]))
  expect_equal(c(as.matrix(quiet_course(long))), log2(long$TPM + 1))
  net <- suppressMessages(infer_granger(quiet_course(tpm)[1:3, ], calibrate = FALSE))
  expect_equal(suppressMessages(predict(net, tpm)), predict(net))
})

test_that("a library that failed is set aside, and named", {
  counts <- named_counts()
  for (reads in list(0, rep(1:0, c(4, 116)))) {
    counts[, 3] <- reads
    said <- said_by(course <- time_course(counts, time = rep(0:5, each = 2)))
    expect_match(said, "hardly any reads: s3")
    expect_equal(as.matrix(course), logged_counts(counts[, -3])[, colnames(course)])
    expect_identical(sample_table(course)$time, c(0, 2:5, 0:5))
  }
})

test_that("samples' names give the scale only if all do, and the values are not whole", {
  counts <- named_counts(paste0("CPM_", 0:5, "h"))
  expect_equal(as.matrix(quiet_course(counts)), logged_counts(counts))
  fpkm <- `colnames<-`(counts / 1.7, paste0(0:5, "h_FPKM"))
  expect_equal(as.matrix(quiet_course(fpkm)), log2(fpkm + 1))
  estimated <- `colnames<-`(counts + 0.5, paste0(rep(c("CPM_", "wt_"), each = 3L), 0:2, "h"))
  table <- data.frame(gene = rownames(estimated), estimated)
  expect_equal(as.matrix(quiet_course(table)), logged_counts(estimated))
})

test_that("logs above 30 are not logged again, and intensities are, though some are negative", {
  withr::local_seed(1L)
  around <- function(means) {
    noise <- stats::rnorm(6 * length(means), 0, 0.3)
    matrix(means + noise, ncol = 6, dimnames = list(paste0("g", seq_along(means)), NULL))
  }
  taken <- function(...) unname(as.matrix(quiet_course(...)))
  proteins <- around(stats::rnorm(600, 27, 2.5))
  cycles <- around(stats::runif(40, 17, 38))
  intensities <- 2^around(stats::rnorm(600, 8, 2)) - 40
  for (values in list(proteins, cycles, intensities - rowMeans(intensities))) {
    expect_equal(taken(values), unname(values))
  }
  expect_equal(taken(intensities), unname(log2(pmax(intensities, 0) + 1)))
  expect_match(said_by(time_course(intensities)), "0 below 0")
  expect_equal(taken(intensities, counts = FALSE), unname(intensities))
})

test_that("FPKM is no count, even where its samples differ in their sums", {
  withr::local_seed(1L)
  fpkm <- outer(stats::rlnorm(500L, 0.5, 2), c(1, 1.6, 1.2, 2)) * stats::rlnorm(2000L, 0, 0.2)
  dimnames(fpkm) <- list(paste0("g", 1:500), paste0(0:3, "h"))
  expect_equal(as.matrix(quiet_course(fpkm)), log2(fpkm + 1))
})
