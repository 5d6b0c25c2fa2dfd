# The fixtures were saved by version 0.1.0 and are never made again.

test_that("objects of format 1 open whole", {
  stored <- readRDS(test_path("fixtures", "objects-format-1.rds"))
  expect_identical(dim(as.matrix(stored$course)), c(4L, 16L))
  expect_identical(sample_table(stored$course)$sample, colnames(stored$course))
  expect_s3_class(true_network(stored$course), "gene_network")
  expect_identical(nrow(as.data.frame(stored$clusters)), 4L)
  expect_identical(lapply(stored$networks, edge_list, all = TRUE), stored$edges)
  expect_equal(lapply(stored$networks, predict), stored$predictions)
  for (net in stored$networks) expect_identical(nrow(assess_dynamics(prune_network(net))), 4L)
})

test_that("a summary of release 0.1.0 prints its verdict, busiest genes and edges", {
  stored <- readRDS(test_path("fixtures", "summary-format-1.rds"))
  printed <- paste(capture.output(print(stored)), collapse = "\n")
  expect_match(printed, "9 edges between two genes beat chance", fixed = TRUE)
  expect_match(printed, "Most edges: G2 (5), G1 (4)", fixed = TRUE)
  expect_match(printed, "Best edges between two genes", fixed = TRUE)
})

# For each copy that the check lets through, the errors of `uses` that are not this package's.
stray_errors <- function(x, uses, whole = c("data", "truth", "clusters")) {
  copies <- Filter(passes_check, damaged_copies(x, whole))
  stray <- lapply(copies, function(copy) {
    unlist(lapply(uses, function(use) {
      tryCatch(
        {
          capture.output(suppressWarnings(suppressMessages(invisible(use(copy)))))
          NULL
        },
        tempoGRN_error = function(e) NULL, error = conditionMessage
      )
    }))
  })
  unlist(stray)
}

test_that("no damage to one part gets past the check and then breaks a reader", {
  stored <- readRDS(test_path("fixtures", "objects-format-1.rds"))
  readers <- list(summary, predict, cluster_members, prune_network)
  for (net in stored$networks) expect_null(stray_errors(net, readers))
  expect_null(stray_errors(stored$course, list(print, sample_table, quantize)))
  expect_null(stray_errors(stored$clusters, list(print, as.data.frame)))
  expect_null(stray_errors(summary(stored$networks$pgn), list(print), "settings"))
})

test_that("a refusal names the damaged part, at any depth", {
  net <- readRDS(test_path("fixtures", "objects-format-1.rds"))$networks$dbn
  copies <- damaged_copies(net)
  for (part in c("title", "details$scale$unit", "data$samples$time", "settings$calibrate")) {
    error <- expect_error(
      edge_list(copies[[paste0("$", part, " dropped")]]), class = "tempoGRN_error_damaged"
    )
    expect_match(conditionMessage(error), part, fixed = TRUE)
  }
  expect_refusal(edge_list(copies[["$edges$target shifted"]]), "damaged", "do not fit together")
  net$edges$sign[1L] <- 2L
  expect_refusal(edge_list(net), "damaged", "edges\\$sign")
  expect_refusal(edge_list(copies[["$data$format_version shifted"]]), "version", "format 1000001")
})

test_that("an analysis must hold the parts of each step that it does not list as left out", {
  analysis <- example_analysis()
  withr::local_dir(withr::local_tempdir())
  made <- names(Filter(Negate(is.null), unclass(analysis)))
  for (part in setdiff(made, c("prior", "candidates"))) {
    expect_refusal(write_report(`[[<-`(analysis, part, NULL), "report.html"), "damaged")
  }
})
