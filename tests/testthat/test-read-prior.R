course_of <- function(genes) {
  quiet_course(matrix(sin(seq_len(6 * length(genes))), ncol = 6, dimnames = list(genes, NULL)))
}

# Each edge as "A>B", its odds and its sign.
prior_of <- function(prior, course = course_of(LETTERS[1:4]), ...) {
  do.call(sprintf, c("%s>%s %g %d", unname(suppressMessages(check_prior(prior, course, ...)))))
}

test_that("a prior is any network, with its signs", {
  known <- c("A>B 10 -1", "D>B 10 1", "A>C 10 NA")
  for (lines in DATABASE_FILES) {
    file <- text_file(lines, ".txt")
    expect_equal(prior_of(file), known)
    expect_equal(prior_of(read_network(file)), known)
  }
  expect_equal(prior_of(written(read_network(file), ".sif")), known)
  x <- rbind(A = c(B = -1, C = 0), D = c(1, 0))
  expect_equal(prior_of(x), known[1:2])
  expect_equal(prior_of(text_file(c("A,B,1", "A,C,0"))), "A>B 10 NA")
  expect_equal(prior_of(cbind("A", c("B", "B"), c("+", "-"))), "A>B 10 0")
  undirected <- data.frame(from = "A", to = "B", directed = FALSE)
  expect_equal(prior_of(undirected), c("B>A 10 NA", "A>B 10 NA"))
  expect_null(check_prior(data.frame(a = character(), b = character()), course_of(LETTERS)))
  expect_null(check_prior(text_file("regulator,target"), course_of(LETTERS)))
})

test_that("weights by hand are odds, in a table or its file; those of databases are not", {
  read <- function(...) {
    table <- data.frame(source = "A", target = c("B", "C"), ...)
    file <- withr::local_tempfile()
    utils::write.csv(table, file)
    expect_equal(prior_of(file), prior_of(table))
    checked <- suppressMessages(check_prior(table, course_of(LETTERS[1:4])))
    expect_equal(prior_of(checked), prior_of(table))
    sub("^... ", "", prior_of(table))
  }
  expect_equal(read(weight = c(1, 1)), c("10 NA", "10 NA"))
  expect_equal(read(weight = c(0.5, -0.25)), c("10 1", "10 -1"))
  expect_equal(read(Weight = c(0, Inf)), c("0 NA", "Inf NA"))
  expect_equal(read(weight = c(0.1, 1), mor = c(1, -1)), c("0.1 1", "1 -1"))
  expect_equal(read(weight = c(NA, 3)), c("10 NA", "3 NA"))
  expect_equal(read(weight = 1, type = c("Forbidden", "weighted")), c("0 NA", "1 NA"))
  expect_equal(read(status = c("required", "")), c("Inf NA", "10 NA"))
  expect_refusal(read(type = c("requird", "+")), "prior", "requird")
  expect_refusal(read(weight = c(Inf, -1)), "prior", "0 or more")
  expect_refusal(prior_of(data.frame(from = "A", to = "B", weight = 2:3)), "prior", "A -> B")
  scores <- data.frame(from = "A", to = "B", weight = 0.9)
  expect_message(check_prior(scores, course_of(LETTERS)), "read_network")
  expect_equal(prior_of(read_network(scores)), "A>B 10 NA")
})

test_that("genes are found under the spelling that the data has", {
  omnipath <- text_file(DATABASE_FILES$omnipath)
  expect_equal(prior_of(omnipath, course_of(c("P1", "P2"))), "P1>P2 10 -1")
  expect_equal(prior_of(text_file(DATABASE_FILES$regulondb), course_of(c("a", "B"))), "a>B 10 -1")
  symbols <- data.frame(gene = "E1", symbol = "A")
  annotated <- suppressMessages(annotate_genes(course_of(c("E1", "E2")), symbols))
  expect_equal(prior_of(cbind("A", "E2"), annotated), "E1>E2 10 NA")
  proteins <- cbind(c("LexA", "CRP"), "recA")
  expect_equal(
    prior_of(proteins, course_of(c("lexA", "crp", "recA"))), c("crp>recA 10 NA", "lexA>recA 10 NA")
  )
})

test_that("unmeasured genes are left out, unless that looks like a mistake", {
  edges <- data.frame(regulator = c("A", "Z"), target = "B")
  expect_message(check_prior(edges, course_of(c("A", "B"))), "Z")
  expect_equal(prior_of(edges), "A>B 10 NA")
  expect_length(prior_of(edges, unmeasured_regulators = TRUE), 2L)
  expect_refusal(prior_of(cbind(edges, type = "required")), "genes", "Z")
  expect_refusal(prior_of(edges[2, ]), "genes", "Z")
  for (kept in c(FALSE, TRUE)) {
    mouse <- cbind(c("Tp53", "A"), "B")
    expect_refusal(prior_of(mouse, course_of(c("TP53", "A", "B")), kept), "genes", "case")
  }
  genes <- paste0("G", 1:50)
  expect_length(prior_of(cbind("G1", c(genes[-50], "g50")), course_of(genes)), 49L)
})

test_that("every public reference is a prior by its path", {
  files <- list.files(
    shared_file("."), "reference|prior|gold_?standard|refNetwork|_network|bnet$",
    recursive = TRUE, full.names = TRUE, ignore.case = TRUE
  )
  if (!runs_slow_tests()) files <- grep("inferelator|irma|yeast_cycle", files, value = TRUE)
  for (file in files) {
    net <- suppressMessages(read_network(file))
    prior <- suppressMessages(check_prior(file, course_of(net$genes)))
    expect_setequal(edge_names(prior), edge_names(edge_list(net)))
  }
})

test_that("a prior that misses the regulators altogether is named", {
  course <- quiet_course(named_values(6L))
  turned <- data.frame(regulator = c("g3", "g4"), target = c("g1", "g2"))
  for (infer in list(infer_network, infer_pgn)) {
    run <- function(prior) said_by(infer(course, regulators = c("g1", "g2"), prior = prior))
    expect_match(run(turned), "No edge of `prior` leads")
    expect_no_match(run(stats::setNames(turned, c("target", "regulator"))), "No edge of `prior`")
  }
})
