#' Infer a probabilistic gene network by exhaustive search
#'
#' Finds, for each target, the set of regulators whose levels at one time best predict its level at
#' the next, by trying every set. A *level* is the gene's expression reduced to low or high. The
#' result has a logical rule for each target, which can be read with [rule_table()] and run with
#' [run_network()].
#'
#' This is the procedure of Jacomini et al. (2017): cluster the regulators if they are many, cut
#' each gene into levels, search, drop the members of the best set that add nothing, and fit a rule.
#' Such a search fits noise well too, so by default each candidate edge also gets a posterior
#' probability and a q-value. Even clean logic takes some 30 transitions or more to find; for a
#' shorter course, use [infer_network()].
#'
#' @inheritParams inference
#' @param criterion Text. `"cod"`, the coefficient of determination (CoD), is the share of errors
#'   that the set avoids, among those made by always guessing the target's commonest level. `"mi"`
#'   is the mutual information in bits.
#' @param size Whole number from 1 to 5: the most regulators in a rule. Each one more makes the
#'   search far longer.
#' @param clusters Which regulators are candidates. `"none"`: all. A whole number k, or
#'   `"silhouette"`: one representative of each k-means cluster. A result of [cluster_genes()], or
#'   cluster labels named by gene: the representatives of those. `"auto"` takes as many clusters as
#'   the transitions can tell apart, and at least 20: a pilot search counts the sets that fit
#'   equally well by chance. It leaves up to 100 regulators unclustered, and several hundred where
#'   single regulators predict better than chance. It never passes a fixed budget of some ten
#'   seconds of work.
#' @param imp_threshold Number, 0 or more. Regulators are dropped from the best set as long as that
#'   lowers its `criterion` by no more than this. Larger values give smaller rules.
#' @param quantization Text, a method of [quantize()]; or a list such as
#'   `list(method = "threshold", cuts = 0.5)`.
#' @param levels Whole number: 2 for low and high, or 3 for down, unchanged and up.
#' @param lags Whole numbers from 1 to 20: how many steps back a regulator may be read. `1:2` makes
#'   each gene two candidates.
#' @param self_loops Logical. Whether a target may be one of its own predictors.
#' @param penalty Logical. With `criterion = "mi"`, whether to penalise rare and unseen patterns as
#'   Barrera et al. (2007) do, with alpha = 1.
#'
#' @section Ties:
#' Among sets of equal score the winner is the one that reduces to the fewest predictors, then the
#' one whose reduced set is best by the other criterion, then the first by gene name in the C
#' locale. [rule_table()] says how many tied. A tied or unseen pattern predicts whichever of the
#' tied levels is commonest in the target.
#'
#' @section Edge scores:
#' With `calibrate = TRUE` an edge's score is the posterior probability that the regulator is in the
#' target's set. Each set of up to `size` is weighed by its Dirichlet-multinomial likelihood and a
#' sparsity prior, with the target's own past always among the candidates. Sets far below the best
#' are skipped. Regulators whose levels are the same or mirrored count as one candidate: each gets
#' the whole score, and the column `same_as` names the others. An edge outside the rules takes its
#' sign from the covariance of the levels.
#'
#' With `calibrate = FALSE` only the rules' edges are ranked, by the score that the rule loses
#' without them. The rules of a given set of candidates are the same either way.
#'
#' @return A [gene_network] with rules. After clustering, an edge stands for the whole cluster of
#'   its regulator: [edge_list()] has a column `cluster_size`, and [cluster_members()] lists the
#'   genes. Takes up to a million transitions.
#' @references
#' Jacomini, Martins Jr, Silva and Costa (2017). GeNICE: a novel framework for gene network
#' inference by clustering, exhaustive search, and multivariate analysis. *Journal of Computational
#' Biology* 24(8), 809-830. \doi{10.1089/cmb.2017.0022}
#' @seealso [calibration], [prune_network()], [rule_table()], [assess_dynamics()]
#' @export
#' @examples
#' set.seed(1)
#' course <- simulate_time_course(15, model = "boolean", samples = 100)
#' net <- infer_pgn(course)
#' net
#' head(rule_table(prune_network(net)))
infer_pgn <- function(x, criterion = c("cod", "mi"), size = 3, clusters = "auto",
                      imp_threshold = 0, regulators = NULL, targets = NULL, prior = NULL,
                      quantization = "zscore", levels = 2, lags = 1, self_loops = TRUE,
                      penalty = FALSE, calibrate = TRUE, threads = NULL,
                      BPPARAM = NULL, checkpoint = NULL) { # nolint: object_name_linter.
  settings <- list(
    criterion = check_choice(criterion, c("cod", "mi")), size = check_count(size, 1L, 5L),
    clusters = check_cluster_choice(clusters), imp_threshold = check_number(imp_threshold, 0),
    quantization = check_quantization(quantization), levels = check_count(levels, 2L, 3L),
    lags = check_lags(lags), self_loops = check_flag(self_loops), penalty = check_flag(penalty)
  )
  if (penalty && settings$criterion != "mi") {
    fail("argument", c(
      "{.arg penalty} applies to entropies only.", i = "Add {.code criterion = \"mi\"}."
    ))
  }
  job <- start_inference(
    "pgn", x, settings, regulators, targets, prior, calibrate, threads, BPPARAM, checkpoint,
    depth = max(settings$lags)
  )
  job <- quantize_job(job, settings$quantization, settings$levels)
  job$to <- transitions(job$course, job$depth)$to
  check_search_job(job)
  job <- choose_candidates(job)
  shared <- pgn_shared(job)
  job$work <- pgn_work(job, shared)
  shared$rule_share <- job$work$rule_share
  blocks <- run_blocks(
    job, search_block, shared, job$work$data,
    most = pgn_block_size(job), unit = VECTOR_LANES
  )
  finish_pgn(job, blocks, shared)
}

