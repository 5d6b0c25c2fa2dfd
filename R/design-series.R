# Which samples form a series.

# `series` and `condition` for each sample `kept`, and a `note` on what was guessed.
find_series <- function(source, times, kept, options) {
  time <- times$time[kept]
  given <- given_keys(options$series, source, kept, "series")
  conditions <- given_keys(options$condition, source, kept, "condition")
  keys <- c(part_key(source, kept, given), conditions, given)
  known <- length(keys)
  offered <- data_keys(source$data, times$column, kept, time)
  if (length(given) == 0L) keys <- guess_keys(keys, offered, source, times, kept)
  keys <- c(keys, replicate_key(keys, time, length(given) > 0L, options$replicates))
  group <- key_groups(keys, length(kept))
  list(
    series = name_groups(if (already_part(given, group)) given else keys, group),
    condition = name_conditions(conditions, keys, offered, group),
    note = series_note(vapply(keys[seq_along(keys) > known], `[[`, "", "from"), group)
  )
}

series_note <- function(from, group) {
  if (length(from) > 0L && max(group) > 1L) {
    sprintf("%d series were told apart by %s.", max(group), paste(from, collapse = " and "))
  }
}

# The elements of a list are series, unless the keys `given` part them already.
part_key <- function(source, kept, given) {
  part <- source$part[kept]
  if (!is.null(part) && !already_part(given, part)) list(new_key(part, "series", "the list"))
}

already_part <- function(keys, values) {
  length(keys) > 0L && is_nested(values, key_groups(keys, length(values)))
}

# The keys that the argument `series` or `condition` gives.
given_keys <- function(value, source, kept, arg) {
  columns <- if (length(value) == 0L) {
    list()
  } else if (names_columns(value, source)) {
    as.list(source$data[find_columns(value, names(source$data), arg)])
  } else if (is.data.frame(value)) {
    lapply(value, per_sample, source, arg)
  } else {
    stats::setNames(list(per_sample(value, source, arg)), arg)
  }
  lapply(seq_along(columns), function(k) {
    values <- columns[[k]][kept]
    lacking <- kept[is.na(values)]
    if (length(lacking) > 0L) {
      fail("series", c(
        "{.arg {arg}} is missing for sample {name_some(sample_names(source)[lacking])}.",
        i = "Give every sample one."
      ))
    }
    role <- if (arg == "condition") arg else column_roles(names(columns)[k])
    new_key(check_text(as.character(as_label(values))), role, arg)
  })
}

# A few words that cannot be a value per sample are taken for column names, even if misspelt.
names_columns <- function(value, source) {
  sizes <- c(ncol(source$values), length(unique(source$part)))
  is.character(value) &&
    (!anyNA(match_columns(value, names(source$data))) || length(value) %in% setdiff(1:4, sizes))
}

# The columns of the sample data that could split series: most of their groups last through time.
data_keys <- function(data, time_column, kept, time) {
  if (length(data) == 0L) {
    return(list())
  }
  roles <- column_roles(names(data))
  unfit <- roles %in% c(TIME_ROLES, "pseudotime", "annotation") | names(data) %in% time_column
  keys <- lapply(setdiff(order(match(roles, GROUP_ROLES)), which(unfit)), function(column) {
    values <- data[[column]][kept]
    group <- group_numbers(list(values))
    span <- tabulate(group[!duplicated(group_numbers(list(group, time %||% kept)))])
    if (mean(span[group] > 1L) > 0.5) {
      sure <- roles[column] %in% setdiff(GROUP_ROLES, "batch")
      new_key(values, roles[column], sprintf("`%s`", names(data)[column]), sure)
    }
  })
  Filter(Negate(is.null), keys)
}

label_key <- function(times, kept, sure) {
  if (!is.null(times$series)) list(new_key(times$series[kept], "series", times$from, sure))
}

# Keys that say what they are come first. Another is used only if it alone ends every clash.
guess_keys <- function(keys, offered, source, times, kept) {
  time <- times$time[kept]
  offered <- c(offered, label_key(times, kept, TRUE))
  sure <- vapply(offered, `[[`, NA, "sure")
  keys <- add_sure_keys(keys, offered[sure], time)
  if (any(clashes(keys, time))) {
    spare <- c(offered[!sure], label_key(label_times(source), kept, FALSE))
    c(keys, utils::head(Filter(function(key) !any(clashes(c(keys, list(key)), time)), spare), 1L))
  } else if (source$kind == "rows" && !any(sure)) {
    c(keys, blank_line_key(source$block[kept], time) %||% check_one_run(keys, time))
  } else {
    keys
  }
}

# Once series or replicates are named, a further key is added only while times clash.
add_sure_keys <- function(keys, offered, time) {
  settled <- FALSE
  for (key in offered) {
    wanted <- !settled || any(clashes(keys, time))
    if (wanted && splits(key, keys)) keys <- c(keys, list(key))
    settled <- settled || (key$role != "condition" && splits(key, list()))
  }
  keys
}

# Blank lines part series even if time runs on, but not one that strayed among the first rows.
blank_line_key <- function(block, time) {
  sizes <- rle(as.integer(block))$lengths
  if (length(sizes) > 1L && all(sizes >= 2L + !is.null(time))) {
    list(new_key(group_numbers(list(block)), "replicate", "blank lines"))
  }
}

check_one_run <- function(keys, time) {
  run <- cumsum(c(TRUE, diff(time) < 0))
  several <- max(run) > 1L && all(tabulate(run) >= 3L)
  if (several && length(keys) == 0L && is.unsorted(as.character(time))) {
    fail("ambiguous", c(
      "Time goes back to {time[match(2L, run)]}, but no time comes twice.",
      i = "If the rows are several series, give {.arg series}. If they are one, sort them."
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
  restarts <- all(tabulate(run) > 1L, !duplicated(group_numbers(list(run, time))))
  # Replicates are listed time by time, or course by course.
  orderly <- !anyDuplicated(rle(slot[sorted])$values) | all(diff(turn[sorted])[same] >= 0L)
  if (replicates != "average" && (given || !any(restarts, orderly))) {
    fail("repeated_time", c(
      "Time {time[clash][1L]} comes twice in series {.val {name_groups(keys, group)[clash][1L]}}.",
      i = "Tell the replicates apart with {.arg series}, which may name several columns, or use
           {.code replicates = \"average\"}."
    ))
  }
  list(if (restarts) {
    new_key(run - run[match(group, group)] + 1L, "replicate", "time starting again")
  } else {
    new_key(turn, "replicate", "the order of the replicates at each time")
  })
}
