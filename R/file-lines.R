# A file as lines of UTF-8 text, whether it is plain, compressed or a spreadsheet.

MAX_FILE_BYTES <- 2e9

read_lines <- function(file, encoding = "UTF-8") {
  decode_lines(read_bytes(file), encoding, file)
}

is_utf8 <- function(encoding) {
  toupper(encoding) %in% c("UTF-8", "UTF8")
}

# Unless the bytes are the `whole` file, their last line is cut and is left out.
decode_lines <- function(bytes, encoding, file, whole = TRUE) {
  if (!is_utf8(encoding)) {
    bytes <- tryCatch(
      iconv(list(bytes), encoding, "UTF-8", toRaw = TRUE)[[1L]],
      error = function(e) refuse_argument(encoding, "encoding", "a name from iconvlist()")
    )
  }
  lines <- if (!is.null(bytes)) tryCatch(split_lines(bytes), error = function(zero_byte) NULL)
  if (!whole) lines <- utils::head(lines, -1L)
  if (is.null(lines) || !all(validUTF8(lines[Encoding(lines) == "UTF-8"]))) {
    fail("encoding", c(
      "{.file {file}} is not {encoding} text.",
      i = "Give its {.arg encoding}: often {.val windows-1252}, or {.val UTF-16} for Excel's
           Unicode text."
    ))
  }
  if (isTRUE(startsWith(lines[1L], "\ufeff"))) lines[1L] <- substring(lines[1L], 2L, MAX_FILE_BYTES)
  lines
}

read_bytes <- function(file) {
  refuse <- function(cause) {
    fail("file", "{.file {file}} cannot be read: it is damaged or closed to you.", parent = cause)
  }
  connection <- tryCatch(gzfile(file, "rb"), error = refuse, warning = refuse)
  on.exit(close(connection))
  chunks <- list()
  wanted <- file.size(file)
  repeat {
    if (max(wanted, sum(lengths(chunks))) > MAX_FILE_BYTES) {
      fail("too_large", c(
        "{.file {file}} holds more than the limit of {MAX_FILE_BYTES / 1e9} GB of text.",
        i = "Load it another way and give the object to {.fn time_course}."
      ))
    }
    chunk <- tryCatch(readBin(connection, "raw", wanted), error = refuse, warning = refuse)
    if (length(chunk) == 0L) break
    chunks <- c(chunks, list(chunk))
    wanted <- 2^18
  }
  bytes <- if (length(chunks) == 1L) chunks[[1L]] else as.raw(unlist(chunks))
  if (is_cut_gzip(file, bytes)) {
    fail("file", c("{.file {file}} is cut short.", i = "Download or compress it again."))
  }
  bytes
}

# gzfile() takes a broken-off download for a whole one. A whole one ends with its size.
is_cut_gzip <- function(file, bytes) {
  if (!has_magic(file, c(0x1f, 0x8b)) || identical(utils::tail(bytes, 1L), charToRaw("\n"))) {
    return(FALSE)
  }
  size <- utils::tail(readBin(file, "raw", file.size(file)), 4L)
  !isTRUE(readBin(size, "integer", endian = "little") %in% c(0L, length(bytes)))
}

has_magic <- function(file, magic) {
  file.access(file, 4L) == 0L && identical(readBin(file, "raw", length(magic)), as.raw(magic))
}

# Several times as fast as readLines(). Stops at a zero byte, which no text holds.
split_lines <- function(bytes) {
  ends <- c(grepRaw("\n", bytes, fixed = TRUE, all = TRUE), length(bytes) + 1L)
  size <- diff(c(0L, ends)) - 1L
  returns <- size > 0L & bytes[pmax(ends - 1L, 1L)] == charToRaw("\r")
  pieces <- utils::head(c(rbind(size - returns, 1L + returns)), -1L)
  lines <- readChar(bytes, pieces, useBytes = TRUE)
  lines <- lines[seq_along(lines) %% 2L == 1L]
  if (any(grepl("\r", lines, perl = TRUE, useBytes = TRUE))) {
    lines <- unlist(strsplit(paste0(lines, "\r"), "\r", fixed = TRUE, useBytes = TRUE))
  }
  Encoding(lines) <- "UTF-8"
  lines
}

is_workbook <- function(file) {
  has_magic(file, c(0x50, 0x4b, 0x03, 0x04)) || has_magic(file, c(0xd0, 0xcf, 0x11, 0xe0))
}

# A worksheet as tab-separated lines, so that it takes the same road as text.
worksheet_lines <- function(file, worksheet = NULL) {
  need_package("readxl", "to read spreadsheets")
  refuse <- function(cause) {
    fail("file", "{.file {file}} is not a spreadsheet that can be read.", parent = cause)
  }
  names <- tryCatch(readxl::excel_sheets(file), error = refuse)
  if (is.numeric(worksheet)) worksheet <- names[check_count(worksheet, max = length(names))]
  if (!is.null(worksheet)) names <- check_choice(worksheet, names)
  sheets <- tryCatch(error = refuse, lapply(names, function(name) {
    suppressWarnings(readxl::read_excel(
      file, name, readxl::cell_rows(c(1L, NA)),
      col_names = FALSE, col_types = "text", .name_repair = "minimal", progress = FALSE
    ))
  }))
  tables <- which(lengths(sheets) > 1L)
  if (length(tables) > 1L) {
    fail("ambiguous", c(
      "{.file {file}} has tables on several worksheets: {name_some(names[tables])}.",
      i = "Choose one with {.arg worksheet}."
    ))
  }
  columns <- lapply(unname(as.list(sheets[[c(tables, 1L)[1L]]])), function(text) {
    text[is.na(text)] <- ""
    special <- grepl("[\t\r\n\"]", text, perl = TRUE)
    text[special] <- paste0("\"", gsub("\"", "\"\"", gsub("[\t\r\n]+", " ", text[special])), "\"")
    text
  })
  do.call(paste, c(columns, sep = "\t"))
}
