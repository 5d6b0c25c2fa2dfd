# The last stage of infer_network(): the log odds, signs and tests of blocks of targets.

# A block has about so many pairs, but enough targets to pay for laying out the regulators.
EVIDENCE_BLOCK_CELLS <- 1e6
# Targets on which the spread of each kind of evidence is measured.
SPREAD_TARGETS <- 200L

block_targets <- function(problem, fewest = 120L) {
  rows <- max(length(problem$regulators), nrow(problem$likeness$landmarks))
  max(fewest, EVIDENCE_BLOCK_CELLS %/% rows)
}

# The `cell`s of regulators x `genes` that screening kept, and each one's `gain` over the others.
dynamics_gains <- function(problem, genes) {
  bend <- EVIDENCE_MODEL$dynamics_bend
  pairs <- block_pairs(problem$dynamics, genes, length(problem$regulators))
  bent <- bend * asinh(problem$dynamics$pairs$dynamics[pairs$row] / bend)
  list(cell = pairs$cell, gain = bent - EVIDENCE_MODEL$unscreened)
}

# Matrices of regulators x `genes`. That of `likeness` has the regulators with known targets only.
block_evidence <- function(problem, genes, threads) {
  dynamics <- matrix(0, length(problem$regulators), length(genes))
  kept <- dynamics_gains(problem, genes)
  list(
    dynamics = replace(dynamics, kept$cell, kept$gain) + EVIDENCE_MODEL$unscreened,
    covariation = multiply(
      problem$covariation$regulators, problem$covariation$targets[, genes, drop = FALSE], threads
    ),
    likeness = if (!is.null(problem$taught)) likeness_evidence(problem$likeness, genes, threads)
  )
}

# Roughly, for weighing each pair and for listing those that are kept, without the products.
evidence_seconds <- function(job) {
  count <- length(job$candidates)
  length(job$targets) * (1.2e-8 * count + 4e-7 * min(count, edges_per_target(job)))
}

score_network_blocks <- function(job, problem) {
  depth <- ncol(problem$covariation$regulators) * length(problem$regulators) +
    length(problem$likeness$slopes) + length(problem$likeness$root) +
    length(problem$neighbours$reference)
  work <- list(
    size = sprintf(
      "Weighing the evidence for %s and %s", count_things(length(problem$regulators), "regulator"),
      count_things(length(problem$targets), "target")
    ),
    seconds = evidence_seconds(job) + 1e-10 * depth * length(problem$targets),
    remedy = "Give fewer `regulators` or `targets`."
  )
  join_edge_blocks(run_blocks(
    job, network_block, problem, work, block_targets(problem),
    stage = "evidence", count = length(problem$targets)
  ))
}

network_block <- function(block, problem, threads, progress) {
  genes <- problem$targets[block]
  count <- length(problem$regulators)
  likeness <- if (!is.null(problem$taught)) likeness_evidence(problem$likeness, genes, threads)
  prior <- block_pairs(problem$prior, genes, count)
  prior$weight <- problem$prior$pairs$weight[prior$row]
  alike <- if (problem$test_likeness) test_likeness(problem, genes, likeness, threads)
  wanted <- c(prior$cell, alike$cell, passing_cells(problem, genes))
  kept <- best_sums(log_odds_terms(problem, genes, likeness, prior), problem$keep, wanted, threads)
  cells <- kept$cell
  regulator <- (cells - 1L) %% count + 1L
  column <- (cells - 1L) %/% count + 1L
  taught <- match(seq_len(count), problem$taught)[regulator] +
    (column - 1L) * length(problem$taught)
  dynamics <- pairs_at(problem$dynamics, genes, count, cells)
  profiles <- problem$covariation$target_profiles[, genes, drop = FALSE]
  sources <- list(covariation = problem$covariation$regulator_profiles)
  sources$likeness <- problem$signatures
  products <- lapply(sources, product_cells, profiles, regulator, column)
  told <- pairs_at(problem$prior, genes, count, cells)
  typical <- problem$covariation$typical[genes][column]
  table <- list(
    regulator = regulator, target = genes[column], score = kept$value,
    sign = voted_signs(problem, dynamics, products, typical, told$sign),
    dynamics = dynamics$dynamics,
    covariation = replace(products$covariation, !problem$measured[regulator], NA),
    listed = !is.na(told$weight) & told$weight > 1, selected = told$weight %in% Inf
  )
  table$likeness <- likeness[taught]
  if (problem$calibrate) {
    tests <- list(dynamics, pairs_at(problem$correlations, genes, count, cells))
    table <- c(table, best_test(tests, problem$levels[1:2]))
    table$selected <- table$selected | table$q_value <= DEFAULT_FDR
  }
  if (problem$test_likeness) {
    table$likeness_p <- alike$p_value[match_cells(cells, alike$cell)]
  }
  ruled_out <- sum(prior$weight == 0, problem$genes[genes] %in% problem$regulators)
  list(table = table, tests = count * length(genes) - ruled_out)
}

