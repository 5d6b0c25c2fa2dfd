test_that("times and series are read from sample names", {
  expect_times <- function(labels, time, series = 1L) {
    design <- design_of(labels)
    expect_equal(design$time[match(make.unique(labels), design$sample)], time, label = labels[2])
    expect_length(unique(design$series), series)
  }
  expect_times(c("T1", "T10", "T2"), c(1, 10, 2))
  expect_times(c("-10", "0", "2.5"), c(-10, 0, 2.5))
  expect_times(c("t-10", "t0", "t10"), c(-10, 0, 10))
  expect_times(c("T-0", "T-10", "T-20"), c(0, 10, 20))
  expect_times(c("-2h", "0h", "2h"), c(-2, 0, 2))
  expect_times(c("0", "30min", "2\u00a0h", "1d"), c(0, 30, 120, 1440))
  expect_times(c("0h", "0,5h", "1.5H"), c(0, 0.5, 1.5))
  expect_times(c("Day 1", "day_3", "D7"), c(1, 3, 7))
  expect_times(c("1h30m", "0h", "45m"), c(90, 0, 45))
  expect_times(c("1h", "baseline", "2h"), c(1, 0, 2))
  expect_times(paste0("t", rep(c(0, 6, 24), each = 2), c("a", "b")), rep(c(0, 6, 24), each = 2), 2L)
  expect_times(c("0:00", "0:30", "1:15"), c(0, 0.5, 1.25))
  expect_times(c("2024-01-31", "2024-02-01", "2024-02-03"), c(0, 1, 3))
  expect_times(c("alpha14", "alpha0", "alpha7"), c(14, 0, 7))
  expect_times(c("E9.5", "E10.5", "E11.5"), c(9.5, 10.5, 11.5))
  expect_times(c("S7_4h", "S8_0h", "S9_2h"), c(4, 0, 2))
  expect_times(c("T47D_0h", "T47D_2h", "T47D_4h"), c(0, 2, 4))
  six <- c(0, 5, 10, 0, 5, 10)
  expect_times(c("X0", "X5", "X10", "X0.1", "X5.1", "X10.1"), six, 2L)
  expect_times(as.character(six), six, 2L)
  pair <- rep(1:2, each = 3)
  forms <- c(
    "t%2$d_rep%1$d", "r%d_%d", "%2$dh.%1$d", "wt_%2$d_%1$d", "s%dt%d", "cdc%d.%d", "H%d-%dh",
    "T%2$d.%1$d"
  )
  for (form in forms) expect_times(sprintf(form, pair, six), six, 2L)
  expect_times(c("GSM9", "GSM3", "GSM5"), 1:3)
  expect_times(c("Glc", "Gal0", "C20", "C40", "C60"), 1:5)
  expect_refusal(design_of(paste0("x_", pair, "_", 1:3)), "ambiguous", "`time`")
})

test_that("several courses in a header are never joined", {
  labels <- c("cln3-1", "cln3-2", paste0("alpha", c(0, 7, 14)), paste0("cdc15_", c(20, 30, 50)))
  expect_match(said_by(course <- time_course(named_values(2L, labels))), "cln3-1, cln3-2")
  expect_identical(course$conditions, c(alpha = "alpha", cdc15 = "cdc15"))
})