check_lags <- function(lags) {
  if (!is.numeric(lags) || length(lags) == 0L) refuse_argument(lags, "lags", "whole numbers")
  sort(unique(vapply(lags, check_count, 0L, max = 20L, arg = "lags")))
}

check_search_job <- function(job) {
  if (length(job$to) > MAX_SEARCH_TRANSITIONS) {
    fail("too_large", c(
      "{.arg x} has {format_count(length(job$to))} transitions; the limit is
       {format_count(MAX_SEARCH_TRANSITIONS)}.",
      i = "Use fewer samples, or bin them."
    ))
  }
  required <- job$prior[job$prior$weight == Inf, ]
  crowded <- names(which(required_counts(required) > job$settings$size))
  if (length(crowded) > 0L) {
    fail("prior", c(
      "{.arg prior} requires more regulators of {name_some(crowded)} than a set holds.",
      i = "Raise {.arg size}, or give some of those edges a finite weight."
    ))
  }
  loops <- required$target[required$target == required$regulator]
  if (!job$settings$self_loops && length(loops) > 0L) {
    fail("prior", c(
      "{.arg prior} requires a self-loop of {name_some(loops)}.",
      i = "Set {.code self_loops = TRUE}."
    ))
  }
}

pgn_shared <- function(job) {
  candidates <- job$candidates
  lay_out <- function(states, filled) {
    list(
      predictors = lagged_states(filled, job$to, candidates$gene, candidates$lag),
      targets = lagged_states(states, job$to, job$targets, 0L)
    )
  }
  settings <- job$settings[c("size", "levels", "self_loops")]
  shared <- c(lay_out(job$states, job$filled), settings, list(
    candidates = candidates, target_names = job$targets, prior = job$search_prior,
    criterion = rule_criterion(job$settings), threshold = job$settings$imp_threshold,
    calibrate = job$calibrate
  ))
  shared$duplicates <- duplicate_groups(shared$predictors)
  if (job$calibrate) {
    moved <- apply_quantizer(job$quantizer, decoupled_course(job$course, job$null)$values)
    shared$decoupled <- lay_out(moved, fill_states(moved, job$course))
    shared$own_past <- lagged_states(job$filled, job$to, job$targets)
    shared$flat <- job$targets %in% job$flat
    shared$keep <- edges_per_target(job)
  }
  shared
}

