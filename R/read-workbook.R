# Excel workbooks.

WORKBOOK_SIGNATURES <- c(xlsx = "504b0304", xls = "d0cf11e0")

is_workbook <- function(file) {
  is.character(file) && file_signature(file[1L]) %in% WORKBOOK_SIGNATURES
}

# A worksheet as tab-separated text, so that it takes the same road as a file. `worksheet` may be a
# function, which is shown the cells of each and says whether it is of the wanted kind.
worksheet_bytes <- function(file, worksheet = NULL) {
  need_package("readxl", "to read spreadsheets")
  names <- blame_file(file, readxl::excel_sheets(file))
  if (is.numeric(worksheet)) worksheet <- names[check_count(worksheet, max = length(names))]
  if (!is.null(worksheet) && !is.function(worksheet)) names <- check_choice(worksheet, names)
  sheets <- blame_file(file, suppressWarnings(lapply(
    names, readxl::read_excel,
    path = file, range = readxl::cell_rows(c(1L, NA)), col_names = FALSE, col_types = "list",
    .name_repair = "minimal", progress = FALSE
  )))
  tables <- which(lengths(sheets) > 1L)
  wanted <- if (is.function(worksheet)) tables[vapply(sheets[tables], worksheet, NA)]
  if (length(wanted) != 1L && length(tables) > 1L) {
    fail("ambiguous", c(
      "{.file {file}} has tables on several worksheets: {name_some(names[tables])}.",
      i = "Choose with {.arg worksheet}, or give it as a data frame from {.pkg readxl}."
    ))
  }
  copy <- tempfile()
  on.exit(unlink(copy))
  sheet <- c(sheets[c(wanted, tables)], list(list("")))[[1L]]
  cells <- rapply(as.list(sheet), date_text, "POSIXct", how = "replace")
  # IDs such as 100000 keep their digits.
  data.table::fwrite(cells, copy, sep = "\t", col.names = FALSE, scipen = 20L)
  read_bytes(copy)
}

# A cell of date or time as it was typed. Excel keeps 20:00 and 48:00 as moments just after its day
# zero, and counts a 29 February 1900 that never was.
date_text <- function(moment) {
  seconds <- round(as.numeric(moment) - as.numeric(ISOdate(1899, 12, 31, 0)))
  if (seconds > UNIT_SECONDS[["year"]]) {
    return(format(moment))
  }
  if (format(moment) >= "1900-03") seconds <- seconds + UNIT_SECONDS[["d"]]
  sprintf("%d:%02d:%02d", seconds %/% 3600, seconds %/% 60 %% 60, seconds %% 60)
}
