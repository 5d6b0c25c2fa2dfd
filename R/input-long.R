# Long tables: a row per gene and sample.

# The `gene` and `value` columns, or NULL if the table is not long.
long_columns <- function(table, options) {
  value <- if (!is.null(options$value)) {
    find_columns(options$value, table$names, "value")
  } else if (is.null(options$genes_in)) {
    long_value_column(table, design_columns(table, options))
  }
  if (length(value) == 0L) {
    return(NULL)
  }
  # A column of any name may hold the genes, but only beside one that is known to hold the values.
  gene <- long_gene_column(table, options, !is.null(options$value) || table$roles[value] == "value")
  if (!is.null(options$value) && is.na(gene)) {
    fail("column", c("No column of the table names the genes.", i = "Name it with {.arg gene}."))
  }
  if (!is.na(gene)) list(gene = gene, value = value)
}

long_value_column <- function(table, design) {
  numeric <- which(table$kinds == "number" & !table$roles %in% c("gene", "id", "sample"))
  free <- setdiff(numeric, design)
  named <- free[table$roles[free] == "value"]
  placed <- length(design) > 0L || any(table$roles == "sample") || sum(table$kinds == "text") > 1L
  if (!placed || length(free) - length(named) > 4L) {
    return(NULL)
  }
  if (length(named) > 1L && any(table$roles[design] %in% TIME_ROLES)) {
    fail("ambiguous", c(
      "Several columns may hold the values: {name_some(table$names[named])}.",
      i = "Name one with {.arg value}."
    ))
  }
  if (length(named) == 1L) named else if (length(free) == 1L) free
}

long_gene_column <- function(table, options, any_name) {
  if (!is.null(options$gene)) {
    return(find_columns(options$gene, table$names, "gene"))
  }
  unnamed <- which(any_name & table$kinds == "text" & table$roles %in% c("id", ""))
  columns <- setdiff(c(which(table$roles == "gene"), unnamed), named_columns(table, options))
  columns[vapply(table$columns[columns], anyDuplicated, 0L) > 0L][1L]
}

long_source <- function(table, long, options) {
  design <- setdiff(design_columns(table, options), unlist(long))
  table <- drop_stray_rows(table, design, long$value)
  genes <- as_label(table$columns[[long$gene]])
  if (!is.null(table$origin$file)) genes <- unify_spelling(genes)
  gene <- group_numbers(list(genes))
  keys <- sample_keys(table, design, gene, unlist(long))
  sample <- group_numbers(table$columns[keys])
  turn <- occurrence(group_numbers(list(sample, gene)))
  # Where every gene comes again, these are replicates. Where some do, their names are repeated.
  if (all(tabulate(gene[turn > 1L], max(gene)) > 0L)) {
    sample <- group_numbers(list(sample, turn))
  } else {
    gene <- group_numbers(list(gene, turn))
  }
  check_size(max(gene), max(sample))
  values <- matrix(NA_real_, max(gene), max(sample))
  rownames(values) <- genes[!duplicated(gene)]
  values[cbind(gene, sample)] <- table_values(table, long$value)

  first <- keep_rows(table, which(!duplicated(sample)))
  labels <- c(keys[table$roles[keys] == "sample"], if (length(design) == 0L) keys)[1L]
  colnames(values) <- column_labels(first, labels)
  new_source(
    values, table_data(first, sort(setdiff(keys, labels))), "table",
    notes = c(table$notes, annotation_note(table, c(keys, unlist(long))))
  )
}

# The columns that tell samples apart: the design, and whatever text parts the rows of one gene.
sample_keys <- function(table, design, gene, taken) {
  keys <- setdiff(union(design, which(table$roles == "sample")), taken)
  cells <- function(keys) max(group_numbers(c(list(gene), table$columns[keys])))
  for (column in setdiff(which(table$kinds == "text" & table$roles != "gene"), c(keys, taken))) {
    shared <- anyDuplicated(table$columns[[column]]) > 0L || max(gene) == 1L
    if (shared && cells(c(keys, column)) >= 1.5 * cells(keys)) keys <- c(keys, column)
  }
  if (length(keys) == 0L) {
    fail("column", c("No column tells the samples apart.", i = "Name one with {.arg time}."))
  }
  keys
}
