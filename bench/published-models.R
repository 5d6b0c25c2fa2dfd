# An outside check: BoolNet simulates six published Boolean models, infer_pgn() infers them back,
# and BoolNet finds the attractors of both. Run it from the package's root.
source("bench/common.R")

SERIES <- 60L
POINTS <- 6L
REPEATS <- 3L

# Constant genes start at random too: a gene that never changes could not be seen to regulate.
simulate_series <- function(model, noise) {
  model$fixed[] <- -1
  lapply(seq_len(SERIES), function(number) {
    states <- matrix(stats::rbinom(length(model$genes), 1L, 0.5), length(model$genes), POINTS)
    for (step in 2:POINTS) states[, step] <- BoolNet::stateTransition(model, states[, step - 1L])
    flipped <- stats::runif(length(states)) < noise
    matrix(as.numeric(xor(states, flipped)), ncol = POINTS, dimnames = list(model$genes, NULL))
  })
}

# Each attractor as its sorted states. The SAT search finds them all, also in 53 genes.
attractors <- function(model) {
  found <- BoolNet::getAttractors(model, method = "sat.exhaustive")
  vapply(seq_along(found$attractors), function(number) {
    states <- BoolNet::getAttractorSequence(found, number)
    paste(sort(do.call(paste0, states)), collapse = " ")
  }, "")
}

recovery <- function(file, noise, size) {
  model <- BoolNet::loadNetwork(file)
  true_attractors <- attractors(model)
  rowMeans(replicate(REPEATS, {
    net <- suppressMessages(
      infer_pgn(simulate_series(model, noise), size = size, calibrate = noise > 0)
    )
    if (noise > 0) net <- prune_network(net)
    change <- table(compare_networks(file, net)$change)
    shared <- change[["kept"]] + change[["flipped"]]
    found <- attractors(as_boolnet(net))
    c(
      genes = length(model$genes), edges = shared + change[["lost"]],
      edge_recall = shared / (shared + change[["lost"]]),
      edge_precision = shared / (shared + change[["gained"]]),
      attractors = length(true_attractors), recovered = mean(true_attractors %in% found),
      spurious = sum(!found %in% true_attractors)
    )
  }))
}

set.seed(1)
files <- list.files(data_file("boolean"), full.names = TRUE)
settings <- data.frame(size = c(3L, 5L, 3L), noise = c(0, 0, 0.02))
for (row in seq_len(nrow(settings))) {
  setting <- settings[row, ]
  cat(sprintf(
    "\n%d series of %d points, size = %d, %g%% of values flipped%s; means of %d repeats\n",
    SERIES, POINTS, setting$size, 100 * setting$noise, if (setting$noise > 0) ", pruned" else "",
    REPEATS
  ))
  results <- t(vapply(files, recovery, double(7L), setting$noise, setting$size))
  show_table(data.frame(model = sub("\\.bnet$", "", basename(files)), results, row.names = NULL))
}
