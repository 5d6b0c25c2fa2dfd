test_that("numbers that count donors, animals or lanes are not the time", {
  who <- rep(1:2, each = 3)
  time <- rep(c(0, 1, 3), 2)
  forms <- c(
    "donor%d_day%d", "Patient %d day %d", "pig%d_day_%d", "pig_%d_day_%d", "m%dd%d", "D%d_%dh",
    "day%2$d_donor%1$d", "%d_d%d", "rep%d.%dh", "%2$d min %1$d", "T47D_%2$dh_%1$d", "8wk_%d_%dh"
  )
  for (form in forms) {
    expect_equal(reading_of(sprintf(form, who, time))[-2], list(time, 2L), label = form)
  }
  expect_match(
    said_by(time_course(named_values(2L, sprintf("donor%d_day%d", who, time)))),
    "read as \"{replicate}_{time}\", with the times 0, 1, 3",
    fixed = TRUE
  )
  strain <- rep(c("wt", "ko"), each = 3)
  for (form in c("GSM%d_%s_%dh", "%2$s_%3$dh_S%1$d_L001", "S%d_%s_%d", "X7%dQ_%s_%dh")) {
    conditions <- reading_of(sprintf(form, 11:16, strain, time))
    expect_equal(conditions[-2], list(time, 2L), label = form)
    expect_true(all(startsWith(conditions[[2]], strain)), label = form)
  }
  labels <- sprintf("donor%d_%s_day%d", rep(who, 2), rep(c("ctrl", "lps"), each = 6), time)
  expect_equal(reading_of(labels), list(rep(time, 2), rep(c("ctrl", "lps"), each = 6), 4L))
})

test_that("replicate numbers never become times", {
  stage <- rep(c(14, 16, 18), each = 3)
  expect_equal(reading_of(paste0("E", stage, "_", 1:3)), list(stage, rep("all", 9), 3L))
  groups <- rep(c("Heat", "Cold"), each = 3)
  doses <- paste0(rep(c(1, 10, 100), each = 2), "mM_", 1:2)
  animals <- paste0(groups, c(7, 23, 45:48))
  for (labels in list(paste0(groups, "_", 1:3), paste0(groups, 1:6), animals, doses)) {
    expect_refusal(design_of(labels), "ambiguous", "`pattern = .*`time`.*`samples`")
  }
  for (marks in list(paste0("_rep", 1:3), c("_a", "_b", "_c"))) {
    expect_refusal(design_of(paste0(groups, marks)), "no_time", "`time`")
  }
  expect_refusal(design_of(c(paste0("ko", 1:4), paste0("run_", c(0, 50, 100)))), "ambiguous")
  expect_equal(reading_of(c("A1023", "A1007", "A1055"))[[1]], 1:3)
  labels <- paste0(groups, "_", 1:3)
  expect_equal(reading_of(labels, time = rep(0:1, each = 3))[[1]], rep(0:1, each = 3))
  expect_equal(reading_of(labels, series = groups)[[1]], rep(1:3, 2))
})

test_that("a baseline is time 0 of the one series that it can start", {
  expect_equal(reading_of(c("pre", "20m", "30m"))[[1]], c(0, 20, 30))
  expect_equal(design_of(letters[1:3], time = c("20m", "Pre", "1h"))$time, c(0, 20, 60))
  for (baseline in c("untreated", "ctrl", "pre-treatment")) {
    labels <- paste0(c(baseline, "lps_2h", "lps_4h"), "_", rep(1:2, each = 3))
    expect_equal(reading_of(labels)[-2], list(rep(c(0, 2, 4), 2), 2L), label = baseline)
  }
  course <- quiet_course(named_values(9L, c("control", "0h", "2h", "4h")))
  expect_identical(colnames(as.matrix(course, steady = TRUE)), "control")
  expect_identical(course$time_unit, "h")
})

