# Reads logical SBML-qual models in which all genes have the same two or three levels.

read_sbml <- function(file, options) {
  model <- read_xml_file(file, "SBML")
  species <- sbml_species(model)
  ids <- species$id
  remove_mathml_notes(model)
  parts <- transition_parts(model, ids)
  formulas <- mathml_tokens(parts, ids)
  levels <- sbml_levels(species, parts, formulas)
  rules <- transition_rules(parts, formulas, levels, lower_tops(species, levels))
  rules <- with_constant_species(rules, species)
  if (length(rules) == 0L) refuse_sbml("has no transition with function terms")
  evidence <- xml2::xml_text(xml2::xml_find_all(model, "//own:evidence", SBML_NAMESPACES))
  named <- is_name_set(species$name) && all(nzchar(species$name))
  model_network(
    ids, rules, levels, as.character(unlist(strsplit(evidence, "\n", fixed = TRUE))),
    if (named) species$name else ids
  )
}

refuse_sbml <- function(problem) {
  fail("network", c(
    "The SBML model {problem}.",
    i = "It must be a logical SBML-qual model, with one transition that sets each regulated gene."
  ))
}

refuse_rule <- function(target, problem) {
  refuse_sbml(sprintf("has %s, in the rule of %s", problem, target))
}

sbml_species <- function(model) {
  nodes <- xml2::xml_find_all(model, "//qual:qualitativeSpecies", SBML_NAMESPACES)
  species <- xml_columns(nodes, c("id", "name", "constant", "maxLevel", "initialLevel"))
  ids <- species$id
  if (length(ids) == 0L || !is_name_set(ids)) refuse_sbml("lists no qualitative species by id")
  constant <- tolower(trimws(species$constant))
  odd <- which(!constant %in% c("true", "1", "false", "0", NA))[1L]
  if (!is.na(odd)) refuse_attribute("constant", constant[odd], ids[odd], "true or false")
  species$constant <- constant %in% c("true", "1")
  for (name in c("maxLevel", "initialLevel")) {
    species[[name]] <- parse_levels(species[[name]], name, ids)
  }
  species
}

# `text` is the attribute `name` of elements that belong to `genes`; NA where they lack it.
parse_levels <- function(text, name, genes) {
  levels <- for_each_value(text, parse_numbers)
  odd <- which(!is.na(text) & !(is.finite(levels) & levels >= 0 & levels == floor(levels)))[1L]
  if (!is.na(odd)) refuse_attribute(name, text[odd], genes[odd], "a whole number from 0")
  levels
}

refuse_attribute <- function(name, text, gene, wanted) {
  refuse_sbml(sprintf("has %s=\"%s\" for %s, which is not %s", name, text, gene, wanted))
}

LEVEL_ATTRIBUTES <- c(
  input = "thresholdLevel", output = "outputLevel", functionTerm = "resultLevel",
  defaultTerm = "resultLevel"
)

# The inputs, outputs and terms of all transitions, a row each. One query brings them in document
# order, which is far faster than walking the tree from R. `target` is a transition's first output.
transition_parts <- function(model, ids) {
  path <- "/*/*/qual:listOfTransitions/descendant::qual:*[not(starts-with(local-name(), 'list'))]"
  nodes <- xml2::xml_find_all(model, path, SBML_NAMESPACES)
  parts <- xml_columns(
    nodes, c("qualitativeSpecies", "id", "transitionEffect", "sign", unique(LEVEL_ATTRIBUTES))
  )
  parts$kind <- xml2::xml_name(nodes)
  parts$gene <- parts$qualitativeSpecies
  parts$transition <- cumsum(parts$kind == "transition")
  output <- parts$kind == "output"
  parts$target <- parts$gene[output][match(parts$transition, parts$transition[output])]
  parts$level <- rep(NA_real_, nrow(parts))
  for (kind in names(LEVEL_ATTRIBUTES)) {
    own <- parts$kind == kind
    name <- LEVEL_ATTRIBUTES[[kind]]
    parts$level[own] <- parse_levels(parts[[name]][own], name, parts$target[own])
  }
  terms <- parts$kind == "functionTerm"
  parts$math <- replace(character(nrow(parts)), terms, mathml_texts(nodes[terms]))
  check_transition_parts(parts, ids)
  parts
}

check_transition_parts <- function(parts, ids) {
  output <- parts$kind == "output"
  unknown <- setdiff(parts$gene[output | parts$kind == "input"], ids)
  if (length(unknown) > 0L) refuse_sbml(paste("does not list the species", name_some(unknown)))
  effect <- setdiff(parts$transitionEffect, c("none", "assignmentLevel", NA))[1L]
  if (!is.na(effect)) refuse_sbml(sprintf("has the transitionEffect \"%s\" of a Petri net", effect))
  twice <- parts$gene[output][duplicated(parts$gene[output])]
  if (length(twice) > 0L) refuse_sbml(paste("gives two rules to", name_some(twice)))
  odd <- which(endsWith(parts$kind, "Term") & is.na(parts$level))[1L]
  if (!is.na(odd)) {
    refuse_rule(parts$target[odd], paste("a", parts$kind[odd], "without resultLevel"))
  }
  defaults <- which(parts$kind == "defaultTerm")
  odd <- defaults[duplicated(parts$transition[defaults])][1L]
  if (!is.na(odd)) refuse_rule(parts$target[odd], "more than one defaultTerm")
}

