# What the C core of MIBNI and GABNI is given, and what it gives back.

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

# The most generations, over all its targets, for which a block holds the fitness.
FITNESS_BLOCK_CELLS <- 2e6

boolean_problem <- function(job, steps) {
  settings <- job$settings
  inputs <- settings$max_inputs %||% DEFAULT_MAX_INPUTS[settings$levels - 1L]
  if (most_required(job) > inputs) {
    fail("prior", c(
      "{.arg prior} requires {most_required(job)} regulators of one target; a rule has {inputs}.",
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

# The two prices were fitted to the edge recovery on planted networks, from 40 to 1,000 transitions
# and from no noise to 10% flips. bench/methods.R compares the result with fixed prices.
default_gamma <- function(job, steps) {
  changing <- job$targets[!is_flat(job$states[job$targets, steps$to, drop = FALSE])]
  if (length(changing) == 0L) {
    return(nrow(steps) / EXACT_PRICE)
  }
  job$targets <- spread_evenly(changing, PILOT_TARGETS)
  # So few inputs that a table cannot learn the transitions by heart.
  inputs <- min(PILOT_INPUTS, floor(log(nrow(steps) / 4, job$settings$levels)))
  job$settings[c("start", "generations", "max_inputs")] <-
    list("search", 1L, max(1L, inputs, most_required(job)))
  consistency <- searched_accuracy(job, boolean_problem(job, steps))
  errors <- round(nrow(steps) * (1 - stats::quantile(consistency, 0.75, names = FALSE)), 6)
  nrow(steps) / (EXACT_PRICE + NOISE_PRICE * sqrt(errors))
}

# The training accuracy of the rule that the search finds for each target. That needs no null, and
# no more edges than a rule can have.
searched_accuracy <- function(job, problem) {
  job[c("calibrate", "back_end", "checkpoint", "max_edges")] <- list(FALSE, NULL, NULL, 1)
  edges <- pool_edges(job, scan_boolean(job, problem)$blocks)
  rule_columns(boolean_rules(job, edges), job$settings$levels)$accuracy
}

scan_boolean <- function(job, problem) {
  scan_blocks(
    job, list(with_regulators = lagged_regulators, worker = boolean_block), problem,
    named_rows(job$states, job$regulators), sum(boolean_seconds(problem, length(job$regulators))),
    self_loops = TRUE, keep = max(edges_per_target(job), problem$most_members), costly = TRUE,
    odds = problem$seed_size > 1L, most = FITNESS_BLOCK_CELLS %/% problem$generations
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

# Per pair, for the seeding and for the search among `count` regulators. The powers were fitted to
# courses of 24 to 960 transitions: longer ones also have larger rules.
boolean_seconds <- function(problem, count) {
  steps <- nrow(problem$targets)
  words <- ceiling(steps / 64)
  seeding <- 2e-10 * words * choose(count, problem$seed_size)
  search <- if (problem$search > 0L) {
    children <- problem$population * problem$generations / 2
    (1.4e-9 * problem$most_candidates + 2e-10 * children) * steps^1.4
  } else {
    1.5e-8 * problem$most_candidates * steps^0.75
  }
  c(seeding, (problem$levels - 1) * (1e-9 * words * count + search)) / count
}

boolean_block <- function(block, shared, threads, progress) {
  seeding <- proportions(boolean_seconds(shared$problem, length(shared$regulators)))[1L]
  plan <- pair_plan(block, shared, threads, function(done) progress(seeding + (1 - seeding) * done))
  seeds <- exhaustive_seeds(shared$problem, plan, function(done) progress(seeding * done))
  found <- .Call(call_boolean, shared$problem, plan, seeds)
  filled <- found$history > 0
  generations <- colSums(filled) %/% 2L
  fitness <- matrix(found$history[filled], 2L)
  c(pair_block(found$scanned), list(fitness = list(
    target = rep(block[seq_along(generations)], generations),
    generation = sequence(generations) - 1L, best = fitness[1L, ], mean = fitness[2L, ]
  )))
}

# The best set of other genes for each target. C adds the sets that hold the target's own past,
# which has no surrogate, and finds single inputs itself.
exhaustive_seeds <- function(problem, plan, progress) {
  seeds <- matrix(0L, SEED_SIZE, length(plan$targets))
  if (problem$seed_size < 2L) {
    return(seeds)
  }
  odds <- matrix(1, ncol(problem$regulators), length(plan$targets))
  odds[which(plan$odds == 0 | plan$odds == Inf)] <- 0
  odds[cbind(plan$own, seq_along(plan$own))] <- 0
  sets <- best_sets(
    problem$regulators, problem$targets[, plan$targets, drop = FALSE], problem$levels,
    problem$seed_size, "cod", plan$threads,
    odds = odds, progress = progress
  )
  seeds[cbind(sequence(sets$sizes), rep(seq_along(sets$sizes), sets$sizes))] <- sets$members
  seeds
}

fitness_history <- function(blocks, targets) {
  history <- join_tables(lapply(blocks, `[[`, "fitness"))
  history$target <- targets[history$target]
  history
}
