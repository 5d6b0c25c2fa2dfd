# Data sets of independent genes, 30 x 40, in which any edge between two genes is false.

independent_series <- function(genes, points, memory = 0) {
  values <- matrix(rnorm(genes * points), genes, dimnames = list(paste0("G", seq_len(genes)), NULL))
  for (point in seq_len(points)[-1L]) {
    values[, point] <- memory * values[, point - 1L] + sqrt(1 - memory^2) * values[, point]
  }
  values
}

# Each gene rises or falls in a pulse of its own size and timing.
stimulus_response <- function(genes, points) {
  phase <- outer(1 / runif(genes, 1, points), seq_len(points) - 1)
  rnorm(genes, sd = 3) * phase * exp(1 - phase)
}

null_designs <- list(
  white = function() time_course(independent_series(30, 40)),
  autocorrelated = function() time_course(independent_series(30, 40, memory = 0.8)),
  drift = function() time_course(independent_series(30, 40) + outer(rnorm(30), 1:40) / 10),
  offsets = function() {
    time_course(replicate(4, independent_series(30, 10) + rnorm(30, sd = 1.5), simplify = FALSE))
  },
  stimulus = function() {
    response <- stimulus_response(30, 10)
    time_course(replicate(4, independent_series(30, 10) / 2 + response, simplify = FALSE))
  }
)
