# Which series are replicates of one condition, from their keys (R/course-series.R).

DOSE_UNIT <- "([munp]?(m|g|l|mol)|moi|[pc]fu|ppm|pct|percent|fold|deg[a-z]*|units?|gy|i?u|[cx])"
SUBJECT_WORD <- paste0(
  "hd|hv|exp|experiment|trial|set|pool|subj?|rat|pig|cow|calf|sheep|dog|monkey|nhp|plant|tree|",
  "fish|clutch|litter|colony|tank|flask|dish|reactor|br|bio"
)
# Letters that stand for a patient, donor, subject, mouse and so on. M1 may be a macrophage.
SUBJECT_LETTER <- "(?:[bdefprsv]|(?-i:m))"
# What follows these tells one gene, dose or cell line from another: IL-6, MOI_2.
NAMING_WORD <- "il|cx?cl|mir|mcf|hct|vitamin|(?<!low_|high_)(moi|ph|dose)"
# These may also stand alone, so they name something only with the number fused to them: sh1, Th2.
NAMING_PREFIX <- "s[hig](rna)?|bmp|fgf|wnt|th|drug|compound"
# A library that was made again: wt_2_redo, wt_2b.
RERUN <- "\\d\\K([ _.-]?(redo|rerun|reseq|repeat|new|bis)|\\*)$|[ _.-]\\d\\K(?-i)[ab]$"
# What may count the replicates in a series' name, the likeliest first. Each captures any number
# that has to behave like a count. At the start, C1, G1, L1, M1 and T1 more often name a condition,
# group, line, macrophage or treatment. A subject's word may also be a gene's: set1_1 and set2_1.
COUNTERS <- c(
  end = sprintf("(?:^|[ _.-]+)(?:%s?((?:0\\.)?\\d+)|[a-z]|ii|iii|iv)$", SUBJECT_LETTER),
  subject = sprintf(
    "(?:^|[ _.-]+)(?:%s)(?:[ _.-]?\\d+|[ _.-][a-f]|(?-i:(?<=[a-z])[A-F]))()(?![a-z\\d])",
    SUBJECT_WORD
  ),
  start = "^(?:(?:[^\\W\\dcglmt]|(?-i:m))?(\\d+)|[a-f])[ _.-]+",
  fused = "(?:(?<![ _.\\d-])(\\d+)|(?<=\\d)[a-z])$",
  middle = sprintf(
    "(?<=wt|ko|mut|ctrl)(?:[ _.-]?([1-9])|[ _.-][a-f])(?=[ _.-](?!%s(?![a-z]))[a-z])", DOSE_UNIT
  )
)

# Each sample's condition: as `given`, else from the keys of its series without the replicates. A
# condition that changes along a series (control, then drug) is named by its two ends.
name_conditions <- function(given, keys, data, group) {
  if (length(given) == 0L) {
    columns <- lapply(in_roles(data, "condition"), as_label)
    nested <- vapply(columns, is_nested, NA, group)
    given <- without_replicates(c(keys, columns[nested]))
    if (count_groups(given) == 1L && !all(nested)) {
      name_ends <- function(labels) paste(unique(labels[c(1L, length(labels))]), collapse = " to ")
      ends <- stats::ave(columns[!nested][[1L]], group, FUN = name_ends)
      if (any(ends != ends[1L])) given <- list(ends)
    }
  }
  name_groups(given, rep_len(group_numbers(given), length(group)), "all")
}

# Unless a key is known to count replicates, the last whose labels may do so is taken to.
without_replicates <- function(keys) {
  roles <- key_roles(keys)
  if (any(roles == "replicate")) {
    return(keys[roles != "replicate"])
  }
  for (k in rev(which(roles != "condition"))) {
    stems <- condition_stems(as_label(keys[[k]]))
    if (any(stems != keys[[k]], na.rm = TRUE)) {
      return(replace(keys, k, list(stems)))
    }
  }
  # Beside a known condition, a key of plain words (aerobic, anaerobic) is one too.
  worded <- vapply(keys, function(key) all(matches(key, "^\\D{3,}$")), NA)
  keys[roles == "condition" | worded | all(roles != "condition")]
}

