# Each sample's time: from the argument, the sample data or the sample names.

UNIT_COLUMN <- "(units?|uom)[\\W\\d]*$"
# Words for a time within the course, which do not say when it is.
UNDATED_WORD <- paste0(
  "(?<![a-z])(post[a-z]*|after|end(point)?|final|eo[st]|fu|follow.?up|rec(overy)?|washout|early|",
  "mid|late|acute|convalescen[tce]+|relapse|o.?n|overnight|adult|newborn|birth)(?![a-z])"
)

# The columns of the sample data that hold the time: none, one, or a pseudotime per branch.
time_columns <- function(source) {
  data <- source$data
  rank <- match(column_roles(names(data)), c("pseudotime", TIME_ROLES))
  # A column called time comes first, unless it may be the time of several days.
  plain <- tolower(names(data)) == "time"
  days <- which(any(plain) & matches(names(data), "^days?$"))
  rank[c(which(plain), days[vapply(data[days], splits, NA, data[plain])])] <- 1.5
  # A processing_time, a time_of_day or a time_to_relapse is no surer than a day.
  rank[rank %in% 2L & !matches(names(data), "^time(?!.?(to|of|until))")] <- 3L
  traits <- which(rank > 2L & column_roles(names(data)) != "clock")
  rank[traits[vapply(data[traits], is_subject_trait, NA, data)]] <- NA
  wordy <- vapply(data, function(x) is.character(x) && !any(grepl("\\d", x)), NA)
  rank[matches(names(data), UNIT_COLUMN) | rank %in% 4L & wordy] <- NA
  count <- vapply(data, function(x) length(unique(na_out(x))), 0L)
  rank[count == 0L | (count == 1L & (rank > 2L | any(count[!is.na(rank)] > 1L)))] <- NA
  # An age, an index or a column of labels such as wt_2h gives way to names that hold times.
  vague <- !any(rank < 4L, na.rm = TRUE) && !are_sample_numbers(source$label)
  if (vague && time_mark(source$label) > MARKS[["bare"]]) {
    return(list())
  }
  is_marked <- function(x) !is.numeric(x) && time_mark(x) == MARKS[["sure"]]
  best <- if (all(is.na(rank))) Filter(is_marked, data) else data[rank %in% min(na_out(rank))]
  if (any(rank %in% 1L) && are_branches(best)) {
    return(best)
  }
  true_times(the_one_time(best[order(!is_typed(best))]), data[rank %in% 3L])
}

# Plain numbers that count the samples, or that start far from 0 as IDs do.
are_sample_numbers <- function(labels) {
  numbers <- parse_numbers(without(labels, "^X"))
  isTRUE(all(numbers > 100) || setequal(numbers, seq_along(numbers)))
}

# A `column` that only counts the time points (T1, T2, T3) gives way to one of the `clocks` that has
# their hours or days.
true_times <- function(column, clocks) {
  same <- Filter(function(x) identical(group_numbers(list(x)), group_numbers(column)), clocks)
  numbers <- if (length(same) > 0L) parse_numbers(without(as_label(column[[1L]]), "^t\\D*"))
  counting <- all(diff(sort(unique(numbers), na.last = TRUE)) %in% 1)
  if (length(same) > 0L && counting) same[1L] else column
}

# An age or a survival time is no time of sampling if it stays while subjects are sampled again.
is_subject_trait <- function(column, data) {
  subjects <- in_roles(data, c("replicate", "condition"))
  length(in_roles(data, "replicate")) > 0L && anyDuplicated(group_numbers(subjects)) > 0L &&
    !splits(column, subjects)
}

# Columns that say the same in other words are no rivals.
the_one_time <- function(columns) {
  order_of <- function(x) if (is.numeric(x) && !anyDuplicated(x)) rank(x) else match(x, x)
  distinct <- which(!duplicated(lapply(columns, function(x) as.integer(order_of(x)))))
  columns[the_one_column(distinct, names(columns), "time")]
}

