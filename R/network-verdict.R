# The sentences with which summary() judges a network. `facts` is the summary so far.

# Below these, more of each is worth advising; above the last, a list of regulators is.
AMPLE_SERIES <- 5L
AMPLE_TIME_POINTS <- 10L
FEW_REGULATORS <- 20L

edge_verdict <- function(facts, net) {
  if (is.na(facts$passing)) {
    untested <- "Not tested against chance (calibrate = FALSE): noise fits well too."
    return(if (!is.null(net$method)) untested)
  }
  sentence <- switch(as.character(min(facts$passing, 2L)),
    "0" = "No edge between two genes beats chance (q <= 0.05).",
    "1" = "1 edge between two genes beats chance (q <= 0.05).",
    sprintf("%s edges between two genes beat chance (q <= 0.05).", format_count(facts$passing))
  )
  if (facts$passing_selected < facts$passing) {
    sentence <- sprintf(
      "%s Of those, %s %s; edge_list(all = TRUE) shows the rest.", sentence,
      format_count(facts$passing_selected),
      if (facts$has_rules) "made it into the rules" else "made it into the network"
    )
  }
  c(sentence, selection_verdict(facts, net))
}

selection_verdict <- function(facts, net) {
  pruned <- if (facts$fdr > DEFAULT_FDR) {
    sprintf(
      "Pruned at q <= %s, so up to %s%% of the edges are expected to be chance.", facts$fdr,
      100 * facts$fdr
    )
  } else if (!is.null(net$details$fdr)) {
    sprintf("Pruned at q <= %s.", facts$fdr)
  }
  c(pruned, if (facts$failing > 0L) {
    sprintf(
      "Of the %s, %s failed that test; prune_network() drops such edges.",
      if (facts$has_rules) "edges in the rules" else "selected edges", format_count(facts$failing)
    )
  })
}

accuracy_verdict <- function(facts) {
  if (is.na(facts$accuracy)) {
    return(NULL)
  }
  sentence <- sprintf("Training accuracy is %.1f%%", 100 * facts$accuracy)
  if (is.na(facts$chance)) {
    return(paste0(sentence, "; assess_dynamics() compares it with chance."))
  }
  sprintf(
    "%s; the same search gets %.1f%% by chance%s.", sentence, 100 * facts$chance,
    if (facts$accuracy <= facts$chance + 0.02) ", so chance fits about as well" else ""
  )
}

# The sentences that a subclass adds.
method_verdict <- function(net, facts) {
  UseMethod("method_verdict")
}

#' @export
method_verdict.gene_network <- function(net, facts) {
  NULL
}

#' @export
method_verdict.rule_network <- function(net, facts) {
  if (is.na(facts$tied) || !identical(net$method, "pgn")) {
    return(NULL)
  }
  found <- rule_columns(net$details$unpruned$rules %||% net$rules, net$levels)
  candidates <- length(net$details$candidates) * length(net$settings$lags)
  shown <- rule_columns(net$rules, net$levels)$sizes > 0L
  arbitrary <- which(shown & found$tied > sets_holding(found$sizes, net$settings$size, candidates))
  if (length(arbitrary) > 0L) {
    sprintf(
      paste(
        "In %s of %s other regulators tie with those shown, and the data cannot choose among them:",
        "the median such rule is one of %s sets that fit equally well."
      ),
      format_count(length(arbitrary)), count_things(sum(shown), "rule"),
      format_count(round(stats::median(found$tied[arbitrary])))
    )
  }
}

# How many sets of `size` hold a given set of `members`. They all tie with it, and are no rivals.
sets_holding <- function(members, size, candidates) {
  choose(candidates - members, min(size, candidates) - members)
}

# Names only what the user has not done already.
advice <- function(facts, net) {
  if (!identical(facts$passing, 0L) || is.null(net$method)) {
    return(NULL)
  }
  samples <- tabulate(series_number(net$data))
  settings <- net$settings
  helps <- c(
    if (length(samples) < AMPLE_SERIES) "more series",
    if (max(samples) < AMPLE_TIME_POINTS) "more time points",
    if (is.null(settings$regulators) && facts$genes > FEW_REGULATORS) "a list of `regulators`",
    if (net$method == "network" && is.null(settings$prior)) "known edges as a `prior`",
    if (isTRUE(settings$size > 2L)) "a smaller `size`"
  )
  paste(c(
    "The ranking is only a guide to what to test.",
    if (length(helps) > 0L) sprintf("What would help: %s.", toString(helps))
  ), collapse = " ")
}
