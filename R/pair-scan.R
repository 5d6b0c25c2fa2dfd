# Runs a method that C gives one target at a time (src/pairs/method.h), on the data and the null.

# The most prior odds that one block holds.
BLOCK_ODDS <- 4e6

scan_pairs <- function(job, ...) {
  pool_edges(job, scan_blocks(job, ...), weigh = TRUE)
}

# Returns the blocks for pool_edges(). `worker` is as for run_blocks(): it hands `shared$problem`
# and pair_plan() to its entry point, and returns what comes back through pair_block().
# moves: from pair_moves(). pair_seconds: the rough cost of scoring one pair once.
# costly: whether a move costs a search over sets, for which the worker makes a column of odds.
scan_blocks <- function(job, worker, problem, moves, pair_seconds, directed = TRUE,
                        self_loops = FALSE, keep = edges_per_target(job), costly = FALSE) {
  mirrored <- job$regulators %in% job$targets
  turns <- rbind(0L, move_turns(moves[, -1L, drop = FALSE], job$targets, costly))
  shared <- list(
    problem = problem, regulators = job$regulators, targets = job$targets, prior = job$prior,
    turns = turns, plan = list(
      margin = NULL_MARGINS$chi_squared,
      moves = moves - 1L, keep = as.integer(min(keep, length(job$regulators))),
      self_loops = self_loops, mirrored = if (!directed) mirrored, all_mirrored = all(mirrored)
    )
  )
  pairs <- count_pairs(job, directed)
  work <- list(
    size = paste("Scoring", format_count(pairs), "pairs of genes"),
    seconds = pairs * nrow(turns) * pair_seconds,
    remedy = "Name fewer `regulators` or `targets`, or set `calibrate = FALSE`."
  )
  odds_per_target <- if (costly) nrow(turns) else NROW(job$prior) > 0L
  most <- BLOCK_ODDS / length(job$regulators) / odds_per_target
  run_blocks(job, worker, shared, work, most)
}

# The data as they are, then the null's moves of the samples `rows`.
pair_moves <- function(job, rows) {
  cbind(seq_along(rows), if (job$calibrate) null_moves(job$course, rows))
}

pair_plan <- function(block, shared, threads, progress) {
  targets <- shared$targets[block]
  c(shared$plan, list(
    targets = as.integer(block), own = match(targets, shared$regulators, 0L),
    turns = shared$turns[, block, drop = FALSE],
    odds = prior_matrix(shared$prior, shared$regulators, targets),
    threads = as.integer(threads), progress = progress
  ))
}

pair_block <- function(scanned) {
  scanned$null <- sparse_tally(scanned$null)
  scanned
}

# The evidence, on the scale of chi-squared with one degree of freedom, that selects a pair where
# there is no null: Bonferroni's bound over all pairs.
uncalibrated_cut <- function(job, directed = TRUE) {
  stats::qchisq(DEFAULT_FDR / max(1, count_pairs(job, directed)), 1, lower.tail = FALSE)
}

# Of different genes.
count_pairs <- function(job, directed) {
  both <- sum(job$regulators %in% job$targets)
  ordered <- length(job$regulators) * as.double(length(job$targets)) - both
  if (directed) ordered else ordered - choose(both, 2)
}

# The values of all regulators and targets, in an order that the data's does not change.
paired_values <- function(job) {
  named_rows(job$course$values, sort_names(union(job$regulators, job$targets)))
}
