# What the methods take from a checked prior.

# For methods whose edges have no direction.
undirected_prior <- function(prior) {
  if (!is.null(prior)) merge_prior_rows(both_ways(prior))
}

edge_names <- function(edges) {
  paste(edges$regulator, "->", edges$target)
}

# The edges that this run can have. A required one that it cannot have is an error.
prior_for_job <- function(job) {
  prior <- job$prior
  if (is.null(prior)) {
    return(NULL)
  }
  wanted <- prior$target %in% job$targets
  possible <- prior$regulator %in% job$regulators
  lost <- prior[wanted & !prior$regulator %in% c(job$regulators, job$flat) & prior$weight == Inf, ]
  if (nrow(lost) > 0L) {
    fail("prior", c(
      "{.arg prior} requires {name_some(edge_names(lost))}, whose regulator is not a candidate.",
      i = "Add it to {.arg regulators}, or drop the row."
    ))
  }
  if (!any(wanted & possible)) {
    tell("prior", c(
      "No edge of {.arg prior} leads from the {.arg regulators} to the {.arg targets}.",
      i = "Check its direction: its regulators are {name_some(unique(prior$regulator))}."
    ))
  }
  prior[wanted & possible, ]
}

# How many regulators the prior requires, by target. Weights past `above` count as required.
required_counts <- function(prior, above = .Machine$double.xmax) {
  table(prior$target[prior$weight > above])
}

most_required <- function(job) {
  max(0L, required_counts(job$prior))
}

# The prior odds as a matrix of regulators x targets (both gene names); NULL where all are 1.
prior_matrix <- function(prior, regulators, targets) {
  cells <- cbind(match(prior$regulator, regulators), match(prior$target, targets))
  inside <- stats::complete.cases(cells)
  if (!any(inside)) {
    return(NULL)
  }
  odds <- matrix(1, length(regulators), length(targets))
  odds[cells[inside, , drop = FALSE]] <- prior$weight[inside]
  odds
}
