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
MEMORY_ALLOWANCE <- 8
NULL_LANES <- 20000
FEWEST_MOVES <- 5L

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
  evidence <- weighed$odds[shared$twins, , drop = FALSE]
  evidence[!as.vector(tested & !own_gene)] <- NA
  real <- seq_along(block)
  allowance <- rep(shared$allowance[block], each = nrow(evidence))
  null <- tally_evidence(by_gene(evidence[, -real, drop = FALSE] * allowance))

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

# Slow genes match by chance best where both start and end together, which no shift of a series
# repeats. So the null odds of a target count for more, the more it follows its own past. The weight
# was set on independent autocorrelated genes (bench/null.R).
shift_allowance <- function(job, own_past, targets) {
  time <- job$course$samples$time[job$to]
  if (all(time[job$moves] == time)) {
    return(rep(1, ncol(targets)))
  }
  series <- rep(1L, nrow(targets))
  memory <- colSums(series_profiles(t(own_past), series) * series_profiles(t(targets), series))
  1 + MEMORY_ALLOWANCE * pmax(memory, 0)^2
}

# The largest value in each column for each group of rows, numbered from 1. NA is left out.
group_max <- function(x, group) {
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

# Many targets pool a large null, so each takes only some of the moves. They take turns, so that
# genes that move together still meet every move between them.
moves_per_target <- function(job) {
  if (!job$calibrate) {
    return(0L)
  }
  min(ncol(job$moves), max(FEWEST_MOVES, ceiling(NULL_LANES / length(job$targets))))
}

# Transitions x lanes: the columns `targets` of `x`, and then the same under each of their moves.
moved_lanes <- function(x, targets, shared) {
  turn <- outer((targets - 1) * shared$moves_each, seq_len(shared$moves_each) - 1, `+`)
  rows <- shared$moves[, turn %% ncol(shared$moves) + 1, drop = FALSE]
  moved <- x[as.vector(rows) + rep((targets - 1) * nrow(x), each = nrow(x))]
  cbind(x[, targets, drop = FALSE], matrix(moved, nrow(x)))
}

# Returns the posterior odds of each group of twins in each of the block's lanes, and of each lane's
# own past.
weigh_block <- function(block, shared, odds, self_odds, threads, progress) {
  copies <- 1L + shared$moves_each
  groups <- nrow(odds)
  distinct <- shared$predictors[, match(seq_len(groups), shared$twins), drop = FALSE]
  sparsity <- EXPECTED_REGULATORS / groups
  result <- matrix(NA_real_, groups + 1L, length(block) * copies)
  by_required(odds, length(block), function(targets, given, odds) {
    moved <- function(x) moved_lanes(x, block[targets], shared)
    copy <- rep(seq_along(targets), copies)
    problem <- search_problem(
      cbind(distinct, moved(shared$own_past)), moved(shared$targets), shared$levels, "marginal",
      threads, odds, given[, copy, drop = FALSE], groups
    )
    problem$odds_column <- copy
    # A required self-loop is a very strong prior, which keeps the sums finite.
    own_odds <- pmin(self_odds[targets], 1e100)[copy]
    lanes <- outer(targets, (seq_len(copies) - 1L) * length(block), `+`)
    result[, lanes] <<- weigh_sets(problem, shared$size, sparsity, own_odds, progress)
  })
  list(
    odds = result[-(groups + 1L), , drop = FALSE], own_odds = result[groups + 1L, ],
    sparsity = sparsity
  )
}

# Sums over the sets of each size, with and without the own past. Small sets come first, so that
# the large searches start with a high bar. Returns the odds of the candidates and then the own
# past.
weigh_sets <- function(problem, size, sparsity, own_odds, progress) {
  lanes <- length(problem$target)
  required <- problem$given
  free <- min(size - nrow(required), problem$candidates)
  beside_own <- min(free, max(free - 1L, 1L))
  passes <- data.frame(
    size = c(0:beside_own, 0:free), own = rep(c(TRUE, FALSE), c(beside_own, free) + 1L)
  )
  passes <- passes[order(passes$size), ]
  # Sets with the own past go through a slower kernel.
  effort <- choose(problem$candidates, passes$size) * ifelse(passes$own | passes$size < 2L, 12, 1)
  effort <- effort / sum(effort)
  top <- rep(-Inf, lanes)
  total <- with_own <- numeric(lanes)
  holding <- 0
  for (pass in seq_len(nrow(passes))) {
    problem$size <- passes$size[pass]
    problem$given <- rbind(required, if (passes$own[pass]) problem$candidates + seq_len(lanes))
    problem$concentration <- CONCENTRATION[[if (passes$own[pass]) "graded" else "logical"]]
    prior <- problem$size * log2(sparsity) + log2(factorial(problem$size)) +
      passes$own[pass] * log2(own_odds)
    found <- .Call(
      call_weigh_sets, problem, top - prior, if (problem$size < 2L) Inf else WINDOW_BITS,
      function(done) progress(sum(effort[seq_len(pass - 1L)]) + done * effort[pass])
    )
    shrink <- 2^(top - (found$top + prior))
    top <- found$top + prior
    total <- total * shrink + found$total
    with_own <- with_own * shrink + passes$own[pass] * found$total
    if (problem$size > 0L) {
      holding <- holding * rep(shrink, each = problem$candidates) + found$holding
    }
  }
  holding <- rbind(matrix(holding, problem$candidates, lanes), with_own, deparse.level = 0L)
  total <- rep(total, each = nrow(holding))
  holding / pmax(total - holding, total * 1e-14)
}
