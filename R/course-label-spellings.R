# The ways in which labels spell a time, brought to one: dates, clocks, windows and odd points.

# Each captures its numbers, and the clock (8:30, 08h30, 8pm) also the a or p.
DATE <- "(?|(?<=\\D)(20\\d\\d)|^(\\d{4})(?!.*[a-su-y_]))[-/](\\d\\d?)[-/](\\d\\d?)"
COMPACT_DATE <- "^X?(20\\d\\d)(0[1-9]|1[0-2])([0-3]\\d)$"
CLOCK <- paste0(
  "(?<![a-z\\d:.])(\\d+)(?=:\\d\\d|(?<=\\d\\d)h(?:[03]0|[14]5)(?![a-z\\d ])| ?(?-i:[ap]m|[AP]M))",
  "(?:[:h](\\d\\d))?(?::(\\d\\d))?(?: ?([ap])m)?"
)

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

# A point is no decimal mark in T0.1, T0.2, T6.1, T6.2, in cdc15.10, cdc15.30, or in D2.3T3.
part_at_points <- function(text) {
  text <- sub("\\.(?=\\d+T\\d)", "_", text, perl = TRUE)
  stems <- without(text, "\\.\\d$")
  counted <- length(unique(stems[duplicated(stems)])) > 1L &&
    setequal(text, paste0(stems, ".", occurrence(match(stems, stems))))
  if (counted) text <- sub("(\\d)\\.(\\d)$", "\\1_\\2", text)
  part <- \(text, where, by) ifelse(where, sub("\\d\\K\\.(?=\\d)", by, text, perl = TRUE), text)
  first <- ends_name(text)
  # A549.1.6h is judged again as if its name ended in a letter.
  second <- first & matches(text, "\\d\\.\\d+\\.\\d")
  if (any(second)) second <- second & ends_name(part(text, first, "x."))
  part(part(text, first, "_"), second, "_")
}

# Whether a label's point ends a name such as sh1. It does if each name of that kind goes on in
# three ways or more, or if the names go on in the same ways, unless those are plain fractions.
ends_name <- function(text) {
  stems <- without(text, "[a-z](\\.(?!0\\.))?\\d+\\K\\.\\d.*")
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