test_that("a sheet gives conditions and replicates, whatever the order of the columns", {
  data <- two_by_two()
  shuffled <- data$values[, withr::with_seed(1, sample(24))]
  for (series in list(NULL, c("strain", "rep"), c("rep", "strain"))) {
    course <- quiet_course(shuffled, series = series, samples = data$sheet)
    expect_identical(nrow(transitions(course)), 20L)
    expect_identical(sort(unname(course$conditions)), c("ko", "ko", "wt", "wt"))
    design <- sample_table(course)
    expect_equal(design$time, data$sheet$hour[match(design$sample, data$sheet$id)])
    expect_identical(as.matrix(course), data$values[, design$sample])
  }
  means <- (data$values[, 1:6] + data$values[, 7:12]) / 2
  for (averaged in list(
    quiet_course(shuffled, samples = data$sheet, replicates = "average"),
    quiet_course(shuffled, "hour", "strain", samples = data$sheet, replicates = "average"),
    quiet_course(course, replicates = "average")
  )) {
    expect_identical(nrow(transitions(averaged)), 10L)
    expect_equal(as.matrix(averaged[series = "wt"]), means, ignore_attr = TRUE)
  }
  expect_refusal(time_course(shuffled, "hour", "rep", samples = data$sheet), "repeated_time")
  averaged <- quiet_course(shuffled, "hour", "rep", samples = data$sheet, replicates = "average")
  expect_setequal(averaged$conditions, c("wt", "ko"))
})

test_that("conditions follow the argument, the columns or the series' names", {
  data <- two_by_two()
  conditions <- function(...) unname(quiet_course(data$values, ...)$conditions)
  named <- function(...) conditions(series = rep(c(...), each = 6))
  expected <- c("wt", "wt", "ko", "ko")
  expect_identical(named("wt_rep1", "wt_rep2", "ko_rep1", "ko_rep2"), expected)
  expect_identical(named("wt1", "wt2", "ko1", "ko2"), expected)
  expect_identical(named(1, 2, 3, 4), rep("all", 4))
  expect_identical(named("alpha", "cdc15", "cdc28", "elu"), c("alpha", "cdc15", "cdc28", "elu"))
  expect_identical(conditions(series = rep(1:4, each = 6), condition = data$sheet$strain), expected)
  names(data$sheet)[2:3] <- c("flask", "line")
  expect_identical(conditions(series = c("line", "flask"), samples = data$sheet), expected)
  expect_identical(conditions(series = c("flask", "line"), samples = data$sheet), expected)
  expect_identical(conditions(condition = "line", samples = data$sheet), expected)
})

test_that("repeated times become replicates aloud, or are refused", {
  x <- named_values(3L, paste0("s", 1:8))
  time <- c(0, 0, 0, 1, 1, 1, 2, 2)
  said <- said_by(course <- time_course(x, time))
  expect_match(said, "3 series were told apart")
  expect_match(said, "Only 5 transitions")
  expect_identical(colnames(course), paste0("s", c(1, 4, 7, 2, 5, 8, 3, 6)))
  expect_identical(ncol(quiet_course(x, time, replicates = "average")), 3L)
  expect_refusal(time_course(x, c(0, 0, 2, 1, 0, 2, 1, 1)), "repeated_time", "series")
  expect_match(said_by(time_course(x, rep(0:3, 2))), "2 series")
})

test_that("a sheet is matched by name, and what does not match is named", {
  x <- named_values(3L, c("T1", "T10", "T2", "T3", "T4"))
  sheet <- data.frame(sample = c("T10", "T4", "T3", "T2", "T1"), time = c(8, 4, 2, 1, 0))
  expect_match(said_by(course <- time_course(x, samples = sheet)), "uneven, from 1 to 4")
  expect_identical(colnames(course), rev(sheet$sample))
  by_row_name <- data.frame(Time = sheet$time, row.names = tolower(sheet$sample))
  expect_identical(quiet_course(x, samples = by_row_name)$samples, course$samples)
  expect_match(said_by(time_course(x, samples = sheet[-1, ])), "not in the sample sheet: T10")
  expect_match(said_by(time_course(x[, -1], samples = sheet)), "not in the data: T1\\.")
  expect_refusal(time_course(x, samples = sheet[c(1:5, 1), ]), "samples", "T10")
  expect_refusal(time_course(unname(x), samples = sheet), "samples", "no names")
  expect_refusal(time_course(x, samples = cbind(sheet, Time = 5:1 %/% 2)), "ambiguous", "`time`")
  sheet$sample[2] <- "T44"
  expect_refusal(time_course(x, samples = sheet), "samples", "sheet: T44.*data: T4")
})

