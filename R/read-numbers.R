# Numbers as people write them.

MISSING_TEXT <- paste0(
  "^(|na|n/a|n\\.a\\.?|<na>|[-+]?[qs]?nan[%qs]?|null|none|nil|missing|n\\.?d\\.?|undetermined|",
  "[-+]?1[.,]#(ind|qnan|snan)\\d*|[-.?\u2013\u2014]+|",
  "#(n/a|na|nv|div/0!|value!|num!|ref!|name\\?|null!))$"
)
# What a number is written as, and the pattern of another way to write it.
RESPELLINGS <- c(
  "-" = "^[\u2212\u2013]", "\\1Inf" = "^([-+]?)1[.,]#INF\\d*$", "1" = "^(TRUE|[Tt]rue)$",
  "0" = "^(FALSE|[Ff]alse)$"
)
# Decimals are hardly ever three digits or none, and nothing between, this many times each.
FEWEST_GROUPED_NUMBERS <- 10L

is_missing_text <- function(text) {
  is.na(text) | grepl(MISSING_TEXT, text, ignore.case = TRUE, perl = TRUE)
}

# NA for whatever is not a number. as.numeric() alone would take "2d" and "0x1A" for numbers.
parse_numbers <- function(text, decimal = ".") {
  plain <- sprintf("^[-+]?((\\d+[%1$s]?\\d*|[%1$s]\\d+)(e[-+]?\\d+)?|inf|infinity)$", decimal)
  odd <- which(!matches(text, plain))
  spelt <- text[odd]
  text[odd] <- NA
  # Most other cells are words, which no respelling helps.
  if (!all(matches(spelt, "^(?!true$|false$)([a-z]|$)"))) {
    spelt <- gsub("^\\h+|\\h+$", "", half_width(spelt), perl = TRUE)
    for (usual in names(RESPELLINGS)) spelt <- sub(RESPELLINGS[usual], usual, spelt, perl = TRUE)
    mark <- sprintf("[%s'\\h]", setdiff(c(".", ","), decimal))
    grouped <- matches(spelt, "^[-+]?[1-9]\\d{0,2}(", mark, "\\d{3})+([", decimal, "]\\d*)?$")
    spelt[grouped] <- gsub(mark, "", spelt[grouped], perl = TRUE)
    text[odd] <- replace(spelt, !matches(spelt, plain), NA)
  }
  `dim<-`(as.numeric(if (decimal == ".") text else sub(",", ".", text, fixed = TRUE)), dim(text))
}

# East Asian keyboards type digits, letters and marks in full width.
half_width <- function(text) {
  chartr("\uff01-\uff5e", "!-~", text)
}

# The decimal mark that makes numbers of more `cells`. Where all read both ways, as 1,234 does, a
# 567 beside it suggests thousands. Several such cells settle that, and without any, a continental
# file's semicolons tell.
find_decimal <- function(cells, separator = "\t") {
  cells <- as.matrix(cells)
  marked <- grepl(if (separator == ";") "[.,]" else ",", cells, perl = TRUE)
  if (!any(marked)) {
    return(".")
  }
  point <- !is.na(parse_numbers(cells, "."))
  comma <- !is.na(parse_numbers(cells, ","))
  open <- marked & point & all(point == comma)
  hundreds <- grepl("^\\d{3}$", cells) & row(cells) > 1L & col(cells) %in% col(cells)[open]
  if (min(sum(hundreds), sum(open)) >= FEWEST_GROUPED_NUMBERS) {
    return(if (any(grepl(",", cells[open], fixed = TRUE))) "." else ",")
  }
  if (any(open) && any(separator != ";", hundreds)) {
    fail("ambiguous", c(
      "The mark in {.val {cells[open][1L]}} may stand before decimals or between thousands.",
      i = "Say which with {.code decimal = \".\"} or {.code decimal = \",\"}."
    ))
  }
  if (sum(comma) > sum(point) || any(grepl(",", cells[open], fixed = TRUE))) "," else "."
}

is_whole <- function(numbers) {
  all(numbers == trunc(numbers), na.rm = TRUE)
}

is_typed <- function(columns) {
  typed <- vapply(columns, is.numeric, NA)
  replace(typed, !typed, vapply(columns[!typed], is.logical, NA))
}

# "number", "text" or "empty" for each column of a matrix. Text that is mostly numbers counts as
# numbers, so that a stray word is reported and does not turn a sample into an annotation.
text_kinds <- function(text, decimal) {
  number <- !is.na(parse_numbers(text, decimal))
  word <- replace(!number, !number, !is_missing_text(text[!number]))
  # Numbers in a form that is not read, such as "(3.5)" or "12%", must not pass for words either.
  number[word] <- matches(text[word], "^[-+(<>~$]*\\d[\\d.,]*[-%)*]*$")
  words <- colSums(word & !number)
  ifelse(words > colSums(number), "text", ifelse(colSums(number) > 0, "number", "empty"))
}

# The same for a list of columns. A sample of the rows settles all but the sparsest.
column_kinds <- function(columns, decimal) {
  typed <- is_typed(columns)
  filled <- vapply(columns, function(column) !is.na(column[1L]) || !all(is.na(column)), NA)
  kinds <- ifelse(typed & filled, "number", "empty")
  for (most in c(min(max(20L, 1e4 %/% sum(!typed)), 200L), Inf)) {
    open <- !typed & kinds == "empty"
    if (!any(open)) break
    rows <- spread_evenly(seq_along(columns[[1L]]), most)
    kinds[open] <- text_kinds(text_matrix(columns[open], rows), decimal)
  }
  kinds
}

text_matrix <- function(columns, rows) {
  text <- lapply(columns, function(column) as.character(column[rows]))
  matrix(as.character(unlist(text, use.names = FALSE)), length(rows), length(columns))
}

# Names and labels as text. as.character() would write the ID 100000 as 1e+05.
as_label <- function(x) {
  write <- function(numbers) replace(sprintf("%.15g", numbers), is.na(numbers), NA)
  plain <- is.numeric(x) && !is.object(x)
  if (plain) for_each_value(as.vector(x), write) else enc2utf8(as.character(x))
}
