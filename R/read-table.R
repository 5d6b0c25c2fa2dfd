# A file as a table: which row is the header, and the rows below it.

# `text` is from scan_table(). Columns hold text, or numbers where that loses nothing.
read_table <- function(text, decimal = NULL, header = NULL) {
  if (length(text$lines$size) == 0L) refuse_lone_header(text$file)
  probed <- probe_rows(text$lines$size)
  probe <- table_cells(text, probed)
  text$decimal <- decimal %||% find_decimal(probe, text$separator)
  below_header <- seq_along(probed) > min(length(probed) - 1L, (length(probed) + 1L) %/% 3L)
  numeric <- text_kinds(probe[below_header, , drop = FALSE], text$decimal) == "number"
  top <- probe[probed == seq_along(probed) & probed <= 8L, , drop = FALSE]
  row <- if (isFALSE(header)) 0L else header_row(top, numeric, text$decimal, header)
  repeated <- repeats_row(text, row)
  body <- which(seq_along(repeated) > row & !repeated)
  if (length(body) == 0L) refuse_lone_header(text$file)
  names <- if (row > 0L) header_names(probe, row, numeric) else paste0("V", seq_along(numeric))
  roles <- column_roles(names)
  typed <- replace(numeric & !roles %in% NAME_ROLES, 1L, FALSE)
  words <- grep("^[^\\d\\s]+$", probe[, typed], perl = TRUE, value = TRUE)
  text$gap <- c(words[is_missing_text(words)], text$gap)[1L]
  columns <- table_columns(text, body, typed)
  line <- text$lines$number[body]
  if (!is.null(attr(columns, "width"))) check_widths(columns, names, numeric, line, text$file)
  groups <- which(roles %in% c("time", "clock", GROUP_ROLES))
  columns[groups] <- lapply(columns[groups], fill_merged_cells)
  new_table(
    columns[seq_along(names)], names, roles, line, text$decimal, rows_above(text, row, names),
    file = text$file, headless = row == 0L, block = (text$lines$block + cumsum(repeated))[body],
    geo = if (length(text$aside) > 0L) geo_sample_data(text)
  )
}

refuse_lone_header <- function(file) {
  fail("empty", c(
    "{.file {file}} holds no table, or only its header.",
    i = "Check that it is whole. GEO keeps the values of RNA-seq in supplementary files."
  ))
}

# Of the first rows that hold no data, the one that names the columns best; 0 if there is none.
header_row <- function(top, numeric, decimal, header) {
  if (!any(numeric)) {
    return(which.max(rowSums(top[, -1L, drop = FALSE] != "")))
  }
  corner <- column_roles(top[, which.max(colSums(top != "") > 0L)])
  columns <- utils::head(which(numeric), 10L * PROBE_COLUMNS)
  numbers <- parse_numbers(top[, columns, drop = FALSE], decimal)
  words <- is.na(numbers) & !is_missing_text(top[, columns, drop = FALSE])
  heading <- rowSums(words) >= pmax(rowSums(!is.na(numbers)), 1L)
  # Numbers too may be names: times, or the IDs of genes after a word such as "time".
  heading[1L] <- any(heading[1L], header, corner[1L] != "", numeric[1L] & words[1L]) ||
    is_header_of_times(numbers)
  for (row in which(corner != "" & !heading)) heading[row] <- is_time_axis(numbers[row, ])
  rows <- which(cumsum(!heading) == 0L)
  if (length(rows) < 2L) {
    return(length(rows))
  }
  cells <- top[rows, setdiff(columns, 1L), drop = FALSE]
  # One gap is allowed, for a header without a corner cell.
  gaps <- pmax(rowSums(cells == "") - (ncol(cells) > 1L), 0L)
  distinct <- vapply(rows, function(row) length(unique(cells[row, ])), 0L)
  units <- rowSums(array(grepl("^[[(].*[])]$", cells), dim(cells))) > 0L
  order(gaps, units, corner[rows] != "gene", -distinct, corner[rows] == "")[1L]
}

# Whether the first row of `numbers` runs like times, or is alone in being whole numbers.
is_header_of_times <- function(numbers) {
  first <- na_out(numbers[1L, ])
  whole <- apply(numbers, 1L, is_whole)
  alone <- whole[1L] && length(unique(first)) > 2L && mean(whole) <= 0.5
  if (!alone && is_time_axis(first) && first[1L] != 0 && is_uneven(diff(unique(first)))) {
    fail("ambiguous", c(
      "The first row ({name_some(first)}) may hold times or values.",
      i = "Say which with {.code header = TRUE} or {.code header = FALSE}."
    ))
  }
  alone || is_time_axis(first)
}

header_names <- function(probe, row, numeric) {
  names <- c(sub("^#\\s*", "", probe[row, 1L]), probe[row, -1L])
  # write.table() leaves out the corner cell over the row names.
  width <- attr(probe, "width")
  last <- max(which(colSums(probe[-seq_len(row), , drop = FALSE] != "") > 0L), 1L)
  cornerless <- width[row] == last - 1L && mean(width[-seq_len(row)] >= last) > 0.5 &&
    !(column_roles(names[1L]) == "gene" && numeric[2L])
  if (isTRUE(cornerless)) c("", names[-length(names)]) else names
}

# A row of another length has lost or gained a cell somewhere, which shifts its values.
check_widths <- function(columns, names, numeric, line, file) {
  width <- attr(columns, "width")
  named <- max(which(names != ""), 1L)
  filled <- function(columns) Reduce(`|`, lapply(columns, \(x) !x %in% c("", NA)), FALSE)
  long <- filled(columns[-seq_len(named)]) & width > stats::median(c(width, named))
  short <- width < max(which(numeric[seq_len(named)]), 0L) & filled(columns[-1L])
  row <- which(long | short)[1L]
  if (!is.na(row)) {
    fail("ragged", c(
      "Line {line[row]} of {.file {file}} has {width[row]} cell{?s}, not {named}.",
      i = "Give every row a cell per column, NA for a gap, and quote text that holds the separator."
    ))
  }
}

# A row of group names, each over the first of its columns, or a row that starts with "time". The
# former may be so empty that it was taken for a title.
rows_above <- function(text, row, names) {
  titles <- text$aside[!matches(text$aside, "^\"?[#!^]")]
  lines <- c(utils::tail(titles, 3L), line_text(text, seq_len(max(row - 1L, 0L))))
  if (length(lines) > 0L) {
    cells <- table_cells(text, lines = lines)
    roles <- column_roles(cells[, 1L])
    cells[roles %in% c("gene", "id"), 1L] <- "group"
    labelled <- roles %in% c("gene", "id", DESIGN_ROLES)
    fits <- rowSums(cells[, -1L, drop = FALSE] != "") > 1L & ncol(cells) <= length(names)
    rows <- which(labelled & fits)
    names(rows) <- make.unique(cells[rows, 1L])
    lapply(rows, function(row) fill_forward(cells[row, ][seq_along(names)]))
  }
}