test_that("times may be factors, dates or labels, but not words", {
  labels <- c("a", "b", "c")
  expect_identical(design_of(labels, time = factor(c("10", "5", "120")))$time, c(5, 10, 120))
  expect_identical(design_of(labels, time = as.Date("2024-01-01") + 0:2)$time, c(0, 1, 2))
  stages <- ordered(c("late", "early", "mid"), c("early", "mid", "late"))
  expect_identical(design_of(labels, time = stages)$sample, c("b", "c", "a"))
  expect_refusal(design_of(labels, time = c("early", "2h", "4h")), "time", "early")
  expect_refusal(design_of(labels, time = sprintf("0%d.01.2024", 1:3)), "time", "2024-01-31")
  mixed <- data.frame(sample = labels, time = c(2, 30, 1), unit = c("h", "min", "hours"))
  expect_identical(design_of(labels, samples = mixed)$time, c(30, 60, 120))
  sheet <- data.frame(sample = labels, when = 1:3)
  expect_refusal(design_of(labels, samples = sheet), "no_time", "when")
  sheet <- data.frame(sample = letters[1:6], group = rep(c("a.0", "a.4", "a.8"), 2), rep = 1:2)
  expect_refusal(design_of(sheet$sample, samples = sheet), "no_time", "group")
})

test_that("a value per sample is not taken for column names where it repeats the header", {
  strain <- rep(c("wt", "ko"), each = 3L)
  values <- named_values(2L, strain)
  table <- data.frame(gene = rownames(values), values, check.names = FALSE, row.names = NULL)
  course <- quiet_course(table, series = strain)
  expect_identical(sample_table(course)$series, strain)
  expect_identical(unname(as.matrix(course)), unname(values))
  expect_identical(quiet_course(table, condition = strain)$conditions, c(wt = "wt", ko = "ko"))
})

test_that("the lanes of a library are added up", {
  libraries <- crossed("wt_%dh_r%d", c(0, 2, 4), 1:2)
  for (lane in c("%s_L00%d", "%s.lane%d")) {
    counts <- named_counts(crossed(lane, libraries, 1:2))
    sums <- `colnames<-`(counts[, c(TRUE, FALSE)] + counts[, c(FALSE, TRUE)], libraries)
    expect_match(said_by(course <- time_course(counts)), "lanes")
    expect_identical(as.matrix(course), as.matrix(quiet_course(sums)))
  }
  illumina <- crossed("%s_%dh_%d_S7_L00%d_R1_001", c("wt", "ko"), 0:2, 1:2, 1:2)
  expect_identical(design_of(illumina)$condition, rep(c("wt", "ko"), each = 6))
  sheet <- data.frame(sample = libraries, time = rep(c(0, 2, 4), each = 2), rep = 1:2)
  by_lane <- transform(sheet[rep(1:6, each = 2), ], sample = colnames(counts), lane = 1:2)
  for (samples in list(sheet, by_lane)) {
    expect_identical(as.matrix(quiet_course(counts, samples = samples)), as.matrix(course))
  }
  logs <- log2(counts)
  expect_equal(as.matrix(quiet_course(logs))[, 1], rowMeans(logs[, 1:2]))
  expect_length(quiet_course(counts, series = rep(1:4, 3))$conditions, 4L)
})

test_that("what may be lanes or replicates is asked about, and both answers work", {
  libraries <- crossed("%s_%dh", c("wt", "ko"), c(0, 2, 4))
  for (lane in c("%s_L%d", "%s.run%d")) {
    counts <- named_counts(crossed(lane, libraries, 1:2))
    sums <- `colnames<-`(counts[, c(TRUE, FALSE)] + counts[, c(FALSE, TRUE)], libraries)
    offers <- offered_by(time_course(counts))
    pooled <- quiet_course(counts, pattern = offers[[1]]$pattern)
    expect_identical(as.matrix(pooled), as.matrix(quiet_course(sums)))
    apart <- quiet_course(counts, pattern = offers[[2]]$pattern)
    expect_times(sample_table(apart), c(0, 2, 4), 4)
    expect_identical(unname(apart$conditions), rep(c("wt", "ko"), each = 2))
  }
  sheet <- data.frame(sample = colnames(counts), time = rep(0:2, each = 2), rep = 1:2)
  expect_times(design_of(sheet$sample, samples = sheet), 0:2, 4)
  expect_times(design_of(crossed("run%d_%dh", 1:2, 0:2)), 0:2, 2)
})

