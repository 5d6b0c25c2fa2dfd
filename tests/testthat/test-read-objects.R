test_that("a SummarizedExperiment brings its design and its assays", {
  skip_if_not_installed("SummarizedExperiment")
  parts <- object_parts()
  assays <- list(first = parts$values, second = -parts$values)
  x <- SummarizedExperiment::SummarizedExperiment(assays, colData = parts$data)
  x$nested <- as.list(1:12)
  expect_match(said_by(course <- time_course(x)), "first")
  fields <- c("values", "samples", "conditions")
  expect_identical(unclass(course)[fields], unclass(parts$course)[fields])
  expect_identical(sample_table(course)$time, rep(c(0, 5, 120), 4))
  expect_identical(as.matrix(quiet_course(x, assay = "second")), -parts$values)
  sheet <- SummarizedExperiment::colData(x)
  expect_identical(quiet_course(parts$values, samples = sheet), parts$course)
  expect_refusal(time_course(x, assay = "third"), "argument", "first")
  expect_refusal(time_course(x, series = "stain"), "column", "strain")
})

test_that("an ExpressionSet does too", {
  skip_if_not_installed("Biobase")
  parts <- object_parts()
  x <- Biobase::ExpressionSet(parts$values, Biobase::AnnotatedDataFrame(parts$data))
  expect_identical(quiet_course(x), parts$course)
})

test_that("a sparse matrix is as good as a dense one, unless it is vast", {
  skip_if_not_installed("Matrix")
  x <- named_values()
  x[x < 5] <- 0
  expect_identical(time_course(Matrix::Matrix(x, sparse = TRUE)), time_course(x))
  expect_identical(time_course(Matrix::Matrix(x, sparse = FALSE)), time_course(x))
  vast <- Matrix::sparseMatrix(1, 1, x = 0.5, dims = c(3e4, 3e4))
  expect_refusal(time_course(vast), "too_large", "limit")
})

test_that("cells are ordered, split by branch and binned", {
  x <- named_values(3L, paste0("c", 1:40))
  time <- withr::with_seed(2, stats::runif(40))
  sheet <- data.frame(
    cell = colnames(x), pseudotime1 = replace(time, 25:40, NA),
    pseudotime2 = replace(time, c(9:23, 40), NA)
  )
  expect_match(said_by(course <- time_course(x, samples = sheet, bins = 4)), "pseudotime: c40")
  expect_identical(sample_table(course)$cells, rep(6L, 8))
  first <- order(sheet$pseudotime2)[1:6]
  expect_equal(as.matrix(course)[, 5], rowMeans(x[, first]))
  expect_equal(sample_table(course)$time[5], mean(time[first]))
  tied <- function(cells) as.matrix(quiet_course(x[, cells], round(time, 1)[cells], bins = 5))
  expect_equal(tied(40:1), tied(1:40))
})

test_that("a SingleCellExperiment of sparse counts is pooled before it is normalised", {
  skip_if_not_installed("SingleCellExperiment")
  counts <- withr::with_seed(1, matrix(stats::rpois(120 * 60, 0.8), 120))
  assays <- list(counts = Matrix::Matrix(counts, sparse = TRUE))
  x <- SingleCellExperiment::SingleCellExperiment(assays)
  expect_refusal(time_course(x), "no_time", "pseudotime")
  x$slingPseudotime_1 <- rep(1:30, 2)
  x$branch <- rep(c("left", "right"), each = 30)
  course <- quiet_course(x)
  expect_identical(names(course$conditions), c("left", "right"))
  pooled <- t(rowsum(t(counts), rep(1:20, each = 3)))
  expect_equal(course$values, quiet_course(pooled, counts = TRUE)$values, ignore_attr = TRUE)
})

test_that("data frames may be wide either way, or long", {
  x <- named_values(3L, paste0("t", 0:11))
  long <- data.frame(gene = rownames(x), time = rep(0:11, each = 3), expression = c(x), se = 0.1)
  tables <- list(
    as.data.frame(x), as.data.frame(t(x)),
    data.frame(symbol = factor(rownames(x)), length = 7:9, x),
    data.frame(time = 0:11, t(x))[12:1, ], long[order(-long$time), ],
    data.frame(Zeit = 0:11, t(x), row.names = NULL)
  )
  for (table in tables) {
    course <- quiet_course(table)
    expect_identical(rownames(course), rownames(x))
    expect_identical(unname(as.matrix(course)), unname(x))
    expect_equal(sample_table(course)$time, 0:11)
  }
  expect_true(is.na(as.matrix(quiet_course(long[-5, ]))[2, 2]))
  expect_length(quiet_course(rbind(long, long))$conditions, 2L)
  expect_refusal(time_course(long[c(1:36, 2), ]), "duplicates", "g2")
  names(long) <- c("a", "b", "c", "d")
  expect_identical(c(as.matrix(quiet_course(long, "b", gene = "a", value = "c"))), c(x))
  unlabelled <- data.frame(t(x), row.names = NULL)
  expect_refusal(time_course(unlabelled), "ambiguous", "genes_in")
  expect_identical(dim(quiet_course(unlabelled, time = 1:12)), dim(x))
})

