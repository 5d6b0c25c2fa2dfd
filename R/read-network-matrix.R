# Reads an adjacency matrix, and finds on which side it has its regulators.

is_weight_matrix <- function(x) {
  if (is.data.frame(x)) {
    is.character(attr(x, "row.names")) && all(is_typed(x))
  } else {
    inherits(x, "Matrix") || is.matrix(x) && is_typed(list(x))
  }
}

# Whether a matrix of cells has only numbers to the right of its first column.
is_numeric_grid <- function(cells) {
  fits <- function(cells) edge_column_kind(cells) %in% c("number", "blank")
  nrow(cells) > 0L && ncol(cells) > 2L && fits(cells[, 2L]) && fits(cells[, 3L]) &&
    fits(as.vector(cells[, -1L]))
}

# The network of a table that is an adjacency matrix; NULL for an edge list.
grid_network <- function(columns, options, lines = NULL) {
  top <- if (is_plain_table(columns)) text_matrix(columns, seq_len(min(20L, lengths(columns))))
  if (is.null(top) || !is.null(options$columns) || !is_numeric_grid(top)) {
    return(NULL)
  }
  layout <- grid_layout(columns, top, options)
  if (layout == "edges") {
    return(NULL)
  }
  rows <- if (layout == "named") as_label(columns[[1L]]) else names(columns)
  body <- if (layout == "named") columns[-1L] else columns
  weights <- lapply(body, edge_numbers, "weight", list(arg = options$arg, lines = lines))
  weights <- array(unlist(unname(weights)), c(length(rows), length(body)), list(rows, names(body)))
  matrix_network(weights, options, if (layout == "named") names(columns)[1L])
}

# The network of a matrix whose rows have several labels: an ID and a symbol, or CellOracle's peak
# and its gene. The labels that the header shares name the rows, and a gene's peaks count as one.
labelled_grid_network <- function(columns, options) {
  columns <- if (is_plain_table(columns) && is.null(options$columns)) without_bookkeeping(columns)
  typed <- is_typed(columns)
  shared <- vapply(columns[!typed], function(labels) sum(names(columns)[typed] %in% labels), 0L)
  headed <- all(EDGE_ENDS %in% header_roles(names(columns)))
  if (any(sum(typed) < 2L, is.unsorted(typed), all(shared == 0L), headed)) {
    return(NULL)
  }
  own <- which.max(shared)
  weights <- `rownames<-`(1 * do.call(cbind, columns[typed]), as_gene_names(columns[[own]]))
  peaks <- any(matches(names(shared), "^peak"))
  if (peaks) weights <- sign(rowsum(weights, rownames(weights), reorder = FALSE, na.rm = TRUE))
  matrix_network(weights, options, if (peaks) "target" else names(own))
}

