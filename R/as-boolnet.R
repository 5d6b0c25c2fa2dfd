#' Hand a rule network to BoolNet
#'
#' The result has the genes in the order of the data, and works at once with
#' `BoolNet::getAttractors()` and `BoolNet::fixGenes()`. A gene whose rule has no regulator is
#' fixed at its level. A gene without a rule, because it was no target, is an input that keeps
#' whichever level it starts at.
#'
#' @param net A [gene_network] with two-level rules.
#' @return A `BooleanNetwork`, or a `SymbolicBooleanNetwork` where a rule looks more than one step
#'   back. Names that BoolNet forbids are spelt as in [write_network()], and the attribute
#'   `gene_ids` gives BoolNet's name for each of the original names.
#' @seealso [run_network()]
#' @export
#' @examplesIf requireNamespace("BoolNet", quietly = TRUE)
#' file <- tempfile(fileext = ".bnet")
#' writeLines(c("targets, factors", "A, !B", "B, !A", "C, A & !B"), file)
#' model <- as_boolnet(read_network(file))
#' BoolNet::getAttractors(BoolNet::fixGenes(model, "A", 0))
as_boolnet <- function(net) {
  check_boolean_model(net, "for a BoolNet network")
  rules <- exported_rules(net)
  ids <- names(rules)
  renamed <- paste(net$genes, "is", ids)[ids != net$genes]
  if (length(renamed) > 0L) {
    tell("renamed", c(
      "BoolNet needs other names: {name_some(renamed, 3L)}.",
      i = "The attribute {.field gene_ids} lists them all."
    ))
  }
  model <- if (has_lags(rules)) symbolic_boolnet(rules) else tabular_boolnet(rules)
  structure(model, gene_ids = stats::setNames(ids, net$genes))
}

tabular_boolnet <- function(rules) {
  interactions <- Map(function(rule, formula) {
    input <- if (length(rule$inputs) > 0L) rule$inputs else 0L
    list(input = input, func = as.integer(rule$output), expression = formula)
  }, rules, boolnet_formulas(rules))
  fixed <- vapply(rules, function(rule) if (length(rule$inputs) > 0L) -1 else rule$output, 0)
  structure(
    list(interactions = interactions, genes = names(rules), fixed = fixed),
    class = "BooleanNetwork"
  )
}

# Such an object points into BoolNet's own memory, so only BoolNet can make one.
symbolic_boolnet <- function(rules) {
  need_package("BoolNet", "for a network with lags")
  file <- tempfile(fileext = ".bnet")
  on.exit(unlink(file))
  writeLines(formula_lines(rules), file)
  tryCatch(BoolNet::loadNetwork(file, symbolic = TRUE), error = function(cause) {
    fail("lags", "BoolNet cannot take these lags; {.fn run_network} can.", parent = cause)
  })
}
