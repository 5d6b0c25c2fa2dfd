#' Boolean networks by MIBNI and GABNI
#'
#' Finds a logical rule for each target's next level (low or high), with more regulators, or
#' *inputs*, than the exhaustive search of [infer_pgn()] can reach. MIBNI is a quick search by
#' mutual information, and GABNI a wider one by a genetic algorithm. A rule's dynamic consistency
#' `C` is the share of transitions that it gets right.
#'
#' @inheritParams inference
#' @param method The search:
#' * `"mibni"` (Barman and Kwon 2017) adds inputs by mutual information less redundancy, and swaps
#'   them while `C` rises. Its rules are an AND or an OR of signed inputs; with three levels, one
#'   pattern against all others.
#' * `"gabni"` (Barman and Kwon 2018) goes on with a genetic algorithm over sets of `k` inputs,
#'   whose rules are any truth table. The fitness is `1 / ((1 - C) * gamma + k)`.
#' @param start How `"gabni"` starts. `"search"` seeds the population with MIBNI's set and the
#'   exhaustive search's best sets, each improved by local search, which also finishes the result.
#'   `"random"` is the published procedure: a random population, only where MIBNI's `C` is under 1.
#' @param gamma Number above 0: an input must raise `C` by `1 / gamma` to earn its place. `NULL`
#'   sets it from the noise in the data, so that an input must put right `0.5 + 0.85 * sqrt(E)`
#'   transitions. `E` is the lower quartile of the errors that rules of up to four inputs leave, on
#'   up to 50 targets. So on exact data every error counts, and on noisy data rules stay small.
#' @param max_inputs Whole number up to 16, or 10 with three levels: the most inputs of a rule.
#'   `NULL` means 10, or 6 with three levels.
#' @param max_candidates Whole number. A target with more candidates searches only this many: those
#'   of highest transfer entropy, the seeds and its own past. A note says so.
#' @param population,generations Whole numbers: the number of chromosomes, from 4 to 500, and the
#'   most generations, up to 2,000. The algorithm stops when the best fitness has not risen for a
#'   fifth of `generations`.
#' @param quantization,levels The method and the number of levels, 2 or 3, of [quantize()]. For a
#'   cut at 0.5, use `quantization = "threshold"`.
#'
#' @section The genetic algorithm:
#' Two parents are drawn by a roulette wheel on the fitness, rescaled to run from 1 to 4. Their two
#' children keep the shared bits and divide the rest. Mutation clears a bit in half of the children
#' and sets one in half. A child replaces its parent if it is fitter and new to the population.
#'
#' The exhaustive search seeds with sets of three up to about 200 genes, and with pairs up to about
#' 1,000.
#'
#' @return A [gene_network] with rules: see [rule_table()], whose `score` is `C`, and
#'   [truth_table()], which shows `-` for a tie and `*` for an unseen pattern. The rules' edges are
#'   selected, whatever their q-values; [prune_network()] keeps those that beat chance.
#'
#' An edge's `score` is the consistency that the rule loses without it. Pairs outside the rules
#' follow in the order of their transfer entropy, with scores under the worth of one transition and
#' a p-value of 1. The null of [calibration] repeats the whole search.
#'
#' `net$details` holds `dynamic_accuracy`, the mean of `C`; `gamma`; and `fitness`, a data frame of
#' `target`, `generation`, and the `best` and `mean` fitness, where the genetic algorithm ran.
#' @export
#' @examples
#' x <- matrix(rbinom(6 * 100, 1, 0.5), 6, dimnames = list(LETTERS[1:6], NULL))
#' x["F", -1] <- x["A", -100] & x["B", -100] | xor(x["C", -100], x["D", -100])
#' net <- infer_boolean(x, targets = "F")
#' rule_table(net)
#' net$details$dynamic_accuracy
infer_boolean <- function(x, method = c("gabni", "mibni"), start = c("search", "random"),
                          gamma = NULL, max_inputs = NULL, max_candidates = 200, population = 30,
                          generations = 100, quantization = "zscore", levels = 2,
                          regulators = NULL, targets = NULL, prior = NULL, calibrate = TRUE,
                          threads = NULL, BPPARAM = NULL, checkpoint = NULL) { # nolint
  levels <- check_count(levels, 2L, 3L)
  settings <- list(
    method = check_choice(method, c("gabni", "mibni")),
    start = check_choice(start, c("search", "random")),
    gamma = if (!is.null(gamma)) check_number(gamma, 1e-6, 1e12),
    max_inputs = if (!is.null(max_inputs)) check_count(max_inputs, max = MAX_INPUTS[levels - 1L]),
    max_candidates = check_count(max_candidates), population = check_count(population, 4L, 500L),
    generations = check_count(generations, max = 2000L),
    quantization = check_quantization(quantization), levels = levels
  )
  job <- start_inference(
    "boolean", x, settings, regulators, targets, prior, calibrate, threads, BPPARAM, checkpoint
  )
  job <- quantize_job(job, settings$quantization, levels)
  steps <- transitions(job$course)
  problem <- boolean_problem(job, steps)
  genetic <- settings$method == "gabni"
  if (genetic) problem$gamma <- settings$gamma %||% default_gamma(job, steps)
  job <- note_boolean_screen(job, problem)
  scanned <- scan_boolean(job, problem)
  edges <- pool_edges(job, scanned$blocks, scanned$null, weigh = TRUE)
  rules <- boolean_rules(job, edges)
  net <- finish_rule_inference(
    job, name_duplicates(edges, job), rules,
    title = paste("Boolean network by", toupper(settings$method)), score_name = "consistency lost",
    details = list(
      gamma = if (genetic) problem$gamma, fitness = fitness_history(scanned$blocks, job$targets)
    )
  )
  class(net) <- c("boolean_network", class(net))
  if (job$calibrate) net$details$chance <- chance_accuracy(job, problem$gamma)
  with_dynamic_accuracy(net)
}

CHANCE_TARGETS <- 100L

# The training accuracy of the same search on decoupled genes, for a sample of the targets.
chance_accuracy <- function(job, gamma) {
  job$course <- decoupled_course(job$course, job$null)
  job$targets <- spread_evenly(job$targets, CHANCE_TARGETS)
  job$prior <- prior_for_job(job)
  job$seed <- with_seed(job$seed, draw_seed())
  job <- add_states(
    job, train_quantizer(job$course$values, job$settings$quantization, job$settings$levels)
  )
  problem <- boolean_problem(job, transitions(job$course))
  problem$gamma <- gamma
  accuracy <- suppressMessages(searched_accuracy(job, problem), classes = "tempoGRN_message")
  stats::setNames(accuracy, job$targets)
}
