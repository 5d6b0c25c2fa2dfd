#' Plot clusters of genes
#'
#' @param x A result of [cluster_genes()].
#' @param type Text. `"profiles"` gives a panel per cluster, with up to 50 members in grey behind
#'   the representative, and the series side by side (the first ten). `"silhouette"` gives the mean
#'   silhouette width of each number of clusters that was tried.
#' @param clusters Whole numbers: up to 100 clusters to show. `NULL` means the 12 largest.
#' @param ... Must be empty.
#' @return A ggplot2 object; see [plots].
#' @export
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' clusters <- cluster_genes(example_course(), k = "silhouette", candidates = 2:4)
#' plot(clusters, "silhouette")
#' plot(clusters, clusters = 1)
plot.gene_clusters <- function(x, type = c("profiles", "silhouette"), clusters = NULL, ...) {
  check_no_dots(...)
  check_clusters(x)
  if (check_choice(type, c("profiles", "silhouette")) == "silhouette") {
    return(silhouette_plot(x))
  }
  sizes <- tabulate(x$cluster, x$k)
  shown <- check_cluster_numbers(clusters %||% utils::head(order(-sizes), 12L), x$k)
  data <- cluster_profiles(x, shown, sizes)
  crowded <- any(sizes[shown] > MAX_MEMBER_LINES)
  subtitle <- c(
    if (is.null(clusters)) say_shown("The %s largest of %s clusters.", length(shown), x$k),
    say_shown("The first %s of %s series.", nlevels(data$series), length(unique(x$samples$series))),
    "Representatives are blue.",
    if (crowded) sprintf("Up to %d members of each are drawn.", MAX_MEMBER_LINES)
  )
  representatives <- data[data$gene %in% x$representatives, ]
  new_plot(
    data,
    ggplot2::aes(.data$time, .data$value, group = paste(as.integer(.data$gene), .data$series)),
    "Clusters of genes", subtitle,
    x = if (nlevels(data$series) > 1L) "Sample, series by series" else "Time",
    y = "Standardised expression"
  ) +
    ggplot2::geom_line(colour = INK[["grey"]], alpha = if (crowded) 0.3 else 0.6, linewidth = 0.2) +
    ggplot2::geom_line(data = representatives, colour = INK[["blue"]], linewidth = 0.5) +
    ggplot2::facet_wrap("panel", ncol = ceiling(sqrt(length(shown) * 0.7)))
}

MAX_MEMBER_LINES <- 50L

check_cluster_numbers <- function(clusters, k) {
  if (!is.numeric(clusters) || !length(clusters) %in% seq_len(MAX_PANELS)) {
    refuse_argument(clusters, "clusters", paste("1 to", MAX_PANELS, "cluster numbers"))
  }
  unique(vapply(clusters, check_count, 0L, max = k, arg = "clusters"))
}

cluster_profiles <- function(x, shown, sizes) {
  genes <- unlist(lapply(shown, function(cluster) {
    members <- sort_names(names(which(x$cluster == cluster)))
    union(x$representatives[cluster], spread_evenly(members, MAX_MEMBER_LINES))
  }))
  samples <- x$samples %||% data.frame(series = "1", time = seq_len(ncol(x$profiles)))
  kept <- which(as.integer(in_order(samples$series)) <= 10L)
  if (length(unique(samples$series)) > 1L) samples$time <- seq_len(nrow(samples))
  data <- long_profiles(x$profiles[genes, kept, drop = FALSE], samples[kept, ])
  labels <- sprintf(
    "%d: %s (%s)", shown, x$representatives[shown], count_things(sizes[shown], "gene")
  )
  data$panel <- factor(x$cluster[as.character(data$gene)], shown, labels)
  data
}

silhouette_plot <- function(x) {
  widths <- x$silhouette
  if (is.null(widths)) {
    fail("no_silhouette", c(
      "These clusters have no silhouette curve, since their number was given.",
      i = "Use {.code cluster_genes(x, k = \"silhouette\")}."
    ))
  }
  chosen <- widths[widths$k == x$k, ]
  subtitle <- sprintf("The width is highest with %d clusters.", x$k)
  new_plot(
    widths, ggplot2::aes(.data$k, .data$width),
    "Silhouette", subtitle, x = "Number of clusters", y = "Mean silhouette width"
  ) +
    list(if (nrow(widths) > 1L) ggplot2::geom_line(colour = INK[["blue"]])) +
    ggplot2::geom_point(colour = INK[["blue"]]) +
    ggplot2::geom_point(data = chosen, shape = 1, size = 5, colour = INK[["red"]]) +
    ggplot2::scale_x_continuous(breaks = whole_breaks)
}
