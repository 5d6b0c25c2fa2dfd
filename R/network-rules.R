# Rules, for the methods that work on levels. `net$rules` is a list named by target, `net$levels` is
# 2 or 3, and the network has the subclass "rule_network". A rule is a list of:
#   predictors, lags: gene names, and how many steps back each is read.
#   output: the level predicted for each pattern, coded from 0. Patterns count upward with the first
#     predictor as the highest digit, as in BoolNet.
#   counts: integer patterns x levels, how often each level of the target followed; NULL in a rule
#     that was not fitted to data.
#   score: the method's score of the set. tied: how many sets did as well.
new_rule <- function(predictors, output, counts = NULL, lags = rep(1L, length(predictors)),
                     score = NA_real_, tied = NA_real_) {
  list(
    predictors = predictors, lags = lags, output = output, counts = counts, score = score,
    tied = tied
  )
}

# All patterns of `size` predictors, one per row, in the order of a rule's output.
rule_patterns <- function(size, levels) {
  matrix(as.integer(unlist(pattern_columns(seq_len(size), levels), use.names = FALSE)), levels^size)
}

# Rules end to end, for work on all at once. Per rule: `sizes`, `score`, `tied` and `accuracy` (NA
# where it was not fitted to data). Per predictor: `predictors` and `lags`. Per pattern: `outputs`,
# and `counts` of each level in turn. NULL if a rule is damaged.
rule_columns <- function(rules, levels) {
  .Call(call_rule_columns, rules, as.integer(levels))
}

rule_accuracy <- function(net) {
  if (length(net$rules) > 0L) rule_columns(net$rules, net$levels)$accuracy
}

# One row per predictor of each rule. The sign is NA where the output never depends on it.
rule_edges <- function(rules, levels) {
  columns <- rule_columns(rules, levels)
  list2DF(list(
    regulator = columns$predictors, target = as.character(rep(names(rules), columns$sizes)),
    lag = columns$lags, sign = rule_signs(columns$sizes, columns$outputs, levels, columns$counts)
  ))
}

rule_signs <- function(sizes, outputs, levels, counts = integer(levels * length(outputs))) {
  .Call(call_rule_signs, sizes, outputs, counts, as.integer(levels))
}

# Returns the rule_columns().
check_model <- function(net, purpose, arg = rlang::caller_arg(net)) {
  check_network(net, arg)
  if (length(net$rules) == 0L) {
    fail("no_rules", c(
      "{.arg {arg}} has no rules, which are needed {purpose}.",
      i = "Use {.fn infer_pgn} or {.fn infer_boolean}, or read a .bnet or .sbml file."
    ))
  }
  invisible(rule_columns(net$rules, net$levels))
}

# Whether `rules` are whole, and on the levels and genes of `net`.
rules_fit <- function(rules, net) {
  if (length(rules) == 0L) {
    return(TRUE)
  }
  found <- if (!is.null(net$levels)) rule_columns(rules, net$levels)
  !is.null(found) && is_name_set(names(rules)) &&
    all(c(names(rules), found$predictors) %in% net$genes, found$lags <= net$details$depth)
}

#' @export
parts_agree.rule_network <- function(x) { # nolint: object_name_linter.
  NextMethod() && !is.null(x$levels) && all(
    x$details$quantizer$levels == x$levels,
    is.null(x$method) || identical(names(x$rules), x$targets) && unpruned_fits(x)
  )
}

is_level_vector <- function(x, levels) {
  (is.numeric(x) || is.logical(x)) && all(x %in% (seq_len(levels) - 1L))
}

# The level of each predictor in each pattern, as a list of columns.
pattern_columns <- function(names, levels) {
  size <- length(names)
  columns <- lapply(seq_len(size), function(place) {
    rep(seq_len(levels) - 1L, each = levels^(size - place), times = levels^(place - 1L))
  })
  stats::setNames(columns, names)
}
