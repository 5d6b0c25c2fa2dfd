# Wide tables: a row per gene, or a row per sample.

# Enough columns to tell whether a row holds numbers.
PROBE_COLUMNS <- 50L
TOTAL_LABEL <- "^(grand |sub)?(totals?|sum|mean|average):?$"

gene_rows_source <- function(table, options) {
  gene <- gene_column(table, options$gene)
  repeated <- anyDuplicated(column_labels(table, gene)) > 0L
  keys <- if (repeated) setdiff(table$design, gene)
  columns <- which(table$names %in% table$geo$sample)
  if (length(columns) == 0L) columns <- sample_columns(table, c(gene, keys), options$samples)
  if (!is.na(gene)) table <- lift_design_rows(table, gene, columns)
  labels <- header_labels(table, columns)
  data <- lapply(table$above, function(row) typed_text(row[columns], table$decimal))
  if (!is.null(table$geo)) data <- take_rows(table$geo[-1L], match(labels, table$geo$sample))
  unified <- if (repeated) unify_columns(table, c(gene, keys))
  stack <- if (repeated) find_stacks(unified, gene, keys)
  if (is.null(stack)) {
    return(stacked_source(table, gene, columns, rep(1L, length(table$line)), labels, data))
  }
  if (any(keys %in% table$timed)) data$series <- labels
  count <- max(stack)
  part <- if (length(keys) == 0L) as.character(rep(1:count, each = length(columns)))
  data <- lapply(data, rep, count)
  stacked_source(unified, gene, columns, stack, rep(labels, count), data, part = part)
}

# A number for each row's stack, if the same genes come again and again, told apart by the columns
# `keys` or by blank lines. NULL if a gene is rare among the stacks, or few genes come again.
find_stacks <- function(table, gene, keys) {
  genes <- table$columns[[gene]]
  block <- table$block %||% integer(length(genes))
  stack <- group_numbers(if (length(keys) > 0L) table$columns[keys] else list(block))
  row <- group_numbers(list(genes, data.table::rowid(stack, genes)))
  if (all(tabulate(row) >= max(stack) / 2, max(row) < 0.75 * length(row))) stack
}

# Under "time" or "sample", the first column holds the genes even if numbers name them.
gene_column <- function(table, gene) {
  cornered <- table$roles[1L] %in% c(TIME_ROLES, "sample") && !any(table$roles == "gene")
  own <- if (cornered) 1L else label_column(table)
  if (is.null(gene)) own else find_columns(gene, table$names, "gene")
}

# featureCounts and HTSeq head each column with the path of its alignments.
header_labels <- function(table, columns) {
  names <- if (!isTRUE(table$headless)) table$names[columns]
  if (isTRUE(matches(names[1L], "\\.(bam|sam|cram)$"))) path_labels(names) else names
}

sample_columns <- function(table, taken, sheet) {
  listed <- table$names %in% unlist(lapply(sheet, as_label))
  grouped <- length(table$above) > 0L & table$names %in% table$names[duplicated(table$names)]
  open <- !seq_along(listed) %in% c(taken, row_number_columns(table)) &
    (listed | grouped | !table$roles %in% c("annotation", "gene", "time", "order"))
  names <- do.call(paste, c(unname(table$above), list(table$names)))
  numeric <- which(open & table$kinds == "number")
  # A sample that failed still holds its place in time.
  failed <- which(open & table$kinds != "number")
  timed <- are_time_labels(table$names[failed])
  inside <- table$kinds[failed] == "empty" & failed > min(numeric, Inf) & failed < max(numeric, 0L)
  if (any(timed) && time_mark(table$names[numeric]) == 0) timed <- FALSE
  columns <- sort(c(numeric, failed[timed | inside | listed[failed]]))
  if (!any(listed)) columns <- columns[best_measure(names[columns], names)]
  setdiff(columns, group_means(table, intersect(columns, numeric[!listed[numeric]])))
}

are_time_labels <- function(labels) {
  vapply(labels, time_mark, 0, fewest_times = 1L, USE.NAMES = FALSE) > MARKS[["bare"]]
}

