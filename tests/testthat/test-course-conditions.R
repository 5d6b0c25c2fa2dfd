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

# Labels of two conditions, three replicates and four times, from a format with those three fields.
expect_replicated <- function(format, groups = c("WT", "KO"), who = 1:3, edit = identity) {
  labels <- edit(crossed(format, groups, who, c(0, 2, 6, 24)))
  design <- design_of(labels)
  expect_times(design, c(0, 2, 6, 24), length(groups) * length(who))
  found <- design$condition[match(labels, design$sample)]
  truth <- rep(seq_along(groups), each = 4L * length(who))
  expect_identical(match(found, unique(found)), truth, label = labels[1L])
}

test_that("what names a replicate may stand anywhere among the conditions' words", {
  for (format in c("%2$s_%1$s_%3$dh", "%s_%s_%dh", "%s_%s_leaf_%dh")) {
    for (who in list(paste0("tank", 1:3), c("cow104", "cow233", "cow517"), c(1043, 2210, 3377))) {
      expect_replicated(format, who = who)
    }
  }
  expect_replicated("%2$s_%1$s_Wk%3$d", who = c("01-001", "01-002", "02-001"))
  for (middle in list(paste0("_", 1:3), 1:3, c("_A", "_B"))) {
    design <- design_of(crossed("%s%s_%s_%dh", c("WT", "KO"), middle, c("LPS", "mock"), 0:2))
    expect_setequal(design$condition, crossed("%s_%s", c("WT", "KO"), c("LPS", "mock")))
  }
  expect_replicated("%s_%3$dh_%2$dAligned.sortedByCoord.out.bam")
})

test_that("the number of a gene, construct, dose or cell line counts no replicates", {
  pairs <- list(c("H1299", "H460"), c("IL6", "IL7"), c("IL-1", "IL-2"), c("sh1", "sh2"))
  for (groups in c(pairs, list(c("MOI_1", "MOI_2"), crossed("cry%d_%s", 1:2, c("dark", "red"))))) {
    expect_replicated("%s_%.0s%dh", groups, "")
    expect_replicated("%s_%3$dh_%2$d", groups)
  }
  for (alone in c("IFN", "drug", "siRNA", "BMP", "low_pH", "high_dose")) {
    for (who in list(1:2, c("A", "B"))) expect_replicated("%s_%3$dh_%2$s", alone, who)
  }
  lines <- crossed("line_%d_%s", 1:2, c("dry", "wet"))
  for (groups in list(c("Th1", "Th2"), c("vitamin_A", "vitamin_D"), lines)) {
    expect_replicated("%s_%.0s%dh", groups, "")
    expect_replicated("%2$s_%1$s_%3$dh", groups, c("m1", "m2"))
  }
  expect_replicated("%2$s_%1$s_%3$dh", c("OE1", "OE2", "WT"))
  for (groups in list(c("set1", "set2"), c("BR_1", "BR_10"), c("ATCC_25922", "ATCC_35218"))) {
    for (format in c("%s_%3$dh_%2$d", "%s_%3$dh_rep%2$d")) expect_replicated(format, groups)
  }
  expect_replicated("%s%d_%dh", c("Sham", "CCI"), c(2, 5))
})

test_that("batches, dates and the animals of each time part neither series nor conditions", {
  extras <- list(
    paste0("batch", 1:2), paste0("2021030", 1:4), rep(paste0("21030", 1:3), each = 4),
    paste0("run_", rep(1:2, each = 2))
  )
  for (extra in extras) {
    expect_replicated("%s_%3$dh_%2$d", edit = function(labels) paste0(extra, "_", labels))
    expect_replicated("%s_%3$dh_rep%2$d", edit = function(labels) paste0(labels, "_", extra))
  }
  expect_replicated("%s_%.0s%dh", who = letters[1:3], edit = \(x) paste0(x, "_mouse", 1:12))
  expect_replicated("%s_%.0s%dh", who = letters[1:3], edit = \(x) {
    paste0(substr(x, 1, 2), 1:24, substring(x, 3))
  })
})

