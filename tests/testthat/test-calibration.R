course_of_lengths <- function(lengths, ...) {
  response <- 5 * noise_matrix(3, max(lengths))
  series <- lapply(lengths, function(count) noise_matrix(3, count) + response[, seq_len(count)])
  suppressMessages(time_course(series, ...))
}

test_that("replicates trade places at equal times, and a lone series is shifted within itself", {
  set.seed(1)
  for (case in list(c(2, 1), c(3, 2), c(4, 9), c(6, 20))) {
    course <- course_of_lengths(rep(6, case[1]))
    to <- transitions(course)$to
    moves <- null_moves(course, to)
    expect_equal(ncol(unique(moves, MARGIN = 2)), case[2])
    expect_true(all(moves != row(moves) & apply(moves, 2, sort) == row(moves)))
    expect_true(all(course$samples$time[to[moves]] == course$samples$time[to]))
  }
  course <- course_of_lengths(40)
  moves <- null_moves(course, transitions(course)$to)
  expect_identical(dim(moves), c(39L, 20L))
  expect_true(all(diff(moves) %% 39 == 1 & moves[-1, ] != 2:39))
})

test_that("replicates without a shared response are shifted too, so two are enough", {
  set.seed(10)
  series <- replicate(2, logic_matrix(50)[1:2, ], simplify = FALSE)
  course <- time_course(series)
  expect_identical(ncol(null_moves(course, transitions(course)$to)), 20L)
  for (infer in list(infer_pgn, infer_granger, infer_entropy, infer_boolean)) {
    expect_identical(edges_into(prune_network(infer(series)), "B")$regulator, "A")
  }
})

test_that("genes that only drift alike give no edge", {
  set.seed(11)
  alarms <- replicate(10, {
    summary(infer_granger(noise_matrix(30, 40) + outer(stats::rnorm(30), 1:40) / 10))$passing > 0
  })
  expect_lte(sum(alarms), 2)
})

test_that("replicates stay within their condition", {
  set.seed(2)
  course <- course_of_lengths(rep(5, 4))
  course$conditions[] <- c("a", "b", "a", "b")
  steps <- transitions(course)
  condition <- course$conditions[steps$series]
  expect_true(all(condition[null_moves(course, steps$to)] == condition))
})

test_that("p-values are the null's tail, to the width of a bin", {
  set.seed(3)
  null <- stats::rexp(5000)
  evidence <- c(stats::rexp(50), max(null))
  tail <- function(at) (1 + colSums(outer(null, at, ">="))) / 5001
  p <- null_p_values(evidence, tally_evidence(null))
  expect_true(all(p >= tail(evidence) - 1e-12 & p <= tail(evidence * 0.995) + 1e-12))
})

test_that("past the null, p-values fall but stay above the true tail", {
  set.seed(8)
  null <- tally_evidence(1 / stats::runif(1000))
  evidence <- 10^(6:9)
  p <- null_p_values(evidence, null)
  expect_true(all(diff(p) < 0 & p[-1] > 1 / evidence[-1]))
  expect_equal(null_p_values(5, tally_evidence(numeric(99))), 0.01)
})

test_that("a lone, certain edge passes under a single move", {
  set.seed(9)
  response <- rbind(response = rep(0:1, length.out = 25))
  series <- replicate(2, rbind(logic_matrix(25)[-(3:6), ], response), simplify = FALSE)
  net <- infer_pgn(series, self_loops = FALSE)
  expect_identical(edge_names(edge_list(prune_network(net))), "A -> B")
})

test_that("noise is fitted perfectly but gives no edge, and the summary says so", {
  set.seed(4)
  net <- infer_pgn(noise_matrix(50, 12))
  expect_gt(summary(net)$accuracy, 0.99)
  expect_identical(summary(net)$passing, 0L)
  shown <- paste(utils::capture.output(print(net)), collapse = " ")
  expect_match(
    shown, "No edge between two genes beats chance.*chance +fits +about +as +well.*regulators"
  )
  expect_identical(nrow(edge_list(prune_network(net))), 0L)
})

test_that("a response that replicates share is not taken for regulation", {
  set.seed(5)
  alarms <- replicate(20, {
    response <- 3 * t(apply(noise_matrix(15, 10), 1, cumsum))
    summary(infer_pgn(replicate(4, response + noise_matrix(15, 10), simplify = FALSE)))$passing > 0
  })
  expect_lte(sum(alarms), 3)
})

test_that("pruning keeps the planted edges, and refits the rules", {
  set.seed(6)
  course <- simulate_time_course(25, "boolean", samples = 16, series = 10)
  net <- quiet_pgn(course)
  pruned <- prune_network(net)
  scores <- assess_structure(pruned, true_network(course))
  expect_gt(scores$precision, 0.9)
  expect_gt(scores$recall, 0.85)
  expect_lt(assess_structure(net, true_network(course))$precision, scores$precision)
  expect_setequal(edge_names(rule_edges(pruned$rules, 2)), edge_names(edge_list(pruned)))
  to <- transitions(course)$to
  right <- predict(pruned)[, to - 1] == quantize(course)[, to]
  expect_equal(rule_table(pruned)$accuracy, unname(rowMeans(right)))
  expect_error(
    prune_network(quiet_pgn(course, calibrate = FALSE)), class = "tempoGRN_error_not_calibrated"
  )
})

test_that("pruning reduces what is left of a set", {
  set.seed(7)
  net <- infer_pgn(logic_matrix(), targets = "F", imp_threshold = 0.5)
  expect_setequal(edge_list(net)$regulator, c("A", "E"))
  net$edges$q_value[net$genes[net$edges$regulator] == "E"] <- 1
  expect_identical(rule_table(prune_network(net))$rule, "0")
})

test_that("with many targets the searches share out the moves, and p-values stay fair", {
  withr::local_seed(11)
  x <- noise_matrix(4200, 30)
  x["G9", -1L] <- 0.4 * x["G9", -1L] + x["G1", -30L]
  regulators <- paste0("G", 1:4)
  dbn <- edge_list(infer_dbn(x, regulators = regulators), all = TRUE)
  expect_gt(mean(dbn$p_value < 0.1), 0.02)
  expect_lt(mean(dbn$p_value < 0.1), 0.105)
  expect_identical(edge_names(dbn[dbn$q_value <= 0.05, ]), "G1 -> G9")
  mibni <- edge_list(suppressMessages(infer_boolean(x, "mibni", regulators = regulators)), TRUE)
  expect_gt(mean(mibni$p_value < 0.1), 0.06)
  expect_lt(mean(mibni$p_value < 0.1), 0.105)
})
