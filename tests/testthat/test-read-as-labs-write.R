# Names, sheets and networks as labs and their tools write them.

test_that("times are read as file names spell them", {
  spellings <- list(
    list(c("0h", "0_5h", "1h", "1_5h", "2h"), c(0, 0.5, 1, 1.5, 2)),
    list(c("05h", "1h", "2h"), c(0.5, 1, 2)),
    list(c("00h", "05h", "10h"), c(0, 5, 10)),
    list(c("0h", "2h", "1d", "1d12h"), c(0, 2, 24, 36)),
    list(c("0min", "30min", "1h30", "2h"), c(0, 30, 90, 120)),
    list(c("minus30min", "0min", "30min"), c(-30, 0, 30)),
    list(c("4DAP", "8DAP", "12DAP"), c(4, 8, 12)),
    list(c("BL", "D1", "D7", "W2"), c(0, 1, 7, 14)),
    list(c("6months", "1year", "2years"), c(6, 12, 24)),
    list(c("2024-02-27", "2024-03-01", "2024-03-09"), c(0, 3, 11))
  )
  for (case in spellings) expect_times(design_of(crossed("wt_%s_%d", case[[1]], 1:2)), case[[2]], 2)
  expect_times(design_of(crossed("wt_%d_%dh", 1:2, c(0, 5, 10))), c(0, 5, 10), 2)
})

test_that("a letter that names a group or a replicate is no unit", {
  times <- c(0, 6, 24)
  for (form in c("%d%s", "T%d_%s", "%dh%s")) {
    expect_times(design_of(crossed(form, times, LETTERS[1:4])), times, 4)
  }
  expect_times(design_of(crossed("%s%dR%d", c("C", "T"), times, 1:2)), times, 4)
  expect_times(design_of(crossed("%s_d%d", c("2D", "3D"), times)), times, 2)
  expect_times(design_of(crossed("d%d_%s", 1:2, c("pre", "6h", "24h"))), times, 2)
  donors <- crossed("D%d_%d", 1:3, c(6, 24, 48))
  offers <- offered_by(design_of(donors))
  expect_length(offers, 2)
  expect_times(design_of(donors, pattern = offers[[2]]$pattern), c(6, 24, 48), 3)
})

test_that("serial numbers, lanes and barcodes part no series", {
  names <- crossed("%s_%dh_%d", c("wt", "ko"), c(0, 2, 4), 1:2)
  barcodes <- c("ACGTAC", "TTGACC", "GGCATT", "CATGAA")
  for (form in list(list(1:12, names), list(names, barcodes), list(names, paste0("L00", 1:3)))) {
    expect_times(design_of(paste(form[[1]], form[[2]], sep = "_")), c(0, 2, 4), 4)
  }
})

test_that("doses are conditions, and Roman numerals replicates", {
  conditions <- function(groups) unique(design_of(crossed("%s_%dh", groups, 0:2))$condition)
  for (groups in list(c("Th0", "Th17"), c("dex_1", "dex_10", "dex_100"), c("dose1", "dose2"))) {
    expect_identical(conditions(groups), groups)
  }
  expect_identical(conditions(c("I", "II", "III")), "all")
})

test_that("times on two clocks are refused, and the remedy works", {
  stages <- c("E14.5", "E18.5", "P0", "P7")
  expect_refusal(design_of(crossed("%s_rep%d", stages, 1:2)), "time", "conception")
  expect_refusal(design_of(paste0("s", 1:4), time = stages), "time", "conception")
  expect_identical(design_of(stages, time = ordered(stages, stages))$sample, stages)
  expect_refusal(design_of(c("1w", "2w", "1m", "3m")), "time", "1m, 3m")
})

test_that("sample sheets are read as pipelines and people keep them", {
  sheet <- data.frame(
    sample = paste0("K", 1:12), strain = rep(c("wild type", "ko"), each = 6),
    time = rep(c(0, 2, 6), each = 2), rep = 1:2
  )
  read <- function(table) design_of(sheet$sample, samples = table)
  design <- read(sheet)
  runs <- data.frame(sheet[c(1:12, 1:3), ], fastq_1 = paste0(1:15, ".fq.gz"), row.names = NULL)
  expect_identical(read(runs), design)
  expect_identical(read(transform(sheet, strain = replace(strain, 3:4, "wild-type"))), design)
  grouped <- transform(sheet, group = paste0(strain, "_", time, "h"), strain = NULL)
  expect_setequal(read(grouped[c(1, 9, 5, 7, 3, 11, 2 * 1:6), ])$condition, c("wild_type", "ko"))
  named <- function(name) stats::setNames(sheet, replace(names(sheet), 3, name))
  for (name in c("HoursPostInfection", "sampling day", "treatment_duration")) {
    expect_identical(read(named(name))$time, design$time)
  }
  expect_refusal(read(named("when")), "no_time", "when")
  expect_refusal(read(cbind(named("day"), processing_time = 21:32)), "ambiguous", "processing_time")
})

