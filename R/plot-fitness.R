#' Plot the genetic algorithm's progress
#'
#' The best and the mean fitness in each generation, for targets on which the genetic algorithm of
#' [infer_boolean()] ran.
#'
#' @param net A [gene_network] from `infer_boolean(method = "gabni")`.
#' @param targets Character vector of up to 100 targets. `NULL` means the 12 that ran longest.
#' @return A ggplot2 object; see [plots].
#' @export
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' set.seed(1)
#' net <- infer_boolean(example_course(), start = "random", targets = "G1", calibrate = FALSE)
#' plot_fitness(net)
plot_fitness <- function(net, targets = NULL) {
  if (!identical(check_network(net)$settings$method, "gabni")) {
    fail("no_fitness", c(
      "{.arg net} was not made by a genetic algorithm, so it has no fitness history.",
      i = "Use {.code infer_boolean(x, method = \"gabni\")}."
    ))
  }
  history <- net$details$fitness
  runs <- c(table(history$target))
  longest <- top_names(runs, 12L, -gene_ranks(net)[match(names(runs), net$genes)])
  shown <- if (is.null(targets)) longest else check_panels(targets, net$targets)
  skipped <- setdiff(shown, history$target)
  shown <- setdiff(shown, skipped)
  title <- "Fitness by generation"
  if (length(shown) == 0L) {
    return(notice_plot(title, "The genetic algorithm did not need to run."))
  }
  history <- history[history$target %in% shown, ]
  data <- data.frame(
    target = factor(history$target, shown), generation = history$generation,
    kind = rep(c("best", "mean"), each = nrow(history)), fitness = c(history$best, history$mean)
  )
  subtitle <- c(
    if (is.null(targets)) say_shown("The %s longest of %s runs.", length(shown), length(runs)),
    if (length(skipped) > 0L) sprintf("It did not need to run for %s.", name_some(skipped))
  )
  new_plot(
    data, ggplot2::aes(.data$generation, .data$fitness, colour = .data$kind, linetype = .data$kind),
    title, subtitle, x = "Generation", y = "Fitness"
  ) +
    ggplot2::geom_line(na.rm = TRUE) +
    ggplot2::scale_colour_manual(NULL, values = unname(INK)) +
    ggplot2::scale_linetype_manual(NULL, values = c("solid", "32")) +
    ggplot2::scale_x_continuous(breaks = whole_breaks) +
    ggplot2::facet_wrap(
      "target", scales = "free_y", labeller = ggplot2::as_labeller(gene_labeller(net, shown))
    )
}
