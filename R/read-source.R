# Every kind of input as one "source", before any design is worked out.

MAX_CELLS <- 5e8

# values: genes x samples, dense or sparse, with whatever names it came with.
# data: columns with an element per sample.
# kind: "matrix", "table", "rows" (a table with a sample per row), "object" (with sample data of its
#   own), "cells" or "course".
# genes: columns with an element per gene, which become the `annotation`.
# `...` may give `notes`, a `record`, the `scale` that the input states (see find_scale()), each
# sample's `part` (the list element or file that it came from) and `block` (a number that goes up at
# each blank line), how many of the last samples are `steady` states, and whether the values were
# `estimated` for transcripts.
new_source <- function(values, data = NULL, kind = "matrix", genes = NULL, ...) {
  if (any(dim(values) == 0L)) {
    fail("empty", c(
      "{.arg x} has {nrow(values)} gene{?s} and {ncol(values)} sample{?s}.",
      i = "Give values with genes in rows and samples in columns."
    ))
  }
  genes <- plain_columns(genes)
  if (is.null(rownames(values)) && length(genes) > 0L) {
    own <- c(in_roles(genes, c("gene", "id")), list(paste0("G", seq_len(nrow(values)))))
    rownames(values) <- as_label(own[[1L]])
  }
  annotation <- new_annotation(rownames(values), genes)
  source <- list(values = values, data = plain_columns(data), kind = kind, annotation = annotation)
  structure(c(source, list(...)), class = "tempoGRN_source")
}

plain_columns <- function(table) {
  Filter(function(column) is.atomic(column) && is.null(dim(column)), as.list(table))
}

left_out <- function(what, names) {
  if (length(names) > 0L) sprintf("Left out as %s: %s.", what, name_some(strtrim(names, 60L)))
}

as_source <- function(x, options) {
  readers <- OBJECT_READERS[inherits(x, names(OBJECT_READERS), which = TRUE) > 0L]
  if (length(readers) > 0L) {
    readers[[1L]](x, options)
  } else if (identical(class(x), "list") && length(x) > 0L) {
    known <- Find(function(kind) all(kind$parts %in% names(x)), LIST_READERS)
    (known$read %||% list_source)(x, options)
  } else {
    x <- as_values(x)
    if (is.null(options$genes_in) && nrow(x) < ncol(x)) check_genes_in_rows(x)
    turn <- if (isS4(x)) Matrix::t else t
    new_source(if (identical(options$genes_in, "columns")) turn(x) else x)
  }
}

# Other packages, such as WGCNA, want a matrix the other way round.
check_genes_in_rows <- function(x) {
  if (time_mark(rownames(x)) == MARKS[["sure"]] && time_mark(colnames(x)) < MARKS[["sure"]]) {
    fail("ambiguous", c(
      "The rows of {.arg x} are named like samples: {name_some(rownames(x))}.",
      i = "Give {.code genes_in = \"columns\"} if they are, or else {.code genes_in = \"rows\"}."
    ))
  }
}

as_values <- function(x) {
  if (isS4(x) && methods::is(x, "sparseMatrix")) {
    return(methods::as(methods::as(methods::as(x, "CsparseMatrix"), "generalMatrix"), "dMatrix"))
  }
  if (isS4(x) && (methods::is(x, "Matrix") || methods::is(x, "DelayedMatrix"))) x <- as_dense(x)
  if (!is.matrix(x) || !(is.numeric(x) || is.logical(x))) {
    fail("argument", c(
      "{.arg x} must be a table of numbers, not of class {class(x)[1L]} and type {typeof(x)}.",
      i = "Give a numeric matrix (with its sample data as {.arg samples}), a list with one for each
           series, or an object of class {toString(names(OBJECT_READERS)[-(1:2)])}."
    ))
  }
  x
}

as_dense <- function(values) {
  check_size(nrow(values), ncol(values))
  if (isS4(values)) values <- as.matrix(values)
  if (is.integer(values) || is.logical(values)) storage.mode(values) <- "double"
  for (name in setdiff(names(attributes(values)), c("dim", "dimnames"))) attr(values, name) <- NULL
  values
}