# Adds each sample's `time` (NA for a steady state), the `rest` of its label as a key to its
# series, and the `timing`: the `unit`, the times' `column` if they have one, and whether they are
# `daily`. If nothing tells, the samples are numbered and have no `timing`.
find_times <- function(source) {
  named <- length(source$stated$time) == 0L
  times <- if (named) name_times(source) else column_times(source)
  source$time <- times$time %||% seq_along(source$name)
  if (!is.null(times$rest)) source$rest <- stats::setNames(list(times$rest), times$from)
  source$timing <- times[c("unit", "column", "daily")]
  if (all(is.na(source$time))) fail("no_time", c("No sample has a time.", i = "Give {.arg time}."))
  with_note(source, if (named && any(nzchar(c(times$before, times$after)))) {
    sprintf(
      "The sample names were read as \"%s\", with the times %s; `pattern` gives another reading.",
      reading_pattern(times), name_some(signif(sort(unique(times$time))), 8L)
    )
  } else if (isTRUE(source$time_guessed) && !any(matches(times$column, "^time.?(points?)?$"))) {
    sprintf("The times were read from %s; `time` names another.", times$from)
  } else if (is.null(times) && (source$kind != "matrix" || !all(is_serial(source$label)))) {
    "No times were found, so samples are taken in the order given; `time` or `samples` sets them."
  })
}

name_times <- function(source) {
  labels <- if (source$kind != "cells") source$label
  # read.csv() makes X20.00 of the time of day 20:00.
  if (all(grepl("^X\\d\\d\\.([03]0|[14]5)$", labels))) labels <- sub("X(..).", "\\1:", labels)
  reading <- name_reading(labels, c(source$stated$series, source$stated$condition))
  # Names such as K1, K2, K3 say no more than their order does. Nor do H1, H2, H3, if the count runs
  # on through several groups.
  grouped <- count_groups(in_roles(source$data, GROUP_ROLES)) > 1L && !anyDuplicated(reading$time)
  surest <- MARKS[[if (grouped) "likely" else "bare"]]
  if (all(reading$mark <= surest, reading$counting)) check_untimed(source)
  check_times_read(are_undated(labels, reading$time), labels, "the sample names", source$name)
  if (!is.null(reading)) c(on_one_axis(reading, labels), from = "the sample names")
}

# Samples are taken to be in order unless their data or names speak of groups and not of series.
check_untimed <- function(source) {
  varying <- Filter(function(x) length(unique(x)) > 1L, source$data)
  roles <- column_roles(names(varying))
  parted <- any(lengths(source$stated) > 0L) || any(roles %in% c("series", "replicate"))
  described <- source$kind == "object" & !all(roles %in% c(if (parted) GROUP_ROLES, "sample", "id"))
  groups <- length(unique(condition_stems(as.character(source$label))))
  grouped <- !parted & groups > 1L & 2L * groups <= length(source$name)
  lone <- any(roles == "replicate") & !anyDuplicated(group_numbers(varying[roles %in% GROUP_ROLES]))
  if (any(source$kind == "cells", described, grouped, lone)) {
    fail("no_time", c(
      "No time or pseudotime was found for the samples.",
      i = "Give {.arg time}: a number per sample, or the name of a column.",
      i = if (length(roles) > 0L) "The columns are {name_some(names(source$data), 12L)}."
    ))
  }
}

column_times <- function(source) {
  values <- source$stated$time[[1L]]
  column <- intersect(names(source$stated$time), names(source$data))
  from <- c(sprintf("column `%s`", column), "`time`")[1L]
  timed <- !is_missing_text(values) & !matches(values, "^(steady([ _-]?state)?|ss|inf)$")
  times <- as_times(with_units(values, column, source$data)[timed])
  rows <- match(seq_along(timed), which(timed))
  times[c("time", "rest")] <- list(times$time[rows], times$rest[rows])
  # Among several named courses, a label may belong to none.
  unread <- is.null(times$rest) & !matches(values, BASELINE_WORD) | are_undated(values, times$time)
  check_times_read(timed & !is.finite(times$time) & unread, values, from, source$name)
  units <- c(times[["unit"]], time_units(unlist(strsplit(from, "[^A-Za-z]+"))))
  replace(times, c("unit", "from", "column"), list(Find(Negate(is.na), units), from, column))
}

# Labels without a `time` that have a word in its place, and else only words of the other labels.
are_undated <- function(labels, time) {
  undated <- is.na(time) & matches(labels, UNDATED_WORD)
  if (any(undated)) {
    words <- label_words(tolower(without(labels, UNDATED_WORD)))
    undated <- undated & vapply(words, function(own) all(own %in% unlist(words[!is.na(time)])), NA)
  }
  undated
}

