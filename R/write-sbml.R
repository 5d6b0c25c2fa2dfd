# Writes SBML Level 3 with the Qualitative Models package. BoolNet's own writer has no place for a
# third level or for evidence.

SBML_NAMESPACES <- c(
  sbml = "http://www.sbml.org/sbml/level3/version1/core",
  qual = "http://www.sbml.org/sbml/level3/version1/qual/version1",
  math = "http://www.w3.org/1998/Math/MathML", own = "urn:tempoGRN:evidence:1"
)

write_sbml <- function(export, file) {
  write_text(sbml_lines(export), file)
}

# Nothing but identifiers and numbers is written, so no text needs XML's escapes.
sbml_lines <- function(export) {
  rules <- exported_rules(export)
  if (any(rules$lags > 1L)) {
    fail("lags", c(
      "{.arg net} has rules that look more than one step back, which SBML cannot say.",
      i = "Write a {.file .bnet} file, or infer it with one lag."
    ))
  }
  compartment <- make.unique(c(rules$ids, "cell"), "_")[length(rules$ids) + 1L]
  species <- sprintf(
    'qual:id="%1$s" qual:name="%1$s" qual:compartment="%2$s" qual:maxLevel="%3$d"',
    rules$ids, compartment, export$levels - 1L
  )
  species <- sprintf('<qual:qualitativeSpecies %s qual:constant="false"/>', species)
  c(
    '<?xml version="1.0" encoding="UTF-8"?>',
    sprintf(
      '<sbml xmlns="%s" xmlns:qual="%s" level="3" version="1" qual:required="true">',
      SBML_NAMESPACES[["sbml"]], SBML_NAMESPACES[["qual"]]
    ),
    "<model>", sprintf('<annotation><evidence xmlns="%s">', SBML_NAMESPACES[["own"]]),
    evidence_lines(export), "</evidence></annotation>",
    xml_block("listOfCompartments", sprintf('<compartment id="%s" constant="true"/>', compartment)),
    xml_block("qual:listOfQualitativeSpecies", species),
    xml_block("qual:listOfTransitions", sbml_transitions(rules, export$levels)),
    "</model>", "</sbml>"
  )
}

xml_block <- function(name, lines) {
  if (length(lines) > 0L) c(sprintf("<%s>", name), lines, sprintf("</%s>", name))
}

sbml_transitions <- function(rules, levels) {
  link <- '<qual:%s qual:qualitativeSpecies="%s" qual:transitionEffect="%s"/>'
  fill <- function(template) fill_templates(rules, rules$predictors, levels, each_table(template))
  inputs <- fill(function(output, slots) {
    inputs <- xml_block("qual:listOfInputs", sprintf(link, "input", slots, "none"))
    paste(c("<qual:transition>", inputs), collapse = "\n")
  })
  terms <- fill(function(output, slots) {
    terms <- xml_block("qual:listOfFunctionTerms", function_terms(output, slots, levels))
    paste(c(terms, "</qual:transition>"), collapse = "\n")
  })
  outputs <- sprintf(link, "output", rules$ids, "assignmentLevel")
  paste(inputs, "<qual:listOfOutputs>", outputs, "</qual:listOfOutputs>", terms, sep = "\n")
}

function_terms <- function(output, slots, levels) {
  default <- min(output)
  terms <- vapply(setdiff(sort(output), default), function(level) {
    sprintf(
      '<qual:functionTerm qual:resultLevel="%d"><math xmlns="%s">%s</math></qual:functionTerm>',
      level, SBML_NAMESPACES[["math"]],
      decision_tree(output == level, slots, levels, mathml_test, mathml_apply)
    )
  }, "")
  c(sprintf('<qual:defaultTerm qual:resultLevel="%d"/>', default), terms)
}

mathml_apply <- function(operator, operands) {
  sprintf("<apply><%s/>%s</apply>", operator, paste(operands, collapse = ""))
}

# A test passes one level, or all but one of three.
mathml_test <- function(slot, mask) {
  operator <- c("eq", "eq", "neq", "eq", "neq", "neq")[mask]
  level <- c(0L, 1L, 2L, 2L, 1L, 0L)[mask]
  mathml_apply(operator, sprintf('<ci>%s</ci><cn type="integer">%d</cn>', slot, level))
}
