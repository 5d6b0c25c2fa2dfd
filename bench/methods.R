# Speed, memory and accuracy of infer_granger(), infer_coexpression(), infer_entropy() and
# infer_boolean(), on one thread. The false alarm rates are in bench/null.R.
# Usage: Rscript bench/methods.R [pattern of section names]

source("bench/common.R")
options(tempoGRN.threads = 1)

dream4_file <- function(size, number) {
  data_file("dream4", sprintf("insilico_size%d_%d_timeseries.tsv", size, number))
}

versus <- function(task, peer, ours, theirs) {
  data.frame(task, seconds = ours, peer, peer_seconds = theirs, times_as_fast = theirs / ours)
}

granger_speed <- function(samples) {
  x <- noise(150, samples)
  # lmtest takes the same time for every pair, so 149 of them stand for all.
  theirs <- 150 * cpu_seconds(for (gene in 2:150) lmtest::grangertest(x[1, ], x[gene, ]))
  ours <- cpu_seconds(infer_granger(x, calibrate = FALSE))
  versus(sprintf("Granger, 150 x %d", samples), "lmtest", ours, theirs)
}

information_speed <- function(x) {
  if (requireNamespace("praznik", quietly = TRUE)) {
    factors <- list2DF(lapply(asplit(quantize(x), 1L), factor))
    versus(
      "MI, 2,000 x 200", "praznik", cpu_seconds(infer_coexpression(x, "mi", calibrate = FALSE)),
      cpu_seconds(praznik::miMatrix(factors, threads = 1))
    )
  }
}

speed <- function() {
  x <- noise(2000, 200) + rep(rnorm(200) / 2, each = 2000)
  correlate <- function(method) cpu_seconds(infer_coexpression(x, method, calibrate = FALSE))
  dream <- read_time_course(dream4_file(100, 1))
  boolnet <- boolnet_seconds(dream4_file(100, 1))
  rbind(
    granger_speed(40), granger_speed(200), information_speed(x),
    versus("Pearson, 2,000 x 200", "cor()", correlate("pearson"), cpu_seconds(cor(t(x)))),
    versus(
      "partial, 2,000 x 200", "corpcor", correlate("partial"),
      cpu_seconds(corpcor::pcor.shrink(t(x), verbose = FALSE))
    ),
    versus("GABNI with null, DREAM4 100", "BoolNet", cpu_seconds(infer_boolean(dream)), boolnet),
    versus(
      "GABNI, DREAM4 100", "BoolNet", cpu_seconds(infer_boolean(dream, calibrate = FALSE)), boolnet
    ),
    versus(
      "MIBNI with null, DREAM4 100", "BoolNet", cpu_seconds(infer_boolean(dream, "mibni")), boolnet
    )
  )
}

agreement <- function() {
  x <- as.matrix(read_time_course(dream4_file(10, 1)))
  joined <- time_course(x, time = seq_len(ncol(x)), series = rep(1, ncol(x)))
  do.call(rbind, lapply(1:4, function(lag) {
    net <- infer_granger(joined, lag, calibrate = FALSE)
    edges <- edge_list(net, all = TRUE)
    peer <- function(a, b) lmtest::grangertest(x[a, ], x[b, ], lag)$`Pr(>F)`[2L]
    error <- max(abs(edges$p_value / mapply(peer, edges$regulator, edges$target) - 1))
    p <- edge_matrix(net, "p_value")
    data.frame(
      lag, largest_relative_error = format(error, digits = 2),
      G1_G2 = sprintf("%.4f", p["G1", "G2"]), G2_G1 = sprintf("%.4f", p["G2", "G1"])
    )
  }))
}

# CPU seconds and the peak memory of a whole R process. Linux only.
in_own_process <- function(task, x, call) {
  callr::r(function(task, x, call) {
    options(tempoGRN.threads = 1)
    time <- system.time(suppressMessages(eval(call, list(x = x), asNamespace("tempoGRN"))))
    peak <- grep("VmHWM", readLines("/proc/self/status"), value = TRUE)
    data.frame(
      data = task, call = deparse(call), seconds = sum(time[1:2]),
      peak_gb = as.numeric(gsub("\\D", "", peak)) * 1024 / 1e9
    )
  }, list(task, x, call))
}

memory <- function() {
  calls <- expression(infer_granger(x, calibrate = FALSE), infer_granger(x))
  do.call(rbind, lapply(calls, in_own_process, task = "5,000 x 40", x = noise(5000, 40)))
}

