test_that("published models read as BoolNet reads them", {
  skip_if_not_installed("BoolNet")
  withr::local_seed(6)
  for (file in list.files(shared_file("boolean"), full.names = TRUE)) {
    theirs <- BoolNet::loadNetwork(file)
    ours <- read_network(file)
    expect_equal(ours$genes, theirs$genes)
    starts <- replicate(10, sample(0:1, length(ours$genes), TRUE))
    starts[theirs$fixed >= 0, ] <- theirs$fixed[theirs$fixed >= 0]
    expect_equal(
      apply(starts, 2, function(start) step_rules(ours$rules, ours$genes, 2L, start, 1)[, 2]),
      unname(apply(starts, 2, BoolNet::stateTransition, network = theirs))
    )
  }
})

test_that("formulas may count, and may do nothing else", {
  output <- function(formula) read_network(text_file(paste("Y,", formula), ".bnet"))$rules$Y$output
  on <- rowSums(rule_patterns(3L, 2L))
  expect_equal(output("maj(A, B, C)"), as.integer(on > 1))
  expect_equal(output("sumis(A, B, C, 1) | ALL(A, B, C)"), as.integer(on %% 2))
  for (formula in c("A &", "A + B", "quit()", "timeis(2)", "A, 0.5", "2", "A B", "",
    "(A", "A)", "(A, B)", "sumis(A, B)", "maj(A, 2)")) {
    expect_error(output(formula), "Line 1", class = "tempoGRN_error_network")
  }
})

test_that("a name may hold hyphens, colons, dots, leading digits and any letters", {
  genes <- c("_v38_Ets-2_b2", "14-3-3", "CycD:Cdk4", "H2A.X", "4EBP1", "NF-\u03baB", "Cl-", "all-1")
  for (gene in genes) {
    net <- read_network(text_file(sprintf(c("%s, !A", "Y, A&!%s[-2]"), gene), ".bnet"))
    expect_equal(net$genes, c(gene, "Y", "A"))
    expect_equal(net$rules$Y, new_rule(c("A", gene), c(0, 0, 1, 0), lags = 1:2))
    expect_equal(read_network(written(net, ".bnet"))$rules, net$rules)
    expect_equal(read_network(text_file(paste("Y,", gene), ".bnet"))$genes, c("Y", gene))
  }
})

test_that("a hyphen that may be a minus is refused, and a stray character is named", {
  read <- function(...) read_network(text_file(c("A, B", ...), ".bnet"))
  for (formula in c("1-A", "A-B", "!A-B[-2]")) {
    expect_refusal(read(paste("Y,", formula)), "network", "a gene or a subtraction")
  }
  expect_equal(read("Y, A-B", "A-B, A-B")$rules$Y$predictors, "A-B")
  strays <- c("-A" = "-", "A - B" = "-", "A -B" = "-", "A->B" = ">", "Erk1/2" = "/", "{A}" = "{")
  for (formula in names(strays)) {
    pattern <- sprintf('Line 2 .* stray "[%s]"', strays[[formula]])
    expect_refusal(read(paste("Y,", formula)), "network", pattern)
  }
  expect_refusal(read("Ca2+, A"), "network", "A name may hold")
})

test_that("random formulas give the tables that R's own logic gives", {
  withr::local_seed(3)
  formula <- function(depth) {
    if (depth == 0L) {
      return(sample(c(LETTERS[1:5], "!A", "TRUE", "0"), 1L))
    }
    form <- sample(c("%s & %s", "%s | %s", "!(%s) & (%s)", "(%s | !!(%s))"), 1L)
    sprintf(form, formula(depth - 1L), formula(sample(depth, 1L) - 1L))
  }
  formulas <- replicate(60, formula(4L))
  rules <- read_network(text_file(paste0("Y", 1:60, ", ", formulas), ".bnet"))$rules
  expected <- Map(function(rule, formula) {
    as.integer(eval(str2lang(formula), pattern_columns(rule$predictors, 2L)))
  }, rules, formulas)
  expect_identical(lapply(rules, `[[`, "output"), expected)
})

test_that("a formula may be nested to any depth, and be of any length", {
  rule <- function(formula) read_network(text_file(paste("Y,", formula), ".bnet"))$rules$Y
  for (depth in c(60, 1000)) {
    nested <- paste0(strrep("(A | !(", depth), "B", strrep("))", depth))
    expect_equal(rule(nested)$output, c(0, 1, 1, 1))
  }
  expect_equal(rule(paste(rep("A & !B", 6000), collapse = " | "))$output, c(0, 0, 1, 0))
})

