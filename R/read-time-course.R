#' Read a time course from files
#'
#' Reads text separated by tabs, commas, semicolons, bars or spaces, compressed or not, and Excel
#' workbooks. Genes or samples may be in rows, or each row may hold one value. Times may stand in a
#' column, in the header (`0`, `t10`, `2h`, `wt_30min_rep2`, `alpha7`) or in a sample sheet, which
#' may be Inferelator's or maSigPro's. DREAM files and GEO's series matrices and SOFT files need no
#' argument. Titles, comments, quotes, blank rows and the usual spellings of a missing value change
#' nothing. Where a file can be read in two ways, the error names the argument that settles it.
#'
#' @param file Path of a file; several paths with one or more series in each; or the files or
#'   folders of single samples from Salmon, kallisto, RSEM, STAR, HTSeq or featureCounts, or the
#'   folder that holds them. Samples are named by `names(file)`, else after their paths.
#' @inheritParams time_course
#' @param ... Arguments of [time_course()], such as `time`, `pattern`, `counts` and `genes_in`. For
#'   STAR, `value` is `"unstranded"`, `"forward"` or `"reverse"`; `NULL` goes by the reads.
#' @param encoding The text's encoding, a name from [iconvlist()].
#' @param worksheet Name or number of the worksheet, where a workbook has several tables. Several
#'   are read like several files. If `samples` is a workbook too, a last element names its own.
#' @param decimal The decimal mark, `"."` or `","`. `NULL` finds it.
#' @param header Logical. Whether the table has a header. `NULL` finds out.
#' @return A [time_course()].
#' @section Limits:
#' At most 2 GB of text in a file, and the limits of [time_course()].
#' @export
#' @examples
#' file <- tempfile(fileext = ".csv")
#' writeLines(c(
#'   "gene;wt_0h;wt_1h;wt_2h;mut_0h;mut_1h;mut_2h",
#'   "lexA;1,5;2,25;3,5;1,5;1,25;1,0",
#'   "recA;0,5;n/a;2,75;0,5;0,75;0,25"
#' ), file)
#' read_time_course(file)
read_time_course <- function(file, samples = NULL, ..., encoding = "UTF-8", worksheet = NULL,
                             decimal = NULL, header = NULL) {
  if (missing(file)) fail("argument", "{.arg file} is missing: give a path.")
  if (!is.character(file)) check_file(file)
  encoding <- check_string(encoding)
  if (!is.null(decimal)) decimal <- check_choice(check_string(decimal), c(".", ","))
  if (!is.null(header)) header <- check_flag(header)
  worksheets <- as.list(worksheet)
  own <- seq_along(worksheets) <= max(length(worksheets) - is_workbook(samples), is_workbook(file))
  tables <- read_files(file, samples, encoding, worksheets[own], decimal, header)
  worksheet <- c(worksheets[!own], is_sample_sheet)[[1L]]
  sheet <- if (!is.null(samples)) as_sheet(samples, "samples", worksheet, TRUE, decimal, encoding)
  time_course(tables, ..., samples = sheet)
}

# One table, or a list of them named after their files or `worksheets`.
read_files <- function(file, sheet, encoding = "UTF-8", worksheets = NULL, ...) {
  if (all(length(worksheets) > 1L, length(file) == 1L) && is_workbook(file)) {
    file <- stats::setNames(rep(file, length(worksheets)), worksheets)
  }
  files <- lapply(if (length(file) == 0L) list(file) else file, function(path) {
    folder <- dir.exists(check_string(path, "file"))
    if (folder) folder_files(path, sheet) else check_file(path, "file")
  })
  paths <- unlist(files)
  if (!length(worksheets) %in% c(0:1, length(paths))) {
    refuse_argument(unlist(worksheets), "worksheet", "one worksheet, or one for each file")
  }
  worksheets <- if (length(worksheets) > 0L) worksheets else list(NULL)
  tables <- unname(Map(\(path, own) read_file(path, own, sheet, encoding, ...), paths, worksheets))
  given <- if (all(lengths(files) == 1L)) names(file)
  if (length(tables) > 1L) stats::setNames(tables, given %||% path_labels(paths)) else tables[[1L]]
}

read_file <- function(path, worksheet, sheet, encoding, ...) {
  if (is.null(worksheet) && identical(sheet, path)) worksheet <- Negate(is_sample_sheet)
  text <- scan_table(path, encoding, worksheet)
  family <- any(matches(text$aside, "^!sample_table_begin"))
  if (family) soft_family_source(text) else read_table(text, ...)
}
