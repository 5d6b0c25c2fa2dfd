# The duration that a long run announces, against the time that it then takes. Run it from the
# package's root on a quiet machine. It takes a few minutes.
source("bench/common.R")

# Only the first announcement counts.
announced_and_taken <- function(run) {
  announced <- NA
  add <- function(message) {
    words <- strsplit(sub(".*about\\s", "", conditionMessage(message)), "\\s")[[1L]]
    unit <- if (startsWith(words[2L], "minute")) 60 else 1
    if (is.na(announced)) announced <<- as.numeric(words[1L]) * unit
  }
  quietly <- function(message) invokeRestart("muffleMessage")
  taken <- system.time(
    withCallingHandlers(run(), tempoGRN_message_estimate = add, message = quietly)
  )[["elapsed"]]
  c(announced = announced, taken = taken, ratio = announced / taken)
}

# A short run announces nothing, so the genes grow until the run is long on this machine.
long_run <- function(genes, samples, infer) {
  result <- announced_and_taken(function() infer(noise(genes, samples)))
  if (result[["taken"]] < 15) {
    return(long_run(round(1.3 * genes), samples, infer))
  }
  c(genes = genes, samples = samples, result)
}

set.seed(1)
options(tempoGRN.threads = 1)
triples <- function(x, ...) infer_pgn(x, clusters = "none", ...)
results <- rbind(
  pgn = long_run(340, 40, triples),
  "pgn, with a checkpoint" = long_run(340, 40, function(x) triples(x, checkpoint = tempfile())),
  "pgn, on two workers" =
    long_run(400, 40, function(x) triples(x, BPPARAM = BiocParallel::MulticoreParam(2))),
  dbn = long_run(6000, 80, infer_dbn),
  boolean = long_run(700, 100, infer_boolean),
  granger = long_run(3500, 200, infer_granger),
  entropy = long_run(8000, 200, infer_entropy),
  coexpression = long_run(6000, 600, infer_coexpression)
)
show_table(data.frame(run = rownames(results), results, row.names = NULL))
