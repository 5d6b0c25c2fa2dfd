# BoolNet's text format: "target, formula" on each line.

check_two_levels <- function(net) {
  if (net$levels != 2L) {
    fail("levels", c(
      "{.arg net} has {net$levels} levels, and BoolNet takes only 2.",
      i = "Infer it with {.code levels = 2}, or write an {.file .sbml} file."
    ))
  }
}

write_bnet <- function(export, file) {
  check_two_levels(export)
  write_text(c(formula_lines(exported_rules(export)), "", paste("#", evidence_lines(export))), file)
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
MOST_BNET_MINIMISED <- 8L

boolnet_templates <- function(outputs, sizes, levels) {
  idle <- regroup(is.na(rule_signs(sizes, as.integer(unlist(outputs)), levels)), sizes)
  formulas <- rule_formulas(outputs, sizes, levels, MOST_BNET_MINIMISED)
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
