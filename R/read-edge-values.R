# The names, numbers and signs in the cells of an edge table.

SIGN_WORDS <- c(
  "^(\\+|pos|positive|act|activat.*|stimulat.*|induc.*|up(.?reg.*)?|correlates|->)$" = 1L,
  "^([-\u2212\u2013]|neg(ative)?|rep(ress.*)?|inhibit.*|down(.?reg.*)?|anticorrelates|-\\|)$" = -1L,
  "^(\\+/?-|-/?\\+|both|dual|modulates|covaries)$" = 0L
)

# Relations that give no sign.
UNSIGNED_WORDS <- c("unknown", "?", "regulates", "associates", "interacts with", "pd", "pp")

FLAG_WORDS <- c(true = 1, false = 0, yes = 1, no = 0)

worded_signs <- function(text) {
  for_each_value(text, function(words) {
    words <- tolower(trimws(half_width(as.character(words))))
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

# Codes such as 1 and 2 are no signs: each tool has its own.
has_signs <- function(column) {
  values <- probe_cells(unique(column))
  numbers <- na_out(probe_numbers(values))
  coded <- all(numbers %in% 0:9) && any(numbers > 1)
  length(numbers) > 0L && !coded || !all(is.na(worded_signs(values)))
}

# NA for what is no number. `decimal` is found from the column unless it is given.
parse_edge_numbers <- function(column, decimal = NULL) {
  if (is.numeric(column) || is.logical(column)) {
    return(as.double(column))
  }
  text <- as.character(column)
  decimal <- decimal %||% tryCatch(find_decimal(text), tempoGRN_error_ambiguous = function(e) {
    fail("ambiguous", c(
      "The comma in {.val {grep(',', text, value = TRUE)[1L]}} may mark decimals or thousands.",
      i = "Save the numbers with a decimal point and without grouping."
    ))
  })
  numbers <- parse_numbers(text, decimal)
  numbers[is.na(numbers)] <- FLAG_WORDS[tolower(text[is.na(numbers)])]
  numbers
}

# This many cells, evenly spread, tell what a column holds.
PROBE_ROWS <- 1000L

probe_cells <- function(column) {
  cells <- spread_evenly(column, PROBE_ROWS)
  if (is_typed(list(cells))) cells else as.character(cells)
}

# With either decimal mark, which matters only once a column is known to be needed.
probe_numbers <- function(cells) {
  numbers <- parse_edge_numbers(cells, ".")
  comma <- which(is.na(numbers) & grepl(",", cells, fixed = TRUE))
  if (length(comma) > 0L) numbers[comma] <- parse_edge_numbers(cells[comma], ",")
  numbers
}

# What most of a column's cells are: "sign", "number", "name", other "text", or all "blank".
edge_column_kind <- function(column) {
  cells <- probe_cells(column)
  if (!is.character(cells)) {
    return(if (all(is.na(cells))) "blank" else "number")
  }
  relation <- !is.na(worded_signs(cells)) | tolower(cells) %in% UNSIGNED_WORDS
  given <- relation | !is_missing_text(cells)
  number <- !is.na(probe_numbers(cells))
  # A dash among numbers stands for a missing one.
  if (any(number) && all(number | is_missing_text(cells))) {
    return("number")
  }
  shares <- c(sum(relation), sum(number) + 0.1, sum(given & !grepl("[ ;]", cells))) / sum(given)
  if (any(given)) c(c("sign", "number", "name")[shares > 0.5], "text")[1L] else "blank"
}

# Whether numbers could be gene IDs, which flags and fractions cannot.
is_identifiers <- function(column) {
  cells <- probe_cells(column)
  numbers <- stats::na.omit(probe_numbers(cells))
  is_whole(numbers) && all(numbers >= 0) && any(numbers > 1, grepl("^0[0-9]", cells))
}

as_gene_names <- function(column) {
  names <- as_label(column)
  replace(names, !nzchar(names), NA)
}

# Weights of both signs, such as correlations, hold a strength and a sign. Weights that are all
# negative, such as log-likelihoods, are only a ranking.
split_weights <- function(weights) {
  negative <- any(weights < 0, na.rm = TRUE)
  unit <- all(weights %in% c(-1, 0, 1, NA))
  if (!negative || !(unit || any(weights > 0, na.rm = TRUE))) {
    return(list(score = weights))
  }
  if (!unit) {
    tell("signed_weights", c(i = "Weights have both signs: edges are ranked by absolute weight."))
  }
  list(score = abs(weights), sign = as.integer(sign(weights)))
}
