# Regulators that levels cannot tell apart.

# Numbers the columns so that those which split the transitions alike, as copies and mirror images
# do, share a number. The numbers follow the profiles and not the genes' names.
twin_groups <- function(predictors, levels) {
  states <- renamed <- t(predictors)
  # Each level is renamed after the transition where it first appears.
  for (level in seq_len(levels) - 1L) {
    at_level <- states == level
    renamed[at_level] <- max.col(at_level, "first")[row(states)[at_level]]
  }
  rank_rows(renamed)
}

# For each candidate, the names of its twins; NA where it has none.
twin_names <- function(genes, twins) {
  names <- rep(NA_character_, length(genes))
  groups <- split(seq_along(genes), twins)
  for (members in groups[lengths(groups) > 1L]) {
    names[members] <- vapply(seq_along(members), function(m) name_some(genes[members[-m]], 50L), "")
  }
  names
}

# Adds the column `same_as` where a method on levels has regulators that tie in this way.
name_twins <- function(edges, job) {
  to <- transitions(job$course)$to
  twins <- twin_groups(lagged_states(job$filled, to, job$regulators), job$quantizer$levels)
  if (anyDuplicated(twins)) {
    regulator <- match(rownames(job$states), job$regulators)[edges$regulator]
    edges$same_as <- twin_names(job$regulators, twins)[regulator]
  }
  edges
}
