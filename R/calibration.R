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
#' * Where genes drift with time in such a series, targets are moved only among neighbouring
#'   samples, so that the drift is in the null too. That leaves little power on a smooth, slow
#'   response.
#'
#' Replicates that share no response are shifted as well, which gives all twenty moves. Where they
#' do share one, two replicates allow one move, three allow two, four allow nine and five the full
#' twenty. Past the best null edge the p-value is extrapolated along a cautious power law fitted to
#' the null's tail. So with few such replicates an edge must stand far above the whole null, or be
#' one of many.
#'
#' Above 1,000 targets the pooled null is so large that [infer_pgn()], [infer_dbn()] and
#' [infer_boolean()] give each target only some of the moves, five at least.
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

# The real order of the samples has a small lead over any move. Slow genes match by chance best
# where both start and end together, which no shift of a series repeats; and infer_dbn() chooses its
# model on that order. These factors on the null's evidence make up for it. Each is on its own
# scale, and was set on independent genes (bench/null.R).
NULL_MARGINS <- list(
  chi_squared = 1.1, # the methods of R/pair-scan.R
  memory = 8, # infer_pgn()'s odds: 1 plus this times the target's squared autocorrelation
  dbn = 1.7 # infer_dbn()'s odds
)

# Counts of evidence per bin (src/common/tally.h). Evidence is any statistic of 0 or more that
# grows with an edge's strength and is comparable between targets. NA is left out.
tally_evidence <- function(evidence) {
  .Call(call_tally, as_doubles(evidence))
}

BINS_PER_DOUBLING <- 256

null_p_values <- function(evidence, null) {
  bin_p_values(null)[.Call(call_tally_bins, as.double(evidence))]
}

# For each bin, the share of the null that is as strong, counting the edge itself and the whole bin.
# Past the null's largest value it goes on falling as a power of the evidence. Otherwise a design
# with few moves could never pass a lone edge, however strong.
bin_p_values <- function(null) {
  p <- (1 + rev(cumsum(rev(null)))) / (1 + sum(null))
  past_null <- pmax(0, seq_along(null) - max(1L, which(null > 0)) - 1L)
  p * 2^(-tail_power(null) * past_null / BINS_PER_DOUBLING)
}

# Half of Hill's estimate from the null's 30 largest values, and 2 at most: both err toward a heavy
# tail. 0 where the null has too few values above zero to show one.
tail_power <- function(null) {
  bins <- utils::head(rev(which(null[-1L] > 0)), 30L)
  largest <- utils::head(rep(bins, pmin(null[-1L][bins], 30)), 30L)
  if (length(largest) < 10L) {
    return(0)
  }
  min(2, 0.5 * BINS_PER_DOUBLING / mean(utils::head(largest, -1L) - min(largest)))
}

# Benjamini-Hochberg, where `p` holds the best of `tests` p-values. `self` marks self-loops.
adjust_p_values <- function(p, tests, self = logical(length(p))) {
  tests <- max(tests, length(p))
  q <- p
  q[!self] <- stats::p.adjust(p[!self], "BH", n = tests - sum(self))
  if (any(self)) q[self] <- stats::p.adjust(p, "BH", n = tests)[self]
  q
}