test_that("a long table's genes are the column that crosses the times", {
  x <- named_values(3L, paste0("lab", 1:6))
  long <- data.frame(
    lab_id = rep(colnames(x), each = 3), mirbase_id = rownames(x),
    time_point = rep(c(0, 2, 6), each = 3), value = c(x)
  )
  expect_identical(unname(as.matrix(quiet_course(long))), unname(x))
  long$lab_id <- rep(c("north", "south"), each = 9)
  expect_refusal(time_course(long), "ambiguous", "mirbase_id, lab_id.*`gene`")
  expect_identical(unname(as.matrix(quiet_course(long, gene = "mirbase_id"))), unname(x))
})

test_that("cells form a series per condition, along one pseudotime", {
  x <- named_values(3L, paste0("c", 1:40))
  sheet <- data.frame(
    cell = colnames(x), dpt_pseudotime = 1:40 / 40, condition = c("ctrl", "drug"),
    cell_type = rep(c("stem", "mature"), each = 20)
  )
  course <- quiet_course(x, samples = sheet, bins = 4)
  expect_identical(course$conditions, c(ctrl = "ctrl", drug = "drug"))
  expect_equal(as.matrix(course)[, 5], rowMeans(x[, c(2, 4, 6, 8, 10)]))
  sheet$velocity_pseudotime <- c(NA, 39:1) / 40
  expect_refusal(time_course(x, samples = sheet), "ambiguous", "velocity_pseudotime.*`time`")
  expect_identical(quiet_course(x, "dpt_pseudotime", samples = sheet, bins = 4), course)
})

test_that("edgeR's and limma's objects keep their design, factors and genes", {
  skip_if_not_installed("edgeR")
  counts <- named_counts()
  samples <- data.frame(time = c(0, 1, 2, 4, 8, 24), replicate = rep(1:2, each = 6))
  x <- edgeR::DGEList(counts, samples = samples, genes = data.frame(SYMBOL = paste0("s", 1:120)))
  expect_equal(as.matrix(quiet_course(x)), logged_counts(counts))
  x$samples$norm.factors <- rep(c(0.5, 2), 6)
  course <- quiet_course(x)
  sizes <- colSums(counts) * x$samples$norm.factors
  expect_equal(2^as.matrix(course) - 1, edgeR::cpm(x) * exp(mean(log(sizes))) / 1e6)
  expect_identical(as.matrix(quiet_course(x, counts = FALSE)), counts)
  voomed <- limma::voom(x)
  expect_identical(as.matrix(quiet_course(voomed)), voomed$E)
  for (course in list(course, quiet_course(voomed))) {
    expect_identical(sample_table(course)$time, samples$time)
    expect_length(course$conditions, 2L)
    expect_identical(gene_table(course)$symbol, x$genes$SYMBOL)
  }
  x$offset <- log(counts)
  expect_equal(max(apply(as.matrix(quiet_course(x)), 1, stats::sd)), 0)
  grouped <- edgeR::DGEList(counts, group = paste0(rep(c("wt.", "ko."), each = 6), 0:2, "h"))
  expect_identical(unname(quiet_course(grouped)$conditions), c("wt", "wt", "ko", "ko"))
  grouped$samples$group <- rep(c("wt", "ko"), each = 6)
  expect_refusal(time_course(grouped), "no_time", "group")
})

test_that("an object of an unknown class is refused", {
  x <- named_values()
  for (class in c("RGList", "assay_set")) {
    expect_refusal(time_course(structure(list(R = x, G = x), class = class)), "argument", class)
  }
})