test_that("a rule past the limit leaves the model's edges, and says so", {
  terms <- c("Y, !(A | !B & !(C)) & (D | !D) & !sumlt(E, 1)", paste0("G", 1:40))
  file <- text_file(c(paste(terms, collapse = "|"), "G1, !Y"), ".bnet")
  expect_message(net <- read_network(file), "too many inputs", class = "tempoGRN_message_no_rules")
  expected <- c(paste0("G", 1:40, ">Y+"), "Y>G1-", "A>Y-", "B>Y+", "C>Y+", "D>Y", "E>Y")
  expect_setequal(edge_signs_of(net), expected)
  expect_refusal(run_network(net), "no_rules")
})

test_that("a gene whose transition has no function terms is an input", {
  skip_if_not_installed("xml2")
  for (terms in c("", "<qual:listOfFunctionTerms/>")) {
    for (inputs in list(character(), "A")) {
      net <- read_sbml_text("<ci>A</ci>", extra = sbml_transition(inputs, "A", terms))
      expect_named(net$rules, "Y")
      expect_equal(run_network(net, start = c(1, 0, 0), steps = 2)[, 3], c(A = 1, B = 0, Y = 1))
    }
  }
  unset <- sbml_transition("B", "A", "")
  expect_message(net <- read_sbml_text("<ci>A</ci>", extra = unset), "no function terms")
  expect_equal(edge_signs_of(net), c("A>Y+", "B>A-", "B>Y"))
})

test_that("MathML means what its specification says", {
  skip_if_not_installed("xml2")
  output <- function(...) read_sbml_text(mathml(...))$rules$Y$output
  expect_equal(output("eq", "A", "B", 0), c(1, 0, 0, 0))
  expect_equal(output("lt", 0, "A", 2), c(0, 0, 1, 1))
  expect_equal(output("eq", "B", "<cn> 1.0 </cn>"), c(0, 1, 0, 1))
  expect_equal(output("implies", mathml("eq", "A", 1), mathml("eq", "B", 1)), c(1, 1, 0, 1))
  expect_equal(output("geq", "A", "theta_A"), c(0, 0, 1, 1))
  expect_equal(output("gt", mathml("minus", "A", "B"), 0), c(0, 0, 1, 0))
  expect_equal(output("xor", "A", "B", "<true/>"), c(1, 0, 0, 1))
  expect_equal(output("and"), c(1, 1, 1, 1))
  expect_equal(output("gt", "A", '<cn type="e-notation"> 5 <sep/> -1 </cn>'), c(0, 0, 1, 1))
  notes <- "<annotation>A</annotation><annotation-xml><annotation-xml/><false/></annotation-xml>"
  wrapped <- paste0("<semantics><ci>B</ci>", notes, "</semantics>")
  expect_equal(output("and", "A", wrapped), c(0, 0, 0, 1))
  deep <- paste0(strrep("<apply><not/>", 400), "<ci>A</ci>", strrep("</apply>", 400))
  expect_equal(read_sbml_text(deep)$rules$Y$output, c(0, 0, 1, 1))
  expect_equal(read_sbml_text(mathml("and", "A", "Y"))$rules$Y$predictors, c("A", "B", "Y"))
})

test_that("random MathML gives the tables that R's own arithmetic gives", {
  skip_if_not_installed("xml2")
  withr::local_seed(4)
  operators <- list(
    and = `&`, or = `|`, xor = xor, eq = `==`, neq = `!=`, geq = `>=`, lt = `<`, plus = `+`,
    minus = `-`, max = pmax
  )
  for (levels in rep(2:3, 10)) {
    leaves <- c(pattern_columns(c("A", "B"), levels), list("0" = 0, "1" = 1, "2" = 2))
    formula <- function(depth, name = sample(names(operators), 1L)) {
      if (depth == 0L) {
        leaf <- sample(names(leaves), 1L)
        return(list(text = utils::type.convert(leaf, as.is = TRUE), value = leaves[[leaf]]))
      }
      x <- formula(depth - 1L)
      y <- formula(sample(depth, 1L) - 1L)
      list(text = mathml(name, x$text, y$text), value = operators[[name]](x$value, y$value))
    }
    expected <- formula(4L, "neq")
    net <- read_sbml_text(expected$text, edit = sprintf('maxLevel="%d"', c(1L, levels - 1L)))
    expect_equal(net$rules$Y$output, rep_len(as.integer(expected$value), levels^2))
  }
})

