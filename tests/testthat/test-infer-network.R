experiment <- withr::with_seed(1, module_experiment())
modules <- withr::with_seed(1, module_network(experiment))
unlisted <- experiment$truth[!experiment$truth$target %in% experiment$prior$target, ]

evidence_share <- function(net, kind) {
  net$details$weights$share[net$details$weights$evidence == kind]
}

test_that("known targets find further ones, with their signs, on replicates of one stimulus", {
  judged <- assess_structure(modules, experiment$truth, without_targets = experiment$prior)
  expect_gt(judged$aupr, 0.85)
  expect_gt(judged$recall, 0.33)
  expect_gt(judged$precision, 0.9)
  expect_gt(judged$sign_agreement, 0.95)
  expect_gt(evidence_share(modules, "likeness"), 0.8)
  expect_true(all(pair_values(modules, experiment$prior, "listed")))
  expect_identical(sum(modules$edges$listed), nrow(experiment$prior))
  expect_identical(modules$edges$selected, modules$edges$q_value <= 0.05)
})

test_that("an idle transcript gives few signs where the prior has none", {
  net <- module_network(experiment, experiment$prior[1:2], calibrate = FALSE)
  expect_gt(mean(is.na(pair_values(net, experiment$truth, "sign"))), 0.8)
  expect_false(anyNA(pair_values(modules, experiment$prior, "sign")))
})

test_that("the summary checks the ranking on the prior, beside counting", {
  check <- modules$details$check
  rownames(check) <- check$ranking
  expect_gt(check["all evidence", "auroc"], 0.95)
  expect_equal(check["counting known targets", "auroc"], 0.5)
  expect_equal(check["chance", "aupr"], 1 / 8)
  expect_lt(check["covariation", "aupr"], 0.25)
  verdict <- paste(summary(modules)$verdict, collapse = " ")
  expect_match(verdict, "rests on likeness to known targets")
  expect_match(verdict, sprintf("AUPR %.3f.*merely counting", check["all evidence", "aupr"]))
})

test_that("scores follow the weighted sum of the evidence that was cross-validated", {
  job <- start_network(experiment$course, NULL, NULL, experiment$prior, FALSE, 1L, NULL, NULL)
  problem <- suppressMessages(network_problem(job))
  problem[c("weights", "trust")] <- list(c(dynamics = 0.3, covariation = 0.5, likeness = 2), 1)
  genes <- match(unlisted$target, problem$genes)
  evidence <- block_evidence(problem, genes, 1L)
  terms <- log_odds_terms(problem, genes, evidence$likeness, list(weight = double()))
  sums <- best_sums(terms, Inf)
  found <- replace(evidence$covariation * NA, sums$cell, sums$value)
  evidence[1:2] <- lapply(evidence[1:2], function(x) x[problem$taught, ])
  expected <- weighted_sum(evidence, problem$weights) + problem$counted[problem$taught]
  expect_equal(found[problem$taught, ], expected + qlogis(1.5 / 203))
})

test_that("a listed edge never supports itself", {
  false <- data.frame(regulator = "TF1", target = tail(experiment$prior$target, 1), sign = 1L)
  net <- withr::with_seed(1, module_network(experiment, rbind(experiment$prior, false)))
  expect_true(pair_values(net, false, "listed"))
  expect_gt(pair_values(net, false, "score"), pair_values(modules, false, "score"))
  for (column in c("likeness", "p_value", "dynamics", "covariation")) {
    expect_equal(pair_values(net, false, column), pair_values(modules, false, column))
  }
})

test_that("a gene that is like no known target does not pass for being nearest to some", {
  withr::local_seed(2)
  crowded <- module_experiment(6, 30, idle = 400)
  judged <- assess_structure(module_network(crowded), crowded$truth, without_edges = crowded$prior)
  expect_gt(judged$precision, 0.75)
  expect_gt(judged$recall, 0.6)
})

