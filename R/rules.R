# Rules, for the methods that work on levels. `net$rules` is a list named by target, `net$levels` is
# 2 or 3, and the network has the subclass "rule_network". A rule is a list of:
#   predictors, lags: gene names, and how many steps back each is read.
#   output: the level predicted for each pattern, coded from 0. Patterns count upward with the first
#     predictor as the highest digit, as in BoolNet.
#   counts: patterns x levels, how often each level of the target followed; NULL in a rule that was
#     not fitted to data.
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

check_model <- function(net, purpose, arg = rlang::caller_arg(net)) {
  check_network(net, arg)
  if (length(net$rules) == 0L) {
    fail("no_rules", c(
      "{.arg {arg}} has no rules, which are needed {purpose}.",
      i = "Use {.fn infer_pgn} or {.fn infer_boolean}, or read a .bnet or .sbml file."
    ))
  }
  typed <- all(is.list(net$rules), is_name_set(names(net$rules)), isTRUE(net$levels %in% 2:3))
  if (!typed || !all(vapply(net$rules, is_whole_rule, NA, net$levels))) refuse_damaged(arg)
  predictors <- unlist(rule_part(net$rules, "predictors"))
  if (!all(c(names(net$rules), predictors) %in% net$genes)) refuse_damaged(arg)
}

is_whole_rule <- function(rule, levels) {
  if (!is.list(rule) || !is.numeric(rule$lags) || !is.numeric(rule$output)) {
    return(FALSE)
  }
  size <- length(rule$predictors)
  counted <- is.null(rule$counts) ||
    is.numeric(rule$counts) && identical(dim(rule$counts), as.integer(c(levels^size, levels)))
  counted && isTRUE(all(
    length(rule$lags) == size, rule$lags >= 1, length(rule$output) == levels^size,
    rule$output >= 0, rule$output < levels, rule$counts >= 0
  ))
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
