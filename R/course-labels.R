# The numbers in labels such as "t10", "2h" and "wt_30min_rep2", and how surely each is a time.

TIME_UNITS <- c(
  s = "s|secs?|seconds?", min = "m|mins?|minutes?|'", h = "h|hrs?|hours?|hp[a-z]|ha[fit]",
  d = "d|days?|dp[a-z]|da[afgips]", week = "w|wks?|weeks?", month = "mo|months?",
  year = "yrs?|years?"
)
UNIT_SECONDS <- c(s = 1, min = 60, 3600 * c(h = 1, d = 24, week = 168, month = 730.5, year = 8766))
UNIT_WORD <- sprintf("(?:%s)(?![a-z])", paste(TIME_UNITS, collapse = "|"))
TIME_WORD <- "time[ _.]?point|time|tp|zt|ct|min|minute|hr|hour|day|div|wk|week|month|visit"
REPLICATE_WORD <- paste0(
  "((bio|tech)[a-z]*[ _.-]?)?(replicate|repeat|repl?)|",
  "subject|participant|volunteer|donor|patient|individual|animal|mouse|culture"
)
SERIAL_WORD <- "s|v|sample|col|column|cell|array|chip|lib|library|gsm|[sed]r[rxs]"
COUNTER_PREFIX <-
  sprintf("(?<![a-z])((%s|sample|lib)[ _.#-]?|r|pt|%s)$", REPLICATE_WORD, SERIAL_WORD)
BASELINE_WORD <- paste0(
  "(?<![a-z])(?:pre(?:-?[a-z]+(?:ion|ment))?|before|baseline|basal|bl|[un]t|naive|ctr?l|control|",
  "mock|ck|veh(?:icle)?|dmso|pbs|none|un(?:treated|stim|stimulated|infected|induced|injured))",
  "(?![a-z])"
)
# Each captures its numbers, and the clock (8:30, 08h30, 8pm) also the a or p.
DATE <- "(?|(?<=\\D)(20\\d\\d)|^(\\d{4})(?!.*[a-su-y_]))[-/](\\d\\d?)[-/](\\d\\d?)"
COMPACT_DATE <- "^X?(20\\d\\d)(0[1-9]|1[0-2])([0-3]\\d)$"
CLOCK <- paste0(
  "(?<![a-z\\d:.])(\\d+)(?=:\\d\\d|(?<=\\d\\d)h(?:[03]0|[14]5)(?![a-z\\d ])| ?(?-i:[ap]m|[AP]M))",
  "(?:[:h](\\d\\d))?(?::(\\d\\d))?(?: ?([ap])m)?"
)
# How surely the text around a number makes it a time: nothing; "t2" or "d2"; "2h" or "day2".
MARKS <- c(bare = 1L, likely = 2L, sure = 3L)

matches <- function(text, ...) {
  grepl(paste0(...), text, ignore.case = TRUE, perl = TRUE)
}

without <- function(text, ...) {
  sub(paste0(...), "", text, ignore.case = TRUE, perl = TRUE)
}

# Names that only number the samples, and say nothing of their order in time.
is_serial <- function(labels) {
  matches(labels, "^((", SERIAL_WORD, ")[ _.-]*\\d+|X?\\d{9,})$")
}