test_that("a sample that was made again, or typed otherwise, stays in its series", {
  for (odd in c("WT_2h_rep2_redo", "WT_2h_rep2b", "WT_2h_R2", "WT_2h_2", "wt-2hr-rep02")) {
    expect_replicated("%s_%3$dh_rep%2$d", edit = function(labels) replace(labels, 6L, odd))
  }
  expect_replicated("%s_%3$dh_%2$d", edit = function(labels) sub("WT(.*3)$", "wt\\1", labels))
  labels <- crossed("%s_%dh_%d", c("WT", "KO"), c(0, 2, 6), 1:2)
  expect_setequal(design_of(c(labels, "WT_2h_2_redo"))$condition, c("WT", "KO"))
  other <- design_of(replace(labels, 4L, "DKO_2h_2"))
  expect_equal(other$time[other$series == "WT_2"], c(0, 6))
})

test_that("the word post names no condition, unless pre has times too", {
  for (after in c("Post%dh", "post_%dh", "%dh post-ex", "%dh_post_infection")) {
    design <- design_of(crossed("S0%d_%s", 1:3, c("Pre", sprintf(after, c(1, 4)))))
    expect_times(design, c(0, 1, 4), 3)
    expect_setequal(design$condition, "all")
  }
  expect_replicated("%s_%3$dh_%2$d", c("pre", "post"))
})

test_that("list elements of one time each are no series, though their names may hold conditions", {
  days <- c(0, 2, 8)
  tables <- lapply(rep(days, 2), function(day) named_values(2L, paste0("day", day, "_rep", 1:3)))
  expect_times(sample_table(quiet_course(tables[1:3])), days, 3)
  names(tables) <- crossed("%s_d%d", c("wt", "ko"), days)
  design <- sample_table(quiet_course(tables))
  expect_times(design, days, 6)
  expect_setequal(design$condition, c("wt", "ko"))
})

test_that("a sheet's measures of quality part no series", {
  withr::local_seed(1L)
  sheet <- expand.grid(copy = 1:3, time = c(0, 2, 6, 24), arm = c("placebo", "vaccine"))[-1L]
  sheet <- cbind(sample = paste0("s", 1:24), sheet, RIN = sample(c(70:85 / 10, 70:77 / 10)))
  design <- design_of(sheet$sample, samples = sheet)
  expect_times(design, c(0, 2, 6, 24), 6)
  expect_setequal(design$condition, c("placebo", "vaccine"))
  scattered <- cbind(sheet[-4L], rack = c(1:12, 4:12, 1:3))
  expect_refusal(design_of(sheet$sample, samples = scattered), "ambiguous", "rack")
})

test_that("letters count clutches and pools, but name drugs", {
  for (word in c("clutch", "pool_")) expect_replicated("%s_%s_%dh", who = paste0(word, c("A", "B")))
  expect_replicated("%s_%.0s%dh", c("drugA", "drugB"), "")
})

test_that("how samples were kept or measured is no condition beside a known one", {
  sheet <- expand.grid(copy = 1:3, time = c(0, 2, 6), dose_Gy = c(0, 2))[-1L]
  sheet$sample <- paste0("s", 1:18)
  extras <- list(list(cage = rep(1:2, 9)), list(scan_date = sprintf("2016-02-0%d", rep(1:3, 6))))
  for (extra in extras) {
    design <- design_of(sheet$sample, samples = cbind(sheet, extra))
    expect_times(design, c(0, 2, 6), 6)
    expect_setequal(design$condition, c("0", "2"))
  }
})

test_that("cages that animals were put in as they came make no series", {
  sheet <- data.frame(sample = paste0("L", 1:12), day = rep(c(0, 1, 3, 7), each = 3), cage = 1:4)
  expect_times(design_of(sheet$sample, samples = sheet), c(0, 1, 3, 7), 3)
})

test_that("a clinical trial's sheet gives its visits, subjects and arms", {
  sheet <- expand.grid(VISIT = c("Baseline", "Week 2", "Week 8"), USUBJID = paste0("A-0", 1:4))
  sheet <- cbind(sheet, ARM = gl(2, 6), AGE = rep(c(61, 45, 52, 70), each = 3), id = letters[1:12])
  design <- design_of(sheet$id, samples = sheet)
  expect_times(design, c(0, 2, 8), 4)
  expect_equal(design$condition, as.character(sheet$ARM))
})
