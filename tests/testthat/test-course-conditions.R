# Which series are replicates of one condition, by the names and sheets that labs write.

conditions_of <- function(design) as.vector(table(design$condition[design$time == 0]))

test_that("an ending that all names share makes no condition", {
  names <- crossed("%s_%dh_%d", c("wt", "ko"), c(0, 2, 6), 1:3)
  for (ending in c("_R1_001", " (GE) - Total counts", "/ reads")) {
    design <- design_of(paste0(names, ending))
    expect_times(design, c(0, 2, 6), 6)
    expect_equal(conditions_of(design), c(3, 3))
  }
  expect_equal(conditions_of(design_of(crossed("%dh_%d_uM", c(0, 2, 6), 1:3))), c(1, 1, 1))
})

test_that("a letter before a time with a unit names a condition", {
  design <- design_of(crossed("%s_%dh_%d", c("C", "T"), c(0, 2, 6), 1:2))
  expect_times(design, c(0, 2, 6), 4)
  expect_setequal(design$condition, c("C", "T"))
  expect_times(design_of(crossed("Bmal1_ZT%d_%d", c(0, 4, 8), 1:2)), c(0, 4, 8), 2)
  expect_times(design_of(crossed("%s_%d", c("uninjured", "1dpi", "3dpi"), 1:2)), c(0, 1, 3), 2)
})

test_that("an unknown column is a condition only if it makes even groups", {
  sheet <- data.frame(sample = paste0("s", 1:18), time = rep(c(0, 2, 6), each = 6))
  read <- function(..., condition = NULL) {
    design_of(sheet$sample, samples = data.frame(sheet, ...), condition = condition)
  }
  expect_equal(conditions_of(read(diet = c("chow", "fat"))), c(3, 3))
  uneven <- c("a", "a", "a", "a", "b", "b", "a", "b", "b", "b", "b", "b", rep(c("a", "b"), 3))
  expect_refusal(read(pool = uneven), "ambiguous", "pool")
  expect_equal(conditions_of(read(pool = uneven, condition = "pool")), c(4, 2))
  expect_refusal(read(cage = c("left", "right")), "ambiguous", "cage")
  expect_equal(conditions_of(read(cage = c("left", "right"), condition = rep("all", 18))), 6)
})

test_that("names that repeat at every time are the series", {
  design <- design_of(rep(c("wt", "ko"), 3), time = rep(c(0, 2, 6), each = 2))
  expect_times(design, c(0, 2, 6), 2)
  expect_setequal(design$condition, c("wt", "ko"))
})

test_that("a count of the time points gives way to their hours", {
  sheet <- data.frame(sample = paste0("s", 1:8), hours = c(0, 2, 8, 24), rep = rep(1:2, each = 4))
  for (points in list(paste0("T", 1:4), 0:3)) {
    design <- design_of(sheet$sample, samples = cbind(sheet, timepoint = points))
    expect_times(design, c(0, 2, 8, 24), 2)
  }
  minutes <- cbind(sheet, time = 60 * sheet$hours)
  expect_times(design_of(sheet$sample, samples = minutes), c(0, 120, 480, 1440), 2)
})

test_that("a word's numbers count replicates, unless they all skip", {
  read <- function(names) design_of(crossed("%s_%dh", names, c(0, 2, 6)))
  for (names in list(c("IL2", "IL7", "IL15"), c("HCT116", "HCT8"), c("BMP2", "BMP4"))) {
    expect_setequal(read(names)$condition, names)
  }
  for (names in list(c("WT1", "WT3"), c("HD12", "HD27"), c("HV03", "HV07"), c("Col1", "Col2"))) {
    expect_equal(conditions_of(read(names)), 2)
  }
  expect_match(said_by(time_course(named_values(2L, crossed("Col%d_%dh", 1:2, 0:2)))), "replicates")
})

test_that("the samples before a stimulus start the series of those after it", {
  design <- design_of(crossed("%s_%s", c("S01", "S02"), c("Pre", "1hPost", "4hPost")))
  expect_times(design, c(0, 1, 4), 2)
  sheet <- data.frame(
    sample = paste0("s", 1:12), day = c(0, 3, 7), participant_id = rep(paste0("P", 1:4), each = 3),
    sex = rep(c("F", "M"), each = 6)
  )
  expect_times(design_of(sheet$sample, samples = sheet), c(0, 3, 7), 4)
})
