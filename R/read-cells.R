# Which lines of a file are its table, and their cells. fread() splits every table, of any size.

SEPARATORS <- c("\t", ";", ",", "|", " ")
ALPHANUMERIC <- utf8ToInt(paste(c(letters, LETTERS, 0:9), collapse = ""))
PROBE_LINES <- 30L
PROBE_BYTES <- 2e4
# A whole cell in quotes, for sprintf() to fill in the separator.
QUOTED_CELL <- '(?<![^%1$s]) *\\K"(?:[^"]++|"")*+"(?= *(?![^%1$s]))'

# As index_lines(), for the table's rows alone. Adds each row's `block` (which goes up at each blank
# line) and `section` (how many lines above it were set `aside` as titles and comments), the
# `separator`, and the `decimal` mark and word for a `gap` that fread() is to expect.
scan_table <- function(file, encoding = "UTF-8", worksheet = NULL) {
  book <- is_workbook(file)
  text <- index_lines(file, encoding, if (book) worksheet_bytes(file, worksheet))
  if (any(text$lines$quotes > 0L)) text <- join_quoted_lines(text)
  # A line that starts with a letter or a digit is neither blank nor a comment.
  blank <- marked <- !text$lines$first %in% ALPHANUMERIC
  lines <- line_text(text, blank)
  blank[blank] <- grepl("^[\\s\\h,;|\"\\x1a]*$", lines, perl = TRUE)
  marked[marked] <- grepl("^(\"?[#!]|\\^[A-Za-z]+ ?=|```)", lines, perl = TRUE)
  plain <- which(!blank & !marked)
  if (length(plain) == 0L) refuse_lone_header(file)
  probe <- line_text(text, plain[probe_rows(text$lines$size[plain])])
  text$separator <- if (book) "\t" else find_separator(probe)
  rows <- table_rows(text, plain, which(marked), probe)
  aside <- replace(!blank, rows, FALSE)
  text$lines[c("block", "section")] <- list(cumsum(blank), cumsum(aside))
  c(keep_lines(text, rows), list(aside = line_text(text, aside), decimal = ".", gap = "NA"))
}

# Of lines of these sizes, the first and an even sample of the rest: fewer where they are long.
probe_rows <- function(size) {
  count <- min(PROBE_LINES, max(2L, PROBE_BYTES %/% size[ceiling(length(size) / 2)]))
  union(seq_len(min(length(size), max(count, 4L))), spread_evenly(seq_along(size), count))
}

# A quoted cell may hold line breaks. Its lines count as one.
join_quoted_lines <- function(text) {
  odd <- which(text$lines$quotes %% 2L == 1L)
  lines <- line_text(text, odd)
  cell <- "(^|[\t;,|])\"(?:[^\"\n]++|\"\")*+\n(?:[^\"]++|\"\")*+\"($|[\t;,|])"
  pairs <- grep(cell, paste(lines[-length(lines)], lines[-1L], sep = "\n"), perl = TRUE)
  pairs <- pairs[!(pairs - 1L) %in% pairs]
  first <- odd[pairs]
  last <- odd[pairs + 1L]
  start <- text$lines$start
  text$lines$size[first] <- start[last] + text$lines$size[last] - start[first]
  if (length(pairs) > 0L) keep_lines(text, -sequence(last - first, first + 1L)) else text
}

# The first separator that all lines hold equally often, or else that most lines hold. So the others
# may also stand in cells.
find_separator <- function(lines) {
  bare <- gsub(sprintf(QUOTED_CELL, "\t;,| "), "", lines, perl = TRUE)
  marks <- lapply(sprintf("[^%s]+", SEPARATORS), gsub, "", bare, perl = TRUE, useBytes = TRUE)
  share <- vapply(marks, function(found) mean(found != ""), 0)
  regular <- share == 1 & lengths(lapply(marks, unique)) == 1L & SEPARATORS != " "
  common <- share > ifelse(SEPARATORS == "\t", 0.25, 0.5)
  SEPARATORS[c(which(regular), which(common), which.max(share))[1L]]
}

# How many cells each line has, or how many of them are filled. Each match leaves one byte.
count_cells <- function(lines, separator, filled = FALSE) {
  lines <- paste0(lines, separator, recycle0 = TRUE)
  if (filled) lines <- gsub(sprintf('(?<![^%1$s])[ "]*[%1$s]', separator), "", lines, perl = TRUE)
  cell <- sprintf(' *+(?:"(?:[^"]++|"")*+" *|[^%1$s]*)[%1$s] *', separator)
  nchar(gsub(cell, "x", lines, perl = TRUE, useBytes = TRUE), "bytes")
}

