# What infer_pgn()'s search costs, and the size of its blocks.

# Costs are counted in plain evaluations: one binary triple scored by CoD for one target of a short
# course.
PLAIN_EVALUATIONS_PER_SECOND <- 1e10

# The most lanes that a kernel has. A vector costs the same however few of them are in use.
VECTOR_LANES <- 64L

search_weight <- function(criterion) {
  if (criterion == "cod") 1 else 4
}

# Of one pass over all targets, for each number of candidate `genes`.
pass_cost <- function(job, genes) {
  settings <- job$settings
  candidates <- genes * length(settings$lags)
  size <- pmin(settings$size, candidates)
  by_size <- c(400, 3, 1, 3, 8)[size] * if (settings$levels == 3L) c(2, 4, 10, 15, 20)[size] else 1
  by_length <- if (length(job$to) < 255L) 1 + length(job$to) / 150 else 4 + length(job$to) / 60
  choose(candidates, size) * length(job$targets) * by_size * by_length
}

# The weight of the passes on the data. A null adds the search's repeat on chance data, and the
# posterior.
data_weight <- function(job, weight_of = search_weight) {
  weight <- weight_of(rule_criterion(job$settings))
  if (job$calibrate) 2 * weight + weight_of("marginal") else weight
}

null_weight <- function(job) {
  search_weight("marginal") * surrogates_per_target(job)
}

search_cost <- function(job, genes) {
  pass_cost(job, genes) * (data_weight(job) + null_weight(job))
}

# What a pass takes in time, where search_weight() is what it takes of the fixed budget.
search_pace <- function(job, criterion) {
  size <- job$settings$size
  binary <- job$settings$levels == 2L
  # On a short course the prior rules out nearly all sets unseen.
  if (all(criterion == "marginal", binary, size >= 3L, length(job$to) <= 32L)) {
    return(0.5)
  }
  has_paired_kernel <- all(criterion != "cod", binary, size == 3L, length(job$to) >= 255L)
  search_weight(criterion) / if (has_paired_kernel) 2 else 1
}

data_pace <- function(job) {
  data_weight(job, function(criterion) search_pace(job, criterion))
}

search_work <- function(job, weight = data_pace(job)) {
  candidates <- nrow(job$candidates)
  size <- min(job$settings$size, candidates)
  vacancy <- max(1, VECTOR_LANES / length(job$targets))
  cost <- weight * pass_cost(job, length(unique(job$candidates$gene))) * vacancy
  list(
    evaluations = choose(candidates, size) * length(job$targets),
    size = sprintf(
      "Searching %s sets of %d for each of %s targets", format_count(choose(candidates, size)),
      size, format_count(length(job$targets))
    ),
    seconds = cost / PLAIN_EVALUATIONS_PER_SECOND,
    later = search_pace(job, "marginal") * surrogates_per_target(job) / weight,
    remedy = paste0(
      "Shrink it with `clusters`, `regulators`, `targets` or `size`",
      if (job$calibrate) ", or set `calibrate = FALSE`", "."
    )
  )
}

# A block holds a few numbers per target for each candidate and each transition. However many the
# candidates are, it may have a vector for each of eight threads.
pgn_block_size <- function(job) {
  has_odds <- job$calibrate || !is.null(job$prior) || !job$settings$self_loops
  max(1, 1e6 / (length(job$to) + has_odds * min(nrow(job$candidates), 2000)))
}

# The work of the pass on the `data` and of one `posterior`, and the share of the first that goes to
# one search for rules.
pgn_work <- function(job, shared) {
  work <- list(data = search_work(job), posterior = search_work(job, search_pace(job, "marginal")))
  work$rule_share <- search_pace(job, shared$criterion) / data_pace(job)
  # A pilot would add a tenth to a run that is too short to be announced.
  is_short <- work$data$seconds * (1 + work$data$later) < LONG_RUN_SECONDS / 2
  if (is_short || !needs_pilot(work$data)) {
    return(work)
  }
  odds <- function(block) candidate_odds(shared, shared$target_names[block])
  seconds_of <- function(run) pilot_seconds(job, run, kernel_lanes(length(job$to)))
  search <- function(data) {
    seconds_of(function(block, progress) {
      search_rules(data, block, shared, odds(block), job$threads, progress)
    })
  }
  rules <- search(shared)
  if (!job$calibrate) {
    return(list(data = measured_work(work$data, rules), rule_share = 1))
  }
  rules <- rules + search(shared$decoupled)
  posterior <- seconds_of(function(block, progress) {
    block_posterior(block, shared, odds(block), job$threads, progress)
  })
  list(
    data = measured_work(work$data, rules + posterior, posterior * surrogates_per_target(job)),
    posterior = measured_work(work$posterior, posterior),
    rule_share = rules / 2 / max(rules + posterior, 1e-3)
  )
}

# How many targets share a vector of the search here.
kernel_lanes <- function(transitions) {
  c(16L, 16L, 32L, 64L, 64L)[instruction_set() + 1L] %/% if (transitions < 255L) 1L else 2L
}
