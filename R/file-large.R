# Large tables, whose numbers fread() parses without making a string of each.

LARGE_TABLE_CELLS <- 5e4
HEAD_BYTES <- 2^20

# The quickest road, for a plain file that is tidy below its header: the start shows its form, and
# fread() takes the rest in place. NULL for any other file.
read_tidy_table <- function(file, decimal, header) {
  form <- tryCatch(tempoGRN_error = function(e) NULL, {
    lines <- decode_lines(readBin(file, "raw", HEAD_BYTES), "UTF-8", file, whole = FALSE)
    table_form(find_table(lines, file), decimal, header)
  })
  line <- form$text$line[form$body]
  if (length(line) < 3L || any(diff(line) != 1L)) {
    return(NULL)
  }
  columns <- fread_columns(file, form, skip = line[1L] - 1L)
  if (!is_tidy_body(columns, form)) {
    return(NULL)
  }
  rows <- seq_along(columns[[1L]])
  new_file_table(columns, form, line[1L] - 1L + rows, rep(1L, length(rows)))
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
    !grepl("^$|^[#!]", labels, perl = TRUE), is_typed(columns[-1L][form$kinds[-1L] == "number"])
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
  if (length(columns) != length(form$kinds) || !all(validUTF8(unlist(columns[text])))) {
    return(NULL)
  }
  columns[text] <- lapply(columns[text], function(x) gsub("\"\"", "\"", tidy_cells(x)))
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
