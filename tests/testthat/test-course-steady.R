steady_course <- function(x = named_values(9L)) {
  sheet <- data.frame(
    sample = colnames(x), time = c(0:3, NA, 0:3, NA, NA, NA),
    strain = c(rep(c("wt", "ko"), each = 5), "wt", "other")
  )
  quiet_course(x, samples = sheet)
}

test_that("samples without a time are steady states, on the scale of the others", {
  counts <- named_counts()
  course <- steady_course(counts)
  expect_equal(as.matrix(course), logged_counts(counts)[, c(1:4, 6:9)])
  expect_equal(as.matrix(course, steady = TRUE), logged_counts(counts)[, c(5, 10:12)])
  expect_identical(sample_table(course, steady = TRUE)$condition, c("wt", "ko", "wt", "other"))
  expect_output(print(course), "Steady states: 4")
  expect_identical(dimnames(steady_values(course[2:1, condition = "wt"])), list(
    rownames(counts)[2:1], c("s5", "s11")
  ))
  expect_identical(ncol(steady_values(course[steady = FALSE])), 0L)
  expect_identical(nrow(sample_table(course[steady = FALSE], steady = TRUE)), 0L)
  for (again in list(quiet_course(course, replicates = "average"), quiet_course(course, 1:8))) {
    expect_identical(steady_values(again), steady_values(course))
  }
  course$steady$values <- course$steady$values[, -1]
  expect_refusal(as.matrix(course), "damaged")
})

test_that("a column of scores among the times is no steady state", {
  x <- cbind(named_values(30L, c("0h", "2h", "4h", "knockout")), score = (1:30) / 1000)
  expect_match(said_by(course <- time_course(x)), "no sample: score")
  expect_identical(colnames(steady_values(course)), "knockout")
})

test_that("names and values change as on a matrix, or the error says how", {
  course <- steady_course()
  x <- as.matrix(course)
  steady <- steady_values(course)
  changed <- log2(2 * course - rowMeans(x) + 10)
  expect_identical(as.matrix(changed), log2(2 * x - rowMeans(x) + 10))
  expect_identical(steady_values(changed), log2(2 * steady - rowMeans(x) + 10))
  expect_identical(course > 5, x > 5)
  expect_identical(t(course), t(x))
  expect_match(said_by(gapped <- log(course - min(x))), "made missing")
  expect_identical(which(is.na(as.matrix(gapped))), which.min(x))
  rownames(course) <- toupper(rownames(course))
  colnames(course)[1] <- "first"
  expect_identical(steady_values(course), `rownames<-`(steady, paste0("G", 1:9)))
  expect_identical(sample_table(course)$sample[1], "first")
  expect_refusal(rownames(course)[2] <- "G1", "duplicates", "rename_genes")
  expect_refusal(cumsum(course), "argument", "transform")
  expect_refusal(course - x, "argument", "transform")
  expect_refusal(course[1, 1] <- 0, "argument", "transform")
  values <- replace(as.matrix(course), 1, 0)
  edited <- quiet_course(values, samples = sample_table(course), counts = FALSE)
  expect_identical(list(as.matrix(edited), edited$conditions), list(values, course$conditions))
})

test_that("courses of format 1 are migrated, also inside networks", {
  stored <- readRDS(test_path("fixtures", "objects-format-1.rds"))
  for (old in c(list(stored$course), lapply(stored$networks, `[[`, "data"))) {
    expect_identical(old$format_version, 1L)
    new <- time_course(old)
    expect_identical(new$format_version, COURSE_FORMAT)
    expect_identical(unclass(new)[names(old)][-1], unclass(old)[-1])
    expect_identical(names(new), names(time_course(named_values())))
    expect_identical(dim(as.matrix(old, steady = TRUE)), c(nrow(old), 0L))
  }
  symbols <- stats::setNames(letters[1:4], rownames(stored$course))
  for (net in stored$networks) {
    expect_identical(check_network(net)$data$format_version, COURSE_FORMAT)
    annotated <- suppressMessages(annotate_genes(net, symbols))
    expect_identical(gene_table(annotated)$symbol, letters[1:4])
  }
  renamed <- rename_genes(suppressMessages(annotate_genes(stored$course, symbols)))
  expect_setequal(check_network(true_network(renamed))$genes, letters[1:4])
})
