#' The rules of a network
#'
#' A rule gives a target's next level, low or high, from the present levels of its regulators. In a
#' formula, `&` is and, `|` is or and `!` is not, so `G3 & !G7` means that the target becomes high
#' where G3 is high and G7 is low. `rule_table()` lists the rules, and `truth_table()` shows how
#' often the data bore out one of them.
#'
#' @param net A [gene_network] with rules: from [infer_pgn()], [infer_boolean()] or a model file.
#' @param target Text: the name of one gene.
#' @return `rule_table()` gives a data frame with a row per target:
#' * `predictors`: its regulators, separated by commas. `G3[t-2]` is read two steps back.
#' * `rule`: a shortest formula, such as `G3 & !G7`, with backticks around names that R would need
#'   them for. Three levels are shown as -1, 0 and +1. For a large rule the formula is right but may
#'   not be the shortest. Past 11 regulators, or 6 with three levels, it has nested brackets.
#' * `score`: how well the rule fits, by the method's own measure. For [infer_pgn()] that is its
#'   `criterion`: the coefficient of determination, or the mutual information in bits.
#' * `accuracy`: the share of training transitions that the rule gets right. A search gets a high
#'   one on noise too: see [assess_dynamics()].
#' * `tied`: how many sets of regulators fitted equally well, this one included. A large number
#'   means that the data cannot say which regulators are the right ones.
#' * `q_value`: the largest among the rule's edges, so 0.05 or less where all of them beat chance.
#'   `NA` for a rule without predictors; a network without q-values lacks the column.
#' * `target_symbol` and `rule_in_symbols`: where the data has gene symbols.
#'
#' `truth_table()` gives a row for each pattern of the regulators' levels: a column per predictor,
#' the `output`, a `symbol` (the output, or `-` where levels tie, or `*` for a pattern that was
#' never seen), `n`, the number of times it was seen, and the probability of each level: `p_0` and
#' `p_1`, or `p_down`, `p_same` and `p_up`.
#' @order 1
#' @export
#' @examples
#' x <- matrix(rbinom(4 * 60, 1, 0.5), 4, dimnames = list(LETTERS[1:4], NULL))
#' x["C", -1] <- x["A", -60] & !x["B", -60]
#' net <- infer_pgn(x, targets = "C")
#' rule_table(net)
#' truth_table(net, "C")
rule_table <- function(net) {
  check_model(net, "for a table of rules")
  table <- tabulate_rules(net$rules, net$levels)
  if (has_q_values(net)) table$q_value <- weakest_q_values(net)
  table <- with_symbols(table, net, "target")
  if (has_symbols(net$data)) table$rule_in_symbols <- rule_texts(rules_in_symbols(net), net$levels)
  table
}

# For each rule, the largest q-value among its edges.
weakest_q_values <- function(net) {
  edges <- take_rows(net$edges, net$edges$selected)
  weakest_first <- order(edges$q_value, decreasing = TRUE)
  row <- match(names(net$rules), net$genes[edges$target[weakest_first]])
  as.double(edges$q_value[weakest_first[row]])
}

rules_in_symbols <- function(net) {
  columns <- rule_columns(net$rules, net$levels)
  labels <- regroup(gene_labels(net$data, columns$predictors), columns$sizes)
  Map(function(rule, predictors) replace(rule, "predictors", list(predictors)), net$rules, labels)
}

tabulate_rules <- function(rules, levels) {
  columns <- rule_columns(rules, levels)
  labels <- predictor_labels(columns$predictors, columns$lags)
  list2DF(c(
    list(target = names(rules), predictors = join_groups(labels, columns$sizes, ", ")),
    list(rule = rule_texts(rules, levels)), columns[c("score", "accuracy", "tied")]
  ))
}
