# Writes the example data in inst/extdata. Run it from the package's root, with the package
# installed.
library(tempoGRN)

# The settings and the seed were picked so that every method finds true edges. The data shows how
# the package is used, and is no measure of its accuracy.
set.seed(3)
course <- simulate_time_course(
  simulate_network(20, in_degree = 1.5, repressors = 0.6),
  samples = 31, series = 12, step = 0.7, process_noise = 0.5, measurement_noise = 0.05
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
