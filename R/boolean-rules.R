# The rules of a Boolean network, from the inputs that its search selected.

boolean_rules <- function(job, edges) {
  genes <- rownames(job$course$values)
  chosen <- which(edges$selected)
  sets <- split(genes[edges$regulator[chosen]], factor(genes[edges$target[chosen]], job$targets))
  as_method_rules(fit_rules(job, sets), job$settings$method)
}

# Gives majority rules the method's form, and their consistency as their score.
as_method_rules <- function(rules, method) {
  if (method == "mibni") {
    rules <- lapply(rules, function(rule) {
      rule$output <- one_pattern_output(rule$counts)
      rule
    })
  }
  Map(replace, rules, "score", rule_accuracy(rules))
}

# The best rule that gives one pattern one level and all others another: an AND or an OR.
one_pattern_output <- function(counts) {
  others <- rep(colSums(counts), each = nrow(counts)) - counts
  inside <- max.col(counts, "first")
  outside <- max.col(others, "first")
  patterns <- seq_along(inside)
  best <- which.max(counts[cbind(patterns, inside)] + others[cbind(patterns, outside)])
  replace(rep(outside[best], nrow(counts)), best, inside[best]) - 1L
}

with_dynamic_accuracy <- function(net) {
  net$details$dynamic_accuracy <- mean(rule_accuracy(net$rules), na.rm = TRUE)
  net
}

#' @export
prune_model.boolean_network <- function(net) { # nolint: object_name_linter.
  net <- NextMethod()
  net$rules <- as_method_rules(net$rules, net$settings$method %||% refuse_damaged("net"))
  net$edges <- mark_rule_edges(net$edges, net$rules, net$levels, net$genes)
  with_dynamic_accuracy(net)
}
