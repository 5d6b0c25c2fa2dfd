# A table, from a file or a data frame: what each column holds, and how to get it out.

# The `columns` with their `names`, `roles` and `kinds`, each row's `line`, the `decimal` mark, and
# the labelled rows `above` the header. One from a `file` also says whether it is `headless`, and
# has each row's `block` and the sample data that `geo` gives.
new_table <- function(columns, names, roles, line, decimal = ".", above = NULL, ...) {
  if (length(names) == 4L && identical(columns[[1L]][1L], "N_unmapped")) names <- STAR_COLUMNS
  kinds <- column_kinds(columns, decimal)
  kept <- kinds != "empty" | names != "" | all(kinds == "empty")
  structure(class = "tempoGRN_table", list(
    columns = columns[kept], names = names[kept], roles = roles[kept], kinds = kinds[kept],
    line = line, decimal = decimal, above = lapply(above, `[`, kept), ...
  ))
}

# Row names, if there are any, become the first column.
as_table <- function(x, arg = "x") {
  if (inherits(x, "tempoGRN_table")) {
    return(x)
  }
  s4 <- inherits(x, "DataFrame")
  if (s4) x <- data.frame(plain_columns(x), row.names = rownames(x), check.names = FALSE)
  columns <- if (is.data.frame(x)) lapply(unname(as.list(x)), drop)
  plain <- vapply(columns, is.atomic, NA) & lengths(columns) == nrow(x)
  if (!all(plain, length(plain) > 0L, nrow(x) > 0L)) {
    refuse_argument(x, arg, "a table with rows, whose columns are plain numbers or text")
  }
  row_names <- is.character(attr(x, "row.names"))
  if (row_names) columns <- c(list(rownames(x)), columns)
  names <- c(if (row_names) "", names(x) %||% character(length(x)))
  names <- check_text(replace(names, is.na(names), ""))
  for (text in columns[!is_typed(columns)]) check_text(as.character(text))
  new_table(columns, names, column_roles(names), seq_len(nrow(x)))
}

# Spellings of a label in another case, width or spacing become the usual one. Two common ones stay
# apart if they are alleles (AA, Aa), or stand side by side in the groups that `others` make.
unify_spelling <- function(labels, others) {
  spellings <- unique(as_label(labels))
  plain <- half_width(compose_accents(check_text(spellings)))
  key <- tolower(gsub("\\h|\\.$|\\pL\\K[_-](?=\\pL)", "", plain, perl = TRUE))
  if (!anyDuplicated(key)) {
    return(labels)
  }
  own <- match(as_label(labels), spellings)
  count <- tabulate(own)
  usual <- order(-count)[match(key, key[order(-count)])]
  slot <- rep_len(group_numbers(lapply(others, function(x) tolower(as_label(x)))), length(own))
  beside <- rowsum(1 * paste(slot, usual[own]) %in% paste(slot, own), own)[, 1L] / count
  apart <- 2L * count >= count[usual] & (beside > 0.8 | matches(key, "^(([a-z])/?\\2)+$"))
  ifelse(apart, spellings, spellings[usual])[own]
}

# A spreadsheet may name each group only in its first row.
fill_merged_cells <- function(labels) {
  filled <- which(!labels %in% c("", NA))
  merged <- isTRUE(filled[1L] == 1L) && length(filled) > 1L && all(diff(filled) > 1L)
  if (merged) fill_forward(labels) else labels
}

fill_forward <- function(labels) {
  filled <- !labels %in% c("", NA)
  labels[c(NA, which(filled))[cumsum(filled) + 1L]]
}

keep_rows <- function(table, rows) {
  table$columns <- lapply(table$columns, `[`, rows)
  replace(table, c("line", "block"), list(table$line[rows], table$block[rows]))
}

column_labels <- function(table, column) {
  if (!is.na(column)) as_label(table$columns[[column]])
}