# The weighted sum of block_evidence() and what the prior says, for best_sums(). All terms that are
# products of something of the regulator and of the target are added in one product of matrices.
log_odds_terms <- function(problem, genes, likeness, prior) {
  weights <- problem$weights
  model <- EVIDENCE_MODEL
  degrees <- problem$degrees[genes]
  by_target <- stats::qlogis(edge_rate(problem$regulators)) +
    weights[["dynamics"]] * model$unscreened + model$degree * problem$trust * log1p(degrees)
  # The more regulators a gene is listed with, the less is left for their counts to say.
  counted <- count_weight(problem, problem$trust) / (1 + degrees / model$half_count)
  covariation <- weights[["covariation"]] * problem$covariation$targets[, genes, drop = FALSE]
  dynamics <- dynamics_gains(problem, genes)
  listed <- log(prior$weight)
  if (!problem$weighted) listed[is.finite(listed)] <- problem$listing
  own <- match(problem$genes[genes], problem$regulators)
  own <- na_out(own + (seq_along(genes) - 1L) * length(problem$regulators))
  list(
    left = cbind(problem$covariation$regulators, 1, problem$counted),
    right = rbind(covariation, by_target, counted),
    rows = as.integer(problem$taught), dense = weights[["likeness"]] * as.double(likeness),
    cell = c(dynamics$cell, prior$cell, own),
    gain = c(weights[["dynamics"]] * dynamics$gain, listed, rep(-Inf, length(own)))
  )
}

# The rising `cell`s of regulators x `genes` whose likeness may pass, and each one's `p_value`.
test_likeness <- function(problem, genes, likeness, threads) {
  p_values <- neighbour_p_values(problem$neighbours, problem$likeness$points, genes, threads)
  cells <- which(p_values <= DEFAULT_FDR)
  ends <- arrayInd(cells, dim(p_values))
  alike <- likeness[cells] >= problem$likeness$least_likeness[ends[, 1L]]
  list(
    cell = (problem$taught[ends[, 1L]] + (ends[, 2L] - 1L) * length(problem$regulators))[alike],
    p_value = p_values[cells[alike]]
  )
}

# The cells of regulators x `genes` whose dynamics or correlation pass.
passing_cells <- function(problem, genes) {
  unlist(use.names = FALSE, lapply(problem[c("dynamics", "correlations")], function(index) {
    pairs <- block_pairs(index, genes, length(problem$regulators))
    pairs$cell[which(index$pairs$q_value[pairs$row] <= DEFAULT_FDR)]
  }))
}

# A vote of the dynamics, of the regulator's own profile, and of the profile of its signed targets.
# Each votes only where it is clear: a regulator whose transcript is idle has no telling sign. Where
# none does, the prior's sign stands, or NA. `typical` is the usual size of the targets' products.
voted_signs <- function(problem, dynamics, products, typical, prior_sign) {
  strength <- pmax(dynamics$dynamics, if (problem$simultaneity < 0.5) 0.1 else 0)
  vote <- problem$weights[["dynamics"]] * dynamics$sign * strength
  vote[is.na(vote)] <- 0
  clear <- EVIDENCE_MODEL$clear_product
  least <- pmin(clear[["times"]] * typical, clear[["size"]])
  for (kind in names(products)) {
    vote <- vote + problem$weights[[kind]] * products[[kind]] * (abs(products[[kind]]) >= least)
  }
  signs <- as.integer(sign(vote))
  silent <- which(signs == 0L)
  replace(signs, silent, prior_sign[silent])
}

# Each kind of evidence's weight, and its share of the spread of the scores.
weight_table <- function(problem, threads) {
  genes <- spread_evenly(problem$targets, min(SPREAD_TARGETS, block_targets(problem)))
  evidence <- block_evidence(problem, genes, threads)
  spread <- function(x) if (length(x) > 1L) stats::sd(x) else 0
  spreads <- problem$weights * vapply(evidence, spread, 0)
  data.frame(
    evidence = names(problem$weights), weight = unname(problem$weights),
    share = round(unname(spreads) / max(sum(spreads), 1e-12), 4L)
  )
}
