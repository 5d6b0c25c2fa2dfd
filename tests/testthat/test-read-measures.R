samples <- crossed("%s_%dh_%d", c("WT", "KO"), c(0, 4, 24), 1:2)
values <- named_values(5L, samples)

beside <- function(names, own = values) {
  others <- named_values(5L, names) / 7
  quiet_course(data.frame(gene = rownames(own), others, own, check.names = FALSE))
}

test_that("statistics and second measures beside the samples are annotation", {
  others <- list(
    edger = c("logFC.4h", "logFC.24h", "logCPM", "F", "PValue", "FDR"),
    deseq = crossed("WT_%dh_vs_WT_0h_%s", c(4, 24), c("log2FoldChange", "padj")),
    limma = c("KO4hvsWT4h", "KO24hvsWT24h", "AveExpr", "t", "B", "P.Value"),
    sartools = paste0("norm.", samples), errors = paste0(samples, "_sd"),
    means = crossed("%s_%dh_mean", c("WT", "KO"), c(0, 4, 24))
  )
  for (names in others) {
    course <- beside(names)
    expect_equal(as.matrix(course), as.matrix(quiet_course(values)))
    expect_equal(course$conditions, quiet_course(values)$conditions)
    expect_null(course$steady)
    expect_equal(setdiff(names, names(gene_table(course))), character())
  }
  fpkm <- `colnames<-`(values, paste0("FPKM.", samples))
  expect_setequal(colnames(beside(paste0("cov.", samples), fpkm)), colnames(fpkm))
})

test_that("a condition that is spelt like a measure keeps its samples", {
  for (name in c("norm", "SD", "CoV", "TPM", "VS")) {
    expect_equal(ncol(beside(crossed("%s_%dh_%d", name, c(0, 4, 24), 1:2))), 18L)
  }
})

test_that("fold changes are the values where there are no others", {
  changes <- named_values(5L, c("0h", paste0("logFC_", c(2, 4, 8), "h")))
  expect_setequal(colnames(beside(paste0("padj_", c(2, 4, 8), "h"), changes)), colnames(changes))
})

test_that("Cuffdiff's bounds and status, and chromosomes with a letter, are no samples", {
  table <- data.frame(tracking_id = rownames(values), gene_chr = c(1:4, "X"))
  for (k in 1:3) {
    columns <- paste0("T", k, c("h_FPKM", "h_conf_lo", "h_conf_hi", "h_status"))
    table[columns] <- list(values[, k], 0, 9, "OK")
  }
  course <- quiet_read(write_rows(table, withr::local_tempfile()))
  expect_equal(as.matrix(course), values[, 1:3], ignore_attr = TRUE)
})

test_that("a long table's value is found among its statistics, or is a question", {
  long <- expand.grid(Target = c("IL6", "TNF"), time = c(0, 1, 4), genotype = c("WT", "KO"))
  wanted <- named_values(2L, 1:6)
  summary <- data.frame(long, n = 3, mean = c(wanted), sd = 0.3, se = 0.1)
  expect_equal(as.matrix(quiet_course(summary)), wanted, ignore_attr = TRUE)
  named <- data.frame(Well = 1:12, long[1L], Sample = paste0(long$genotype, "_", long$time, "h"))
  for (design in list(long, named)) {
    for (cycles in list(c("Cq", "Cq Mean"), c("Ct", "dCt", "ddCt"))) {
      table <- replace(design, cycles, lapply(seq_along(cycles), `*`, c(wanted)))
      expect_refusal(time_course(table), "ambiguous", "`value`")
      expect_equal(as.matrix(quiet_course(table, value = cycles[1L])), wanted, ignore_attr = TRUE)
    }
  }
})

test_that("a group's mean beside its replicates is no replicate", {
  groups <- crossed("%s_%dh", c("WT", "KO"), c(0, 4, 24))
  means <- round((values[, c(TRUE, FALSE)] + values[, c(FALSE, TRUE)]) / 2, 2)
  table <- data.frame(gene = rownames(values), values, `colnames<-`(means, groups))
  expect_equal(as.matrix(quiet_course(table)), as.matrix(quiet_course(values)))
  expect_true(all(groups %in% names(gene_table(quiet_course(table)))))
  repeated <- data.frame(gene = rownames(values), named_values(5L, rep(groups, each = 3)))
  expect_times(sample_table(quiet_course(repeated)), c(0, 4, 24), 6)
})

test_that("a melted table is long, whatever its columns of samples and values are called", {
  expected <- as.matrix(quiet_course(values))
  long <- data.frame(rownames(values), rep(samples, each = 5L), c(values))
  headers <- list(
    c("gene", "variable", "value"), c("gene", "name", "value"), c("Var1", "Var2", "value"),
    c("gene", "sample", "vst"), c("gene", "sample", "logcounts"), c("Assay", "sample", "NPX")
  )
  for (header in headers) {
    expect_equal(as.matrix(quiet_course(stats::setNames(long, header))), expected)
  }
  two <- stats::setNames(cbind(long, long[[3L]] / 2), c("gene", "sample", "vst", "rlog"))
  expect_refusal(time_course(two), "ambiguous", "`value`")
  expect_equal(as.matrix(quiet_course(two, value = "vst")), expected)
})

test_that("a t statistic is no time, and a rhythm's parameters are no samples", {
  for (names in list(c("t", "P.Value"), c("meta2d_period", "meta2d_phase", "JTK_amplitude"))) {
    expect_equal(as.matrix(beside(names)), as.matrix(quiet_course(values)))
    expect_null(beside(names)$steady)
  }
  contrasts <- named_values(5L, paste0(c(2, 6, 24), "h_vs_0h"))
  expect_equal(sample_table(quiet_course(contrasts))$time, c(2, 6, 24))
})

test_that("measures of the samples are no genes, though tomato's RIN is one", {
  values <- named_values(5L, paste0("s", 1:4))
  about <- cbind(time = c(0, 2, 4, 8), RIN = c(8.1, 9, 7.7, 10), total_reads = 2:5 * 1e7, OD600 = 1)
  across <- data.frame(sample = colnames(values), about, t(values), row.names = NULL)
  down <- data.frame(id = c(colnames(about), rownames(values)), rbind(t(about), values))
  for (table in list(across, `rownames<-`(down, NULL))) {
    expect_match(said_by(course <- time_course(table)), "sample data: RIN, total_reads, OD600")
    expect_equal(as.matrix(course), values)
    expect_equal(sample_table(course)$RIN, about[, "RIN"])
  }
  across$RIN <- c(8.13, 9.02, 7.75, 10.4)
  expect_identical(rownames(quiet_course(across)), c("RIN", rownames(values)))
})
