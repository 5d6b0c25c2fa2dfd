# Which regulators infer_pgn() searches.

# In the units of search_cost(). The budget is fixed, so that no result depends on the machine.
AUTO_BUDGET <- 2e11
FEWEST_AUTO_CLUSTERS <- 20L

check_cluster_choice <- function(clusters) {
  if (inherits(clusters, "gene_clusters")) {
    check_clusters(clusters)
  } else if (inherits(clusters, "hclust")) {
    refuse_argument(clusters, "clusters", "a tree that is cut already, as by cutree(tree, k)")
  } else if (is.atomic(clusters) && length(clusters) > 1L) {
    clusters
  } else if (is.numeric(clusters)) {
    check_count(clusters)
  } else {
    check_choice(clusters, c("auto", "none", "silhouette"))
  }
}

# Adds `clusters` (or NULL), `candidates` (gene and lag) and `search_prior`.
choose_candidates <- function(job) {
  job$clusters <- cluster_regulators(job)
  job$search_prior <- job$prior
  genes <- job$regulators
  if (!is.null(job$clusters)) {
    job$clusters$samples <- job$course$samples
    required <- job$prior$regulator[job$prior$weight == Inf]
    genes <- sort_names(union(job$clusters$representatives, required))
    job$search_prior <- prior_of_clusters(job$prior, job$clusters, genes)
    automatic <- identical(job$settings$clusters, "auto")
    job <- add_note(job, sprintf(
      "%s regulators were clustered to k = %d%s. An edge stands for its regulator's whole cluster.",
      format_count(length(job$regulators)), job$clusters$k,
      if (automatic) ", the most within the budget (clusters = \"none\" searches all)" else ""
    ), kind = if (automatic) "clusters")
  }
  lags <- job$settings$lags
  job$candidates <- list2DF(
    list(gene = rep(genes, each = length(lags)), lag = rep(lags, length(genes)))
  )
  job
}

cluster_regulators <- function(job) {
  choice <- job$settings$clusters
  genes <- job$regulators
  cluster <- function(k, ...) {
    cluster_values(named_rows(job$course$values, genes), k, job$seed, job$threads, ...)
  }
  if (inherits(choice, "gene_clusters")) {
    if (setequal(setdiff(names(choice$cluster), job$flat), genes) &&
      !any(choice$representatives %in% job$flat)) {
      return(choice)
    }
    choice <- choice$cluster
  }
  if (length(choice) > 1L) {
    known <- rownames(job$course$values)
    if (is.null(names(choice)) && length(choice) == length(known)) names(choice) <- known
    partition <- check_partition(choice, genes)
    return(cluster(max(partition), partition = partition))
  }
  k <- switch(as.character(choice),
    none = length(genes),
    auto = max(FEWEST_AUTO_CLUSTERS, which(search_cost(job, seq_along(genes)) <= AUTO_BUDGET)),
    silhouette = check_cluster_count(choice, 2:10, length(genes)),
    choice
  )
  if (min(k) < length(genes)) cluster(k)
}

# Odds in favour of a cluster's member pass to its representative, unless that has its own.
prior_of_clusters <- function(prior, clusters, candidates) {
  if (is.null(prior)) {
    return(NULL)
  }
  own <- prior$regulator %in% candidates
  passed <- prior[!own & prior$weight > 1, ]
  passed$regulator <- clusters$representatives[clusters$cluster[passed$regulator]]
  prior <- rbind(prior[own, ], passed[order(-passed$weight), ])
  prior[!duplicated(prior[c("regulator", "target")]), ]
}

#' The genes that a representative stands for
#'
#' @param net A [gene_network] from [infer_pgn()].
#' @param regulators Character vector of regulators in its edges, or `NULL` for all.
#' @return A data frame with a row per gene: `regulator`, and the `member` of its cluster. Where
#'   nothing was clustered, each regulator stands for itself. The whole result of [cluster_genes()]
#'   is `net$details$clusters`.
#' @export
#' @examples
#' set.seed(1)
#' net <- infer_pgn(example_course(), clusters = 5)
#' cluster_members(net, edge_list(net)$regulator[1])
cluster_members <- function(net, regulators = NULL) {
  check_network(net)
  candidates <- net$details$candidates %||% net$genes
  regulators <- check_genes(regulators, candidates)
  clusters <- net$details$clusters
  stands_for <- stats::setNames(candidates, candidates)
  if (!is.null(clusters)) {
    members <- setdiff(names(check_clusters(clusters, "net")$cluster), candidates)
    stands_for[members] <- clusters$representatives[clusters$cluster[members]]
  }
  rows <- order(match(stands_for, regulators), na.last = NA)
  data.frame(regulator = unname(stands_for[rows]), member = names(stands_for)[rows])
}