test_that("DESeq2's size factors and lengths are used as DESeq2 uses them", {
  skip_unless_slow()
  skip_if_not_installed("DESeq2")
  counts <- `storage.mode<-`(named_counts(), "integer")
  x <- DESeq2::DESeqDataSetFromMatrix(counts, data.frame(hour = 0:11), ~1)
  SummarizedExperiment::rowData(x)$symbol <- paste0("s", 1:120)
  expect_same <- function(x, normalised = x, ...) {
    expected <- log2(DESeq2::counts(normalised, normalized = TRUE) + 1)
    expect_equal(as.matrix(quiet_course(x)), expected, ...)
  }
  sized <- DESeq2::`sizeFactors<-`(x, value = 1:12 / 4)
  expect_same(sized)
  expect_same(sized[1:10, ])
  expect_identical(gene_table(quiet_course(sized))$symbol, paste0("s", 1:120))
  lengths <- 500 + 9 * (counts %% 100)
  expect_same(DESeq2::`normalizationFactors<-`(x, value = lengths / 900))
  estimates <- list(abundance = counts, counts = counts, length = lengths)
  estimates$countsFromAbundance <- "no"
  x <- suppressMessages(DESeq2::DESeqDataSetFromTximport(estimates, data.frame(hour = 0:11), ~1))
  expect_same(x, suppressMessages(DESeq2::estimateSizeFactors(x)), tolerance = 0.005)
  expect_equal(as.matrix(quiet_course(estimates)), as.matrix(quiet_course(x)))
})

test_that("a Seurat object is read by its normalised layer, else its counts", {
  skip_unless_slow()
  skip_if_not_installed("SeuratObject")
  counts <- named_counts(paste0("c", 1:150))
  cells <- data.frame(day = rep(c(0, 2, 5), each = 50), stim = c("no", "yes"))
  rownames(cells) <- colnames(counts)
  x <- SeuratObject::CreateSeuratObject(counts, meta.data = cells)
  course <- quiet_course(x)
  expect_identical(sample_table(course)$time, rep(c(0, 2, 5), 2))
  pooled <- t(rowsum(t(counts), paste(cells$stim, cells$day)))
  expect_equal(unname(as.matrix(course)), unname(logged_counts(pooled)))
  x <- SeuratObject::SetAssayData(x, "data", new.data = log1p(counts))
  x$pseudotime <- 150:1
  first <- as.matrix(quiet_course(x, bins = 3))[, 1]
  expect_equal(first, rowMeans(log1p(counts)[, seq(101, 149, 2)]))
})

test_that("samples that Seurat 5 keeps in layers of their own are read whole", {
  # Loading the package only to learn its version would take seconds.
  skip_if(system.file(package = "SeuratObject") == "" || packageVersion("SeuratObject") < "5.0.0")
  counts <- named_counts(paste0("c", 1:150))
  cells <- data.frame(day = rep(c(0, 2, 5), 50), row.names = colnames(counts))
  seurat <- function(days, layers) {
    values <- list(counts = counts, data = log1p(counts))[layers]
    values <- lapply(values, function(x) Matrix::Matrix(x[, cells$day %in% days], sparse = TRUE))
    assay <- do.call(SeuratObject::CreateAssay5Object, values)
    SeuratObject::CreateSeuratObject(assay, meta.data = cells[colnames(assay), , drop = FALSE])
  }
  # Seurat warns of an assay without counts.
  merged <- function(a, b) merge(suppressWarnings(seurat(0, a)), seurat(c(2, 5), b))
  values <- function(x) unname(as.matrix(quiet_course(x)))
  both <- c("counts", "data")
  pooled <- unname(logged_counts(t(rowsum(t(counts), cells$day))))
  means <- unname(t(rowsum(t(log1p(counts)), cells$day))) / 50
  expect_equal(values(merged("counts", "counts")), pooled)
  expect_equal(values(merged(both, both)), means)
  expect_equal(values(merged(both, "counts")), pooled)
  expect_equal(values(merged("data", both)), means)
  expect_refusal(time_course(merged("data", "counts")), "samples", "NormalizeData")
})

test_that("the list from Rsubread's featureCounts() keeps its annotation", {
  counts <- named_counts(paste0("wt_", 0:5, "h"))
  files <- paste0(colnames(counts), ".sorted.bam")
  course <- quiet_course(list(
    counts = `colnames<-`(counts, files), targets = files, stat = data.frame(Status = "Assigned"),
    annotation = data.frame(GeneID = rownames(counts), Length = seq_len(nrow(counts)))
  ))
  expect_equal(as.matrix(course), logged_counts(counts))
  expect_equal(gene_table(course)$Length, seq_len(nrow(counts)))
})
