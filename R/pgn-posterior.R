# The posterior probability of each edge, for the targets and for their null moves.

# The Dirichlet pseudo-count of each level under a pattern. A gene that follows its own past is
# nudged by its regulators, whereas one that does not is close to a logical function of them.
CONCENTRATION <- c(logical = 0.25, graded = 1.5)
# Sets more than this many bits below a lane's best are skipped. Single regulators never are, so
# that every edge has a score.
WINDOW_BITS <- 6
# A set of k among G candidates has prior odds k! (EXPECTED_REGULATORS / G)^k against the empty set,
# so that each further regulator costs about the same. The own past has even odds.
EXPECTED_REGULATORS <- 0.25

# A block's edges as block_edges() gives them. `sets` are the candidates in its rules.
posterior_edges <- function(block, shared, odds, sets, threads, progress) {
  candidates <- shared$candidates
  odds <- odds %||% matrix(1, nrow(candidates), length(block))
  own_gene <- outer(candidates$gene, shared$target_names[block], `==`)
  own_past <- own_gene & candidates$lag == 1L
  group_odds <- group_max(replace(odds, own_past, 0), shared$twins)
  loops <- own_past & odds > 0
  self_odds <- replace(rep(1, length(block)), col(odds)[loops], odds[loops])
  weighed <- weigh_block(block, shared, group_odds, self_odds, threads, progress)

  tested <- odds > 0 & odds < Inf & rep(!shared$flat[block], each = nrow(odds))
  by_gene <- function(x) group_max(x, match(candidates$gene, unique(candidates$gene)))
  real <- seq_along(block)
  allowance <- rep(shared$allowance[block], each = nrow(odds))
  allowance[!tested | own_gene] <- NA
  null <- tally_evidence(by_gene(weighed$odds[shared$twins, -real, drop = FALSE] * allowance))

  evidence <- weighed$odds[shared$twins, real, drop = FALSE]
  evidence[own_past] <- weighed$own_odds[col(odds)[own_past]]
  score <- 1 / (1 + 1 / evidence)
  # Against the null, the own past may not keep the head start that its prior gives it.
  evidence[own_past] <- evidence[own_past] * weighed$sparsity
  score[!tested] <- evidence[!tested] <- NA
  score[odds == Inf] <- 1
  in_rule <- array(FALSE, dim(odds))
  in_rule[cbind(sets$members, rep(real, sets$sizes))] <- TRUE
  columns <- list(
    score = score, evidence = evidence, selected = in_rule, candidate = row(odds),
    sign = covariance_signs(shared$predictors, shared$targets[, block, drop = FALSE])
  )
  block_edges(best_lags(columns, candidates$gene), block, shared$keep, null)
}

# The factor on each target's null odds; see NULL_MARGINS. Exchanged replicates need none.
shift_allowance <- function(job, own_past, targets) {
  time <- job$course$samples$time[job$to]
  if (all(time[job$moves] == time)) {
    return(rep(1, ncol(targets)))
  }
  series <- rep(1L, nrow(targets))
  memory <- colSums(series_profiles(t(own_past), series) * series_profiles(t(targets), series))
  1 + NULL_MARGINS$memory * pmax(memory, 0)^2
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
  seen <- !is.na(targets)
  targets[!seen] <- 0L
  # Scaled by the number of samples, so that the sums are whole and a zero is exact.
  by_target <- function(x) rep(colSums(x), each = nrow(x))
  centred <- seen * (targets * by_target(seen) - by_target(targets))
  signs <- sign(crossprod(predictors, centred))
  storage.mode(signs) <- "integer"
  signs
}

# Transitions x lanes: the columns `targets` of `x`, and then the same under each of their moves.
moved_lanes <- function(x, targets, shared) {
  turns <- t(shared$turns[, targets, drop = FALSE])
  cbind(x[, targets, drop = FALSE], move_columns(x, targets, shared$moves, turns))
}

# Returns the posterior odds of each group of twins in each of the block's lanes, and of each
# target's own past.
weigh_block <- function(block, shared, odds, self_odds, threads, progress) {
  copies <- 1L + nrow(shared$turns)
  groups <- nrow(odds)
  distinct <- shared$predictors[, match(seq_len(groups), shared$twins), drop = FALSE]
  weighed <- list(
    odds = matrix(0, groups, length(block) * copies), own_odds = double(length(block)),
    sparsity = EXPECTED_REGULATORS / groups
  )
  by_required(odds, length(block), function(targets, required, odds) {
    moved <- function(x) moved_lanes(x, block[targets], shared)
    copy <- rep(seq_along(targets), copies)
    problem <- search_problem(
      cbind(distinct, moved(shared$own_past)), moved(shared$targets), shared$levels, "marginal",
      threads, odds, rbind(required[, copy, drop = FALSE], groups + seq_along(copy)), groups
    )
    problem$odds_column <- copy
    # A required self-loop is a very strong prior, which keeps the sums finite.
    own_odds <- pmin(self_odds[targets], 1e100)[copy]
    found <- weigh_sets(problem, shared$size, weighed$sparsity, own_odds, progress)
    weighed$odds[, outer(targets, (seq_len(copies) - 1L) * length(block), `+`)] <<- found$odds
    weighed$own_odds[targets] <<- found$own_odds[seq_along(targets)]
  })
  weighed
}

# Sums over the sets of each size, with and without the own past, which is each lane's last given
# predictor. Small sets come first, so that the large searches start with a high bar.
weigh_sets <- function(problem, size, sparsity, own_odds, progress) {
  required <- nrow(problem$given) - 1L
  free <- min(size - required, problem$candidates)
  sizes <- c(0:min(free, max(free - 1L, 1L)), 0:free)
  own <- (seq_along(sizes) < length(sizes) - free)[order(sizes)]
  sizes <- sort(sizes)
  # Sets with the own past go through a slower kernel.
  effort <- proportions(choose(problem$candidates, sizes) * ifelse(own | sizes < 2L, 12, 1))
  passes <- Map(sizes, own, effort, cumsum(effort), f = function(size, own, share, end) {
    list(
      size = size, own = own, given = required + own, window = if (size < 2L) Inf else WINDOW_BITS,
      concentration = CONCENTRATION[[if (own) "graded" else "logical"]],
      prior = size * log2(sparsity) + log2(factorial(size)) + own * log2(own_odds),
      progress = function(done) progress(end - (1 - done) * share)
    )
  })
  .Call(call_weigh_sets, problem, passes)
}
