test_that("a data set takes its design from its subsets", {
  x <- geo_values()
  course <- read_lines_of(gds_lines(x))
  expect_identical(as.matrix(course), x[, c(2, 3, 1, 5, 6, 4)])
  expect_identical(sample_table(course)$time, rep(c(0, 30, 60), 2))
  expect_identical(unname(course$conditions), c("wild type", "mutant"))
  expect_identical(gene_table(course)$symbol, letters[1:4])
  expect_null(course$steady)
})

test_that("a subset without a description leaves the others in place", {
  lines <- gds_lines(geo_values())
  blank <- c("^SUBSET = GDS9_0", "!subset_sample_id = GSM1,GSM2", "!subset_type = agent")
  course <- expect_no_warning(read_lines_of(append(lines, blank, 3L)))
  expect_identical(sample_table(course), sample_table(read_lines_of(lines)))
})

test_that("a family file joins its samples' tables, and keeps its platform's", {
  x <- geo_values()
  withr::local_seed(1)
  lines <- gse_family_lines(x)
  course <- read_lines_of(lines)
  expect_identical(as.matrix(course)[rownames(x), ], replace(x, 24, NA))
  expect_identical(sample_table(course)$time, rep(c(0, 2, 8), 2))
  expect_identical(unname(course$conditions), c("none", "drug"))
  expect_identical(gene_labels(course, rownames(x)), LETTERS[1:4])
  expect_refusal(read_lines_of(utils::head(lines, -2L)), "file", "cut short")
  expect_refusal(read_lines_of(lines, "!Sample_platform_id = GPL2"), "file", "GPL1, GPL2")
  # RNA-seq has its values in another file.
  described <- text_file(grep("^[!^][A-Z]", lines, value = TRUE))
  expect_refusal(read_time_course(described), "empty", "supplementary")
})

test_that("a family's tables are whole beside a comment, and beside wider ones", {
  withr::local_seed(1)
  lines <- gse_family_lines(geo_values())
  expected <- read_lines_of(lines)
  commented <- append(lines, "# checked", match("!sample_table_begin", lines) + 2L)
  expect_identical(read_lines_of(commented), expected)
  wide <- sub("\t(P|ABS_CALL)\t", paste0(strrep("\t\\1", 9L), "\t"), lines[-(2:4)])
  expect_identical(read_lines_of(wide), expected)
})

test_that("a series matrix without values serves as the sheet of a table of counts", {
  x <- named_values(4L, c("b", "a", "c"))
  sheet <- text_file(join_cells(rbind(
    c("!Sample_title", "a", "b", "c"), c("!Sample_geo_accession", paste0("GSM", 1:3)),
    c("!Sample_characteristics_ch1", paste0("time: ", c(4, 0, 2), "h")),
    c("ID_REF", paste0("GSM", 1:3))
  )))
  expect_identical(as.matrix(quiet_course(x, samples = sheet)), x[, c("b", "c", "a")])
})
