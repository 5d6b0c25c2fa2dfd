# Reads SBML-qual models in which all genes have the same two or three levels.

read_sbml <- function(file) {
  need_package("xml2", "to read SBML")
  model <- read_or_refuse(xml2::read_xml(read_bytes(file), options = "NONET"), file, "SBML")
  species <- sbml_nodes(model, "//qual:qualitativeSpecies")
  ids <- xml2::xml_attr(species, "id")
  if (length(ids) == 0L || !is_name_set(ids)) refuse_sbml("lists no qualitative species by id")
  constant <- xml2::xml_attr(species, "constant") %in% c("true", "1")
  levels <- sbml_levels(sbml_number(species, "maxLevel"), constant)
  rules <- transition_rules(transition_parts(model), ids, levels)
  initial <- sbml_number(species, "initialLevel")
  fixed <- which(constant & !is.na(initial) & !ids %in% names(rules))
  rules[ids[fixed]] <- lapply(initial[fixed], new_rule, predictors = character())
  if (is.null(rule_columns(rules, levels))) refuse_sbml("has a level out of range")
  names <- xml2::xml_attr(species, "name")
  evidence <- strsplit(xml2::xml_text(sbml_nodes(model, "//own:evidence")), "\n", fixed = TRUE)
  model_network(
    ids, rules, levels, as.character(unlist(evidence)),
    if (is_name_set(names) && all(nzchar(names))) names else ids
  )
}

refuse_sbml <- function(problem) {
  fail("network", c(
    "The SBML model {problem}.",
    i = "It must be an SBML-qual model with one transition for each regulated gene."
  ))
}

sbml_nodes <- function(node, path) {
  xml2::xml_find_all(node, path, SBML_NAMESPACES)
}

sbml_number <- function(nodes, name) {
  strtoi(xml2::xml_attr(nodes, name), 10L)
}

sbml_levels <- function(top_levels, constant) {
  top <- max(1L, top_levels, na.rm = TRUE)
  if (top > 2L || any(top_levels[!constant] != top, na.rm = TRUE)) {
    fail("levels", c(
      "The genes of this SBML model must all have two levels, or all three.",
      i = "Convert it to a Boolean model first, for example with GINsim."
    ))
  }
  top + 1L
}

# The elements of all transitions, as columns. One query brings them in document order, which is
# far faster than walking the tree from R.
transition_parts <- function(model) {
  nodes <- sbml_nodes(model, paste0(
    "/*/*/qual:listOfTransitions/descendant::*[self::math:* or self::qual:transition or ",
    "self::qual:input or self::qual:output or self::qual:defaultTerm or self::qual:functionTerm]"
  ))
  kind <- xml2::xml_name(nodes)
  nodes <- unclass(nodes)
  read <- function(kinds, get, type, ...) {
    chosen <- which(kind %in% kinds)
    vapply(nodes[chosen], get, type, ...)[match(seq_along(nodes), chosen)]
  }
  list(
    kind = kind, gene = read(c("input", "output"), xml2::xml_attr, "", "qualitativeSpecies"),
    id = read("input", xml2::xml_attr, "", "id"),
    threshold = read("input", sbml_number, 0L, "thresholdLevel"),
    level = read(c("defaultTerm", "functionTerm"), sbml_number, 0L, "resultLevel"),
    text = trimws(read(c("ci", "cn"), xml2::xml_text, "")),
    children = read("apply", xml2::xml_length, 0L)
  )
}

transition_rules <- function(parts, ids, levels) {
  unknown <- setdiff(parts$gene[parts$kind %in% c("input", "output")], ids)
  if (length(unknown) > 0L) refuse_sbml(paste("does not list the species", name_some(unknown)))
  targets <- parts$gene[parts$kind == "output"]
  twice <- targets[duplicated(targets)]
  if (length(twice) > 0L) refuse_sbml(paste("gives two rules to", name_some(twice)))
  transition <- cumsum(parts$kind == "transition")
  owners <- transition[parts$kind == "output"]
  sizes <- tabulate(transition[parts$kind == "input"], max(0L, transition))
  check_rule_sizes(sizes[owners], targets, levels)
  rows <- split(seq_along(transition), transition)[as.character(owners)]
  Map(function(target, rows) {
    transition_rule(lapply(parts, `[`, rows), target, levels)
  }, targets, rows)
}

transition_rule <- function(parts, target, levels) {
  predictors <- unique(parts$gene[parts$kind == "input"])
  thresholds <- stats::setNames(parts$threshold, parts$id)[!is.na(parts$id)]
  known <- c(pattern_columns(predictors, levels), thresholds)
  output <- rep(parts$level[parts$kind == "defaultTerm"][1L], levels^length(predictors))
  term <- cumsum(parts$kind == "functionTerm")
  math <- !parts$kind %in% c("input", "output", "defaultTerm", "functionTerm", "math")
  for (first in rev(which(parts$kind == "functionTerm"))) {
    holds <- mathml_value(lapply(parts, `[`, math & term == term[first]), known)
    if (anyNA(holds)) refuse_sbml(paste("has a formula that cannot be read, for", target))
    output[as.logical(holds)] <- parts$level[first]
  }
  new_rule(predictors, output)
}

MATHML_OPERATORS <- list(
  and = `&`, or = `|`, xor = xor, not = `!`, plus = `+`, times = `*`,
  eq = `==`, neq = `!=`, gt = `>`, geq = `>=`, lt = `<`, leq = `<=`
)

# The elements are in prefix order, so a stack that takes them backward ends with the value. NA for
# anything that is not known.
mathml_value <- function(parts, known) {
  stack <- list()
  for (i in rev(seq_along(parts$kind))) {
    taken <- if (parts$kind[i] == "apply") seq_len(parts$children[i]) else integer()
    value <- switch(parts$kind[i],
      apply = apply_operator(stack[taken]),
      ci = known[[parts$text[i]]],
      cn = strtoi(parts$text[i], 10L),
      true = TRUE,
      false = FALSE,
      MATHML_OPERATORS[[parts$kind[i]]]
    )
    stack <- c(list(value %||% NA), stack[seq_along(stack) > length(taken)])
  }
  if (length(stack) == 1L && is.atomic(stack[[1L]])) stack[[1L]] else NA
}

apply_operator <- function(items) {
  if (length(items) < 2L || !is.function(items[[1L]]) || !all(vapply(items[-1L], is.atomic, NA))) {
    return(NA)
  }
  if (identical(items[[1L]], `!`)) !items[[2L]] else Reduce(items[[1L]], items[-1L])
}
