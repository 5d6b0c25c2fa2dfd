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
  subtitle <- if (is.null(genes)) {
    say_shown("The %s most variable of %s genes.", length(shown), nrow(values))
  }
  marks <- NULL
  if (!is.null(quantization)) {
    quantizer <- train_quantizer(values, quantization, levels)
    marks <- level_marks(quantizer, values, shown, data)
    subtitle <- c(subtitle, sprintf(
      "%s show the %d levels of the %s quantiser.",
      if (is.null(quantizer$cuts)) "Shapes" else "Dashed thresholds", levels, quantizer$method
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
  samples <- ncol(course$values)
  list(
    if (samples > count) rlang::exec(ggplot2::geom_line, !!!look, linewidth = 0.4),
    if (samples <= max(100L, count)) rlang::exec(ggplot2::geom_point, !!!look, size = 0.7),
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
