# From predictor sets to rules and their edges, for the methods that work on levels.

# Adds the quantiser, the levels (`states`, with gaps) and the regulators' view of them (`filled`).
quantize_job <- function(job, quantization, levels) {
  quantization <- check_quantization(quantization)
  job$quantizer <- fit_quantizer(job$course$values, quantization$method, levels, quantization$cuts)
  job$states <- apply_quantizer(job$quantizer, job$course$values)
  job$filled <- fill_states(job$states, job$course)
  note_uneven_steps(job)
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
  if (length(lags) == 1L) {
    return(t(unname(states[rows, to - lags, drop = FALSE])))
  }
  matrix(states[cbind(rep(rows, each = length(to)), as.vector(outer(to, lags, `-`)))], length(to))
}

# sets: a list, named by target, of predictor names. lags: a list like it, or NULL for one step.
fit_rules <- function(job, sets, lags = NULL, criterion = "cod", tied = NA_real_) {
  lags <- lags %||% lapply(lengths(sets), rep.int, x = 1L)
  tables <- fit_tables(job, names(sets), sets, lags)
  scores <- table_scores(tables$counts, criterion)
  stats::setNames(
    .mapply(new_rule, list(unname(sets), tables$output, tables$counts, lags, scores, tied), NULL),
    names(sets)
  )
}

fit_tables <- function(job, targets, sets, lags) {
  to <- transitions(job$course, job$depth)$to
  genes <- as.character(unlist(sets, use.names = FALSE))
  steps <- as.integer(unlist(lags, use.names = FALSE))
  key <- pair_key(match(genes, rownames(job$states)), steps, rownames(job$states))
  first <- !duplicated(key)
  .Call(
    call_fit_rules, lagged_states(job$filled, to, genes[first], steps[first]),
    lagged_states(job$states, to, targets, 0L), regroup(match(key, key[first]), lengths(sets)),
    job$quantizer$levels
  )
}

# The "cod", "mi" (in bits), "penalised" MI or "accuracy" of each table of patterns x levels.
table_scores <- function(tables, criterion) {
  if (length(tables) == 0L) {
    return(numeric())
  }
  counts <- do.call(rbind, tables)
  table <- rep(seq_along(tables), lengths(tables) / ncol(counts))
  by_table <- function(x) unname(rowsum(x, table, reorder = FALSE))
  totals <- by_table(counts)
  if (criterion %in% c("cod", "accuracy")) {
    right <- by_table(row_max(counts))[, 1L]
    guessed <- if (criterion == "cod") row_max(totals) else 0
    return((right - guessed) / pmax(1, rowSums(totals) - guessed))
  }
  seen <- rowSums(counts)
  gain <- ifelse(seen > 0, row_entropy(totals)[table] - row_entropy(counts), 0)
  weight <- seen + (criterion == "penalised")
  by_table(weight * gain)[, 1L] / pmax(1, by_table(weight)[, 1L])
}

row_entropy <- function(counts) {
  shares <- counts / pmax(1, rowSums(counts))
  -rowSums(shares * log2(shares + (shares == 0)))
}

rule_part <- function(rules, part) {
  lapply(unname(rules), `[[`, part)
}

# One row per predictor of each rule. The sign is NA where the output never depends on it.
rule_edges <- function(rules, levels) {
  predictors <- rule_part(rules, "predictors")
  list2DF(list(
    regulator = as.character(unlist(predictors)),
    target = as.character(rep(names(rules), lengths(predictors))),
    lag = as.integer(unlist(rule_part(rules, "lags"))),
    sign = .Call(call_rule_signs, rules, as.integer(levels))
  ))
}

# For each row of rule_edges(), how much of its rule's score is lost without that predictor.
score_lost_without <- function(job, rules, criterion) {
  sizes <- lengths(rule_part(rules, "predictors"))
  rule <- rep(seq_along(rules), sizes)
  others <- rep(cumsum(sizes)[rule] - sizes[rule], sizes[rule]) + sequence(sizes[rule])
  others <- others[others != rep(seq_along(rule), sizes[rule])]
  without <- function(part) regroup(unlist(rule_part(rules, part))[others], sizes[rule] - 1L)
  tables <- fit_tables(job, names(rules)[rule], without("predictors"), without("lags"))
  unlist(rule_part(rules, "score"))[rule] - table_scores(tables$counts, criterion)
}

# The row of a network's `edges` for each row of rule_edges().
wiring_rows <- function(wiring, edges, genes) {
  match(
    pair_key(match(wiring$regulator, genes), match(wiring$target, genes), genes),
    pair_key(edges$regulator, edges$target, genes)
  )
}

# Selects the rules' edges, and gives them the signs that the rules show.
mark_rule_edges <- function(edges, rules, levels, genes) {
  wiring <- rule_edges(rules, levels)
  rows <- wiring_rows(wiring, edges, genes)
  signed <- !is.na(rows) & !is.na(wiring$sign)
  edges$selected <- seq_len(nrow(edges)) %in% rows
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
