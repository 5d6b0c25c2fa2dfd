# The design of a source: which of its columns make which sample of which series.

CELLS_PER_BIN <- 10L
MAX_DEFAULT_BINS <- 50L

# `samples` is the sample table in its final order, `columns` the source's column for each row and
# `conditions` each series' condition. For single cells, `bin` says which row each of `columns` goes to.
find_design <- function(source, options) {
  pseudotime <- pseudotime_columns(source, options)
  if (length(pseudotime) > 0L || !is.null(options$bins)) {
    return(cell_design(source, pseudotime, options))
  }
  times <- find_times(source, options$time)
  listed <- source$listed %||% rep(TRUE, ncol(source$values))
  timed <- !is.na(times$time %||% 0)
  kept <- which(listed & timed)
  groups <- find_series(source, times, kept, options)
  group <- match(groups$series, groups$series)
  time <- times$time[kept] %||% as.double(occurrence(group))
  sorted <- order(group, time)
  columns <- kept[sorted]
  samples <- list(sample = sample_names(source)[columns], series = groups$series[sorted], time = time[sorted])
  first <- !duplicated(group)
  list(
    samples = list2DF(c(samples, own_columns(source$data, columns, samples, times$column))),
    columns = columns, conditions = stats::setNames(groups$condition[first], groups$series[first]),
    notes = c(
      left_out("part of no time course", colnames(source$values)[listed & !timed]), groups$note,
      order_note(source, times, is.unsorted(sorted) && sum(first) == 1L)
    )
  )
}

order_note <- function(source, times, moved) {
  if (is.null(times) && source$kind != "matrix") {
    "No times were found, so the samples are taken in the order given; `time` or `samples` sets them."
  } else if (moved && times$from != "`time`") {
    sprintf("Samples were sorted by the times in %s.", times$from)
  }
}

sample_names <- function(source) {
  names <- colnames(source$values) %||% character(ncol(source$values))
  unnamed <- which(is.na(names) | names == "")
  names[unnamed] <- paste0("S", unnamed)
  if (anyDuplicated(names) && !is.null(source$part)) names <- paste(source$part, names, sep = "_")
  make.unique(names)
}

# The user's columns. One called sample, series or time is renamed, unless ours says the same.
own_columns <- function(data, columns, samples, time_column) {
  own <- lapply(as.list(data), function(values) unname(values[columns]))
  if (length(own) == 0L) {
    return(list())
  }
  echoes <- vapply(seq_along(own), function(k) {
    name <- tolower(names(own)[k])
    name %in% names(samples) && (identical(names(own)[k], time_column) || identical(as_label(own[[k]]), as_label(samples[[name]])))
  }, NA)
  own <- own[!echoes]
  stats::setNames(own, make.unique(c(names(samples), sub("^$", "id", names(own))))[-(1:3)])
}

# One column, or one per branch.
pseudotime_columns <- function(source, options) {
  if (length(source$data) == 0L) {
    return(integer())
  }
  named <- which(column_roles(names(source$data)) == "pseudotime")
  if (is.null(options$time)) {
    return(if (source$kind == "course") integer() else named)
  }
  found <- match_columns(options$time, names(source$data))
  several <- length(found) > 1L && length(found) != ncol(source$values)
  if (!anyNA(found) && (several || all(found %in% named))) found
}

# Cells in order of pseudotime, in bins of equal size within each branch.
cell_design <- function(source, pseudotime, options) {
  times <- if (length(pseudotime) > 0L) as.list(source$data[pseudotime]) else list(find_times(source, options$time)$time)
  time <- unlist(times, use.names = FALSE)
  if (!all(vapply(times, function(x) is.numeric(x) || all(is.na(x)), NA)) || !any(is.finite(time))) {
    fail("time", c("The pseudotime must be numbers.", i = "Give {.arg time} a number per cell, or NA off a branch."))
  }
  count <- ncol(source$values)
  placed <- which(is.finite(time))
  cells <- (placed - 1L) %% count + 1L
  time <- time[placed]
  keys <- branch_keys(source, cells, options)
  if (length(times) > 1L) keys <- c(keys, list(new_key(names(times)[(placed - 1L) %/% count + 1L], "condition", "")))
  group <- key_groups(keys, length(cells))
  series <- name_groups(keys, group, "1")
  bin <- stats::ave(time, group, FUN = function(time) bin_numbers(time, options$bins))
  sorted <- order(group, bin)
  bin <- group_numbers(list(group[sorted], bin[sorted]))
  first <- sorted[!duplicated(bin)]
  samples <- list2DF(list(
    sample = make.unique(paste(series[first], occurrence(group[first]), sep = "_")), series = series[first],
    time = as.vector(pool_rows(time[sorted], bin)), cells = tabulate(bin)
  ))
  conditions <- if (any(vapply(keys, `[[`, "", "role") != "series")) name_conditions(keys, group, options) else series
  list(
    samples = samples, columns = cells[sorted], bin = bin,
    conditions = stats::setNames(conditions, series)[!duplicated(series)],
    notes = c(
      sprintf("%s cells were put in order and pooled into %d bins in %d series; `bins` sets how many.", format_count(length(unique(cells))), max(bin), max(group)),
      left_out("without a pseudotime", sample_names(source)[setdiff(which(source$listed %||% rep(TRUE, count)), cells)])
    )
  )
}

branch_keys <- function(source, cells, options) {
  series <- options$series
  if (is.null(series) && length(source$data) > 0L) {
    series <- names(source$data)[column_roles(names(source$data)) == "series"]
  }
  c(
    if (!is.null(source$part)) list(new_key(source$part[cells], "series", "")),
    given_keys(options$condition, source, cells, "condition"),
    if (length(series) > 0L) given_keys(series, source, cells, "series")
  )
}

# Cells of equal pseudotime share a bin, so their order in the input cannot matter.
bin_numbers <- function(time, bins) {
  count <- length(time)
  bins <- bins %||% min(MAX_DEFAULT_BINS, max(count %/% CELLS_PER_BIN, CELLS_PER_BIN))
  floor((rank(time, ties.method = "min") - 1) * min(bins, count) / count)
}

# One series per condition, with the mean of its replicates at each time.
average_replicates <- function(values, design) {
  samples <- design$samples
  condition <- unname(design$conditions[samples$series])
  sorted <- order(match(condition, condition), samples$time)
  group <- group_numbers(list(condition[sorted], signif(samples$time[sorted], 10L)))
  shared <- vapply(samples, function(column) is_nested(column[sorted], group), NA)
  first <- sorted[!duplicated(group)]
  design$samples <- list2DF(c(
    list(
      sample = make.unique(paste(condition[first], as_label(samples$time[first]), sep = "_")),
      series = condition[first], time = samples$time[first]
    ),
    samples[first, -(1:3), drop = FALSE][shared[-(1:3)]]
  ))
  design$conditions <- stats::setNames(nm = unique(condition))
  design$notes <- c(design$notes, sprintf("Replicates were averaged: %d series became %d.", length(unique(samples$series)), length(design$conditions)))
  list(values = pool_columns(values, sorted, group), design = design)
}