# A gene without `maxLevel` has the levels that the model gives it or tests it for.
sbml_levels <- function(species, parts, formulas) {
  terms <- endsWith(parts$kind, "Term")
  given <- c(species$initialLevel, parts$level[terms])
  genes <- c(species$id, parts$target[terms])
  odd <- which(given > species$maxLevel[match(genes, species$id)])[1L]
  if (!is.na(odd)) {
    name <- if (odd <= nrow(species)) "initialLevel" else "resultLevel"
    refuse_attribute(name, given[odd], genes[odd], "within its maxLevel")
  }
  open <- species$id[is.na(species$maxLevel)]
  tested <- if (length(open) > 0L) {
    c(parts$level[parts$kind == "input" & parts$gene %in% open], compared_levels(formulas, open))
  }
  top <- max(1, species$maxLevel, given, tested, na.rm = TRUE)
  if (top > 2 || any(species$maxLevel[!species$constant] != top, na.rm = TRUE)) {
    fail("levels", c(
      "The genes of this SBML model must all have two levels, or all three.",
      i = "Convert it to a Boolean model first, for example with GINsim."
    ))
  }
  as.integer(top) + 1L
}

# The highest level of each gene that has fewer levels than the model. BoolNet writes maxLevel 0 for
# a gene that is fixed at 0, which a run may still turn on.
lower_tops <- function(species, levels) {
  tops <- stats::setNames(pmax(species$maxLevel, 1), species$id)
  tops[which(tops < levels - 1L)]
}

# A constant species keeps its initial level, and is an input if it has none.
with_constant_species <- function(rules, species) {
  ruled <- intersect(species$id[species$constant], names(rules))
  if (length(ruled) > 0L) {
    refuse_sbml(paste("has a constant species as an output:", name_some(ruled)))
  }
  fixed <- which(species$constant & !is.na(species$initialLevel))
  initial <- as.integer(species$initialLevel[fixed])
  rules[species$id[fixed]] <- lapply(initial, new_rule, predictors = character())
  rules
}

# The rules by target. A gene whose transition has no terms and no other gene is an input.
transition_rules <- function(parts, formulas, levels, tops) {
  if (levels == 2L) formulas <- without_level_tests(formulas)
  transition <- factor(parts$transition)
  # A formula may read a gene that its transition does not list.
  listed <- which(parts$kind == "input")
  read <- formulas$kind == "gene"
  inputs <- c(parts$gene[listed], formulas$token[read])
  inputs <- lapply(split(inputs, transition[c(listed, formulas$row[read])]), unique)
  terms <- which(parts$kind == "functionTerm")
  sizes <- tabulate(formulas$row, nrow(parts))[terms]
  holds <- vector("list", nrow(parts))
  holds[terms] <- formula_tables(
    regroup(formulas$token, sizes), regroup(formulas$kind, sizes), inputs[parts$transition[terms]],
    levels, function(term, problem) refuse_rule(parts$target[terms[term]], problem)
  )
  rules <- Map(function(rows, inputs) {
    transition_rule(c(lapply(parts, `[`, rows), list(holds = holds[rows])), inputs, levels, tops)
  }, split(seq_along(transition), transition), inputs)
  output <- parts$kind == "output"
  rules <- stats::setNames(rules[parts$transition[output]], parts$gene[output])
  rules[lengths(rules) > 0L]
}

transition_rule <- function(parts, inputs, levels, tops) {
  target <- parts$target[1L]
  terms <- which(parts$kind == "functionTerm")
  signs <- function() worded_signs(parts$sign[match(inputs, parts$gene)])
  if (!any(endsWith(parts$kind, "Term"))) {
    why <- "has inputs but no function terms"
    return(if (any(inputs != target, na.rm = TRUE)) rule_without_table(inputs, signs(), why))
  }
  if (levels^length(inputs) > MAX_RULE_PATTERNS || any(lengths(parts$holds[terms]) == 0L)) {
    return(rule_without_table(inputs, signs()))
  }
  output <- rep(NA_real_, levels^length(inputs))
  patterns <- possible_patterns(inputs, levels, tops)
  for (term in terms) {
    holds <- parts$holds[[term]][patterns] == 1L
    if (any(output[holds] != parts$level[term], na.rm = TRUE)) {
      refuse_rule(target, "function terms that give two levels at once")
    }
    output[holds] <- parts$level[term]
  }
  output[is.na(output)] <- parts$level[parts$kind == "defaultTerm"][1L]
  if (anyNA(output)) refuse_rule(target, "no defaultTerm")
  new_rule(inputs, as.integer(output))
}

# For each pattern, the one that stands for it: a level that a gene lacks acts as its highest. So
# such a level adds nothing to a sign, and no conflict between terms.
possible_patterns <- function(inputs, levels, tops) {
  patterns <- seq_len(levels^length(inputs))
  for (k in which(inputs %in% names(tops))) {
    stride <- levels^(length(inputs) - k)
    level <- (patterns - 1L) %/% stride %% levels
    patterns <- patterns - stride * pmax(level - tops[[inputs[k]]], 0)
  }
  patterns
}
