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
