# A file as UTF-8 bytes, whether it is plain or compressed, and where its lines are.

MAX_FILE_BYTES <- 2e9
CHUNK_BYTES <- 2^18

read_lines <- function(file, encoding = "UTF-8") {
  line_text(index_lines(file, encoding))
}

read_bytes <- function(file) {
  connection <- blame_file(file, gzfile(file, "rb"))
  on.exit(close(connection))
  chunks <- list(raw())
  while (length(chunk <- blame_file(file, readBin(connection, "raw", CHUNK_BYTES))) > 0L) {
    if (max(file.size(file), length(chunks) * CHUNK_BYTES) > MAX_FILE_BYTES) {
      fail("too_large", c(
        "{.file {file}} holds more than the limit of {MAX_FILE_BYTES / 1e9} GB of text.",
        i = "Load it another way and give the object to {.fn time_course}."
      ))
    }
    chunks[[length(chunks) + 1L]] <- chunk
  }
  bytes <- unlist(chunks)
  # gzfile() takes a broken-off download for a whole one. A whole one ends with its size.
  if (startsWith(file_signature(file), "1f8b") && !identical(bytes[length(bytes)], as.raw(10L))) {
    size <- readBin(utils::tail(readBin(file, "raw", file.size(file)), 4L), 0L, endian = "little")
    if (!isTRUE(size %in% c(0L, length(bytes)))) blame_file(file, stop("Its end is missing."))
  }
  bytes
}

# The value of `code`. If it fails or warns, the file is at fault.
blame_file <- function(file, code) {
  problem <- "{.file {file}} is cut short or damaged, or you may not read it."
  refuse <- function(cause) fail("file", c(problem, i = "Fetch or save it again."), parent = cause)
  tryCatch(code, error = refuse, warning = refuse)
}

# The first four bytes, in hexadecimal.
file_signature <- function(file) {
  readable <- !dir.exists(file) && file.access(file, 4L) == 0L
  paste(if (readable) readBin(file, "raw", 4L), collapse = "")
}

# Zero bytes, which some instruments pad with, say nothing.
read_utf8 <- function(file, encoding) {
  bytes <- read_bytes(file)
  if (encoding != "UTF-8") {
    unknown <- function(e) refuse_argument(encoding, "encoding", "a name from iconvlist()")
    bytes <- tryCatch(iconv(list(bytes), encoding, "UTF-8", toRaw = TRUE)[[1L]], error = unknown)
  }
  zeros <- grepRaw(as.raw(0L), bytes %||% refuse_encoding(file), fixed = TRUE, all = TRUE)
  if (length(zeros) > 0L) bytes[-zeros] else bytes
}

refuse_encoding <- function(file) {
  fail("encoding", c(
    "{.file {file}} is not text in the expected encoding.",
    i = "Give its {.arg encoding} (often {.val windows-1252}, or {.val UTF-16} for Excel's Unicode
         text), or save it as UTF-8."
  ))
}

# The `lines` of a file: each one's `number` and the fields of src/input/lines.h. Plain UTF-8 stays
# on disk, since holding it would set off garbage collections that take half as long as parsing it.
# Any other file, which a zero byte gives away if it is compressed, is held as UTF-8 `bytes`.
index_lines <- function(file, encoding, bytes = NULL) {
  plain <- is.null(bytes) && encoding == "UTF-8" && file.size(file) <= MAX_FILE_BYTES
  lines <- if (plain) .Call(call_index_lines, file, as.integer(file.size(file)))
  if (is.null(lines)) bytes <- bytes %||% read_utf8(file, encoding)
  lines <- lines %||% .Call(call_index_lines, bytes, length(bytes))
  list(file = file, bytes = bytes, lines = c(lines, list(number = seq_along(lines$start))))
}

keep_lines <- function(text, rows) {
  replace(text, "lines", list(lapply(text$lines, `[`, rows)))
}

# Some lines, each followed by the byte `end`.
line_bytes <- function(text, rows, end) {
  whole <- text$bytes %||% text$file
  .Call(call_copy_spans, whole, text$lines$start[rows], text$lines$size[rows], end) %||%
    blame_file(text$file, stop("It changed while it was read."))
}

line_text <- function(text, rows = TRUE) {
  lines <- readBin(line_bytes(text, rows, 0L), "character", length(text$lines$size[rows]))
  if (all(validUTF8(lines))) `Encoding<-`(lines, "UTF-8") else refuse_encoding(text$file)
}
