# Patterns such as "{strain}_{time}_{replicate}", which state a reading of the sample names.

# The one reading of the sample names, NULL if they show no design, or else a question. The `series`
# that a user gave may settle a doubt.
name_reading <- function(labels, series) {
  readings <- label_readings(labels)
  confirmed <- function(x) identical(group_numbers(series), group_numbers(list(x$rest %||% NA)))
  if (length(readings) > 1L || any(vapply(readings, function(x) x$doubtful && !confirmed(x), NA))) {
    choices <- unlist(lapply(readings, function(reading) {
      pattern <- reading_pattern(reading)
      fields <- tryCatch(pattern_fields(pattern, labels), tempoGRN_error_pattern = function(e) NULL)
      sprintf("`pattern = \"%s\"` gives %s.", pattern, name_some(reading$times))[!is.null(fields)]
    }))
    fail("ambiguous", c(
      "The sample names ({name_some(labels, 4L)}) do not show which number is the time, if any.",
      rlang::set_names(sprintf("{choices[%d]}", seq_along(choices)), "*"),
      i = "State their form with {.arg pattern}, or give {.arg time}, or a sheet as {.arg samples}."
    ))
  }
  Find(is.list, readings)
}

# The text around the time may hold replicates too, so it is never offered as {condition}.
reading_pattern <- function(reading) {
  field <- function(texts, core) {
    counting <- all(matches(texts, "^\\W*_?(r|", REPLICATE_WORD, ")?\\d+[\\W_]*$"))
    name <- if (counting) "{replicate}" else "{series}"
    if (all(texts == texts[1L])) texts[1L] else sub(core, name, texts[texts != ""][1L], perl = TRUE)
  }
  paste0(field(reading$before, "^.*[^\\W_]"), "{time}", field(reading$after, "[^\\W_].*"))
}

# The fields as columns of sample data. A label that does not fit and has no digit is a steady
# state.
pattern_fields <- function(pattern, labels) {
  found <- gregexpr("\\{[^{}]*\\}", pattern)
  fields <- gsub("^. *| *.$", "", regmatches(pattern, found)[[1L]])
  if (length(fields) == 0L) refuse_argument(pattern, "pattern", "like \"{strain}_{time}\"")
  time <- sprintf(
    "((?:(?<![a-z])[a-z]+ ?)?-?(?<!\\d)\\d+(?:[.,:ph]\\d+)??(?: ?(?:%s)(?-i)(?![a-z]))?|%s)",
    paste(TIME_UNITS, collapse = "|"), BASELINE_WORD
  )
  groups <- ifelse(column_roles(fields) %in% TIME_ROLES, time, "(.+?)")
  between <- gsub("(\\W)", "\\\\\\1", regmatches(pattern, found, invert = TRUE)[[1L]], perl = TRUE)
  regex <- paste0("(?i)^", paste0(between, c(groups, "$"), collapse = ""))
  fits <- grepl(regex, labels, perl = TRUE)
  unfit <- !fits & (grepl("\\d", labels) | !any(fits))
  if (length(labels) == 0L || any(unfit)) {
    fail("pattern", c(
      "{.arg pattern} {.val {pattern}} does not fit the sample names: {name_some(labels[unfit])}.",
      i = "Write the fields in braces and the rest as it stands, or give a sheet as {.arg samples}."
    ))
  }
  columns <- lapply(utils::strcapture(regex, labels, as.list(fields), perl = TRUE), typed_text, ".")
  stats::setNames(columns, make.unique(fields))[fields != ""]
}
