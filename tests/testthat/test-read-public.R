# Genes (with those set aside), samples and series.
shape_of <- function(course) {
  c(length(union(rownames(course), course$record$gene)), ncol(course), length(course$conditions))
}

test_that("the public files open with the right shape", {
  shapes <- list(
    "dream4/insilico_size100_1_timeseries.tsv" = c(100, 210, 10),
    "dream3/InSilicoSize50-Ecoli1-trajectories.tsv" = c(50, 483, 23),
    "irma/ExpressionData_IRMA_1.csv" = c(5, 16, 1),
    "irma/irma_switch_off.tsv" = c(5, 21, 1),
    "sos/Exp1.txt" = c(8, 50, 1),
    "spellman/spellman.txt" = c(6178, 73, 4),
    "geo/GSE3431_series_matrix.txt" = c(9335, 36, 1),
    "rapamycin/timeSeries.tsv" = c(100, 582, 97),
    "beeline/dyn-LL-500-1/ExpressionData.csv" = c(18, 500, 1)
  )
  for (file in names(shapes)) {
    expect_equal(shape_of(quiet_read(shared_file(file))), shapes[[file]], label = file)
  }
  expect_equal(shape_of(quiet_read(shared_file("sos", sprintf("Exp%d.txt", 1:4)))), c(8, 200, 4))
  cells <- shared_file("beeline", "HSC-2000-1", c("ExpressionData.csv", "PseudoTime.csv"))
  expect_equal(shape_of(quiet_read(cells[1], cells[2]))[-2], c(11, 4))
  for (kind in c("knockouts", "wildtype")) {
    file <- shared_file("dream4", sprintf("insilico_size10_1_%s.tsv", kind))
    expect_refusal(read_time_course(file), "ambiguous", "Steady states")
  }
})

test_that("the public objects agree with their files", {
  skip_if_not_installed("Biobase")
  skip_if_not_installed("SummarizedExperiment")
  object <- function(...) get(load(shared_file(...)))
  files <- shared_file("fission", c("counts.tsv", "samples.tsv"))
  from_file <- quiet_read(files[1], files[2])
  from_object <- quiet_course(object("fission", "fission.RData"))
  expect_identical(as.matrix(from_object), as.matrix(from_file))
  expect_identical(unname(from_object$conditions), rep(c("wt", "mut"), each = 3))
  from_file <- quiet_read(shared_file("spellman", "spellman.txt"))
  from_object <- quiet_course(object("spellman", "yeastCC.rda"))
  expect_equal(unname(as.matrix(from_object)), unname(as.matrix(from_file)))
  expect_identical(sample_table(from_object)[2:3], sample_table(from_file)[2:3])
})
