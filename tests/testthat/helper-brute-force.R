# The search as its definition reads, for the fast one to be checked against.

slow_table <- function(x, y, set, levels) {
  pattern <- as.vector(x[, set, drop = FALSE] %*% levels^rev(seq_along(set) - 1))
  matrix(tabulate(1 + pattern + y * levels^length(set), levels^(length(set) + 1)), ncol = levels)
}

slow_entropy <- function(counts) {
  shares <- counts[counts > 0] / sum(counts)
  -sum(shares * log2(shares))
}

slow_score <- function(x, y, set, levels, criterion) {
  counts <- slow_table(x, y, set, levels)
  seen <- rowSums(counts)
  if (criterion == "cod") {
    guessing <- sum(counts) - max(colSums(counts))
    return(if (guessing == 0) 0 else 1 - (sum(counts) - sum(apply(counts, 1, max))) / guessing)
  }
  alone <- slow_entropy(colSums(counts))
  within <- ifelse(seen > 0, apply(counts, 1, slow_entropy), alone)
  alone - stats::weighted.mean(within, seen + (criterion == "penalised"))
}

slow_subsets <- function(items, size) {
  lapply(utils::combn(length(items), size, simplify = FALSE), function(chosen) items[chosen])
}

slow_best_set <- function(x, y, levels, size, criterion, threshold = 0, odds = rep(1, ncol(x))) {
  required <- which(odds == Inf)
  score <- function(set, by = criterion) round(slow_score(x, y, c(required, set), levels, by), 9)
  winner <- function(sets) {
    other <- vapply(sets, score, 0, if (criterion == "cod") "mi" else "cod")
    names <- vapply(sets, function(set) toString(sprintf("%04d", set)), "")
    sets[[order(lengths(sets), -vapply(sets, score, 0), -other, names, method = "radix")[1]]]
  }
  reduce <- function(set) {
    subsets <- do.call(c, lapply(seq_along(set) - 1, slow_subsets, items = set))
    scores <- vapply(subsets, score, 0)
    if (length(set) == 0 || score(set) - max(scores) > threshold + 2e-9) {
      return(set)
    }
    winner(lapply(subsets[scores == max(scores)], reduce))
  }
  free <- which(odds > 0 & odds < Inf)
  sets <- slow_subsets(free, min(size - length(required), length(free)))
  scores <- vapply(sets, score, 0)
  best <- sets[scores == max(scores)]
  list(set = sort(c(required, winner(lapply(best, reduce)))), tied = length(best))
}

# Runs `code` once under each instruction set that this processor has.
on_each_instruction_set <- function(code) {
  code <- substitute(code)
  home <- parent.frame()
  lapply(instruction_sets(), function(set) {
    withr::with_options(list(tempoGRN.instruction_set = set), eval(code, home))
  })
}
