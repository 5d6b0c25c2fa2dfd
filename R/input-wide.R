# Wide tables: a row per gene, or a row per sample.

# Enough columns to tell whether a row holds numbers.
PROBE_COLUMNS <- 50L

gene_rows_source <- function(table, options) {
  labels <- gene_column(table, options$gene)
  genes <- column_labels(table, labels)
  design <- design_columns(table, options)
  groups <- setdiff(design[!table$roles[design] %in% TIME_ROLES], labels)
  columns <- sample_columns(table, c(labels, groups), options$samples)
  top <- design_rows(table, genes, columns)
  total <- length(genes)[is_total(utils::tail(genes, 1L))]
  notes <- c(
    annotation_note(table, c(columns, labels, if (anyDuplicated(genes)) groups)),
    left_out("no gene", setdiff(genes[c(top$rows, total)], c(names(top$data), "")))
  )
  if (length(c(top$rows, total)) > 0L) table <- keep_rows(table, -c(top$rows, total))
  values <- table_values(table, columns)
  dimnames(values) <- list(column_labels(table, labels), header_labels(table, columns))
  data <- c(lapply(table$origin$above, `[`, columns), top$data)
  data <- lapply(data, typed_text, table$origin$decimal)
  data <- geo_sample_data(table$origin$aside, colnames(values)) %||% list2DF(data, ncol(values))
  unstack_series(new_source(values, data, "table", notes = notes), table, groups, options)
}

# Under "time" or "sample", the first column holds the genes even if numbers name them.
gene_column <- function(table, gene) {
  if (!is.null(gene)) {
    find_columns(gene, table$names, "gene")
  } else if (table$roles[1L] %in% c(TIME_ROLES, "sample") && !any(table$roles == "gene")) {
    1L
  } else {
    label_column(table)
  }
}

header_labels <- function(table, columns) {
  if (!isTRUE(table$origin$headless)) table$names[columns]
}

is_total <- function(labels) {
  grepl("^(grand |sub)?(totals?|sum|mean|average):?$", labels, ignore.case = TRUE, perl = TRUE)
}

annotation_note <- function(table, used) {
  left_out("annotation columns", setdiff(table$names[!seq_along(table$names) %in% used], ""))
}

sample_columns <- function(table, taken, sheet) {
  listed <- table$names %in% unlist(lapply(sheet, as_label))
  open <- !seq_along(listed) %in% c(taken, row_number_columns(table)) &
    (listed | !table$roles %in% c("annotation", "gene", "time", "order"))
  numeric <- which(open & table$kinds == "number")
  # A sample that failed still holds its place in time.
  failed <- which(open & table$kinds != "number")
  timed <- is_time_label(table$names[failed]) & are_times(table$names[numeric])
  inside <- table$kinds[failed] == "empty" & failed > min(numeric, Inf) & failed < max(numeric, 0L)
  sort(c(numeric, failed[timed | inside | listed[failed]]))
}

# The `rows` just below the header that describe the samples or give their units, and their `data`.
design_rows <- function(table, genes, columns) {
  rows <- utils::head(seq_along(genes[-1L]), 8L)
  if (length(rows) == 0L || length(columns) == 0L) {
    return(NULL)
  }
  cells <- table_text(table, utils::head(columns, PROBE_COLUMNS), rows)
  roles <- column_roles(genes[rows])
  # Short names such as rep and day may well be genes.
  named <- roles %in% setdiff(DESIGN_ROLES, c("order", "batch")) & nchar(genes[rows]) > 3L
  wordy <- !has_numbers(cells, table$origin$decimal) &
    rowSums(array(!is_missing_text(cells), dim(cells))) > 0L
  rows <- rows[cumsum(!(named | wordy)) == 0L]
  kept <- rows[roles[rows] %in% DESIGN_ROLES]
  data <- lapply(kept, function(row) drop(table_text(table, columns, row)))
  list(rows = rows, data = stats::setNames(data, genes[kept]))
}

