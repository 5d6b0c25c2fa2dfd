# What the formats that hold rules share: .bnet, SBML-qual and BoolNet's objects.

# A rule is stored as its truth table.
MAX_RULE_PATTERNS <- 2^20
MAX_MODEL_PATTERNS <- 2^25
EVIDENCE_COLUMNS <- c("score", "p_value", "q_value")

# The rule_columns() of a rule for every gene, with the genes' `ids` and each predictor's number as
# `inputs`. Predictors go under their identifiers.
exported_rules <- function(net) {
  rules <- rule_columns(complete_rules(net$rules, net$genes, net$levels), net$levels)
  rules$ids <- model_names(net$genes)
  rules$inputs <- match(rules$predictors, net$genes)
  rules$predictors <- rules$ids[rules$inputs]
  rules
}

# A formula for the patterns that are `wanted`, as a decision tree; NULL where all are. It is short
# for most rules with many inputs. `test(slot, level)` and `join(operator, operands)` spell it.
decision_tree <- function(wanted, slots, levels, test, join) {
  if (all(wanted)) {
    return(NULL)
  }
  branches <- matrix(wanted, ncol = levels)
  below <- function(branch) decision_tree(branches[, branch], slots[-1L], levels, test, join)
  if (all(branches == branches[, 1L])) {
    return(below(1L))
  }
  joined <- function(operator, operands) {
    if (length(operands) == 1L) operands else join(operator, operands)
  }
  joined("or", vapply(which(colSums(branches) > 0), function(branch) {
    joined("and", c(test(slots[1L], branch - 1L), below(branch)))
  }, ""))
}

# Lines for what a model's own syntax cannot say: which genes had no rule, and the edges' evidence.
evidence_lines <- function(net) {
  edges <- edge_list(net)
  fields <- c(
    lapply(edges[c("regulator", "target")], for_each_value, model_names),
    lapply(edges[EVIDENCE_COLUMNS], sprintf, fmt = "%.15g")
  )
  c(
    paste("tempoGRN input:", model_names(setdiff(net$genes, names(net$rules))), recycle0 = TRUE),
    paste("tempoGRN columns:", toString(names(fields))),
    paste("tempoGRN edge:", do.call(paste, c(unname(fields), sep = ", ")), recycle0 = TRUE)
  )
}

evidence_fields <- function(lines, kind) {
  prefix <- sprintf("^[#\\h]*tempoGRN %s:\\h*", kind)
  lines <- sub(prefix, "", grep(prefix, lines, perl = TRUE, value = TRUE), perl = TRUE)
  strsplit(trimws(lines), "\\h*,\\h*", perl = TRUE)
}

# The network of a model. `rules` is named by target and uses the identifiers `ids`; `names` are the
# genes' names in the file. The edges are the rules', whatever `evidence` lists.
model_network <- function(ids, rules, levels, evidence = character(), names = ids) {
  genes <- unescape_names(names)
  if (!is_name_set(genes) || length(rules) == 0L) {
    fail("network", "A model needs at least one rule, and a different name for each gene.")
  }
  inputs <- intersect(unlist(evidence_fields(evidence, "input")), names(rules))
  keeps_level <- vapply(inputs, function(id) {
    identical(rules[[id]], new_rule(id, seq_len(levels) - 1L))
  }, NA)
  rules <- rules[!names(rules) %in% inputs[keeps_level]]
  columns <- rule_columns(rules, levels)
  predictors <- regroup(genes[match(columns$predictors, ids)], columns$sizes)
  rules <- Map(`[[<-`, rules, "predictors", predictors)
  names(rules) <- genes[match(names(rules), ids)]
  wiring <- rule_edges(rules, levels)
  edges <- list(
    regulator = match(wiring$regulator, genes), target = match(wiring$target, genes),
    sign = wiring$sign
  )
  edges <- c(edges, listed_evidence(evidence, edges, ids))
  loaded_network(genes, edges, rules = rules, levels = as.integer(levels), kind = "rule_network")
}

listed_evidence <- function(lines, edges, ids) {
  fields <- evidence_fields(lines, "edge")
  field <- function(number) vapply(fields, `[`, "", number)
  listed <- pair_key(match(field(1L), ids), match(field(2L), ids), ids)
  rows <- match(edge_keys(edges, ids), listed)
  if (!all(is.na(rows))) {
    numbers <- lapply(seq_along(EVIDENCE_COLUMNS) + 2L, \(number) parse_edge_numbers(field(number)))
    take_rows(stats::setNames(numbers, EVIDENCE_COLUMNS), rows)
  }
}

check_rule_sizes <- function(sizes, targets, levels) {
  patterns <- levels^sizes
  if (any(patterns > MAX_RULE_PATTERNS) || sum(patterns) > MAX_MODEL_PATTERNS) {
    fail("too_large", c(
      "The rule of {targets[which.max(sizes)]} has too many inputs: {max(sizes)}.",
      i = "The limit is {format_count(MAX_RULE_PATTERNS)} input patterns per rule and
           {format_count(MAX_MODEL_PATTERNS)} per model. Split it with an intermediate gene."
    ))
  }
}
