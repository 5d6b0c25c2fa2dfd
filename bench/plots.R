# CPU seconds to make a plot and draw it to a PNG file, and to write the report, as genes grow.
# The peer is igraph's plot, which draws every selected edge where plot() draws the strongest.
source("bench/common.R")
options(tempoGRN.threads = 1)

drawing_seconds <- function(draw) {
  cpu_seconds({
    grDevices::png(tempfile(fileext = ".png"), 7, 5, "in", res = 100)
    draw()
    grDevices::dev.off()
  })
}

show_table(do.call(rbind, lapply(c(10, 100, 5000), function(genes) {
  set.seed(1)
  course <- simulate_time_course(genes, samples = 12, series = 3)
  net <- infer_pgn(course, clusters = if (genes > 100) 60 else "none")
  network <- drawing_seconds(function() print(plot(net)))
  data.frame(
    genes = genes, network = network,
    igraph_ratio = drawing_seconds(function() plot(igraph::as.igraph(net))) / network,
    matrix = drawing_seconds(function() print(plot_edge_matrix(net))),
    course = drawing_seconds(function() print(plot(course))),
    report = cpu_seconds(write_report(net, tempfile(fileext = ".html")))
  )
})))
