# Every kind of input as one "source", before any design is worked out.

# values: genes x samples, dense or sparse, with whatever names it came with.
# data: a data frame with a row per sample, or NULL.
# part: the list element or file that each sample came from, or NULL.
# block: for samples in a file's rows, a number that goes up at each blank line.
# kind: "matrix", "table", "rows" (a table with a sample per row), "object" (with sample data of its
#   own, or a sheet), "cells" or "course".
# counts: TRUE if the input calls its values counts.
new_source <- function(values, data = NULL, kind = "matrix", part = NULL, block = NULL,
                       counts = FALSE, notes = character(), record = NULL) {
  if (any(dim(values) == 0L)) {
    fail("empty", c(
      "{.arg x} has {nrow(values)} gene{?s} and {ncol(values)} sample{?s}.",
      i = "Give values with genes in rows and samples in columns."
    ))
  }
  list(
    values = values, data = data, kind = kind, part = part, block = block, counts = counts,
    notes = notes, record = record
  )
}

left_out <- function(what, names) {
  if (length(names) > 0L) sprintf("Left out as %s: %s.", what, name_some(strtrim(names, 60L)))
}

as_source <- function(x, options) {
  if (is.data.frame(x) || inherits(x, "DataFrame")) {
    table_source(if (isS4(x)) plain_table(x) else x, options)
  } else if (inherits(x, "time_course")) {
    course_source(check_course(x))
  } else if (isS4(x) && methods::is(x, "SummarizedExperiment")) {
    experiment_source(x, options$assay)
  } else if (isS4(x) && methods::is(x, "ExpressionSet")) {
    new_source(as_values(Biobase::exprs(x)), plain_table(Biobase::pData(x)), "object")
  } else if (is.list(x) && is.null(dim(x))) {
    list_source(x, options)
  } else {
    matrix_source(x, options)
  }
}

matrix_source <- function(x, options) {
  values <- as_values(x)
  if (stats::is.ts(x) || identical(options$genes_in, "columns")) {
    values <- if (isS4(values)) Matrix::t(values) else t(unclass(values))
  }
  new_source(values, if (stats::is.ts(x)) data.frame(time = as.vector(stats::time(x))))
}

as_values <- function(x) {
  if (isS4(x) && methods::is(x, "sparseMatrix")) {
    return(methods::as(methods::as(methods::as(x, "CsparseMatrix"), "generalMatrix"), "dMatrix"))
  }
  if (isS4(x) && length(dim(x)) == 2L) x <- as_dense(x)
  if (!is.matrix(x) || !(is.numeric(x) || is.logical(x))) {
    fail("argument", c(
      "{.arg x} must be a table of numbers, not of class {class(x)[1L]} and type {typeof(x)}.",
      i = "Give a numeric matrix, a data frame, a list of these or a Bioconductor object."
    ))
  }
  x
}

as_dense <- function(values) {
  check_size(nrow(values), ncol(values))
  if (isS4(values)) values <- as.matrix(values)
  if (is.integer(values) || is.logical(values)) storage.mode(values) <- "double"
  extra <- setdiff(names(attributes(values)), c("dim", "dimnames"))
  for (name in extra) attr(values, name) <- NULL
  values
}

# The plain columns of any kind of table.
plain_table <- function(x) {
  columns <- as.list(x)
  plain <- vapply(columns, function(column) is.atomic(column) && is.null(dim(column)), NA)
  table <- list2DF(columns[plain], nrow(x))
  if (isS4(x) && is_name_set(rownames(x))) rownames(table) <- rownames(x)
  table
}

