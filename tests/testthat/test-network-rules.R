formula_of <- function(genes, output, levels = 2L) {
  rule_texts(list(new_rule(genes, output)), levels)
}

evaluate_formula <- function(text, patterns) {
  rep_len(as.integer(eval(str2lang(text), patterns)), nrow(patterns))
}

test_that("a formula gives its rule's truth table, whatever the gene names", {
  set.seed(1)
  genes <- c("A", "HLA-DRB1", "001", "a`b", "if", "Su(H)", paste0("G", 1:6))
  for (size in c(1:6, 12)) {
    patterns <- stats::setNames(as.data.frame(rule_patterns(size, 2L)), genes[1:size])
    for (repeats in seq_len(if (size < 12) 10 else 1)) {
      output <- stats::rbinom(2^size, 1, if (size < 12) 0.5 else 0.01)
      expect_identical(evaluate_formula(formula_of(genes[1:size], output), patterns), output)
    }
  }
})

test_that("formulas of three inputs have the fewest products that any formula has", {
  patterns <- rule_patterns(3, 2L)
  products <- apply(rule_patterns(3, 3L), 1, function(product) {
    sum(2^(0:7)[colSums(t(patterns) == product | product == 2) == 3])
  })
  fewest <- rep(NA, 255)
  reached <- 0
  for (count in 1:4) {
    reached <- unique(as.vector(outer(reached, products, bitwOr)))
    fewest[reached[is.na(fewest[reached])]] <- count
  }
  rules <- lapply(
    1:254, function(number) new_rule(c("A", "B", "C"), as.integer(intToBits(number)[1:8]))
  )
  expect_equal(lengths(strsplit(rule_texts(rules, 2L), "|", fixed = TRUE)), fewest[1:254])
})

test_that("a three-level formula gives its truth table", {
  set.seed(2)
  for (size in c(rep(3, 10), 7, 8)) {
    patterns <- stats::setNames(as.data.frame(rule_patterns(size, 3L) - 1L), LETTERS[1:size])
    output <- sample(0:2, 3^size, TRUE)
    cases <- strsplit(strsplit(formula_of(names(patterns), output, 3L), "; ")[[1]], " if ")
    found <- rep(as.integer(sub("else ", "", cases[[3]])), 3^size)
    for (case in cases[1:2]) found[evaluate_formula(case[2], patterns) == 1] <- as.integer(case[1])
    expect_identical(found, output - 1L)
  }
})

test_that("a large rule has a short formula that gives its truth table", {
  random_formula <- function(genes) {
    if (length(genes) == 1L) {
      return(paste0(sample(c("", "!"), 1), genes))
    }
    left <- seq_len(sample(length(genes) - 1L, 1))
    sides <- c(random_formula(genes[left]), random_formula(genes[-left]))
    sprintf("(%s %s %s)", sides[1], sample(c("&", "|"), 1), sides[2])
  }
  set.seed(6)
  for (size in rep(12:16, 3)) {
    genes <- LETTERS[1:size]
    patterns <- stats::setNames(as.data.frame(rule_patterns(size, 2L)), genes)
    source <- random_formula(sample(genes))
    file <- withr::local_tempfile(
      lines = c("targets, factors", paste("Y,", source), paste0(genes, ", ", genes)),
      fileext = ".bnet"
    )
    table <- rule_table(suppressMessages(read_network(file)))
    text <- table$rule[table$target == "Y"]
    # A term per true row would take minutes to evaluate.
    if (nchar(text) > 2000) stop("a formula of ", nchar(text), " characters")
    expect_identical(evaluate_formula(text, patterns), evaluate_formula(source, patterns))
  }
})

test_that("large rules name what their terms share once, and stand beside small ones", {
  genes <- LETTERS[1:12]
  x <- rule_patterns(12, 2L)
  rules <- list(
    new_rule(genes, as.integer(rowSums(x[, 1:10]) > 0 & x[, 11] & !x[, 12])),
    new_rule(c("A", "B"), c(0L, 1L, 1L, 0L)), new_rule(genes, rep(1L, 2^12)),
    new_rule(genes, x[, 3], lags = rep(2L, 12))
  )
  expect_identical(rule_texts(rules, 2L), c(
    "K & !L & (A | B | C | D | E | F | G | H | I | J)", "(!A & B) | (A & !B)", "1", "C[t-2]"
  ))
  expect_identical(
    formula_of(genes[1:7], 1L + (rowSums(rule_patterns(7, 3L) > 0L) == 7L), 3L),
    paste0("+1 if ", paste(genes[1:7], ">= 0", collapse = " & "), "; else 0")
  )
})

