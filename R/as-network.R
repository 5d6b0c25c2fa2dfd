# Turns whatever users hold a network in into a gene_network.

as_gene_network <- function(x, arg = rlang::caller_arg(x)) {
  if (inherits(x, "gene_network")) {
    check_network(x, arg)
  } else if (rlang::is_string(x)) {
    read_network(check_file(x, arg))
  } else if (inherits(x, "igraph")) {
    network_from_graph(x, arg)
  } else if (is_weight_matrix(x)) {
    network_from_weights(x, arg)
  } else if (is.data.frame(x) || is.matrix(x)) {
    network_from_table(as.data.frame(x), arg)
  } else {
    refuse_argument(x, arg, "a gene_network, an edge table, a weight matrix or a file")
  }
}

is_weight_matrix <- function(x) {
  is_weight <- function(values) is.numeric(values) || is.logical(values)
  if (is.data.frame(x)) {
    is.character(attr(x, "row.names")) && all(vapply(x, is_weight, NA))
  } else {
    inherits(x, "Matrix") || is.matrix(x) && is_weight(x)
  }
}

# Regulators in rows, as in GENIE3. Zeros are no edges, so a sparse matrix stays sparse.
network_from_weights <- function(x, arg) {
  if (is.data.frame(x)) x <- as.matrix(x)
  square <- nrow(x) == ncol(x)
  regulators <- rownames(x) %||% if (square) colnames(x)
  targets <- colnames(x) %||% if (square) rownames(x)
  check_matrix_names(regulators, targets, arg)
  find <- if (is.matrix(x)) which else Matrix::which
  cells <- unname(find(x != 0, arr.ind = TRUE))
  genes <- union(targets, regulators)
  ends <- list(regulator = match(regulators, genes)[cells[, 1L]], target = cells[, 2L])
  loaded_network(genes, c(ends, split_weights(as.double(x[cells]))))
}

check_matrix_names <- function(rows, columns, arg) {
  refuse <- function(problem) {
    fail("network", c(
      "The matrix in {.arg {arg}} {problem}.",
      i = "It needs a regulator's name on each row and a target's name on each column."
    ))
  }
  if (!is_name_set(rows) || !is_name_set(columns) || !all(nzchar(c(rows, columns)))) {
    refuse("has names that are missing or repeated")
  }
  totals <- grep("^(grand )?totals?$", c(rows, columns), ignore.case = TRUE, value = TRUE)
  if (length(totals) > 0L) refuse(sprintf("has a line of sums, \"%s\"", totals[1L]))
  respelt <- intersect(toupper(setdiff(rows, columns)), toupper(setdiff(columns, rows)))
  if (length(respelt) > 0L) refuse(paste("spells in two letter cases", name_some(respelt)))
}

# `restore` undoes what a file did to its text.
network_from_graph <- function(graph, arg, restore = identity) {
  need_package("igraph", "to read a graph")
  genes <- as.character(
    igraph::vertex_attr(graph, "name") %||% igraph::vertex_attr(graph, "id") %||%
      seq_len(igraph::vcount(graph))
  )
  ends <- igraph::as_edgelist(graph, names = FALSE)
  genes <- restore(genes)
  columns <- lapply(igraph::edge_attr(graph), function(x) if (is.character(x)) restore(x) else x)
  table <- c(list(regulator = genes[ends[, 1L]], target = genes[ends[, 2L]]), columns)
  network_from_table(table, arg, unique(genes), igraph::is_directed(graph))
}

# Weights of both signs, such as correlations, hold a strength and a sign. Weights that are all
# negative, such as log-likelihoods, are only a ranking.
split_weights <- function(weights) {
  negative <- any(weights < 0, na.rm = TRUE)
  unit <- all(weights %in% c(-1, 0, 1, NA))
  if (!negative || !(unit || any(weights > 0, na.rm = TRUE))) {
    return(list(score = weights))
  }
  if (!unit) {
    tell("signed_weights", c(i = "Weights have both signs: edges are ranked by absolute weight."))
  }
  list(score = abs(weights), sign = as.integer(sign(weights)))
}

# `edges` is a list of columns, with gene numbers. A repeated edge counts once.
loaded_network <- function(genes, edges, directed = TRUE, ...) {
  count <- length(edges[["regulator"]])
  edges[["score"]] <- edges[["score"]] %||% rep(1, count)
  edges[["selected"]] <- edges[["selected"]] %||% rep(TRUE, count)
  edges <- merge_repeats(list2DF(edges), genes, directed)
  new_gene_network(genes, edges, "Loaded network", directed = directed, ...)
}
