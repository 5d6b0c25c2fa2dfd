# The posterior probability of each edge, for the regulators and for their surrogates.

# The Dirichlet pseudo-count of each level under a pattern. A gene that follows its own past is
# nudged by its regulators, whereas one that does not is close to a logical function of them.
CONCENTRATION <- c(logical = 0.25, graded = 1.5)
# Sets more than this many bits below a lane's best are skipped. Single regulators never are, so
# that every edge has a score.
WINDOW_BITS <- 6
# A set of k among G candidates has prior odds k! (EXPECTED_REGULATORS / G)^k against the empty set,
# so that each further regulator costs about the same. The own past has even odds.
EXPECTED_REGULATORS <- 0.25

# Candidates x `block`: the posterior `odds`, which are NA where a pair is not tested. `own` has the
# row and column of each target's own gene, and `past` those of them at the first lag.
block_posterior <- function(block, shared, prior, threads, progress) {
  candidates <- shared$candidates
  own <- cbind(seq_along(candidates$gene), match(candidates$gene, shared$target_names[block]))
  own <- own[!is.na(own[, 2L]), , drop = FALSE]
  past <- own[candidates$lag[own[, 1L]] == 1L, , drop = FALSE]
  loops <- if (is.null(prior)) past[0L, , drop = FALSE] else past[prior[past] > 0, , drop = FALSE]
  self_odds <- replace(rep(1, length(block)), loops[, 2L], prior[loops] %||% 1)
  weighed <- weigh_block(
    block, shared, group_odds(prior, shared$duplicates, past, length(block)), self_odds,
    threads, progress
  )
  odds <- weighed$odds[shared$duplicates, , drop = FALSE]
  odds[past] <- weighed$own_odds[past[, 2L]]
  odds[which(prior == 0 | prior == Inf)] <- NA
  odds[, shared$flat[block]] <- NA
  list(odds = odds, own = own, past = past)
}

# Groups of duplicates x targets: the largest `prior` odds in each group. A target's own `past` is
# weighed apart, so it counts as forbidden.
group_odds <- function(prior, duplicates, past, targets) {
  if (!is.null(prior)) {
    return(group_max(replace(prior, past, 0), duplicates))
  }
  odds <- matrix(1, max(duplicates), targets)
  groups <- duplicates[past[, 1L]]
  odds[cbind(groups, past[, 2L])] <- tabulate(duplicates)[groups] > 1L
  odds
}

# The evidence is 2 log(1 + an edge's odds over these, which sparsity alone gives). Surrogates tie
# otherwise than their genes, so the scale may not rest on the number of distinct candidates.
chance_odds <- function(shared) {
  EXPECTED_REGULATORS / length(shared$candidates$gene)
}

# A block's edges as block_edges() gives them. `sets` are the candidates in its rules.
posterior_edges <- function(block, shared, prior, sets, threads, progress) {
  found <- block_posterior(block, shared, prior, threads, progress)
  in_rule <- array(FALSE, dim(found$odds))
  in_rule[cbind(sets$members, rep(seq_along(block), sets$sizes))] <- TRUE
  columns <- list(
    score = found$odds / (1 + found$odds),
    evidence = .Call(call_posterior_evidence, found$odds, chance_odds(shared)),
    selected = in_rule, candidate = row(in_rule),
    sign = covariance_signs(shared$predictors, shared$targets[, block, drop = FALSE])
  )
  columns$score[prior == Inf] <- 1
  # The own past starts from even odds.
  columns$evidence[found$past] <- .Call(call_posterior_evidence, found$odds[found$past], 1)
  block_edges(best_lags(columns, shared$candidates$gene), block, shared$keep)
}

# The tally of the evidence for surrogates of the candidate `genes`.
posterior_null <- function(job, shared, genes) {
  shared$decoupled <- NULL
  shared[c("states", "course", "to")] <-
    list(named_rows(job$states, genes), unclass(job$course)["samples"], job$to)
  pool_null(run_null(
    job, genes, list(prepare = posterior_surrogate, worker = posterior_null_block), shared,
    job$work$posterior, pgn_block_size(job), surrogates_per_target(job),
    unit = VECTOR_LANES
  ))
}

posterior_surrogate <- function(shared, surrogate, threads) {
  filled <- fill_states(as_surrogate(shared$states, surrogate$cells), shared$course)
  candidates <- shared$candidates
  shared$predictors <- lagged_states(filled, shared$to, candidates$gene, candidates$lag)
  shared$duplicates <- duplicate_groups(shared$predictors)
  shared$margins <- null_margins(surrogate)
  shared
}

