# Repeats the experiment of Jacomini et al. (2017) for vignettes/pgn-experiment.Rmd, and writes the
# means over ten repeats to inst/extdata/pgn_experiment.csv. Takes about half an hour on one core.

library(tempoGRN)
options(tempoGRN.threads = 1)
source(system.file("experiments", "pgn-trial.R", package = "tempoGRN"))

grid <- expand.grid(
  k = c("20", "30", "40", "50", "100", "none"), criterion = c("cod", "mi"), series = c(1, 3),
  genes = c(100, 1000), stringsAsFactors = FALSE
)
# 100 clusters of 100 genes are no clustering.
grid <- grid[!(grid$genes == 100 & grid$k == "100"), ]
grid <- grid[!(grid$series == 3 & grid$genes == 1000 & grid$k == "none"), ]

rows <- lapply(split(grid, seq_len(nrow(grid))), function(case) {
  # Held-out accuracy costs six more searches, which the largest case does on a sample of targets.
  assessed <- if (case$genes == 1000 && case$k == "none") 64 else case$genes
  trials <- vapply(1:10, function(seed) {
    pgn_trial(seed, case$genes, case$series, case$k, case$criterion, assessed)
  }, numeric(7))
  cbind(case, t(rowMeans(trials)), training_sd = sd(trials["training", ]))
})
results <- do.call(rbind, rows)
numbers <- vapply(results, is.double, NA)
results[numbers] <- signif(results[numbers], 4)
write.csv(results, "inst/extdata/pgn_experiment.csv", row.names = FALSE)
