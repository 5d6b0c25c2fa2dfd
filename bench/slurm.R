# The R side of bench/slurm.sh: each method on Slurm must give what it gives in this process.
library(tempoGRN)

folder <- commandArgs(TRUE)[1L]
set.seed(1)
course <- simulate_time_course(simulate_network(130))

slurm <- function() {
  BiocParallel::BatchtoolsParam(
    workers = 2, cluster = "slurm",
    template = system.file("templates", "slurm-simple.tmpl", package = "batchtools"),
    resources = list(ncpus = 1, walltime = 600, memory = 1000),
    registryargs = BiocParallel::batchtoolsRegistryargs(
      file.dir = tempfile("registry", folder), work.dir = folder
    )
  )
}

run <- function(infer, ...) {
  set.seed(1)
  suppressMessages(infer(course, regulators = rownames(course)[1:20], ...))
}

methods <- sort(grep("^infer_", getNamespaceExports("tempoGRN"), value = TRUE))
results <- do.call(rbind, lapply(methods, function(name) {
  checkpoint <- file.path(folder, name)
  seconds <- system.time(spread <- run(get(name), BPPARAM = slurm(), checkpoint = checkpoint))
  data.frame(
    method = name, identical = identical(spread, run(get(name))),
    stored_blocks = length(list.files(checkpoint, "block")), seconds = round(seconds[["elapsed"]])
  )
}))
print(results, row.names = FALSE)
stopifnot(results$identical)
