# Numbers as people write them.

MISSING_TEXT <- paste0(
  "^(|na|n/a|n\\.a\\.?|<na>|[-+]?nan|null|none|nil|missing|n\\.?d\\.?|undetermined|[-.?\u2013\u2014]+|",
  "#(n/a|na|nv|div/0!|value!|num!|ref!|name\\?|null!))$"
)

is_missing_text <- function(text) {
  is.na(text) | grepl(MISSING_TEXT, text, ignore.case = TRUE, perl = TRUE)
}

# NA for whatever is not a number. as.numeric() alone would take "2d" and "0x1A" for numbers.
parse_numbers <- function(text, decimal = ".") {
  plain <- sprintf("^[-+]?(\\d+[%1$s]?\\d*|[%1$s]\\d+)([eE][-+]?\\d+)?$", decimal)
  readable <- grepl(plain, text, perl = TRUE)
  odd <- which(!readable)
  if (length(odd) > 0L) {
    text[odd] <- respell_numbers(text[odd], decimal)
    readable[odd] <- grepl(paste0(plain, "|^[-+]?(?i:inf|infinity)$"), text[odd], perl = TRUE)
  }
  text[!readable] <- NA
  as.numeric(if (decimal == ".") text else sub(",", ".", text, fixed = TRUE))
}

respell_numbers <- function(text, decimal) {
  text <- gsub("^\\h+|\\h+$", "", sub("^[\u2212\u2013]", "-", text, perl = TRUE), perl = TRUE)
  mark <- sprintf("[%s'\\h]", setdiff(c(".", ","), decimal))
  grouped <- grepl(
    sprintf("^[-+]?[1-9]\\d{0,2}(%s\\d{3})+([%s]\\d*)?$", mark, decimal), text,
    perl = TRUE
  )
  text[grouped] <- gsub(mark, "", text[grouped], perl = TRUE)
  logical <- match(text, c("FALSE", "false", "False", "TRUE", "true", "True"))
  ifelse(is.na(logical), text, as.character(as.integer(logical > 3L)))
}

# The decimal mark of a table's cells. "1,234" shows none, and nor does "1.234" where semicolons
# between the cells say that the file is continental.
find_decimal <- function(text, separator = "\t") {
  text <- text[grepl("^[-+\u2212]?[\\d.,'\\h]*\\d([eE][-+]?\\d+)?$", text, perl = TRUE)]
  if (separator != ";" && !any(grepl(",", text, fixed = TRUE))) {
    return(".")
  }
  point <- !is.na(parse_numbers(text, "."))
  comma <- !is.na(parse_numbers(text, ","))
  if (any(point != comma)) {
    return(if (sum(comma) > sum(point)) "," else ".")
  }
  doubtful <- text[point & grepl(",", text, fixed = TRUE)]
  if (any(grepl("^\\d{2,3}$", text))) doubtful <- text[point & grepl("[.,]", text)]
  if (length(doubtful) > 0L) {
    fail("ambiguous", c(
      "The mark in {.val {doubtful[1L]}} may stand before decimals or between thousands.",
      i = "Say which with {.code decimal = \".\"} or {.code decimal = \",\"}."
    ))
  }
  "."
}

# "number", "text" or "empty" for each column of a list. Text that is mostly numbers counts as
# numbers, so that a stray word is reported and does not turn a sample into an annotation.
column_kinds <- function(columns, decimal = ".") {
  typed <- vapply(columns, is.numeric, NA) | vapply(columns, is.logical, NA)
  kinds <- rep("number", length(columns))
  unset <- which(typed)[vapply(columns[typed], anyNA, NA)]
  kinds[unset[vapply(columns[unset], function(column) all(is.na(column)), NA)]] <- "empty"
  if (all(typed)) {
    return(kinds)
  }
  count <- length(columns[[1L]])
  rows <- round(seq(1L, count, length.out = min(count, max(20L, 1e4 %/% sum(!typed)), 200L)))
  kinds[!typed] <- text_kinds(text_matrix(columns[!typed], rows), decimal)
  sparse <- which(!typed & kinds == "empty")
  if (length(sparse) > 0L) kinds[sparse] <- text_kinds(text_matrix(columns[sparse], seq_len(count)), decimal)
  kinds
}

text_matrix <- function(columns, rows) {
  text <- lapply(columns, function(column) as.character(column[rows]))
  matrix(as.character(unlist(text, use.names = FALSE)), length(rows), length(columns))
}

text_kinds <- function(text, decimal) {
  number <- !is.na(parse_numbers(text, decimal))
  word <- !number
  word[word] <- !is_missing_text(text[word])
  # Numbers in a form that is not read, such as "(3.5)" or "12%", must not pass for words either.
  number[word] <- grepl("^[-+(<>~$]*\\d[\\d.,]*[-%)*]*$", text[word], perl = TRUE)
  numbers <- colSums(matrix(number, ncol = ncol(text)))
  words <- colSums(matrix(word & !number, ncol = ncol(text)))
  ifelse(numbers + words == 0, "empty", ifelse(numbers >= words, "number", "text"))
}

# Names and labels as text. as.character() would write the ID 100000 as 1e+05.
as_label <- function(x) {
  if (!is.numeric(x) || is.object(x)) {
    return(enc2utf8(as.character(x)))
  }
  replace(sprintf("%.15g", x), is.na(x), NA)
}
