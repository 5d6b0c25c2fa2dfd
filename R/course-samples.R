# All that is known of the samples: from the input, `pattern`, the sheet and the arguments.

# Adds each sample's `name`, its `label` (NULL if the columns have none), its `row` of the sheet and
# further `data`; and the columns that are `stated` to be its time, series and condition.
describe_samples <- function(source, options) {
  source$label <- colnames(source$values)
  names <- check_text(source$label %||% character(ncol(source$values)))
  names[names %in% c(NA, "")] <- paste0("S", which(names %in% c(NA, "")))
  if (anyDuplicated(names) && !is.null(source$part)) names <- paste(source$part, names, sep = "_")
  source$name <- make.unique(names)
  if (!is.null(options$pattern)) {
    titles <- if (all(is_serial(source$label))) source$data[["title"]]
    source$data <- overrule(source$data, pattern_fields(options$pattern, titles %||% source$label))
  }
  if (!is.null(options$samples)) {
    # A sheet may list the libraries of which the data has the lanes.
    lanes <- source$label[matches(source$label, LANE)]
    if (length(lanes) > 0L && all(count_matches(options$samples, lanes) == 0L)) {
      source <- pool_lanes(source)
    }
    source <- attach_sample_sheet(source, options$samples)
    source <- with_note(source, attr(source, "notes"))
    if (source$kind != "cells") source$kind <- "object"
  }
  args <- c("time", "series", "condition")
  source$stated <- Map(argument_columns, options[args], args, list(source))
  if (!is.null(source$part)) source$stated$part <- list(series = source$part)
  if (anyNA(source$row)) source <- take_samples(source, which(!is.na(source$row)))
  if (length(source$data) > 0L) source <- read_sample_data(source)
  unify_groups(source)
}

read_sample_data <- function(source) {
  # GEO's samples go by accession numbers, and their titles hold the design.
  if (time_mark(source$data[["title"]]) > 0) source$label <- as_label(source$data[["title"]])
  if (length(source$stated$time) == 0L) source <- follow_chains(source)
  if (length(source$stated$time) == 0L) {
    source$stated$time <- time_columns(source)
    source$time_guessed <- length(source$stated$time) > 0L
  }
  read_indicators(source)
}

# What the user states overrules the design that came with the data.
overrule <- function(own, stated) {
  is_time <- function(columns) column_roles(names(columns)) %in% TIME_ROLES
  c(stated, own[!names(own) %in% names(stated) & !(is_time(own) & any(is_time(stated)))])
}

# An argument as a list of columns. A few words that cannot be a value per sample are taken for
# column names, even if misspelt. The steady states of a course need no value.
argument_columns <- function(value, arg, source) {
  count <- length(source$name) - (source$steady %||% 0L)
  sizes <- c(count, if (arg != "time") length(unique(source$part)))
  named <- is.character(value) &&
    (!anyNA(match_columns(value, names(source$data))) || length(value) %in% setdiff(1:4, sizes))
  if (named || length(value) == 0L) {
    return(source$data[find_columns(value, names(source$data), arg)])
  }
  columns <- if (is.data.frame(value)) as.list(value) else stats::setNames(list(value), "")
  lapply(columns, function(values) {
    if (inherits(values, "POSIXlt")) values <- as.POSIXct(values)
    if (!is.null(source$part)) values <- spread_over_parts(values, rle(source$part), arg)
    per_sample(values, count, source$label[seq_len(count)], arg)[seq_along(source$name)]
  })
}

per_sample <- function(values, count, labels, arg) {
  plain <- typeof(values) %in% c("logical", "integer", "double", "character")
  if (!plain || length(values) != count) {
    refuse_argument(values, arg, sprintf("a column name or a value for each of %d samples", count))
  }
  by_name <- any(names(values) %in% labels) && !identical(names(values), labels)
  odd <- c(setdiff(names(values), labels), labels[duplicated(labels) | !labels %in% names(values)])
  if (by_name && length(odd) > 0L) {
    fail("samples", c(
      "The names of {.arg {arg}} do not match the samples one to one: {name_some(odd)}.",
      i = "Correct them, or drop them with {.fn unname}."
    ))
  }
  unname(if (by_name) values[labels] else values)
}

