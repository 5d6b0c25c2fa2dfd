# Quantising, clustering and simulating on one thread, each beside its peer.
source("bench/common.R")
options(tempoGRN.threads = 1)
set.seed(1)

# The most that R's heap grows by, garbage included. The C code allocates there too.
peak_megabytes <- function(expr) {
  before <- gc(reset = TRUE)
  force(expr)
  after <- gc()
  sum(after[, ncol(after)]) - sum(before[, 2L])
}

methods <- c(
  "zscore", "threshold", "equal_frequency", "equal_width", "global_frequency", "row_kmeans",
  "column_kmeans", "bikmeans"
)
milliseconds <- function(x) {
  vapply(methods, function(method) 1000 * cpu_seconds(quantize(x, method)), 0)
}
show_table(data.frame(
  method = methods, "ms, 1,000 x 40" = milliseconds(noise(1000, 40)),
  "ms, 20,000 x 200" = milliseconds(noise(20000, 200)), check.names = FALSE
))

compare_binarizing <- function(genes, samples) {
  x <- noise(genes, samples)
  ours <- cpu_seconds(quantize(x, "row_kmeans"))
  peer <- cpu_seconds(BoolNet::binarizeTimeSeries(x, method = "kmeans"))
  data.frame(genes, samples, row_kmeans_ms = 1000 * ours, times_boolnet = peer / ours)
}
show_table(do.call(rbind, Map(compare_binarizing, c(10, 1000, 100), c(20, 40, 400))))

# The whole cluster_genes() call, against stats::kmeans() on profiles that are standardised already.
compare_kmeans <- function(data, x, k) {
  megabytes <- peak_megabytes(clusters <- suppressMessages(cluster_genes(x, k)))
  peer_kmeans <- function() suppressWarnings(stats::kmeans(clusters$profiles, k, iter.max = 100))
  seconds <- cpu_seconds(cluster_genes(x, k))
  data.frame(
    data,
    genes = nrow(clusters$profiles), samples = ncol(clusters$profiles), k, seconds, megabytes,
    times_kmeans = cpu_seconds(peer_kmeans()) / seconds,
    squares_ratio = sum(clusters$withinss) / peer_kmeans()$tot.withinss
  )
}
network <- simulate_network(20000)
white <- noise(20000, 48)
hill <- simulate_time_course(network, samples = 48)
show_table(rbind(
  compare_kmeans("white noise", white, 100),
  compare_kmeans("random walks", t(apply(white, 1L, cumsum)), 100),
  compare_kmeans("Hill kinetics", hill, 100),
  compare_kmeans("Hill kinetics", hill, 1000),
  compare_kmeans("GEO", read_time_course(data_file("geo", "GSE3431_series_matrix.txt")), 100)
))

# The peer clusters for each k and takes the widths from one distance matrix.
peer_silhouette <- function(x) {
  z <- t(scale(t(x)))
  distances <- stats::dist(z)
  vapply(2:10, function(k) {
    cluster <- suppressWarnings(stats::kmeans(z, k, iter.max = 100))$cluster
    mean(cluster::silhouette(cluster, distances)[, "sil_width"])
  }, 0)
}
some <- as.matrix(hill)[1:5000, ]
seconds <- c(cpu_seconds(cluster_genes(some)), cpu_seconds(cluster_genes(hill)))
show_table(data.frame(
  silhouette_genes = c(5000, 20000), seconds,
  megabytes = c(peak_megabytes(cluster_genes(some)), peak_megabytes(cluster_genes(hill))),
  times_peer = c(cpu_seconds(peer_silhouette(some)) / seconds[1L], NA)
))

show_table(data.frame(
  simulation = c("network of 20,000 genes", "Hill kinetics, 48 samples", "Boolean, 48 samples"),
  seconds = c(
    cpu_seconds(simulate_network(20000)), cpu_seconds(simulate_time_course(network, samples = 48)),
    cpu_seconds(simulate_time_course(network, "boolean", samples = 48))
  )
))
