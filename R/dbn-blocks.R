# The passes of infer_dbn() over blocks of targets: some learn the hubs, and the last one scores.

# How many sets of each size are extended: for the null and the hubs, and for the posterior.
DBN_BREADTH <- 8L
DBN_FINAL_BREADTH <- 32L
DBN_BLOCK_CELLS <- 1e6
# Log odds that no evidence outweighs.
DBN_REQUIRED_LOG_ODDS <- 60
DBN_SURE_ODDS <- exp(DBN_REQUIRED_LOG_ODDS / 2)
# Raw odds are too sure: this power and factor take scores to the share of true edges (bench/dbn.R).
DBN_DISCOUNT <- list(power = 0.63, factor = 0.7)

# The cost of the last stage, in passes at DBN_BREADTH.
scoring_passes <- function(shared) {
  DBN_FINAL_BREADTH / DBN_BREADTH + nrow(shared$turns) + !is.null(shared$moves)
}

# `later` counts the passes of the stages still to come.
run_dbn_blocks <- function(job, worker, shared, stage, passes, later = 0) {
  design <- shared$series$design
  columns <- design$kept * design$shapes + design$inputs
  seconds <- 1e-7 * columns + 7e-11 * ncol(design$features) * (nrow(design$features) + 30 * columns)
  work <- list(
    size = sprintf(
      "Averaging over the sets of %s regulators for %s targets",
      format_count(length(shared$regulators)), format_count(length(shared$targets))
    ),
    seconds = seconds * passes * length(shared$targets), later = later / passes,
    remedy = "Give fewer `regulators` or `targets`, or set `calibrate = FALSE`."
  )
  most <- max(1, DBN_BLOCK_CELLS %/% length(shared$regulators))
  run_blocks(job, worker, shared, work, most, stage = stage, count = length(shared$targets))
}

block_regressions <- function(regressions, block) {
  regressions$responses <- lapply(regressions$responses, function(x) x[block, , drop = FALSE])
  regressions
}

# The prior log odds of a block, with no weight of the user's counting for more than exp(`most`).
block_log_odds <- function(shared, block, most) {
  targets <- shared$targets[block]
  weights <- prior_matrix(shared$prior, shared$regulators, targets) %||% 1
  flat_log_odds(shared$regulators, targets) + pmin(log(weights), most)
}

dbn_hub_prior <- function(job, shared) {
  for (round in seq_len(DBN_HUB_ROUNDS)) {
    later <- DBN_HUB_ROUNDS - round + scoring_passes(shared)
    blocks <- run_dbn_blocks(job, dbn_factor_block, shared, paste0("hubs", round), 1, later)
    shared$hubs <- learn_hubs(
      data.table::rbindlist(lapply(blocks, `[[`, "pairs")),
      Reduce(`+`, lapply(blocks, `[[`, "unseen")), edge_rate(shared$regulators)
    )
  }
  shared$hubs
}

dbn_factor_block <- function(block, shared, threads, progress) {
  log_odds <- block_log_odds(shared, block, log(LISTED_EDGE_ODDS)) + hub_shifts(shared$hubs, block)
  regressions <- block_regressions(shared$series, block)
  odds <- average_sets(regressions, log_odds, DBN_BREADTH, threads, progress = progress)$odds
  cells <- which(!is.na(odds))
  ends <- arrayInd(cells, dim(odds))
  list(
    pairs = list(
      regulator = ends[, 1L], target = block[ends[, 2L]],
      factor = odds[cells] / exp(log_odds[cells])
    ),
    unseen = rowSums(is.na(odds) & log_odds > -Inf)
  )
}

dbn_edge_block <- function(block, shared, threads, progress) {
  tested <- if (!is.null(shared$moves)) test_edges(shared, block, threads, progress)
  log_odds <- block_log_odds(shared, block, DBN_REQUIRED_LOG_ODDS)
  required <- log_odds > log(DBN_SURE_ODDS)
  log_odds <- log_odds + hub_shifts(shared$hubs, block)
  fit <- function(regressions, log_odds) {
    found <- average_sets(
      block_regressions(regressions, block), log_odds, DBN_FINAL_BREADTH, threads,
      effects = TRUE, depth = shared$depth, progress = if (is.null(tested)) progress
    )
    c(found, list(score = replace(edge_posterior(found$odds), required, 1)))
  }
  series <- found <- fit(shared$series, log_odds)
  if (!is.null(shared$steady)) {
    found <- fit(shared$steady, add_knockouts(log_odds, shared$knockouts, block))
  }
  columns <- list(
    score = found$score, sign = as.integer(sign(found$effect)), effect = found$effect,
    selected = found$score >= 0.5
  )
  if (!is.null(shared$steady)) columns$series_score <- series$score
  columns$evidence <- tested$odds
  edges <- block_edges(columns, block, shared$keep, tested$null)
  edges$tests <- sum(log_odds > -Inf)
  c(edges, series[c("own_effect", "inputs")])
}

edge_posterior <- function(odds) {
  odds <- DBN_DISCOUNT$factor * odds^DBN_DISCOUNT$power
  odds / (1 + odds)
}

# The odds of each edge, and of its null, without the hub prior: targets that move together would
# vote for the same lucky regulator, and the null could not repeat that. A required edge counts as a
# listed one, or it would fill the null with certainties. Pairs screened out have odds of 0.
test_edges <- function(shared, block, threads, progress) {
  log_odds <- block_log_odds(shared, block, log(LISTED_EDGE_ODDS))
  found <- average_sets(
    block_regressions(shared$series, block), log_odds, DBN_BREADTH, threads, shared$moves,
    shared$turns[, block, drop = FALSE], progress = progress
  )
  found$odds <- replace(found$odds / NULL_MARGINS$dbn, is.na(found$odds), 0)
  found$null[1L] <- found$null[1L] + sum(log_odds > -Inf) * nrow(shared$turns) - sum(found$null)
  found
}
