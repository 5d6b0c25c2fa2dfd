# Which way round a table is.

# Labels such as S1 or sample_1 say more than a bare number, and less than a time.
SERIAL_LIKENESS <- 1.5

table_source <- function(table, options) {
  if (!any(table$kinds == "number")) {
    fail("no_numbers", c(
      "The table has no column of numbers. Its columns are {name_some(table$names)}.",
      i = "Check that it holds expression values, split by tabs, commas or semicolons."
    ))
  }
  table <- mark_melted_samples(mark_design(table, options))
  value <- long_value_column(table, options)
  gene <- if (length(value) > 0L) long_gene_column(table, options, value)
  if (length(gene) > 0L) {
    long_source(table, gene, value)
  } else if (any(table$names %in% PROGRAM_COLUMNS[, "counts"])) {
    fail("file", c("The table holds one sample.", i = "Give all samples' files, or their folder."))
  } else if ((options$genes_in %||% find_genes_in(table, options)) == "rows") {
    gene_rows_source(table, options)
  } else {
    sample_rows_source(table, options)
  }
}

# Adds the columns that would hold the `design` if each row were of one sample, and the `timed` ones
# among them. An argument whose words repeat is a value per sample, even if the header has them.
mark_design <- function(table, options) {
  stated <- lapply(options[c("time", "series", "condition")], match_columns, table$names)
  stated <- Filter(function(columns) !anyNA(columns) && !anyDuplicated(columns), stated)
  named <- which(table$roles %in% DESIGN_ROLES & table$kinds != "empty")
  named <- Filter(function(column) table$kinds[column] == "text" || fits_role(table, column), named)
  table$timed <- union(stated$time, named[table$roles[named] %in% TIME_ROLES])
  replace(table, "design", list(union(unlist(stated), named)))
}

# Genes too are called rep, run or T, so a column of numbers must also look the part.
fits_role <- function(table, column) {
  numbers <- column_numbers(table, column)
  spelt_out <- nchar(table$names[column]) > 2L || column == 1L
  if (table$roles[column] %in% c("clock", "order")) {
    tested <- table$names[column] == "t" && "test" %in% column_measures(table$names)
    table$names[column] == "t" && !tested || is_time_axis(numbers) ||
      spelt_out && is_time_axis(sort(numbers))
  } else {
    table$roles[column] %in% c("time", "pseudotime", "series") ||
      (is_whole(numbers) && length(unique(numbers)) <= length(numbers) / 2)
  }
}

# "rows" or "columns": where the genes are. Each kind of evidence scores the two readings, and the
# surest kind that speaks decides. If it speaks for both alike, the user is asked.
find_genes_in <- function(table, options) {
  scores <- stated_layout(table, options)
  # "Time" in the corner says nothing: it may speak of the column below or of the header beside it.
  timed <- setdiff(table$design, c(1L, which(table$roles %in% GROUP_ROLES)))
  named <- c(2 * any(table$roles == "gene" & table$kinds == "text"), length(timed) > 0L)
  if (all(scores == 0)) scores <- if (any(named > 0)) named else labelled_layout(table)
  if (scores[1L] == scores[2L]) {
    fail("ambiguous", c(
      if (scores[1L] > 0) "Both the header and the first column look like samples.",
      if (scores[1L] == 0) "The table shows neither times nor a column of genes.",
      "*" = "{.code genes_in = \"rows\"} takes the columns for samples: {name_some(table$names)}.",
      "*" = "{.code genes_in = \"columns\"} takes them for genes.",
      i = "Steady states alone, such as knockouts or a wild type, are no time course."
    ))
  }
  c("rows", "columns")[which.max(scores)]
}

stated_layout <- function(table, options) {
  listed <- function(names) max(count_matches(options$samples, as.character(names)))
  fits <- length(options$time) == c(sum(table$kinds == "number"), length(table$line))
  if (!is.null(options$gene)) {
    c(1, 0)
  } else if (!is.null(options$samples)) {
    side <- column_labels(table, label_column(table, c("sample", "id")))
    c(listed(table$names) + 0.5, listed(side))
  } else {
    fits & length(options$time) > 1L & sum(fits) == 1L
  }
}

# How much the header, and the labels of the rows, look like those of samples. Where neither does,
# genes are in rows, unless the rows are parted into series or start with times.
labelled_layout <- function(table) {
  column <- label_column(table, NAME_ROLES)
  worded <- table$kinds[column] %in% "text"
  cornered <- 1L %in% table$design && !table$roles[1L] %in% GROUP_ROLES
  side <- if (cornered) 1L else column[worded]
  # A table without a header has no gene names but those of its rows.
  below <- if (isTRUE(table$headless)) 0 else sample_likeness(column_labels(table, side[1L]))
  # Under "time", any numbers outweigh serial names, and any words a header that says nothing.
  if (cornered) below <- max(below, if (below > 0) SERIAL_LIKENESS + 0.25 else 0.5)
  if (any(table$roles[side] %in% c("sample", GROUP_ROLES))) below <- max(below, SERIAL_LIKENESS)
  header <- if (!isTRUE(table$headless)) table$names[-1L][table$kinds[-1L] == "number"]
  scores <- c(sample_likeness(header), below)
  parted <- any(table$roles %in% c("series", "replicate"), diff(table$block) > 0L)
  by_sample <- !worded && (parted || has_unnamed_time(table))
  if (any(scores > 0)) scores else c(!column %in% c(NA, row_number_columns(table)), 2 * by_sample)
}

# On the scale of MARKS. Genes too are called G1, G2, G3, but no gene's number is 0.
sample_likeness <- function(labels) {
  labels <- utils::head(as.character(labels), 200L)
  numbers <- parse_numbers(labels)
  if (isTRUE(mean(!is.na(numbers)) > 0.6)) {
    return(MARKS[[if (is_time_axis(numbers)) "sure" else "bare"]])
  }
  mark <- time_mark(labels)
  timed <- mark > MARKS[["bare"]] || any(matches(labels, "(?<![\\d.])0+(?![\\d.])"))
  max(mark * timed, SERIAL_LIKENESS * isTRUE(mean(is_serial(labels)) == 1))
}

# A first column of times under a name that does not say so. IDs and row numbers start above zero.
has_unnamed_time <- function(table) {
  unnamed <- table$kinds[1L] == "number" && table$roles[1L] %in% c("", "id")
  numbers <- if (unnamed) na_out(column_numbers(table, 1L))
  steps <- diff(numbers)
  is_time_axis(numbers) && any(numbers[1L] <= 0, steps < 0, all(steps == steps[1L] & steps != 1))
}

# Whether numbers run like the times of an experiment: round, and rising in runs.
is_time_axis <- function(numbers) {
  distinct <- rle(as.double(na_out(numbers)))$values
  steps <- diff(distinct)
  starts <- c(1L, which(steps < 0) + 1L)
  runs <- diff(c(starts, length(distinct) + 1L))
  all(is.finite(distinct), runs >= 3L, distinct[starts] == distinct[1L]) &&
    (is_whole(4 * distinct) || !is_uneven(steps[steps > 0]))
}
