# Random genes x samples matrices.

noise_matrix <- function(genes, samples) {
  matrix(stats::rnorm(genes * samples), genes, dimnames = list(paste0("G", seq_len(genes)), NULL))
}

random_states <- function(rows, columns, levels = 2L, missing = 0) {
  states <- sample.int(levels, rows * columns, replace = TRUE) - 1L
  states[stats::runif(length(states)) < missing] <- NA
  matrix(states, rows)
}

# Independent AR(1) genes, named so that their order is that of their names.
ar_genes <- function(genes, samples, memory = 0) {
  x <- noise_matrix(genes, samples)
  rownames(x) <- sprintf("G%02d", seq_len(genes))
  x[, 1L] <- x[, 1L] / sqrt(1 - memory^2)
  for (j in seq_len(samples)[-1L]) x[, j] <- x[, j] + memory * x[, j - 1L]
  x
}

coin_genes <- function(genes, samples) {
  (ar_genes(genes, samples) > 0) + 0
}

# G01 -> G02 -> G03, among independent genes.
chain_genes <- function(genes, samples, memory = 0.6) {
  x <- ar_genes(genes, samples, memory)
  for (gene in 2:3) x[gene, -1L] <- 0.4 * stats::rnorm(samples - 1L) + x[gene - 1L, -samples]
  x
}

# Each gene follows the one before it, so that every method finds edges.
chained_genes <- function(genes, samples) {
  withr::local_seed(7)
  x <- noise_matrix(genes, samples)
  x[-1, -1] <- 0.5 * x[-1, -1] + x[-genes, -samples]
  x
}