test_that("MathML reads the same however its XML is spelt", {
  skip_if_not_installed("xml2")
  plain <- mathml("and", mathml("eq", "A", 1), mathml("eq", "B", 0))
  declared <- sprintf('<m:apply xmlns:m="%s">', SBML_NAMESPACES[["math"]])
  for (formula in c(
    plain, gsub(">", ">\n  ", plain), gsub("<eq/>", "<!-- <or/> --><eq> </eq>", plain),
    sub("<m:apply>", declared, gsub("<(/?)", "<\\1m:", plain)),
    gsub("<cn>", '<cn type="integer">', plain)
  )) {
    expect_equal(read_sbml_text(formula)$rules$Y$output, c(0, 0, 1, 0))
  }
})

test_that("without maxLevel, the levels are those that the model uses", {
  skip_if_not_installed("xml2")
  open <- c('qual:maxLevel="1"', "")
  expect_equal(read_sbml_text(mathml("eq", "A", 1), edit = open)$levels, 2L)
  net <- read_sbml_text(mathml("geq", "A", 2), edit = open)
  expect_equal(net$rules$Y$output, rep(c(0, 0, 1), each = 3))
  expect_refusal(read_sbml_text(mathml("geq", "A", 3), edit = open), "levels")
  for (formula in c(
    mathml("leq", 2, "A"), mathml("eq", 2, "A"), mathml("gt", "A", 1), mathml("lt", 1, "A"),
    mathml("geq", "A", 1.5), mathml("leq", mathml("plus", 1, 0), 2, "A")
  )) {
    expect_equal(read_sbml_text(formula, edit = open)$rules, net$rules)
  }
  for (product in c(mathml("times", "A", 3), mathml("times", 3, "A"))) {
    net <- read_sbml_text(mathml("geq", product, 2), edit = open)
    expect_equal(net$rules$Y$output, c(0, 0, 1, 1))
  }
})

# A model whose `species` are their attributes, named by id.
read_species <- function(species, transitions) {
  species <- sprintf('<qual:qualitativeSpecies qual:id="%s" %s/>', names(species), species)
  read_network(text_file(c(
    sprintf('<sbml xmlns="%s" xmlns:qual="%s"><model>', SBML_NAMESPACES[1], SBML_NAMESPACES[2]),
    xml_block("qual:listOfQualitativeSpecies", species),
    xml_block("qual:listOfTransitions", transitions), "</model></sbml>"
  ), ".sbml"))
}

transition_to <- function(target, inputs, ...) {
  terms <- c('<qual:defaultTerm qual:resultLevel="0"/>', ...)
  sbml_transition(inputs, target, xml_block("qual:listOfFunctionTerms", terms))
}

test_that("a constant species has no level above its own maxLevel", {
  skip_if_not_installed("xml2")
  species <- c(A = 'constant="true" maxLevel="1"', B = 'maxLevel="2"', Y = 'maxLevel="2"')
  rule <- transition_to(
    "Y", "A", sbml_term(mathml("geq", "A", 1), 2), sbml_term(mathml("neq", "A", 1), 1)
  )
  net <- read_species(species, rule)
  expect_equal(net$rules$Y$output, c(1, 2, 2))
  expect_equal(edge_signs_of(net), "A>Y+")
  equal <- function(inputs) {
    rule <- transition_to("Y", inputs, sbml_term(mathml("eq", "A", "B")))
    read_species(species, rule)$rules$Y$output
  }
  expect_equal(equal(c("A", "B")), c(1, 0, 0, 0, 1, 0, 0, 1, 0))
  expect_equal(equal(c("B", "A")), c(1, 0, 0, 0, 1, 1, 0, 0, 0))
  species[["A"]] <- paste(species[["A"]], 'initialLevel="2"')
  expect_refusal(read_species(species, rule), "network", "initialLevel=.2. for A.*maxLevel")
})

test_that("a species that is fixed at 0, as BoolNet writes it, can be turned on", {
  skip_if_not_installed("xml2")
  species <- c(A = 'constant="true" initialLevel="0" maxLevel="0"', Y = 'maxLevel="1"')
  net <- read_species(species, transition_to("Y", "A", sbml_term(mathml("eq", "A", 1))))
  expect_equal(run_network(net, steps = 2)[, 3], c(A = 0, Y = 0))
  expect_equal(run_network(net, forced = "A", steps = 2)[, 3], c(A = 1, Y = 1))
})

