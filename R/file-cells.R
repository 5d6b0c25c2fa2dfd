# A delimited file or a spreadsheet as a table of cells.

SEPARATORS <- c("\t", ";", ",", "|", " ")
PROBE_LINES <- 60L
MAX_CELLS <- 5e8

# A character matrix of trimmed, unquoted cells, "" where empty. Titles, comments, blank rows and
# empty columns are gone, and short rows are padded. Whether the first row is a header is for the
# caller to say. The attribute "line" is each row's line in the file.
read_cells <- function(file, encoding = "UTF-8", worksheet = NULL) {
  text <- open_table(file, encoding, worksheet)
  cells <- split_cells(text$lines, text$separator)
  structure(cells[, colSums(cells != "") > 0L, drop = FALSE], line = text$line)
}

# The lines of a file's table, not yet split: `lines`, their numbers `line`, `block` (which goes up
# at each blank line), `separator`, and `aside`, the lines above the table and the comments.
open_table <- function(file, encoding = "UTF-8", worksheet = NULL) {
  workbook <- is_workbook(file)
  lines <- if (workbook) worksheet_lines(file, worksheet) else read_lines(file, encoding)
  lines <- join_quoted_lines(lines)
  blank <- grepl("^[\\s\\h,;|\"\\x1a]*$", lines, perl = TRUE) & !is.na(lines)
  line <- which(!blank & !is.na(lines))
  marked <- grepl("^(\"?[#!]|```|sep=.$)", lines[line], perl = TRUE)
  if (all(marked)) {
    fail("empty", c("{.file {file}} holds no table.", i = "Check that it was saved in full."))
  }
  probe <- lines[line[!marked][spread_rows(sum(!marked))]]
  separator <- if (workbook) "\t" else find_separator(probe)
  kept <- table_lines(lines[line], marked, separator, probe)
  list(
    file = file, lines = lines[line[kept]], line = line[kept], block = cumsum(blank)[line[kept]],
    separator = separator, aside = lines[line[!kept]]
  )
}

# The first rows and an even sample of the rest.
spread_rows <- function(count) {
  head <- seq_len(min(count, PROBE_LINES / 2L))
  sort(unique(c(head, round(seq(1L, count, length.out = min(count, PROBE_LINES / 2L))))))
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
  bare <- gsub("\"[^\"]*\"", "x", lines, perl = TRUE)
  share <- vapply(SEPARATORS, function(mark) mean(grepl(mark, bare, fixed = TRUE)), 0)
  c(SEPARATORS[share > 0.5 | (share > 0.25 & SEPARATORS == "\t")], SEPARATORS[which.max(share)])[1L]
}

# Which lines belong to the table. A line that starts with # or ! does if it is as full as a row,
# like the header "#gene" or a row of "#N/A".
table_lines <- function(lines, marked, separator, probe) {
  filled <- function(lines) rowSums(split_cells(lines, separator) != "")
  usual <- stats::median(filled(probe))
  first <- which(!marked)[1L]
  kept <- !marked
  doubtful <- which(marked & seq_along(lines) >= first - 1L & !grepl("^\"?(!|# |##)", lines))
  kept[doubtful] <- filled(lines[doubtful]) >= max(2, usual)
  top <- utils::head(which(kept), PROBE_LINES)
  count <- filled(lines[top])
  # The header may lack the corner cell, but a title has less than that.
  full <- count >= min(usual, max(2, usual / 2 + 0.5, min(usual - 1, 3)))
  kept[top[cumsum(full) == 0L]] <- !any(full)
  kept
}

# The attribute "width" is the number of cells that each line had before padding.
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
