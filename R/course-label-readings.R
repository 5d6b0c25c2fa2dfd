# The readings of a set of labels. Each number of a label may be the time, and the rest its series.
# Every such reading is judged on all labels together.

OTHER_MEASURES <- "(?<![a-z])(dose|conc|temp|moi|ph|gy|clone|line|strain|batch|lane|s[hig])[ _.-]?$"
STRAIN_WORD <- "(wt|wild|type|ko|mut|mutant|ctr?l|control|mock)(?![a-z])"

# The well-formed readings with the best score. Each has every label's `time` (NA for one outside
# the courses), the sorted `times`, their `mark`, and whether they are `doubtful`. Unless the labels
# are as plain as 10 or t10, it has all that new_reading() gives.
label_readings <- function(labels, fewest_times = 2L) {
  if (all(is_serial(labels))) {
    return(list())
  }
  text <- tidy_labels(labels)
  time <- parse_numbers(chartr(",", ".", without(text, "^t(?=\\d)")))
  if (mean(!is.na(time)) > 0.5 && !any(matches(text[is.na(time)], "\\d|", BASELINE_WORD))) {
    return(list(list(time = time, mark = MARKS[["likely"]], doubtful = FALSE)))
  }
  numbers <- label_numbers(text)
  # Where some labels have more numbers than others (shScr, shMecp2), their first may still agree.
  first <- which(!duplicated(numbers$label, fromLast = TRUE))
  first <- list(first)[length(unique(numbers$before[first])) == 1L]
  places <- unique(c(split(seq_along(numbers$label), occurrence(numbers$label)), first))
  readings <- lapply(places, function(rows) {
    new_reading(lapply(numbers, `[`, rows[match(seq_along(text), numbers$label[rows])]), text)
  })
  readings <- Filter(function(x) length(x$times) >= fewest_times, unname(readings))
  scores <- vapply(readings, reading_score, 0)
  best <- readings[scores == max(scores, 0)]
  # In 2h_vs_0h and 6h_vs_0h, the number that never changes is no rival.
  changing <- lengths(lapply(best, `[[`, "times")) > 1L
  fullest_readings(best[changing | !any(changing)])
}

# A reading is no rival of one that gives the same times to more labels.
fullest_readings <- function(readings) {
  readings <- readings[order(vapply(readings, function(x) sum(is.na(x$time)), 0L))]
  repeats <- function(x) all(is.na(x$time) | (x$time == readings[[1L]]$time) %in% TRUE)
  readings[seq_along(readings) == 1L | !vapply(readings, repeats, NA)]
}

# How surely labels hold times: one of MARKS, or 0. Doses from 0 count, since they name samples too.
time_mark <- function(labels, ...) {
  readings <- label_readings(as_label(utils::head(labels[!labels %in% c(NA, "")], 200L)), ...)
  max(0, vapply(Filter(function(x) !x$doubtful || 0 %in% x$time, readings), `[[`, 0, "mark"))
}

# Numbers that run like times, and not like the count of a few replicates, gain one mark. So in
# D1_6, D1_24, D1_48, D2_6 the two numbers are rivals, as are two that are both surely times.
reading_score <- function(reading) {
  fewest <- if (reading$counting) MOST_REPLICATES else 2L
  timely <- reading$times[1L] <= 0 || length(reading$times) > fewest
  reading$mark + (reading$mark == MARKS[["sure"]] || timely && !reading$doubtful)
}