test_that("a shuffled prior is found to be useless, and adds no passing edge", {
  alone <- withr::with_seed(1, module_network(experiment, NULL))
  runs <- vapply(seq_len(trials(3, 60)), function(seed) {
    prior <- experiment$prior
    prior$target <- withr::with_seed(seed, sample(prior$target))
    net <- withr::with_seed(1, module_network(experiment, prior))
    c(net$details$prior_informative %in% FALSE, sum(net$edges$selected) > sum(alone$edges$selected))
  }, c(NA, NA))
  expect_gte(mean(runs[1, ]), 0.8)
  expect_lt(mean(runs[2, ]), 0.1)
})

test_that("dynamics carry the weight where genes lead each other, whatever a useless prior says", {
  withr::local_seed(2)
  course <- example_course()
  aupr <- function(net) assess_structure(net, true_network(course))$aupr
  net <- infer_network(course)
  expect_gt(evidence_share(net, "dynamics"), 0.9)
  expect_gt(aupr(net), aupr(infer_dbn(course, calibrate = FALSE)) - 0.02)
  judged <- assess_structure(net, true_network(course))
  expect_gt(min(judged$precision, judged$recall + 0.3, judged$sign_agreement), 0.8)
  genes <- rownames(course)
  useless <- data.frame(regulator = sample(genes, 60, TRUE), target = sample(genes, 60, TRUE))
  misled <- infer_network(course, prior = useless, calibrate = FALSE)
  expect_gt(aupr(misled), aupr(net) - 0.02)
  expect_identical(evidence_share(misled, "likeness"), 0)
  expect_match(summary(misled)$verdict, "no better than chance", all = FALSE)
})

test_that("co-variation carries the weight where genes move at once", {
  withr::local_seed(3)
  regulators <- noise_series(6, 30)
  values <- rbind(regulators, regulators[rep(1:6, 10), ] + 0.6 * rnorm(1800))
  rownames(values) <- paste0("G", 1:66)
  net <- infer_network(time_course(values, rep(1:10, 3), rep(1:3, each = 10)), paste0("G", 1:6))
  truth <- data.frame(regulator = paste0("G", 1:6), target = paste0("G", 7:66))
  expect_gt(evidence_share(net, "covariation"), 0.8)
  expect_gt(assess_structure(net, truth)$aupr, 0.9)
  expect_gt(assess_structure(net, truth)$f1, 0.7)
  expect_identical(unique(pair_values(net, truth, "sign")), 1L)
})

test_that("independent genes that share a stimulus give no passing edge and no high score", {
  skip_unless_slow()
  withr::local_seed(4)
  designs <- null_designs[c("drug_once", "four_doses", "sample_shift", "outlier", "stress_counts")]
  alarms <- vapply(rep(designs, 40L), function(design) {
    net <- suppressMessages(infer_network(design(30)))
    has_false_edge(net) || any(net$edges$score >= 0.5)
  }, NA)
  expect_lte(mean(alarms), 0.1)
})

test_that("weights by hand multiply the odds, forbid and require, and change no q-value", {
  pairs <- data.frame(regulator = "TF2", target = c("G001", "G002", "G003", "G004"))
  run <- function(weight) {
    withr::with_seed(1, module_network(experiment, data.frame(pairs, weight)))
  }
  mild <- run(c(2, 0.5, 0, Inf))
  strong <- run(c(200, 0.005, 0, Inf))
  gains <- qlogis(pair_values(strong, pairs, "score")) - qlogis(pair_values(mild, pairs, "score"))
  expect_equal(gains[1:2], log(c(100, 0.01)))
  expect_identical(pair_values(mild, pairs, "listed"), c(TRUE, FALSE, NA, TRUE))
  expect_identical(edge_list(mild)[1L, 1:3], data.frame(pairs[4L, ], score = 1, row.names = NULL))
  expect_identical(mild$edges$q_value, strong$edges$q_value)
  expect_equal(mild$tests, 8 * 199 - 1)
  expect_error(
    module_network(experiment, data.frame(regulator = "G001", target = "G002", weight = Inf)),
    class = "tempoGRN_error_prior"
  )
})

