#' The edges of a network
#'
#' @param net,x A [gene_network].
#' @param all Logical. `FALSE` gives the network that the method selects: the edges in its rules or,
#'   for a method without rules, those that pass its test. `TRUE` gives the full ranking.
#' @param row.names,optional,... Ignored.
#' @return `edge_list()` and `as.data.frame()` give a data frame, best edge first:
#' * `regulator`, `target`: gene names. In an undirected network each pair stands once.
#' * `score`: higher for a stronger edge. The method's help page says what it is.
#' * `sign`: 1 for activation, -1 for repression, 0 where the effect goes both ways, and `NA` where
#'   the method gives none.
#' * `p_value`, `q_value`: the evidence against chance; see [calibration].
#'
#' A method may add columns. `igraph::as.igraph()` gives a graph of all genes, with these columns as
#' edge attributes.
#' @export
#' @examples
#' x <- matrix(rbinom(4 * 60, 1, 0.5), 4, dimnames = list(LETTERS[1:4], NULL))
#' x["B", -1] <- x["A", -60]
#' net <- infer_pgn(x)
#' head(edge_list(net), 3)
#' nrow(edge_list(net, all = TRUE))
edge_list <- function(net, all = FALSE) {
  check_network(net)
  edge_rows(net, if (check_flag(all)) seq_len(nrow(net$edges)) else which(net$edges$selected))
}

# Some rows of net$edges as edge_list() shows them.
edge_rows <- function(net, rows) {
  edges <- lapply(net$edges[names(net$edges) != "selected"], `[`, best_first(net, rows))
  absent <- list(sign = NA_integer_, p_value = NA_real_, q_value = NA_real_)
  absent <- absent[setdiff(names(absent), names(edges))]
  edges <- c(edges, lapply(absent, rep, length(rows)))
  edges$regulator <- net$genes[edges$regulator]
  edges$target <- net$genes[edges$target]
  leading <- c("regulator", "target", "score", "sign", "p_value", "q_value")
  list2DF(edges[union(leading, names(edges))])
}

best_first <- function(net, rows) {
  edges <- net$edges
  name_rank <- match(net$genes, sort_names(net$genes))
  keys <- list(
    -edges$score[rows], edges$p_value[rows],
    name_rank[edges$regulator[rows]], name_rank[edges$target[rows]]
  )
  rows[do.call(order, c(keys[!vapply(keys, is.null, NA)], method = "radix"))]
}

# The best `n` of some rows of net$edges, without sorting them all.
best_rows <- function(net, rows, n) {
  score <- net$edges$score[rows]
  if (n > 0L && sum(!is.na(score)) > n) rows <- rows[which(-score <= sort(-score, partial = n)[n])]
  utils::head(best_first(net, rows), n)
}

#' @rdname edge_list
#' @export
as.data.frame.gene_network <- function(x, row.names = NULL, optional = FALSE, ..., # nolint
                                       all = FALSE) {
  edge_list(x, all)
}

#' @rdname edge_list
#' @exportS3Method igraph::as.igraph
as.igraph.gene_network <- function(x, ..., all = FALSE) { # nolint: object_name_linter.
  edges <- edge_list(x, all)
  igraph::graph_from_data_frame(edges, x$directed, data.frame(name = x$genes))
}
