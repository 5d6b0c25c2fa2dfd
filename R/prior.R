# Prior knowledge, as an edge table of odds.

LISTED_EDGE_ODDS <- 10
PRIOR_COLUMNS <- c(regulator = is.character, target = is.character, weight = is.double)

# Returns regulator, target and weight, sorted by name; or NULL.
check_prior <- function(prior, course) {
  if (is.null(prior)) {
    return(NULL)
  }
  if (inherits(prior, "gene_network")) prior <- edge_list(prior)[1:2]
  if (is.matrix(prior) && is.character(prior)) prior <- as.data.frame(prior)
  if (!is.data.frame(prior) || ncol(prior) < 2L) {
    refuse_argument(prior, "prior", "a data frame with a regulator and a target in each row")
  }
  if (nrow(prior) == 0L) {
    return(NULL)
  }
  prior <- stats::setNames(as.list(prior), tolower(names(prior)))
  ends <- find_edge_columns(names(prior))[c("regulator", "target")]
  ends[is.na(ends)] <- utils::head(setdiff(seq_along(prior), ends), sum(is.na(ends)))
  edges <- unique(data.frame(
    regulator = as.character(prior[[ends[1L]]]), target = as.character(prior[[ends[2L]]]),
    weight = prior_odds(prior[-ends], length(prior[[1L]]))
  ))
  edges <- measured_edges(edges, course)
  twice <- edges[duplicated(edges[1:2]), ]
  if (nrow(twice) > 0L) {
    fail("prior", c(
      "{.arg prior} gives two weights to {name_some(edge_names(twice))}.",
      i = "Keep one row per edge."
    ))
  }
  edges <- edges[order(edges$target, edges$regulator, method = "radix"), ]
  rownames(edges) <- NULL
  edges
}

# A table from motifs or ChIP names genes that were not measured. It is an error only where that
# looks like a mistake: no edge is left, a required one is lost, or a name differs in case alone.
measured_edges <- function(edges, course) {
  known <- union(rownames(course$values), course$record$gene)
  measured <- edges$regulator %in% known & edges$target %in% known
  named <- c(edges$regulator, edges$target)
  unknown <- setdiff(named, known)
  mistaken <- c(
    !any(measured), edges$weight[!measured] == Inf, toupper(unknown) %in% c(toupper(known), NA)
  )
  if (any(mistaken)) check_genes(named, known, course$samples$sample, "prior")
  if (length(unknown) > 0L) {
    tell("prior", "Left out of {.arg prior}, as not in the data: {name_some(unknown)}.")
  }
  edges[measured, ]
}

edge_names <- function(edges) {
  paste(edges$regulator, "->", edges$target)
}

prior_odds <- function(columns, rows) {
  weight <- columns[["weight"]]
  type <- tolower(trimws(columns[["type"]] %||% rep(NA, rows)))
  if (length(columns) > 0L && is.null(weight) && is.null(columns[["type"]])) {
    fail("prior", c(
      "{.arg prior} has the column{?s} {.field {names(columns)}}, but no {.field weight} or
       {.field type}.",
      i = "Rename the one that holds the odds, or pass the two gene columns alone."
    ))
  }
  # Reference networks give an edge's sign as its type.
  odd <- setdiff(type[is.na(parse_signs(type))], c("required", "forbidden", "weighted", "", NA))
  if (length(odd) > 0L) {
    fail("prior", c(
      "{.arg prior} has an unknown {.field type}: {name_some(odd)}.",
      i = "Use {.val required}, {.val forbidden} or {.val weighted}, or drop the column."
    ))
  }
  weight <- weight %||% rep(LISTED_EDGE_ODDS, rows)
  weight[type %in% "required"] <- Inf
  weight[type %in% "forbidden"] <- 0
  if (!is.numeric(weight) || anyNA(weight) || any(weight < 0)) {
    fail("prior", c(
      "Each {.field weight} in {.arg prior} must be a number of 0 or more.",
      i = "Use 0 to forbid an edge, Inf to require it, and values under 1 to count against it."
    ))
  }
  as.double(weight)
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
      "{.arg prior} requires {name_some(edge_names(lost))}, whose regulator is no candidate.",
      i = "Add it to {.arg regulators}, or drop the row."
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
