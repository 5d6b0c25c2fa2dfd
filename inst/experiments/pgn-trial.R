# One repeat of the experiment of Jacomini et al. (2017): a scale-free network with mean in-degree
# 3, series of 40 samples from Hill kinetics, and the search over triples of k representatives.
# Held-out and coin-flip accuracy are taken on `assessed` of the targets.
pgn_trial <- function(seed, genes, series, k, criterion, assessed = genes) {
  set.seed(seed)
  network <- tempoGRN::simulate_network(genes, in_degree = 3)
  course <- tempoGRN::simulate_time_course(network, samples = 40, series = series)
  infer <- function(x, targets = NULL) {
    clusters <- if (k == "none") k else as.integer(k)
    tempoGRN::infer_pgn(x, criterion, clusters = clusters, targets = targets, calibrate = FALSE)
  }
  accuracy <- function(net) mean(tempoGRN::rule_table(net)$accuracy)
  seconds <- sum(system.time(net <- infer(course))[1:2])
  targets <- sample(rownames(course), assessed)
  dynamics <- tempoGRN::assess_dynamics(if (assessed < genes) infer(course, targets) else net)
  coins <- replicate(series, simplify = FALSE, {
    matrix(stats::rbinom(genes * 40, 1, 0.5), genes, dimnames = list(rownames(course), NULL))
  })
  edges <- tempoGRN::assess_structure(net, network)
  c(
    training = accuracy(net), held_out = mean(dynamics$held_out),
    persistence = mean(dynamics$persistence), coin_flips = accuracy(infer(coins, targets)),
    precision = edges$precision, recall = edges$recall, seconds = seconds
  )
}
