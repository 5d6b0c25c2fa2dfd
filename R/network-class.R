#' The result of every method
#'
#' A `gene_network` holds a ranking of candidate edges, the edges that the method selects, the rules
#' where the method has them, and the data and settings that it came from. Read it through
#' [edge_list()], [rule_table()], [summary()][summary.gene_network] and
#' [predict()][predict.gene_network]. It carries a format version, so one that was stored with
#' [saveRDS()] opens in later releases.
#'
#' These parts may be read directly:
#' * `genes`: all gene names, in the order of the data, and then any regulators without expression.
#' * `directed`: whether edges have a direction.
#' * `method`, `settings`: the function that made it, without `infer_`, and its arguments.
#' * `notes`: sentences on what the method chose or set aside.
#' * `details`: what the method chose or estimated; see its help page.
#'
#' @name gene_network
#' @examples
#' net <- infer_pgn(matrix(rnorm(5 * 30), 5, dimnames = list(LETTERS[1:5], NULL)))
#' net$settings$criterion
NULL

# Networks of format 1 are read as they are, and keep the order in which they were stored.
NETWORK_FORMAT <- 2L

# edges: a data frame in any order. `regulator` and `target` are positions in `genes`; `score` is
#   higher for a stronger edge; `selected` marks the network. `sign`, `p_value`, `q_value` and
#   further columns may follow. Each pair stands once, in either direction if it is undirected.
# title, score_name: what print() and plots call the method and the score.
# rules, levels: see R/network-rules.R. kind: a subclass, for networks that can predict.
new_gene_network <- function(genes, edges, title, score_name = "score", directed = TRUE,
                             rules = NULL, levels = NULL, notes = character(), details = list(),
                             kind = NULL) {
  tests <- attr(edges, "tests") %||% nrow(edges)
  attr(edges, "tests") <- NULL
  rownames(edges) <- NULL
  structure(
    list(
      format_version = NETWORK_FORMAT, title = title, score_name = score_name, directed = directed,
      genes = genes, edges = edges, tests = tests, rules = rules, levels = levels, notes = notes,
      details = do.call(new_details, details),
      method = NULL, settings = NULL, data = NULL, targets = NULL
    ),
    class = c(kind, "gene_network")
  )
}

# A network's `details`. Shared code reads the parts that are named here, which are left out where
# they do not apply. Those in `...` belong to the method, and only its own code and plots read them.
#   fdr: the rate that prune_network() was given. unpruned: the rules from before that.
#   quantizer: how values became levels.
#   depth: the longest lag of the rules. lags: the lags of a linear model.
#   candidates: the genes that were searched. clusters: the gene_clusters that they represent.
#   chance: each target's training accuracy on decoupled genes.
#   unmeasured: the regulators without expression, which end `genes`.
new_details <- function(..., fdr = NULL, unpruned = NULL, quantizer = NULL, depth = NULL,
                        lags = NULL, candidates = NULL, clusters = NULL, chance = NULL,
                        unmeasured = NULL) {
  shared <- list(
    fdr = fdr, unpruned = unpruned, quantizer = quantizer, depth = depth, lags = lags,
    candidates = candidates, clusters = clusters, chance = chance, unmeasured = unmeasured
  )
  c(Filter(Negate(is.null), shared), list(...))
}

check_network <- function(x, arg = rlang::caller_arg(x)) {
  if (!inherits(x, "gene_network")) {
    refuse_argument(x, arg, "a gene_network, from an infer_*() function or read_network()")
  }
  check_stored(x, "gene_network", arg)
  if (!is.null(x$data)) x$data <- current_course(x$data)
  x
}

#' @export
parts_agree.gene_network <- function(x) { # nolint: object_name_linter.
  are_genes <- numbers_in(1L, length(x$genes))
  all(
    are_genes(x$edges$regulator), are_genes(x$edges$target), rules_fit(x$rules, x),
    kinetics_fit(x$details[["kinetics"]], x),
    if (is.null(x$method)) is.null(x$data) else origin_fits(x)
  )
}

# Whether an inferred network is what its method makes of its data and settings.
origin_fits <- function(net) {
  settings <- net$settings
  all(
    names(settings) %in% names(formals(inference_function(net$method))),
    identical(c(rownames(net$data$values), net$details$unmeasured), net$genes),
    length(net$targets) > 0L, c(net$targets, net$details$candidates) %in% net$genes,
    !settings$calibrate || !is.null(net$edges$q_value)
  )
}

has_q_values <- function(net) {
  isTRUE(net$settings$calibrate) || !all(is.na(net$edges$q_value))
}

# For what needs the data and settings that only an inferred network has.
check_inferred <- function(x, purpose, arg = rlang::caller_arg(x)) {
  check_network(x, arg)
  if (is.null(x$data)) {
    fail("not_inferred", c(
      "{.arg {arg}} holds no data, which is needed {purpose}.",
      i = "Use a network from an {.code infer_*()} function."
    ))
  }
  x
}