test_that("a run goes straight to a rule's level, and takes initialLevel only for constants", {
  skip_if_not_installed("xml2")
  net <- read_species(
    c(A = 'constant=" true " initialLevel="1"', Y = 'initialLevel="1"'),
    transition_to("Y", "A", sbml_term("<ci>A</ci>", 2))
  )
  expect_equal(unname(run_network(net, steps = 2)), rbind(c(0, 1, 1), c(0, 0, 2)))
})

test_that("outputLevel is a number for formulas, and no level of a gene", {
  skip_if_not_installed("xml2")
  rule <- transition_to("Y", "A", sbml_term(mathml("eq", mathml("plus", "A", 1), "amount")))
  rule <- sub("<qual:output ", '<qual:output id="amount" outputLevel="2" ', rule)
  for (top in c("", 'maxLevel="1"')) {
    expect_equal(read_species(c(A = top, Y = top), rule)$rules$Y$output, c(0, 1))
  }
})

test_that("a repeated id is read only where it stands for one level", {
  skip_if_not_installed("xml2")
  formula <- mathml("geq", "A", "theta_A")
  second <- transition_to("B", "A", sbml_term(formula))
  expect_equal(read_sbml_text(formula, second)$rules$B$output, c(0, 1))
  for (other in c('qual:thresholdLevel="0"', "")) {
    changed <- sub('qual:thresholdLevel="1"', other, second)
    expect_refusal(read_sbml_text(formula, changed), "network", "theta_A.*more than one level")
  }
})

test_that("an attribute that is missing or invalid is refused by name", {
  skip_if_not_installed("xml2")
  refused <- function(pattern, ...) {
    formula <- mathml("geq", "A", "theta_A")
    expect_refusal(read_sbml_text(formula, edit = c(...)), "network", pattern)
  }
  for (name in c("resultLevel", "thresholdLevel", "maxLevel")) {
    for (value in c("one", "", "-1", "0.5", "INF")) {
      attributes <- sprintf('%s="%s"', name, c(1, value))
      refused(attributes[2L], attributes)
    }
  }
  refused('initialLevel="high" for A', 'id="A"', 'id="A" initialLevel="high"')
  refused('constant="yes" for A', 'id="A"', 'id="A" constant="yes"')
  refused("constant species as an output: Y", 'id="Y"', 'id="Y" constant="true"')
  refused("functionTerm without resultLevel, in the rule of Y", 'qual:resultLevel="1"', "")
  refused("defaultTerm without resultLevel", 'qual:resultLevel="0"', "")
  refused("input theta_A without thresholdLevel", 'qual:thresholdLevel="1"', "")
})

test_that("what SBML-qual can say and a rule cannot is refused by name", {
  skip_if_not_installed("xml2")
  refused <- function(pattern, formula = "<ci>A</ci>", ...) {
    expect_refusal(read_sbml_text(formula, ...), "network", pattern)
  }
  refused("production", edit = c("assignmentLevel", "production"))
  refused("consumption", edit = c('"none"', '"consumption"'))
  refused("piecewise", "<piecewise><otherwise><true/></otherwise></piecewise>")
  refused("unknown name Z", "<ci>Z</ci>")
  refused("<apply>", mathml("not", "A", "B"))
  refused("<apply>", mathml("and", "<not/>", "A"))
  refused("<apply>", "<apply><ci>A</ci></apply>")
  refused("<cn>", "<cn>one</cn>")
  refused("<cn>", mathml("eq", "A", '<cn base="2">10</cn>'))
  refused("<cn> in two parts", mathml("gt", "A", '<cn type="rational">1<sep/>2</cn>'))
  refused("one formula", "")
  refused("resultLevel=.2. for Y.*maxLevel", edit = c('resultLevel="1"', 'resultLevel="2"'))
  default <- '<qual:defaultTerm qual:resultLevel="0"/>'
  refused("one formula", edit = c(default, paste(default, '<qual:functionTerm resultLevel="1"/>')))
  refused("no transition", edit = c("listOfTransitions", "listOfOthers"))
  refused("more than one defaultTerm", edit = c(default, strrep(default, 2L)))
  refused("no defaultTerm", edit = c(default, ""))
  refused("two levels at once", edit = c(default, paste(default, sbml_term("<ci>B</ci>", 0))))
})
