#' Plot time courses with their thresholds
#'
#' A panel per gene and a line per series. Dashed lines show where [quantize()] cuts each gene.
#' Where a level depends on the sample's other genes, the points' shapes show it instead.
#'
#' @param x A [time_course()].
#' @param genes Character vector of up to 100 genes. `NULL` means the 12 most variable.
#' @param quantization,levels A method of [quantize()] or a list of its arguments, and the whole
#'   number of levels. `quantization = NULL` draws no thresholds.
#' @param ... Must be empty.
#' @return A ggplot2 object; see [plots].
#' @export
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' plot(example_course(), genes = c("G1", "G2"), levels = 3)
plot.time_course <- function(x, genes = NULL, quantization = "zscore", levels = 2, ...) {
  check_no_dots(...)
  values <- check_course(x)$values
  levels <- check_count(levels, 2L, MAX_LEVELS)
  shown <- if (is.null(genes)) most_variable(values, 12L) else check_panels(genes, rownames(values))
  data <- long_profiles(values[shown, , drop = FALSE], x$samples)
  subtitle <- if (is.null(genes)) say_shown("The %s most variable of %s genes.", length(shown), nrow(values))
  marks <- NULL
  if (!is.null(quantization)) {
    settings <- check_quantization(quantization)
    quantizer <- fit_quantizer(values, settings$method, levels, settings$cuts)
    marks <- level_marks(quantizer, values, shown, data)
    subtitle <- c(subtitle, sprintf(
      "%s show the %d levels of the %s quantiser.",
      if (is.null(quantizer$cuts)) "Shapes" else "Dashed thresholds", levels, settings$method
    ))
  }
  new_plot(
    data, ggplot2::aes(.data$time, .data$value),
    "Expression over time", subtitle, x = "Time", y = "Expression"
  ) +
    series_layers(x, data) +
    marks +
    ggplot2::facet_wrap("gene", scales = "free_y")
}

most_variable <- function(values, n) {
  spread <- row_deviations(values, rowMeans(values, na.rm = TRUE))
  top_names(stats::setNames(spread, rownames(values)), n)
}

# Lines are coloured by condition, or else by series, for as long as the palette lasts.
series_layers <- function(course, data) {
  count <- length(course$conditions)
  by_condition <- length(unique(course$conditions)) > 1L
  series <- as.character(data$series)
  data$group <- in_order(if (by_condition) unname(course$conditions[series]) else series)
  look <- list(data = data, na.rm = TRUE, alpha = min(0.9, 2.5 / sqrt(count)))
  if (nlevels(data$group) %in% 2:length(INK)) {
    look$mapping <- ggplot2::aes(group = .data$series, colour = .data$group)
    key <- ggplot2::scale_colour_manual(
      if (by_condition) "Condition" else "Series", values = unname(INK)
    )
  } else {
    look[c("mapping", "colour")] <- list(ggplot2::aes(group = .data$series), INK[["blue"]])
    key <- NULL
  }
  list(
    if (ncol(course$values) > count) rlang::exec(ggplot2::geom_line, !!!look, linewidth = 0.4),
    if (ncol(course$values) <= max(100L, count)) rlang::exec(ggplot2::geom_point, !!!look, size = 0.7),
    key
  )
}

level_marks <- function(quantizer, values, shown, data) {
  if (is.null(quantizer$cuts)) {
    states <- apply_quantizer(quantizer, values)[shown, , drop = FALSE]
    data$level <- factor(states, seq_len(quantizer$levels) - 1L)
    return(list(
      ggplot2::geom_point(
        ggplot2::aes(shape = .data$level), data[!is.na(states), ], size = 1.8, fill = "white"
      ),
      ggplot2::scale_shape_manual(
        "Level", values = rep_len(c(21, 17, 22, 18, 25, 15, 0:9), quantizer$levels)
      )
    ))
  }
  cuts <- data.frame(gene = in_order(shown), cut = as.vector(quantizer$cuts[shown, ]))
  ggplot2::geom_hline(
    ggplot2::aes(yintercept = .data$cut), cuts[is.finite(cuts$cut), ], linetype = "dashed"
  )
}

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
  shown <- if (is.null(clusters)) utils::head(order(-sizes), 12L) else check_cluster_numbers(clusters, x$k)
  data <- cluster_profiles(x, shown, sizes)
  subtitle <- c(
    if (is.null(clusters)) say_shown("The %s largest of %s clusters.", length(shown), x$k),
    say_shown("The first %s of %s series.", nlevels(data$series), length(unique(x$samples$series))),
    "Representatives are blue.",
    if (any(sizes[shown] > MAX_MEMBER_LINES)) sprintf("Up to %d members are drawn.", MAX_MEMBER_LINES)
  )
  stands_for <- data$gene %in% x$representatives
  new_plot(
    data, ggplot2::aes(.data$time, .data$value, group = paste(as.integer(.data$gene), .data$series)),
    "Clusters of genes", subtitle,
    x = if (nlevels(data$series) > 1L) "Sample, series by series" else "Time",
    y = "Standardised expression"
  ) +
    ggplot2::geom_line(colour = INK[["grey"]], alpha = if (max(sizes) > 20L) 0.3 else 0.6, linewidth = 0.2) +
    ggplot2::geom_line(data = data[stands_for, ], colour = INK[["blue"]], linewidth = 0.5) +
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
    spaced <- seq(1L, length(members), length.out = min(length(members), MAX_MEMBER_LINES))
    union(x$representatives[cluster], members[round(spaced)])
  }))
  samples <- x$samples %||% data.frame(series = "1", time = seq_len(ncol(x$profiles)))
  kept <- which(as.integer(in_order(samples$series)) <= 10L)
  if (length(unique(samples$series)) > 1L) samples$time <- seq_len(nrow(samples))
  data <- long_profiles(x$profiles[genes, kept, drop = FALSE], samples[kept, ])
  labels <- sprintf(
    "%d: %s (%s gene%s)", shown, x$representatives[shown], format_count(sizes[shown]),
    ifelse(sizes[shown] == 1L, "", "s")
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
  subtitle <- sprintf("The width is highest with %d clusters.", x$k)
  new_plot(
    widths, ggplot2::aes(.data$k, .data$width),
    "Silhouette", subtitle, x = "Number of clusters", y = "Mean silhouette width"
  ) +
    list(if (nrow(widths) > 1L) ggplot2::geom_line(colour = INK[["blue"]])) +
    ggplot2::geom_point(colour = INK[["blue"]]) +
    ggplot2::geom_point(data = widths[widths$k == x$k, ], shape = 1, size = 5, colour = INK[["red"]]) +
    ggplot2::scale_x_continuous(breaks = whole_breaks)
}
