test_that("two spellings of a label are one, unless they stand side by side", {
  data <- two_by_two()
  conditions <- function(strain, ...) {
    data$sheet$strain <- strain
    unname(quiet_course(data$values, samples = data$sheet, ...)$conditions)
  }
  typed <- list(rep(c("wt", "WT"), 6), rep(c("wt", "WT "), each = 6), c(rep("wt", 11), "Wt"))
  for (wild in typed) {
    strain <- c(wild, rep("ko", 12))
    expect_identical(conditions(strain), c("wt", "wt", "ko", "ko"))
    expect_identical(conditions(strain, series = c("strain", "rep")), c("wt", "wt", "ko", "ko"))
  }
  for (pair in list(c("AA", "Aa"), c("PHYB", "phyB"))) {
    expect_identical(conditions(rep(pair, each = 12)), rep(pair, each = 2))
  }
})

test_that("maSigPro's columns of 0 and 1 are conditions", {
  sheet <- data.frame(
    Time = rep(c(3, 9, 27), each = 2), Replicate = rep(1:6, each = 2), Control = rep(1:0, each = 6),
    Cold = rep(0:1, each = 6), row.names = paste0("s", 1:12)
  )
  x <- named_values()[, c(7, 2, 12, 3, 1, 9, 5, 11, 8, 4, 10, 6)]
  for (replicate in list(sheet$Replicate, 1:2)) {
    sheet$Replicate <- replicate
    design <- sample_table(quiet_course(x, samples = sheet))
    expect_identical(design$condition == "Cold", sheet[design$sample, "Cold"] == 1)
    expect_identical(rle(design$series)$lengths, rep(3L, 4))
  }
  shared <- data.frame(Time = c(0, 1, 2, 1, 2), A = c(1, 1, 1, 0, 0), B = c(1, 0, 0, 1, 1))
  course <- quiet_course(x, samples = cbind(shared, id = paste0("s", 1:5)))
  expect_identical(unname(as.matrix(course[condition = "B"])), unname(x[, c("s1", "s4", "s5")]))
})

test_that("columns of unknown names part series in one way, or are asked about", {
  data <- two_by_two()
  names(data$sheet)[2:3] <- c("flask", "inoculum")
  expect_length(quiet_course(data$values, samples = data$sheet)$conditions, 4L)
  unreplicated <- quiet_course(data$values, samples = data$sheet[-2])
  expect_identical(unname(unreplicated$conditions), c("wt", "wt", "ko", "ko"))
  data$sheet$lane <- rep(c(1, 2, 2, 1), each = 6)
  expect_refusal(time_course(data$values, samples = data$sheet), "ambiguous", "lane.*`series`")
  course <- quiet_course(data$values, series = c("inoculum", "flask"), samples = data$sheet)
  expect_identical(unname(course$conditions), c("wt", "wt", "ko", "ko"))
})

test_that("Inferelator's sheet gives series, forks and steady states", {
  sheet <- data.frame(
    isTs = c(FALSE, rep(TRUE, 5), FALSE), is1stLast = c("e", "l", "f", "m", "m", "l", "e"),
    prevCol = c(NA, "b", NA, "a", "a", "d", NA), del.t = c(NA, 20, NA, 10, 5, 5, NA),
    condName = c("wt", "c", "a", "b", "d", "e", "g1(-/-)")
  )
  x <- named_values(3L, sheet$condName)
  course <- quiet_course(x, samples = write_rows(sheet, withr::local_tempfile()))
  expect_identical(unname(as.matrix(course)), unname(x[, c("a", "b", "c", "a", "d", "e")]))
  expect_identical(sample_table(course)$time, c(0, 10, 30, 0, 5, 10))
  expect_identical(as.matrix(course, steady = TRUE), x[, c("wt", "g1(-/-)")])
  for (previous in c("typo", "c")) {
    sheet$prevCol[4] <- previous
    expect_refusal(time_course(x, samples = sheet), "samples", "c, b")
  }
})

test_that("a sheet is found in a workbook of several worksheets", {
  skip_if_not_installed("readxl")
  skip_if_not_installed("openxlsx")
  data <- two_by_two()
  expected <- as.matrix(quiet_course(data$values, samples = data$sheet))
  values <- data.frame(gene = rownames(data$values), data$values)
  file <- write_rows(values, withr::local_tempfile())
  book <- withr::local_tempfile(fileext = ".xlsx")
  openxlsx::write.xlsx(list(values = values, design = data$sheet), book)
  for (course in list(
    quiet_read(file, book), quiet_read(file, book, worksheet = "design"), quiet_read(book, book),
    quiet_read(book, book, worksheet = "values"), quiet_course(data$values, samples = book)
  )) {
    expect_equal(as.matrix(course), expected)
  }
  openxlsx::write.xlsx(list(values = values, old = data$sheet[1:6, ], new = data$sheet), book)
  expect_refusal(read_time_course(file, book), "ambiguous", "`worksheet`")
  expect_equal(as.matrix(quiet_read(file, book, worksheet = "new")), expected)
  expect_equal(as.matrix(quiet_read(book, book, worksheet = c("values", "new"))), expected)
})

test_that("a condition that changes along the series still tells them apart", {
  sheet <- data.frame(
    sample = paste0("s", 1:12), series = rep(paste0("run", 1:4), each = 3), time = 0:2,
    condition = c(rep(c("rest", "heat", "heat"), 2), rep(c("rest", "salt", "salt"), 2))
  )
  course <- quiet_course(named_values(), samples = sheet)
  expect_identical(unname(course$conditions), rep(c("rest to heat", "rest to salt"), each = 2))
})

