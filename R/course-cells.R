# Single cells: a series per branch and condition, pooled into bins along their time.

CELLS_PER_BIN <- 10L
DEFAULT_BINS <- c(10L, 50L)

is_pseudotime <- function(columns) {
  length(columns) > 1L || any(column_roles(names(columns)) == "pseudotime")
}

# Branches hold different cells. Pseudotimes that place the same cells are rival estimates.
are_branches <- function(columns) {
  placed <- Reduce(`+`, lapply(columns, is.finite))
  sum(placed == length(columns)) < 0.95 * sum(placed > 0L)
}

# Puts a cell once on each branch that it has a pseudotime for.
follow_branches <- function(source) {
  branches <- source$stated$time
  time <- unlist(branches, use.names = FALSE)
  if (!all(is_typed(branches)) || !any(is.finite(time))) {
    fail("time", c(
      "The cells' pseudotime must be numbers.",
      i = "Give {.arg time} a number per cell, or NA off a branch."
    ))
  }
  at <- arrayInd(which(is.finite(time)), c(length(source$name), length(branches)))
  cells <- take_samples(source, at[, 1L])
  cells$time <- as.double(time[is.finite(time)])
  if (length(branches) > 1L) cells$branch <- list(condition = names(branches)[at[, 2L]])
  with_note(cells, left_out("without a pseudotime", source$name[-at[, 1L]]))
}

pool_cells <- function(source, bins) {
  source <- with_note(source, left_out("without a pseudotime", source$name[is.na(source$time)]))
  cells <- take_samples(source, which(!is.na(source$time)))
  keys <- cell_keys(cells)
  group <- rep_len(group_numbers(keys), length(cells$time))
  cells$series <- name_groups(keys, group, "1")
  cells$condition <- name_conditions(list(), keys, list(), group)
  bin <- stats::ave(cells$time, group, FUN = function(time) bin_numbers(time, bins))
  cells$time <- stats::ave(cells$time, group, bin)
  cells$data <- list(cells = as.integer(stats::ave(bin, group, bin, FUN = length)))
  pooled <- pool_samples(cells, group, bin)
  pooled$name <- paste(pooled$series, occurrence(group_numbers(pooled["series"])), sep = "_")
  with_note(replace(pooled, "named", TRUE), sprintf(
    "%s cells were pooled into %d bins in %d series; `bins` sets how many a series has.",
    format_count(length(unique(cells$name))), length(pooled$name), max(group)
  ))
}

# A cell's type changes along a trajectory, so it parts no series. Replicates are pooled along a
# pseudotime, and kept apart at the times of sampling.
cell_keys <- function(cells) {
  roles <- sub("series", "condition", column_roles(names(cells$data)))
  parting <- roles %in% c("condition", if (!is.null(cells$timing)) "replicate")
  parting <- parting & !matches(names(cells$data), "cell.?type")
  guessed <- stats::setNames(lapply(cells$data[parting], as_label), roles[parting])
  series <- stated_keys(cells, "series")
  if (length(series) == 0L) series <- c(guessed, cells$rest)
  c(stated_keys(cells, "part"), stated_keys(cells, "condition"), series, cells$branch)
}

# Cells of equal time share a bin, so their order in the input cannot matter.
bin_numbers <- function(time, bins) {
  count <- length(time)
  if (is.null(bins) && length(unique(time)) <= count / CELLS_PER_BIN / 2) {
    return(time)
  }
  bins <- bins %||% min(max(count %/% CELLS_PER_BIN, DEFAULT_BINS[1L]), DEFAULT_BINS[2L])
  floor((rank(time, ties.method = "min") - 1) * min(bins, count) / count)
}
