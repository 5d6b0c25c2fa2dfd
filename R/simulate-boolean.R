# The Boolean model of simulate_time_course().

MAX_PLANTED_INPUTS <- 10L

# The network with a rule for each gene that has regulators.
plant_rules <- function(network, kind) {
  if (length(network$rules) > 0L) {
    network[c("method", "settings", "data", "targets")] <- list(NULL)
    return(network)
  }
  edges <- signed_network(network)$edges
  genes <- network$genes
  sizes <- tabulate(edges$target, length(genes))
  if (any(sizes > MAX_PLANTED_INPUTS)) {
    fail("network", c(
      "Rules are planted for at most {MAX_PLANTED_INPUTS} regulators per gene.",
      x = "More regulate {name_some(genes[sizes > MAX_PLANTED_INPUTS])}.",
      i = "Use {.code model = \"hill\"}, or a network with fewer."
    ))
  }
  rules <- stats::setNames(vector("list", length(genes)), genes)
  for (size in setdiff(sizes, 0L)) {
    rows <- which(sizes[edges$target] == size)
    tables <- draw_tables(matrix(edges$sign[rows], size), kind)
    edges$sign[rows] <- input_effects(tables, size)
    predictors <- matrix(genes[edges$regulator[rows]], size)
    rules[sizes == size] <- lapply(seq_len(ncol(tables)), function(i) {
      new_rule(predictors[, i], tables[, i])
    })
  }
  simulated_network(
    genes, edges$regulator, edges$target, edges$sign,
    rules = rules[sizes > 0L], levels = 2L, kind = "rule_network"
  )
}

# A truth table, patterns x genes, for each column of `signs`. Those in which an input has no effect
# are drawn again.
draw_tables <- function(signs, kind) {
  size <- nrow(signs)
  tables <- matrix(0L, 2^size, ncol(signs))
  open <- seq_len(ncol(signs))
  while (length(open) > 0L) {
    tables[, open] <- if (kind == "signed") {
      threshold_tables(signs[, open, drop = FALSE])
    } else {
      stats::runif(2^size * length(open)) < 0.5
    }
    open <- open[is.na(colSums(input_effects(tables[, open, drop = FALSE], size)))]
  }
  tables
}

# Thresholds near the middle keep genes switching. With three inputs they give the majority,
# A & (B | C) and A | (B & C).
threshold_tables <- function(signs) {
  weights <- signs * stats::runif(length(signs), 0.5, 1.5)
  votes <- (2L * rule_patterns(nrow(signs), 2L) - 1L) %*% weights
  votes > rep(stats::runif(ncol(signs), -1, 1), each = nrow(votes))
}

# Inputs x genes: 1 or -1 where switching an input on only raises or only lowers the output, 0 where
# it does both, NA where neither.
input_effects <- function(tables, size) {
  matrix(rule_signs(rep(size, ncol(tables)), tables, 2L), size)
}

# Genes x samples x series.
run_boolean <- function(truth, design) {
  levels <- truth$levels
  draw_levels <- function(count) sample.int(levels, count, TRUE) - 1L
  model <- simulation_rule_model(truth)
  # The states from the last of `before` on, which takes the place of that last one.
  extend <- function(before, steps, clamped) {
    last <- ncol(before)
    after <- run_model(model, before[, last], steps, draw_seed(), clamped, design$process_noise)
    cbind(before[, -last, drop = FALSE], after)
  }
  values <- vapply(seq_len(design$series), function(series) {
    free <- ifelse(design$knocked_out[, series], 0L, NA_integer_)
    pushed <- replace(free, design$pushed[, series], draw_levels(sum(design$pushed[, series])))
    phases <- list(free, pushed, free)
    steps <- c(design$burn_in, design$input_steps, design$samples - 1L - design$input_steps)
    # Without a break in the run, rules with longer lags keep their past.
    if (identical(pushed, free)) steps <- c(sum(steps), 0L, 0L)
    states <- matrix(draw_levels(length(free)))
    for (phase in which(steps > 0L)) states <- extend(states, steps[phase], phases[[phase]])
    as.double(states[, design$burn_in + seq_len(design$samples)])
  }, double(length(truth$genes) * design$samples))
  misread <- sample.int(length(values), stats::rbinom(1L, length(values), design$measurement_noise))
  values[misread] <- (values[misread] + sample.int(levels - 1L, length(misread), TRUE)) %% levels
  values
}

# Rules are followed without their probabilities, and a gene without one is a fair die.
simulation_rule_model <- function(truth) {
  rules <- truth$rules
  if (!all(is.na(rule_accuracy(truth)))) rules <- lapply(rules, replace, "counts", list(NULL))
  die <- new_rule(character(), 0L, counts = matrix(1L, 1L, truth$levels))
  rules[setdiff(truth$genes, names(rules))] <- list(die)
  rule_model(rules, truth$genes, truth$levels, stochastic = TRUE)
}