# The reading in which each label's `own` number is the time, or NULL if that is no design. It also
# has the `rest` of the labels if they make several series, the `unit`, the labels that are
# `unitless`, whether the times are `counting` (1, 2, 3), and the text `before` and `after` them.
new_reading <- function(own, text) {
  mark <- stats::median(own$mark, na.rm = TRUE)
  bare <- mark == MARKS[["bare"]]
  # In T-0, T-10, T-20 the dash is no minus.
  minus <- own$minus & !all(own$minus & !startsWith(text, "-"), na.rm = TRUE)
  seconds <- UNIT_SECONDS[own$unit]
  factor <- replace(seconds / min(seconds, Inf, na.rm = TRUE), is.na(seconds), 1)
  time <- unname(own$value * (1 - 2 * minus) * factor)
  rest <- ifelse(is.na(time), text, paste(own$before, own$after))
  # A word such as "pre" stands in for the time, in labels that have none like the others'.
  timed <- time %in% 0 | rest %in% rest[which(own$mark >= mark)] & !is.na(time)
  baseline <- !bare & !timed & matches(text, BASELINE_WORD)
  rest[baseline] <- without(text[baseline], BASELINE_WORD)
  rest <- label_rests(rest, if (!bare) replace(time, baseline, -Inf))
  # Among marked times, a bare number must be a zero, or have a series to go with.
  fitting <- time %in% 0 | rest %in% rest[which(own$mark > MARKS[["bare"]])]
  inside <- !is.na(time) & !baseline & (if (bare) in_courses(time, rest) else fitting)
  time[!inside] <- NA
  started <- rest %in% rest[which(time <= 0)]
  time[baseline & !started & !all(started[inside])] <- 0
  times <- sort(unique(time))
  # Numbers that are large, or fairly large and close together, are catalogue numbers.
  if (mean(!is.na(time)) < 0.5 || bare && times[1L] > min(max(100, times - times[1L]), 1000)) {
    return(NULL)
  }
  several <- length(unique(rest[inside])) > 1L && lasts(rest[!is.na(time)], na_out(time))
  reading <- list(
    time = time, times = times, rest = if (several) rest, unit = names(which.min(seconds[inside])),
    mark = mark, counting = all(times[1L] > 0, is_whole(times), diff(times) == 1),
    unitless = text[which(is.na(seconds) & time != 0 & !all(is.na(seconds[inside])))],
    before = own$before[inside], after = own$after[inside]
  )
  c(reading, doubtful = bare && is_doubtful(reading))
}

# A bare number is a time if a run of labels shares the text around it, or if it is 0 or a time of
# such a run. One run among other labels is no design; several are, and the others belong to none.
in_courses <- function(time, rest) {
  size <- count_times(rest, time)
  long <- size >= max(2L, min(3L, max(size))) & !is.na(time)
  inside <- long | time %in% c(0, time[long])
  inside & (all(inside) & any(long) || length(unique(rest[long])) > 1L)
}

# A bare number may count replicates, name animals, or measure something else (10mM, 37C, dose5).
is_doubtful <- function(reading) {
  counts <- function(time) length(time) > 1L && setequal(time, seq_along(time))
  unshared <- reading$times[1L] > 0 & (reading$counting | !anyDuplicated(na_out(reading$time)))
  initials <- substr(reading$after, 1L, 1L)
  !is.null(reading$rest) && any(unshared, tapply(reading$time, reading$rest, counts)) ||
    are_doses(reading$times, reading$before) || all(matches(reading$before, OTHER_MEASURES)) ||
    all(matches(reading$after, "^(?!h|min|r\\d|rep)[\\p{L}%\u00b0]"), initials == initials[1L])
}

# Doses are round in the decimal way, and rise steeply, far or from little: 1, 3, 10 or 0, 25, 50.
# After one word that may name a substance, a few steps of 5 will do (PEG10, PEG20; N15, N30),
# unless they reach a whole hour. The letters A, E, M and P name ages.
are_doses <- function(numbers, before) {
  doses <- numbers[numbers > 0]
  round <- signif(doses / 10^floor(log10(doses))) %in% c(1, 2, 2.5, 3, 5) | doses %% 25 == 0
  steep <- all(doses[-1L] >= 3 * utils::head(doses, -1L), max(doses, 0) >= 10 * doses[1L])
  word <- unique(without(before, "^.*[^a-z](?=[a-z])"))
  substance <- sprintf("^(?!%s|[aemp](?![a-z]))[a-z]+[ _.-]?$", STRAIN_WORD)
  named <- length(word) == 1L && matches(word, substance)
  stepped <- all(named, length(doses) <= 6L, doses %% 5 == 0, doses %% 60 != 0)
  length(doses) > 0L && (stepped || all(round) && any(steep, max(doses) %% 25 == 0, doses < 0.25))
}