# Labels in which each time is one plain number.
tidy_labels <- function(labels) {
  text <- gsub("\\h+", " ", half_width(replace(labels, is.na(labels), "")), perl = TRUE)
  if (all(grepl(COMPACT_DATE, text))) text <- sub(COMPACT_DATE, "\\1-\\2-\\3", text)
  # read.csv() puts an X before a number, and a point for its minus.
  if (mean(grepl("^X\\.?\\d", text)) > 0.5) text <- sub("^X(\\d)", "\\1", sub("^X\\.", "-", text))
  # So D.7 beside D0 and D1 was D-7.
  day <- "(?i)(?<![a-z\\d])(d|day|w|wk|week)"
  dayed <- mean(matches(text, day, "\\d")) > 0.5 && any(matches(text, day, "0"))
  if (dayed) text <- sub(paste0(day, "\\.(?=[1-9])"), "\\1-", text, perl = TRUE)
  worded <- any(matches(labels, "[a-z]"))
  if (worded) text <- window_middles(without_copy_numbers(text))
  if (worded && any(grepl("\\d\\.\\d", text))) text <- part_at_points(text)
  text <- without_post(text)
  text <- gsub("(?i)(?<![a-z])minus(?=\\d)", "-", text, perl = TRUE)
  text <- gsub("\\d(h|hr|min|d)\\K(?=[A-Z](?![A-Za-z]))", "_", text, perl = TRUE)
  # File names avoid the point: beside a plain 1h, both 0_5h and 05h are half an hour.
  half <- sprintf("(?i)(?<![a-z\\d.])(?|(\\d)[_-]|(0))(?=[27]?5%s)", UNIT_WORD)
  whole <- any(matches(text, "(?<!\\d|\\d[_-])\\d", UNIT_WORD))
  (if (whole) sub(half, "\\1.", text, perl = TRUE) else text) |>
    respell(paste0(DATE, "(?:[ T](\\d+):(\\d\\d)(?::(\\d\\d))?Z?)?"), function(...) {
      days <- as.numeric(ISOdatetime(..., tz = "UTC")) / UNIT_SECONDS[["d"]]
      paste0("d", days - min(days, Inf, na.rm = TRUE))
    }) |>
    respell(CLOCK, function(h, min, s, half) {
      paste0(ifelse(half == 0, h, h %% 12 + 12 * matches(half, "p")) + min / 60 + s / 3600, "h")
    }) |>
    respell("(\\d+) ?h(?| ?(\\d\\d?) ?m(?:in)?|(15|30|45))", \(h, m) paste0(60 * h + m, "min")) |>
    respell("(\\d+) ?(?-i:d) ?(\\d\\d?) ?h", \(d, h) paste0(24 * d + h, "h"))
}

# Replaces `pattern`, where it ends a word, by what `rewrite` makes of its groups (0 if empty),
# unless that is NULL.
respell <- function(text, pattern, rewrite) {
  pattern <- paste0("(?i)", pattern, "(?![a-z\\d])")
  found <- regexpr(pattern, text, perl = TRUE)
  if (any(found > 0L)) {
    parts <- as.list(attr(found, "capture.names"))
    groups <- unname(utils::strcapture(pattern, text[found > 0L], parts, perl = TRUE))
    groups <- lapply(groups, function(x) utils::type.convert(sub("^$", "0", x), as.is = TRUE))
    regmatches(text, found) <- do.call(rewrite, groups) %||% regmatches(text, found)
  }
  text
}

# "Post" beside a time only says what it counts from, unless "pre" has times too.
without_post <- function(text) {
  time <- paste0("[1-9]\\d* ?", UNIT_WORD)
  if (any(matches(text, "(?<![a-z])pre[ _.-]?", time, "|", time, "[ _.-]pre(?![a-z])"))) {
    return(text)
  }
  post <- "post([ _.-]?(ex|[a-z]+(ion|ment|ise)))?(?![a-z])"
  without(text, "\\d ?(h|hr|min|d)\\K[ _.-]?", post, "|", post, "(?=[ _.-]?\\d+ ?[a-z])")
}

# Embryos are collected in windows of time (0-2h, 2-4h, 4-8h), which stand at their middles. That
# most start where another ends tells them from a replicate and its time. Where read.csv() has made
# points of the dashes, the first must also start at 0.
window_middles <- function(text) {
  window <- "(?<!\\d|\\d\\.)(\\d+(?:\\.\\d+)?) ?([-_.\u2013]|to) ?(\\d+(?:\\.\\d+)?)([ .]?%s)"
  respell(text, sprintf(window, UNIT_WORD), function(from, dash, to, unit) {
    starts <- from[!duplicated(paste(from, to))]
    chained <- !anyDuplicated(starts) && mean(starts %in% to) >= 0.5 && all(from < to)
    if (chained && (0 %in% from || !"." %in% dash)) paste0((from + to) / 2, unit)
  })
}

