#' Plot training, held-out and chance accuracy
#'
#' Draws the result of [assess_dynamics()]. A network has learnt something if it fits its training
#' data better than chance, and predicts held-out samples better than *persistence*, the guess that
#' each gene stays as it was. Boxes span the middle half of the targets, and diamonds mark the
#' means.
#'
#' @param x A result of [assess_dynamics()], or a [gene_network] to pass to it.
#' @inheritParams assess_dynamics
#' @return A ggplot2 object; see [plots].
#' @export
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' set.seed(1)
#' noise <- matrix(rnorm(20 * 40), 20, dimnames = list(paste0("G", 1:20), NULL))
#' plot_accuracy(infer_pgn(noise, calibrate = FALSE), folds = 2)
plot_accuracy <- function(x, folds = 5) {
  if (inherits(x, "gene_network")) x <- assess_dynamics(x, folds)
  if (!is_assessment(x)) refuse_argument(x, "x", "a gene_network or a result of assess_dynamics()")
  measure <- attr(x, "measure") %||% "accuracy or explained variance"
  data <- data.frame(
    yardstick = factor(rep(YARDSTICKS, each = nrow(x)), rev(YARDSTICKS)),
    value = unlist(x[names(YARDSTICKS)], use.names = FALSE),
    # The golden ratio spreads the points evenly, without random numbers.
    offset = rep(0.5 * ((seq_len(nrow(x)) * 0.618034) %% 1 - 0.5), length(YARDSTICKS))
  )
  data <- data[is.finite(data$value), ]
  title <- "Predictions against chance"
  if (nrow(data) == 0L) {
    return(notice_plot(title, "No target could be assessed."))
  }
  data$is_model <- data$yardstick %in% YARDSTICKS[c("fitted", "held_out")]
  data$yardstick <- droplevels(data$yardstick)
  means <- stats::aggregate(value ~ yardstick, data, mean)
  labels <- sprintf("%s\nmean %.2f", means$yardstick, means$value)
  levels(data$yardstick) <- levels(means$yardstick) <- labels
  subtitle <- c(
    sprintf("Targets: %s.", format_count(nrow(x))),
    "Training should lie above chance, and held-out above persistence.",
    if (any(data$value < -1)) "Values below -1 are off the scale."
  )
  new_plot(
    data, ggplot2::aes(.data$value, .data$yardstick),
    title, subtitle, x = sub("^(.)", "\\U\\1", measure, perl = TRUE), y = NULL
  ) +
    ggplot2::geom_boxplot(outlier.shape = NA, colour = "grey40", fill = NA, width = 0.6) +
    ggplot2::geom_point(
      ggplot2::aes(y = as.integer(.data$yardstick) + .data$offset, colour = .data$is_model),
      alpha = min(0.7, 5 / sqrt(nrow(x))), size = 1.2, shape = 16, show.legend = FALSE
    ) +
    ggplot2::geom_point(data = means, shape = 23, size = 3, fill = "white") +
    ggplot2::scale_colour_manual(values = c("TRUE" = INK[["blue"]], "FALSE" = INK[["orange"]])) +
    ggplot2::coord_cartesian(xlim = c(max(-1, min(data$value, 0.5)), 1))
}

YARDSTICKS <- c(
  fitted = "Training", chance = "Training, by chance", held_out = "Held-out",
  persistence = "Held-out, by persistence"
)

is_assessment <- function(x) {
  has_columns(x, ASSESSMENT_COLUMNS)
}
