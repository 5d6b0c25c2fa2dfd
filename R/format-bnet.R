# BoolNet's text format: "target, formula" on each line.

check_boolean_model <- function(net, purpose) {
  check_model(net, purpose)
  if (net$levels != 2L) {
    fail("levels", c(
      "{.arg net} has {net$levels} levels, and BoolNet takes only 2.",
      i = "Infer it with {.code levels = 2}, or write an {.file .sbml} file."
    ))
  }
}

bnet_lines <- function(net) {
  check_boolean_model(net, "for a .bnet file")
  c(formula_lines(exported_rules(net)), "", paste("#", evidence_lines(net)))
}

formula_lines <- function(rules) {
  c("targets, factors", paste0(rules$ids, ", ", boolnet_formulas(rules)))
}

boolnet_formulas <- function(rules) {
  late <- rules$lags > 1L
  labels <- replace(
    rules$predictors, late, sprintf("%s[-%d]", rules$predictors[late], rules$lags[late])
  )
  fill_templates(rules, labels, 2L, boolnet_templates)
}

# Past this many inputs, the shortest sum of products may be very long.
MOST_MINIMISED_INPUTS <- 8L

boolnet_templates <- function(outputs, sizes, levels) {
  idle <- regroup(is.na(rule_signs(sizes, as.integer(unlist(outputs)), levels)), sizes)
  large <- sizes > MOST_MINIMISED_INPUTS & !vapply(idle, all, NA)
  formulas <- character(length(sizes))
  formulas[!large] <- shortest_formulas(outputs[!large], sizes[!large], levels)
  formulas[large] <- each_table(boolean_tree)(outputs[large], sizes[large], levels)
  lacking <- vapply(idle, any, NA)
  replace(formulas, lacking, as.character(Map(mention_idle, formulas[lacking], idle[lacking])))
}

# A predictor may change a rule's probabilities but not its output. It is still an edge.
mention_idle <- function(formula, idle) {
  slots <- slot_names(length(idle))[idle]
  # BoolNet::toSBML() cannot write a constant within a formula.
  if (formula == "0") formula <- sprintf("%1$s & !%1$s", slots[1L])
  parts <- c(formula[formula != "1"], sprintf("%1$s | !%1$s", slots))
  paste(sprintf("(%s)", parts), collapse = " & ")
}

boolean_tree <- function(output, slots) {
  test <- function(slot, level) paste0(if (level == 0L) "!", slot)
  join <- function(operator, operands) {
    sprintf("(%s)", paste(operands, collapse = if (operator == "and") " & " else " | "))
  }
  decision_tree(output == 1L, slots, 2L, test, join)
}

BNET_NAME <- "[A-Za-z0-9_.]+"
BNET_ATOM <- paste0(BNET_NAME, "+(?!\\h*\\()(?:\\[-[1-9][0-9]{0,5}\\])?")

read_bnet <- function(lines, file) {
  text <- trimws(sub("#.*", "", lines), whitespace = "\\h")
  line <- which(nzchar(text))
  if (grepl("^targets\\s*,\\s*(factors|functions)\\b", tolower(text[line[1L]]))) line <- line[-1L]
  refuse <- function(rule, problem) {
    fail("network", c(
      "Line {line[rule]} of {.file {file}} {problem}.",
      i = "Give each gene one line such as {.code A, B & !(C | D)}."
    ))
  }
  start <- sprintf("^%s\\h*,", BNET_NAME)
  headless <- !grepl(start, text[line], perl = TRUE)
  if (any(headless)) refuse(which.max(headless), "does not start with a gene and a comma")
  targets <- sub("\\h*,.*", "", text[line], perl = TRUE)
  if (anyDuplicated(targets)) refuse(anyDuplicated(targets), "gives a gene a second rule")
  formulas <- sub(start, "", text[line], perl = TRUE)
  rules <- formula_rules(formulas, targets)
  unread <- vapply(rules, is.null, NA)
  if (any(unread)) refuse(which.max(unread), "is not a Boolean formula")
  ids <- union(targets, rule_columns(rules, 2L)$predictors)
  model_network(ids, stats::setNames(rules, targets), 2L, lines)
}

# NULL for a formula that cannot be read.
formula_rules <- function(formulas, targets) {
  formulas <- gsub("[-1]", "", formulas, fixed = TRUE)
  places <- gregexpr(BNET_ATOM, formulas, perl = TRUE)
  atoms <- regmatches(formulas, places)
  inputs <- lapply(atoms, function(atoms) unique(atoms[!grepl("^([0-9]+|true|false)$", atoms)]))
  check_rule_sizes(lengths(inputs), targets, 2L)
  regmatches(formulas, places) <- Map(function(atoms, inputs) {
    place <- match(atoms, inputs)
    ifelse(is.na(place), atoms, paste0("v", place))
  }, atoms, inputs)
  shapes <- unique(formulas)
  outputs <- Map(formula_output, shapes, lengths(inputs)[match(shapes, formulas)])
  Map(function(inputs, output) {
    lags <- rep(1L, length(inputs))
    late <- endsWith(inputs, "]")
    lags[late] <- as.integer(gsub(".*-|\\]", "", inputs[late]))
    if (!is.null(output)) new_rule(sub("\\[.*", "", inputs), output, lags = lags)
  }, inputs, outputs[match(formulas, shapes)])
}

# The formula reads v1, v2, ... It runs where nothing but these operators can be reached.
formula_output <- function(formula, size) {
  if (grepl("[^A-Za-z0-9!&|(), \t]", formula)) {
    return(NULL)
  }
  counting <- function(compare) {
    function(...) compare(Reduce(`+`, list(...)[-...length()]), ...elt(...length()))
  }
  operators <- list(
    "!" = `!`, "&" = `&`, "|" = `|`, "&&" = `&`, "||" = `|`, "(" = `(`, true = 1L, false = 0L,
    all = function(...) Reduce(`&`, list(...)), any = function(...) Reduce(`|`, list(...)),
    maj = function(...) Reduce(`+`, list(...)) > ...length() / 2,
    sumis = counting(`==`), sumgt = counting(`>`), sumlt = counting(`<`)
  )
  known <- c(operators, pattern_columns(sprintf("v%d", seq_len(size)), 2L))
  output <- tryCatch(eval(str2lang(tolower(formula)), known, emptyenv()), error = function(e) NULL)
  if (length(output) == 2^size && is_level_vector(output, 2L)) as.integer(output)
}
