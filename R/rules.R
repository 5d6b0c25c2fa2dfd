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
  number <- seq_len(levels^size) - 1L
  digits <- outer(number, levels^(size - seq_len(size)), `%/%`) %% levels
  storage.mode(digits) <- "integer"
  digits
}
