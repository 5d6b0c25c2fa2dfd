#' Cluster genes by their profiles
#'
#' Standardises each gene to mean 0 and standard deviation 1, groups the genes by k-means, and picks
#' a member to stand for each cluster. [infer_pgn()] clusters in this way.
#'
#' This is Hartigan's k-means, started from greedy k-means++ seeds; small inputs get the best of ten
#' starts. The result depends on the data and [set.seed()] alone, never on the order of the genes or
#' on `threads`.
#'
#' A missing value counts as the gene's mean. A gene that never changes has a profile of zeros, and
#' stands for a cluster only where no member changes. Genes with the same profile share a cluster,
#' so `k` is lowered, with a message, where there are fewer different profiles.
#'
#' @param x A [time_course()], or anything that `time_course()` takes.
#' @param k Whole number of clusters, or a way to choose it among `candidates`. `"auto"` takes the
#'   largest number at which all clusters have different shapes (no two centres correlate above 0.9)
#'   and each holds at least 2% of the genes and two genes. So it finds well-separated groups, and
#'   cuts a continuum of responses into up to a dozen waves. `"silhouette"` takes the highest mean
#'   silhouette width, which on real data is nearly always at 2: up and down. The width says how
#'   well separated the clusters are. Both ways compute it, which takes four times as long for twice
#'   the genes.
#' @param distance Text: `"euclidean"`, or `"correlation"` for one minus Pearson's correlation
#'   (spherical k-means).
#' @param representative Text: `"centroid"` picks the member nearest the cluster's mean, `"medoid"`
#'   the one with the least summed distance to the others. A tie goes to the first name.
#' @param quantization,levels To cluster the genes' levels instead: a method of [quantize()] or a
#'   list of its arguments, and the whole number of levels. `NULL` clusters the values.
#' @param partition Clusters of your own, in place of k-means: a vector of labels named by gene, or
#'   an [hclust()] tree, which is cut into `k` clusters. Without names, it must follow the rows of
#'   `x`.
#' @param candidates Whole numbers that `k` is chosen from. `NULL` means 2 to 12, or 2 to 10 for
#'   the silhouette. Given without `k`, they are judged by the silhouette.
#' @inheritParams inference
#' @return A list of class `gene_clusters`:
#' * `cluster`: each gene's cluster number, named by gene.
#' * `representatives`: the name of the gene that stands for each cluster.
#' * `k`, `distance`: the number of clusters and the distance.
#' * `profiles`, `samples`, `conditions`: the matrix that was clustered, genes by samples, its
#'   samples, and the condition of each series.
#' * `annotation`, `time_unit`: the genes' symbols and the unit of time, if the course has them.
#' * `centers`, `withinss`: each cluster's mean profile, and its sum of squares around that.
#' * `silhouette`: where `k` was chosen, a data frame of each `k` and its mean `width`; else `NULL`.
#'
#' `as.data.frame()` gives a row per gene: `gene`, `cluster` and its `representative`.
#' @seealso [module_course()] and [enrich_modules()] take the result further.
#' @export
#' @examples
#' x <- outer(rep(c(0, 2, 4), each = 5), 1:12, function(phase, t) sin(phase + t / 2))
#' x <- x + rnorm(length(x), sd = 0.2)
#' rownames(x) <- paste0("G", 1:15)
#' clusters <- cluster_genes(x)
#' clusters
#' head(as.data.frame(clusters))
#' cluster_genes(x, k = 3, partition = hclust(dist(x)), representative = "medoid")
cluster_genes <- function(x, k = "auto", distance = c("euclidean", "correlation"),
                          representative = c("centroid", "medoid"), quantization = NULL, levels = 2,
                          partition = NULL, candidates = NULL, threads = NULL) {
  distance <- check_choice(distance, c("euclidean", "correlation"))
  representative <- check_choice(representative, c("centroid", "medoid"))
  levels <- check_count(levels, 2L, MAX_LEVELS)
  threads <- check_threads(threads)
  course <- time_course(x)
  values <- course$values
  if (!is.null(quantization)) {
    values <- apply_quantizer(train_quantizer(values, quantization, levels), values)
  }
  if (!is.null(partition)) partition <- check_partition(partition, rownames(values))
  k <- if (is.integer(partition)) {
    check_partition_size(if (!missing(k)) k, partition)
  } else {
    if (missing(k) && !is.null(candidates)) k <- "silhouette"
    check_cluster_count(k, candidates, nrow(values))
  }
  clusters <- cluster_values(values, k, draw_seed(), threads, distance, representative, partition)
  clusters <- describe_clusters(clusters, course)
  if (clusters$k < min(k)) {
    tell("clusters", "{.arg k} is lowered to {clusters$k}, the number of different profiles.")
  }
  clusters
}

CLUSTERS_FORMAT <- 1L

# The numbers of clusters that each way of choosing tries by default.
CLUSTER_CANDIDATES <- list(auto = 2:12, silhouette = 2:10)

