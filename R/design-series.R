# Which samples form a series, and which series are replicates of one condition.

# A key is one way to tell samples apart: its `values`, its `role` ("condition", "replicate" or
# "series", which may be either), and where it is `from`.
new_key <- function(values, role, from) {
  list(values = as_label(values), role = if (role %in% c("condition", "replicate")) role else "series", from = from)
}

key_groups <- function(keys, count) {
  rep_len(group_numbers(lapply(keys, `[[`, "values")), count)
}

# Which samples meet an earlier one of their series at the same time.
clashes <- function(keys, time) {
  if (is.null(time)) FALSE else duplicated(group_numbers(list(key_groups(keys, length(time)), time)))
}

# The keys that `series` or `condition` gives, for the samples `kept`.
given_keys <- function(value, source, kept, arg) {
  if (is.null(value)) {
    return(list())
  }
  sizes <- c(ncol(source$values), length(unique(source$part)))
  naming <- is.character(value) && length(value) > 0L &&
    (!anyNA(match_columns(value, names(source$data))) || (!length(value) %in% sizes && length(value) < 5L))
  columns <- if (naming) {
    as.list(source$data[find_columns(value, names(source$data), arg)])
  } else if (is.data.frame(value) && length(value) > 0L) {
    lapply(value, per_sample, source, arg)
  } else {
    stats::setNames(list(per_sample(value, source, arg)), arg)
  }
  unname(Map(columns, names(columns), f = function(values, name) {
    if (anyNA(values[kept])) {
      names <- (colnames(source$values) %||% seq_along(values))[kept][is.na(values[kept])]
      fail("series", c("{.arg {arg}} is missing for sample {name_some(names)}.", i = "Give every sample one."))
    }
    role <- if (arg == "condition") arg else sub("batch", "replicate", column_roles(name))
    new_key(check_text(as_label(values[kept])), role, name)
  }))
}

# `series` and `condition` for each sample kept, and a `note` on what was guessed.
find_series <- function(source, times, kept, options) {
  time <- times$time[kept]
  given <- given_keys(options$series, source, kept, "series")
  part <- if (!is.null(source$part)) list(new_key(source$part[kept], "series", "the list"))
  if (length(given) > 0L && length(part) > 0L && is_nested(part[[1L]]$values, key_groups(given, length(kept)))) part <- NULL
  keys <- c(part, given_keys(options$condition, source, kept, "condition"), given)
  known <- length(keys)
  offered <- data_keys(source$data[setdiff(names(source$data), times$column)], kept, time)
  if (length(given) == 0L) keys <- guess_keys(keys, offered, source, times, kept, options)
  keys <- c(keys, replicate_key(keys, time, length(given) > 0L, options$replicates))
  from <- vapply(keys[seq_along(keys) > known], `[[`, "", "from")
  group <- key_groups(keys, length(kept))
  if (is.null(options$condition)) {
    keys <- c(keys, Filter(function(key) key$role == "condition" && is_nested(key$values, group), offered))
  }
  list(
    series = name_groups(if (length(given) > 0L && max(key_groups(given, length(kept))) == max(group)) given else keys, group, "1"),
    condition = name_conditions(keys, group, options),
    note = if (length(from) > 0L && max(group) > 1L && !identical(from, "time starting again")) {
      sprintf("%d series were told apart by %s; `series` overrules this.", max(group), paste(from, collapse = " and "))
    }
  )
}

# The columns of the sample data that could split series: most of their groups last through time.
data_keys <- function(data, kept, time) {
  if (length(data) == 0L) {
    return(list())
  }
  roles <- column_roles(names(data))
  columns <- order(match(roles, GROUP_ROLES))
  columns <- columns[!roles[columns] %in% c(TIME_ROLES, "pseudotime", "annotation")]
  keys <- lapply(columns, function(column) {
    values <- as_label(data[[column]][kept])
    group <- group_numbers(list(values))
    span <- tabulate(group[!duplicated(group_numbers(list(group, time %||% kept)))])
    if (mean(span[group] > 1L) > 0.5) {
      key <- new_key(values, sub("batch", "replicate", roles[column]), sprintf("`%s`", names(data)[column]))
      c(key, sure = roles[column] %in% c("series", "condition", "replicate"))
    }
  })
  Filter(Negate(is.null), keys)
}

guess_keys <- function(keys, offered, source, times, kept, options) {
  time <- times$time[kept]
  splits <- function(key) !is_nested(key$values, key_groups(keys, length(kept)))
  if (!is.null(times$series)) {
    offered <- c(offered, list(c(new_key(times$series[kept], "series", times$from), sure = TRUE)))
  }
  settled <- FALSE
  for (key in Filter(function(key) key$sure, offered)) {
    if (splits(key) && (!settled || any(clashes(keys, time)))) keys <- c(keys, list(key))
    settled <- settled || (key$role != "condition" && length(unique(key$values)) > 1L)
  }
  if (!any(clashes(keys, time))) {
    return(c(keys, break_key(keys, source$block[kept], time, source$kind == "rows" && !settled)))
  }
  labels <- if (is.null(times$series)) label_times(source)$series[kept]
  spare <- c(Filter(function(key) !key$sure, offered), if (!is.null(labels)) list(new_key(labels, "series", "the sample names")))
  c(keys, utils::head(Filter(function(key) !any(clashes(c(keys, list(key)), time)), spare), 1L))
}

