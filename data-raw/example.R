# Writes the example data in inst/extdata. Run it from the package's root, with the package
# installed.
library(tempoGRN)

set.seed(1)
course <- simulate_time_course(
  simulate_network(20),
  samples = 21, series = 8, inputs = 0.25, process_noise = 0.3, measurement_noise = 0.05
)

# The DREAM layout: time in rows, and a blank line before each series.
samples <- sample_table(course)
rows <- apply(rbind(samples$time, signif(as.matrix(course), 3)), 2, paste, collapse = "\t")
header <- paste(c("Time", rownames(as.matrix(course))), collapse = "\t")
breaks <- ifelse(duplicated(samples$series), "", "\n")
writeLines(c(header, paste0(breaks, rows)), "inst/extdata/example_timeseries.tsv")

utils::write.table(
  edge_list(true_network(course))[c("regulator", "target", "sign")],
  "inst/extdata/example_network.tsv",
  sep = "\t", quote = FALSE, row.names = FALSE
)
