test_model <- list(
  persistence = 0.6, noise = 0.8, input_until = 4.5, input_share = 0.3, offset_spread = 0.4,
  filtered = TRUE, delay = 0.5, saturating = TRUE
)

# Two uneven series, with a gap in G2.
test_data <- function(genes = 4, regulators = NULL) {
  course <- decaying_genes(c(0:6, 8, 10, 14), 2, genes, noise = 0.5, pushed = 2:3, until = 4.5)
  course$values["G2", 4] <- NA
  settings <- list(scale = "auto")
  dbn_data(start_inference("dbn", course, settings, regulators, NULL, NULL, FALSE, 1, NULL, NULL))
}

test_that("whitening is the inverse Cholesky factor, scaled to determinant 1", {
  errors <- step_errors(test_model, test_data()$steps)
  factor <- t(chol(slow_error_covariance(errors)))
  values <- withr::with_seed(1, matrix(rnorm(3 * nrow(factor)), 3))
  expected <- t(solve(factor, t(values))) * exp(mean(log(diag(factor))))
  expect_equal(whiten(values, errors), expected)

  values[2, 5] <- NA
  expect_identical(is.na(whiten(values, errors)), is.na(values))
})

test_that("the filter gives the conditional means given the samples up to each step's end", {
  data <- test_data()
  steps <- data$steps[data$steps$number == 1, ]
  time <- c(0, cumsum(steps$length))
  noise <- noise_share(data$filled, data$steps)[["G3"]]
  signal <- (1 - noise) * DBN_FILTER_PERSISTENCE^abs(outer(time, time, "-"))
  expected <- vapply(steps$to, function(to) {
    seen <- seq_len(to)
    weights <- solve(signal[seen, seen] + diag(noise, to), data$filled["G3", seen])
    as.vector(signal[to - 1:0, seen] %*% weights)
  }, double(2))
  found <- filter_levels(data$filled, data$steps)
  expect_equal(unname(rbind(found$from[3, ], found$to[3, ])[, steps$from]), expected)
})

test_that("with enough breadth, the average is the one over every set", {
  data <- test_data()
  log_odds <- flat_log_odds(rownames(data$filled), data$modelled) + c(1, 2, 3, 2)
  plain_model <- modifyList(test_model, list(saturating = FALSE, input_until = -Inf))
  for (model in list(test_model, plain_model)) {
    regressions <- dbn_regressions(data, model, data$modelled, 1L)
    expect_equal(regressions$design$gram, unname(tcrossprod(regressions$design$features)))
    found <- average_sets(regressions, log_odds, 200L, 1L, effects = TRUE)
    for (target in 1:4) {
      slow <- slow_average(regressions, target, log_odds[, target], seq_len(nrow(data$steps)))
      expect_equal(found$odds[, target], slow$odds, tolerance = 1e-4)
      expect_equal(found$effect[-target, target], slow$effect[-target], tolerance = 1e-4)
      expect_equal(found$inputs[, target], slow$inputs, tolerance = 1e-4)
      expect_equal(found$own_effect[target], slow$own_effect, tolerance = 1e-4)
      expect_equal(found$log_weight[target], slow$log_weight, tolerance = 1e-5)
    }
  }
})

test_that("the null tallies the odds of targets that move with their past, gaps and inputs", {
  data <- test_data()
  regressions <- dbn_regressions(data, test_model, "G2", 1L)
  log_odds <- flat_log_odds(rownames(data$filled), "G2") + 3
  moves <- withr::with_seed(1, replicate(3, sample.int(nrow(data$steps))))
  slow <- apply(moves, 2, function(move) slow_average(regressions, 1, log_odds, move)$odds)
  null <- average_sets(regressions, log_odds, 200L, 1L, moves, cbind(1:3))$null
  expect_equal(null, tally_evidence(slow))
})

test_that("a narrow search stays close to the full average", {
  data <- test_data(12)
  regressions <- dbn_regressions(data, test_model, data$modelled, 1L)
  log_odds <- flat_log_odds(rownames(data$filled), data$modelled)
  score <- function(breadth) edge_posterior(average_sets(regressions, log_odds, breadth, 1L)$odds)
  expect_lt(max(abs(score(DBN_FINAL_BREADTH) - score(2000L)), na.rm = TRUE), 0.05)
})

test_that("screening that keeps every regulator changes nothing", {
  data <- test_data(7)
  regressions <- dbn_regressions(data, test_model, data$modelled, 1L)
  log_odds <- flat_log_odds(rownames(data$filled), data$modelled)
  expected <- average_sets(regressions, log_odds, 16L, 1L, effects = TRUE)
  regressions$design$gram <- NULL
  screened <- average_sets(regressions, log_odds, 16L, 1L, effects = TRUE)
  expect_equal(screened, expected, tolerance = 1e-5)
})

test_that("the hub prior is the posterior mean rate, without the pair's own evidence", {
  factors <- withr::with_seed(1, matrix(exp(rnorm(5 * 30, c(3, -1, -1, -2, -2))), 5))
  pairs <- list(regulator = c(row(factors)), target = c(col(factors)), factor = c(factors))
  hubs <- learn_hubs(pairs, double(5), 0.1)
  rates <- 0.1 * 2^(-5:2)
  likelihood <- function(factors) vapply(rates, function(rate) prod(1 + rate * (factors - 1)), 0)
  prior <- rate_prior(t(apply(factors, 1, likelihood)), rates / 0.1)
  expected <- weighted.mean(rates, prior * likelihood(factors[2, -7]))
  expect_equal(hub_shifts(hubs, 6:8)[2, 2], qlogis(expected) - qlogis(0.1))
  expect_identical(hubs$by_regulator > 0, c(TRUE, FALSE, FALSE, FALSE, FALSE))
})

test_that("a gene's scale follows its noise, and can be undone", {
  steps <- dbn_steps(time_course(matrix(rnorm(2 * 400), 2)))
  even <- withr::with_seed(1, as.vector(filter(rnorm(400, sd = 0.4), 0.8, "recursive")))
  values <- rbind(linear = even, log = exp(even), flat = 3)
  scale <- fit_dbn_scale(values, steps, linear = FALSE)
  expect_gt(scale["linear", "offset"], 3)
  expect_lt(scale["log", "offset"], 0.5)
  expect_equal(off_dbn_scale(on_dbn_scale(values - 1, scale), scale), values - 1)
})