test_that("what stays the same for a patient is no time of sampling", {
  patients <- data.frame(sample = paste0("s", 1:12), patient = rep(paste0("P", 1:4), each = 3L))
  for (trait in c("age", "disease_duration", "survival_time")) {
    sheet <- replace(patients, trait, rep(c(34, 51, 45, 60), each = 3L))
    for (time in c("study_day", "VisitDay", "visit")) {
      design <- design_of(sheet$sample, samples = replace(sheet, time, c(0, 2, 6)))
      expect_equal(split(design$time, design$series), rep(list(c(0, 2, 6)), 4), ignore_attr = TRUE)
    }
    sheet$draw <- c(0, 2, 6)
    expect_refusal(design_of(sheet$sample, samples = sheet), "no_time", "draw")
  }
  ageing <- data.frame(sample = patients$sample, mouse = 1:12, age = rep(c(3, 12, 24), each = 4L))
  expect_setequal(design_of(ageing$sample, samples = ageing)$time, c(3, 12, 24))
})

test_that("several worksheets are read like several files", {
  skip_if_not_installed("openxlsx")
  skip_if_not_installed("readxl")
  values <- named_values(3L, rep(c("0h", "2h", "6h"), 2L))
  table <- function(k) data.frame(gene = rownames(values), values[, k], check.names = FALSE)
  book <- withr::local_tempfile(fileext = ".xlsx")
  openxlsx::write.xlsx(list(wt = table(1:3), ko = table(4:6), old = table(3:1)), book)
  course <- quiet_read(book, worksheet = c("wt", "ko"))
  expect_equal(as.matrix(course), values, ignore_attr = TRUE)
  expect_equal(sample_table(course)$series, rep(c("wt", "ko"), each = 3L))
  expect_equal(quiet_read(c(wt = book, ko = book), worksheet = 1:2), course)
  expect_refusal(read_time_course(c(book, book), worksheet = 1:3), "argument", "worksheet")
})

test_that("another column with time in its name does not displace the week or the day", {
  sheet <- expand.grid(week = c(0, 1, 3), patient = paste0("P", 1:4))
  sheet$sample <- paste0("s", 1:12)
  sheet$time_to_progression <- rep(c(100, 20, 48, 210), each = 3L)
  expect_times(design_of(sheet$sample, samples = sheet), c(0, 1, 3), 4)
  expect_match(said_by(time_course(named_values(), samples = sheet)), "from column `week`")
  sheet$`Time of collection` <- sprintf("09:%02d", 10:21)
  expect_refusal(design_of(sheet$sample, samples = sheet), "ambiguous", "week, Time of collection")
})

test_that("what a sequencing archive adds to a sheet parts no series", {
  sheet <- expand.grid(time = c(0, 4, 24), n = 1:2, genotype = c("WT", "KO"))[-2L]
  sheet$sample <- paste0("s", 1:12)
  expected <- design_of(sheet$sample, samples = sheet)[1:4]
  odd <- list(c(1, 2, 2, 2, 2, 1), c(1, 1, 2, 2, 1, 1))
  run_table <- replace(sheet, c("AvgSpotLen", "DATASTORE provider"), odd)
  runs <- cbind(Run = paste0("SRR", 1:24), rbind(run_table, run_table), Bases = 1:24)
  files <- cbind(rbind(sheet, sheet), `Scan Name` = 1:24, `Comment[FASTQ_URI]` = 1:24)
  for (table in list(run_table, runs, files)) {
    expect_equal(design_of(sheet$sample, samples = table)[1:4], expected)
  }
  runs$time[24L] <- 48
  expect_refusal(design_of(sheet$sample, samples = runs), "samples", "more than once")
  unknown <- replace(sheet, c("hood", "rack"), odd)
  expect_refusal(design_of(sheet$sample, samples = unknown), "ambiguous", "`condition`")
  expect_equal(design_of(sheet$sample, samples = unknown, condition = "genotype")[1:4], expected)
})

test_that("SDRF's factors have their roles, and each time its own unit", {
  sheet <- data.frame(
    `Source Name` = paste0("s", 1:6), `Characteristics[age]` = 34, `Unit[time unit]` = "year",
    `Factor Value[genotype]` = rep(c("WT", "KO"), each = 3L), `Factor Value[time]` = c(0, 30, 2),
    `Unit[time unit]` = c("minute", "minute", "hour"), check.names = FALSE
  )
  design <- design_of(sheet[[1L]], samples = sheet)
  expect_times(design, c(0, 30, 120), 2)
  expect_setequal(design$condition, c("WT", "KO"))
})

test_that("a column of plain words is a condition, also beside a known one", {
  sheet <- expand.grid(time = 0:2, stress = c("none", "heat"), air = c("aerobic", "anaerobic"))
  sheet$sample <- paste0("s", 1:12)
  expect_length(unique(design_of(sheet$sample, samples = sheet)$condition), 4L)
  sheet$air <- rep(c("N61311", "N05261"), each = 6L)
  expect_length(unique(design_of(sheet$sample, samples = sheet)$condition), 2L)
})

test_that("a sheet may have the samples across its top, and their dates for times", {
  data <- two_by_two()
  cells <- t(as.matrix(data$sheet[c("id", "strain", "rep", "hour")]))
  file <- withr::local_tempfile(lines = join_cells(cbind(rownames(cells), cells)))
  design <- c("sample", "series", "condition", "time")
  expected <- sample_table(quiet_course(data$values, samples = data$sheet))[design]
  expect_equal(sample_table(quiet_course(data$values, samples = file))[design], expected)
  dated <- cbind(data$sheet[-1L], sampling_date = format(as.Date("2024-02-27") + data$sheet$hour))
  expect_equal(sample_table(quiet_course(data$values, samples = dated))[design], expected)
})