genome <- function() {
  x <- suppressMessages(read_time_course(data_file("spellman", "spellman.txt")))
  calls <- expression(
    infer_granger(x), infer_granger(x, conditional = TRUE), infer_coexpression(x),
    infer_coexpression(x, "mi"), infer_coexpression(x, "partial"), infer_entropy(x),
    infer_entropy(x, "transfer"), infer_boolean(x, "mibni"), infer_boolean(x)
  )
  do.call(rbind, lapply(calls, in_own_process, task = "Spellman", x = x))
}

# Per target, the errors of every chromosome, and its number of inputs.
all_chromosomes <- function(course) {
  states <- quantize(course)
  series <- sample_table(course)$series
  to <- which(c(FALSE, series[-1L] == series[-length(series)]))
  bits <- as.matrix(expand.grid(rep(list(0:1), nrow(states))))
  patterns <- bits %*% (states[, to - 1L] * 2^(seq_len(nrow(states)) - 1))
  errors <- apply(patterns, 1L, function(pattern) {
    ones <- rowsum(t(states[, to]), pattern)
    colSums(pmin(ones, rowsum(1 - t(states[, to]), pattern)))
  })
  list(error_rates = errors / length(to), inputs = rowSums(bits))
}

optimum <- function() {
  courses <- lapply(dream4_file(10, 1:5), read_time_course)
  enumerated <- lapply(courses, all_chromosomes)
  share <- function(start, gamma) {
    mean(replicate(10, unlist(Map(function(course, all) {
      net <- infer_boolean(course, start = start, gamma = gamma, calibrate = FALSE)
      gamma <- net$details$gamma
      rules <- rule_table(net)
      found <- gamma * (1 - rules$accuracy) + lengths(lapply(net$rules, `[[`, "predictors"))
      found < apply(gamma * t(all$error_rates) + all$inputs, 2L, min)[rules$target] + 1e-9
    }, courses, enumerated))))
  }
  gammas <- list(default = NULL, `10` = 10, `100` = 100, `1000` = 1000)
  data.frame(
    gamma = names(gammas), search_start = vapply(gammas, share, 0, start = "search"),
    random_start = vapply(gammas, share, 0, start = "random")
  )
}

# Mean edge F1 over ten networks of 30 genes, each with 1 to `inputs` regulators.
planted_f1 <- function(inputs, rules, transitions, series, flips, methods) {
  rowMeans(replicate(10, {
    network <- simulate_network(30, "random", in_degree = (inputs + 1) / 2, max_in_degree = inputs)
    x <- suppressMessages(simulate_time_course(
      network, "boolean", samples = transitions / series + 1, series = series, rules = rules,
      process_noise = flips, measurement_noise = 0
    ))
    f1 <- function(infer) assess_structure(suppressMessages(infer(x)), true_network(x))$f1
    vapply(methods, f1, 0)
  }))
}

planted_table <- function(designs, methods) {
  cbind(designs, do.call(rbind, .mapply(planted_f1, designs, list(methods = methods))))
}

planted <- function() {
  designs <- expand.grid(
    series = c(20, 5), rules = c("signed", "random"), inputs = c(4, 6, 8), transitions = 200,
    flips = 0, stringsAsFactors = FALSE
  )
  planted_table(designs, list(
    gabni = function(x) infer_boolean(x, calibrate = FALSE),
    random_start = function(x) infer_boolean(x, start = "random", calibrate = FALSE),
    mibni = function(x) infer_boolean(x, "mibni", calibrate = FALSE),
    causation = function(x) infer_entropy(x, calibrate = FALSE)
  ))
}

# The default gamma against fixed prices: the transitions that an input must put right.
gamma_choice <- function() {
  designs <- expand.grid(
    flips = c(0, 0.05, 0.1), transitions = c(40, 200, 1000), series = 10, rules = "random",
    inputs = 4, stringsAsFactors = FALSE
  )
  at_price <- function(price) {
    function(x) infer_boolean(x, gamma = (ncol(x) - 10) / price, calibrate = FALSE)
  }
  planted_table(designs, c(
    default = function(x) infer_boolean(x, calibrate = FALSE),
    lapply(c(`0.5` = 0.5, `1.5` = 1.5, `3` = 3, `6` = 6), at_price)
  ))
}

sections <- list(
  speed = speed, agreement = agreement, memory = memory, optimum = optimum, planted = planted,
  gamma = gamma_choice, genome = genome
)
for (name in grep(c(commandArgs(TRUE), ".")[1L], names(sections), value = TRUE)) {
  set.seed(1)
  cat("\n##", name)
  show_table(sections[[name]]())
}