test_that("tied and unseen patterns are marked, and predict the commonest level", {
  x <- rbind(
    A = c(0, 0, 0, 0, 1, 1, 1, 0), B = c(0, 0, 1, 1, 0, 0, 0, 1), Y = c(0, 0, 0, 0, 1, 1, 1, 1)
  )
  prior <- data.frame(regulator = c("A", "B"), target = "Y", weight = Inf)
  table <- truth_table(quiet_pgn(x, size = 2, targets = "Y", prior = prior), "Y")
  expect_identical(table$symbol, c("0", "-", "1", "*"))
  expect_identical(table$output, c(0L, 1L, 1L, 1L))
  expect_identical(table$p_1, c(0, 0.5, 1, NA))
})

test_that("prediction uses the training thresholds and matches genes by name", {
  set.seed(3)
  x <- logic_matrix() * 2 + 5 + stats::runif(12 * 80, -0.1, 0.1)
  net <- infer_pgn(x, targets = c("C", "F"))
  expect_identical(predict(net, c(E = 5.2, A = 6.9)), c(C = 0L, F = 1L))
  expect_identical(predict(net, x[12:1, ]), predict(net))
  expect_identical(unique(predict(net, x + 10)["C", ]), 0L)
  expect_error(predict(net, c(A = 1)), "E", class = "tempoGRN_error_genes")
})

test_that("a network converts to a data frame and a graph, and damage is noticed", {
  skip_if_not_installed("igraph")
  set.seed(4)
  net <- infer_pgn(logic_matrix())
  expect_identical(as.data.frame(net), edge_list(net))
  graph <- igraph::as.igraph(net)
  expect_identical(igraph::V(graph)$name, net$genes)
  expect_identical(igraph::E(graph)$q_value, edge_list(net)$q_value)
  expect_error(edge_list(replace(net, "genes", "A")), class = "tempoGRN_error_damaged")
  expect_error(edge_list(replace(net, "format_version", 99L)), class = "tempoGRN_error_version")
})

test_that("new counts are brought to the depth of the training counts", {
  set.seed(5)
  counts <- matrix(stats::rnbinom(150 * 12, mu = 200, size = 3), 150)
  dimnames(counts) <- list(paste0("G", 1:150), paste0("t", 1:12))
  counts[, 7:12] <- 3 * counts[, 7:12]
  net <- quiet_pgn(counts, size = 2, targets = paste0("G", 1:20))
  apart <- suppressMessages(time_course(counts[, 7:12]))
  for (newdata in list(counts[, 7:12], apart, as.matrix(net$data)[, 7:12])) {
    expect_gt(mean(suppressMessages(predict(net, newdata)) == predict(net)[, 7:12]), 0.97)
  }
  expect_identical(predict(net, counts[, 7]), predict(net)[, 7])
  expect_error(predict(net, counts[1:5, 7]), class = "tempoGRN_error_counts")
  expect_identical(suppressMessages(quantize(counts)), quantize(net$data))
})

test_that("scores, and what is lost without each predictor, equal their definitions", {
  withr::local_seed(6)
  for (levels in 2:3) {
    x <- random_states(40, 4, levels)
    y <- random_states(40, 1, levels, missing = 0.1)
    data <- list(
      predictors = x, targets = y, levels = levels,
      candidates = list(gene = LETTERS[1:4], lag = rep(1L, 4))
    )
    set <- c(1L, 3L, 4L)
    for (criterion in c("cod", "mi", "penalised")) {
      score <- function(set) slow_score(x, y, set, levels, criterion)
      fitted <- fit_sets(data, list(members = set, sizes = 3L), criterion)
      rule <- fitted$rules[[1]]
      expect_equal(rule, new_rule(
        c("A", "C", "D"), rule$output, slow_table(x, y, set, levels), score = score(set)
      ))
      expect_equal(fitted$lost, score(set) - vapply(1:3, function(m) score(set[-m]), 0))
    }
  }
})
