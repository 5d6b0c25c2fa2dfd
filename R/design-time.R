# Each sample's time: from the argument, the sample data or the sample names.

# `time` (NA for a sample that belongs to no course), `series` (what labels say of series, or NULL),
# where they are `from`, and the `column` of the sample data if it was one. NULL if nothing tells.
find_times <- function(source, time) {
  if (rlang::is_string(time)) {
    return(column_times(source, find_columns(time, names(source$data), "time")))
  }
  if (!is.null(time)) {
    return(as_times(per_sample(time, source, "time"), source, "`time`"))
  }
  labels <- label_times(source)
  column <- time_column(source$data, isTRUE(labels$sure))
  if (is.na(column)) labels %||% check_untimed(source) else column_times(source, column)
}

column_times <- function(source, column) {
  name <- names(source$data)[column]
  c(as_times(source$data[[column]], source, sprintf("column `%s`", name)), column = name)
}

# GEO's samples go by accession numbers, and their titles hold the design.
label_times <- function(source) {
  if (source$kind == "cells") {
    return(NULL)
  }
  titles <- as_label(source$data[["title"]])
  design <- label_design(titles) %||% label_design(colnames(source$values))
  if (!is.null(design)) c(design, from = "the sample names")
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
  unknown <- !all(column_roles(names(source$data)) %in% c(GROUP_ROLES, "sample", "id"))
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
  excused <- !is.null(times$series) & !is.na(values)
  unread <- intersect(which(!is.finite(times$time) & !excused), listed(source))
  if (length(unread) > 0L) {
    fail("time", c(
      "In {from}, {.val {as_label(values[unread[1L]])}} is no time
       (sample {name_some(colnames(source$values)[unread] %||% unread)}).",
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

# An argument as a value per sample.
per_sample <- function(values, source, arg) {
  if (inherits(values, "POSIXlt")) values <- as.POSIXct(values)
  if (!is.null(source$part)) values <- spread_over_parts(values, rle(source$part), arg)
  count <- ncol(source$values)
  plain <- typeof(values) %in% c("logical", "integer", "double", "character")
  if (!plain || length(values) != count) {
    refuse_argument(values, arg, sprintf("a column name or a value for each of %d samples", count))
  }
  unname(values[order_by_name(names(values), colnames(source$values), arg) %||% seq_len(count)])
}

# NULL unless a vector's names are those of the samples, in another order.
order_by_name <- function(names, samples, arg) {
  if (!any(names %in% samples) || identical(names, samples)) {
    return(NULL)
  }
  unmatched <- c(setdiff(names, samples), setdiff(samples, names), samples[duplicated(samples)])
  if (length(unmatched) > 0L) {
    fail("samples", c(
      "The names of {.arg {arg}} do not match the samples one to one: {name_some(unmatched)}.",
      i = "Correct them, or drop them with {.fn unname}."
    ))
  }
  match(samples, names)
}

# For a list of series: a vector or a label per element, or times that all elements share.
spread_over_parts <- function(values, parts, arg) {
  if (setequal(names(values), parts$values)) values <- values[parts$values]
  if (is.list(values)) {
    fitting <- identical(unname(lengths(values)), parts$lengths)
    if (fitting) unname(do.call(c, unname(values))) else values
  } else if (!is.atomic(values)) {
    values
  } else if (arg == "time" && all(parts$lengths == length(values))) {
    rep(unname(values), length(parts$lengths))
  } else if (arg != "time" && length(values) == length(parts$lengths)) {
    rep(unname(values), parts$lengths)
  } else {
    values
  }
}
