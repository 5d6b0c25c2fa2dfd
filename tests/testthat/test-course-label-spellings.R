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

test_that("repeated names that read.csv() made unique are replicates", {
  for (form in c("Day %d", "%d", "%d h", "wt day %d")) {
    labels <- make.names(rep(sprintf(form, c(0, 3, 6, 12)), each = 3), unique = TRUE)
    expect_times(design_of(labels), c(0, 3, 6, 12), 3)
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