# For a list of series: a vector or a label per element, or times that all elements share.
spread_over_parts <- function(values, parts, arg) {
  if (setequal(names(values), parts$values)) values <- values[parts$values]
  if (is.list(values) && identical(unname(lengths(values)), parts$lengths)) {
    return(unname(do.call(c, unname(values))))
  }
  fitting <- if (arg == "time") parts$lengths else length(parts$lengths)
  repeats <- if (arg == "time") length(parts$lengths) else parts$lengths
  if (is.atomic(values) && all(fitting == length(values))) rep(unname(values), repeats) else values
}

# Inferelator's sheet names each sample's predecessor (prevCol) and the time since (del.t). Where a
# chain branches, a copy of the sample at the fork starts a new series.
follow_chains <- function(source) {
  data <- stats::setNames(source$data, tolower(gsub("[^A-Za-z]", "", names(source$data))))
  if (!all(c("prevcol", "delt") %in% names(data))) {
    return(source)
  }
  previous <- as_label(data$prevcol)
  previous[is_missing_text(previous) | as_label(data$ists %||% TRUE) %in% c("0", "FALSE")] <- NA
  parent <- match_samples(previous, colnames(source$values))
  step <- parse_numbers(as_label(data$delt))
  forks <- which(duplicated(parent, incomparables = NA))
  time <- ifelse(is.na(previous), 0, NA)
  first <- seq_along(time)
  while (length(ready <- which(is.na(time) & !is.na(time[parent]) & step > 0)) > 0L) {
    time[ready] <- time[parent[ready]] + step[ready]
    first[ready] <- ifelse(ready %in% forks, ready, first[parent[ready]])
  }
  if (anyNA(time)) {
    fail("samples", c(
      "Following {.field prevCol} from {name_some(source$name[is.na(time)])} leads to no start.",
      i = "Each {.field prevCol} must name a sample of the data, with a {.field del.t} above 0."
    ))
  }
  source$stated$time <- list(time = replace(time, is.na(parent) & !first %in% parent, NA))
  series <- list(series = source$name[c(first, forks)])
  source <- take_samples(source, c(seq_along(time), parent[forks]))
  if (length(source$stated$series) == 0L) source$stated$series <- series
  source
}

# maSigPro's sheet has a column of 0 and 1 for each condition. A start that conditions share has a 1
# in each, and is copied into each.
read_indicators <- function(source) {
  roles <- column_roles(names(source$data))
  binary <- vapply(source$data, setequal, NA, 0:1) & is_typed(source$data)
  binary <- binary & roles %in% c("", "condition") & length(source$stated$condition) == 0L
  ones <- do.call(rbind, source$data[binary]) == 1
  memberships <- if (sum(binary) > 1L) colSums(ones) else 0L
  if (any(memberships == 0L) || length(unique(unlist(source$stated$time)[memberships > 1L])) > 1L) {
    return(source)
  }
  source <- take_samples(source, col(ones)[ones])
  others <- source$data[!binary & roles == "condition"]
  source$stated$condition <- c(list(group = rownames(ones)[row(ones)[ones]]), others)
  source$data <- source$data[!binary]
  note_samples(source, "Columns of 0 and 1 were read as conditions", rownames(ones))
}

# WT and wt are one strain, wherever in the design the two spellings stand.
unify_groups <- function(source) {
  slots <- c(source$stated$time, in_roles(source$data, GROUP_ROLES))
  unify <- function(labels) unify_spelling(labels, Filter(\(x) !identical(x, labels), slots))
  unify_all <- function(columns) rapply(columns, unify, c("character", "factor"), how = "replace")
  groups <- column_roles(names(source$data)) %in% c("", GROUP_ROLES)
  source$data[groups] <- unify_all(source$data[groups])
  source$stated[c("series", "condition")] <- unify_all(source$stated[c("series", "condition")])
  source
}