check_times_read <- function(unread, values, from, samples) {
  if (any(unread)) {
    fail("time", c(
      "In {from}, {.val {as_label(values[unread][1L])}} is no time
       (sample {name_some(samples[unread])}).",
      i = "Give {.arg time} as numbers, labels such as {.val 2h} or an ordered factor, and NA for a
           steady state."
    ))
  }
}

# A sheet may give each time's unit in a column of its own: of several, the next after its `column`.
with_units <- function(time, column, data) {
  own <- which(matches(names(data), UNIT_COLUMN))
  own <- own[vapply(data[own], function(units) !all(is.na(time_units(as_label(units)))), NA)]
  own <- c(own[own > match(column[1L], names(data), 0L)], own)[1L]
  units <- time_units(as_label(unlist(data[na_out(own)])))
  fitting <- is.numeric(time) && length(units) == length(time) && !anyNA(units[!is.na(time)])
  if (fitting) paste(as_label(time), units) else time
}

as_times <- function(values) {
  if (inherits(values, c("Date", "POSIXt"))) {
    return(list(time = as.numeric(difftime(values, sort(values)[1L], units = "days")), unit = "d"))
  }
  dated <- all(matches(as_label(values), COMPACT_DATE))
  numeric <- any(is.numeric(values) & !dated, inherits(values, "difftime"))
  readings <- if (!numeric) label_readings(check_text(as_label(values)), fewest_times = 1L)
  reading <- if (length(readings) == 1L) readings[[1L]] else list(time = rep(NA, length(values)))
  if (numeric || is.ordered(values) && (anyNA(reading$time) || has_two_zeros(reading))) {
    return(list(time = as.double(values)))
  }
  on_one_axis(reading, as_label(values))
}

has_two_zeros <- function(reading) {
  stage <- without(reading$before, "^.*[^a-z]|ND$")
  all(c("E", "P") %in% stage) && !any(na_out(reading$time)[stage == "E"] == 0)
}

# Clinical visits: C1D1, C1D8, C2D1. A cycle has no day 0.
has_cycles <- function(labels) {
  cycle <- function(number, day) any(matches(labels, "(?<![a-z])c(ycle)?", number, ".?d(ay)?", day))
  cycle("1", "1") && cycle("[2-9]", "1") && !cycle("\\d", "0")
}

# The reading, if all its times count from one start in a known unit.
on_one_axis <- function(reading, labels) {
  flaw <- if (length(reading$unitless) > 0L) {
    "Some times have a unit, but not {name_some(reading$unitless)}."
  } else if (has_two_zeros(reading)) {
    "Some stages count from conception (E) and others from birth (P)."
  } else if (has_cycles(labels)) {
    "The days ({name_some(unique(labels), 4L)}) may start again with each cycle of treatment."
  } else if (all(grepl("^\\d\\d?([-/.])\\d\\d?\\1\\d{4}\\b", labels, perl = TRUE))) {
    "In the date {.val {labels[1L]}}, the day or the month may come first: write it as 2024-01-31."
  } else if (identical(reading$unit, "h") && max(reading$times) < 24) {
    reading <- past_midnight(reading, labels[which(reading$time > 0)])
    if (is.null(reading)) "The hours ({name_some(unique(labels))}) may run past midnight."
  }
  if (!is.null(flaw)) {
    fail("time", c(flaw, i = "Give {.arg time} as numbers from one start, or an ordered factor."))
  }
  reading
}

# Times of day (20:00), as hours from the first midnight, or NULL where that is in doubt. An
# experiment starts after the longest pause around the clock. If that is not the night, the samples
# must be listed in that order. Times that span half a day are `daily`: one may come again next day.
past_midnight <- function(reading, labels) {
  hours <- reading$times
  pause <- signif(diff(c(max(hours) - 24, hours)))
  first <- na_out(reading$time)[1L]
  onward <- reading$time + 24 * (reading$time < first)
  listed <- pause[hours == first] == max(pause) && !is.unsorted(unique(na_out(onward)))
  if (!all(matches(labels, CLOCK))) {
    # 20h, 23h, 02h may be times of day too, while 18h, 2h, 6h are merely in alphabetical order.
    clocklike <- any(matches(labels, "(?<![\\d.])0\\d ?h")) || sum(pause >= pause[1L]) > 2L
    return(if (!all(listed, first > hours[1L], clocklike)) reading)
  }
  reading$daily <- max(pause) <= 12
  if (all(pause[1L] > pause[-1L])) reading else if (listed) replace(reading, "time", list(onward))
}
