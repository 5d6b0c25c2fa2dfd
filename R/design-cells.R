# Single cells: in order of pseudotime, a series per branch, in bins of equal size.

CELLS_PER_BIN <- 10L
DEFAULT_BINS <- c(10L, 50L)

# The columns of the sample data that hold a pseudotime: one, or one per branch.
pseudotime_columns <- function(source, time) {
  if (length(source$data) == 0L) {
    return(NULL)
  }
  named <- which(column_roles(names(source$data)) == "pseudotime")
  if (is.null(time)) {
    return(named)
  }
  found <- match_columns(time, names(source$data))
  if (!anyNA(found) && (length(found) > 1L || all(found %in% named))) found
}

# As find_design(), with `bin`: the row of `samples` that each of `columns` goes to.
cell_design <- function(source, pseudotime, options) {
  places <- cell_places(source, pseudotime, options$time)
  keys <- c(branch_keys(source, places$cell, options), places$keys)
  group <- key_groups(keys, length(places$cell))
  series <- name_groups(keys, group)
  bin <- stats::ave(places$time, group, FUN = function(time) bin_numbers(time, options$bins))
  sorted <- order(group, bin)
  bin <- group_numbers(list(group[sorted], bin[sorted]))
  first <- sorted[!duplicated(bin)]
  samples <- list2DF(list(
    sample = make.unique(paste(series[first], occurrence(group[first]), sep = "_")),
    series = series[first], time = as.vector(pool_rows(places$time[sorted], bin)),
    cells = tabulate(bin)
  ))
  conditions <- name_conditions(list(), keys, list(), group)
  list(
    samples = samples, columns = places$cell[sorted], bin = bin,
    conditions = stats::setNames(conditions, series)[!duplicated(series)],
    notes = c(
      sprintf(
        "%s cells were put in order and pooled into %d bins; `bins` sets how many a branch has.",
        format_count(length(unique(places$cell))), max(bin)
      ),
      left_out("without a pseudotime", sample_names(source)[setdiff(listed(source), places$cell)])
    )
  )
}

# Each `cell` and its `time`, once for every branch that it is on, and `keys` for the branches.
cell_places <- function(source, pseudotime, time) {
  times <- as.list(source$data[pseudotime])
  if (length(times) == 0L) times <- list(find_times(source, time)$time)
  time <- unlist(times, use.names = FALSE)
  if (!all(is_typed(times)) || !any(is.finite(time))) {
    fail("time", c(
      "The cells' pseudotime must be numbers.",
      i = "Give {.arg time} a number per cell, or NA off a branch."
    ))
  }
  placed <- which(is.finite(time))
  at <- arrayInd(placed, c(ncol(source$values), length(times)))
  list(
    cell = at[, 1L], time = as.double(time[placed]),
    keys = if (length(times) > 1L) list(new_key(names(times)[at[, 2L]], "condition", "branch"))
  )
}

branch_keys <- function(source, cells, options) {
  names <- as.character(names(source$data))
  branches <- given_keys(names[column_roles(names) == "series"], source, cells, "condition")
  c(
    part_key(source, cells, list()), given_keys(options$condition, source, cells, "condition"),
    if (is.null(options$series)) branches else given_keys(options$series, source, cells, "series")
  )
}

# Cells of equal pseudotime share a bin, so their order in the input cannot matter.
bin_numbers <- function(time, bins) {
  count <- length(time)
  bins <- bins %||% min(max(count %/% CELLS_PER_BIN, DEFAULT_BINS[1L]), DEFAULT_BINS[2L])
  floor((rank(time, ties.method = "min") - 1) * min(bins, count) / count)
}
