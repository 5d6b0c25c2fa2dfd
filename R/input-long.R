# Long tables: a row per gene and sample.

# The `gene` and `value` columns, or NULL if the table is not long.
long_columns <- function(table, options) {
  if (!is.null(options$value)) {
    value <- find_columns(options$value, table$names, "value")
  } else if (is.null(options$genes_in)) {
    value <- long_value_column(table, options)
  } else {
    return(NULL)
  }
  if (is.na(value)) {
    return(NULL)
  }
  gene <- if (is.null(options$gene)) {
    repeating <- Filter(function(column) anyDuplicated(table$columns[[column]]) > 0L, setdiff(
      c(which(table$roles == "gene"), which(table$kinds == "text" & table$roles %in% c("id", ""))),
      named_columns(table, options)
    ))
    # A column of any name will do only beside one that is called "value" or the like.
    sure <- !is.null(options$value) || table$roles[value] %in% "value"
    repeating[sure | table$roles[repeating] == "gene"][1L]
  } else {
    find_columns(options$gene, table$names, "gene")
  }
  if (!is.null(options$value) && is.na(gene)) {
    fail("column", c("No column of the table names the genes.", i = "Name it with {.arg gene}."))
  }
  if (!is.na(gene)) list(gene = gene, value = value)
}

long_value_column <- function(table, options) {
  design <- design_columns(table, options)
  free <- setdiff(which(table$kinds == "number" & !table$roles %in% c("gene", "id", "sample")), design)
  named <- free[table$roles[free] == "value"]
  placed <- length(design) > 0L || any(table$roles == "sample") || sum(table$kinds == "text") > 1L
  if (!placed || length(free) - length(named) > 4L) {
    return(NA)
  }
  if (length(named) > 1L && any(table$roles[design] %in% TIME_ROLES)) {
    fail("ambiguous", c(
      "Several columns may hold the values: {name_some(table$names[named])}.",
      i = "Name one with {.arg value}."
    ))
  }
  if (length(named) == 1L) named else if (length(free) == 1L) free else NA
}

long_source <- function(table, long, options) {
  genes <- as_label(table$columns[[long$gene]])
  gene <- match(genes, unique(genes))
  others <- setdiff(which(table$kinds != "empty"), unlist(long))
  design <- intersect(design_columns(table, options), others)
  # Text that varies within a gene tells samples apart; text that does not describes the gene.
  text <- Filter(
    function(column) !is_nested(table$columns[[column]], gene) && anyDuplicated(table$columns[[column]]) > 0L,
    others[table$kinds[others] == "text" | table$roles[others] == "sample"]
  )
  keys <- union(design, text)
  if (length(keys) == 0L) {
    fail("column", c("No column of the table tells its samples apart.", i = "Name one with {.arg time}."))
  }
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
  values[cbind(gene, sample)] <- table_values(table, long$value)
  first <- keep_rows(table, which(!duplicated(sample)))
  labels <- c(keys[table$roles[keys] == "sample"], if (length(keys) == 1L) text)[1L]
  dimnames(values) <- list(genes[!duplicated(gene)], if (!is.na(labels)) as_label(first$columns[[labels]]))
  new_source(
    values, table_data(first, sort(setdiff(keys, setdiff(labels, design)))), "table",
    notes = left_out("annotation columns", setdiff(table$names[setdiff(others, keys)], ""))
  )
}
