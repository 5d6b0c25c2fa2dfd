# Each label's time and condition, and the number of series.
reading_of <- function(labels, ...) {
  design <- design_of(labels, ...)
  rows <- match(labels, design$sample)
  list(design$time[rows], design$condition[rows], length(unique(design$series)))
}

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

test_that("each pattern that a question offers gives its reading", {
  first <- rep(1:2, each = 3)
  cases <- list(
    list(paste0("x_", first, "_", 1:3), rep(1:3, 2), first),
    list(paste0("day", first, "_", c(0, 6, 12), "h"), rep(c(0, 6, 12), 2), first),
    list(paste0("E", 2 * first + 12, "_", 1:3), rep(1:3, 2), 2 * first + 12),
    list(paste0(c("Heat", "Cold")[first], 1:3), rep(1:3, 2))
  )
  for (case in cases) {
    times <- lapply(offered_by(design_of(case[[1]])), function(offer) {
      do.call(reading_of, c(case[1], offer))[[1]]
    })
    expect_equal(times, case[-1], label = case[[1]][1])
  }
})

test_that("a pattern states the fields of the sample names", {
  sheet <- expand.grid(time = c("0", "30min", "2h"), flask = 1:2, strain = c("wt", "del_a"))
  labels <- with(sheet, paste0(strain, "_", time, "_", flask, "+run7"))
  design <- design_of(labels, pattern = "{strain}_{time}_{replicate}+{}")
  expect_identical(design$time, rep(c(0, 30, 120), 4))
  expect_identical(design$condition, rep(c("wt", "del_a"), each = 6))
  expect_equal(design$replicate, sheet$flask)
  design <- design_of(labels, pattern = "{line}_{time}_{flask}+run7")
  expect_identical(design$condition, rep(c("wt", "del_a"), each = 6))
  expect_identical(design_of(c("a14", "a-7", "a0"), pattern = "a{hour}")$time, c(-7, 0, 14))
  expect_refusal(design_of(labels, pattern = "{strain}-{time}"), "pattern", "wt_0_1")
  expect_refusal(design_of(labels, pattern = "time"), "argument", "pattern")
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

test_that("a time without a unit among others is not guessed", {
  labels <- c("0", "15", "30", "1h", "2h")
  expect_refusal(design_of(labels), "time", "15, 30")
  expect_refusal(design_of(letters[1:5], time = labels), "time", "15, 30")
  expect_equal(design_of(labels, time = c(0, 15, 30, 60, 120))$sample, labels)
})

test_that("times of day run past midnight in the order listed, or are asked about", {
  night <- c("20:00", "23:30", "02:00")
  expect_times(design_of(night), c(20, 23.5, 26), 1)
  for (spelt in list(make.names(night), sub(":", "h", night))) {
    expect_times(design_of(spelt), c(20, 23.5, 26), 1)
  }
  expect_refusal(design_of(crossed("day%d_%s", 1:2, c("08:00", "20:00"))), "ambiguous")
  days <- data.frame(sample = letters[1:6], day = rep(1:2, each = 3), time = c(0, 8, 16))
  expect_refusal(design_of(days$sample, samples = days), "ambiguous", "day, time")
  expect_times(design_of(rep(night, 2)), c(20, 23.5, 26), 2)
  expect_times(design_of(crossed("%s_%s_%d", c("wt", "ko"), night, 1:2)), c(20, 23.5, 26), 4)
  expect_times(design_of(letters[1:3], time = night), c(20, 23.5, 26), 1)
  expect_times(design_of(c("8am", "12 PM", "6:30 PM", "12am")), c(8, 12, 18.5, 24), 1)
  expect_times(design_of(c("12:00", "16:00", "08:00")), c(8, 12, 16), 1)
  expect_times(design_of(c("0:00", "48:00", "12:00")), c(0, 12, 48), 1)
  expect_refusal(design_of(sort(night)), "time", "midnight.*`time`")
  expect_identical(design_of(sort(night), time = c(26, 20, 23.5))$sample, night)
  day <- c("08:00", "14:00", "20:00", "02:00")
  expect_times(design_of(rep(day, each = 2)), c(8, 14, 20, 26), 2)
  expect_refusal(design_of(rep(day, 2)), "repeated_time", "different days")
  expect_times(design_of(rep(day, 2), series = rep(1:2, each = 4)), c(8, 14, 20, 26), 2)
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

test_that("hours that may be times of day are asked about", {
  for (hours in list(c("20h", "23h", "02h"), c("20h", "23h", "2h"), c("18h", "0h", "6h", "12h"))) {
    labels <- crossed("liver_%s_%d", hours, 1:2)
    expect_refusal(design_of(labels), "time", "midnight.*`time`")
    expect_refusal(design_of(letters[seq_along(hours)], time = hours), "time", "midnight")
    expect_times(design_of(labels, time = rep(seq_along(hours), each = 2)), seq_along(hours), 2)
  }
  for (hours in list(c("02", "20", "23"), c(18, 2, 6), c(12, 16, 20, 4, 8), c("12", "24", "06"))) {
    expect_times(design_of(paste0(hours, "h")), sort(as.numeric(hours)), 1)
  }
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

test_that("a point between a numbered name and its time is no decimal mark", {
  for (names in list(c("sh1", "sh2"), c("wt.1", "wt.2"), c("p53", "nf1"), c("ctrl", "sh1"))) {
    for (times in list(c(1, 4, 8), c(0, 14), c(15, 30), c(0, 1.5), c(0, 5, 25), 0:3 * 25)) {
      labels <- crossed("%s.%shr", names, times)
      expect_times(design_of(labels), times, 2)
      expect_times(design_of(crossed("%s.r%d", labels, 1:2)), times, 4)
    }
  }
  labels <- crossed("sh%d.%dhr", 1:3, c(1, 4, 8))
  for (lost in seq_along(labels)) {
    expect_equal(reading_of(labels[-lost])[-2], list(rep(c(1, 4, 8), 3)[-lost], 3L))
  }
})

test_that("decimal times stay whole, though their fractions come again", {
  courses <- list(
    c(0.5, 1, 1.5), c(10.5, 11.5, 12.5), c(0.5, 1.5), 2:7 / 2, 0:7 / 4, 28:35 / 4, 0:6 / 5,
    c(1.2, 2.4, 4.8), c(1, 1.2, 2, 2.2), c(1.33, 1.67, 2.33, 2.67), c(1.1, 1.3, 2.3, 4.1, 6.8)
  )
  for (times in courses) {
    for (form in c("wt.%sh", "E%s", "t%sh")) expect_times(design_of(sprintf(form, times)), times, 1)
    expect_times(design_of(crossed("%s.%sh.r%d", c("wt", "ko"), times, 1:2)), times, 4)
  }
  for (times in list(2:7 / 2, 4:11 / 4, c(0, 0.25, 0.5, 1, 2), c(1, 1.2, 2))) {
    expect_times(design_of(paste0("t", format(times), "h")), times, 1)
  }
})

test_that("half hours stay whole where read.csv() puts points between all fields", {
  times <- c(0, 0.5, 1, 1.5, 4)
  for (form in c("WT-%sh-%d", "%s hr %d", "WT %s h %d", "T%s-%d")) {
    expect_times(design_of(make.names(crossed(form, times, 1:3))), times, 3)
  }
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

test_that("a day before the start keeps its sign, and days within cycles are refused", {
  labels <- make.names(crossed("V10%d_D%d", 1:3, c(-7, 0, 1, 3)))
  expect_times(design_of(labels), c(-7, 0, 1, 3), 3)
  expect_refusal(design_of(crossed("PT%d_%s", 1:3, c("C1D1", "C1D8", "C2D1"))), "time", "cycle")
  expect_times(design_of(crossed("C%dD%d", 1:2, c(0, 1, 8))), c(0, 1, 8), 2)
  expect_refusal(design_of(paste0("Gy", c(0, 2, 4))), "ambiguous", "`pattern")
})

test_that("windows of time stand at their middles", {
  windows <- c("0-2", "2-4", "4-6", "6-10")
  for (labels in list(crossed("embryo_%sh_%d", windows, 1:2), crossed("%s hr %d", windows, 1:2))) {
    expect_times(design_of(labels), c(1, 3, 5, 8), 2)
    expect_times(design_of(make.names(labels)), c(1, 3, 5, 8), 2)
  }
  expect_times(design_of(letters[1:4], time = paste0(windows, "h")), c(1, 3, 5, 8), 1)
  expect_times(design_of(crossed("wt-%d-%dh", 1:2, 2:4)), 2:4, 2)
})

test_that("a time in words among numbered ones is asked for, and is no steady state", {
  for (word in c("Post", "recovery", "adult", "EOT")) {
    labels <- crossed("S0%d_%s", 1:2, c("Pre", word, "3h", "24h"))
    expect_refusal(design_of(labels), "time", paste0("S01_", word, ".*`time`"))
    expect_refusal(design_of(letters[1:8], time = labels), "time", word)
    expect_times(design_of(labels, time = rep(c(-1, 0, 3, 24), 2)), c(-1, 0, 3, 24), 2)
  }
  expect_times(design_of(c("0h", "3h", "24h", "final_score")), c(0, 3, 24), 1)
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

test_that("numbered samples take their times from a sheet, and dates are no plain numbers", {
  for (ids in list(1:6, 1041:1046, sprintf("0030161%05d", 1:6))) {
    for (time in list(list(period = c("2 hr", "8 hr", "24 hr")), list(age = c(2, 8, 24)))) {
      expect_times(design_of(ids, samples = data.frame(id = ids, time)), c(2, 8, 24), 2)
    }
  }
  expect_times(design_of(sprintf("0030161%05d", c(9, 2, 5))), 1:3, 1)
  dates <- c(20240130, 20240201, 20240301)
  expect_times(design_of(dates), c(0, 2, 31), 1)
  expect_times(design_of(letters[1:3], time = dates), c(0, 2, 31), 1)
  sheet <- data.frame(Probe = letters[1:6], Zeit_h = c(0, 2, 8), Replikat = rep(1:2, each = 3))
  expect_times(design_of(sheet$Probe, samples = sheet), c(0, 2, 8), 2)
})

test_that("repeated names that read.csv() made unique are replicates", {
  for (form in c("Day %d", "%d", "%d h", "wt day %d")) {
    labels <- make.names(rep(sprintf(form, c(0, 3, 6, 12)), each = 3), unique = TRUE)
    expect_times(design_of(labels), c(0, 3, 6, 12), 3)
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

test_that("a time's unit may stand in any column of units that holds such", {
  sheet <- data.frame(id = letters[1:3], treatment_duration = c(30, 2, 1), dose_unit = "uM")
  sheet$duration_unit <- c("min", "h", "day")
  expect_times(design_of(sheet$id, samples = sheet), c(30, 120, 1440), 1)
})

test_that("a column named after a unit and its starting point holds the times", {
  for (name in c("weeks_on_diet", "days_since_onset", "diff_day")) {
    sheet <- stats::setNames(data.frame(letters[1:6], c(0, 4, 12)), c("id", name))
    expect_times(design_of(sheet$id, samples = sheet), c(0, 4, 12), 2)
  }
})

test_that("the pattern that a question offers keeps replicates as replicates", {
  starts <- list(paste0("donor", 1:3), crossed("%s_rep%d", c("wt", "ko"), 1:2), c("wt", "ko"))
  for (start in starts) {
    labels <- crossed("%s_dex%d", start, c(0, 10, 100))
    design <- do.call(design_of, c(list(labels), offered_by(design_of(labels))[[1L]]))
    expect_times(design, c(0, 10, 100), length(start))
    plain <- design_of(sub("dex", "t", labels))
    expect_equal(match(design$condition, design$condition), match(plain$condition, plain$condition))
  }
})

test_that("read.csv()'s points between a name, a replicate and a time are no decimal marks", {
  for (names in list(c("wt", "ko"), c("A549", "MCF7"), c("E2", "DMSO"))) {
    for (format in c("%s.%d.%dh", "%s.%02d.%dh")) {
      design <- design_of(crossed(format, names, 1:3, c(0, 6, 12, 24)))
      expect_times(design, c(0, 6, 12, 24), 6)
      expect_setequal(design$condition, names)
    }
    halves <- c(0, 0.5, 1, 1.5, 2.5)
    expect_times(design_of(crossed("%s.%gh", names, halves)), halves, 2)
  }
})

test_that("weeks from W0 are times, and no part of a condition's name", {
  design <- design_of(crossed("Bio%d_%s_W%d", 1:2, c("msn2", "wt"), c(0, 2, 6)))
  expect_times(design, c(0, 2, 6), 4)
  expect_setequal(design$condition, c("msn2", "wt"))
})

test_that("the T of 3T3 and 4T1 is no time", {
  for (format in c("T%2$d_%1$s_%3$s", "%s_T%d_%s", "D%2$d.%1$s.%3$s")) {
    for (lines in list(c("3T3", "C2C12"), c("4T1", "EMT6"), c("3T3", "4T1"))) {
      design <- design_of(crossed(format, lines, c(0, 2, 8), c("A", "B")))
      expect_times(design, c(0, 2, 8), 4)
      expect_setequal(design$condition, lines)
    }
  }
  expect_times(design_of(crossed("%dT%d", 1:3, c(0, 2, 8))), c(0, 2, 8), 3)
})
