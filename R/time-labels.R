# Times written into labels: "0", "t10", "2h", "wt_30min_rep2", "alpha7".

# Seconds per unit.
TIME_UNITS <- c(
  "s|secs?|seconds?" = 1, "m|mins?|minutes?|'" = 60, "h|hrs?|hours?|hp[a-z]" = 3600,
  "d|days?|dp[a-z]" = 86400, "w|wks?|weeks?" = 604800, "mo|months?" = 2629800
)
LABEL_NUMBER <- "(?<number>\\d++(?:[.,p]\\d++)?+)"
# Forms that can only be times, the surest first.
TIME_FORMS <- c(
  "^(?<before>)(?<sign>-?)(?<number>\\d*[.,]?\\d+(?:e[-+]\\d+)?)(?<unit>)(?<after>)$",
  paste0(
    "^(?<before>.*)(?<sign>(?<![^_ ])-|(?<![_ ]-)(?<!^-))(?<!\\d)(?<!\\d[.,p])", LABEL_NUMBER,
    "[ _.-]?(?<unit>", paste(names(TIME_UNITS), collapse = "|"), ")(?![a-z])(?<after>.*)$"
  ),
  paste0(
    "^(?<before>.*)(?<![a-z])(?<unit>time[ _.]?point|time|tp?|zt|ct)[ _.=:]*(?<sign>-?)",
    LABEL_NUMBER, "(?<after>(?![a-z]).*|[a-z])$"
  ),
  paste0(
    "^(?<before>.*)(?<![a-z])(?<unit>min|minute|hr?|hour|d|day|wk|week|month)[ _.=:]*(?<sign>-?)",
    LABEL_NUMBER, "(?<after>(?![a-z]).*)$"
  )
)
REPLICATE_MARK <- paste0(
  "(?<![a-z])((bio|tech)[a-z]*[ _.-]?)?((replicate|rep|r)[ _.-]?\\d+|(replicate|rep)[ _.-]?[a-z])",
  "(?![a-z\\d])"
)
SERIAL_NAME <- "^(s|v|sample|col|column|cell|array|chip|lib|library|gsm|[sed]r[rxs])[ _.-]*\\d+$"

# What labels say of a design: `time` (NA for a label outside it), `series` (the rest of each label,
# or NULL if that says nothing) and `sure`. NULL if they show no design.
label_design <- function(labels) {
  if (length(labels) == 0L || are_serial(labels)) {
    return(NULL)
  }
  distinct <- unique(labels)
  parts <- lapply(split_labels(distinct), `[`, match(labels, distinct))
  sure <- mean(parts$sure) >= 0.5
  time <- if (sure) sure_times(parts, labels) else course_times(parts)
  if (length(unique(time[!is.na(time)])) < 2L) {
    return(NULL)
  }
  parts$rest[is.na(parts$time) & !is.na(time)] <- parts$rest[parts$sure][1L]
  rest <- parts$rest[!is.na(time)]
  shared <- mean(rest %in% rest[duplicated(rest)]) > 0.5 && any(rest != rest[1L])
  list(time = time, series = if (shared) parts$rest, sure = sure)
}

# Among plain times, only a zero needs no unit, and a lone baseline stands for it.
sure_times <- function(parts, labels) {
  time <- replace(parts$time, !parts$sure & parts$time != 0, NA)
  if (anyNA(time) && all(time > 0, na.rm = TRUE)) {
    baseline <- tolower(labels) %in% c("baseline", "basal", "untreated")
    is_control <- tolower(labels) %in% c("ctrl", "control")
    if (!any(baseline) && sum(is_control) == 1L) baseline <- is_control
    if (length(unique(parts$rest[parts$sure])) == 1L) time[baseline] <- 0
  }
  time
}

# Names that only number the samples, and say nothing of their order in time.
are_serial <- function(labels) {
  length(labels) > 0L && all(grepl(SERIAL_NAME, labels, ignore.case = TRUE, perl = TRUE))
}

# A bare number is a time only if a run of labels shares the text around it. One such run among
# other labels is no design; several are, and the other labels belong to none.
course_times <- function(parts) {
  course <- match(parts$rest, parts$rest)
  distinct <- !is.na(parts$time) & !duplicated(group_numbers(list(course, parts$time)))
  size <- tabulate(course[distinct], length(course))
  inside <- size[course] >= max(2L, min(3L, max(size))) & !is.na(parts$time)
  courses <- length(unique(course[inside]))
  replace(parts$time, !inside | !(all(inside) || (courses > 1L && mean(inside) > 0.5)), NA)
}

