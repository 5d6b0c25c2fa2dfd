# What .bnet files, SBML-qual files and BoolNet's objects share when they are made from rules.

# The rule_columns() of a rule for every gene, with the genes' `ids` and each predictor's number as
# `inputs`. Predictors go under their identifiers.
exported_rules <- function(net) {
  rules <- rule_columns(complete_rules(net$rules, net$genes, net$levels), net$levels)
  rules$ids <- model_names(net$genes)
  rules$inputs <- match(rules$predictors, net$genes)
  rules$predictors <- rules$ids[rules$inputs]
  rules
}

# Lines for what a model's own syntax cannot say: which genes had no rule, and the edges' columns.
# Signs follow from the rules.
evidence_lines <- function(export) {
  fields <- lapply(export$edges[names(export$edges) != "sign"], function(column) {
    text <- if (is.numeric(column)) {
      sprintf("%.15g", column)
    } else if (is.logical(column)) {
      as.character(column)
    } else {
      for_each_value(column, model_names)
    }
    replace(text, is.na(column), "")
  })
  inputs <- setdiff(export$genes, names(export$rules))
  c(
    paste("tempoGRN input:", model_names(inputs), recycle0 = TRUE),
    paste("tempoGRN columns:", toString(model_names(names(fields)))),
    paste("tempoGRN edge:", do.call(paste, c(unname(fields), sep = ", ")), recycle0 = TRUE)
  )
}

# The rules with `rename(names)` for their targets and predictors.
rename_rules <- function(rules, levels, rename) {
  columns <- rule_columns(rules, levels)
  predictors <- regroup(rename(columns$predictors), columns$sizes)
  stats::setNames(Map(`[[<-`, rules, "predictors", predictors), rename(names(rules)))
}
