# The design of a source: which of its columns make which sample of which series.

# `samples` is the sample table in its final order, `columns` the source's column for each of its
# rows, and `conditions` each series' condition.
find_design <- function(source, options) {
  pseudotime <- pseudotime_columns(source, options$time)
  if (length(pseudotime) > 0L || !is.null(options$bins)) {
    return(cell_design(source, pseudotime, options))
  }
  times <- find_times(source, options$time)
  untimed <- intersect(listed(source), which(is.na(times$time)))
  kept <- setdiff(listed(source), untimed)
  if (length(kept) == 0L) fail("no_time", c("No sample has a time.", i = "Give {.arg time}."))
  groups <- find_series(source, times, kept, options)
  group <- group_numbers(list(groups$series))
  time <- times$time[kept] %||% as.double(occurrence(group))
  sorted <- order(group, time)
  columns <- kept[sorted]
  samples <- list(
    sample = sample_names(source)[columns], series = groups$series[sorted], time = time[sorted]
  )
  list(
    samples = list2DF(c(samples, own_columns(source$data, columns, samples, times$column))),
    columns = columns,
    conditions = stats::setNames(groups$condition, groups$series)[!duplicated(group)],
    notes = c(
      left_out("part of no time course", sample_names(source)[untimed]), groups$note,
      order_note(source, times, is.unsorted(sorted) && max(group) == 1L)
    )
  )
}

# The source's columns, less those that a sample sheet leaves out.
listed <- function(source) {
  source$listed %||% seq_len(ncol(source$values))
}

order_note <- function(source, times, moved) {
  if (is.null(times) && source$kind != "matrix") {
    "No times were found, so samples are taken in the order given; `time` or `samples` sets them."
  } else if (moved && !is.null(times) && times$from != "`time`") {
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
  echoes <- vapply(seq_along(own), function(k) {
    ours <- samples[[tolower(names(own)[k])]]
    !is.null(ours) &&
      (names(own)[k] %in% time_column || identical(as_label(own[[k]]), as_label(ours)))
  }, NA)
  own <- own[!echoes]
  stats::setNames(own, make.unique(c(names(samples), names(own)))[-seq_along(samples)])
}

# One series per condition, with the mean of its replicates at each time.
average_replicates <- function(values, design) {
  samples <- design$samples
  condition <- unname(design$conditions[samples$series])
  sorted <- order(match(condition, condition), samples$time)
  group <- group_numbers(list(condition[sorted], signif(samples$time[sorted], 10L)))
  first <- sorted[!duplicated(group)]
  time <- samples$time[first]
  names <- make.unique(paste(condition[first], as_label(time), sep = "_"))
  shared <- Filter(function(column) is_nested(column[sorted], group), as.list(samples)[-(1:3)])
  note <- sprintf(
    "Replicates were averaged: %d series became %d.",
    length(design$conditions), length(unique(condition))
  )
  list(
    values = pool_columns(values, sorted, group),
    samples = list2DF(c(
      list(sample = names, series = condition[first], time = time), lapply(shared, `[`, first)
    )),
    conditions = stats::setNames(nm = unique(condition)), notes = c(design$notes, note)
  )
}
