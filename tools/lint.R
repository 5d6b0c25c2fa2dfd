# Runs lintr from the package's root, on all R code or on the files that are named.

files <- commandArgs(TRUE)
if (length(files) == 0L) {
  folders <- c("R", "tests", "bench", "tools", "data-raw", "vignettes", ".ci")
  files <- list.files(folders, "\\.R(md)?$|^generate$", full.names = TRUE, recursive = TRUE)
}

# The check for unknown names must see what the code sees when it runs.
library(tempoGRN)
library(testthat)
shared <- attach(NULL, name = "shared code")
for (file in Sys.glob(c("tests/testthat/helper*.R", "bench/common.R"))) sys.source(file, shared)

cores <- if (.Platform$OS.type == "unix") max(1L, parallel::detectCores(), na.rm = TRUE) else 1L
lint <- lintr::lint # Loads lintr before the fork, and so its print method.
lints <- parallel::mclapply(files, lint, mc.cores = cores)
for (found in lints[lengths(lints) > 0L]) print(found)
quit(status = any(lengths(lints) > 0L))
