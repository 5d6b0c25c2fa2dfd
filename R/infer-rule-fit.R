# From predictor sets to rules and their edges, for the methods that work on levels.

# Adds the quantiser, the levels (`states`, with gaps) and the regulators' view of them (`filled`).
quantize_job <- function(job, quantization, levels) {
  note_uneven_steps(add_states(job, train_quantizer(job$course$values, quantization, levels)))
}

add_states <- function(job, quantizer) {
  job$quantizer <- quantizer
  job$states <- apply_quantizer(quantizer, job$course$values)
  job$filled <- fill_states(job$states, job$course)
  job
}

fill_states <- function(states, course) {
  typical <- function() {
    level <- as.integer(round(rowMeans(states, na.rm = TRUE)))
    replace(level, is.na(level), 0L)
  }
  fill_from_past(states, course, typical())
}

# Transitions x genes: each gene's level `lags` samples before the end of each transition.
lagged_states <- function(states, to, genes, lags = 1L) {
  rows <- match(genes, rownames(states))
  lagged <- function(rows, lag) t(`dimnames<-`(states[rows, to - lag, drop = FALSE], NULL))
  result <- lagged(rows, lags[1L])
  for (lag in unique(lags)[-1L]) result[, lags == lag] <- lagged(rows[lags == lag], lag)
  result
}

# In the order of the C core's rule_criterion.
RULE_CRITERIA <- c("cod", "mi", "penalised", "accuracy", "one_pattern")

rule_criterion <- function(settings) {
  if (isTRUE(settings$penalty)) {
    return("penalised")
  }
  settings$criterion %||% if (settings$method == "mibni") "one_pattern" else "accuracy"
}

# `data` holds `predictors` and `targets` as best_sets() takes them, their `levels`, and the gene
# and lag of each predictor in `candidates`. `sets` is as best_sets() gives it. Returns the `rules`,
# and for each member the score `lost` without it.
fit_sets <- function(data, sets, criterion) {
  data[c("genes", "lags")] <- data$candidates[c("gene", "lag")]
  .Call(
    call_fit_rules, data, sets$members, sets$sizes, match(criterion, RULE_CRITERIA) - 1L,
    sets$tied %||% rep(NA_real_, length(sets$sizes))
  )
}

# The rules of `targets`, from the `regulator`, `target` and `lag` of their edges.
fit_rules <- function(job, wiring, targets, tied = NULL) {
  to <- transitions(job$course, job$depth)$to
  target <- match(wiring$target, targets)
  candidate <- group_numbers(wiring[c("regulator", "lag")])
  candidates <- take_rows(list(gene = wiring$regulator, lag = wiring$lag), !duplicated(candidate))
  data <- list(
    predictors = lagged_states(job$filled, to, candidates$gene, candidates$lag),
    targets = lagged_states(job$states, to, targets, 0L), levels = job$quantizer$levels,
    candidates = candidates
  )
  sets <- list(
    members = candidate[order(target)], sizes = tabulate(target, length(targets)), tied = tied
  )
  stats::setNames(fit_sets(data, sets, rule_criterion(job$settings))$rules, targets)
}

# The row of a network's `edges` for each row of rule_edges().
wiring_rows <- function(wiring, edges, genes) {
  wanted <- pair_key(match(wiring$regulator, genes), match(wiring$target, genes), genes)
  # A rule's edges are usually selected, and those are few.
  rows <- which(edges$selected %||% FALSE)
  rows <- rows[match(wanted, pair_key(edges$regulator[rows], edges$target[rows], genes))]
  if (!anyNA(rows)) {
    return(rows)
  }
  keys <- edge_keys(edges, genes)
  # Hashing the rules' few edges is much quicker than hashing the whole ranking.
  rows <- which(keys %in% wanted)
  rows[match(wanted, keys[rows])]
}

# Selects the rules' edges, and gives them the signs that the rules show.
mark_rule_edges <- function(edges, rules, levels, genes) {
  wiring <- rule_edges(rules, levels)
  rows <- wiring_rows(wiring, edges, genes)
  signed <- !is.na(rows) & !is.na(wiring$sign)
  edges$selected <- replace(logical(nrow(edges)), rows[!is.na(rows)], TRUE)
  edges$sign <- edges$sign %||% rep(NA_integer_, nrow(edges))
  edges$sign[rows[signed]] <- wiring$sign[signed]
  edges
}

# `edges` must hold every edge of the rules. `details` and `...` go to new_gene_network().
finish_rule_inference <- function(job, edges, rules, ..., details = list()) {
  genes <- rownames(job$course$values)
  levels <- job$quantizer$levels
  details[c("quantizer", "depth")] <- job[c("quantizer", "depth")]
  finish_inference(
    job, mark_rule_edges(edges, rules, levels, genes), ...,
    rules = rules[intersect(genes, names(rules))], levels = levels, details = details,
    kind = "rule_network"
  )
}