test_that("doses are not taken for times unasked", {
  ladders <- list(c(0, 10, 100), c(0.1, 1, 10), c(1, 3, 10, 30), c(0, 50, 100, 150), c(0, 5, 25))
  for (doses in ladders) {
    for (labels in list(paste0("dex", doses), crossed("drug_%s_rep%d", doses, 1:2))) {
      offer <- offered_by(design_of(labels))[[1]]
      expect_setequal(design_of(labels, pattern = offer$pattern)$time, doses)
    }
    design <- design_of(crossed("drug_%s_%dh", doses, c(0, 2, 4)))
    expect_identical(unique(design$condition), paste0("drug_", doses))
    expect_times(design_of(paste0(doses, "min")), doses, 1)
  }
  for (times in list(c(0, 6, 24), c(0, 5, 10, 30), c(0, 1, 2, 4, 8, 16), c(0, 30, 60, 120))) {
    expect_times(design_of(paste0("wt_", times)), times, 1)
  }
})

test_that("a replicate that lacks a bare time is still a series", {
  design <- design_of(crossed("%s_%d_%d", c("wt", "ko"), c(0, 10, 30), 1:2)[-2])
  expect_identical(design$time[design$series == "wt_2"], c(10, 30))
})

test_that("what counts the replicates may stand first in a name", {
  conditions <- function(who) {
    unique(design_of(crossed("%s_%s_%dh", who, c("wt", "ko"), 0:2))$condition)
  }
  for (who in list(c("Pt3", "Pt8"), c("D1", "D2", "D3"), c("B1", "B2"), 1:2, c("A", "B"))) {
    expect_setequal(conditions(who), c("wt", "ko"))
  }
  for (who in list(c("D3", "D7"), c("C", "T"), c("M1", "M2"))) expect_length(conditions(who), 4L)
  labels <- crossed("B%d_%s_%dh", 1:2, c("wt", "ko"), 0:2)
  expect_match(said_by(time_course(named_values(2L, labels))), "Their conditions are wt, ko")
  expect_length(unique(design_of(labels, condition = substr(labels, 1, 5))$condition), 4L)
})

test_that("the letters of a group's name do not make its number a time", {
  times <- c(0, 3, 7)
  for (groups in list(c("MCF7", "T47D"), c("mock", "H1N1", "H5N1"), c("C", "T"))) {
    for (form in c("%s_%d_rep%d", "%s_D%d_%d", "%s %dh %d")) {
      labels <- crossed(form, groups, times, 1:2)[-3]
      time <- rep(times, each = 2, times = length(groups))[-3]
      expect_equal(reading_of(labels), list(time, rep(groups, each = 6)[-3], 2L * length(groups)))
    }
  }
  expect_times(design_of(make.names(crossed("wt-%d-%dh", 1:2, times))), times, 2)
})

test_that("round amounts of one substance are asked about, and those of a strain are times", {
  for (form in c("PEG%d_%d", "leaf_Cd%d_rep%d", "NaCl_%d_%d")) {
    labels <- crossed(form, c(0, 10, 20, 40), 1:2)
    offer <- rev(offered_by(design_of(labels)))[[1]]
    expect_times(design_of(labels, pattern = offer$pattern), c(0, 10, 20, 40), 2)
  }
  for (word in c("wt", "cdc15_", "P")) expect_times(design_of(paste0(word, 1:3 * 10)), 1:3 * 10, 1)
  for (times in list(c(0, 15, 30, 60), c(0, 6, 12), 0:9 * 5)) {
    expect_times(design_of(paste0("heat", times)), times, 1)
  }
  by_row <- data.frame(id = paste0("PEG", 0:3 * 10), t(named_values(5L, 1:4)), row.names = NULL)
  expect_refusal(time_course(by_row), "ambiguous", "pattern")
})

test_that("a word that ends every name hides no replicate, unless it is a unit", {
  labels <- crossed("%s_%dh_%d", c("WT", "KO"), c(0, 2, 6), 1:2)
  for (ending in c("_sorted", ".dedup", "_liver", "_gene_abund", "_counts", ".CEL")) {
    expect_setequal(design_of(paste0(labels, ending))$condition, c("WT", "KO"))
  }
  for (unit in c("_uM", "_moi", "_ng_ml", "_percent")) {
    expect_length(unique(design_of(paste0(labels, unit))$condition), 4L)
  }
})

