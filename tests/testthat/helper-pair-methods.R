# Independent AR(1) genes, named so that their order is that of their names.
ar_genes <- function(genes, samples, memory = 0) {
  x <- matrix(stats::rnorm(genes * samples), genes)
  rownames(x) <- sprintf("G%02d", seq_len(genes))
  x[, 1L] <- x[, 1L] / sqrt(1 - memory^2)
  for (j in seq_len(samples)[-1L]) x[, j] <- x[, j] + memory * x[, j - 1L]
  x
}

# G01 -> G02 -> G03, among independent genes.
chain_genes <- function(genes, samples, memory = 0.6) {
  x <- ar_genes(genes, samples, memory)
  for (gene in 2:3) x[gene, -1L] <- 0.4 * stats::rnorm(samples - 1L) + x[gene - 1L, -samples]
  x
}

edge_labels <- function(net) {
  edges <- edge_list(net)
  edges <- edges[edges$regulator != edges$target, ]
  sort(paste(edges$regulator, edges$target))
}

coin_genes <- function(genes, samples) {
  (ar_genes(genes, samples) > 0) + 0
}