experiment_source <- function(x, assay) {
  cells <- methods::is(x, "SingleCellExperiment")
  count <- length(SummarizedExperiment::assays(x))
  if (count == 0L) fail("empty", c("{.arg x} has no assay.", i = "Add the expression values."))
  names <- SummarizedExperiment::assayNames(x) %||% character(count)
  chosen <- if (is.null(assay)) {
    match("logcounts", names, 1L)
  } else if (is.numeric(assay)) {
    check_count(assay, max = count)
  } else {
    match(check_choice(assay, names), names)
  }
  values <- as_values(SummarizedExperiment::assay(x, chosen))
  new_source(
    values, plain_table(SummarizedExperiment::colData(x)), if (cells) "cells" else "object",
    counts = names[chosen] == "counts",
    notes = if (count > 1L && is.null(assay)) {
      sprintf("Assay %d (%s) was used; `assay` picks another.", chosen, names[chosen])
    }
  )
}

course_source <- function(course) {
  data <- course$samples[-1L]
  # Its cells are in bins already.
  data[column_roles(names(data)) == "pseudotime"] <- NULL
  data$condition <- data[["condition"]] %||% unname(course$conditions[data$series])
  values <- course$values
  colnames(values) <- course$samples$sample
  new_source(values, data, "course", record = course$record)
}

list_source <- function(x, options) {
  tabular <- vapply(x, function(part) length(dim(part)) == 2L, NA)
  if (length(x) == 0L || !all(tabular)) {
    refuse_argument(x, "x", "a matrix, a data frame or a list of these, one per series")
  }
  names <- names(x) %||% character(length(x))
  unnamed <- is.na(names) | names == ""
  names[unnamed] <- which(unnamed)
  join_sources(lapply(x, as_source, options), make.unique(names), options)
}

# Sources side by side, their genes matched by name.
join_sources <- function(sources, names, options) {
  field <- function(name) lapply(unname(sources), `[[`, name)
  sizes <- vapply(field("values"), ncol, 1L)
  check_size(nrow(sources[[1L]]$values), sum(sizes))
  genes <- lapply(field("values"), function(values) rownames(values) %||% nrow(values))
  aligned <- all(vapply(genes, identical, NA, genes[[1L]]))
  if (!aligned) sources <- match_genes(sources, names, options$duplicates)
  values <- do.call(cbind, lapply(field("values"), as_dense))
  if (any(lengths(lapply(field("values"), colnames)) == 0L)) colnames(values) <- NULL
  kinds <- unique(unlist(field("kind")))
  new_source(
    values, stack_sample_data(field("data"), sizes), if (length(kinds) == 1L) kinds else "table",
    part = rep(names, sizes), block = if (identical(kinds, "rows")) unlist(field("block")),
    counts = all(unlist(field("counts"))), notes = unique(unlist(field("notes"))),
    record = unique(do.call(rbind, field("record")))
  )
}

match_genes <- function(sources, names, duplicates) {
  unnamed <- vapply(sources, function(source) is.null(rownames(source$values)), NA)
  if (any(unnamed)) {
    fail("genes", c(
      "Series {names[unnamed][1L]} has no gene names by which to match it with the others.",
      i = "Give every series row names, or give none and the same number of rows."
    ))
  }
  sources <- lapply(sources, settle_gene_names, duplicates)
  genes <- rownames(sources[[1L]]$values)
  Map(sources, names, f = function(source, name) {
    own <- rownames(source$values)
    unshared <- c(setdiff(genes, own), setdiff(own, genes))
    if (length(unshared) > 0L) {
      fail("genes", c(
        "Series {names[1L]} and {name} do not have the same genes: {name_some(unshared)}.",
        i = "Keep the genes that all series share, as {.fn intersect} gives them."
      ))
    }
    source$values <- source$values[genes, , drop = FALSE]
    source
  })
}

stack_sample_data <- function(tables, sizes) {
  names <- unique(unlist(lapply(tables, names)))
  if (length(names) == 0L) {
    return(NULL)
  }
  list2DF(lapply(stats::setNames(nm = names), function(name) {
    pieces <- Map(function(table, size) table[[name]] %||% rep(NA, size), tables, sizes)
    if (!all(vapply(pieces, is.numeric, NA))) pieces <- lapply(pieces, as_label)
    unlist(pieces, use.names = FALSE)
  }))
}
