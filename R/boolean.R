#' Boolean networks by MIBNI and GABNI
#'
#' Finds a rule for each target's next level, with more inputs than the exhaustive search of
#' [infer_pgn()] can reach. A rule's dynamic consistency `C` is the share of transitions that it
#' gets right.
#'
#' @inheritParams inference
#' @param method The search:
#' * `"mibni"` (Barman and Kwon 2017) adds inputs by mutual information less redundancy, and swaps
#'   them while `C` rises. Its rules are an AND or an OR of signed inputs; with three levels, one
#'   pattern against all others.
#' * `"gabni"` (Barman and Kwon 2018) goes on with a genetic algorithm over sets of `k` inputs, whose
#'   rules are any truth table. The fitness is `1 / ((1 - C) * gamma + k)`.
#' @param start How `"gabni"` starts. `"search"` seeds the population with MIBNI's set and the
#'   exhaustive search's best sets, each improved by local search, which also finishes the result.
#'   `"random"` is the published procedure: a random population, only where MIBNI's `C` is under 1.
#' @param gamma Number above 0: an input must raise `C` by `1 / gamma` to earn its place. `NULL`
#'   sets it from the noise in the data, so that an input must put right `0.5 + 0.85 * sqrt(E)`
#'   transitions. `E` is the lower quartile of the errors that rules of up to four inputs leave, on
#'   up to 50 targets. So on exact data every error counts, and on noisy data rules stay small.
#' @param max_inputs Whole number up to 16, or 10 with three levels: the most inputs of a rule. `NULL`
#'   means 10, or 6 with three levels.
#' @param max_candidates Whole number. A target with more candidates searches only this many: those
#'   of highest transfer entropy, the seeds and its own past. A note says so.
#' @param population,generations Whole numbers: the number of chromosomes, and the most generations.
#'   The algorithm stops when the best fitness has not risen for a fifth of `generations`.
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
#'   selected, whatever their q-values; [prune_network()] drops those that chance explains.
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
    max_candidates = check_count(max_candidates), population = check_count(population, 4L, 10000L),
    generations = check_count(generations, max = 10000L),
    quantization = check_quantization(quantization), levels = levels
  )
  job <- start_inference(
    "boolean", x, settings, regulators, targets, prior, calibrate, threads, BPPARAM, checkpoint
  )
  job <- quantize_job(note_uneven_steps(job), settings$quantization, levels)
  steps <- transitions(job$course)
  problem <- boolean_problem(job, steps)
  if (settings$method == "gabni") problem$gamma <- settings$gamma %||% default_gamma(job, steps)
  job <- note_boolean_screen(job, problem)
  blocks <- boolean_blocks(job, problem, steps)
  edges <- pool_edges(job, blocks, weigh = TRUE)
  rules <- boolean_rules(job, edges)
  finish_rule_inference(
    job, edges, rules,
    title = paste("Boolean network by", toupper(settings$method)), score_name = "consistency lost",
    details = list(
      dynamic_accuracy = mean(vapply(rules, `[[`, 0, "score"), na.rm = TRUE), 
      gamma = if (settings$method == "gabni") problem$gamma,
      fitness = fitness_history(blocks, job$targets), quantizer = job$quantizer
    )
  )
}

# With two levels and with three.
MAX_INPUTS <- c(16L, 10L)
DEFAULT_MAX_INPUTS <- c(10L, 6L)

# In the order of the C core's boolean_search.
BOOLEAN_SEARCHES <- c("mibni", "random", "search")

# The transitions that an input must put right on exact data, and how that grows with noise.
EXACT_PRICE <- 0.5
NOISE_PRICE <- 0.85
PILOT_TARGETS <- 50L
PILOT_INPUTS <- 4L

SEED_SIZE <- 3L
# The sets times targets times transitions that seeding may take, before the null.
SEEDING_BUDGET <- 5e10

boolean_problem <- function(job, steps) {
  settings <- job$settings
  inputs <- settings$max_inputs %||% DEFAULT_MAX_INPUTS[settings$levels - 1L]
  if (most_required(job) > inputs) {
    fail("prior", c(
      "{.arg prior} requires {most_required(job)} regulators of one target, and a rule has {inputs}.",
      i = "Raise {.arg max_inputs}, or require fewer."
    ))
  }
  search <- if (settings$method == "mibni") "mibni" else settings$start
  count <- length(job$regulators)
  sizes <- seq_len(min(SEED_SIZE, inputs, count))
  work <- choose(count, sizes) * length(job$targets) * max(64, nrow(steps))
  c(transition_problem(job, steps, inputs), list(
    search = match(search, BOOLEAN_SEARCHES) - 1L,
    seed_size = if (search == "search") max(1L, sizes[work <= SEEDING_BUDGET]) else 0L,
    gamma = nrow(steps) / EXACT_PRICE,
    most_candidates = min(settings$max_candidates, count), population = settings$population,
    generations = settings$generations, patience = max(1L, settings$generations %/% 5L)
  ))
}

