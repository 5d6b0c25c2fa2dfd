# Which way round a table is, and what each of its columns holds.

# A data frame as its `columns` (row names first, if it has any), their `names`, `kinds` and `roles`,
# and the `origin` that read_table() recorded.
describe_table <- function(x, arg = "x") {
  columns <- as.list(x)
  plain <- vapply(columns, function(column) is.atomic(column) && length(column) == nrow(x), NA)
  if (nrow(x) == 0L || length(columns) == 0L || !all(plain)) {
    refuse_argument(x, arg, "a table with rows, whose columns are plain numbers or text")
  }
  names(columns) <- names(x) %||% character(length(columns))
  if (is.character(attr(x, "row.names"))) columns <- c(list(attr(x, "row.names")), columns)
  names <- check_text(replace(names(columns), is.na(names(columns)), ""))
  columns <- lapply(unname(columns), function(column) if (is.character(column)) check_text(column) else column)
  origin <- attr(x, "origin") %||% list(decimal = ".", line = seq_len(nrow(x)))
  table <- list(
    columns = columns, names = names, kinds = column_kinds(columns, origin$decimal),
    roles = column_roles(names), origin = origin
  )
  if (!is.null(origin$file)) {
    groups <- which(table$roles %in% GROUP_ROLES & table$kinds == "text")
    table$columns[groups] <- lapply(columns[groups], unify_spelling)
  }
  keep_columns(table, table$kinds != "empty" | names != "" | all(table$kinds == "empty"))
}

# A rare spelling of a label, in another case or spacing, becomes the usual one. Spellings that are
# about as common as each other, like the genotypes AA and Aa, stay apart.
unify_spelling <- function(labels) {
  spellings <- unique(labels)
  own <- match(labels, spellings)
  count <- tabulate(own)
  key <- tolower(gsub("\\h|\\.$", "", spellings, perl = TRUE))
  common <- order(-count)
  usual <- common[match(key, key[common])]
  ifelse(2L * count < count[usual], spellings[usual], spellings)[own]
}

keep_columns <- function(table, kept) {
  for (field in c("columns", "names", "kinds", "roles")) table[[field]] <- table[[field]][kept]
  table$origin$above <- lapply(table$origin$above, `[`, kept)
  table
}

keep_rows <- function(table, rows) {
  table$columns <- lapply(table$columns, `[`, rows)
  table$origin$line <- table$origin$line[rows]
  table$origin$block <- table$origin$block[rows]
  table
}

column_numbers <- function(table, column) {
  values <- table$columns[[column]]
  if (is.numeric(values)) as.double(values) else parse_numbers(as.character(values), table$origin$decimal)
}

# The columns that `time`, `series` and `condition` name.
named_columns <- function(table, options, args = c("time", "series", "condition")) {
  found <- lapply(options[args], match_columns, table$names)
  as.integer(unlist(Filter(Negate(anyNA), found)))
}

# The columns that describe samples, in a table with a sample per row. Genes too are called rep,
# run or T, so a column of numbers must also look the part.
design_columns <- function(table, options) {
  named <- which(table$roles %in% DESIGN_ROLES & table$kinds != "empty")
  fitting <- vapply(named, function(column) {
    role <- table$roles[column]
    if (table$kinds[column] == "text" || role %in% c("time", "pseudotime", "series")) {
      return(TRUE)
    }
    numbers <- column_numbers(table, column)
    if (role %in% TIME_ROLES) {
      return(is_time_axis(numbers) || nchar(table$names[column]) > 3L || (column == 1L && table$names[1L] != "T"))
    }
    all(numbers == round(numbers), na.rm = TRUE) && length(unique(numbers)) <= length(numbers) / 2
  }, NA)
  union(named_columns(table, options), named[fitting])
}

# The column that names the rows, or NA.
label_column <- function(table, roles = c("gene", "id")) {
  named <- which(table$roles %in% roles & table$kinds != "empty")
  named <- named[table$kinds[named] == "text" | table$roles[named] != "id" | (named == 1L & table$names[1L] != "1")]
  named <- named[order(vapply(named, is_row_number, NA, table = table))]
  text <- which(table$kinds == "text" & table$roles != "annotation")
  whole <- Filter(function(column) !anyDuplicated(table$columns[[column]]), named)
  counted <- Filter(function(column) is_row_number(column, table), named)
  c(setdiff(c(whole, named), counted), text, counted, NA)[1L]
}

