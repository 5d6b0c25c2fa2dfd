#' Rename genes, and transform the values of a time course
#'
#' `rename_genes()` names the genes by their symbols from now on, and keeps the old names in the
#' column `id` of [gene_table()]. A gene without a symbol keeps its name, and genes that share one
#' become `symbol (name)`. `rownames<-` and `colnames<-` work as on a matrix.
#'
#' Arithmetic and functions such as [log2()] work as on a matrix too, and also change the steady
#' states. Results that are not finite become gaps, and a message names their genes. For any other
#' change, use `transform()`. It keeps the design, the steady states and the annotation.
#'
#' @param x A [time_course()] whose genes have symbols; see [annotate_genes()].
#' @param _data A [time_course()].
#' @param change A function that takes the matrix of genes by samples, with any steady states last,
#'   and returns a numeric matrix of the same genes and samples.
#' @param ... Further arguments of `change`.
#' @return A `time_course`.
#' @export
#' @examples
#' x <- matrix(rexp(16), 2, dimnames = list(c("b4043", "b2699"), NULL))
#' course <- time_course(x, annotation = c(b4043 = "lexA", b2699 = "recA"))
#' rownames(rename_genes(course))
#' as.matrix(log2(course + 1))
#' as.matrix(transform(course, pmax, 1))
rename_genes <- function(x) {
  if (!has_symbols(check_course(x))) {
    fail("genes", c("The genes have no symbols.", i = "Add them with {.fn annotate_genes}."))
  }
  genes <- rownames(x$values)
  x$annotation <- gene_table(x)
  x$annotation[make.unique(c(names(x$annotation), "id"))[ncol(x$annotation) + 1L]] <- genes
  `rownames<-`(x, gene_labels(x, genes))
}

#' @export
`dimnames<-.time_course` <- function(x, value) {
  x <- update_course(check_course(x))
  value <- lapply(value, as_label)
  sound <- function(names) is_name_set(names) && all(nzchar(names))
  if (!identical(unname(lengths(value)), dim(x)) || !sound(value[[1L]]) || !sound(value[[2L]])) {
    fail("duplicates", c(
      "Each of the {nrow(x)} genes and {ncol(x)} samples needs a name of its own.",
      i = "For symbols that repeat or are missing, use {.fn annotate_genes} and {.fn rename_genes}."
    ))
  }
  old <- rownames(x$values)
  if (!is.null(x$truth)) x$truth <- check_network(x$truth, "x")
  # The true network keeps the genes that a subset has dropped, and these give way to a new name.
  from <- union(old, x$truth$genes)
  to <- make.unique(replace(from, seq_along(old), value[[1L]]))
  renamed <- function(genes) ifelse(genes %in% from, to[match(genes, from)], genes)
  dimnames(x$values) <- unname(lapply(value, check_text))
  x$samples$sample <- value[[2L]]
  x$record$gene <- as.character(renamed(x$record$gene))
  if (!is.null(x$steady)) rownames(x$steady$values) <- value[[1L]]
  if (!is.null(x$annotation)) x$annotation$gene <- value[[1L]]
  if (!is.null(x$truth) && !identical(from, to)) x$truth <- rename_truth(x$truth, renamed)
  x
}

rename_truth <- function(truth, renamed) {
  if (length(truth$rules) > 0L) {
    check_model(truth, "to rename genes", "x")
    rules <- lapply(truth$rules, function(rule) {
      replace(rule, "predictors", list(as.character(renamed(rule$predictors))))
    })
    truth$rules <- stats::setNames(rules, renamed(names(rules)))
  }
  truth$genes <- renamed(truth$genes)
  truth
}