# Rows just below the header may describe the samples, and join those `above` it. Units are dropped,
# and so is a total at the end.
lift_design_rows <- function(table, gene, columns) {
  genes <- column_labels(table, gene)
  rows <- utils::head(seq_along(genes[-1L]), 8L)
  worded <- utils::head(columns[!is_typed(table$columns[columns])], PROBE_COLUMNS)
  wordy <- rowSums(!is_missing_text(table_text(table, worded, rows))) > 0L
  if (any(wordy)) wordy <- wordy & !has_numbers(table, columns, rows)
  roles <- column_roles(genes[rows])
  # Short names such as rep and day may well be genes.
  named <- roles %in% setdiff(DESIGN_ROLES, c("order", "batch")) & nchar(genes[rows]) > 3L
  measured <- are_sample_measures(genes[rows], function(row) table_text(table, columns, row))
  rows <- rows[cumsum(!(named | wordy | measured)) == 0L]
  lifted <- stats::setNames(rows, genes[rows])[roles[rows] %in% DESIGN_ROLES | measured[rows]]
  table$above <- c(table$above, lapply(lifted, table_text, table = table, columns = TRUE))
  rows <- c(rows, length(genes)[matches(genes[length(genes)], TOTAL_LABEL)])
  table$notes <- left_out("no gene", setdiff(genes[rows], c(names(lifted), "")))
  table <- note_samples(table, "Kept as sample data", genes[intersect(lifted, which(measured))])
  if (length(rows) > 0L) keep_rows(table, -rows) else table
}

# RIN is also a gene of tomato, so its `cells` must look the part: from 1 to 10, in tenths.
are_sample_measures <- function(names, cells) {
  rin <- which(matches(names, "^rine?$"))
  fits <- function(text) all(is_missing_text(text) | matches(text, "^([1-9]|10)([.,]\\d0*)?$"))
  replace(matches(names, SAMPLE_MEASURE), rin, vapply(rin, function(k) fits(cells(k)), NA))
}

has_numbers <- function(table, columns, rows) {
  cells <- table_text(table, utils::head(columns, PROBE_COLUMNS), rows)
  rowSums(!is.na(parse_numbers(cells, table$decimal))) > 0L
}

sample_rows_source <- function(table, options) {
  merged <- mean(table$names[-1L][table$kinds[-1L] == "number"] == "") >= 0.5
  if (isTRUE(merged) || isTRUE(table$headless) && length(table$above) > 0L) {
    fail("column", c(
      "The table's header has one name for several columns.",
      i = "Give each gene one column, and set its replicates one below the other."
    ))
  }
  if (is.null(options$time) && length(table$timed) == 0L && has_unnamed_time(table)) {
    table$names[1L] <- table$roles[1L] <- "time"
    table <- mark_design(table, options)
  }
  counting <- setdiff(intersect(row_number_columns(table), 1L), table$design)
  described <- setdiff(which(describes_samples(table)), c(table$design, counting))
  naming <- c(described[table$roles[described] %in% c("sample", "id")], intersect(described, 1L))
  labels <- naming[vapply(table$columns[naming], anyDuplicated, 0L) == 0L][1L]
  data <- setdiff(sort(c(table$design, described)), labels)
  columns <- setdiff(seq_along(table$names), c(data, labels, counting))
  table <- drop_stray_rows(table, columns)
  values <- table_values(table, columns, turned = TRUE)
  dimnames(values) <- list(header_labels(table, columns), column_labels(table, labels))
  source <- new_source(values, table_data(table, data), "rows", block = table$block)
  measures <- setdiff(intersect(data, which(table$kinds == "number")), table$design)
  note_samples(with_note(source, table$notes), "Kept as sample data", table$names[measures])
}

# Text, IDs, measures such as RIN, and numbers that count the series from 1 just before the times.
describes_samples <- function(table) {
  described <- table$kinds == "text" | table$roles == "sample" |
    (table$kinds == "empty" & table$roles != "") |
    are_sample_measures(table$names, function(column) column_labels(table, column))
  described[1L] <- described[1L] || (!table$names[1L] %in% c("X", "x") && has_whole_ids(table))
  for (column in setdiff(table$timed - 1L, c(0L, which(described)))) {
    runs <- rle(as.double(column_numbers(table, column)))
    described[column] <- isTRUE(all(runs$values == seq_along(runs$values), runs$lengths > 2L))
  }
  described
}

# Units under the header, a title between series, a total or a footnote.
drop_stray_rows <- function(table, columns) {
  times <- column_labels(table, c(table$timed, 1L)[1L])
  last <- length(times)
  untimed <- which(is.na(for_each_value(times, \(text) parse_numbers(text, table$decimal))))
  # Among named samples, one without values is a gap.
  if (length(untimed) > last / 2) untimed <- intersect(untimed, c(1L, last))
  empty <- untimed[!has_numbers(table, columns, untimed)]
  total <- last[matches(table$columns[[1L]][last], TOTAL_LABEL)]
  stray <- union(empty[!are_time_labels(times[empty])], total)
  if (length(stray) %in% c(0L, last)) {
    return(table)
  }
  c(keep_rows(table, -stray), notes = left_out("no sample", paste("line", table$line[stray])))
}
