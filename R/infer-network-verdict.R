# What summary() says of a network from infer_network().

EVIDENCE_NAMES <- c(
  dynamics = "dynamics", covariation = "co-variation", likeness = "likeness to known targets"
)

#' @export
method_verdict.evidence_network <- function(net, facts) { # nolint: object_name_linter.
  weights <- net$details$weights
  weights <- weights[order(-weights$share), ]
  weights <- weights[weights$share >= 0.005, ]
  shares <- sprintf("%s (%.0f%%)", EVIDENCE_NAMES[weights$evidence], 100 * weights$share)
  c(
    if (length(shares) > 0L) sprintf("The ranking rests on %s.", toString(shares)),
    prior_verdict(net), listed_verdict(net)
  )
}

prior_verdict <- function(net) {
  check <- net$details$check
  if (is.null(net$settings$prior)) {
    return(if (net$details$simultaneity > 0.5) {
      paste(
        "Genes move within one step here, so timing says little on causes. A `prior` of known",
        "targets would help most."
      )
    })
  }
  if (is.null(check)) {
    return(if (any(net$edges$listed)) "The prior has too few known edges to be checked.")
  }
  figures <- sprintf("AUPR %.3f", check$aupr)
  figures <- ifelse(is.na(check$auroc), figures, sprintf("%s, AUROC %.2f", figures, check$auroc))
  names(figures) <- check$ranking
  c(
    sprintf(
      "Cross-validated on the prior: %s; merely counting known targets gives %s; chance gives %s.",
      figures[["all evidence"]], figures[["counting known targets"]], figures[["chance"]]
    ),
    if (is.na(net$details$prior_informative)) {
      "The prior is too small to show whether it agrees with the expression, and was trusted."
    } else if (!net$details$prior_informative) {
      "The prior agrees with the expression no better than chance, so it was given little weight."
    }
  )
}

listed_verdict <- function(net) {
  edges <- net$edges
  passing <- edges$q_value <= network_fdr(net)
  if (any(edges$listed) && any(passing)) {
    sprintf(
      "The expression supports %s of %s, and %s.", format_count(sum(passing & edges$listed)),
      count_things(sum(edges$listed), "listed edge"),
      count_things(sum(passing & !edges$listed), "new edge")
    )
  }
}

#' @export
parts_agree.evidence_network <- function(x) { # nolint: object_name_linter.
  check <- x$details$check
  NextMethod() && (is.null(check) || all(
    !is.null(x$details$prior_informative),
    c("all evidence", "counting known targets", "chance") %in% check$ranking
  ))
}