is_row_number <- function(column, table) {
  if (table$kinds[column] != "number" || table$roles[column] != "id") {
    return(FALSE)
  }
  numbers <- column_numbers(table, column)
  isTRUE(numbers[1L] <= 1 && all(diff(numbers) == 1))
}

# "rows" or "columns": where the genes are. Each clue gives an answer or NULL, the surest first.
find_genes_in <- function(table, options) {
  header <- table$names[table$kinds == "number" & table$roles %in% c("", "id")]
  timed_header <- are_times(header)
  options$genes_in %||% (if (!is.null(options$gene)) "rows") %||%
    clue_from_arguments(table, options) %||%
    clue_from_time_column(table, options, header, timed_header) %||%
    (if (timed_header) "rows") %||%
    clue_from_labels(table, header) %||%
    refuse_layout("The table has no time column, no times in its header and no gene names in a column.")
}

refuse_layout <- function(cause) {
  fail("ambiguous", c(
    "{cause}",
    i = "If it is a time course, say {.code genes_in = \"columns\"} or {.code genes_in = \"rows\"}.",
    i = "Steady states, such as knockouts or a wild type, are no time course."
  ))
}

clue_from_arguments <- function(table, options) {
  if (!is.null(options$samples)) {
    in_header <- max(count_matches(options$samples, table$names))
    labels <- label_column(table, c("sample", "id"))
    in_rows <- if (!is.na(labels)) max(count_matches(options$samples, as_label(table$columns[[labels]])))
    return(if (isTRUE(in_rows > in_header)) "columns" else "rows")
  }
  if (length(options$time) > 1L && is.atomic(options$time)) {
    fits <- length(options$time) == c(length(table$origin$line), sum(table$kinds == "number"))
    if (sum(fits) == 1L) c("columns", "rows")[fits]
  }
}

clue_from_time_column <- function(table, options, header, timed_header) {
  design <- design_columns(table, options)
  time <- c(named_columns(table, options, "time"), design[table$roles[design] %in% c(TIME_ROLES, "pseudotime")])[1L]
  if (is.na(time)) {
    return(NULL)
  }
  if (any(table$roles == "gene" & table$kinds == "text")) {
    return("rows")
  }
  if (!timed_header) {
    # The corner cell may speak of the header: Time, alpha0, alpha7 above rows of genes.
    cornered <- time == 1L && table$kinds[1L] == "text" && !is.null(label_design(header)) &&
      is.null(label_design(as_label(table$columns[[1L]])))
    return(if (cornered) "rows" else "columns")
  }
  if (!are_times(as_label(table$columns[[time]]))) {
    return("rows")
  }
  axis <- c(is_time_axis(split_labels(header)$time), is_time_axis(split_labels(as_label(table$columns[[time]]))$time))
  if (time > 1L || anyNA(parse_numbers(header))) axis[1L] <- axis[1L] && !axis[2L]
  if (sum(axis) == 1L) c("rows", "columns")[axis] else refuse_layout("Both the header and a column look like times.")
}

clue_from_labels <- function(table, header) {
  column <- label_column(table, c("gene", "sample", "id"))
  serial <- !isTRUE(table$origin$headless) && all(grepl(SERIAL_NAME, header, ignore.case = TRUE, perl = TRUE))
  if (serial || table$roles[column] %in% "gene") {
    return("rows")
  }
  if (table$kinds[column] %in% "text") {
    sampled <- table$roles[column] %in% c("sample", GROUP_ROLES) || are_times(as_label(table$columns[[column]]))
    return(if (sampled) "columns" else "rows")
  }
  if (has_unnamed_time(table) || any(table$roles %in% c("series", "replicate")) || length(unique(table$origin$block)) > 1L) {
    return("columns")
  }
  numbered <- !is.na(column) && !is_row_number(column, table)
  if (numbered || !is.null(label_design(header)$series)) "rows"
}

# A first column of times under a name that does not say so. IDs and row numbers start above zero.
has_unnamed_time <- function(table) {
  if (table$kinds[1L] != "number" || !table$roles[1L] %in% c("", "id")) {
    return(FALSE)
  }
  numbers <- column_numbers(table, 1L)
  steps <- diff(numbers[!is.na(numbers)])
  is_time_axis(numbers) && (min(numbers, na.rm = TRUE) <= 0 || any(steps < 0) || (all(steps == steps[1L]) && steps[1L] != 1))
}
