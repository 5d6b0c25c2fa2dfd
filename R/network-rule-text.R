# Rules as text. Many rules share a truth table, so each table is written once, as a template with a
# slot for each predictor.

# Two levels give R code such as `G3 & !G7`. Three give `+1 if A > 0 & B < 1; -1 if A < 0; else 0`.
rule_texts <- function(rules, levels) {
  columns <- rule_columns(rules, levels)
  labels <- predictor_labels(columns$predictors, columns$lags, TRUE)
  fill_templates(columns, labels, levels, rule_formulas)
}

predictor_labels <- function(genes, lags, quote = FALSE) {
  if (quote) {
    genes <- for_each_value(genes, function(genes) {
      odd <- make.names(genes) != genes
      replace(genes, odd, paste0("`", gsub("([`\\\\])", "\\\\\\1", genes[odd]), "`"))
    })
  }
  late <- lags > 1L
  replace(genes, late, paste0(genes[late], "[t-", lags[late], "]"))
}

level_labels <- function(levels) {
  if (levels == 2L) c("0", "1") else c("-1", "0", "+1")
}

slot_names <- function(size) {
  sprintf("@%d@", seq_len(size))
}

# The text of each rule of rule_columns(), with `labels` for its predictors.
# `templates(outputs, sizes, levels)` writes a list of truth tables with slot_names().
fill_templates <- function(columns, labels, levels, templates) {
  sizes <- columns$sizes
  keys <- readChar(as.raw(columns$outputs + 48L), levels^sizes, useBytes = TRUE)
  first <- !duplicated(keys)
  outputs <- regroup(columns$outputs[rep(first, levels^sizes)], levels^sizes[first])
  pieces <- strsplit(templates(outputs, sizes[first], levels), "@", fixed = TRUE)
  counts <- lengths(pieces)
  pieces <- as.character(unlist(pieces))
  slots <- as.integer(replace(pieces, sequence(counts) %% 2L == 1L, NA))
  table <- match(keys, keys[first])
  taken <- sequence(counts[table], (cumsum(counts) - counts + 1L)[table])
  label <- slots[taken] + rep(cumsum(sizes) - sizes, counts[table])
  taken[!is.na(label)] <- length(pieces) + label[!is.na(label)]
  join_groups(c(pieces, labels)[taken], counts[table])
}

# For fill_templates(), from a function that writes one table.
each_table <- function(template) {
  function(outputs, sizes, levels) {
    as.character(Map(function(output, size) template(output, slot_names(size)), outputs, sizes))
  }
}

# The most inputs for which src/rules/cover.c finds a shortest sum of products, by the levels.
MOST_MINIMISED <- c(NA, 11L, 6L)

# With three levels, the commonest is left to the `else`.
rule_formulas <- function(outputs, sizes, levels, most_minimised = MOST_MINIMISED[levels]) {
  table <- rep(seq_along(sizes), levels^sizes)
  outputs <- as.integer(unlist(outputs))
  tally <- matrix(tabulate(table + outputs * length(sizes), levels * length(sizes)), ncol = levels)
  rest <- max.col(if (levels == 2L) tally > 0L else tally, "first")
  text <- level_labels(levels)[rest]
  said <- logical(length(sizes))
  for (level in seq_len(levels)) {
    wanted <- tally[, level] > 0L & rest != level
    truth <- outputs[wanted[table]] == level - 1L
    formulas <- truth_formulas(truth, sizes[wanted], levels, most_minimised)
    text[wanted] <- if (levels == 2L) {
      formulas
    } else {
      paste0(
        level_labels(levels)[level], " if ", formulas, ifelse(said[wanted], "; ", "; else "),
        text[wanted]
      )
    }
    said <- said | wanted
  }
  text
}

# `truth` holds tables end to end, none of them constant.
truth_formulas <- function(truth, sizes, levels, most_minimised) {
  large <- sizes > most_minimised
  in_large <- rep(large, levels^sizes)
  formulas <- character(length(sizes))
  formulas[!large] <- sums_of_products(truth[!in_large], sizes[!large], levels)
  tables <- regroup(truth[in_large], levels^sizes[large])
  replace(formulas, large, as.character(Map(nested_formula, tables, sizes[large], levels)))
}

# A literal is a bit mask of the levels that it allows.
literal_texts <- function(slots, masks, levels) {
  if (levels == 2L) {
    paste0(c("!", "")[masks], slots)
  } else {
    paste(slots, c("< 0", "== 0", "<= 0", "> 0", "!= 0", ">= 0")[masks])
  }
}

nested_formula <- function(truth, size, levels) {
  test <- function(slot, mask) literal_texts(slot, mask, levels)
  join <- function(operator, operands) {
    sprintf("(%s)", paste(operands, collapse = if (operator == "and") " & " else " | "))
  }
  in_order <- function(inputs) {
    table <- as.vector(aperm(array(truth, rep(levels, size)), rev(size + 1L - inputs)))
    decision_tree(table, slot_names(size)[inputs], levels, test, join)
  }
  # Where the inputs that decide most are tested first, what all terms share is written once.
  sway <- vapply(pattern_columns(seq_len(size), levels), function(level) {
    diff(range(tabulate(level[truth] + 1L, levels)))
  }, 0L)
  formulas <- vapply(unique(list(seq_len(size), order(-sway))), in_order, "")
  sub("^\\((.*)\\)$", "\\1", formulas[which.min(nchar(formulas))])
}

sums_of_products <- function(truth, sizes, levels) {
  covers <- .Call(call_shortest_covers, sizes, truth, as.integer(levels))
  products <- lengths(covers) %/% sizes
  table <- rep(seq_along(sizes), products)
  allowed <- as.integer(unlist(covers))
  binding <- allowed < 2^levels - 1
  slot <- sequence(sizes[table])[binding]
  counts <- tabulate(rep(seq_along(table), sizes[table])[binding], length(table))
  slots <- slot_names(max(0L, sizes))
  forms <- outer(slots, seq_len(2^levels - 2), literal_texts, levels)
  terms <- join_groups(forms[cbind(slot, allowed[binding])], counts, " & ")
  nested <- products[table] > 1L & counts > 1L
  terms[nested] <- paste0("(", terms[nested], ")")
  ranked <- order(table, counts, slot[cumsum(counts) - counts + 1L])
  join_groups(terms[ranked], products, " | ")
}
