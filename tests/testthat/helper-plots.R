# Every grob that a plot puts on a page, once the page's size is known.
drawn_grobs <- function(plot, width = 7, height = 5) {
  testthat::skip_if_not(capabilities("cairo"))
  file <- withr::local_tempfile(fileext = ".png")
  grDevices::png(file, width, height, "in", res = 30, type = "cairo")
  withr::defer(grDevices::dev.off(), priority = "first")
  leaves <- function(grob) {
    if (inherits(grob, "gTree")) do.call(c, lapply(unname(grob$children), leaves)) else list(grob)
  }
  leaves(grid::grid.force(ggplot2::ggplotGrob(plot)))
}

drawn_text <- function(plot) {
  unlist(lapply(drawn_grobs(plot), function(grob) if (inherits(grob, "text")) grob$label))
}

# A loaded network from edges such as "A>B".
sketch <- function(pairs, ..., directed = TRUE) {
  ends <- do.call(rbind, strsplit(pairs, ">", fixed = TRUE))
  genes <- unique(as.vector(ends))
  edges <- data.frame(regulator = match(ends[, 1], genes), target = match(ends[, 2], genes), ...)
  loaded_network(genes, as.list(edges), directed)
}

drawn_edges <- function(plot) {
  paste0(plot$data$regulator, ">", plot$data$target)
}

small_course <- function(genes = paste0("G", 1:6)) {
  withr::local_seed(3)
  x <- `rownames<-`(noise_matrix(length(genes), 40), genes)
  x[2, -1] <- x[1, -40] + 0.2 * x[2, -1]
  time_course(x, series = rep(c("a", "b"), each = 20))
}
