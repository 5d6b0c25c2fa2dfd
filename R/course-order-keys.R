# Series that only the order of the samples tells apart (see R/course-series.R).

# These keys are named as messages call them.
ORDER_KEYS <- c("blank lines", "time starting again", "the order of the replicates")

# Blank lines part series even if time runs on, but not one that strayed among the first rows.
blank_line_key <- function(keys, samples) {
  sizes <- rle(as.integer(samples$block))$lengths
  time <- samples$time
  run <- cumsum(c(TRUE, diff(time) < 0))
  if (length(sizes) > 1L && all(sizes >= 2L + !is.null(samples$timing))) {
    list(`blank lines` = group_numbers(samples["block"]))
  } else if (all(any(run > 1), tabulate(run) > 2L, length(keys) == 0L, is.unsorted(paste(time)))) {
    fail("ambiguous", c(
      "Time goes back to {time[match(2L, run)]}, but no time comes twice.",
      i = "If the rows are several series, give {.arg series}. If they are one, sort them."
    ))
  }
}

# A time that still comes twice in a series is a restart or a replicate, in the order of the data or
# else of the sheet.
order_key <- function(keys, samples, average) {
  time <- samples$time
  group <- rep_len(group_numbers(keys), length(time))
  orders <- list(order(group), order(group, samples$row %||% group))
  for (sorted in orders[length(samples$stated$series) == 0L]) {
    key <- orderly_replicates(group[sorted], time[sorted], isTRUE(samples$timing$daily))
    if (!is.null(key)) {
      return(lapply(key, `[`, order(sorted)))
    }
  }
  if (!average) {
    twice <- which.max(clashes(keys, time)) # nolint: object_usage_linter.
    fail("repeated_time", c(
      "Time {time[twice]} comes twice in series {.val {name_groups(keys, group, '1')[twice]}}.",
      i = "If these are different conditions or runs, name all the columns that tell them apart with
           {.arg series}. If they are replicates, name their groups with {.arg condition} alone, or
           use {.code replicates = \"average\"}.",
      i = if (isTRUE(samples$timing$daily)) "If they are different days, give {.arg time} in hours."
    ))
  }
  list(`the order of the replicates` = occurrence(group_numbers(list(group, time))))
}

# Replicates are listed course by course, or time by time. But a time of day that comes round again
# (`daily`) may be the next day.
orderly_replicates <- function(group, time, daily) {
  same <- diff(group) == 0L
  run <- cumsum(c(TRUE, !same | diff(time) < 0))
  slot <- group_numbers(list(group, time))
  turn <- run - run[match(group, group)] + 1L
  fewest <- all(turn <= tapply(occurrence(slot), group, max)[group])
  rising <- !daily && all(diff(occurrence(slot))[same] >= 0L)
  if (!daily && fewest && all(tabulate(run) > 1L) && !any(clashes(list(run), time))) {
    list(`time starting again` = turn)
  } else if (rising || !anyDuplicated(rle(slot)$values)) {
    list(`the order of the replicates` = occurrence(slot))
  }
}
