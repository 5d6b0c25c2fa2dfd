#' Plots
#'
#' Every plot is a ggplot2 object: change it with `+`, save it with [ggplot2::ggsave()], and
#' `print()` it inside a loop. Colours are from the colour-blind-safe Okabe-Ito and viridis
#' palettes. A plot of something large shows its strongest part, and its subtitle says so. No plot
#' draws random numbers to lay itself out.
#'
#' | to see | call |
#' |---|---|
#' | profiles and their thresholds | [plot(course)][plot.time_course] |
#' | clusters, the silhouette curve | [plot(clusters)][plot.gene_clusters] |
#' | the network, one gene's neighbours | [plot(net)][plot.gene_network] |
#' | scores, p-values or correlations | [plot_edge_matrix()] |
#' | observed against predicted | [plot_predictions()] |
#' | training, held-out and chance accuracy | [plot_accuracy()] |
#' | precision-recall and ROC curves | [plot_ranking()] |
#' | the genetic algorithm's progress | [plot_fitness()] |
#' | a forward run or a knockout | [plot_run()] |
#'
#' @name plots
#' @importFrom rlang .data
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' plot(example_course(), genes = "G1") + ggplot2::labs(x = "Minutes")
NULL

INK <- c(
  blue = "#0072B2", red = "#D55E00", green = "#009E73", pink = "#CC79A7", orange = "#E69F00",
  sky = "#56B4E9", black = "#000000", grey = "#808080"
)

MAX_PANELS <- 100L

# A plot without layers, in the package's style. `subtitle` holds sentences, `...` other labels.
new_plot <- function(data, mapping, title, subtitle = NULL, ...) {
  need_package("ggplot2", "to plot")
  ggplot2::ggplot(data, mapping) +
    ggplot2::labs(title = title, subtitle = join_sentences(subtitle), ...) +
    ggplot2::theme_minimal(base_size = 11) +
    ggplot2::theme(
      plot.background = ggplot2::element_rect(fill = "white", colour = NA),
      plot.title = ggplot2::element_text(face = "bold", size = 12),
      plot.subtitle = ggplot2::element_text(colour = "grey30", size = 9),
      plot.title.position = "plot", panel.grid.minor = ggplot2::element_blank(),
      strip.text = ggplot2::element_text(face = "bold"),
      strip.text.y = ggplot2::element_text(angle = 0, hjust = 0),
      legend.position = "bottom", legend.margin = ggplot2::margin(0, 4, 0, 4),
      legend.title = ggplot2::element_text(size = 9),
      legend.key.width = ggplot2::unit(8, "mm")
    )
}

# Lines break between sentences, and fit a figure six inches wide.
join_sentences <- function(sentences) {
  lines <- utils::head(sentences, 1L)
  for (sentence in sentences[-1L]) {
    joined <- paste(lines[length(lines)], sentence)
    lines <- if (nchar(joined) > 85L) c(lines, sentence) else c(lines[-length(lines)], joined)
  }
  if (length(lines) > 0L) paste(lines, collapse = "\n")
}

without_axes <- function() {
  blank <- ggplot2::element_blank()
  ggplot2::theme(axis.text = blank, axis.title = blank, panel.grid.major = blank)
}

# Stands in where there is nothing to draw.
notice_plot <- function(title, notice) {
  data <- data.frame(notice = paste(notice, collapse = "\n"))
  new_plot(data, ggplot2::aes(0, 0, label = .data$notice), title) +
    ggplot2::geom_text(colour = "grey30") +
    without_axes()
}

# `sentence` with the two counts filled in, or NULL where all are shown.
say_shown <- function(sentence, shown, total) {
  if (shown < total) sprintf(sentence, format_count(shown), format_count(total))
}

# The genes that a user named, one for each panel.
check_panels <- function(x, genes, arg = rlang::caller_arg(x)) {
  named <- check_genes(x, genes, arg = arg)
  if (length(named) > MAX_PANELS) {
    fail("too_large", c(
      "{.arg {arg}} names {length(named)} genes, and a plot has room for {MAX_PANELS}.",
      i = "Plot them a few at a time."
    ))
  }
  named
}

# The names of the `n` highest values, with ties settled by name.
top_names <- function(values, n) {
  utils::head(names(values)[order(-values, enc2utf8(names(values)), method = "radix")], n)
}

in_order <- function(x) {
  factor(x, unique(x))
}

# A row per cell of a genes x samples matrix.
long_profiles <- function(values, samples) {
  data.frame(
    gene = in_order(rep(rownames(values), ncol(values))),
    series = in_order(rep(samples$series, each = nrow(values))),
    time = rep(samples$time, each = nrow(values)), value = as.vector(values)
  )
}

whole_breaks <- function(limits) {
  unique(round(pretty(limits)))
}
