# Large tables, whose numbers fread() parses without making a string of each.

LARGE_TABLE_CELLS <- 5e4
HEAD_BYTES <- 2^20
HEAD_LINES <- 5L
MOST_HEAD_BYTES <- 2^24

# The quickest road is for a large, plain file that is tidy below its header: its start shows its
# form, and fread() takes the rest in place. `read(text)` takes that start, as from open_table().
# NULL for any other file.
from_file_start <- function(file, encoding, read) {
  size <- file.size(file)
  large <- size > HEAD_BYTES && size <= MAX_FILE_BYTES
  if (large && is_utf8(encoding) && file.access(file, 4L) == 0L) {
    tryCatch(tempoGRN_error = function(e) NULL, {
      lines <- decode_lines(head_bytes(file, size), "UTF-8", file, whole = FALSE)
      read(find_table(lines, file))
    })
  }
}

# A table with a column per gene has long lines.
head_bytes <- function(file, size, wanted = HEAD_BYTES) {
  bytes <- readBin(file, "raw", wanted)
  lines <- length(grepRaw("\n", bytes, fixed = TRUE, all = TRUE))
  enough <- lines >= HEAD_LINES || wanted >= min(size, MOST_HEAD_BYTES)
  if (enough) bytes else head_bytes(file, size, 2 * wanted)
}

# The `columns` of a form's `body` and of all that follows it, and the `line` of each row; or NULL.
read_in_place <- function(form) {
  line <- form$text$line[form$body]
  if (length(line) < 3L || any(diff(line) != 1L)) {
    return(NULL)
  }
  columns <- fread_columns(form$text$file, form, skip = line[1L] - 1L)
  if (is_tidy_body(columns, form)) {
    list(columns = columns, line = line[1L] - 1L + seq_along(columns[[1L]]))
  }
}

# fread() passes over lines that do not fit, and knows nothing of comments or repeated headers.
is_tidy_body <- function(columns, form) {
  if (length(columns) == 0L) {
    return(FALSE)
  }
  first <- split_cells(form$text$lines[form$body[1L]], form$text$separator)[1L]
  labels <- columns[[1L]]
  all(
    labels[1L] == first, length(labels) >= length(form$body),
    !grepl("^$|^[#!]", unique(labels), perl = TRUE),
    is_typed(columns[-1L][form$kinds[-1L] == "number"])
  )
}

# The columns of the lines `body`, by way of a copy that holds nothing else. NULL if they are few or
# ragged.
read_large_body <- function(text, body, kinds, decimal, gaps = "NA") {
  if (as.double(length(body)) * length(kinds) < LARGE_TABLE_CELLS) {
    return(NULL)
  }
  copy <- tempfile()
  on.exit(unlink(copy))
  writeLines(text$lines[body], copy, useBytes = TRUE)
  form <- list(text = text, kinds = kinds, decimal = decimal, gaps = gaps)
  columns <- fread_columns(copy, form, skip = 0L)
  if (length(columns[[1L]]) == length(body)) columns
}

# A list of columns, or NULL unless fread() finds the form's columns and has no complaint.
fread_columns <- function(file, form, skip) {
  if (form$text$separator == form$decimal) {
    return(NULL)
  }
  classes <- list(character = union(1L, which(form$kinds == "text")))
  columns <- quiet_fread(file, form, skip, na.strings = form$gaps, colClasses = classes)
  if (length(columns) != length(form$kinds)) {
    return(NULL)
  }
  text <- which(!is_typed(columns))
  # Among text, "NA" and "null" may be names. Dates are left to the same code as in small tables.
  again <- text[vapply(columns[text], function(x) anyNA(x) || !is.character(x), NA)]
  if (length(again) > 0L) {
    classes <- list(character = again)
    columns[again] <- quiet_fread(file, form, skip, na.strings = NULL, select = classes)
  }
  valid <- vapply(columns[text], function(x) all(validUTF8(as.character(x))), NA)
  if (length(columns) != length(form$kinds) || !all(valid)) {
    return(NULL)
  }
  columns[text] <- lapply(columns[text], for_each_value, function(x) {
    gsub("\"\"", "\"", tidy_cells(x), perl = TRUE)
  })
  columns
}

# Leaving fread() at a warning would leave its memory behind, so it is let finish.
quiet_fread <- function(file, form, skip, ...) {
  clean <- TRUE
  table <- withCallingHandlers(
    tryCatch(error = function(e) NULL, data.table::fread(
      file = file, sep = form$text$separator, dec = form$decimal, header = FALSE, skip = skip, ...,
      integer64 = "double", keepLeadingZeros = TRUE, logical01 = FALSE, encoding = "UTF-8",
      data.table = FALSE, showProgress = FALSE
    )),
    warning = function(w) {
      clean <<- FALSE
      invokeRestart("muffleWarning")
    }
  )
  if (clean) unname(as.list(table))
}