# Whether most labels can be nothing but times.
are_times <- function(labels) {
  labels <- utils::head(labels[!is.na(labels) & labels != ""], 200L)
  length(labels) > 0L && mean(is_time_label(labels)) > 0.6
}

is_time_label <- function(labels) {
  if (length(labels) > 0L) split_labels(labels, bare = FALSE)$sure else logical()
}

# Each label's `time`, the `rest` of it, and whether it is `sure` to be a time.
split_labels <- function(labels, bare = TRUE) {
  text <- gsub("\\h+", " ", half_width(replace(labels, is.na(labels), "")), perl = TRUE)
  text <- join_hours_and_minutes(part_replicate_numbers(text))
  mark <- regexpr(REPLICATE_MARK, text, ignore.case = TRUE, perl = TRUE)
  replicate <- substring(text, mark, mark + attr(mark, "match.length") - 1L)
  if (any(mark > 0L)) text <- sub(REPLICATE_MARK, "", text, ignore.case = TRUE, perl = TRUE)
  parts <- match_time_forms(text)
  time <- parts$time
  rest <- parts$rest
  open <- which(is.na(time))
  sure <- !is.na(time)
  if (bare && length(open) > 0L) {
    found <- bare_numbers(text[open])
    time[open] <- found$time
    rest[open] <- found$rest
  }
  rest <- gsub("[ _.,:;()-]+", "_", paste(rest, replicate), perl = TRUE)
  rest <- gsub("^_|_$", "", rest, perl = TRUE)
  list(time = time, rest = rest[match(tolower(rest), tolower(rest))], sure = sure)
}

# A point may stand before a replicate's number: T0.1, T0.2, T6.1, T6.2, or X0, X6, X0.1, X6.1 as
# read.csv() writes a header of repeated times.
part_replicate_numbers <- function(labels) {
  worded <- any(grepl("[A-Za-z]", labels, perl = TRUE))
  mangled <- grepl("^X\\.?\\d", labels, perl = TRUE)
  if (mean(mangled) > 0.5) labels[mangled] <- sub("^X", "", sub("^X\\.", "-", labels[mangled]))
  stems <- sub("\\.\\d$", "", labels, perl = TRUE)
  repeats <- length(unique(stems[duplicated(stems)]))
  if (!worded || repeats < 2L) {
    return(labels)
  }
  turn <- occurrence(group_numbers(list(stems)))
  if (setequal(labels, paste(stems, turn, sep = "."))) {
    sub("\\.(\\d)$", "_\\1", labels, perl = TRUE)
  } else if (repeats > 2L && identical(make.unique(stems), labels)) {
    stems
  } else {
    labels
  }
}

join_hours_and_minutes <- function(labels) {
  pattern <- "(?i)^(.*?)(\\d+) ?h ?(\\d\\d?) ?m(?:in)?(?![a-z])(.*)$"
  both <- grepl(pattern, labels, perl = TRUE)
  if (any(both)) {
    part <- function(k) sub(pattern, paste0("\\", k), labels[both], perl = TRUE)
    minutes <- 60 * as.numeric(part(2L)) + as.numeric(part(3L))
    labels[both] <- paste0(part(1L), as_label(minutes), "min", part(4L))
  }
  labels
}

match_time_forms <- function(text) {
  time <- calendar_times(text)
  rest <- unit <- character(length(text))
  for (form in TIME_FORMS) {
    open <- which(is.na(time))
    if (length(open) == 0L) break
    found <- regexpr(form, text[open], ignore.case = TRUE, perl = TRUE)
    rows <- open[found > 0L]
    if (length(rows) == 0L) next
    start <- attr(found, "capture.start")[found > 0L, , drop = FALSE]
    end <- start + attr(found, "capture.length")[found > 0L, , drop = FALSE] - 1L
    part <- function(name) substring(text[rows], start[, name], end[, name])
    # In T-0, T-10, T-20 the dash is no minus.
    negative <- part("sign") == "-"
    if (all(negative) && !all(startsWith(text[rows], "-"))) negative <- FALSE
    time[rows] <- as.numeric(chartr(",pP", "...", part("number"))) * (1 - 2 * negative)
    unit[rows] <- part("unit")
    before <- sub("(?i)(?<![a-z])(t|time)[ _.=:]*$", "", part("before"), perl = TRUE)
    rest[rows] <- paste(before, part("after"))
  }
  list(time = in_common_unit(time, tolower(unit)), rest = rest)
}

