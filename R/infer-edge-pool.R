# From the score matrices of blocks of targets to one calibrated edge table.

max_edges <- function() {
  check_number(getOption("tempoGRN.max_edges", 5e6), 1, arg = "options(tempoGRN.max_edges)")
}

# How many regulators each target keeps. Work it out on the manager and hand it to block_edges().
edges_per_target <- function(job) {
  max(1, floor(job$max_edges / length(job$targets)))
}

# For a worker. `columns` holds matrices of regulators x `block`: `score`, which is NA where a pair
# is no candidate; `evidence`, the statistic that is compared with the null;
# `selected`, where the method picks edges itself; and any others that edge_list() should show.
block_edges <- function(columns, block, keep) {
  score <- columns$score
  rows <- nrow(score)
  cells <- which(!is.na(score))
  tests <- length(cells)
  if (rows > keep) {
    target <- (cells - 1L) %/% rows
    kept <- logical(tests)
    best_first <- order(target, score[cells], decreasing = c(FALSE, TRUE), method = "radix")
    kept[best_first] <- sequence(tabulate(target + 1L, ncol(score))) <= keep
    if (!is.null(columns$selected)) kept <- kept | columns$selected[cells]
    cells <- cells[kept]
  }
  ends <- list(
    regulator = (cells - 1L) %% rows + 1L, target = as.integer(block)[(cells - 1L) %/% rows + 1L]
  )
  list(table = c(ends, lapply(columns, `[`, cells)), tests = tests)
}

# One table of all blocks, with their number of `tests` as an attribute.
join_edge_blocks <- function(blocks) {
  edges <- join_tables(lapply(blocks, `[[`, "table"))
  attr(edges, "tests") <- sum(vapply(blocks, function(block) as.double(block$tests), 0))
  edges
}

# On the manager: joins what block_edges() gave, and adds p-values and q-values from the tally
# `null`. `regulators` and `targets` name the rows and the columns that the workers numbered. A
# `p_value` that the method supplies is kept. A column `tested` is compared with the null in place
# of `evidence`, and dropped. Without a `selected` column, the edges that pass are selected. Set
# `weigh` where the score takes no account of the prior.
pool_edges <- function(job, blocks, null = NULL, regulators = job$regulators,
                       targets = job$targets, weigh = FALSE) {
  genes <- rownames(job$course$values)
  edges <- join_edge_blocks(blocks)
  tests <- attr(edges, "tests")
  edges$regulator <- match(regulators, genes)[edges$regulator]
  edges$target <- match(targets, genes)[edges$target]
  odds <- edge_odds(edges, job$prior, genes)
  if (job$calibrate) {
    self <- edges$regulator == edges$target
    own_p <- edges$p_value
    binned <- bin_p_values(edges$tested %||% edges$evidence, null)
    edges$p_value <- own_p %||% binned$p[binned$level]
    if (weigh && !is.null(odds)) binned <- weigh_levels(binned, odds, tests)
    edges$q_value <- binned_q_values(binned, tests, self)
    # An edge that fails the method's own test cannot pass for the company that it keeps.
    if (!is.null(own_p)) edges$q_value <- pmax(edges$q_value, own_p)
  }
  edges$tested <- NULL
  edges$selected <- edges$selected %||% passing_edges(edges, tests)
  if (!is.null(odds)) edges$selected[odds == Inf] <- TRUE
  edges
}

edge_odds <- function(edges, prior, genes) {
  if (NROW(prior) == 0L) {
    return(NULL)
  }
  listed <- pair_key(match(prior$regulator, genes), match(prior$target, genes), genes)
  found <- match(edge_keys(edges, genes), listed, nrow(prior) + 1L)
  c(prior$weight, 1)[found]
}

# Weights must average 1 over all tests. A required edge is selected anyway, so it claims no more.
fdr_weights <- function(odds, tests) {
  odds[odds == Inf] <- 1
  odds / ((sum(odds) + tests - length(odds)) / tests)
}

# `binned` with each p-value divided by its edge's weight. The few edges of the prior get levels of
# their own, so that the others need no sorting.
weigh_levels <- function(binned, odds, tests) {
  listed <- which(odds != 1)
  weights <- fdr_weights(c(1, odds[listed]), tests)
  p <- pmin(1, c(binned$p / weights[1L], binned$p[binned$level[listed]] / weights[-1L]))
  weakest_first <- order(p, decreasing = TRUE, na.last = NA)
  places <- match(seq_along(p), weakest_first)
  level <- places[binned$level]
  level[listed] <- places[length(binned$p) + seq_along(listed)]
  list(level = level, p = p[weakest_first])
}

# Without a null, a method's own p-values decide; with neither, nothing is selected.
passing_edges <- function(edges, tests) {
  passing <- logical(nrow(edges))
  if (is.null(edges$q_value)) {
    # Larger p-values cannot pass, so they need no sorting.
    small <- which(edges$p_value <= DEFAULT_FDR)
    passing[small] <- adjust_p_values(as.double(edges$p_value[small]), tests) <= DEFAULT_FDR
  } else {
    passing[which(edges$q_value <= DEFAULT_FDR)] <- TRUE
  }
  passing
}