# The two constants gave the best edge recovery on planted networks, from 40 to 1,000 transitions
# and from no noise to 10% flips (bench/methods.R).
default_gamma <- function(job, steps) {
  changing <- job$targets[!is_flat(job$states[job$targets, steps$to, drop = FALSE])]
  if (length(changing) == 0L) {
    return(nrow(steps) / EXACT_PRICE)
  }
  job$targets <- unique(changing[round(seq(1, length(changing), length.out = PILOT_TARGETS))])
  job[c("calibrate", "back_end", "checkpoint")] <- list(FALSE, NULL, NULL)
  # So few inputs that a table cannot learn the transitions by heart.
  inputs <- min(PILOT_INPUTS, floor(log(nrow(steps) / 4, job$settings$levels)))
  job$settings[c("start", "generations", "max_inputs")] <-
    list("search", 1L, max(1L, inputs, most_required(job)))
  edges <- pool_edges(job, boolean_blocks(job, boolean_problem(job, steps), steps))
  consistency <- vapply(boolean_rules(job, edges), `[[`, 0, "score")
  errors <- round(nrow(steps) * (1 - stats::quantile(consistency, 0.75, names = FALSE)), 6)
  nrow(steps) / (EXACT_PRICE + NOISE_PRICE * sqrt(errors))
}

boolean_blocks <- function(job, problem, steps) {
  moves <- pair_moves(job, steps$to)
  scan_blocks(
    job, boolean_block, problem, moves, boolean_seconds(problem),
    self_loops = TRUE, keep = max(edges_per_target(job), problem$most_members),
    odds_per_target = ncol(moves)
  )
}

note_boolean_screen <- function(job, problem) {
  if (problem$most_candidates == length(job$regulators)) {
    return(job)
  }
  add_note(job, sprintf(
    "Each target searches the %s of %s regulators with the most transfer entropy (max_candidates).",
    format_count(problem$most_candidates), format_count(length(job$regulators))
  ), kind = "screened")
}

# Per pair and move.
boolean_seconds <- function(problem) {
  count <- ncol(problem$regulators)
  words <- ceiling(nrow(problem$regulators) / 64)
  children <- if (problem$search > 0L) problem$population * problem$generations / 2 else 0
  seeding <- choose(count, problem$seed_size) * 2e-10
  words * (5e-9 + (seeding + 1e-6 * problem$most_candidates + 1e-7 * children) / count)
}

boolean_block <- function(block, shared, threads, progress) {
  plan <- pair_plan(block, shared, threads, progress)
  found <- .Call(call_boolean, shared$problem, plan, exhaustive_seeds(shared$problem, plan))
  ran <- which(found$history[c(TRUE, FALSE), , drop = FALSE] > 0, arr.ind = TRUE)
  at <- cbind(2L * ran[, 1L], ran[, 2L])
  c(pair_block(found$scanned), list(fitness = list(
    target = block[ran[, 2L]], generation = ran[, 1L] - 1L,
    best = found$history[cbind(at[, 1L] - 1L, at[, 2L])], mean = found$history[at]
  )))
}

# The best set of other genes for each target under each move. C adds the sets that hold the
# target's own past, which moves with it, and finds single inputs itself.
exhaustive_seeds <- function(problem, plan) {
  moves <- ncol(plan$moves)
  seeds <- matrix(0L, SEED_SIZE, moves * length(plan$targets))
  if (problem$seed_size < 2L) {
    return(seeds)
  }
  odds <- plan$odds %||% matrix(1, ncol(problem$regulators), length(plan$targets))
  odds[cbind(plan$own, seq_along(plan$own))] <- 0
  sets <- best_sets(
    problem$regulators, matrix(problem$targets[plan$moves + 1L, plan$targets], nrow(plan$moves)),
    problem$levels, problem$seed_size, "cod", plan$threads,
    odds = sign(odds > 0 & odds < Inf)[, rep(seq_along(plan$own), each = moves), drop = FALSE]
  )$sets
  seeds[cbind(sequence(lengths(sets)), rep(seq_along(sets), lengths(sets)))] <- as.integer(unlist(sets))
  seeds
}

fitness_history <- function(blocks, targets) {
  history <- join_tables(lapply(blocks, `[[`, "fitness"))
  history$target <- targets[history$target]
  history
}

boolean_rules <- function(job, edges) {
  genes <- rownames(job$course$values)
  chosen <- which(edges$selected)
  sets <- split(genes[edges$regulator[chosen]], factor(genes[edges$target[chosen]], job$targets))
  lapply(fit_rules(job, sets), function(rule) {
    if (job$settings$method == "mibni") rule$output <- one_pattern_output(rule$counts)
    rule$score <- sum(rule$counts[cbind(seq_along(rule$output), rule$output + 1L)]) / sum(rule$counts)
    rule
  })
}

# The best rule that gives one pattern one level and all others another: an AND or an OR.
one_pattern_output <- function(counts) {
  others <- rep(colSums(counts), each = nrow(counts)) - counts
  inside <- max.col(counts, "first")
  outside <- max.col(others, "first")
  patterns <- seq_along(inside)
  best <- which.max(counts[cbind(patterns, inside)] + others[cbind(patterns, outside)])
  replace(rep(outside[best], nrow(counts)), best, inside[best]) - 1L
}
