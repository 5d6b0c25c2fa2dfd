# Tables as sources: genes in rows, samples in rows, or a value per row.

table_source <- function(x, options) {
  table <- describe_table(x)
  if (!any(table$kinds == "number")) {
    fail("no_numbers", c(
      "The table has no column of numbers. Its columns are {name_some(table$names)}.",
      i = "Check that it holds expression values, split by tabs, commas or semicolons."
    ))
  }
  long <- long_columns(table, options)
  if (!is.null(long)) {
    long_source(table, long, options)
  } else if (find_genes_in(table, options) == "rows") {
    gene_rows_source(table, options)
  } else {
    sample_rows_source(table, options)
  }
}

# Those columns as a double matrix. A cell that is neither a number nor a gap is an error.
table_values <- function(table, columns) {
  cells <- table$columns[columns]
  check_size(length(table$origin$line), length(cells))
  text <- which(!vapply(cells, is.numeric, NA) & !vapply(cells, is.logical, NA))
  words <- as.character(unlist(lapply(cells[text], as.character), use.names = FALSE))
  numbers <- parse_numbers(words, table$origin$decimal)
  unread <- which(is.na(numbers))
  unread <- unread[!is_missing_text(words[unread])]
  count <- length(table$origin$line)
  if (length(unread) > 0L) {
    at <- arrayInd(unread[1L], c(count, length(text)))
    place <- paste(if (is.null(table$origin$file)) "Row" else "Line", table$origin$line[at[1L]])
    fail("not_a_number", c(
      "{place}, column {.val {table$names[columns[text[at[2L]]]]}}: {.val {strtrim(words[unread[1L]], 60L)}} is
       not a number.",
      i = "Correct it or leave it empty. If the decimal mark is the cause, give {.arg decimal}."
    ))
  }
  cells[text] <- lapply(seq_along(text) - 1, function(k) numbers[k * count + seq_len(count)])
  values <- as.double(unlist(cells, use.names = FALSE))
  dim(values) <- c(count, length(cells))
  values
}

table_data <- function(table, columns) {
  data <- lapply(table$columns[columns], function(column) {
    if (is.null(table$origin$file) || !is.character(column)) column else typed_text(column, table$origin$decimal)
  })
  list2DF(stats::setNames(data, table$names[columns]), length(table$origin$line))
}

# Numbers if every cell is one, but not IDs such as 007. "none" is a treatment, and no gap.
typed_text <- function(text, decimal) {
  numbers <- parse_numbers(text, decimal)
  numeric <- all(!is.na(numbers) | is_missing_text(text)) && !any(grepl("^0\\d", text, perl = TRUE))
  if (numeric) numbers else replace(text, text %in% c("", "NA"), NA)
}

# Whether each of those rows has no number in those columns.
lacks_numbers <- function(table, rows, columns) {
  text <- text_matrix(table$columns[utils::head(columns, 50L)], rows)
  rowSums(array(!is.na(parse_numbers(text, table$origin$decimal)), dim(text))) == 0L
}

is_total <- function(labels) {
  grepl("^(grand |sub)?(totals?|sum|mean|average):?$", labels, ignore.case = TRUE, perl = TRUE)
}

left_out <- function(what, names) {
  if (length(names) > 0L) sprintf("Left out as %s: %s.", what, name_some(strtrim(names, 60L)))
}

annotation_note <- function(table, used) {
  left_out("annotation columns", setdiff(table$names[setdiff(seq_along(table$names), used)], ""))
}

gene_rows_source <- function(table, options) {
  labels <- if (is.null(options$gene)) gene_column(table) else find_columns(options$gene, table$names, "gene")
  genes <- if (!is.na(labels)) as_label(table$columns[[labels]])
  groups <- setdiff(union(named_columns(table, options, "series"), which(table$roles %in% GROUP_ROLES)), labels)
  columns <- sample_columns(table, c(labels, groups), options)
  top <- design_rows(table, genes, columns)
  data <- c(lapply(table$origin$above, `[`, columns), top$data)
  data <- if (length(data) > 0L) list2DF(lapply(data, typed_text, table$origin$decimal))
  total <- is_total(genes[length(genes)]) & seq_along(genes) == length(genes)
  notes <- c(
    annotation_note(table, c(columns, labels, groups)),
    left_out("rows that are no genes", genes[total])
  )
  if (length(top$rows) > 0L || any(total)) {
    rows <- setdiff(seq_along(table$origin$line), c(top$rows, which(total)))
    table <- keep_rows(table, rows)
    genes <- genes[rows]
  }
  values <- table_values(table, columns)
  dimnames(values) <- list(genes, if (!isTRUE(table$origin$headless)) table$names[columns])
  source <- new_source(values, geo_sample_data(table$origin$aside, colnames(values)) %||% data, "table", notes = notes)
  unstack_series(source, table, groups, options)
}

# Under "time", the first column may hold genes with numbers for names.
gene_column <- function(table) {
  if (table$roles[1L] %in% c(TIME_ROLES, "sample") && !any(table$roles == "gene")) 1L else label_column(table)
}

