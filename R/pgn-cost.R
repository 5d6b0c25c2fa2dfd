# What infer_pgn()'s search costs, and the size of its blocks.

# Costs are counted in plain evaluations: one binary triple scored by CoD for one target of a short
# course.
PLAIN_EVALUATIONS_PER_SECOND <- 1e10

# The most lanes that a kernel has. A vector costs the same however few of them are in use.
VECTOR_LANES <- 64L

search_weight <- function(criterion) {
  if (criterion == "cod") 1 else 4
}

lanes_per_target <- function(job) {
  1L + nrow(job$turns)
}

search_cost <- function(job, genes) {
  settings <- job$settings
  candidates <- genes * length(settings$lags)
  size <- pmin(settings$size, candidates)
  by_size <- c(400, 3, 1, 3, 8)[size] * if (settings$levels == 3L) c(2, 4, 10, 15, 20)[size] else 1
  by_length <- if (length(job$to) < 255L) 1 + length(job$to) / 150 else 4 + length(job$to) / 60
  weight <- search_weight(rule_criterion(settings))
  # A null adds the search's repeat on chance data, and the posterior of every lane.
  if (nrow(job$turns) > 0L) weight <- 2 * weight + search_weight("marginal") * lanes_per_target(job)
  choose(candidates, size) * length(job$targets) * by_size * by_length * weight
}

search_work <- function(job) {
  candidates <- nrow(job$candidates)
  size <- min(job$settings$size, candidates)
  evaluations <- choose(candidates, size) * length(job$targets)
  list(
    evaluations = evaluations,
    size = sprintf(
      "Searching %s sets of %d for each of %s targets%s", format_count(choose(candidates, size)),
      size, format_count(length(job$targets)),
      if (job$calibrate) sprintf(", and again under %d null moves", nrow(job$turns)) else ""
    ),
    seconds = search_cost(job, length(unique(job$candidates$gene))) / PLAIN_EVALUATIONS_PER_SECOND,
    remedy = "Shrink it with `clusters`, `regulators`, `targets`, `size` or `calibrate = FALSE`."
  )
}

targets_per_vector <- function(job) {
  max(1L, VECTOR_LANES %/% lanes_per_target(job))
}

# A block holds a few numbers per lane for each candidate and each transition. However many the
# candidates are, it may have a vector for each of eight threads.
pgn_block_size <- function(job) {
  has_odds <- job$calibrate || !is.null(job$prior) || !job$settings$self_loops
  per_lane <- length(job$to) + has_odds * min(nrow(job$candidates), 2000)
  max(1, 1e6 / per_lane / lanes_per_target(job))
}

# The share of a calibrated block's time that goes to one search for rules. The estimate of a long
# run rests on that search alone, since it comes first.
rule_search_share <- function(targets, shared) {
  paid <- function(lanes) VECTOR_LANES * ceiling(lanes / VECTOR_LANES)
  rules <- search_weight(shared$criterion) * min(paid(targets), FEW_TARGETS * targets)
  rules / (2 * rules + search_weight("marginal") * paid(targets * lanes_per_target(shared)))
}
