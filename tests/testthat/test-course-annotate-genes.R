test_that("a table's annotation stays with its genes", {
  x <- named_values(4L, paste0("t", 1:4))
  x[2, ] <- NA
  known <- data.frame(gene = rownames(x), symbol = c("A", "B", "", "A"), description = letters[1:4])
  wide <- data.frame(stats::setNames(known, c("gene_id", "gene_name", "Description")), x)
  long <- data.frame(wide[1:3], time = rep(1:4, each = 4), value = c(x), row.names = NULL)
  known$symbol[3] <- NA
  for (table in list(wide, long)) {
    course <- quiet_read(write_rows(table, withr::local_tempfile()))
    expect_identical(gene_table(course), take_rows(known, -2))
  }
  expect_identical(gene_table(course[c("g4", "g3"), ]), take_rows(known, 4:3))
  expect_identical(gene_table(quiet_course(course, replicates = "average")), gene_table(course))
  renamed <- rename_genes(course)
  expect_identical(rownames(renamed), c("A (g1)", "g3", "A (g4)"))
  expect_identical(gene_table(renamed)$id, rownames(course))
})

test_that("annotation is matched by name, whatever its order and versions", {
  course <- quiet_course(named_counts())[1:3, ]
  expect_named(gene_table(course), "gene")
  expect_refusal(rename_genes(course), "genes", "annotate_genes")
  known <- data.frame(label = c("C", "A"), ensembl = paste0(rownames(course)[c(3, 1)], ".12"))
  expect_match(said_by(annotate_genes(course, known)), "2 of 3 genes.*`symbol`")
  file <- write_rows(known, withr::local_tempfile())
  course <- suppressMessages(annotate_genes(course, file, symbol = "label"))
  expect_identical(gene_labels(course, rownames(course)), c("A", rownames(course)[2], "C"))
  more <- data.frame(product = letters[1:3], row.names = rownames(course))
  both <- gene_table(quiet_course(course, annotation = more))
  expect_named(both, c("gene", "symbol", "description"))
  expect_refusal(annotate_genes(course, known[1]), "genes", "ENSG")
})

test_that("a gene may take the name of one that a subset has dropped", {
  withr::local_seed(1)
  course <- simulate_time_course(5, samples = 6)[1:3, ]
  rownames(course) <- c("G5", "b", "c")
  expect_identical(course$truth$genes, c("G5", "b", "c", "G4", "G5.1"))
  expect_s3_class(true_network(course), "gene_network")
})

test_that("a file of annotation without a header keeps its first gene", {
  file <- withr::local_tempfile(lines = paste0("g", 1:3, "\t", c("lexA", "recA", "uvrA"), "\tRNA"))
  course <- suppressMessages(annotate_genes(quiet_course(named_values()), file, symbol = "V2"))
  expect_equal(gene_table(course)$symbol, c("lexA", "recA", "uvrA"))
})

test_that("transform() changes all samples together, and keeps the rest", {
  values <- named_values(3L, c("0h", "1h", "2h", "3h", "knockout"))
  symbols <- c(g1 = "lexA", g2 = "recA", g3 = "uvrA")
  course <- quiet_course(values, time = c(0:3, NA), annotation = symbols)
  centred <- transform(course, function(x, by) x - by * rowMeans(x), by = 1)
  whole <- cbind(as.matrix(centred), as.matrix(centred, steady = TRUE))
  expect_equal(whole, values - rowMeans(values))
  expect_equal(gene_table(centred), gene_table(course))
  expect_equal(sample_table(centred), sample_table(course))
  expect_refusal(pmax(course, 5), "argument", "transform\\(x, function")
  for (change in list(t, rowMeans, \(x) x[3:1, ], \(x) x[, 5:1], \(x) x > 5, "log")) {
    expect_refusal(transform(course, change), "argument", "in place")
  }
})

test_that("in a file without a header, the one column of symbols is found", {
  values <- named_values(4L)
  symbols <- c("TP53", "MT-CO1", "C1orf112", "TP53")
  read <- function(...) {
    file <- withr::local_tempfile(lines = join_cells(cbind(rownames(values), ...)))
    gene_table(quiet_course(values, annotation = file))$symbol
  }
  expect_identical(read(symbols, "Gene Expression"), symbols)
  expect_identical(read(sprintf("ENST%011d", 1:4), symbols, "protein_coding"), symbols)
  expect_null(read(symbols, letters[1:4]))
})
