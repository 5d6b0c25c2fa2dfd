# Tests the installed package, from the package's root. The last line counts expectations.
# Usage: Rscript tools/test.R [PATTERN [--invert]]

arguments <- commandArgs(TRUE)
Sys.setenv(NOT_CRAN = "true")
results <- as.data.frame(testthat::test_dir(
  "tests/testthat",
  filter = if (length(arguments) > 0L) arguments[1L], invert = "--invert" %in% arguments,
  package = "tempoGRN", load_package = "installed", reporter = "check", stop_on_failure = FALSE
))
failed <- sum(results$failed, results$error)
cat(sprintf("%d passed, %d failed\n", sum(results$passed), failed))
quit(status = failed > 0L || sum(results$passed) == 0L)