sample_columns <- function(table, others, options) {
  numeric <- which(table$kinds == "number")
  described <- table$roles %in% c("annotation", "gene", "order") |
    vapply(seq_along(table$names), is_row_number, NA, table = table) & table$names != "1"
  numeric <- setdiff(numeric, c(others, which(described)))
  # A failed sample still holds its place in time.
  failed <- which(table$kinds != "number" & table$roles == "")
  timed <- are_times(table$names[numeric]) & is_time_label(table$names[failed])
  inside <- table$kinds[failed] == "empty" & failed > min(numeric, Inf) & failed < max(numeric, 0L)
  listed <- table$names[failed] %in% unlist(lapply(options$samples, as_label))
  sort(c(numeric, setdiff(failed[timed | inside | listed], others)))
}

# The rows just below the header that describe the samples, such as "time", or give their units.
design_rows <- function(table, genes, columns) {
  rows <- seq_len(min(length(genes) - 1L, 8L) * (length(genes) > 0L))
  roles <- column_roles(c(genes[rows], "x"))[rows]
  cells <- lapply(rows, function(row) vapply(table$columns[columns], function(column) as_label(column[row]), ""))
  named <- roles %in% c("pseudotime", "time", "series", "replicate", "condition") & genes[rows] != "rep"
  named <- named | (roles == "clock" & nchar(genes[rows]) > 3L)
  wordy <- vapply(cells, function(text) all(is.na(parse_numbers(text, table$origin$decimal))) && !all(is_missing_text(text)), NA)
  rows <- rows[cumsum(!(named %in% TRUE | wordy)) == 0L]
  kept <- rows[roles[rows] %in% DESIGN_ROLES]
  list(rows = rows, data = stats::setNames(cells[kept], genes[kept]))
}

# The same genes again and again, told apart by a series column or by blank lines.
unstack_series <- function(source, table, groups, options) {
  genes <- rownames(source$values)
  if (!anyDuplicated(genes)) {
    return(source)
  }
  keys <- if (length(groups) > 0L) lapply(table$columns[groups], as_label) else list(table$origin$block)
  key <- do.call(paste, c(keys, sep = "_"))
  rows <- split(seq_along(key), factor(key, unique(key)))
  if (length(rows) < 2L || !all(vapply(rows, function(own) setequal(genes[own], genes), NA))) {
    return(source)
  }
  sources <- lapply(rows, function(own) {
    data <- c(source$data, table_data(table, groups)[rep(own[1L], ncol(source$values)), , drop = FALSE])
    new_source(source$values[own, , drop = FALSE], list2DF(data, ncol(source$values)), "table")
  })
  joined <- join_sources(sources, as.character(seq_along(rows)), options)
  if (length(groups) > 0L) joined["part"] <- list(NULL)
  joined
}

sample_rows_source <- function(table, options) {
  design <- design_columns(table, options)
  if (!any(table$roles[design] %in% TIME_ROLES) && is.null(options$time) && has_unnamed_time(table)) {
    table$names[1L] <- table$roles[1L] <- "time"
    design <- union(1L, design)
  }
  naming <- table$roles == "sample" | table$kinds == "text" | (table$roles == "id" & seq_along(table$names) == 1L & !table$names %in% c("X", "x", "1"))
  counting <- vapply(seq_along(table$names), is_row_number, NA, table = table) & seq_along(table$names) == 1L
  blank_notes <- table$kinds == "empty" & table$roles != ""
  described <- union(design, which(naming | counting | blank_notes))
  columns <- setdiff(seq_along(table$names), described)
  table <- drop_stray_rows(table, design, columns)
  values <- t(table_values(table, columns))
  labels <- setdiff(which(naming & !counting), design)
  labels <- Filter(function(column) !anyDuplicated(table$columns[[column]]) || table$roles[column] == "id", labels)
  labels <- labels[table$roles[labels] %in% c("sample", "id") | labels == 1L][1L]
  dimnames(values) <- list(
    if (!isTRUE(table$origin$headless)) table$names[columns],
    if (!is.na(labels)) as_label(table$columns[[labels]])
  )
  data <- table_data(table, sort(setdiff(described, c(labels, which(counting & !seq_along(counting) %in% design)))))
  new_source(values, data, "rows", block = table$origin$block, notes = table$notes)
}

# Units under the header, a title between series, a total or a footnote: no time and no values.
drop_stray_rows <- function(table, design, columns) {
  times <- as_label(table$columns[[c(design[table$roles[design] %in% TIME_ROLES], 1L)[1L]]])
  doubtful <- which(is.na(parse_numbers(times, table$origin$decimal)))
  empty <- doubtful[lacks_numbers(table, doubtful, columns)]
  empty <- empty[!is_time_label(times[empty])]
  # Among named samples, one without values is a gap.
  if (length(doubtful) > length(times) / 2) empty <- intersect(empty, c(1L, length(times)))
  last <- length(times)
  stray <- union(empty, last[is_total(table$columns[[1L]][last])])
  if (length(stray) == 0L || length(stray) == length(times)) {
    return(table)
  }
  table$notes <- left_out("rows that are no samples", paste("line", table$origin$line[stray]))
  keep_rows(table, -stray)
}