test_that("W is a week beside a baseline visit", {
  labels <- crossed("PT00%d_%s", 1:4, c("BL", "W2", "W4", "W12"))
  expect_times(design_of(labels), c(0, 2, 4, 12), 4)
  expect_times(design_of(labels, pattern = "{patient}_{time}"), c(0, 2, 4, 12), 4)
})

test_that("round amounts after an element's letter are asked about", {
  labels <- crossed("N%d_%d", c(0, 15, 30), 1:2)
  offer <- rev(offered_by(design_of(labels)))[[1]]
  expect_times(design_of(labels, pattern = offer$pattern), c(0, 15, 30), 2)
})

test_that("a time may be the first number of labels that differ in how many they have", {
  for (word in c("DIV", "E")) {
    design <- design_of(crossed("%s%d_%s_n%d", word, c(3, 7, 14), c("shScr", "shMecp2"), 1:2))
    expect_times(design, c(3, 7, 14), 4)
  }
})

test_that("a matrix with its samples in rows is asked about, and genes' IDs are no times", {
  values <- named_values(9L, crossed("fruit_%dDPA_%d", c(5, 10, 20), 1:2))
  rownames(values) <- paste0("Solyc01g", 10020 + 9000 * 0:8)
  offer <- offered_by(time_course(t(values)))[[1L]]
  expect_identical(quiet_course(t(values), genes_in = offer$genes_in), quiet_course(values))
  expect_equal(sample_table(quiet_course(t(values), genes_in = "rows"))$time, 1:9)
})

test_that("a cell line that starts with the letter of a unit is no time", {
  for (lines in list(c("A549", "H460"), c("T84", "HT29"), c("H460", "H1299"))) {
    for (form in c("%s_D%d_%d", "D%2$d_%1$s_%3$d")) {
      design <- design_of(crossed(form, lines, c(0, 3, 7), 1:2))
      expect_times(design, c(0, 3, 7), 4)
      expect_setequal(design$condition, lines)
    }
  }
})

test_that("a mutant's name, and a count that runs through the conditions, are no times", {
  expect_times(design_of(crossed("%s_t%03d", c("BY4741", "msn2d"), c(0, 5, 15))), c(0, 5, 15), 2)
  for (format in c("%s_%d_r%d", "%1$s_r%3$d_%2$d")) {
    for (times in list(c(0, 15, 60), c(1, 3, 7, 14))) {
      expect_times(design_of(crossed(format, c("wt", "hog1d"), times, 1:2)), times, 4)
    }
  }
  expect_times(design_of(crossed("%s_%d", c("T0", "2h", "6h"), 0:2)), c(0, 2, 6), 3)
  sheet <- data.frame(id = sprintf("H%02d", 1:6), jour = 0:2, condition = gl(2, 3))
  expect_refusal(design_of(sheet$id, samples = sheet), "no_time", "`time`.*jour")
  expect_times(design_of(sheet$id, samples = sheet, time = "jour"), 0:2, 2)
})

test_that("weeks from W0 are times, and no part of a condition's name", {
  design <- design_of(crossed("Bio%d_%s_W%d", 1:2, c("msn2", "wt"), c(0, 2, 6)))
  expect_times(design, c(0, 2, 6), 4)
  expect_setequal(design$condition, c("msn2", "wt"))
})

test_that("the T of 3T3 and 4T1 is no time", {
  for (format in c("T%2$d_%1$s_%3$s", "%s_T%d_%s", "D%2$d_%1$s_%3$s", "D%2$d.%1$s.%3$s")) {
    for (lines in list(c("3T3", "C2C12"), c("4T1", "EMT6"), c("3T3", "4T1"))) {
      design <- design_of(crossed(format, lines, c(0, 2, 8), c("A", "B")))
      expect_times(design, c(0, 2, 8), 4)
      expect_setequal(design$condition, lines)
    }
  }
  expect_times(design_of(crossed("%dT%d", 1:3, c(0, 2, 8))), c(0, 2, 8), 3)
})
