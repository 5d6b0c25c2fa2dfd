# What reading .bnet and SBML-qual files shares: from rules to a network.

# The network of a model. `rules` is named by target and uses the identifiers `ids`; `names` are the
# genes' names in the file. The edges are the rules', whatever `evidence` lists. A rule without an
# `output` says in `why` why it has none.
model_network <- function(ids, rules, levels, evidence = character(), names = ids) {
  genes <- unescape_names(names)
  if (length(rules) == 0L) fail("network", "A model needs at least one rule.")
  if (!is_name_set(genes)) fail("network", "A model needs a different name for each gene.")
  inputs <- intersect(unlist(evidence_fields(evidence, "input")), names(rules))
  keeps_level <- vapply(inputs, function(id) {
    identical(rules[[id]], new_rule(id, seq_len(levels) - 1L))
  }, NA)
  rules <- rules[!names(rules) %in% inputs[keeps_level]]
  lacking <- vapply(rules, function(rule) is.null(rule$output), NA)
  wiring <- rule_edges(rules[!lacking], levels)[c("regulator", "target", "sign")]
  if (any(lacking)) wiring <- rbind(wiring, wiring_without_rules(rules[lacking], ids, genes))
  edges <- c(lapply(wiring[c("regulator", "target")], match, ids), wiring["sign"])
  edges <- c(edges, listed_evidence(evidence, edges, ids))
  if (any(lacking)) {
    return(loaded_network(genes, edges))
  }
  rules <- rename_rules(rules, levels, function(names) genes[match(names, ids)])
  loaded_network(genes, edges, rules = rules, levels = as.integer(levels), kind = "rule_network")
}

# A model with a rule missing cannot be run, but its edges still serve as a prior or a reference.
wiring_without_rules <- function(rules, ids, genes) {
  tell("no_rules", c(
    "The model's edges are read, but not its rules, so it cannot be run.",
    i = "The rule of {genes[match(names(rules)[1L], ids)]} {rules[[1L]]$why}."
  ))
  predictors <- lapply(rules, `[[`, "predictors")
  signs <- lapply(rules, `[[`, "signs")
  data.frame(
    regulator = unlist(predictors, use.names = FALSE),
    target = rep(names(rules), lengths(predictors)), sign = unlist(signs, use.names = FALSE)
  )
}

rule_without_table <- function(predictors, signs, why = NULL) {
  why <- why %||% sprintf("has too many inputs for a truth table (%d)", length(predictors))
  list(predictors = predictors, signs = signs, why = why)
}

evidence_fields <- function(lines, kind) {
  prefix <- sprintf("^[#\\h]*tempoGRN %s:\\h*", kind)
  lines <- sub(prefix, "", grep(prefix, lines, perl = TRUE, value = TRUE), perl = TRUE)
  strsplit(trimws(lines), "\\h*,\\h*", perl = TRUE)
}

# The columns that evidence_lines() wrote, for each of `edges`.
listed_evidence <- function(lines, edges, ids) {
  fields <- evidence_fields(lines, "edge")
  field <- function(number) vapply(fields, `[`, "", number)
  listed <- pair_key(match(field(1L), ids), match(field(2L), ids), ids)
  rows <- match(edge_keys(edges, ids), listed)
  names <- unescape_names(unlist(utils::head(evidence_fields(lines, "columns"), 1L))[-(1:2)])
  if (all(is.na(rows)) || length(names) == 0L) {
    return(NULL)
  }
  columns <- lapply(stats::setNames(seq_along(names) + 2L, names), function(number) {
    if (names[number - 2L] %in% c("score", "p_value", "q_value")) {
      return(parse_edge_numbers(field(number)))
    }
    column <- retype_text(field(number))
    if (is.character(column)) unescape_names(column) else column
  })
  take_rows(columns[setdiff(names, c(names(edges), "selected"))], rows)
}
