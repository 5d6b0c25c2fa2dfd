# The roles that no header names, by what the columns hold; and the question where that is open.

# The columns of the `ends` that no header names, from those that are `open`.
unheaded_ends <- function(columns, kinds, ends, open, options) {
  named <- kinds %in% c("name", "text")
  genes <- open[named[open] | vapply(columns[open], is_identifiers, NA)]
  lacking <- which(is.na(ends))
  if (length(genes) < length(lacking)) refuse_edge_table(options$arg)
  start <- setdiff(which(kinds != "blank"), which(kinds == "sign" & seq_along(kinds) == 2L))
  if (all(ends %in% c(start[1:2], NA)) && starts_with_edge(columns, start, c(genes, ends), kinds)) {
    return(replace(ends, lacking, setdiff(start[1:2], ends)))
  }
  varied <- vapply(columns[genes], function(column) any(column != column[1L], na.rm = TRUE), NA)
  likely <- genes[genes %in% start[1:2] | varied & kinds[genes] == "name"]
  if (length(likely) >= length(lacking)) genes <- likely
  choices <- utils::combn(min(length(genes), 8L), length(lacking), simplify = FALSE)
  readings <- lapply(choices, \(k) stats::setNames(replace(ends, lacking, genes[k]), EDGE_ENDS))
  linked <- Filter(function(reading) shares_genes(columns[reading]), readings)
  if (length(linked) > 0L) readings <- linked
  if (length(readings) > 1L) ask_columns(readings, columns, options)
  if (is_annotation(columns, readings[[1L]])) ask_columns(readings, columns, options)
  tell("columns", "Edges are read as {reading_text(readings[[1L]], columns)}.")
  readings[[1L]]
}

# Two genes at the `start` of a line, and no third. An ID and its name are one gene, and numbers do
# not go before two columns of names.
starts_with_edge <- function(columns, start, genes, kinds) {
  is_gene <- start[1:4] %in% stats::na.omit(genes)
  named <- setdiff(intersect(genes, which(kinds == "name")), start[1:2])
  outranked <- any(kinds[start[1:2]] %in% "number") && length(named) > 1L
  all(is_gene[1:2], !outranked) && !(is_gene[3L] && kinds[start[3L]] == "name") &&
    !(all(is_gene) && is_one_to_one(columns[start[1:2]])) && !is_annotation(columns, start[1:2])
}

is_one_to_one <- function(ends) {
  counts <- c(lengths(lapply(ends, unique)), data.table::uniqueN(list2DF(ends)))
  all(counts == counts[1L]) && !shares_genes(ends)
}

# No network gives this many regulators one target each, and each target one regulator.
FEWEST_ANNOTATED_GENES <- 20L

is_annotation <- function(columns, ends) {
  length(columns) > 3L && length(unique(columns[[ends[1L]]])) >= FEWEST_ANNOTATED_GENES &&
    is_one_to_one(columns[ends])
}

# Whether some regulators are targets too, other than by repeating the row's own name.
shares_genes <- function(ends) {
  ends <- lapply(ends, function(column) for_each_value(as_label(column), toupper))
  mean(ends[[1L]] == ends[[2L]], na.rm = TRUE) < 0.5 &&
    !all(is_missing_text(intersect(ends[[1L]], ends[[2L]])))
}

# Among further columns, one of dashes alone may as well be empty.
unheaded_sign <- function(columns, worded, options) {
  signed <- Filter(function(j) has_signs(columns[[j]]), worded)
  dashes <- vapply(columns[signed], function(column) all(is_missing_text(unique(column))), NA)
  if (length(signed) > 1L || any(dashes) && length(columns) > 3L) {
    ask_columns(lapply(c(signed, NA), function(j) c(sign = j)), columns, options)
  }
  signed
}

NO_SCORE_HEADER <- "(id|ids|pubmed|year|refs?|references?|start|end|position|distance|length)$"

# Two genes and a number are a weighted edge. Beside a sign or other columns, whole numbers are
# counts or identifiers, while fractions and flags may or may not be the score.
unheaded_score <- function(columns, numbers, signed, headers, options) {
  values <- lapply(columns[numbers], function(column) probe_numbers(probe_cells(column)))
  whole <- vapply(values, is_whole, NA)
  serial <- whole & vapply(values, function(x) stats::median(x, na.rm = TRUE) >= 1e5, NA)
  fits <- !serial & !grepl(NO_SCORE_HEADER, plain_headers(names(values)))
  flags <- vapply(values, function(x) all(x %in% c(-1:1, NA)), NA) &
    !vapply(columns[numbers], function(x) all(matches(probe_cells(x), "^(yes|no|)$")), NA)
  if (length(columns) == 3L + signed && any(fits & !(signed & whole))) {
    if (!grepl("^V[0-9]+$", names(values))) tell("columns", "Edges are ranked by {names(values)}.")
    return(numbers)
  }
  doubtful <- numbers[fits & (!whole | flags & !signed)]
  if (length(doubtful) > 0L && !"sign" %in% headers$role) {
    ask_columns(lapply(c(doubtful, NA), function(j) c(score = j)), columns, options)
  }
}

refuse_edge_table <- function(arg) {
  fail("network", c(
    "{.arg {arg}} is no edge table.",
    i = "It needs a column of regulators and one of targets, with one gene in each cell."
  ))
}

ask_columns <- function(readings, columns, options) {
  choices <- vapply(readings, function(reading) { # nolint: object_usage_linter.
    stated <- c(options$columns[!names(options$columns) %in% names(reading)], reading)
    if (is.character(stated)) stated[] <- encodeString(stated, quote = "\"")
    sprintf(
      "`columns = c(%s)` for %s", toString(paste(names(stated), "=", stated)),
      reading_text(reading, columns)
    )
  }, "")
  shown <- sprintf("{choices[%d]}", seq_len(min(length(choices), 10L)))
  fail("ambiguous", c(
    if (length(readings) > 1L) {
      "The columns of {.arg {options$arg}} can be read in {length(readings)} ways."
    } else {
      "{.arg {options$arg}} looks like a table of genes and their names, not of edges."
    },
    stats::setNames(shown, rep("*", length(shown))),
    i = "Give it to {.fn read_network} with the {.arg columns} that you mean, or put
         {.val {names(readings[[1L]])}} in the table's header."
  ))
}

# A reading by its columns' names and first cells.
reading_text <- function(reading, columns) {
  if (anyNA(reading)) {
    return("none")
  }
  first <- vapply(columns[reading], function(column) as_label(column[1L]), "")
  paste(sprintf("%s (%s)", names(first), first), collapse = " -> ")
}
