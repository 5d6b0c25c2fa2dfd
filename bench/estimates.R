# The duration that a long run announces, against the time that it then takes. Run it from the
# package's root on a quiet machine. It takes a few minutes.
source("bench/common.R")

noise <- function(genes, samples) {
  matrix(stats::rnorm(genes * samples), genes, dimnames = list(paste0("G", seq_len(genes)), NULL))
}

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

set.seed(1)
options(tempoGRN.threads = 1)
runs <- list(
  pgn = function() infer_pgn(noise(340, 40), clusters = "none"),
  "pgn, with a checkpoint" = function() {
    infer_pgn(noise(340, 40), clusters = "none", checkpoint = tempfile())
  },
  "pgn, on two workers" = function() {
    infer_pgn(noise(400, 40), clusters = "none", BPPARAM = BiocParallel::MulticoreParam(2))
  },
  dbn = function() infer_dbn(noise(6000, 80)),
  boolean = function() infer_boolean(noise(700, 100)),
  granger = function() infer_granger(noise(3500, 200)),
  entropy = function() infer_entropy(noise(8000, 200)),
  coexpression = function() infer_coexpression(noise(6000, 600))
)
results <- t(vapply(runs, announced_and_taken, double(3L)))
show_table(data.frame(run = names(runs), results, row.names = NULL))
