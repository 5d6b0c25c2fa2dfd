#' Plot clusters of genes
#'
#' @param x A result of [cluster_genes()].
#' @param type Text. `"profiles"` gives a panel per cluster on the real time axis, with a colour per
#'   condition: the cluster's mean, its replicates, and a band that holds the middle half of its
#'   genes. `"silhouette"` gives, for each number of clusters that was tried, the mean silhouette
#'   width, which is higher where the clusters are better separated.
#' @param clusters Whole numbers: up to 100 clusters to show. `NULL` means all or, past 20, the 20
#'   largest.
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
  cluster_plot(x, clusters, "Clusters of genes")
}

MAX_CLUSTER_PANELS <- 20L

cluster_plot <- function(x, clusters, title) {
  sizes <- tabulate(x$cluster, x$k)
  largest <- sort(utils::head(order(-sizes), MAX_CLUSTER_PANELS))
  shown <- check_cluster_numbers(clusters %||% largest, x$k)
  names <- module_names(x$k)[shown]
  members <- lapply(shown, function(cluster) x$profiles[x$cluster == cluster, , drop = FALSE])
  means <- do.call(rbind, stats::setNames(lapply(members, colMeans), names))
  course <- new_time_course(
    means, x$samples %||% data.frame(series = "1", time = seq_len(ncol(means))), x$conditions
  )
  course$time_unit <- x$time_unit
  # One band is all that a panel can take, so many replicates are left to their mean.
  style <- if (series_agree(course)) "points" else "lines"
  apart <- length(shown) <= MAX_PANEL_ROWS && has_own_times(course)
  banded <- style == "points" && (apart || length(unique(course$conditions)) <= length(INK))
  subtitle <- c(
    if (is.null(clusters)) say_shown("The %s largest of %s clusters.", length(shown), x$k),
    if (banded) "Bands hold the middle half of the genes."
  )
  profile_plot(
    course, names, title, subtitle, style,
    labels = sprintf("%s (%s)", names, count_things(sizes[shown], "gene")),
    y = "Mean standardised expression",
    bands = if (banded) member_bands(members, names, course), scales = "fixed"
  )
}

member_bands <- function(members, names, course) {
  points <- time_points(course)
  profiles <- lapply(members, point_means, points)
  quartile <- function(share) {
    do.call(rbind, lapply(profiles, apply, 2L, stats::quantile, share, na.rm = TRUE))
  }
  long_points(names, points, low = quartile(0.25), high = quartile(0.75))
}

check_cluster_numbers <- function(clusters, k) {
  if (!is.numeric(clusters) || !length(clusters) %in% seq_len(MAX_PANELS)) {
    refuse_argument(clusters, "clusters", paste("1 to", MAX_PANELS, "cluster numbers"))
  }
  unique(vapply(clusters, check_count, 0L, max = k, arg = "clusters"))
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
  subtitle <- sprintf("The circle marks the %d clusters that were chosen.", x$k)
  new_plot(
    widths, ggplot2::aes(.data$k, .data$width),
    "Silhouette", subtitle, x = "Number of clusters", y = "Mean silhouette width"
  ) +
    list(if (nrow(widths) > 1L) ggplot2::geom_line(colour = INK[["blue"]])) +
    ggplot2::geom_point(colour = INK[["blue"]]) +
    ggplot2::geom_point(data = chosen, shape = 1, size = 5, colour = INK[["red"]]) +
    ggplot2::scale_x_continuous(breaks = whole_breaks)
}