check_size <- function(rows, columns) {
  if (as.double(rows) * columns > MAX_CELLS) {
    fail("too_large", c(
      "A table of {rows} by {columns} is past the limit of {format_count(MAX_CELLS)} values.",
      i = "Keep fewer genes or samples. Single cells with a pseudotime are binned first."
    ))
  }
}

# A list holds in each element a series, one time, or the table of one sample.
list_source <- function(x, options) {
  names <- names(x) %||% character(length(x))
  names(x) <- names <- make.unique(ifelse(names %in% c(NA, ""), as.character(seq_along(x)), names))
  tabular <- inherits(x[[1L]], c("tempoGRN_table", "data.frame"))
  if (tabular && length(sample_value_columns(as_table(x[[1L]]))) > 0L) {
    return(sample_files_source(lapply(x, as_table), options))
  }
  sources <- match_genes(lapply(x, as_source, options), options$duplicates)
  field <- function(name) lapply(unname(sources), `[[`, name)
  sizes <- vapply(field("values"), ncol, 1L)
  check_size(nrow(sources[[1L]]$values), sum(sizes))
  values <- do.call(cbind, lapply(field("values"), as_dense))
  if (any(lengths(lapply(field("values"), colnames)) == 0L)) colnames(values) <- NULL
  shared <- function(name) if (length(unique(field(name))) == 1L) sources[[1L]][[name]]
  part <- rep(names, sizes)
  undescribed <- is.null(options$time) && all(lengths(field("data")) == 0L)
  if (undescribed && has_timed_parts(values, names)) {
    colnames(values) <- paste(colnames(values), part, sep = "_")
    part <- NULL
  }
  source <- new_source(
    values, stack_columns(field("data"), sizes), shared("kind") %||% "table",
    part = part, block = if (identical(shared("kind"), "rows")) unlist(field("block")),
    scale = shared("scale"), notes = unique(unlist(field("notes"))),
    record = unique(do.call(rbind, field("record")))
  )
  replace(source, "annotation", field("annotation")[1L])
}

# Whether the elements are named after times (0h.csv, 4h.csv), and their columns after replicates.
has_timed_parts <- function(values, names) {
  labels <- colnames(values)
  anyDuplicated(labels) > 0L && !all(is_serial(labels)) && time_mark(names) == MARKS[["sure"]] &&
    time_mark(labels) <= MARKS[["bare"]]
}

# The sources with their genes in one order.
match_genes <- function(sources, duplicates) {
  genes <- lapply(sources, function(source) rownames(source$values) %||% nrow(source$values))
  if (all(vapply(genes, identical, NA, genes[[1L]]))) {
    return(sources)
  }
  named <- vapply(genes, is.character, NA)
  if (!all(named)) {
    fail("genes", c(
      "Series {names(genes)[!named][1L]} has no gene names by which to match it with the others.",
      i = "Give every series row names, or give none and the same number of rows."
    ))
  }
  sources <- lapply(sources, settle_gene_names, duplicates)
  genes <- lapply(sources, function(source) compose_accents(rownames(source$values)))
  Map(sources, genes, names(sources), f = function(source, own, name) {
    unshared <- c(setdiff(genes[[1L]], own), setdiff(own, genes[[1L]]))
    if (length(unshared) > 0L) {
      fail("genes", c(
        "{names(sources)[1L]} and {name} do not have the same genes: {name_some(unshared)}.",
        i = "Keep the genes that all share, as {.fn intersect} gives them."
      ))
    }
    replace(source, "values", list(source$values[match(genes[[1L]], own), , drop = FALSE]))
  })
}

stack_columns <- function(tables, sizes) {
  lapply(stats::setNames(nm = unique(unlist(lapply(tables, names)))), function(name) {
    pieces <- Map(function(table, size) table[[name]] %||% rep(NA, size), tables, sizes)
    unlist(if (all(is_typed(pieces))) pieces else lapply(pieces, as_label), use.names = FALSE)
  })
}
