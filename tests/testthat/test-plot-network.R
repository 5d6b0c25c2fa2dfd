skip_if_not_installed("ggplot2")

test_that("signs differ in their heads, and failing edges are dashed", {
  net <- sketch(
    c("A>B", "B>C", "C>D", "D>A"),
    score = 4:1, sign = c(1L, -1L, 0L, NA), q_value = c(0.01, 0.05, 0.051, NA)
  )
  look <- ggplot2::layer_data(plot(net))
  expect_identical(look$shape, c("arrow", "bar", "diamond", "open"), ignore_attr = TRUE)
  expect_length(unique(look$colour), 4L)
  expect_identical(look$linetype == "solid", c(TRUE, TRUE, FALSE, FALSE), ignore_attr = TRUE)
  expect_match(plot(net)$labels$subtitle, "2 of them beat chance")
  expect_match(plot(net, fdr = 0.001)$labels$subtitle, "None beats chance")
  untested <- plot(infer_pgn(small_course(), size = 1, calibrate = FALSE))
  expect_match(untested$labels$subtitle, "None was tested")
})

test_that("an undirected edge has no head, or one at each end", {
  net <- sketch(c("A>B", "B>C"), score = 2:1, sign = c(1L, -1L), directed = FALSE)
  plain <- plot(net) + ggplot2::theme(legend.position = "none")
  expect_length(Filter(function(grob) inherits(grob, "polygon"), drawn_grobs(plain)), 2L)
})

test_that("names are drawn exactly, in boxes that do not overlap", {
  targets <- seq_along(AWKWARD_GENES)
  net <- loaded_network(AWKWARD_GENES, list(regulator = rep(1L, length(targets)), target = targets))
  for (inches in c(3, 9)) {
    grobs <- drawn_grobs(plot(net), inches, inches)
    expect_setequal(Find(function(grob) length(grob$label) > 1L, grobs)$label, AWKWARD_GENES)
    boxes <- Find(function(grob) inherits(grob, "rect") && length(grob$x) > 1L, grobs)
    apart <- function(centre, size) {
      abs(outer(c(centre), c(centre), "-")) > outer(c(size), c(size), "+") / 2
    }
    clear <- apart(boxes$x, boxes$width) | apart(boxes$y, boxes$height)
    expect_true(all(clear[upper.tri(clear)]))
  }
})

test_that("a large network shows its strongest part and says so", {
  net <- sketch(c(paste0("R", 1:80, ">T", 1:80), "R80>R80", "R1>R1"), score = c(1:80, 99, 100))
  shown <- plot(net, max_edges = 2)
  expect_setequal(drawn_edges(shown), c("R80>T80", "R79>T79", "R80>R80"))
  expect_match(shown$labels$subtitle, "The 2 strongest of 80 edges.*4 of 160 genes")
  expect_length(drawn_edges(plot(net, max_edges = 2, self_loops = FALSE)), 2L)
  unranked <- plot(sketch(c("A>B", "Z>C", "Z>D", "Z>E")), max_edges = 3)
  expect_setequal(unranked$data$regulator, "Z")
  expect_match(unranked$labels$subtitle, "most central")
})

test_that("a neighbourhood reaches both ways, and its own edges come first", {
  net <- sketch(c("A>B", "B>C", "C>D", "D>E", "X>Y"), score = c(1, 2, 9, 4, 5))
  expect_setequal(drawn_edges(plot(net, "B")), c("A>B", "B>C"))
  expect_setequal(drawn_edges(plot(net, "B", steps = 2)), c("A>B", "B>C", "C>D"))
  expect_setequal(drawn_edges(plot(net, "B", steps = 1e9, max_edges = 2)), c("A>B", "B>C"))
  expect_error(plot(net, "b"), class = "tempoGRN_error_genes")
})

test_that("a regulator says how many genes it stands for", {
  net <- sketch(c("A>B", "B>C"), cluster_size = c(1200L, 1L))
  expect_true(all(c("A\n(1,200 genes)", "B", "C") %in% drawn_text(plot(net))))
})

test_that("an empty network says so, and its ranking can be drawn", {
  net <- sketch("A>B", selected = FALSE)
  expect_match(drawn_text(plot(net)), "no edge to draw.*all = TRUE", all = FALSE)
  expect_identical(drawn_edges(plot(net, all = TRUE)), "A>B")
  expect_true("A" %in% drawn_text(plot(sketch("A>A"))))
})

test_that("the layout depends on neither the random stream nor the order of genes", {
  withr::local_seed(1)
  edges <- edge_list(simulate_network(25))
  places <- function(edges) {
    grobs <- drawn_grobs(plot(as_gene_network(edges)))
    labels <- Find(function(grob) length(grob$label) > 1L, grobs)
    list(labels$label, c(labels$x), c(labels$y))
  }
  before <- .Random.seed
  first <- places(edges)
  expect_identical(.Random.seed, before)
  expect_identical(places(edges[sample(nrow(edges)), ]), first)
})

test_that("the layout finds path lengths, and keeps separate parts apart", {
  expect_identical(connected_parts(c(1L, 4L, 2L), c(3L, 5L, 3L), 6L), c(1L, 1L, 1L, 2L, 2L, 3L))
  square <- as.matrix(dist(cbind(c(0, 0, 1, 1), c(0, 1, 0, 1))))
  expect_equal(as.matrix(dist(least_stress(square))), square, tolerance = 1e-4, ignore_attr = TRUE)
  places <- lay_out_genes(seq(1L, 39L, 2L), seq(2L, 40L, 2L), 40L)
  expect_gt(min(dist(places)), 0.05)
})

test_that("bad arguments are refused", {
  net <- sketch("A>B")
  for (bad in list(list(max_edges = 501), list(fdr = 2), list(genes = "A"), list(all = NA))) {
    expect_error(do.call(plot, c(list(net), bad)), class = "tempoGRN_error_argument")
  }
})
