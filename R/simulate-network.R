#' Simulate a signed network
#'
#' @param genes Whole number of genes, up to a million, which are named G1, G2 and so on; or a
#'   character vector of names.
#' @param topology Text. `"scale_free"` grows the network by preferential attachment (Barabasi and
#'   Albert) and gives each edge a random direction, except that a gene with `max_in_degree`
#'   regulators gets no more. Its hubs therefore regulate many genes. `"random"` gives each gene a
#'   binomial number of regulators, any gene as likely as another.
#' @param in_degree Number: the mean number of regulators per gene, up to 20. A very small network
#'   may have room for fewer.
#' @param max_in_degree Whole number: the most regulators that a gene has.
#' @param repressors Number from 0 to 1: the chance that a gene represses its targets instead of
#'   activating them.
#' @return A [gene_network] without self-loops, for [simulate_time_course()].
#' @export
#' @examples
#' network <- simulate_network(30)
#' head(edge_list(network))
#' table(table(edge_list(network)$regulator))
simulate_network <- function(genes = 20, topology = c("scale_free", "random"), in_degree = 2,
                             max_in_degree = max(1, ceiling(2 * in_degree) - 1), repressors = 0.5) {
  genes <- simulated_gene_names(genes)
  topology <- check_choice(topology, c("scale_free", "random"))
  in_degree <- check_number(in_degree, 0, 20)
  max_in_degree <- check_count(max_in_degree, max(1, ceiling(in_degree)))
  repressors <- check_number(repressors, 0, 1)
  draw <- if (topology == "scale_free") scale_free_edges else random_edges
  edges <- draw(length(genes), in_degree, max_in_degree)
  signs <- 1L - 2L * (stats::runif(length(genes)) < repressors)
  simulated_network(genes, edges$regulator, edges$target, signs[edges$regulator])
}

MAX_SIMULATED_GENES <- 1000000L

simulated_gene_names <- function(genes) {
  if (!is.character(genes)) {
    return(paste0("G", seq_len(check_count(genes, max = MAX_SIMULATED_GENES))))
  }
  if (!is_name_set(genes) || !all(nzchar(genes)) || length(genes) == 0L) {
    refuse_argument(genes, "genes", "a number of genes, or a different name for each")
  }
  as.vector(genes)
}

# Edges come out ordered by target and then regulator. `...` goes to new_gene_network().
simulated_network <- function(genes, regulator, target, sign, ...) {
  rows <- order(target, regulator)
  edges <- list2DF(list(
    regulator = regulator[rows], target = target[rows], score = rep(1, length(rows)),
    sign = sign[rows], selected = rep(TRUE, length(rows))
  ))
  new_gene_network(genes, edges, "Simulated network", ...)
}

random_edges <- function(count, in_degree, most) {
  most <- min(most, count - 1L)
  degrees <- stats::rbinom(count, most, min(1, in_degree / max(1, most)))
  target <- rep(seq_len(count), degrees)
  others <- unlist(lapply(degrees, function(degree) {
    sample.int(count - 1L, degree, useHash = count > 1000L && degree < count / 4)
  }))
  list(regulator = others + (others >= target), target = target)
}

scale_free_edges <- function(count, in_degree, most) {
  links <- floor(in_degree) + (stats::runif(count) < in_degree %% 1)
  links <- pmin(links, seq_len(count) - 1L)
  earlier <- .Call(call_attach_genes, as.integer(links))
  later <- rep(seq_len(count), links)
  backward <- stats::runif(length(later)) < 0.5
  # A gene's own links are few enough to enter it, and are settled before any that reach it later.
  room <- rep(most, count)
  for (edge in seq_along(later)) {
    backward[edge] <- backward[edge] && room[earlier[edge]] > 0L
    target <- if (backward[edge]) earlier[edge] else later[edge]
    room[target] <- room[target] - 1L
  }
  # Otherwise the first genes would always be the hubs.
  label <- sample.int(count)
  list(
    regulator = label[earlier + backward * (later - earlier)],
    target = label[later - backward * (later - earlier)]
  )
}
