# A rule as a shortest formula: a sum of products in which each literal allows some levels of one
# predictor.

# Past this many possible products, the formula lists patterns instead of seeking the shortest.
MOST_PRODUCTS <- 3^11
MOST_COVER_STEPS <- 300L
# In literals: so much that fewer products always win.
PRODUCT_COST <- 1000

# Two levels give R code such as `G3 & !G7`. Three give `+1 if A > 0 & B < 1; -1 if A < 0; else 0`.
rule_text <- function(rule, levels) {
  rule_texts(list(rule), levels)
}

# Many rules share a truth table, which is then minimised once.
rule_texts <- function(rules, levels) {
  outputs <- rule_part(rules, "output")
  keys <- vapply(outputs, function(output) rawToChar(as.raw(output + 48L)), "")
  templates <- lapply(outputs[!duplicated(keys)], rule_template, levels)[match(keys, unique(keys))]
  predictors <- rule_part(rules, "predictors")
  labels <- predictor_labels(
    as.character(unlist(predictors)), unlist(rule_part(rules, "lags")), TRUE
  )
  as.character(.mapply(function(template, labels) {
    paste0(template$text, c(labels[template$slots], ""), collapse = "")
  }, list(templates, regroup(labels, lengths(predictors))), NULL))
}

predictor_labels <- function(genes, lags, quote = FALSE) {
  odd <- quote & make.names(genes) != genes
  genes[odd] <- paste0("`", gsub("([`\\\\])", "\\\\\\1", genes[odd]), "`")
  paste0(genes, ifelse(lags > 1L, paste0("[t-", lags, "]"), ""))
}

level_labels <- function(levels) {
  if (levels == 2L) c("0", "1") else c("-1", "0", "+1")
}

# The formula as pieces of `text`, with the predictor of a slot after each but the last.
rule_template <- function(output, levels) {
  used <- sort(unique(output))
  formula <- if (length(used) == 1L) {
    level_labels(levels)[used + 1L]
  } else if (levels == 2L) {
    sum_of_products(output == 1L, levels)
  } else {
    rest <- used[which.max(tabulate(output + 1L)[used + 1L])]
    cases <- vapply(rev(setdiff(used, rest)), function(level) {
      paste(level_labels(levels)[level + 1L], "if", sum_of_products(output == level, levels))
    }, "")
    paste0(paste(cases, collapse = "; "), "; else ", level_labels(levels)[rest + 1L])
  }
  pieces <- strsplit(paste0(formula, "@"), "@", fixed = TRUE)[[1L]]
  is_slot <- seq_along(pieces) %% 2L == 0L
  list(text = pieces[!is_slot], slots = as.integer(pieces[is_slot]))
}

# A literal is a bit mask of the levels that it allows.
sum_of_products <- function(true, levels) {
  size <- round(log(length(true), levels))
  patterns <- rule_patterns(size, levels)[true, , drop = FALSE]
  products <- 2L^patterns
  if ((2^levels - 1)^size <= MOST_PRODUCTS) {
    products <- shortest_cover(prime_products(true, size, levels), products, levels)
  }
  forms <- if (levels == 2L) {
    c("!@%d@", "@%d@")
  } else {
    paste("@%d@", c("< 0", "== 0", "<= 0", "> 0", "!= 0", ">= 0"))
  }
  binding <- products < 2^levels - 1
  literals <- sprintf(forms[products[binding]], col(products)[binding])
  terms <- vapply(split(literals, row(products)[binding]), paste, "", collapse = " & ")
  nested <- length(terms) > 1L & rowSums(binding) > 1L
  terms[nested] <- paste0("(", terms[nested], ")")
  paste(terms[order(rowSums(binding), max.col(binding, "first"))], collapse = " | ")
}

# The products (rows of masks) that imply `true` and that no wider one holds.
prime_products <- function(true, size, levels) {
  masks <- seq_len(2^levels - 1)
  allows <- outer(masks, 2^(seq_len(levels) - 1), bitwAnd) > 0
  implies <- true
  for (predictor in seq_len(size)) implies <- t(allows %*% (!matrix(implies, levels)) == 0)
  number <- which(implies) - 1
  place <- length(masks)^(size - seq_len(size))
  products <- outer(number, place, `%/%`) %% length(masks) + 1
  prime <- rep(TRUE, length(number))
  for (bit in 2^(seq_len(levels) - 1)) {
    lacks <- bitwAnd(products, bit) == 0
    wider <- implies[as.vector(1 + number + lacks * bit * rep(place, each = length(number)))]
    prime <- prime & rowSums(matrix(lacks & wider, length(number))) == 0
  }
  products[prime, , drop = FALSE]
}

# The fewest products, then the fewest literals, that cover the patterns. It branches on the pattern
# with the fewest choices, best choice first, and keeps the best so far if its steps run out.
shortest_cover <- function(products, patterns, levels) {
  covers <- TRUE
  for (predictor in seq_len(ncol(products))) {
    covers <- covers & outer(patterns[, predictor], products[, predictor], bitwAnd) > 0
  }
  cost <- PRODUCT_COST + rowSums(products < 2^levels - 1)
  choices <- rowSums(covers)
  best <- NULL
  steps <- 0L
  extend <- function(chosen, open) {
    steps <<- steps + 1L
    least <- sum(cost[chosen]) + PRODUCT_COST * any(open)
    if (!is.null(best) && (steps > MOST_COVER_STEPS || least >= sum(cost[best]))) {
      return()
    }
    if (!any(open)) {
      return(best <<- chosen)
    }
    options <- which(covers[which(open)[which.min(choices[open])], ])
    gain <- colSums(covers[open, options, drop = FALSE])
    for (option in options[order(-gain, cost[options])]) {
      extend(c(chosen, option), open & !covers[, option])
    }
  }
  essential <- which(colSums(covers[choices == 1L, , drop = FALSE]) > 0)
  extend(essential, rowSums(covers[, essential, drop = FALSE]) == 0)
  products[sort(best), , drop = FALSE]
}