# Where no time comes twice, blank lines still part series, but not one that strayed into a series.
break_key <- function(keys, block, time, in_rows) {
  if (!in_rows) {
    return(NULL)
  }
  if (length(unique(block)) > 1L && all(rle(block)$lengths >= if (is.null(time)) 2L else 3L)) {
    return(list(new_key(group_numbers(list(block)), "replicate", "blank lines")))
  }
  run <- cumsum(c(TRUE, diff(time) < 0))
  if (length(keys) == 0L && max(run) > 1L && all(tabulate(run) >= 3L) && is.unsorted(as.character(time))) {
    fail("ambiguous", c(
      "Time goes back to {time[match(2L, run)]}, but no time comes twice: the rows may be several series or one out of order.",
      i = "Say which with {.arg series}, or sort the rows."
    ))
  }
}

# A time that still comes twice in a series is a restart or a replicate.
replicate_key <- function(keys, time, given, replicates) {
  clash <- clashes(keys, time)
  if (!any(clash)) {
    return(NULL)
  }
  group <- key_groups(keys, length(time))
  slot <- group_numbers(list(group, time))
  turn <- occurrence(slot)
  sorted <- order(group)
  same <- diff(group[sorted]) == 0L
  run <- cumsum(c(TRUE, !same | diff(time[sorted]) < 0))[order(sorted)]
  restarts <- all(tabulate(run) > 1L) && !anyDuplicated(group_numbers(list(run, time)))
  orderly <- !anyDuplicated(rle(slot[sorted])$values) || all(diff(turn[sorted])[same] >= 0L)
  if (replicates != "average" && (given || !(restarts || orderly))) {
    fail("repeated_time", c(
      "Time {time[clash][1L]} comes more than once in series {.val {name_groups(keys, group, '1')[clash][1L]}}.",
      i = "Tell the replicates apart with {.arg series}, which may name several columns, or use
           {.code replicates = \"average\"}."
    ))
  }
  if (restarts) {
    list(new_key(run - run[match(group, group)] + 1L, "replicate", "time starting again"))
  } else {
    list(new_key(turn, "replicate", "the order of the replicates at each time"))
  }
}

# A name for each sample's group, from those keys that split anything.
name_groups <- function(keys, group, default) {
  useful <- list()
  for (key in keys) {
    if (!is_nested(key$values, key_groups(useful, length(group)))) useful <- c(useful, list(key))
  }
  if (length(useful) == 0L) useful <- utils::head(keys, 1L)
  first <- !duplicated(group)
  names <- do.call(paste, c(lapply(useful, function(key) key$values[first]), sep = "_"))
  if (length(names) == 0L) names <- default
  make.unique(replace(names, names == "", default))[group]
}

name_conditions <- function(keys, group, options) {
  roles <- vapply(keys, `[[`, "", "role")
  if (!is.null(options$condition)) {
    keys <- keys[roles == "condition"][seq_len(if (is.character(options$condition)) min(length(options$condition), sum(roles == "condition")) else 1L)]
  } else if (any(roles == "replicate")) {
    keys <- keys[roles != "replicate"]
  } else {
    # The last key that may count replicates is taken to do so.
    stems <- lapply(keys, function(key) if (key$role == "series") condition_stems(key$values) else key$values)
    counting <- which(roles == "series" & (lengths(lapply(stems, unique)) < lengths(lapply(keys, function(key) unique(key$values))) | length(keys) == 1L))
    last <- max(counting, 0L)
    if (last > 0L) keys[[last]]$values <- stems[[last]]
    if (last == 0L && any(roles == "condition")) keys <- keys[roles == "condition"]
  }
  name_groups(keys, key_groups(keys, length(group)), "all")
}

# Series names without what numbers the replicates: wt_rep1 and wt_2 are both wt; 1, B and Exp3 are
# replicates of nothing in particular.
condition_stems <- function(values) {
  names <- unique(values)
  stems <- sub(paste0("[ _.-]*", REPLICATE_MARK), "", names, ignore.case = TRUE, perl = TRUE)
  if (identical(stems, names)) {
    stems <- sub("[ _.-]*(\\d+|(?<![A-Za-z])[A-Za-z])$", "", names, perl = TRUE)
    # cdc15 and cdc28, beside alpha, are names in their own right.
    numbered <- stems %in% c("", stems[duplicated(stems)]) | grepl("\\D1$", names)
    if (!all(numbered) || !anyDuplicated(stems)) stems <- names
  }
  if (all(stems == stems[1L]) && !identical(stems, names)) stems[] <- ""
  stems[match(values, names)]
}