# Series names without what numbers the replicates: wt_rep1, wt_2 and Pt3_wt are all wt, while 1, B
# and Exp3 are replicates of nothing in particular.
condition_stems <- function(values) {
  names <- unique(values)
  bare <- without(without_shared_ending(names), RERUN)
  stems <- without_marks(bare)
  for (counter in COUNTERS) {
    distinct <- unique(stems)
    if (length(distinct) > 2 / 3 * length(unique(bare))) {
      stems <- without_counter(distinct, counter)[match(stems, distinct)]
    }
  }
  if (identical(stems, bare)) stems <- without_marks(names)
  if (length(unique(stems)) == 1L && !identical(stems, names)) stems[] <- ""
  stems[match(values, names)]
}

# The names without what surely marks a replicate, wherever it stands: a word for one with its
# number, a batch, or a trial's site and subject (01-002).
without_marks <- function(names) {
  marks <- c(
    sprintf("(%s)[ _.-]?(\\d+|[a-z])|(r|pt)[ _.-]?\\d+", REPLICATE_WORD), BATCH,
    "(?<![\\d.])\\d+[_-](0\\d{2,}|\\d{4}(?<!00))"
  )
  mark <- sprintf("(?i)[ _.-]*(?<![a-z])(%s)(?![a-z\\d])", paste(marks, collapse = "|"))
  without(gsub(mark, "", names, perl = TRUE), "^[ _.-]+")
}

# Words that end every name, such as _sorted or _R1_001, say nothing. A unit does: 1_uM, 2_moi.
without_shared_ending <- function(names) {
  start <- "([ _./-]+(?!\\d+[a-z]{4})|(?<=\\d)(?=[a-z]{4}))"
  stems <- without(names, start, "(?!", DOSE_UNIT, "$)[a-z\\d]*$")
  ending <- unique(substring(names, nchar(stems) + 1L))
  shared <- length(names) > 1L && length(ending) == 1L && !ending %in% c("", NA)
  if (shared) without_shared_ending(stems) else names
}

# The names without the `counter`, if it behaves like one.
without_counter <- function(names, counter) {
  stems <- without(without(names, counter), "^[ _.-]+")
  # No replicates are numbered 0 and 17, or 0.1, 1 and 10. Nor do D3_wt and D7_wt count donors.
  numbers <- parse_numbers(sub(paste0("(?i)^.*?", counter, ".*"), "\\1", names, perl = TRUE))
  round <- all(numbers == signif(numbers, 1L)) & any(numbers >= 2 * length(names) + 4)
  skipping <- counter == COUNTERS[["start"]] & numbers > length(unique(numbers)) & numbers < 1000
  dosed <- any(round, skipping, 0 %in% numbers & !1 %in% numbers, numbers %% 1 > 0, na.rm = TRUE)
  # cdc15 and cdc28, beside alpha, are names in their own right.
  numbered <- stems %in% c("", stems[duplicated(stems)]) | matches(names, "\\D1$|", BASELINE_WORD)
  before <- without(names, counter, ".*")[stems != names]
  named <- all(matches(before, "(?<![a-z])(", NAMING_WORD, ")$")) ||
    counter == COUNTERS[["fused"]] && are_numbered_names(names, numbers)
  replicated <- all(numbered, !named) & (anyDuplicated(stems) > 0L | all(stems == ""))
  if (dosed || !replicated || all(matches(stems, "^", DOSE_UNIT, "$"))) names else stems
}

# A number that is fused to a word is part of a name (H460 and H1299, TLR4 and TLR9), unless the
# word is a subject's, or the numbers follow one another, come again or look like a list of IDs.
are_numbered_names <- function(names, numbers) {
  subject <- sprintf("(%s|%s|m)\\d|%s", SUBJECT_WORD, SUBJECT_LETTER, STRAIN_WORD)
  fused <- matches(names, "(?<![a-z])(?!", subject, ")[a-z]+[1-9]\\d*$")
  distinct <- unique(numbers)
  listed <- length(distinct) > 3L && all(distinct >= 100, nchar(distinct) == nchar(distinct[1L]))
  all(fused) && !any((distinct + 1) %in% distinct, duplicated(numbers), listed) ||
    all(matches(names, "(?<![a-z])(", NAMING_PREFIX, ")\\d+$"))
}
