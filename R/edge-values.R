# The numbers and signs in the cells of an edge table.

SIGN_WORDS <- c(
  "^(\\+|pos|positive|activat.*|stimulat.*|induc.*|up.*|correlates|->)$" = 1L,
  "^([-\u2212\u2013]|neg|negative|repress.*|inhibit.*|down.*|anticorrelates|-\\|)$" = -1L,
  "^(\\+/?-|both|dual|modulates|covaries)$" = 0L
)

FLAG_WORDS <- c(true = 1, false = 0, yes = 1, no = 0)

worded_signs <- function(text) {
  for_each_value(text, function(words) {
    words <- tolower(trimws(words))
    signs <- rep(NA_integer_, length(words))
    for (form in names(SIGN_WORDS)) signs[grepl(form, words, perl = TRUE)] <- SIGN_WORDS[[form]]
    signs
  })
}

parse_signs <- function(column) {
  for_each_value(column, function(values) {
    numbers <- as.integer(sign(parse_edge_numbers(values)))
    ifelse(is.na(numbers), worded_signs(values), numbers)
  })
}

# NA for what is no number.
parse_edge_numbers <- function(column) {
  if (is.numeric(column) || is.logical(column)) {
    return(as.double(column))
  }
  text <- as.character(column)
  decimal <- tryCatch(find_decimal(text), tempoGRN_error_ambiguous = function(e) {
    fail("ambiguous", c(
      "The comma in {.val {grep(',', text, value = TRUE)[1L]}} may mark decimals or thousands.",
      i = "Save the numbers with a decimal point and without grouping."
    ))
  })
  numbers <- parse_numbers(text, decimal)
  numbers[is.na(numbers)] <- FLAG_WORDS[tolower(text[is.na(numbers)])]
  numbers
}

is_blank_cell <- function(column) {
  if (is_typed(list(column))) is.na(column) else for_each_value(as.vector(column), is_missing_text)
}

# The first rows tell what a column holds.
PROBE_ROWS <- 1000L

is_mostly_numbers <- function(column) {
  column <- utils::head(column, PROBE_ROWS)
  sum(!is.na(parse_edge_numbers(column))) >= max(1, sum(!is_blank_cell(column)) / 2)
}

is_mostly_signs <- function(column) {
  column <- utils::head(column, PROBE_ROWS)
  sum(!is.na(worded_signs(column))) > sum(!is_blank_cell(column)) / 2
}

edge_numbers <- function(column, name, arg, where) {
  if (is.numeric(column)) {
    return(as.double(column))
  }
  numbers <- for_each_value(as.vector(column), parse_edge_numbers)
  odd <- which(is.na(numbers))
  odd <- odd[!is_blank_cell(column[odd])][1L]
  if (!is.na(odd)) {
    fail("network", c(
      "{where(odd)} of {.arg {arg}} has {.val {as.character(column[odd])}} for {.field {name}}.",
      i = "Give a number there, or leave the cell empty."
    ))
  }
  numbers
}

# A word that is not known, such as "unknown", is no sign. A number that is not read is an error.
edge_signs <- function(column, arg, where) {
  signs <- parse_signs(column)
  numeral <- is.na(signs) & for_each_value(column, function(x) grepl("^\\W*[0-9.,]+\\W*$", x))
  if (any(numeral)) edge_numbers(replace(as.vector(column), !numeral, NA), "sign", arg, where)
  signs
}