test_that("a second measure of each sample is no sample", {
  counts <- named_counts(crossed("%dh_%d", c(0, 2, 6), 1:2))
  beside <- function(first, second) {
    table <- data.frame(counts / 7.3, counts)
    names(table) <- c(paste0(colnames(counts), second), paste0(colnames(counts), first))
    unname(as.matrix(quiet_course(table)))
  }
  expected <- unname(as.matrix(quiet_course(counts)))
  expect_identical(beside("_count", "_fpkm"), expected)
  expect_identical(beside("_mean", "_sd"), expected)
  expect_identical(beside("", ".Detection.Pval"), expected)
})

test_that("folders named by numbers give the design, and BioMart's table the genes", {
  folder <- withr::local_tempdir()
  paths <- crossed("%d/%d", c(0, 1, 2, 7), 1:3)
  counts <- named_counts(paths)
  names <- sprintf("ENST%011d", 1:120)
  for (path in paths) {
    rows <- data.frame(Name = names, EffectiveLength = 800, TPM = 1, NumReads = counts[, path])
    write_rows(rows, folder, path, "quant.sf")
  }
  expect_times(sample_table(quiet_read(folder)), c(0, 1, 2, 7), 3)
  skip_if_not_installed("tximport")
  map <- data.frame(tx = names, tx_version = paste0(names, ".1"), gene_id = c("a", "b"))
  expect_identical(rownames(quiet_read(folder, tx2gene = map)), c("a", "b"))
})

test_that("an accent stored apart from its letter makes no second gene or sample", {
  genes <- c("caf\u00e9", "b", "cafe\u0301", "b", "caf\u00e9", "b")
  long <- data.frame(gene = genes, time = rep(0:2, each = 2), value = 1:6 + 0.5)
  expected <- matrix(long$value, 2, dimnames = list(genes[1:2], NULL))
  lines <- c("gene,time,value", do.call(paste, c(long, sep = ",")))
  for (course in list(quiet_course(long), read_lines_of(lines))) {
    expect_identical(`colnames<-`(as.matrix(course), NULL), expected)
  }
  values <- `rownames<-`(named_values(6L, 0:2), NULL)
  stacked <- data.frame(gene = genes, rep = rep(1:3, each = 2), values, check.names = FALSE)
  listed <- lapply(list(1:2, 3:4, 5:6), function(rows) `rownames<-`(values[rows, ], genes[rows]))
  for (x in list(stacked, listed)) {
    expect_identical(unname(as.matrix(quiet_course(x))[genes[1], ]), c(t(values[c(1, 3, 5), ])))
  }
  sheet <- data.frame(sample = paste0("caf\u00e9", letters[1:3]), time = c(4, 2, 0))
  expect_identical(design_of(paste0("cafe\u0301", letters[1:3]), samples = sheet)$time, c(0, 2, 4))
})

test_that("edges run from the regulator whatever its column is called", {
  edges <- function(...) suppressMessages(edges_in(...))
  for (header in c("Target.Locus,TF.Locus", "Name.Target,Name.TF", "downstream,upstream")) {
    expect_identical(edges(header, "B,A", "C,A"), c("A>B", "A>C"))
  }
  expect_identical(edges("A,7391,B,6277", "A,7391,C,1843", "D,4609,A,7391"), c("A>B", "A>C", "D>A"))
  expect_identical(edges("A,1,B", "B,-1,C"), c("A>B+", "B>C-"))
  expect_identical(edges("tf,target,sign", "A,B,act", "B,C,rep"), c("A>B+", "B>C-"))
  expect_refusal(edges("103,6416,A,B", "117,84665,C,D", "183,90,A,D"), "ambiguous", "columns")
  expect_identical(edges("A\tna\tB\tC", "B\t\tC", extension = ".gmt"), c("A>B", "A>C", "B>C"))
})

test_that("an assay may be a data frame, and cells may have their design in one label", {
  skip_if_not_installed("SingleCellExperiment")
  counts <- named_counts(crossed("%dh_%d", c(0, 2, 6), 1:2))
  framed <- SummarizedExperiment::SummarizedExperiment(list(counts = as.data.frame(counts)))
  expect_identical(as.matrix(quiet_course(framed)), as.matrix(quiet_course(counts)))
  cells <- SingleCellExperiment::SingleCellExperiment(
    list(logcounts = named_values(3L, paste0("cell", 1:300))),
    colData = list(orig.ident = rep(crossed("%s_day%d", c("wt", "ko"), c(0, 2, 5)), 50))
  )
  for (time in list(NULL, "orig.ident")) {
    design <- sample_table(quiet_course(cells, time))
    expect_times(design, c(0, 2, 5), 2)
    expect_identical(design$condition, rep(c("wt", "ko"), each = 3))
  }
})

test_that("one name over several columns of a gene is refused", {
  for (header in list(c("IL6", "", "TNF", ""), c("IL6", "", "", "TNF", "", ""))) {
    cells <- rbind(c("Time", header), cbind(c(0, 2, 6), named_values(3L, header)))
    expect_refusal(read_lines_of(join_cells(cells, ",")), "column", "one column")
  }
})

test_that("an array without row names is named by its probes", {
  skip_if_not_installed("limma")
  values <- `rownames<-`(named_values(3L, c("0h", "2h", "6h")), NULL)
  genes <- data.frame(Row = 1:3, probe_id = c("A_1", "A_2", "A_3"))
  course <- quiet_course(methods::new("EList", list(E = values, genes = genes)))
  expect_identical(rownames(course), genes$probe_id)
})
