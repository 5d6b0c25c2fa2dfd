#' Co-expression networks
#'
#' Joins genes whose profiles are alike at the same time points. The network is undirected.
#'
#' @inheritParams inference
#' @param method The measure, which is also the `score`:
#' * `"pearson"`, `"spearman"`: the size of the correlation of values, or of ranks.
#' * `"mi"`: the mutual information of the quantised profiles, in bits. It gives no sign.
#' * `"partial"`: the size of the correlation given all other `regulators` and `targets` (the
#'   Gaussian graphical model), shrunk as by `corpcor::pcor.shrink()`. It needs that package.
#' @param quantization,levels For `"mi"`: the method and the number of levels of [quantize()].
#'
#' @section Smooth genes:
#' Two smooth profiles are often alike by chance. So a pair's evidence is its likelihood ratio on
#' the number of samples that count as independent, which Bartlett's formula gives from the two
#' genes' autocorrelations. The q-values compare it with the null of [calibration], and pairs with
#' `q_value <= 0.05` are selected. With `calibrate = FALSE` there are no p-values, and a pair is
#' selected where that evidence passes Bonferroni's bound at 5%. For partial correlations the bound
#' is lowered as far as shrinkage has lowered their mean square.
#'
#' @section Missing values:
#' A pair is scored on the samples that both genes have, and gets 0 where those are fewer than four.
#' Ranks are taken once per gene. For `"partial"`, a gap takes the last value seen.
#'
#' @return A [gene_network] of the pairs that have one gene in `regulators` and the other in
#'   `targets`. `edge_matrix(net, signed = TRUE)` is the correlation matrix. For `"partial"`,
#'   `net$details$shrinkage` is the shrinkage intensity. `prior` applies in both directions.
#' @export
#' @examples
#' x <- matrix(rnorm(5 * 40), 5, dimnames = list(LETTERS[1:5], NULL))
#' x["B", ] <- x["B", ] - 2 * x["A", ]
#' net <- infer_coexpression(x)
#' head(edge_list(net, all = TRUE), 3)
#' round(edge_matrix(net, signed = TRUE), 2)
infer_coexpression <- function(x, method = c("pearson", "spearman", "mi", "partial"),
                               quantization = "zscore", levels = 2, regulators = NULL,
                               targets = NULL, prior = NULL, calibrate = TRUE, threads = NULL,
                               BPPARAM = NULL, checkpoint = NULL) { # nolint: object_name_linter.
  method <- check_choice(method, names(COEXPRESSION_MEASURES))
  settings <- list(
    method = method, quantization = check_quantization(quantization),
    levels = check_count(levels, 2L, MAX_ENTROPY_LEVELS)
  )
  job <- start_inference(
    "coexpression", x, settings, regulators, targets, prior, calibrate, threads, BPPARAM,
    checkpoint, depth = 0L
  )
  job <- as_undirected_job(job)
  samples <- ncol(job$course$values)
  moves <- pair_moves(job, seq_len(samples))
  problem <- switch(method,
    mi = information_problem(job, moves),
    partial = partial_problem(job, moves),
    correlation_problem(job, moves)
  )
  problem$cut <- uncalibrated_cut(job, directed = FALSE) * (problem$chance_scale %||% 1)
  worker <- if (method == "mi") information_block else correlation_block
  edges <- scan_pairs(job, worker, problem, moves, 1e-8 + 3e-10 * samples, directed = FALSE)
  finish_inference(
    job, edges,
    title = paste("Co-expression by", COEXPRESSION_MEASURES[[method]]), directed = FALSE,
    score_name = if (method == "mi") "MI (bits)" else "|correlation|",
    details = as.list(problem$details)
  )
}

COEXPRESSION_MEASURES <- c(
  pearson = "Pearson correlation", spearman = "Spearman correlation", mi = "mutual information",
  partial = "partial correlation"
)

# Without shrinkage K may be singular, and with all of it nothing is left to rank.
SHRINKAGE_RANGE <- c(1e-6, 1 - 1e-9)

# A constant gene pairs with nothing, and the prior holds both ways.
as_undirected_job <- function(job) {
  job$targets <- setdiff(job$targets, job$flat)
  if (length(job$targets) == 0L) {
    fail("flat", c(
      "No target changes over time: {name_some(job$flat)}.",
      i = "Give {.arg targets} whose values vary."
    ))
  }
  prior <- job$settings$prior
  if (!is.null(prior)) {
    reversed <- stats::setNames(prior[c("target", "regulator", "weight")], names(prior))
    job$prior <- job$settings$prior <- check_prior(rbind(prior, reversed), job$course)
  }
  job
}

# Each profile with mean 0 and length 1.
unit_profiles <- function(values) {
  standardize_genes(values) / sqrt(row_counts(values) - 1)
}

