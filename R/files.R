# Calls `write(path)` on a new file beside `file` and then renames it, so that a failed write
# leaves the old file whole. The new file has the same extension.
write_atomically <- function(file, write) {
  file <- normalizePath(file, mustWork = FALSE)
  draft <- tempfile(".draft-", dirname(file), paste0(".", tools::file_ext(file)))
  on.exit(unlink(draft))
  refuse <- function(cause = NULL) {
    fail("write", c(
      "{.file {file}} cannot be written.",
      i = "Check that its folder exists, that you may write there and that the disk has room."
    ), parent = cause)
  }
  if (dir.exists(file) || !file.create(draft, showWarnings = FALSE)) refuse()
  withCallingHandlers(write(draft), error = function(e) {
    if (!inherits(e, "tempoGRN_error")) refuse(e)
  })
  if (file.exists(file)) Sys.chmod(draft, file.mode(file), use_umask = FALSE)
  if (!suppressWarnings(file.rename(draft, file))) refuse()
  invisible(file)
}
