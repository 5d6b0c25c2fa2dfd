# The regressions of infer_dbn(), as the C core takes them. Over a step of length h, in units of the
# typical step, a target y on its own scale follows
#   y' = kept y + gain (intercept + own y + regulators + input) + error,
# with kept = persistence^h and gain = (1 - kept) / (1 - persistence). That is the exact solution of
# decay plus constant production, and `own` moves each gene off the shared persistence.
#
# A `model` holds what all targets share:
#   persistence: the share of a gene's level that lasts a typical step
#   noise: the variance of a measurement, over that which a typical step adds
#   input_until, input_share: when the outside input ends (-Inf: there is none), and the chance that
#     it hits a gene in a series
#   offset_spread: the variance of a series' own intercept, in the same unit as `noise`
#   filtered, delay, saturating: see regulator_features()

# The transitions with their `length` in typical steps, their `start` and `end` times, their
# `position`, their series' `number`, and a factor on the variance of their error, `looseness`.
dbn_steps <- function(course) {
  steps <- transitions(course)
  steps$length <- step_lengths(steps$step, stats::median(steps$step))
  steps$start <- course$samples$time[steps$from]
  steps$end <- course$samples$time[steps$to]
  steps$looseness <- 1
  steps$position <- series_position(course)[steps$from]
  steps$number <- match(steps$series, unique(steps$series))
  steps
}

step_lengths <- function(steps, typical_step) {
  pmin(pmax(steps / typical_step, 1 / DBN_MODEL$longest_step), DBN_MODEL$longest_step)
}

step_kinetics <- function(persistence, lengths) {
  kept <- persistence^lengths
  list(kept = kept, gain = (1 - kept) / (1 - persistence))
}

step_errors <- function(model, steps) {
  errors <- step_kinetics(model$persistence, steps$length)
  kept <- errors$kept
  fluctuation <- (1 - kept^2) / (1 - model$persistence^2)
  input_on <- pmin(pmax((model$input_until - steps$start) / steps$step, 0, na.rm = TRUE), 1)
  c(errors, list(
    series = steps$number, input = errors$gain * input_on, offset_variance = model$offset_spread,
    variance = steps$looseness * (fluctuation + model$noise * (1 + kept^2)),
    covariance = -model$noise * kept
  ))
}

# Each step's column of `values` is first multiplied by its `factor`.
whiten <- function(values, errors, factor = rep(1, ncol(values))) {
  .Call(call_dbn_whiten, values, factor, errors)
}

# Features x steps, with a block of rows per shape, for regulators' `levels` without gaps.
# All of it comes from a regulator's own values, so a surrogate is treated as its gene is.
#
# A regulator is read at a step's start, but at most one typical step before its end. Once filtered
# it is read a little later. Mid-step would be exact, but lets shared noise pass for edges. Its
# protein trails it by `delay` typical steps on average.
regulator_features <- function(levels, steps, model) {
  .Call(call_dbn_features, levels, list(
    from = steps$from, to = steps$to, position = steps$position,
    place = pmax(DBN_MODEL$filtered_place * model$filtered, 1 - 1 / steps$length),
    trailed = (model$delay / (1 + model$delay))^steps$length,
    lasting = if (model$filtered) DBN_MODEL$filter_persistence^steps$length,
    most_noise = DBN_MODEL$most_noise, steepness = DBN_MODEL$steepness,
    midpoints = if (model$saturating) DBN_MODEL$midpoints else double()
  ))
}

# Rows of steps, as they enter the regression.
as_columns <- function(values, errors) {
  whiten(values, errors, errors$gain)
}

# `features` is from regulator_features(), for `regulators` genes. with_surrogates() adds to it.
dbn_design <- function(model, steps, features, regulators, effort) {
  errors <- step_errors(model, steps)
  fixed <- whiten(rbind(errors$gain, errors$input), errors)
  constants <- DBN_MODEL[c("ridge", "input_ridge", "noise_floor", "temper")]
  c(constants, screening(regulators, effort), list(
    features = as_columns(features, errors), shapes = nrow(features) %/% regulators,
    intercept = fixed[1L, ], input = fixed[2L, ],
    series_start = c(0L, cumsum(tabulate(steps$number))),
    inputs = if (any(errors$input > 0)) max(steps$number) else 0L,
    input_log_odds = stats::qlogis(model$input_share), errors = errors
  ))
}

screening <- function(regulators, effort) {
  screened <- regulators > effort$screen_above
  list(screened = screened, kept = if (screened) effort$screen_keep else regulators)
}

# The design with a surrogate of each regulator, numbered after the real ones.
with_surrogates <- function(design, features, effort) {
  design$surrogates <- as_columns(features, design$errors)
  design[c("screened", "kept")] <- screening(2L * nrow(features) %/% design$shapes, effort)
  design
}

# `levels` is targets x samples. A step that lacks either end is left out.
dbn_responses <- function(levels, steps, errors) {
  from <- levels[, steps$from, drop = FALSE]
  response <- levels[, steps$to, drop = FALSE] - from * rep(errors$kept, each = nrow(from))
  from[is.na(response)] <- NA
  list(response = whiten(response, errors), own = as_columns(from, errors))
}

# The `design` and `responses` of `targets`. `data` is from dbn_data().
dbn_regressions <- function(data, model, targets) {
  features <- regulator_features(data$filled, data$steps, model)
  design <- dbn_design(model, data$steps, features, nrow(data$filled), data$effort)
  levels <- data$levels[targets, , drop = FALSE]
  list(design = design, responses = dbn_responses(levels, data$steps, design$errors))
}

# Averages over the sets of regulators of the targets that `block` numbers, under an edge_prior().
# Gives each one's `log_weight` and `own_effect`, their `inputs` (series x targets), and the `edges`
# that are neither ruled nor screened out and have log odds above `least`: `regulator`, `target`,
# `log_odds`, their `prior` and, with `effects`, `effect`. Without `resolve`, log odds stop at 25.
average_sets <- function(regressions, prior, block, breadth, threads, effects = FALSE,
                         resolve = FALSE, least = -Inf, depth = DBN_MODEL$depth, progress = NULL) {
  design <- regressions$design
  search <- list(
    breadth = breadth, depth = depth, negligible_share = DBN_MODEL$negligible_share,
    effects = effects, least = least, resolve_below = if (resolve) log(sure_odds()) else -Inf
  )
  per_fit <- length(design$features) + 200 * breadth * design$kept * design$shapes
  threads <- threads_worth_starting(threads, per_fit * length(block))
  .Call(call_dbn_average, regressions, prior, block, search, threads, instruction_set(), progress)
}
