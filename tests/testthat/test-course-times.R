test_that("a time without a unit among others is not guessed", {
  labels <- c("0", "15", "30", "1h", "2h")
  expect_refusal(design_of(labels), "time", "15, 30")
  expect_refusal(design_of(letters[1:5], time = labels), "time", "15, 30")
  expect_equal(design_of(labels, time = c(0, 15, 30, 60, 120))$sample, labels)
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
