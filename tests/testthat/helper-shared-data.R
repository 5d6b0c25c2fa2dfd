# The public data sets are not part of the package. They are looked for in the folder that
# TEMPOGRN_DATA names, else in shared/data beside the checkout.
shared_file <- function(...) {
  folder <- Sys.getenv("TEMPOGRN_DATA", testthat::test_path("..", "..", "..", "shared", "data"))
  testthat::skip_if_not(dir.exists(folder), "the public data sets are absent")
  file.path(folder, ...)
}
