#' What a q-value means
#'
#' A search over thousands of predictor sets fits noise well, so a good fit is no evidence. By
#' default every method repeats its whole search on a null, in which each target is moved, together
#' with its own past, against all other genes. An edge's p-value is the share of null edges, pooled
#' over targets and up to 20 moves, that score as well. Its q-value is the Benjamini-Hochberg
#' adjustment over all candidate edges.
#'
#' @section The null respects the design:
#' * Series that share their time points trade places, within their condition where they have
#'   replicates. A response to the stimulus that all replicates share is in the null too.
#' * Any other series is shifted in a circle, which keeps its offset and its autocorrelation.
#'
#' Two replicates allow one move and three allow two. With `m` moves no edge reaches
#' `q <= 0.05` unless about `20 / m` edges stand out together, so a fourth replicate (nine moves)
#' or a fifth (twenty) is worth more than its samples.
#'
#' @section What it says:
#' Among the edges with `q_value <= 0.05`, about 5% at most are expected to score so well by chance.
#' For the others the regulator, or a gene of its cluster, predicts the target beyond what the
#' target's own past and the design explain.
#'
#' @section What it does not say:
#' * That regulation is direct. Two genes with a common driver, or the ends of a chain, predict each
#'   other too.
#' * That a failing edge is absent. One short course has little power, and on a periodic course a
#'   shift only meets another phase. The ranking of `edge_list(net, all = TRUE)` is still the best
#'   guide to what to test.
#' * Anything about a response that is the same in every replicate: the null holds it too.
#'
#' A self-loop is judged against the same null, as if the gene's past were one more candidate. It
#' passes for any autocorrelated gene, and does not count toward the other edges' q-values.
#'
#' @seealso [prune_network()], [assess_dynamics()]
#' @name calibration
#' @examples
#' noise <- matrix(rnorm(20 * 30), 20, dimnames = list(paste0("G", 1:20), NULL))
#' head(edge_list(infer_pgn(noise)))
NULL

DEFAULT_FDR <- 0.05

# Counts of evidence per bin (src/common/tally.h). Evidence is any statistic of 0 or more that
# grows with an edge's strength and is comparable between targets. NA is left out.
tally_evidence <- function(evidence) {
  .Call(call_tally, as.double(evidence))
}

# The share of the null that is as strong, counting the edge itself and the whole of its bin.
null_p_values <- function(evidence, null) {
  as_strong <- rev(cumsum(rev(null)))
  ((1 + as_strong) / (1 + sum(null)))[.Call(call_tally_bins, as.double(evidence))]
}

# Benjamini-Hochberg, where `p` holds the best of `tests` p-values. `self` marks self-loops.
adjust_p_values <- function(p, tests, self = logical(length(p))) {
  tests <- max(tests, length(p))
  q <- p
  q[!self] <- stats::p.adjust(p[!self], "BH", n = tests - sum(self))
  if (any(self)) q[self] <- stats::p.adjust(p, "BH", n = tests)[self]
  q
}
