# Each sample's time: from the argument, the sample data or the sample names.

# `time` (NULL if nothing tells it; NA for a sample that belongs to no course), `series` (what labels
# say of series, or NULL), `from` (the source of the times, for messages) and the data's `column`.
find_times <- function(source, time) {
  if (!is.null(time) && !rlang::is_string(time)) {
    return(as_times(per_sample(time, source, "time"), source, "`time`"))
  }
  labels <- if (!is.null(time)) NULL else label_times(source)
  column <- if (is.null(time)) time_column(source$data, isTRUE(labels$sure)) else find_columns(time, names(source$data), "time")
  if (!is.na(column)) {
    name <- names(source$data)[column]
    return(c(as_times(source$data[[column]], source, sprintf("column `%s`", name)), column = name))
  }
  if (is.null(labels)) check_untimed(source)
  labels
}

label_times <- function(source) {
  labels <- label_design(if (is.null(source$data[["title"]])) colnames(source$values) else as_label(source$data[["title"]]))
  if (!is.null(labels) && source$kind != "cells") c(labels, from = "the sample names")
}

# An age or an index gives way to sample names that hold times.
time_column <- function(data, named_times) {
  if (length(data) == 0L) {
    return(NA)
  }
  rank <- match(column_roles(names(data)), TIME_ROLES[c(TRUE, TRUE, !named_times)])
  rank[tolower(names(data)) == "time"] <- 0L
  usable <- vapply(seq_along(data), function(column) {
    values <- data[[column]]
    !is.na(rank[column]) && !all(is.na(values)) &&
      (rank[column] < 3L || !is.character(values) || any(grepl("\\d", values)))
  }, NA)
  varying <- lengths(lapply(data, unique)) > 1L
  best <- which(usable & (varying | !any(usable & varying) & rank < 2L))
  best <- best[rank[best] == min(rank[best], 4L)]
  if (length(unique(lapply(data[best], function(values) match(values, values)))) > 1L) {
    fail("ambiguous", c(
      "Several columns may hold the time: {name_some(names(data)[best])}.",
      i = "Name one with {.arg time}."
    ))
  }
  best[order(!vapply(data[best], is.numeric, NA))][1L]
}

# Samples that come with data of their own are not taken to be in order.
check_untimed <- function(source) {
  unknown <- length(source$data) > 0L && !all(column_roles(names(source$data)) %in% c(GROUP_ROLES, "sample", "id"))
  if (source$kind == "cells" || (source$kind == "object" && unknown)) {
    fail("no_time", c(
      "No time or pseudotime was found for the samples.",
      i = "Give {.arg time}: a number per sample, or the name of a column.",
      i = if (unknown) "The columns are {name_some(names(source$data), 12L)}."
    ))
  }
}

as_times <- function(values, source, from) {
  if (inherits(values, c("Date", "POSIXt"))) {
    values <- as.numeric(difftime(values, sort(values)[1L], units = "days"))
  }
  times <- if (is.numeric(values) || inherits(values, "difftime")) {
    list(time = as.double(values))
  } else {
    times_from_text(values)
  }
  # Among several named courses, a label may belong to none.
  unread <- !is.finite(times$time) & (source$listed %||% TRUE) & (is.null(times$series) | is.na(values))
  if (any(unread)) {
    names <- colnames(source$values) %||% seq_along(values)
    fail("time", c(
      "In {from}, {.val {as_label(values[unread][1L])}} is no time (sample {name_some(names[unread])}).",
      i = "Give {.arg time} as numbers, or as labels such as {.val t10} or {.val 2h}."
    ))
  }
  c(times, from = from)
}

times_from_text <- function(values) {
  text <- check_text(as_label(values))
  numbers <- parse_numbers(text)
  if (all(!is.na(numbers) | is.na(text))) {
    return(list(time = numbers))
  }
  design <- label_design(text)
  if (is.ordered(values) && (is.null(design) || anyNA(design$time))) {
    return(list(time = as.double(values)))
  }
  design %||% list(time = if (are_times(text)) split_labels(text)$time else numbers)
}

# An argument as a value per sample: matched by name if it has the samples' names, and repeated if
# it speaks of each element of a list.
per_sample <- function(values, source, arg) {
  count <- ncol(source$values)
  if (inherits(values, "POSIXlt")) values <- as.POSIXct(values)
  if (!is.null(source$part)) values <- spread_over_parts(values, source$part, arg)
  if (!is.atomic(values) || is.complex(values) || is.raw(values) || length(values) != count) {
    refuse_argument(values, arg, sprintf("a column name or a vector with a value for each of the %d samples", count))
  }
  names <- colnames(source$values)
  if (!any(names(values) %in% names) || identical(names(values), names)) {
    return(unname(values[seq_len(count)]))
  }
  if (anyDuplicated(names) || !setequal(names(values), names)) {
    fail("samples", c(
      "The names of {.arg {arg}} do not match the samples one to one: {name_some(c(setdiff(names(values), names), names[duplicated(names)]))}.",
      i = "Correct them, or drop them with {.fn unname}."
    ))
  }
  unname(values[names])
}

spread_over_parts <- function(values, part, arg) {
  runs <- rle(part)
  by_part <- length(values) == length(runs$values) && (is.list(values) || arg != "time")
  if (by_part && setequal(names(values), runs$values)) values <- values[runs$values]
  if (is.list(values)) {
    if (by_part && all(lengths(values) == runs$lengths)) unname(do.call(c, unname(values))) else values
  } else if (by_part && is.atomic(values)) {
    rep(unname(values), runs$lengths)
  } else if (arg == "time" && is.atomic(values) && all(runs$lengths == length(values))) {
    rep(unname(values), length(runs$values))
  } else {
    values
  }
}
