# The one routine that runs rules forward.

# start: integer matrix, genes x runs. clamped: a level per gene, NA for a free one.
# stochastic: draw from the rules' counts. flip: the chance that a gene takes another level.
# Returns genes x (steps + 1) x runs. A gene without a rule keeps its level.
step_rules <- function(rules, genes, levels, start, steps, clamped = NULL, stochastic = FALSE,
                       flip = 0) {
  seeds <- run_seeds(NCOL(start), stochastic || flip > 0)
  run_model(rule_model(rules, genes, levels, stochastic), start, steps, seeds, clamped, flip)
}

# A deterministic run leaves the user's random stream alone.
run_seeds <- function(runs, random) {
  if (random) sample.int(.Machine$integer.max, runs) else integer(runs)
}

run_model <- function(model, start, steps, seeds, clamped = NULL, flip = 0) {
  genes <- length(model$sizes)
  clamped <- as.integer(clamped %||% rep(NA, genes))
  start <- matrix(as.integer(start), genes)
  start[!is.na(clamped), ] <- clamped[!is.na(clamped)]
  states <- .Call(call_run_rules, model, start, as.integer(steps), clamped, as.double(flip), seeds)
  dim(states) <- c(genes, steps + 1L, length(seeds))
  states
}

# A rule for each of `genes`, in their order. A gene that has none keeps its level.
complete_rules <- function(rules, genes, levels) {
  rules <- unname(rules)[match(genes, names(rules))]
  absent <- vapply(rules, is.null, NA)
  rules[absent] <- lapply(genes[absent], new_rule, output = seq_len(levels) - 1L)
  rules
}

# The rules end to end, as src/dynamics/step.h describes them.
rule_model <- function(rules, genes, levels, stochastic = FALSE) {
  rules <- complete_rules(rules, genes, levels)
  predictors <- rule_part(rules, "predictors")
  list(
    levels = as.integer(levels), sizes = lengths(predictors),
    inputs = match(unlist(predictors), genes) - 1L,
    lags = as.integer(unlist(rule_part(rules, "lags"))),
    outputs = as.integer(unlist(rule_part(rules, "output"))),
    chances = if (stochastic) unlist(lapply(rules, function(rule) t(rule_chances(rule, levels))))
  )
}

# Patterns x levels. A pattern that was never seen takes the target's overall frequencies.
rule_chances <- function(rule, levels) {
  counts <- rule$counts
  if (sum(counts) == 0) {
    return(diag(levels)[rule$output + 1L, , drop = FALSE])
  }
  unseen <- rowSums(counts) == 0
  counts[unseen, ] <- rep(colSums(counts), each = sum(unseen))
  counts / rowSums(counts)
}