# Each gene's lag-one autocorrelation, and each target's under every move.
smoothness <- function(job, values, moves) {
  follows <- series_position(job$course) > 1L
  found <- .Call(call_smoothness, values, moves - 1L, follows)
  list(
    regulator_smoothness = found[1L, match(job$regulators, rownames(values))],
    target_smoothness = found[, match(job$targets, rownames(values))]
  )
}

correlation_problem <- function(job, moves) {
  values <- paired_values(job)
  if (job$settings$method == "spearman") values <- rank_within_rows(values)
  values <- unit_profiles(values)
  regulators <- values[job$regulators, , drop = FALSE]
  gaps <- which(is.na(regulators), arr.ind = TRUE, useNames = FALSE)
  regulators[gaps] <- 0
  c(
    smoothness(job, values, moves),
    list(
      regulators = regulators, targets = t(named_rows(values, job$targets)),
      isa = instruction_set()
    ),
    if (anyNA(values)) {
      list(
        lacking = gaps[, 1L] - 1L, gap_starts = c(0L, cumsum(tabulate(gaps[, 2L], ncol(values)))),
        sums = rowSums(regulators), squares = rowSums(regulators^2)
      )
    }
  )
}

# With profiles in the columns of X, the shrunken partial correlations follow from K = XX' + ridge,
# which has a row per sample. So no matrix of genes by genes is inverted, or even made.
partial_problem <- function(job, moves) {
  need_package("corpcor", "for partial correlation")
  values <- standardize_genes(paired_values(job))
  values <- unit_profiles(fill_from_past(values, job$course))
  shrinkage <- corpcor::estimate.lambda(t(values), verbose = FALSE)
  shrinkage <- min(max(shrinkage, SHRINKAGE_RANGE[1L]), SHRINKAGE_RANGE[2L])
  solve_rows <- ridge_solver(values, shrinkage / (1 - shrinkage))
  solved <- solve_rows(values)
  targets <- values[job$targets, , drop = FALSE]
  unmoved <- solved[job$targets, , drop = FALSE]
  products <- vapply(seq_len(ncol(moves)), function(move) {
    moved <- targets[, moves[, move], drop = FALSE]
    cbind(rowSums(moved * if (move == 1L) unmoved else solve_rows(moved)), rowSums(moved * unmoved))
  }, matrix(0, nrow(targets), 2L))
  products <- aperm(products, c(3L, 1L, 2L))
  c(smoothness(job, values, moves), list(
    regulators = solved[job$regulators, , drop = FALSE], targets = t(targets),
    leverages = rowSums(solved * values)[job$regulators],
    target_leverages = products[, , 1L], target_overlaps = products[, , 2L],
    chance_scale = if (!job$calibrate) shrunken_scale(values, solved),
    isa = instruction_set(), details = list(shrinkage = shrinkage)
  ))
}

# How far shrinkage has lowered the variance of chance correlations. Most pairs are chance, so the
# mean square of all partial correlations shows it, and errs on the high side.
shrunken_scale <- function(values, solved) {
  leverages <- rowSums(solved * values)
  # Both products have the same sum of squares.
  multiply <- if (ncol(values) <= nrow(values)) crossprod else tcrossprod
  squares <- sum(multiply(solved, values)^2) - sum(leverages^2)
  pairs <- nrow(values) * (nrow(values) - 1)
  min(1, (ncol(values) - 1) * squares / pairs / mean(1 - leverages)^2, na.rm = TRUE)
}

# A function that multiplies rows by K^-1, through the smaller side of `values`.
ridge_solver <- function(values, ridge) {
  inverse <- function(gram) chol2inv(chol(gram + diag(ridge, nrow(gram))))
  if (ncol(values) <= nrow(values)) {
    by_sample <- inverse(crossprod(values))
    return(function(rows) rows %*% by_sample)
  }
  by_gene <- inverse(tcrossprod(values)) %*% values
  function(rows) (rows - tcrossprod(rows, values) %*% by_gene) / ridge
}

correlation_block <- function(block, shared, threads, progress) {
  pair_block(.Call(call_correlation, shared$problem, pair_plan(block, shared, threads, progress)))
}

information_problem <- function(job, moves) {
  values <- job$course$values
  quantizer <- train_quantizer(values, job$settings$quantization, job$settings$levels)
  states <- apply_quantizer(quantizer, values)
  profiles <- function(genes) lagged_states(states, seq_len(ncol(states)), genes, 0L)
  regulators <- profiles(job$regulators)
  targets <- if (identical(job$targets, job$regulators)) regulators else profiles(job$targets)
  c(
    smoothness(job, states + 0, moves), level_problem(job, regulators, targets),
    list(gaps = anyNA(regulators), details = list(quantizer = quantizer))
  )
}

information_block <- function(block, shared, threads, progress) {
  pair_block(.Call(call_information, shared$problem, pair_plan(block, shared, threads, progress)))
}
