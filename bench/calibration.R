# infer_pgn() with its null: planted networks, power, and time against BoolNet's uncalibrated
# search. Usage: Rscript bench/calibration.R [planted] [power] [time]

source("bench/common.R")
options(tempoGRN.threads = 1)
parts <- commandArgs(TRUE)
wanted <- function(part) length(parts) == 0L || part %in% parts

# 40 genes with up to 3 inputs and 5% flips. Means over `repeats` networks.
planted <- function(samples, series, repeats = 30, topology = "random") {
  set.seed(1)
  rowMeans(replicate(repeats, {
    course <- simulate_time_course(
      simulate_network(40, topology), "boolean", samples, series,
      rules = "random"
    )
    net <- suppressMessages(infer_pgn(course))
    pruned <- assess_structure(prune_network(net), true_network(course))
    unpruned <- assess_structure(net, true_network(course))
    c(
      precision = pruned$precision, recall = pruned$recall,
      unpruned_precision = unpruned$precision, unpruned_recall = unpruned$recall
    )
  }), na.rm = TRUE)
}

if (wanted("planted")) {
  designs <- expand.grid(
    series = c(1, 5, 10, 20), topology = c("random", "scale_free"), stringsAsFactors = FALSE
  )
  scores <- mapply(planted, 100 / designs$series + 1, designs$series, topology = designs$topology)
  show_table(cbind(designs, t(scores)))
}

if (wanted("power")) {
  power <- expand.grid(transitions = c(10, 20, 30, 50, 75, 100, 150, 200), steps = c(Inf, 5))
  power$series <- pmax(1, power$transitions / power$steps)
  samples <- power$transitions / power$series + 1
  power$recall <- mapply(planted, samples, power$series, 20)["recall", ]
  power$design <- ifelse(power$steps == 5, "series of 6 samples, new starts", "one series")
  show_table(power[c("design", "transitions", "recall")])
  library(ggplot2)
  figure <- ggplot(power, aes(transitions, recall, colour = design, shape = design)) +
    geom_line() +
    geom_point(size = 2) +
    scale_colour_manual(values = c("#D55E00", "#0072B2")) +
    ylim(0, 1) +
    labs(x = "Transitions", y = "True edges found at q <= 0.05", colour = NULL, shape = NULL) +
    theme_minimal() +
    theme(legend.position = "bottom")
  ggsave("docs/figures/power.png", figure, width = 6, height = 3.6, dpi = 110, bg = "white")
}

if (wanted("time")) {
  file <- data_file("dream4", "insilico_size100_1_timeseries.tsv")
  dream <- suppressMessages(read_time_course(file))
  spellman <- suppressMessages(read_time_course(data_file("spellman", "spellman.txt")))
  seconds <- c(
    "BoolNet, DREAM4 size 100" = boolnet_seconds(file),
    "infer_pgn(), DREAM4 size 100" = cpu_seconds(infer_pgn(dream)),
    "DREAM4 on two threads (elapsed)" = cpu_seconds(infer_pgn(dream, threads = 2), "elapsed"),
    "infer_pgn(clusters = 100), Spellman" = cpu_seconds(infer_pgn(spellman, clusters = 100)),
    "the same on two threads (elapsed)" =
      cpu_seconds(infer_pgn(spellman, clusters = 100, threads = 2), "elapsed")
  )
  show_table(data.frame(call = names(seconds), seconds = seconds, ratio = seconds[1L] / seconds))
}