# "named" has its row names in the first column, and "headed" has them in the header alone. Numbers
# in the second column may also be the gene IDs of "edges".
grid_layout <- function(columns, top, options) {
  header <- names(columns)
  side <- as_label(columns[[1L]])
  adjacency <- all(parse_edge_numbers(top[, -1L]) %in% c(-1:1, NA))
  stated <- !is.null(options$regulators_in)
  numbers <- !is.na(probe_numbers(header))
  layout <- if (numbers[1L] || all(length(header) == 3L, header[1L] != "", numbers[3L])) {
    if (length(side) + 1L != length(header)) "edges"
  } else if (any(toupper(header[-1L]) %in% toupper(side))) {
    "named"
  } else if (all(EDGE_ENDS %in% header_roles(header)) && !adjacency) {
    "edges"
  } else if (length(side) == length(header) && edge_column_kind(side) == "number") {
    "headed"
  } else if (any(stated, adjacency, mean(parse_edge_numbers(top[, -1L]) %in% c(0, NA)) > 0.5)) {
    "named"
  }
  layout %||% if (length(header) == 3L) {
    "edges"
  } else {
    fail("network", c(
      "{.arg {options$arg}} is a grid of numbers whose rows and columns name no gene in common.",
      i = "An adjacency matrix needs gene names in its first row and first column. If this is one,
           give {.fn read_network} {.code regulators_in = \"rows\"} or {.code \"columns\"}.",
      i = "Expression data is read by {.fn read_time_course}."
    ))
  }
}

# Zeros are no edges, so a sparse matrix stays sparse.
matrix_network <- function(x, options, corner = NULL) {
  square <- nrow(x) == ncol(x)
  names <- list(rownames(x) %||% if (square) colnames(x), colnames(x) %||% if (square) rownames(x))
  check_matrix_names(names[[1L]], names[[2L]], options$arg)
  find <- if (is.matrix(x)) which else Matrix::which
  cells <- unname(find(x != 0, arr.ind = TRUE))
  weights <- as.double(x[cells])
  side <- options$regulators_in %||%
    labelled_regulator_side(corner %||% paste(names(dimnames(x)), collapse = "\\")) %||%
    likely_regulator_side(cells, weights, dim(x), options)
  if (side == "columns") {
    cells <- cells[, 2:1, drop = FALSE]
    names <- rev(names)
  }
  genes <- union(names[[2L]], names[[1L]])
  ends <- list(regulator = match(names[[1L]], genes)[cells[, 1L]], target = cells[, 2L])
  loaded_network(genes, c(ends, split_weights(weights)))
}

# A label names the rows and then the columns, unless it says which it means; NULL if it names
# neither end. "Gene" names the targets only beside a word for the regulators.
labelled_regulator_side <- function(label) {
  words <- strsplit(tolower(gsub("([a-z])([A-Z])", "\\1 \\2", label)), "[^[:alnum:]]+")[[1L]]
  roles <- header_roles(replace(words, words == "factor", "tf"))
  ends <- which(roles %in% EDGE_ENDS & !(grepl("^gene", words) & !"regulator" %in% roles))
  if (length(ends) > 0L) {
    sides <- grep("^(rows?|cols?|columns?)$", words, value = TRUE)
    first_in_rows <- !isTRUE(startsWith(sides[1L], "col")) && !startsWith(label, "\\")
    if (first_in_rows == (roles[ends[1L]] == "regulator")) "rows" else "columns"
  }
}

# Rows, unless clearly fewer columns than rows hold an edge. A full ranking in memory, as GENIE3
# gives for a few targets, says nothing by its shape.
likely_regulator_side <- function(cells, weights, dim, options) {
  used <- c(rows = length(unique(cells[, 1L])), columns = length(unique(cells[, 2L])))
  from_file <- !is.null(options$file)
  if (from_file && used[["columns"]] < used[["rows"]] && is_inferelator_file(options$file)) {
    tell("orientation", "The matrix is Inferelator's, so its columns are read as the regulators.")
    return("columns")
  }
  ranking <- all(!from_file, nrow(cells) >= prod(dim) / 2) && !all(weights %in% -1:1)
  if (!ranking && has_few_columns(used, dim)) {
    fail("ambiguous", c(
      "The matrix in {.arg {options$arg}} does not say on which side its regulators are.",
      "*" = "{.code regulators_in = \"columns\"}: {used[['columns']]} regulator{?s} of
             {used[['rows']]} targets, as Inferelator has it.",
      "*" = "{.code regulators_in = \"rows\"}: {used[['rows']]} regulators of
             {used[['columns']]} target{?s}, as GENIE3 has it.",
      i = "Give it to {.fn read_network} with one of these. In a file you may instead head the first
           column {.val target} or {.val regulator}, for what its rows are."
    ))
  }
  if (from_file || all(dim[1L] > dim[2L], !ranking)) {
    tell("orientation", c(
      "The rows of the matrix are read as the regulators.",
      i = "If they are the targets, give {.fn read_network} {.code regulators_in = \"columns\"}."
    ))
  }
  "rows"
}

# `used` counts the rows and the columns that hold an edge.
has_few_columns <- function(used, dim) {
  narrow <- dim[1L] >= 3L * dim[2L] && used[["rows"]] >= 3L * max(used[["columns"]], 1L)
  narrow || stats::pbinom(used[["columns"]], sum(used), 0.5) < 0.05
}

# Whether the sample sheet beside a file has the columns by which Inferelator chains its samples.
is_inferelator_file <- function(file) {
  sheets <- list.files(dirname(file), "meta_?data.*\\.tsv", full.names = TRUE, ignore.case = TRUE)
  first <- function(sheet) tryCatch(suppressWarnings(readLines(sheet, 1L)), error = \(cause) NULL)
  any(grepl("isTs.*prevCol", unlist(lapply(sheets, first)), useBytes = TRUE))
}

check_matrix_names <- function(rows, columns, arg) {
  refuse <- function(problem) {
    fail("network", c(
      "The matrix in {.arg {arg}} {problem}.",
      i = "It needs a gene's name on each row and on each column."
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