describe_clusters <- function(clusters, course) {
  clusters[c("samples", "conditions")] <- list(course$samples, course$conditions)
  clusters$time_unit <- course$time_unit
  clusters$annotation <- annotation_of(course, names(clusters$cluster))
  clusters
}

# One number, or those to choose from, with the way of choosing as the attribute "rule".
check_cluster_count <- function(k, candidates, genes) {
  if (is.numeric(k) && length(k) == 1L) {
    return(check_count(k, max = genes))
  }
  if (!rlang::is_string(k) || !tolower(k) %in% names(CLUSTER_CANDIDATES)) {
    wanted <- "a whole number, \"auto\" or \"silhouette\" (labels or a tree go in `partition`)"
    refuse_argument(k, "k", wanted)
  }
  candidates <- candidates %||% CLUSTER_CANDIDATES[[tolower(k)]]
  if (!is.numeric(candidates)) refuse_argument(candidates, "candidates", "whole numbers from 2")
  candidates <- sort(unique(vapply(candidates, check_count, 0L, min = 2L, arg = "candidates")))
  if (!any(candidates < genes)) {
    fail("argument", c(
      "Choosing {.arg k} needs a number in {.arg candidates} below that of the genes, {genes}.",
      i = "Give smaller {.arg candidates}, or a number as {.arg k}."
    ))
  }
  structure(candidates[candidates < genes], rule = tolower(k))
}

# Cluster numbers from 1 in the order of `genes`, or a tree whose labels cover them.
check_partition <- function(partition, genes) {
  is_tree <- inherits(partition, "hclust")
  labels <- if (is_tree) {
    tryCatch(stats::cutree(partition, 1L), error = function(e) refuse_damaged("partition"))
  } else {
    partition
  }
  if (!rlang::is_atomic(labels) || anyNA(labels)) {
    refuse_argument(partition, "partition", "an hclust tree, or a vector of labels without NA")
  }
  if (is.null(names(labels)) && length(labels) == length(genes)) names(labels) <- genes
  unclear <- c(setdiff(genes, names(labels)), names(labels)[duplicated(names(labels))])
  if (length(unclear) > 0L) {
    fail("genes", c(
      "{.arg partition} has no label, or more than one, for {name_some(unclear)}.",
      i = "Name its labels by the row names of {.arg x}."
    ))
  }
  if (!is_tree) {
    return(number_labels(labels[genes]))
  }
  partition$labels <- names(labels)
  partition
}

number_labels <- function(labels) {
  if (!is.numeric(labels) && !is.factor(labels)) labels <- enc2utf8(as.character(labels))
  match(labels, sort(unique(labels), method = "radix"))
}

check_partition_size <- function(k, partition) {
  if (!is.null(k) && !(is_number(k) && k == max(partition))) {
    fail("argument", c(
      "{.arg partition} has {max(partition)} cluster{?s}, which {.arg k} cannot change.",
      i = "Leave {.arg k} out."
    ))
  }
  max(partition)
}

check_clusters <- function(x, arg = rlang::caller_arg(x)) {
  if (!inherits(x, "gene_clusters")) refuse_argument(x, arg, "the result of cluster_genes()")
  check_stored(x, "gene_clusters", arg)
}

#' @export
parts_agree.gene_clusters <- function(x) { # nolint: object_name_linter.
  all(
    identical(names(x$cluster), rownames(x$profiles)), x$k == length(x$representatives),
    x$cluster <= x$k, x$representatives %in% names(x$cluster),
    nrow(x$samples) == ncol(x$profiles),
    is.null(x$conditions) || !is.null(x$samples) && all(x$samples$series %in% names(x$conditions))
  )
}

#' @export
print.gene_clusters <- function(x, ...) {
  check_clusters(x)
  sizes <- tabulate(x$cluster, x$k)
  cat(sprintf(
    "<gene_clusters> %s in %s, by %s distance\n",
    count_things(sum(sizes), "gene"), count_things(x$k, "cluster"), x$distance
  ))
  if (!is.null(x$silhouette)) {
    width <- x$silhouette$width[match(x$k, x$silhouette$k)]
    cat(sprintf("k was chosen from the data; its mean silhouette width is %.2f.\n", width))
  }
  largest <- utils::head(order(-sizes), 10L)
  table <- data.frame(cluster = seq_len(x$k), genes = sizes, representative = x$representatives)
  print(table[largest, ], row.names = FALSE)
  if (x$k > length(largest)) cat("... and", format_count(x$k - length(largest)), "more.\n")
  invisible(x)
}

#' @export
as.data.frame.gene_clusters <- function(x, row.names = NULL, optional = FALSE, ...) { # nolint
  cluster <- check_clusters(x)$cluster
  with_symbol_column(list2DF(list(
    gene = names(cluster), cluster = unname(cluster), representative = x$representatives[cluster]
  )), x)
}
