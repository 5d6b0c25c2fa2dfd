test_that("adjacency matrices have regulators in rows", {
  plain <- c("A>B", "B>C")
  read <- function(...) suppressMessages(edges_in(...))
  expect_equal(read(",A,B,C", "A,0,1,0", "B,0,0,1", "C,0,0,0"), plain)
  expect_equal(read("A B C", "A 0 1 0", "B 0 0 0.5", "C 0 0 0"), plain)
  expect_equal(read("A,B,C", "0,1,0", "0,0,1", "0,0,0"), plain)
  expect_equal(read("TF,A,C,B", "B,,1,", "A,,,1"), plain)
  expect_equal(read(",Gene1,Gene2", "Gene1,0,1", "Gene2,0,0"), "Gene1>Gene2")
  expect_equal(read("TF,X,Y", "A,1,0", "B,0,-1"), c("A>X+", "B>Y-"))
  skip_if_not_installed("Matrix")
  sparse <- Matrix::sparseMatrix(1:2, 2:3, x = 2:1, dims = c(3, 3))
  rownames(sparse) <- LETTERS[1:3]
  expect_equal(as_gene_network(sparse), as_gene_network(as.matrix(sparse)))
})

test_that("a matrix of any shape is read as write.table() and write.csv() leave it", {
  for (targets in list(c("X", "Y", "Z"), c("A", "B", "C"), c("71", "72", "73"))) {
    x <- matrix(c(1, 0, 0, 0, 0, 0, -1, 0, 0, 0, 0, 0, 0, 0, 1), 5)
    dimnames(x) <- list(LETTERS[1:5], targets)
    expected <- paste0(c("A", "B", "E"), ">", targets, c("+", "-", "+"))
    file <- withr::local_tempfile()
    for (write in list(utils::write.table, utils::write.csv)) {
      write(x, file)
      expect_message(net <- read_network(file), class = "tempoGRN_message_orientation")
      expect_equal(edge_signs_of(net), expected)
    }
    table <- utils::read.csv(file, check.names = FALSE)
    expect_equal(edge_signs_of(suppressMessages(read_network(table))), expected)
    turned <- read_network(file, regulators_in = "columns")
    expect_equal(edge_signs_of(turned), edge_signs_of(read_network(t(x))))
  }
})

test_that("the corner, or the names of the dimnames, say which side regulates", {
  read <- function(corner) suppressMessages(edges_in(paste0(corner, ",A,B"), "A,0,1", "B,0,0"))
  for (corner in c("TF", "gene", "from\\to", "rows: regulators", "columns are targets", "id")) {
    expect_equal(read(corner), "A>B", label = corner)
  }
  for (corner in c("cols regulators/rows targets", "target", "gene\\TF", "TargetGene / TF")) {
    expect_equal(read(corner), "B>A", label = corner)
  }
  x <- matrix(c(0, 0, 1, 0), 2, dimnames = list(target = c("A", "B"), regulator = c("A", "B")))
  expect_equal(edge_signs_of(read_network(x)), "B>A")
})

test_that("a matrix with few columns in use is a question, unless it is Inferelator's", {
  genes <- paste0("G", 1:20)
  x <- matrix(0, 20, 20, dimnames = list(genes, genes))
  x[cbind(3:20, 1:2)] <- 1
  regulators <- function(net) sort(unique(edge_list(net)$regulator))
  file <- file.path(withr::local_tempdir(), "known.tsv")
  for (kept in list(x, x[, 1:5])) {
    utils::write.table(kept, file, sep = "\t")
    for (source in list(file, kept)) {
      found <- lapply(follow_remedies(source, "regulators_in"), regulators)
      expect_equal(found, list(c("G1", "G2"), sort(genes[3:20])))
    }
  }
  expect_length(regulators(read_network(x[, 1:2] + 0.1)), 20L)
  writeLines("isTs\tis1stLast\tprevCol\tdel.t\tcondName", file.path(dirname(file), "meta_data.tsv"))
  expect_message(net <- read_network(file), "Inferelator")
  expect_equal(regulators(net), c("G1", "G2"))
})

test_that("a full grid with no gene on both sides is a matrix once its side is stated", {
  file <- text_file(c("id,X,Y,Z", "A,1,2,3", "B,4,5,6"))
  expect_refusal(read_network(file), "network", "regulators_in")
  expect_equal(edge_list(read_network(file, regulators_in = "columns"))$regulator[1], "Z")
})

test_that("Inferelator's gold standard is DREAM's, in the same direction", {
  net <- suppressMessages(read_network(shared_file("inferelator/gold_standard.tsv")))
  dream <- read_network(shared_file("dream4/insilico_size100_1_goldstandard.tsv"))
  expect_equal(edge_signs_of(net), edge_signs_of(dream))
})

test_that("a matrix of a few regulators in columns is never turned round unsaid", {
  for (targets in c(6L, 8L, 100L)) {
    x <- matrix(c(1, 0, 0, 1), targets, 2L, TRUE, list(paste0("g", 1:targets), c("TF1", "TF2")))
    found <- follow_remedies(x, "regulators_in")
    expect_setequal(edge_list(found[[1L]])$regulator, c("TF1", "TF2"))
  }
  expect_message(read_network(x[1:4, ]), class = "tempoGRN_message_orientation")
})

test_that("a matrix may have several labels to a row, as CellOracle's peaks do", {
  genes <- c("Sox2", "Sox2", "Actb", "Gata1")
  motifs <- data.frame(Gata1 = c(1, 0, 1, 0), Klf4 = c(0, 1, 0, 0), Sox2 = c(1, 1, 0, 1))
  pairs <- function(...) with(edge_list(read_network(...)), paste(regulator, target))
  expected <- c("Gata1 Sox2", "Gata1 Actb", "Klf4 Sox2", "Sox2 Sox2", "Sox2 Gata1")
  peaks <- data.frame(peak_id = paste0("chr1_", 1:4, "00_900"), gene_short_name = genes, motifs)
  file <- withr::local_tempfile(fileext = ".csv")
  utils::write.csv(peaks, file)
  for (x in list(peaks, file)) expect_setequal(pairs(x), expected)
  named <- data.frame(id = paste0("ENSG", 1:4), symbol = genes, motifs)[-2L, ]
  expect_setequal(pairs(named, regulators_in = "columns"), setdiff(expected, "Klf4 Sox2"))
})