posterior_null_block <- function(block, shared, threads, progress) {
  genes <- shared$candidates$gene
  prior <- candidate_odds(shared, shared$target_names[block])
  found <- block_posterior(block, shared, prior, threads, progress)
  found$odds[found$own] <- NA
  odds <- group_max(found$odds, match(genes, unique(genes)))
  .Call(call_tally_posterior, odds, chance_odds(shared), shared$margins)
}

# The largest value in each column for each group of rows, numbered from 1. NA is left out.
group_max <- function(x, group) {
  if (identical(group, seq_len(nrow(x)))) {
    return(x)
  }
  first <- !duplicated(group)
  largest <- x[which(first)[order(group[first])], , drop = FALSE]
  for (row in which(!first)) {
    largest[group[row], ] <- pmax(largest[group[row], ], x[row, ], na.rm = TRUE)
  }
  largest
}

# One row per gene: the lag with the best score, selected where any lag is.
best_lags <- function(columns, genes) {
  lags <- length(genes) / length(unique(genes))
  if (lags == 1L) {
    return(columns)
  }
  by_lag <- function(x) t(matrix(x, lags))
  scores <- by_lag(replace(columns$score, is.na(columns$score), -1))
  best <- (seq_len(nrow(scores)) - 1L) * lags + max.col(scores, "first")
  columns$selected[best] <- rowSums(by_lag(columns$selected)) > 0
  lapply(columns, function(x) matrix(x[best], length(genes) / lags))
}

covariance_signs <- function(predictors, targets) {
  # Scaled by the number of samples, so that the sums are whole and a zero is exact.
  by_target <- function(x) rep(colSums(x, na.rm = TRUE), each = nrow(x))
  centred <- targets * by_target(!is.na(targets)) - by_target(targets)
  sums <- multiply(t(predictors) + 0, replace(centred, is.na(centred), 0))
  (sums > 0) - (sums < 0)
}

# Returns the posterior `odds` of each group of duplicates for each target, and the `own_odds` of
# each target's own past.
weigh_block <- function(block, shared, odds, self_odds, threads, progress) {
  groups <- nrow(odds)
  distinct <- shared$predictors[, match(seq_len(groups), shared$duplicates), drop = FALSE]
  parts <- by_required(odds, length(block), function(targets, required, odds) {
    problem <- search_problem(
      cbind(distinct, some_columns(shared$own_past, block[targets])),
      some_columns(shared$targets, block[targets]), shared$levels, "marginal",
      threads, odds, rbind(required, groups + seq_along(targets)), groups
    )
    # A required self-loop is a very strong prior, which keeps the sums finite.
    own_odds <- pmin(self_odds[targets], 1e100)
    found <- weigh_sets(problem, shared$size, EXPECTED_REGULATORS / groups, own_odds, progress)
    c(found, list(targets = targets))
  })
  if (length(parts) == 1L) {
    return(parts[[1L]])
  }
  joined <- function(join, part) do.call(join, unname(lapply(parts, `[[`, part)))
  places <- order(joined(c, "targets"))
  list(
    odds = joined(cbind, "odds")[, places, drop = FALSE], own_odds = joined(c, "own_odds")[places]
  )
}

# Sums over the sets of each size, with and without the own past, which is each lane's last given
# predictor. Small sets come first, so that the large searches start with a high bar.
weigh_sets <- function(problem, size, sparsity, own_odds, progress) {
  required <- nrow(problem$given) - 1L
  free <- min(size - required, problem$candidates)
  turns <- 1L + (0:free <= max(free - 1L, 1L))
  sizes <- rep(0:free, turns)
  own <- sequence(turns) < turns[sizes + 1L]
  # Single regulators are weighed one by one, and sets with the own past by a slower kernel.
  per_set <- ifelse(sizes < 2L, 100, ifelse(own, 5, 1))
  effort <- proportions(choose(problem$candidates, sizes) * per_set)
  passes <- Map(sizes, own, effort, cumsum(effort), f = function(size, own, share, end) {
    list(
      size = size, own = own, given = required + own, window = if (size < 2L) Inf else WINDOW_BITS,
      concentration = CONCENTRATION[[if (own) "graded" else "logical"]],
      prior = size * log2(sparsity) + log2(factorial(size)) + own * log2(own_odds),
      progress = scan_progress(part_progress(progress, end - share, end))
    )
  })
  .Call(call_weigh_sets, problem, passes)
}
