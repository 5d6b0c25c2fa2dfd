# The MathML of an SBML model's function terms, as tokens for read-formula.R. `parts` are the
# model's transition_parts(), and `formulas` their mathml_tokens().

# A <semantics> element means its first child, whatever the others say.
remove_mathml_notes <- function(model) {
  notes <- "//math:annotation | //math:annotation-xml"
  xml2::xml_remove(xml2::xml_find_all(model, notes, SBML_NAMESPACES))
}

mathml_texts <- function(terms) {
  math <- lapply(terms, xml2::xml_find_first, "math:math", SBML_NAMESPACES)
  vapply(math, as.character, "", options = "as_xml")
}

# Comments and prefixes go, truth values and e-notation become plain numbers, and a comma follows
# each function.
MATHML_EDITS <- c(
  "(?s)<!--.*?-->|</?\\K\\w+:" = "", "<true\\b[^>]*>" = "<cn>1</cn>",
  "<false\\b[^>]*>" = "<cn>0</cn>", "</apply>" = "</apply><,>",
  "<cn\\b[^>]*\"e-notation\"[^>]*>[^<]*?\\K\\s*<sep/>\\s*" = "e"
)

# The tokens of all function terms, with their `kind` and their `row` in `parts`. They are cut from
# the XML's text, as a large model has too many elements to ask each for its name.
mathml_tokens <- function(parts, ids) {
  rows <- which(parts$kind == "functionTerm")
  math <- parts$math[rows]
  for (form in names(MATHML_EDITS)) math <- gsub(form, MATHML_EDITS[[form]], math, perl = TRUE)
  tags <- strsplit(math, "<", fixed = TRUE)
  words <- as.character(unique(unlist(tags)))
  name <- sub("(?s)^(/?[^\\s/>]*).*", "\\1", words, perl = TRUE)
  text <- trimws(sub("^[^>]*>", "", words))
  named <- named_thresholds(parts)
  number <- ifelse(name == "cn", parse_numbers(text), named$level[match(text, named$id)])
  number[grepl("^cn[^>]*\\sbase=\"(?!10\")", words, perl = TRUE)] <- NA
  kind <- data.table::fcase(
    name %in% c(",", "/ci", "/cn"), ",", name == "/apply", ")",
    name %in% c("", "math", "semantics", "apply", NA) | startsWith(name, "/"), "",
    name == "ci" & text %in% ids, "gene",
    name %in% c("ci", "cn") & !is.na(number), "number",
    paste0(name, "(") %in% names(FORMULA_FUNCTIONS), "("
  )
  index <- match(unlist(tags), words)
  row <- rep(rows, lengths(tags))
  odd <- which(is.na(kind))[1L]
  if (!is.na(odd)) {
    refuse_rule(parts$target[row[match(odd, index)]], mathml_problem(name[odd], text[odd], named))
  }
  # An operator stands first in an <apply>, and nowhere else.
  odd <- which((name[index] == "apply") != c(kind[index][-1L] == "(", FALSE))[1L]
  if (!is.na(odd)) refuse_rule(parts$target[row[odd]], "an <apply> that cannot be read")
  token <- data.table::fcase(
    kind == "gene", text, kind == "number", as.character(number), kind == "(", paste0(name, "("),
    default = ""
  )
  take_rows(list(token = token[index], kind = kind[index], row = row), which(kind[index] != ""))
}

# Why the element `name`, which holds `text`, gives no token.
mathml_problem <- function(name, text, named) {
  switch(name,
    ci = c(named$problem[named$id == text], paste("the unknown name", text))[1L],
    sep = "a <cn> in two parts that is not in e-notation",
    cn = "a <cn> that cannot be read",
    sprintf("the MathML element <%s>", name)
  )
}

# The id of an input or output stands for its threshold or level. Where it has no single one, its
# `level` is NA, and `problem` says why.
named_thresholds <- function(parts) {
  rows <- which(parts$kind %in% c("input", "output") & !is.na(parts$id))
  named <- take_rows(parts[c("id", "kind", "level")], rows)
  meanings <- named$id[!duplicated(group_numbers(named[c("id", "level")]))]
  repeated <- named$id %in% meanings[duplicated(meanings)]
  named$level[repeated] <- NA
  named$problem <- ifelse(
    repeated, sprintf("the id %s, which stands for more than one level", named$id),
    sprintf("the %s %s without %s", named$kind, named$id, LEVEL_ATTRIBUTES[named$kind])
  )
  named
}

# The levels that formulas test `genes` for: a gene stands next to a number in a comparison.
compared_levels <- function(formulas, genes) {
  opens <- formulas$kind == "("
  depth <- cumsum(opens - (formulas$kind == ")"))
  # A token is an operand of the bracket that was last opened at its depth.
  bracket <- stats::ave(seq_along(opens) * opens, depth, FUN = cummax)
  operator <- c("", formulas$token)[bracket + 1L]
  numbers <- which(
    formulas$kind == "number" & operator %in% c("eq(", "neq(", "lt(", "leq(", "gt(", "geq(")
  )
  tested <- which(formulas$token %in% genes)
  # A comma lies between two operands. A > 1 and 1 < A are tests for level 2.
  beside <- function(offset, exceeds) {
    at <- intersect(tested + offset, numbers)
    value <- as.double(formulas$token[at])
    ifelse(operator[at] == exceeds, floor(value) + 1, ceiling(value))
  }
  c(beside(2L, "gt("), beside(-2L, "lt("))
}

# With two levels, eq(A, 1) is A and eq(A, 0) is !A, which spares most of a model's tokens.
without_level_tests <- function(formulas) {
  at <- which(formulas$token == "eq(")
  at <- at[which(
    formulas$kind[at + 1L] == "gene" & formulas$kind[at + 3L] == "number" &
      formulas$token[at + 3L] %in% 0:1 & formulas$kind[at + 5L] == ")"
  )]
  formulas$kind[at] <- formulas$token[at] <- "!"
  spared <- c(at[formulas$token[at + 3L] == "1"], outer(at, 2:5, `+`))
  take_rows(formulas, !seq_len(nrow(formulas)) %in% spared)
}