# Candidates x targets: the prior odds, with 0 for a forbidden edge and Inf for a required one. A
# required regulator is required at its shortest lag. NULL where all are 1.
candidate_odds <- function(shared, targets) {
  genes <- unique(shared$candidates$gene)
  odds <- prior_matrix(shared$prior, genes, targets)
  if (is.null(odds) && shared$self_loops) {
    return(NULL)
  }
  odds <- odds %||% matrix(1, length(genes), length(targets))
  if (!shared$self_loops) {
    odds[stats::na.omit(cbind(match(targets, genes), seq_along(targets)))] <- 0
  }
  odds <- odds[match(shared$candidates$gene, genes), , drop = FALSE]
  odds[odds == Inf & duplicated(shared$candidates$gene)] <- 1
  odds
}

# `data` has the predictors and targets of the course, or of its decoupled copy.
search_rules <- function(data, block, shared, odds, threads, progress) {
  best_sets(
    data$predictors, data$targets[, block, drop = FALSE], shared$levels, shared$size,
    shared$criterion, threads, shared$threshold, odds, progress
  )
}

search_block <- function(block, shared, threads, progress) {
  odds <- candidate_odds(shared, shared$target_names[block])
  search <- function(data, progress) search_rules(data, block, shared, odds, threads, progress)
  if (!shared$calibrate) {
    return(search(shared, progress))
  }
  each <- shared$rule_share
  result <- search(shared, part_progress(progress, 0, each))
  decoupled <- c(shared$decoupled, shared[c("levels", "candidates")])
  by_chance <- search(decoupled, part_progress(progress, each, 2 * each))
  decoupled$targets <- decoupled$targets[, block, drop = FALSE]
  chance_rules <- fit_sets(decoupled, by_chance, "accuracy")$rules
  result$chance <- rule_columns(chance_rules, shared$levels)$score
  result$edges <- posterior_edges(
    block, shared, odds, result, threads, part_progress(progress, 2 * each, 1)
  )
  result
}

finish_pgn <- function(job, blocks, shared) {
  gather <- function(part) do.call(c, lapply(blocks, `[[`, part))
  sets <- lapply(rlang::set_names(c("members", "sizes", "tied")), gather)
  fitted <- fit_sets(shared, sets, shared$criterion)
  rules <- stats::setNames(fitted$rules, job$targets)
  edges <- if (job$calibrate) {
    genes <- unique(job$candidates$gene)
    pool_edges(job, lapply(blocks, `[[`, "edges"), posterior_null(job, shared, genes), genes)
  } else {
    uncalibrated_edges(job, sets, fitted$lost)
  }
  finish_rule_inference(
    job, describe_candidates(edges, job, shared$duplicates), rules,
    title = "Probabilistic gene network",
    score_name = if (job$calibrate) "posterior probability" else "score lost without the edge",
    details = list(
      clusters = job$clusters, candidates = unique(job$candidates$gene),
      evaluations = job$work$data$evaluations,
      chance = if (job$calibrate) stats::setNames(gather("chance"), job$targets)
    )
  )
}

# A regulator that a rule reads at several lags keeps its best.
uncalibrated_edges <- function(job, sets, lost) {
  genes <- rownames(job$course$values)
  edges <- take_rows(list(
    regulator = match(job$candidates$gene, genes)[sets$members],
    target = rep(match(job$targets, genes), sets$sizes), score = lost, candidate = sets$members
  ), order(-lost))
  take_rows(edges, !duplicated(edge_keys(edges, genes)))
}

# Turns each edge's candidate number into what the user needs to know of that candidate.
describe_candidates <- function(edges, job, duplicates) {
  candidates <- job$candidates
  if (!identical(job$settings$lags, 1L)) edges$lag <- candidates$lag[edges$candidate]
  if (!is.null(job$clusters)) {
    sizes <- tabulate(job$clusters$cluster)[match(candidates$gene, job$clusters$representatives)]
    edges$cluster_size <- replace(sizes, is.na(sizes), 1L)[edges$candidate]
  }
  if (anyDuplicated(duplicates)) {
    edges$same_as <- duplicate_names(candidates$gene, duplicates)[edges$candidate]
  }
  edges$candidate <- NULL
  edges
}
