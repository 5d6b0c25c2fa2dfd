# The Hill-kinetics model of simulate_time_course().

# Genes decay at a rate near 1, and this step follows them to about 0.1%.
HILL_STEP <- 0.125
MAX_HILL_UPDATES <- 1e11

# The network with `details$kinetics`: rates by gene, and a Hill coefficient by edge.
plant_kinetics <- function(network) {
  truth <- signed_network(network)
  genes <- length(truth$genes)
  draw_rates <- function() pmax(0.1, stats::rnorm(genes, 1, 0.1))
  truth$details$kinetics <- network$details[["kinetics"]] %||% list(
    synthesis = draw_rates(), decay = draw_rates(),
    hill = 1 + stats::rgamma(nrow(truth$edges), shape = 1, scale = 1.67)
  )
  truth
}

kinetics_fit <- function(kinetics, net) {
  is.null(kinetics) || all(
    lengths(kinetics[c("synthesis", "decay")]) == length(net$genes),
    length(kinetics$hill) == sum(net$edges$selected)
  )
}

# Genes x samples x series.
run_hill <- function(truth, design) {
  kinetics <- truth$details$kinetics
  gaps <- diff(design$times)
  check_hill_work(truth, design$series, sum(gaps) + design$burn_in * gaps[1L])
  advance <- hill_integrator(truth, design$process_noise)
  synthesis <- kinetics$synthesis * !design$knocked_out
  pushes <- sum(design$pushed)
  pushed <- synthesis
  pushed[design$pushed] <-
    synthesis[design$pushed] * 2^(stats::runif(pushes, 1, 2) * sample(c(-1, 1), pushes, TRUE))
  levels <- synthesis / kinetics$decay * stats::rlnorm(length(synthesis), 0, 0.7)
  if (design$burn_in > 0L) levels <- advance(levels, synthesis, design$burn_in * gaps[1L])
  values <- array(0, c(nrow(levels), design$samples, design$series))
  values[, 1L, ] <- levels
  for (gap in seq_along(gaps)) {
    levels <- advance(levels, if (gap <= design$input_steps) pushed else synthesis, gaps[gap])
    values[, gap + 1L, ] <- levels
  }
  overflown <- truth$genes[!is.finite(rowSums(levels))]
  if (length(overflown) > 0L) {
    fail("network", "The level of {name_some(overflown)} overflows: give it fewer activators.")
  }
  values * pmax(0, stats::rnorm(length(values), 1, design$measurement_noise))
}

check_hill_work <- function(truth, series, duration) {
  steps <- duration / HILL_STEP
  updates <- steps * series * (length(truth$genes) + nrow(truth$edges))
  if (steps > 1e8 || updates > MAX_HILL_UPDATES) {
    fail("too_large", c(
      "{format_count(duration)} units of time are too many to follow for this network.",
      i = "Genes settle in about 5 units: use a shorter {.arg step}."
    ))
  }
}

# A function that moves `levels`, genes x series, on by `duration`.
hill_integrator <- function(truth, noise) {
  kinetics <- truth$details$kinetics
  model <- list(
    regulators = truth$edges$regulator - 1L, targets = truth$edges$target - 1L,
    signs = as.double(truth$edges$sign), coefficients = kinetics$hill, decay = kinetics$decay
  )
  function(levels, synthesis, duration) {
    steps <- as.integer(ceiling(duration / HILL_STEP))
    .Call(call_advance_hill, model, levels, synthesis, duration / steps, steps, noise, draw_seed())
  }
}
