# From the blocks of infer_network() to its edges, with their q-values and scores.

# The tests share out the false discovery rate, so the edges that pass any of them keep to it.
best_test <- function(tests, levels) {
  lapply(c(p_value = "p_value", q_value = "q_value"), function(column) {
    shares <- Map(function(test, level) test[[column]] / level, tests, levels)
    do.call(pmin, c(unname(shares), 1, na.rm = TRUE))
  })
}

# Regulators and targets become places in `genes`, and log odds become scores.
pool_network_edges <- function(problem, edges, genes) {
  edges$regulator <- match(problem$regulators, genes)[edges$regulator]
  edges$target <- match(problem$genes, genes)[edges$target]
  if (problem$test_likeness) {
    tested <- which(edges$likeness_p < 1)
    p <- edges$likeness_p[tested]
    tests <- sum(problem$neighbours$targets > 1L) * as.double(length(problem$targets))
    both <- list(
      take_rows(edges[c("p_value", "q_value")], tested),
      list(p_value = p, q_value = adjust_p_values(p, tests))
    )
    best <- best_test(both, c(1, problem$levels[3L]))
    edges$p_value[tested] <- best$p_value
    edges$q_value[tested] <- best$q_value
    edges$selected[tested[best$q_value <= DEFAULT_FDR]] <- TRUE
    edges$likeness_p <- NULL
  }
  edges$score <- stats::plogis(edges$score, if (problem$calibrate) overconfidence(edges) else 0)
  # The blocks leave out a column of NA, since memory peaks while they are joined.
  edges$likeness <- edges[["likeness"]] %||% rep(NA_real_, nrow(edges))
  first <- c("regulator", "target", "score", "sign", "dynamics", "covariation", "likeness")
  data.table::setcolorder(edges, first)
  edges
}

# By how much all log odds must fall, so that most of the unlisted edges with even odds pass.
overconfidence <- function(edges, margin = 0.1) {
  sure <- which(edges$score > -margin)
  sure <- sure[!edges$listed[sure]]
  sure <- sure[order(-edges$score[sure], -edges$q_value[sure])]
  upheld <- cumsum(edges$selected[sure]) > seq_along(sure) / 2
  max(0, edges$score[sure[max(0L, which(upheld)) + 1L]] + margin, na.rm = TRUE)
}
