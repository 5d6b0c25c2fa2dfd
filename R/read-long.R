# Long tables, with a row per gene and sample, and the way from any rows of genes to a source.

# melt() and pivot_longer() call the column of samples `variable` or `name`: its labels must tell.
mark_melted_samples <- function(table) {
  open <- which(table$kinds == "text" & table$roles %in% c("gene", "id", ""))
  if (length(open) < 2L || length(table$timed) > 0L || any(table$roles == "sample")) {
    return(table)
  }
  fits <- function(x) anyDuplicated(x) > 0L && sample_likeness(unique(x)) >= SERIAL_LIKENESS
  found <- open[vapply(table$columns[open], fits, NA)]
  valued <- length(found) == 1L && length(named_value_columns(table, free_columns(table))) > 0L
  if (valued) table$roles[found] <- "sample"
  table
}

free_columns <- function(table) {
  setdiff(which(table$kinds == "number" & !table$roles %in% NAME_ROLES), table$design)
}

# The column of values, if the table may be long.
long_value_column <- function(table, options) {
  free <- free_columns(table)
  named <- named_value_columns(table, free)
  placed <- any(length(table$design) > 0L, table$roles == "sample", sum(table$kinds == "text") > 1L)
  if (!is.null(options$value)) {
    find_columns(options$value, table$names, "value")
  } else if (is.null(options$genes_in) && placed && length(free) - length(named) <= 4L) {
    sampled <- any(length(table$timed) > 0L, table$roles == "sample" & table$kinds == "text")
    if (all(length(named) > 1L, !sampled, table$roles[named] == "value")) named <- NULL
    the_one_column(if (length(free) == 1L) free else named, table$names, "value")
  }
}

# A gene comes again in each sample, so its column crosses the times. It may have any name beside
# one that is known to hold the values, or qPCR's cycles. One that a finer column settles, such as a
# gene's family or symbol, is an annotation.
long_gene_column <- function(table, options, value) {
  if (!is.null(options$gene)) {
    return(find_columns(options$gene, table$names, "gene"))
  }
  known <- !is.null(options$value) || length(named_value_columns(table, value)) > 0L
  open <- table$roles == "gene" | (known & table$kinds == "text" & table$roles %in% c("id", ""))
  times <- unlist(table$columns[c(table$timed, which(table$roles == "sample"), 0L)[1L]])
  crosses <- function(genes) anyDuplicated(genes) && (is.null(times) || !is_nested(times, genes))
  columns <- Filter(function(k) crosses(table$columns[[k]]), setdiff(which(open), table$design))
  columns <- columns[order(-vapply(table$columns[columns], \(x) length(unique(x)), 0L))]
  settled <- vapply(table$columns[columns], is_nested, NA, table$columns[[columns[1L]]])
  if (!is.null(options$value) && length(columns) == 0L) {
    fail("column", c("No column of the table names the genes.", i = "Name it with {.arg gene}."))
  }
  named <- columns[table$roles[columns] == "gene"]
  rivals <- columns[!settled | columns == columns[1L]]
  if (length(named) > 0L) named[1L] else the_one_column(rivals, table$names, "gene")
}

long_source <- function(table, gene, value) {
  design <- setdiff(table$design, c(gene, value))
  table <- unify_columns(drop_stray_rows(table, value), c(gene, design))
  genes <- group_numbers(table$columns[gene])
  keys <- sample_keys(table, design, genes, c(gene, value))
  sample <- group_numbers(table$columns[keys])
  turn <- data.table::rowid(sample, genes)
  # Where every gene comes again, these are replicates. Where some do, their names are repeated.
  if (all(tabulate(genes[turn > 1L], max(genes)) > 0L)) sample <- group_numbers(list(sample, turn))
  label <- c(keys[table$roles[keys] == "sample"], if (length(design) == 0L) keys)[1L]
  labels <- column_labels(table, label)[!duplicated(sample)]
  stacked_source(table, gene, value, sample, labels, taken = label)
}

unify_columns <- function(table, columns) {
  for (column in columns[table$kinds[columns] == "text"]) {
    others <- table$columns[setdiff(columns, column)]
    table$columns[[column]] <- unify_spelling(table$columns[[column]], others)
  }
  table
}

# The columns that tell samples apart: the design, and whatever text parts the rows of one gene.
sample_keys <- function(table, design, genes, taken) {
  keys <- setdiff(union(design, which(table$roles == "sample")), taken)
  cells <- function(keys) max(group_numbers(c(list(genes), table$columns[keys])))
  for (column in setdiff(which(table$kinds == "text" & table$roles != "gene"), c(keys, taken))) {
    shared <- anyDuplicated(table$columns[[column]]) > 0L || max(genes) == 1L
    if (shared && cells(c(keys, column)) >= 1.5 * cells(keys)) keys <- c(keys, column)
  }
  if (length(keys) == 0L) {
    fail("column", c("No column tells the samples apart.", i = "Name one with {.arg time}."))
  }
  keys
}

# Sets the values in `columns` of each `stack` of rows side by side: the samples of a long table, or
# the series of a wide one. `labels` and `data` have an element per sample. Any other column that
# is not `taken` describes the genes or the stacks, or else is left out.
stacked_source <- function(table, gene, columns, stack, labels, data = NULL, taken = NULL, ...) {
  values <- table_values(table, columns)
  genes <- column_labels(table, gene)
  row <- seq_along(stack)
  width <- length(columns)
  if (max(stack) > 1L) {
    row <- group_numbers(list(genes, data.table::rowid(stack, genes)))
    check_size(max(row), max(stack) * width)
    at <- cbind(row, (stack - 1L) * width + as.vector(col(values)))
    values <- replace(matrix(NA_real_, max(row), max(stack) * width), at, values)
  }
  dimnames(values) <- list(genes[!duplicated(row)], labels)
  others <- setdiff(seq_along(table$names), c(gene, columns, taken, row_number_columns(table)))
  constant <- function(group) others[vapply(table$columns[others], is_nested, NA, group)]
  by_gene <- setdiff(constant(row), if (max(stack) > 1L) table$design)
  by_stack <- setdiff(constant(stack), by_gene)
  if (width > 1L) by_gene <- setdiff(others, by_stack)
  kept <- table$names[by_gene]
  new_source(
    values, c(data, table_data(table, by_stack, rep(which(!duplicated(stack)), each = width))),
    "table", table_data(table, by_gene, which(!duplicated(row))), ...,
    scale = scale_from_name(basename(table$file %||% "")) %||%
      scale_from_name(table$names[columns]),
    notes = c(
      table$notes, left_out("other columns", table$names[setdiff(others, c(by_gene, by_stack))]),
      if (length(kept) > 0L) sprintf("Kept as gene annotation: %s.", name_some(kept))
    )
  )
}