test_that("a column that sorts subjects into groups is asked about", {
  sheet <- data.frame(sample = paste0("s", 1:12), subject = rep(1:4, each = 3), day = 0:2)
  groups <- rep(c("a", "b"), each = 6)
  read <- function(table, ...) design_of(sheet$sample, samples = table, ...)
  trial <- cbind(sheet, cohort = groups)
  expect_refusal(read(trial), "ambiguous", "subject, cohort.*`series`.*`condition`")
  expect_identical(read(trial, condition = "cohort")$condition, groups)
  expect_identical(read(trial, series = "subject", condition = "cohort")$condition, groups)
  expect_identical(read(trial, series = "subject")$condition, rep("all", 12))
  described <- cbind(sheet, sex = groups, bmi = 20 + sheet$subject, rin = 7:8)
  expect_identical(read(described)$condition, rep("all", 12))
})

test_that("a baseline that conditions share starts each of their series", {
  treated <- crossed("%s_%dh_%d", c("LPS", "IFN"), c(1, 24), 1:2)
  for (start in c("untreated_%d", "ctrl_0h_%d", "0h_%d", "iPSC_0h_%d")) {
    x <- named_counts(c(sprintf(start, 1:2), treated))
    expect_match(said_by(course <- time_course(x)), "baseline")
    columns <- c(1, 3, 5, 2, 4, 6, 1, 7, 9, 2, 8, 10)
    expect_equal(c(as.matrix(course)), c(logged_counts(x)[, columns]))
    expect_identical(unname(course$conditions), rep(c("LPS", "IFN"), each = 2))
    expect_times(sample_table(course), c(0, 1, 24), 4)
  }
  sheet <- data.frame(
    sample = colnames(x), condition = rep(c("none", "LPS", "IFN"), c(2, 4, 4)),
    time = c(0, 0, 1, 1, 24, 24, 1, 1, 24, 24), donor = c("x", "y")
  )
  course <- quiet_course(x, samples = sheet)
  expect_times(sample_table(course), c(0, 1, 24), 4)
  expect_true(is_nested(course$samples$donor, series_number(course)))
  expect_times(sample_table(quiet_course(course, replicates = "average")), c(0, 1, 24), 2)
  expect_length(quiet_course(x, series = paste(sheet$condition, sheet$donor))$conditions, 6L)
})

test_that("a baseline starts only the series that it fits", {
  starts <- function(...) with(design_of(c(...)), sub("\\.\\d$", "", sample[!duplicated(series)]))
  strains <- crossed("%s_%s_%dh", c("wt", "ko"), c("flu", "rsv"), c(2, 4))
  expect_identical(starts("ko_0h", "wt_0h", strains), rep(c("wt_0h", "ko_0h"), each = 2))
  expect_identical(starts("DMSO_0h", "DMSO_4h", "dex_2h", "dex_4h"), rep("DMSO_0h", 2))
  once <- crossed("%s_4h_%d", c("a", "b"), 1:2)
  expect_identical(starts("veh_1", "veh_2", once), rep(c("veh_1", "veh_2"), 2))
  expect_identical(starts("wt_0h", "ko_2h", "ko_4h"), c("wt_0h", "ko_2h"))
  expect_identical(starts(crossed("wt_%dh", 0:2), "ko_1h", "ko_2h"), c("wt_0h", "ko_1h"))
  expect_identical(starts("mock_0m", "mock_61m", "flu_1m", "flu_59m"), c("mock_0m", "flu_1m"))
})
