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
# How surely the text around a number makes it a time: nothing; "t2" or "d2"; "2h" or "day2".
MARKS <- c(bare = 1L, likely = 2L, sure = 3L)
# Numbers that count from 1 to no more than this may well be replicates.
MOST_REPLICATES <- 6L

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
  initials <- if (has_weeks(text)) "thdw" else "thd"
  prefix <- sprintf("(?<![a-z])(%s|[%s])[ _.=:]*-?$", TIME_WORD, initials)
  suffix <- paste0("^[ _.-]?", UNIT_WORD)
  # In T47D and H1N1 the letters spell a name, while in T6A and T6B the last counts replicates.
  inner <- matches(before, "(?<![a-z\\d])[a-z]$") & matches(after, "^(?-i)[^\\P{Lu}HR](?![a-z])")
  free <- !inner | length(unique(substr(after[inner], 1L, 1L))) > 1L
  by_prefix <- (free & matches(before, prefix)) * prefix_marks(before, paste(value, after))
  by_suffix <- (free & matches(after, suffix)) * suffix_marks(before, value, after)
  # In T_0h the letter stands for "treated".
  by_prefix[by_suffix == MARKS[["sure"]] & matches(before, "(?<![a-z])[a-z][ _.]$")] <- 0L
  word <- ifelse(by_prefix > 0L, without(before, "^.*(?=", prefix, ")"), "")
  named <- are_parts_of_names(label, value, before, word, by_prefix, by_suffix)
  by_prefix[named] <- by_suffix[named] <- 0L
  mark <- pmax(by_prefix, by_suffix, MARKS[1L + (before %in% c("", "-") & after == "")])
  word <- replace(word, by_prefix == 0L, "")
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

# In D3_H460, T2_4T1 and msn2d_t15, a number that never changes beside its letters is a name's. The
# time is then another number, which is marked, or else is no count of replicates.
are_parts_of_names <- function(label, value, before, word, by_prefix, by_suffix) {
  marked <- by_prefix + by_suffix > 0L
  lead <- without(before, "^.*[^a-z\\d]")
  lead <- ifelse(by_prefix > 0L & !matches(lead, "^\\d+[a-z]$"), substr(word, 1L, 1L), lead)
  lead[!marked] <- ""
  fixed <- by_prefix < MARKS[["sure"]] & lead != "" & count_times(tolower(lead), value) == 1L
  timely <- label %in% label[!fixed & !value %in% seq_len(MOST_REPLICATES)]
  outrun <- nchar(lead) > 1L & value > 0 & lead %in% lead[fixed & timely]
  fixed & (outrun | label %in% label[!fixed & marked])
}

# W is a week, not a well, where it alternates with D for day or with a baseline visit, or where it
# starts at 0 and no other letter marks a time.
has_weeks <- function(text) {
  day <- matches(text, "(?<![a-z])(d\\d|(bl|baseline|pre)(?![a-z]))")
  rival <- matches(text, "(?<![a-z\\d])[thd]\\d+(?![a-z\\d])")
  any(day) && !any(matches(text[day], "(?<![a-z])w\\d")) ||
    !any(rival) && any(matches(text, "(?<![a-z])w0+(?!\\d)"))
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
