# Checks `checked` of the targets against brute force, and all of them across processors and
# threads.
expect_exact_search <- function(x, y, levels, size, criterion, threshold = 0, odds = NULL,
                                checked = 2L) {
  search <- function(threads) best_sets(x, y, levels, size, criterion, threads, threshold, odds)
  fast <- search(1L)
  for (other in on_each_instruction_set(search(check_threads(2L)))) {
    testthat::expect_identical(other, fast)
  }
  for (target in unique(round(seq(1, ncol(y), length.out = checked)))) {
    seen <- !is.na(y[, target])
    slow <- slow_best_set(
      x[seen, , drop = FALSE], y[seen, target], levels, size, criterion, threshold,
      if (is.null(odds)) rep(1, ncol(x)) else odds[, target]
    )
    set <- regroup(fast$members, fast$sizes)[[target]]
    testthat::expect_equal(list(set = set, tied = fast$tied[target]), slow)
  }
}

test_that("a long course of lopsided genes, with many ties, equals brute force", {
  set.seed(11)
  for (transitions in c(81, 252, 254)) {
    shares <- rep(c(0.5, 0.1, 0.97), each = transitions)
    x <- matrix(stats::rbinom(transitions * 9, 1L, shares), ncol = 9)
    # Quarters of equal size are the largest that are ever counted.
    x[, 1:2] <- c(seq_len(transitions) %% 2L, seq_len(transitions) %/% 2L %% 2L)
    x[, 8:9] <- rep(0:1, each = transitions)
    y <- cbind(x[, 1:7], x[, 1L] * x[, 2L], random_states(transitions, 60))
    for (criterion in c("cod", "mi")) {
      for (size in 2:3) expect_exact_search(x, y, 2L, size, criterion)
    }
  }
})

test_that("the search equals brute force across word and lane boundaries", {
  set.seed(1)
  for (transitions in c(3, 17, 63, 64, 65, 128, 129, 254, 255, 256, 257, 700)) {
    for (criterion in c("cod", "mi")) {
      x <- random_states(transitions, if (transitions < 10) 5 else 8)
      expect_exact_search(x, random_states(transitions, 67), 2L, 3L, criterion)
    }
  }
})

test_that("every size and both numbers of levels equal brute force, with gaps in the targets", {
  set.seed(2)
  cases <- expand.grid(
    size = 1:5, levels = 2:3, criterion = c("cod", "mi"), stringsAsFactors = FALSE
  )
  for (case in split(cases, seq_len(nrow(cases)))) {
    transitions <- sample(c(90, 200, 300), 1)
    x <- random_states(transitions, 6, case$levels)
    y <- random_states(transitions, 35, case$levels, missing = 0.1)
    expect_exact_search(x, y, case$levels, case$size, case$criterion)
  }
})

test_that("the filters of short courses lose no set, whether they are strong or give way", {
  set.seed(8)
  cases <- data.frame(levels = c(3L, 2L, 2L, 3L), size = c(3L, 4L, 5L, 4L))
  for (case in split(cases, seq_len(nrow(cases)))) {
    for (criterion in c("cod", "mi")) {
      x <- random_states(30, 8, case$levels)
      y <- random_states(30, 12, case$levels, missing = if (case$size == 4L) 0.1 else 0)
      expect_exact_search(x, y, case$levels, case$size, criterion, checked = 1L)
    }
  }
})

test_that("the filter for large sets finds a set that spans two tiles", {
  set.seed(9)
  x <- random_states(30, 132)
  planted <- rbind(c(3L, 60L, 100L, 131L), c(5L, 129L, 130L, 132L))
  y <- apply(planted, 1L, function(set) as.integer(rowSums(x[, set]) %% 2L))
  odds <- matrix(0, 132L, 2L)
  odds[c(1:6, planted), ] <- 1
  for (found in on_each_instruction_set(best_sets(x, y, 2L, 4L, "mi", 1L, odds = odds))) {
    expect_identical(found$members, as.vector(t(planted)))
  }
})

test_that("thresholds and the small-sample penalty reduce as defined", {
  set.seed(3)
  x <- random_states(30, 7)
  y <- random_states(30, 20, missing = 0.05)
  expect_exact_search(x, y, 2L, 3L, "cod", threshold = 0.15, checked = 5)
  expect_exact_search(x, y, 2L, 3L, "mi", threshold = 0.1, checked = 5)
  expect_exact_search(x, y, 2L, 4L, "penalised", checked = 5)
})

test_that("ties are counted and broken as defined on smooth and lopsided profiles", {
  set.seed(4)
  steps <- function(rows, count) 1L * outer(seq_len(rows), sample(rows, count, TRUE), ">=")
  for (criterion in c("cod", "mi")) {
    expect_exact_search(steps(12, 7), steps(12, 12), 2L, 3L, criterion, checked = 3)
    expect_exact_search(steps(250, 7), steps(250, 12), 2L, 3L, criterion, checked = 3)
  }
})

test_that("required and forbidden predictors are honoured", {
  set.seed(5)
  odds <- matrix(sample(c(0, 1, 1, 1), 8 * 12, TRUE), 8)
  odds[2, 4:12] <- Inf
  odds[5, 8:12] <- Inf
  odds[-c(2, 5), 12] <- 0
  for (levels in 2:3) {
    for (criterion in c("cod", "mi")) {
      y <- random_states(50, 12, levels)
      expect_exact_search(random_states(50, 8, levels), y, levels, 4L, criterion, 0, odds, 4)
    }
  }
})

test_that("a few targets, searched with predictors in the lanes, get the sets that many do", {
  set.seed(6)
  for (levels in 2:3) {
    x <- random_states(20, 140, levels)
    y <- cbind(x[, 131], random_states(20, 11, levels, missing = 0.1))
    many <- best_sets(x, y, levels, 3L, "cod", 1L)
    few <- on_each_instruction_set(best_sets(x, y[, 1:3], levels, 3L, "cod", 1L))
    first <- Map(utils::head, many, c(sum(many$sizes[1:3]), 3, 3))
    for (result in few) expect_identical(result, first)
    expect_gte(many$tied[1], choose(139, 2))
  }
})

test_that("sets that span several tiles are all visited", {
  set.seed(7)
  x <- random_states(60, 270)
  planted <- list(c(1, 2, 3), c(5, 128, 129), c(127, 200, 270), c(256, 257, 258), c(268, 269, 270))
  planted <- rep(planted, 2)
  y <- vapply(planted, function(set) as.integer(rowSums(x[, set]) %% 2), integer(60))
  for (criterion in c("cod", "mi")) {
    expect_equal(
      best_sets(x, y, 2L, 3L, criterion, 1L),
      list(members = unlist(planted), sizes = rep(3, 10), tied = rep(1, 10))
    )
  }
})