# read.csv() names repeated times X0, X6, X12, X0.1, X6.1, X12.1.
without_copy_numbers <- function(text) {
  stems <- without(text, "\\.\\d$")
  stems <- ifelse(stems %in% text, stems, text)
  repeats <- length(unique(stems[duplicated(stems)]))
  if (repeats > 2L && identical(make.unique(stems), text)) stems else text
}

# A point is no decimal mark in T0.1, T0.2, T6.1, T6.2, or in cdc15.10, cdc15.30, cdc15.50.
part_at_points <- function(text) {
  stems <- without(text, "\\.\\d$")
  counted <- length(unique(stems[duplicated(stems)])) > 1L &&
    setequal(text, paste0(stems, ".", occurrence(match(stems, stems))))
  if (counted) text <- sub("(\\d)\\.(\\d)$", "\\1_\\2", text)
  ifelse(ends_name(text), sub("(\\d)\\.(\\d)", "\\1_\\2", text), text)
}

# Whether a label's point ends a name such as sh1. It does if each name of that kind goes on in
# three ways or more, or if the names go on in the same ways, unless those are plain fractions.
ends_name <- function(text) {
  stems <- without(text, "[a-z](\\.(?!0))?\\d+\\K\\.\\d.*")
  pointed <- stems != text
  digits <- without(substring(text, nchar(stems) + 2L), "\\D.*")
  words <- without(stems, "\\d+\\D*$")
  short <- count_times(stems, without(text, "\\d\\.\\d+\\K.*")) < 3L
  named <- pointed & !words %in% decimal_words(text)
  # A name without a number, as in ctrl.4h, may go on in the same ways too.
  number <- ifelse(named, substring(stems, nchar(words) + 1L), "")
  onward <- ifelse(named, digits, without(without(text, "^.*?([a-z]\\.|$)"), "\\D.*"))
  crossed <- named & are_crossed(number[onward != ""], onward[onward != ""])
  quarters <- are_fractions(digits[pointed]) && "75" %in% digits
  pointed & !quarters & (crossed | !words %in% words[short])
}

# The text before each number that is whole or below 1, as some of a decimal course's times are.
decimal_words <- function(text) {
  found <- gregexpr("(?<!\\d)(0\\.\\d|\\d++(?!\\.\\d))", text, perl = TRUE)
  substring(rep(text, lengths(found)), 1L, unlist(found) - 1L)
}

# Whether most `numbers` come with most of the `digits` that follow a point.
are_crossed <- function(numbers, digits) {
  once <- !duplicated(paste(numbers, digits))
  sizes <- c(length(unique(numbers)), length(unique(digits)))
  shared <- digits[once][duplicated(digits[once])]
  all(sizes > 1L, 3 * sum(once) >= 2 * prod(sizes), !are_fractions(shared))
}

# Halves, thirds and quarters, written in full or to two places.
are_fractions <- function(digits) {
  parts <- setdiff(digits, c("25", "33", "67", "75"))
  all(parts %in% c("0", "5")) || all(parts %in% c("00", "50"))
}