test_that("a regulator needs no expression, and its network prints, plots and exports", {
  values <- as.matrix(experiment$course)
  values <- rbind(values[startsWith(rownames(values), "G"), ], TF1 = 1)
  silent <- experiment
  silent$course <- suppressMessages(time_course(values, rep(0:7, 3), rep(1:3, each = 8)))
  net <- check_network(module_network(silent))
  expect_setequal(net$details$unmeasured, setdiff(experiment$regulators, rownames(silent$course)))
  expect_gt(assess_structure(net, experiment$truth, without_targets = experiment$prior)$aupr, 0.85)
  expect_true(all(is.na(net$edges$covariation), is.na(net$edges$dynamics)))
  expect_output(print(net), "TF")
  expect_identical(nrow(edge_list(prune_network(net, 1))), nrow(net$edges))
  file <- withr::local_tempfile(fileext = ".graphml")
  write_network(net, file)
  expect_identical(assess_structure(read_network(file), net)$f1, 1)
  for (package in c("ggplot2", "graphlayouts")) skip_if_not_installed(package)
  expect_s3_class(ggplot2::ggplot_build(plot(net)), "ggplot_built")
})

test_that("one regulator's targets are set against the genes outside the prior", {
  one <- experiment$prior$regulator == "TF3"
  net <- module_network(experiment, experiment$prior[one, ])
  found <- assess_regulators(net, experiment$truth, without_edges = experiment$prior)
  expect_gt(found$auroc[found$regulator == "TF3"], 0.8)
  passing <- assess_structure(net, experiment$truth, "TF3")
  expect_gt(passing$true_positives, 10)
  expect_gt(passing$precision, 0.7)
})

test_that("edges into other genes than the targets are learnt from", {
  net <- module_network(experiment, targets = unlisted$target, calibrate = FALSE)
  expect_equal(pair_values(net, unlisted, "likeness"), pair_values(modules, unlisted, "likeness"))
})

test_that("a ranking that is cut short keeps the listed and the passing edges", {
  withr::local_options(tempoGRN.max_edges = 200)
  net <- withr::with_seed(1, module_network(experiment))
  expect_lt(nrow(net$edges), 400)
  expect_identical(net$tests, modules$tests)
  expect_identical(sum(net$edges$listed), nrow(experiment$prior))
  expect_identical(assess_structure(net, modules)$f1, 1)
})

test_that("gene order, threads, instruction set and checkpoints change nothing", {
  expected <- edge_list(modules, all = TRUE)
  run <- function(x = experiment, ...) {
    edge_list(withr::with_seed(1, module_network(x, ...)), all = TRUE)
  }
  reversed <- experiment
  reversed$course <- experiment$course[rev(rownames(experiment$course)), ]
  reversed$prior <- experiment$prior[rev(seq_len(nrow(experiment$prior))), ]
  expect_identical(run(reversed, threads = 1), expected)
  withr::local_options(tempoGRN.instruction_set = "baseline")
  folder <- withr::local_tempdir()
  expect_identical(run(checkpoint = folder), expected)
  expect_identical(run(checkpoint = folder), expected)
  expect_error(
    run(prior = experiment$prior[-1L, ], checkpoint = folder),
    class = "tempoGRN_error_checkpoint"
  )
})

test_that("half of a real network predicts the other half", {
  folder <- shared_file("real", "yeast_cycle")
  path <- function(file) file.path(folder, file)
  course <- suppressMessages(
    read_time_course(path("expression.tsv.gz"), samples = path("samples.tsv"))
  )
  truth <- read.delim(path("reference.tsv"))
  prior <- truth[!truth$target %in% readLines(path("held_out.txt")), ]
  net <- suppressMessages(infer_network(
    course, unique(truth$regulator), unique(truth$target), prior,
    calibrate = FALSE
  ))
  judged <- assess_structure(
    net, truth, unique(truth$regulator), unique(truth$target),
    without_targets = prior
  )
  expect_gt(judged$aupr, 0.24)
  expect_gt(judged$regulator_auroc, 0.69)
})