# Dates, with or without a time of day, as days from the first; "1:30" as 1.5.
calendar_times <- function(text) {
  time <- rep(NA_real_, length(text))
  text[!grepl("\\d[-/.:]\\d", text, perl = TRUE)] <- ""
  if (all(text == "")) {
    return(time)
  }
  unclear <- grepl("^\\d\\d?([-/.])\\d\\d?\\1\\d{4}\\b", text, perl = TRUE)
  if (mean(unclear) > 0.5) {
    fail("time", c(
      "In the date {.val {text[unclear][1L]}}, the day or the month may come first.",
      i = "Write dates as 2024-01-31, or give {.arg time} as numbers."
    ))
  }
  pattern <- "^(\\d{4}[-/]\\d\\d?[-/]\\d\\d?)?[ T]?(?:(\\d+):(\\d\\d)(?::(\\d\\d))?Z?)?$"
  rows <- which(grepl(pattern, text, perl = TRUE) & text != "")
  part <- function(k) sub(pattern, paste0("\\", k), text[rows], perl = TRUE)
  clock <- function(k) as.numeric(sub("^$", "0", part(k)))
  hours <- clock(2L) + clock(3L) / 60 + clock(4L) / 3600
  days <- as.numeric(as.Date(chartr("/", "-", part(1L)), "%Y-%m-%d")) + hours / 24
  replace(time, rows, if (all(part(1L) == "")) hours else days - min(days, Inf, na.rm = TRUE))
}

# Mixed units become the smallest among them.
in_common_unit <- function(time, unit) {
  units <- unique(unit)
  if (length(units) < 2L) {
    return(time)
  }
  seconds <- rep(NA_real_, length(units))
  for (name in names(TIME_UNITS)) seconds[grepl(sprintf("^(%s)$", name), units)] <- TIME_UNITS[name]
  factor <- seconds / min(seconds, Inf, na.rm = TRUE)
  time * replace(factor, is.na(factor), 1)[match(unit, units)]
}

# The number that is most like a time: one that stands alone, as in cdc15_10, else the last.
bare_numbers <- function(text) {
  # In cdc15.10, cdc15.30, cdc15.50 the point is no decimal mark.
  stem <- sub("(?<=[A-Za-z])(\\d+)\\.\\d+$", "\\1", text, perl = TRUE)
  dotted <- stem != text
  word <- sub("[\\d.]+$", "", text, perl = TRUE)
  course <- group_numbers(list(stem))
  parted <- dotted & !word %in% word[!dotted] & tabulate(course)[course] > 2L
  text[parted] <- sub("\\.(\\d+)$", "_\\1", text[parted], perl = TRUE)
  alone <- "(?<![A-Za-z\\d])(?<!\\d\\.)\\d++(\\.\\d++)?+(?![A-Za-z])"
  found <- regexpr(paste0(alone, "(?!.*", alone, ")"), text, perl = TRUE)
  first <- regexpr(alone, text, perl = TRUE)
  if (all(first > 0L & first < found)) found <- likelier_time(text, first, found)
  start <- as.vector(found)
  size <- attr(found, "match.length")
  last <- regexpr("\\d+(\\.\\d+)?(?=\\D*$)", text, perl = TRUE)
  size[start < 0L] <- attr(last, "match.length")[start < 0L]
  start[start < 0L] <- last[start < 0L]
  list(
    time = as.numeric(substring(text, start, start + size - 1L)),
    rest = paste(substring(text, 1L, start - 1L), substring(text, start + size))
  )
}

# Of two numbers in each label, one counts the replicates from 1 and the other is the time.
likelier_time <- function(text, first, last) {
  distinct <- lapply(list(first, last), function(found) unique(as.numeric(regmatches(text, found))))
  counting <- vapply(distinct, function(numbers) all(sort(numbers) == seq_along(numbers)), NA)
  varying <- lengths(distinct) > 1L
  is_time <- if (all(varying)) !counting else varying
  if (all(varying) && sum(is_time) != 1L && prod(lengths(distinct)) <= 2 * length(text)) {
    fail("ambiguous", c(
      "Either number in {.val {text[1L]}} and the other sample names may be the time.",
      i = "Give {.arg time} and {.arg series}, or a sample sheet as {.arg samples}."
    ))
  }
  if (is_time[1L] && !is_time[2L]) first else last
}

# Whether numbers run like the times of an experiment: round, and rising in runs.
is_time_axis <- function(numbers) {
  numbers <- numbers[!is.na(numbers)]
  distinct <- rle(numbers)$values
  if (length(distinct) < 3L || !all(is.finite(distinct))) {
    return(FALSE)
  }
  steps <- diff(distinct)
  starts <- c(1L, which(steps < 0) + 1L)
  round <- is_whole(4 * distinct) || !is_uneven(steps[steps > 0])
  all(round, diff(c(starts, length(distinct) + 1L)) >= 3L, distinct[starts] == distinct[1L])
}