# Whether each row of a character matrix holds a number.
has_numbers <- function(cells, decimal) {
  rowSums(array(!is.na(parse_numbers(cells, decimal)), dim(cells))) > 0L
}

# The same genes again and again, told apart by the columns `groups` or by blank lines.
unstack_series <- function(source, table, groups, options) {
  genes <- rownames(source$values)
  if (!anyDuplicated(genes)) {
    return(source)
  }
  keys <- if (length(groups) > 0L) table$columns[groups] else list(table$origin$block %||% 1L)
  stacks <- split(seq_along(genes), group_numbers(keys))
  complete <- vapply(stacks, function(rows) setequal(genes[rows], genes), NA)
  if (length(stacks) < 2L || !all(complete)) {
    return(source)
  }
  count <- ncol(source$values)
  labels <- table_data(table, groups)
  sources <- lapply(stacks, function(rows) {
    source$values <- source$values[rows, , drop = FALSE]
    source$data <- list2DF(c(source$data, labels[rep(rows[1L], count), , drop = FALSE]), count)
    source
  })
  joined <- join_sources(sources, names(stacks), options)
  if (length(groups) > 0L) joined["part"] <- list(NULL)
  joined
}

sample_rows_source <- function(table, options) {
  design <- design_columns(table, options)
  untimed <- is.null(options$time) && !any(table$roles[design] %in% TIME_ROLES)
  if (untimed && has_unnamed_time(table)) {
    table$names[1L] <- table$roles[1L] <- "time"
    design <- union(1L, design)
  }
  counting <- setdiff(intersect(row_number_columns(table), 1L), design)
  described <- describes_samples(table, design)
  labels <- sample_name_column(table, setdiff(which(described), c(design, counting)))
  data <- setdiff(sort(union(design, which(described))), c(labels, counting))
  columns <- setdiff(seq_along(table$names), c(data, labels, counting))
  table <- drop_stray_rows(table, design, columns)
  values <- t(table_values(table, columns))
  dimnames(values) <- list(header_labels(table, columns), column_labels(table, labels))
  new_source(
    values, table_data(table, data), "rows",
    block = table$origin$block, notes = table$notes
  )
}

# Text, IDs, and numbers that count the series from 1 just before the time column.
describes_samples <- function(table, design) {
  described <- table$kinds == "text" | table$roles == "sample" |
    (table$kinds == "empty" & table$roles != "")
  if (table$roles[1L] == "id" && !table$names[1L] %in% c("X", "x", "1")) {
    described[1L] <- described[1L] || is_whole(column_numbers(table, 1L))
  }
  for (column in setdiff(design[table$roles[design] %in% TIME_ROLES] - 1L, c(0L, design))) {
    runs <- rle(as.vector(column_numbers(table, column)))
    counting <- identical(as.double(runs$values), as.double(seq_along(runs$values)))
    described[column] <- described[column] || (counting && all(runs$lengths > 2L))
  }
  described
}

sample_name_column <- function(table, columns) {
  named <- columns[table$roles[columns] %in% c("sample", "id")]
  columns <- c(named, intersect(columns, 1L))
  columns[vapply(table$columns[columns], anyDuplicated, 0L) == 0L][1L]
}

# Units under the header, a title between series, a total or a footnote.
drop_stray_rows <- function(table, design, columns) {
  times <- column_labels(table, c(design[table$roles[design] %in% TIME_ROLES], 1L)[1L])
  last <- length(times)
  untimed <- which(is.na(parse_numbers(times, table$origin$decimal)))
  cells <- table_text(table, utils::head(columns, PROBE_COLUMNS), untimed)
  empty <- untimed[!has_numbers(cells, table$origin$decimal)]
  empty <- empty[!is_time_label(times[empty])]
  # Among named samples, one without values is a gap.
  if (length(untimed) > last / 2) empty <- intersect(empty, c(1L, last))
  stray <- union(empty, last[is_total(table$columns[[1L]][last])])
  if (length(stray) %in% c(0L, last)) {
    return(table)
  }
  table$notes <- left_out("no sample", paste("line", table$origin$line[stray]))
  keep_rows(table, -stray)
}
