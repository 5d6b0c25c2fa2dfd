#' The genes that a representative stands for
#'
#' @param net A [gene_network] from [infer_pgn()].
#' @param regulators Character vector of regulators in its edges or of any other members of their
#'   clusters, or `NULL` for all.
#' @return A data frame with a row per gene: `regulator`, and the `member` of its cluster. Where
#'   nothing was clustered, each regulator stands for itself. The whole result of [cluster_genes()]
#'   is `net$details$clusters`.
#' @export
#' @examples
#' set.seed(1)
#' net <- infer_pgn(example_course(), clusters = 5)
#' cluster_members(net, edge_list(net)$regulator[1])
cluster_members <- function(net, regulators = NULL) {
  stands_for <- representatives(check_network(net))
  regulators <- stands_for[check_genes(regulators, names(stands_for))]
  rows <- order(match(stands_for, regulators), na.last = NA)
  members <- data.frame(regulator = unname(stands_for[rows]), member = names(stands_for)[rows])
  with_symbols(members, net, names(members))
}

# For each gene that may regulate, by name, the candidate that the search took in its place.
representatives <- function(net) {
  candidates <- net$details$candidates %||% net$genes
  stands_for <- stats::setNames(candidates, candidates)
  clusters <- net$details$clusters
  if (!is.null(clusters)) {
    members <- setdiff(names(clusters$cluster), candidates)
    stands_for[members] <- clusters$representatives[clusters$cluster[members]]
  }
  stands_for
}
