# Chooses the model that all targets of infer_dbn() share, by marginal likelihood.

# Enough genes to settle a handful of numbers.
DBN_CHOICE_GENES <- 100L
DBN_CHOICE_BREADTH <- 2L
# Log prior odds. Real genes are noisy and saturate, which few samples cannot show.
DBN_CHOICE_PRIOR <- list(input = -2, offsets = -3, filtered = 5, saturating = 6)

DBN_CHOICES <- list(
  persistence = c(0.05, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.96),
  noise = c(0.02, 0.25, 0.7, 2, 5, 15),
  input_share = c(0.01, 0.04, 0.12, 0.3),
  offset_spread = c(0, 0.3, 3),
  delay = c(0, 0.5, 1.5, 4, 10),
  filtered = c(FALSE, TRUE)
)
DBN_FIRST_MODEL <- list(
  persistence = 0.5, noise = 0.7, input_until = -Inf, input_share = 0.12, offset_spread = 0,
  filtered = FALSE, delay = 0, saturating = FALSE
)

# `stated` holds the parts of the model that the user gave.
choose_dbn_model <- function(data, stated, threads) {
  weigh <- model_weigher(data, threads)
  choices <- utils::modifyList(DBN_CHOICES, stated)
  choices$input_until <- stated$input_until %||% c(-Inf, switch_times(data$steps))
  model <- utils::modifyList(DBN_FIRST_MODEL, stated)
  for (part in c("persistence", "noise")) model <- climb(model, part, choices[[part]], weigh)
  model <- scan_choices(model, "input_until", choices$input_until, weigh)
  model <- scan_choices(model, "filtered", choices$filtered, weigh)
  parts <- c(
    if (model$input_until > -Inf) "input_share", "offset_spread", "delay", "persistence", "noise"
  )
  repeat {
    before <- model
    for (part in parts) model <- climb(model, part, choices[[part]], weigh)
    if (identical(model, before)) break
  }
  scan_choices(model, "saturating", c(FALSE, TRUE), weigh)
}

switch_times <- function(steps) {
  ends <- sort(unique(steps$end))
  c(ends[-length(ends)], Inf)
}

best_of <- function(model, part, values, weigh) {
  models <- lapply(values, function(value) replace(model, part, value))
  models[[which.max(round(vapply(models, weigh, 0), 2))]]
}

# Moves one part along its ordered `values`, `stride` places at a time, while that helps.
climb <- function(model, part, values, weigh, stride = 1L) {
  repeat {
    place <- match(model[[part]], values)
    near <- intersect(place + c(0L, -stride, stride), seq_along(values))
    model <- best_of(model, part, values[near], weigh)
    if (model[[part]] == values[place]) {
      return(model)
    }
  }
}

# Tries a few of the ordered `values`, then closes in on the best.
scan_choices <- function(model, part, values, weigh, tries = 7L) {
  places <- spread_evenly(seq_along(values), tries)
  model <- best_of(model, part, values[places], weigh)
  stride <- max(1L, diff(places))
  while (stride > 1L) {
    stride <- (stride + 1L) %/% 2L
    model <- climb(model, part, values, weigh, stride)
  }
  model
}

remember <- function(compute) {
  known <- new.env(parent = emptyenv())
  function(key) {
    name <- paste(unlist(key), collapse = " ")
    if (is.null(known[[name]])) assign(name, compute(key), known)
    known[[name]]
  }
}

# A function that gives a model's log marginal likelihood. Genes that are only regulators count too,
# so that a run on a few targets has as much to go on.
model_weigher <- function(data, threads) {
  genes <- spread_evenly(data$modelled, DBN_CHOICE_GENES)
  log_odds <- flat_log_odds(rownames(data$filled), genes)
  features <- remember(function(model) regulator_features(data$filled, data$steps, model))
  remember(function(model) {
    used <- features(model[c("filtered", "delay", "saturating")])
    regressions <- dbn_regressions(data, model, genes, threads, used)
    found <- average_sets(regressions, log_odds, DBN_CHOICE_BREADTH, threads)
    no_input <- regressions$design$inputs * log1p(-model$input_share)
    sum(found$log_weight + no_input) + model_log_prior(model)
  })
}

model_log_prior <- function(model) {
  traits <- c(model$input_until > -Inf, model$offset_spread > 0, model$filtered, model$saturating)
  sum(unlist(DBN_CHOICE_PRIOR) * traits)
}
