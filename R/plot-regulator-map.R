#' Plot a map of regulators to modules
#'
#' A row per regulator (or gene set) and a column per module. A dot marks each module that holds
#' more of the regulator's known targets than chance would put there. Its area is the number of
#' those targets, and its shade how many times more they are than expected. Regulators are in the
#' order of the modules in which they are most enriched.
#'
#' @param enrichment A result of [enrich_modules()].
#' @param fdr Number from 0 to 1: the largest q-value that gets a dot.
#' @param max_sets Whole number up to 100: the most rows. Each module's best set comes first, then
#'   each one's second best, and so on.
#' @return A ggplot2 object (see [plots]) whose `data` holds the rows of `enrichment` that are
#'   drawn.
#' @export
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' waves <- outer(rep(c(0, 2, 4), each = 20), 1:12, function(phase, t) sin(phase + t / 2))
#' x <- waves + rnorm(length(waves), sd = 0.2)
#' rownames(x) <- paste0("G", 1:60)
#' sets <- list(early = paste0("G", 1:15), late = paste0("G", 38:60))
#' plot_regulator_map(enrich_modules(cluster_genes(x, 3), sets))
plot_regulator_map <- function(enrichment, fdr = 0.05, max_sets = 30) {
  if (!has_columns(enrichment, ENRICHMENT_COLUMNS)) {
    refuse_argument(enrichment, "enrichment", "a result of enrich_modules()")
  }
  fdr <- check_number(fdr, 0, 1)
  max_sets <- check_count(max_sets, max = MAX_PANELS)
  title <- "Regulators of the modules"
  data <- take_rows(enrichment, which(enrichment$q_value <= fdr & enrichment$fold > 0))
  if (nrow(data) == 0L) {
    return(notice_plot(title, sprintf("No module is enriched in any set (q <= %s).", fdr)))
  }
  data <- take_rows(data, order(data$p_value, -data$fold))
  sets <- unique(data$set[order(data.table::rowid(data$module))])
  data <- take_rows(data, which(data$set %in% utils::head(sets, max_sets)))
  data$module <- factor(data$module, sort_labels(enrichment$module))
  best <- take_rows(data, which(!duplicated(data$set)))
  best <- take_rows(best, order(best$module))
  data$set <- factor(data$set, rev(best$set))
  labels <- shorten_labels(best[["symbol"]] %||% best$set)
  subtitle <- c(
    sprintf("Dots mark modules that are rich in known targets (q <= %s).", fdr),
    say_shown("%s of %s enriched sets are shown.", nrow(best), length(sets))
  )
  new_plot(
    data, ggplot2::aes(.data$module, .data$set, size = .data$overlap, fill = .data$fold),
    title, subtitle, x = "Module", y = NULL
  ) +
    ggplot2::geom_point(shape = 21, colour = "grey20", stroke = 0.3) +
    ggplot2::scale_x_discrete(drop = FALSE, guide = ggplot2::guide_axis(check.overlap = TRUE)) +
    ggplot2::scale_y_discrete(labels = stats::setNames(labels, best$set)) +
    ggplot2::scale_size(
      "Targets", range = c(1.5, 6), limits = c(0, NA),
      breaks = function(limits) setdiff(whole_breaks(limits), 0)
    ) +
    ggplot2::scale_fill_viridis_c(
      "Times more\nthan expected", option = "mako", direction = -1, begin = 0.15, trans = "log2",
      labels = function(fold) signif(fold, 2L)
    ) +
    ggplot2::guides(size = ggplot2::guide_legend(order = 1L)) +
    ggplot2::theme(legend.position = "right", legend.key.width = ggplot2::unit(4, "mm"))
}