# The table starts below its titles. A `marked` line belongs to it if it is as full as a row, like
# the header "#gene" or a row of "#N/A".
table_rows <- function(text, plain, marked, probe) {
  corner <- mean(startsWith(probe, text$separator)) <= 0.5
  filled <- function(lines) {
    count_cells(lines, text$separator, TRUE) + (corner & startsWith(lines, text$separator))
  }
  usual <- stats::median(filled(probe))
  marked <- marked[marked >= max(marked[marked < plain[1L]], 0L)]
  lines <- line_text(text, marked)
  full <- marked[!matches(lines, "^\"?([!^]|##)") & filled(lines) >= max(2, usual)]
  rows <- if (length(full) > 0L) sort(c(plain, full)) else plain
  # A header may lack its corner cell, but a title or an export detail has less than that.
  enough <- min(usual, max(2, usual / 2 + 0.5, min(usual - 1, 3)))
  # GEO says where its tables begin.
  if (matches(lines[1L], "^!\\w+_table_begin")) enough <- 0
  first <- Find(function(k) filled(line_text(text, k)) >= enough, utils::head(rows, 1000L))
  rows[rows >= (first %||% 0L)]
}

# Which rows say the same as `row`, as the headers of joined files do. Few even end alike.
repeats_row <- function(text, row) {
  same <- text$lines$size %in% text$lines$size[row] & text$lines$last %in% text$lines$last[row]
  replace(same, same, line_text(text, same) %in% line_text(text, row))
}

# Some rows, or other `lines`, as a character matrix. The attribute "width" counts each one's cells.
table_cells <- function(text, rows, lines = line_text(text, rows)) {
  columns <- split_lines(text, lines)
  cells <- matrix(tidy_cells(unlist(columns), text), length(lines))
  structure(cells, width = attr(columns, "width"))
}

# Some rows as a list of columns. One that is `numeric` comes as numbers, if all its cells are. The
# attribute "width" is there only if the rows differ in length.
table_columns <- function(text, rows, numeric) {
  start <- text$lines$start[rows]
  between <- c(start[-1L], as.integer(file.size(text$file))) - start - text$lines$size[rows]
  # A plain file that has only line breaks between these rows is read in place.
  copy <- if (!is.null(text$bytes) || any(between > 2L)) tempfile()
  on.exit(unlink(copy))
  if (!is.null(copy)) writeBin(line_bytes(text, rows, utf8ToInt("\n")), copy)
  skip <- if (is.null(copy)) text$lines$number[rows[1L]] - 1L else 0L
  columns <- fread_columns(text, numeric, file = copy %||% text$file, skip = skip)
  whole <- length(columns) == length(numeric) && length(columns[[1L]]) == length(rows)
  if (!whole) columns <- split_lines(text, line_text(text, rows), numeric)
  worded <- !is_typed(columns)
  replace(columns, worded, lapply(columns[worded], for_each_value, \(x) tidy_cells(x, text)))
}

# fread() passes over lines of another length, so each is first padded to the longest.
split_lines <- function(text, lines, numeric = FALSE) {
  # A quote that opens a cell but does not enclose it is text, and is hidden from fread().
  stray <- sprintf(paste0(QUOTED_CELL, '(*SKIP)(*F)|(?<![^%1$s]) *\\K"'), text$separator)
  lines <- gsub(stray, "\001", gsub("\r?\n", " ", lines, perl = TRUE), perl = TRUE)
  width <- count_cells(lines, text$separator)
  most <- max(width, length(numeric))
  check_size(length(lines), most)
  padded <- paste0(lines, strrep(paste0(text$separator, "\"\""), most + 1L - width), "\n")
  numeric <- c(numeric, logical(most + 1L - length(numeric)))
  columns <- fread_columns(text, numeric, text = paste(padded, collapse = ""), skip = 0L)
  # One more column than any line has shows whether fread() kept its place.
  kept_place <- identical(columns[-seq_len(most)], list(character(length(lines))))
  if (!kept_place) blame_file(text$file, stop("Its quotes do not pair up."))
  structure(columns[seq_len(most)], width = width)
}

# No columns on an error. Its warnings are about lost lines, which the callers count for themselves.
fread_columns <- function(format, numeric, ...) {
  unname(as.list(tryCatch(error = function(e) NULL, suppressWarnings(data.table::fread(
    ...,
    sep = format$separator, dec = setdiff(c(format$decimal, "."), format$separator)[1L],
    colClasses = list(character = which(!numeric | format$decimal == format$separator)),
    blank.lines.skip = TRUE, integer64 = "double", keepLeadingZeros = TRUE, logical01 = FALSE,
    header = FALSE, na.strings = format$gap, encoding = "UTF-8", showProgress = FALSE
  )))))
}

# fread() leaves doubled quotes, line breaks and odd spaces. Among text, "NA" may be a name.
tidy_cells <- function(cells, text) {
  cells <- replace(as.character(cells), is.na(cells), text$gap)
  if (!all(validUTF8(cells))) refuse_encoding(text$file)
  untidy <- grep("[^!#-~]", cells, perl = TRUE, useBytes = TRUE)
  plain <- gsub("\"\"|\001", "\"", gsub("[\r\n]+", " ", cells[untidy], perl = TRUE), perl = TRUE)
  replace(cells, untidy, compose_accents(gsub("^\\h+|\\h+$", "", plain, perl = TRUE)))
}

# An accent may be stored with its letter or, as macOS does in file names, after it.
compose_accents <- function(text) {
  apart <- grep("\\p{Mn}", text, perl = TRUE)
  if (length(apart) > 0L) replace(text, apart, utf8::utf8_normalize(text[apart])) else text
}