column_numbers <- function(table, column) {
  values <- table$columns[[column]]
  if (is.numeric(values)) values else parse_numbers(as.character(values), table$decimal)
}

# Some cells as text, with the table's own decimal mark.
table_text <- function(table, columns, rows) {
  cells <- text_matrix(table$columns[columns], rows)
  typed <- is_typed(table$columns[columns])[col(cells)]
  replace(cells, typed, sub(".", table$decimal, cells[typed], fixed = TRUE))
}

# The columns that only count the rows, as write.csv() and pandas add them.
row_number_columns <- function(table) {
  counts_rows <- function(numbers) isTRUE(numbers[1L] %in% 0:1 && all(diff(numbers) == 1))
  columns <- which(table$kinds == "number" & table$roles == "id" & table$names != "1")
  Filter(function(column) counts_rows(column_numbers(table, column)), columns)
}

# The column that names the rows, or NA. One without repeats comes first, row numbers last.
label_column <- function(table, roles = c("gene", "id")) {
  naming <- table$kinds == "text" | (table$kinds == "number" & table$roles != "id")
  naming[1L] <- naming[1L] || has_whole_ids(table)
  counting <- row_number_columns(table)
  named <- setdiff(which(naming & table$roles %in% roles), counting)
  repeats <- vapply(table$columns[named], anyDuplicated, 0L) > 0L
  text <- which(table$kinds == "text" & table$roles != "annotation")
  c(named[order(repeats)], text, counting, NA)[1L]
}

has_whole_ids <- function(table) {
  table$roles[1L] == "id" && table$kinds[1L] == "number" && table$names[1L] != "1" &&
    is_whole(column_numbers(table, 1L))
}

# Those columns as a double matrix, or `turned` into its rows.
table_values <- function(table, columns, turned = FALSE) {
  cells <- table$columns[columns]
  check_size(length(table$line), length(cells))
  text <- which(!is_typed(cells) | vapply(cells, is.object, NA))
  if (length(text) > 0L) cells[text] <- asplit(parse_columns(table, columns[text]), 2L)
  # The empty matrix makes doubles of counts as they are copied.
  none <- matrix(0, length(table$line), 0L)
  if (turned) do.call(rbind, c(list(t(none)), cells)) else do.call(cbind, c(list(none), cells))
}

# A cell that is neither a number nor a gap is an error.
parse_columns <- function(table, columns) {
  words <- text_matrix(table$columns[columns], seq_along(table$line))
  numbers <- parse_numbers(words, table$decimal)
  unread <- which(is.na(numbers))
  unread <- arrayInd(unread[!is_missing_text(words[unread])][1L], dim(words))
  if (!anyNA(unread)) {
    fail("not_a_number", c(
      "{if (is.null(table$file)) 'Row' else 'Line'} {table$line[unread[1L]]},
       column {.val {table$names[columns][unread[2L]]}}:
       {.val {strtrim(words[unread], 60L)}} is not a number.",
      i = "Correct it or leave it empty. If the decimal mark is the cause, give {.arg decimal}."
    ))
  }
  numbers
}

# Those columns as a data frame that describes samples or genes.
table_data <- function(table, columns = seq_along(table$names), rows = seq_along(table$line)) {
  data <- stats::setNames(table$columns[columns], sub("^$", "id", table$names[columns]))
  data <- lapply(data, `[`, rows)
  text <- !is.null(table$file) & vapply(data, is.character, NA)
  list2DF(replace(data, text, lapply(data[text], typed_text, table$decimal)), length(rows))
}

# Numbers if every cell is one, but not IDs such as 007. Among words, "none" is no gap.
typed_text <- function(text, decimal) {
  numbers <- parse_numbers(text, decimal)
  numeric <- all(!is.na(numbers) | is_missing_text(text)) && !any(grepl("^0\\d", text, perl = TRUE))
  if (numeric) numbers else replace(text, text %in% c("", "NA"), NA)
}
