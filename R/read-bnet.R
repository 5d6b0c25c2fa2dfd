# Reads BoolNet's text format: "target, formula" on each line.

# No name starts with a hyphen, since -A may be meant as a negation.
BNET_NAME <- "[\\p{L}0-9_.][\\p{L}0-9_.:-]*"
BNET_FUNCTION <- "\\b(?i:all|any|maj|sumis|sumgt|sumlt)\\h*\\("
# A function, a name with its lag, an operator, or any other character.
BNET_TOKEN <- paste0(BNET_FUNCTION, "|", BNET_NAME, "(?:\\[-[1-9][0-9]{0,5}\\])?|&&?|\\|\\|?|\\H")

read_bnet <- function(file, options) {
  lines <- read_lines(file, options$encoding)
  text <- trimws(sub("#.*", "", lines, perl = TRUE), whitespace = "\\h")
  line <- which(nzchar(text))
  if (grepl("^targets\\s*,\\s*(factors|functions)\\b", tolower(text[line[1L]]))) line <- line[-1L]
  refuse <- function(rule, problem) {
    fail("network", c(
      "Line {line[rule]} of {.file {file}} {problem}.",
      i = "Give each gene one line such as {.code A, B & !(C | D)}.",
      i = "A name may hold letters, digits, {.code _} and {.code .}, and after its first character
           {.code -} and {.code :}."
    ))
  }
  start <- sprintf("^%s\\h*,", BNET_NAME)
  headless <- !grepl(start, text[line], perl = TRUE)
  if (any(headless)) refuse(which.max(headless), "does not start with a gene and a comma")
  targets <- sub("\\h*,.*", "", text[line], perl = TRUE)
  if (anyDuplicated(targets)) refuse(anyDuplicated(targets), "gives a gene a second rule")
  formulas <- bnet_tokens(sub(start, "", text[line], perl = TRUE), targets)
  unread <- function(rule, ...) {
    stray <- setdiff(formulas$kinds[[rule]], c("gene", "number", "!", "&", "|", ",", "(", ")"))
    refuse(rule, c(sprintf("has a stray \"%s\"", stray), "is not a Boolean formula")[1L])
  }
  malformed <- !vapply(formulas$kinds, is_formula, NA)
  if (any(malformed)) unread(which.max(malformed))
  inputs <- Map(\(tokens, kinds) unique(tokens[kinds == "gene"]), formulas$tokens, formulas$kinds)
  tables <- formula_tables(formulas$tokens, formulas$kinds, inputs, 2L, unread)
  rules <- stats::setNames(Map(bnet_rule, inputs, tables, formulas$tokens, formulas$kinds), targets)
  genes <- union(targets, unlist(lapply(rules, `[[`, "predictors")))
  check_hyphens(setdiff(genes, targets), genes, file)
  model_network(genes, rules, 2L, lines)
}

# 1-A, or A-B beside A and B, may be meant as arithmetic, unless it has a line of its own.
check_hyphens <- function(inputs, genes, file) {
  inputs <- grep("-[^-]", inputs, value = TRUE)
  pieces <- strsplit(inputs, "-", fixed = TRUE)
  unknown <- regroup(!unlist(pieces) %in% c(genes, 0:1), lengths(pieces))
  name <- inputs[!vapply(unknown, any, NA)][1L]
  if (!is.na(name)) {
    fail("network", c(
      "{.code {name}} in {.file {file}} may be a gene or a subtraction.",
      i = "If it is a gene, add the line {.code {name}, {name}}. For a negation, use {.code !}."
    ))
  }
}

# The tokens of each formula, and their kinds.
bnet_tokens <- function(formulas, targets) {
  formulas <- gsub("[-1]", "", formulas, fixed = TRUE)
  tokens <- regmatches(formulas, gregexpr(BNET_TOKEN, formulas, perl = TRUE))
  words <- as.character(unique(unlist(tokens)))
  kinds <- substr(words, 1L, 1L)
  kinds[grepl(BNET_NAME, kinds, perl = TRUE)] <- "gene"
  constant <- grepl("^([0-9]+|true|false)$", tolower(words)) & !words %in% setdiff(targets, 0:1)
  kinds[constant] <- "number"
  kinds[endsWith(words, "(")] <- "("
  index <- match(unlist(tokens), words)
  words[kinds != "gene"] <- gsub("\\h", "", tolower(words[kinds != "gene"]), perl = TRUE)
  words[constant] <- sub("false", "0", sub("true", "1", words[constant]))
  lapply(list(tokens = words[index], kinds = kinds[index]), regroup, lengths(tokens))
}

# Whether operands and operators alternate, and brackets pair up.
is_formula <- function(kinds) {
  ends_operand <- kinds %in% c("gene", "number", ")")
  follows_operand <- kinds %in% c("&", "|", ",", ")")
  depth <- cumsum((kinds == "(") - (kinds == ")"))
  all(
    ends_operand | follows_operand | kinds %in% c("!", "("),
    c(FALSE, ends_operand) == c(follows_operand, TRUE),
    depth >= (kinds == ","), depth[length(depth)] == 0L
  )
}

bnet_rule <- function(inputs, table, tokens, kinds) {
  lags <- rep(1L, length(inputs))
  late <- endsWith(inputs, "]")
  lags[late] <- as.integer(gsub(".*-|\\]", "", inputs[late]))
  predictors <- replace(inputs, late, sub("\\[.*", "", inputs[late]))
  if (is.null(table)) {
    rule_without_table(predictors, written_signs(inputs, tokens, kinds))
  } else {
    new_rule(predictors, table, lags = lags)
  }
}

# An input activates if it is nowhere negated, and represses if it is everywhere. A sum may do both.
written_signs <- function(inputs, tokens, kinds) {
  depth <- cumsum((kinds == "(") - (kinds == ")")) + 1L
  sign <- of_bracket <- 1L
  signs <- integer(length(kinds))
  for (i in seq_along(kinds)) {
    if (kinds[i] == "(") of_bracket[depth[i]] <- if (startsWith(tokens[i], "sum")) 0L else sign
    signs[i] <- sign
    sign <- if (kinds[i] == "!") -sign else of_bracket[depth[i]]
  }
  up <- inputs %in% tokens[signs >= 0L]
  down <- inputs %in% tokens[signs <= 0L]
  replace(up - down, up & down, NA)
}