# Every number that may be a time, a label's surest and last first: its `label`, `value`, `minus`,
# `mark` and `unit`, and the text `before` and `after` it and the words that mark it.
label_numbers <- function(text) {
  found <- gregexpr("\\d++(\\.\\d++|[,p]\\d++(?= ?[A-Za-z]))?", text, perl = TRUE)
  label <- rep(seq_along(text), lengths(found))
  start <- unlist(found)
  end <- start + unlist(lapply(found, attr, "match.length"))
  value <- as.numeric(chartr(",p", "..", substring(text[label], start, end - 1L)))
  before <- substring(text[label], 1L, start - 1L)
  after <- substring(text[label], end)
  # W is a week only where it alternates with D for day, or with a baseline visit.
  day <- matches(text, "(?<![a-z])(d\\d|(bl|baseline|pre)(?![a-z]))")
  week <- if (any(day) && !any(matches(text[day], "(?<![a-z])w\\d"))) "w" else ""
  prefix <- sprintf("(?<![a-z])(%s|[thd%s])[ _.=:]*-?$", TIME_WORD, week)
  suffix <- paste0("^[ _.-]?", UNIT_WORD)
  # In T47D and H1N1 the letters spell a name, while in T6A and T6B the last counts replicates.
  inner <- matches(before, "(?<![a-z\\d])[a-z]$") & matches(after, "^(?-i)[^\\P{Lu}HR](?![a-z])")
  free <- !inner | length(unique(substr(after[inner], 1L, 1L))) > 1L
  by_prefix <- (free & matches(before, prefix)) * prefix_marks(before, paste(value, after))
  by_suffix <- (free & matches(after, suffix)) * suffix_marks(before, value, after)
  # In T_0h the letter stands for "treated".
  by_prefix[by_suffix == MARKS[["sure"]] & matches(before, "(?<![a-z])[a-z][ _.]$")] <- 0L
  mark <- pmax(by_prefix, by_suffix, MARKS[1L + (before %in% c("", "-") & after == "")])
  word <- ifelse(by_prefix > 0L, without(before, "^.*(?=", prefix, ")"), "")
  word <- without(ifelse(by_suffix > 0L, without(after, "^[ _.-]"), word), "[^a-z'].*")
  unit <- time_units(word)
  # Among days or weeks, m may as well be months.
  slow <- any(unit %in% c("d", "week", "year") & mark == max(mark)) && !"h" %in% unit
  unit[slow & word %in% c("m", "M")] <- NA
  minus <- endsWith(before, "-") & (by_prefix > 0L | grepl("(^|[ _])-$", before))
  possible <- start > 0L & (by_suffix == MARKS[["sure"]] | !matches(before, COUNTER_PREFIX))
  before <- ifelse(by_prefix > 0L, without(before, prefix), substr(before, 1L, start - 1L - minus))
  after <- ifelse(by_suffix > 0L, without(after, suffix), after)
  numbers <- mget(c("label", "value", "minus", "mark", "unit", "before", "after"))
  lapply(numbers, `[`, intersect(order(label, -mark, -start), which(possible)))
}

# The mark that a word of time before a number would give. It is none if the word is the unit of an
# earlier number, or if another letter takes its place: T6 beside C6.
prefix_marks <- function(before, rest) {
  place <- paste(without(before, "[a-z][ _.-]?$"), rest)
  void <- matches(before, "\\d", UNIT_WORD, "[ _.-]+$") |
    before %in% before[place %in% place[matches(before, "(?<![a-z])(?![thdw])[a-z][ _.-]?$")]]
  sure <- matches(before, "((?<![a-z\\d]|\\d[ _.-])[a-z]{2,}|(?<![a-z])(zt|tp))[ _.=:]*-?$")
  (!void) * MARKS[2L + sure]
}

# The same for a unit after it. A word between two numbers goes with the one that it touches, or
# else with either. One letter is no unit in 1007_s_at, YAL001W, or 6D beside 6A.
suffix_marks <- function(before, value, after) {
  place <- paste(before, value)
  void <- matches(after, "^[ _.-][a-z]+\\d|^[_.-][smw](?![a-z])") |
    (matches(before, "[a-z]$") & grepl("^[SMW]([^A-Za-z]|$)", after)) |
    place %in% place[matches(after, "^[ _.-]?a(?![a-z])")]
  (!void) * MARKS[3L - matches(after, "^([a-z]+|[ _.-][a-z]+[ _.-])\\d|^(?-i:D)(?![a-z])")]
}

time_units <- function(words) {
  found <- regexpr(paste0("^(", TIME_UNITS, ")$", collapse = "|"), tolower(words), perl = TRUE)
  names(TIME_UNITS)[replace(max.col(attr(found, "capture.start"), "first"), found < 0L, NA)]
}
