# A delimited file or a spreadsheet as a table of cells.

SEPARATORS <- c("\t", ";", ",", "|", " ")
PROBE_LINES <- 30L
PROBE_BYTES <- 2e4
MAX_CELLS <- 5e8

# The lines of a file's table, not yet split: `lines`, their numbers `line`, `block` (which goes up
# at each blank line), `separator`, and `aside`, the lines above the table and the comments.
open_table <- function(file, encoding = "UTF-8", worksheet = NULL) {
  if (is_workbook(file)) {
    find_table(worksheet_lines(file, worksheet), file, "\t")
  } else {
    find_table(read_lines(file, encoding), file)
  }
}

find_table <- function(lines, file, separator = NULL) {
  lines <- join_quoted_lines(lines)
  blank <- grepl("^[\\s\\h,;|\"\\x1a]*$", lines, perl = TRUE) & !is.na(lines)
  line <- which(!blank & !is.na(lines))
  marked <- grepl("^(\"?[#!]|```|sep=.$)", lines[line], perl = TRUE)
  if (all(marked)) {
    fail("empty", c("{.file {file}} holds no table.", i = "Check that it was saved in full."))
  }
  probe <- probe_lines(lines[line[!marked]])
  separator <- separator %||% find_separator(probe)
  kept <- table_lines(lines[line], marked, separator, probe)
  list(
    file = file, lines = lines[line[kept]], line = line[kept], block = cumsum(blank)[line[kept]],
    separator = separator, aside = lines[line[!kept]]
  )
}

# The first lines and an even sample of the rest: fewer where they are long.
probe_lines <- function(lines) {
  count <- probe_size(lines)
  lines[sort(union(seq_len(count), spread_evenly(seq_along(lines), count)))]
}

probe_size <- function(lines) {
  typical <- nchar(lines[ceiling(length(lines) / 2)], "bytes")
  min(length(lines), PROBE_LINES, max(5L, PROBE_BYTES %/% typical))
}

# A quoted cell may hold line breaks. Its lines are joined, and the spent ones become NA.
join_quoted_lines <- function(lines) {
  odd <- which(grepl("\"", lines, perl = TRUE))
  odd <- odd[nchar(gsub("[^\"]+", "", lines[odd], perl = TRUE)) %% 2L == 1L]
  opens <- grepl("(^|[\t;,|])\"(?:[^\"]++|\"\")*+$", lines[odd], perl = TRUE)
  closes <- grepl("^(?:[^\"]++|\"\")*+\"($|[\t;,|])", lines[odd], perl = TRUE)
  for (i in which(opens & c(closes[-1L], FALSE))) {
    span <- odd[i]:odd[i + 1L]
    if (is.na(lines[odd[i]])) next
    lines[span] <- c(paste(lines[span], collapse = " "), rep(NA, length(span) - 1L))
  }
  lines
}

# The first separator that most lines hold, so that commas and spaces may also stand in cells.
find_separator <- function(lines) {
  bare <- mask_quotes(lines)
  share <- vapply(SEPARATORS, function(mark) mean(grepl(mark, bare, fixed = TRUE)), 0)
  common <- share > ifelse(SEPARATORS == "\t", 0.25, 0.5)
  c(SEPARATORS[common], SEPARATORS[which.max(share)])[1L]
}

mask_quotes <- function(lines) {
  gsub("\"[^\"]*\"", "x", gsub("\"\"", "", lines, perl = TRUE), perl = TRUE)
}

# Which lines belong to the table. A line that starts with # or ! does if it is as full as a row,
# like the header "#gene" or a row of "#N/A".
table_lines <- function(lines, marked, separator, probe) {
  indented <- mean(startsWith(probe, separator)) > 0.5
  # An empty corner cell counts as filled.
  filled <- function(lines) {
    cell <- sprintf("[^%s ][^%s]*", separator, separator)
    lines <- mask_quotes(lines)
    lengths(gregexpr(cell, lines, perl = TRUE, useBytes = TRUE)) +
      (startsWith(lines, separator) & !indented)
  }
  usual <- stats::median(filled(probe))
  kept <- !marked
  doubtful <- which(marked & seq_along(lines) >= which(kept)[1L] - 1L)
  doubtful <- doubtful[!grepl("^\"?(!|##)", lines[doubtful], perl = TRUE)]
  kept[doubtful] <- filled(lines[doubtful]) >= max(2, usual)
  # A header may lack its corner cell, but a title or an export detail has less than that.
  enough <- min(usual, max(2, usual / 2 + 0.5, min(usual - 1, 3)))
  top <- utils::head(lines[kept], 1000L)
  kept & cumsum(kept) >= Position(function(line) filled(line) >= enough, top, nomatch = 1L)
}

# A character matrix of trimmed, unquoted cells, "" where empty. The attribute "width" is the number
# of cells that each line had before it was padded.
split_cells <- function(lines, separator) {
  if (separator == " ") lines <- trimws(lines, whitespace = "\\h")
  mark <- if (separator == " ") "\\h+" else sprintf("[%s]", separator)
  field <- sprintf("\\G( *\"(?:[^\"]++|\"\")*+\" *|[^%s]*+)%s", separator, mark)
  ended <- paste0(lines, separator, recycle0 = TRUE)
  plain <- separator != " " & !grepl("\"", ended, perl = TRUE)
  fields <- vector("list", length(lines))
  fields[plain] <- strsplit(ended[plain], separator, fixed = TRUE)
  fields[!plain] <- strsplit(gsub(field, "\\1\n", ended[!plain], perl = TRUE), "\n", fixed = TRUE)
  width <- lengths(fields)
  check_size(length(lines), max(width, 0L))
  cells <- matrix("", length(lines), max(width, 0L))
  cells[cbind(rep(seq_along(lines), width), sequence(width))] <- tidy_cells(unlist(fields))
  structure(cells, width = width)
}

tidy_cells <- function(text) {
  text <- as.character(text)
  untidy <- which(grepl("^[\\h\"]|\\h$", text, perl = TRUE))
  tidy <- trimws(text[untidy], whitespace = "\\h")
  quoted <- grepl("^\".*\"$", tidy, perl = TRUE)
  inner <- substr(tidy[quoted], 2L, nchar(tidy[quoted]) - 1L)
  tidy[quoted] <- trimws(gsub("\"\"", "\"", inner, fixed = TRUE), whitespace = "\\h")
  text[untidy] <- tidy
  text
}

check_size <- function(rows, columns) {
  if (as.double(rows) * columns > MAX_CELLS) {
    fail("too_large", c(
      "A table of {format_count(rows)} by {format_count(columns)} is past the limit of
       {format_count(MAX_CELLS)} values.",
      i = "Keep fewer genes or samples. Single cells with a pseudotime are binned first."
    ))
  }
}
