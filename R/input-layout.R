# Which way round a table is.

table_source <- function(x, options) {
  table <- describe_table(x)
  if (!any(table$kinds == "number")) {
    fail("no_numbers", c(
      "The table has no column of numbers. Its columns are {name_some(table$names)}.",
      i = "Check that it holds expression values, split by tabs, commas or semicolons."
    ))
  }
  long <- long_columns(table, options)
  if (!is.null(long)) {
    long_source(table, long, options)
  } else if (find_genes_in(table, options) == "rows") {
    gene_rows_source(table, options)
  } else {
    sample_rows_source(table, options)
  }
}

# "rows" or "columns": where the genes are. Each clue gives an answer or NULL, the surest first.
find_genes_in <- function(table, options) {
  header <- table$names[table$kinds == "number" & table$roles %in% c("", "id")]
  if (isTRUE(table$origin$headless)) header <- character()
  options$genes_in %||%
    clue_from_arguments(table, options) %||%
    clue_from_time_column(table, options, header) %||%
    clue_from_header(header) %||%
    clue_from_row_labels(table) %||%
    clue_from_numbers(table, header) %||%
    refuse_layout("The table has no time column, no times in its header and no column of genes.")
}

refuse_layout <- function(cause) {
  fail("ambiguous", c(
    "{cause}",
    i = "If it is a time course, set {.arg genes_in} to {.val columns} or {.val rows}.",
    i = "Steady states, such as knockouts or a wild type, are no time course."
  ))
}

clue_from_arguments <- function(table, options) {
  if (!is.null(options$gene)) {
    return("rows")
  }
  if (!is.null(options$samples)) {
    listed <- function(names) max(count_matches(options$samples, as.character(names)))
    row_labels <- column_labels(table, label_column(table, c("sample", "id")))
    return(if (listed(row_labels) > listed(table$names)) "columns" else "rows")
  }
  fits <- length(options$time) == c(length(table$origin$line), sum(table$kinds == "number"))
  if (length(options$time) > 1L && sum(fits) == 1L) c("columns", "rows")[fits]
}

clue_from_time_column <- function(table, options, header) {
  design <- design_columns(table, options)
  timed <- design[table$roles[design] %in% c(TIME_ROLES, "pseudotime")]
  column <- c(named_columns(table, options, "time"), timed)[1L]
  if (is.na(column)) {
    NULL
  } else if (any(table$roles == "gene" & table$kinds == "text")) {
    "rows"
  } else if (column > 1L) {
    "columns"
  } else {
    clue_from_corner(column_labels(table, 1L), header)
  }
}

# "Time" in the corner may speak of the column below it, or of the header beside it.
clue_from_corner <- function(below, header) {
  if (!are_times(below)) {
    beside <- are_times(header) || (!is.null(label_design(header)) && is.null(label_design(below)))
    return(if (beside) "rows" else "columns")
  }
  if (!are_times(header)) {
    return("columns")
  }
  axis <- c(is_time_axis(split_labels(header)$time), is_time_axis(split_labels(below)$time))
  if (sum(axis) != 1L) refuse_layout("Both the header and the first column look like times.")
  c("rows", "columns")[axis]
}

clue_from_header <- function(header) {
  if (are_times(header) || are_serial(header)) "rows"
}

clue_from_row_labels <- function(table) {
  column <- label_column(table, c("gene", "sample", "id"))
  if (table$roles[column] %in% "gene") {
    "rows"
  } else if (table$kinds[column] %in% "text") {
    named <- table$roles[column] %in% c("sample", GROUP_ROLES)
    if (named || are_times(column_labels(table, column))) "columns" else "rows"
  }
}

# For a table without a column of text.
clue_from_numbers <- function(table, header) {
  parted <- any(table$roles %in% c("series", "replicate")) || any(diff(table$origin$block) > 0L)
  if (parted || has_unnamed_time(table)) {
    return("columns")
  }
  numbered <- !label_column(table) %in% c(NA, row_number_columns(table))
  if (numbered || !is.null(label_design(header)$series)) "rows"
}

# A first column of times under a name that does not say so. IDs and row numbers start above zero.
has_unnamed_time <- function(table) {
  if (table$kinds[1L] != "number" || !table$roles[1L] %in% c("", "id")) {
    return(FALSE)
  }
  numbers <- stats::na.omit(column_numbers(table, 1L))
  steps <- diff(numbers)
  is_time_axis(numbers) && any(numbers[1L] <= 0, steps < 0, all(steps == steps[1L] & steps != 1))
}
