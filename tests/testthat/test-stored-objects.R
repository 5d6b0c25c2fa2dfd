# The fixture was saved by version 0.1.0 and is never made again.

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
