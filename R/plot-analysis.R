#' Plot the findings of an analysis
#'
#' Draws one figure of the result of [analyze_course()]. Each shows only what passes the false
#' discovery rate of 0.05, unless `genes` names something else. Where nothing passes, or the step
#' was left out, the plot says so.
#'
#' | `type` | shows |
#' |---|---|
#' | `"modules"` | each module's mean profile, its replicates and the spread of its genes |
#' | `"heatmap"` | the 1,000 genes that change most clearly, in the order of their peaks |
#' | `"genes"` | the profiles of up to 12 genes that change most clearly |
#' | `"differences"` | the profiles of up to 12 genes that differ most clearly between conditions |
#' | `"activities"` | the activity over time of up to 12 regulators, the most clearly active |
#' | `"regulators"` | the map of regulators to modules; see [plot_regulator_map()] |
#' | `"network"` | the 10 regulators with the most targets, and the 12 best edges of each |
#' | `"rules"` | the edges between modules |
#'
#' @param x A result of [analyze_course()].
#' @param type Text: one of the figures above. The default is `"modules"`, or `"genes"` where
#'   `genes` is given.
#' @param genes Character vector: the genes to show instead; regulators for `"activities"`, and
#'   modules for `"modules"` and `"rules"`. A network is drawn around them.
#' @param ... Must be empty.
#' @return A ggplot2 object; see [plots].
#' @export
#' @examplesIf rlang::is_installed(c("ggplot2", "limma"))
#' experiment <- example_experiment()
#' course <- time_course(experiment$counts, samples = experiment$samples)
#' analysis <- analyze_course(course, prior = experiment$prior)
#' plot(analysis, "regulators")
plot.course_analysis <- function(x, type = if (is.null(genes)) "modules" else "genes", genes = NULL,
                                 ...) {
  check_no_dots(...)
  analysis <- check_analysis(x)
  type <- check_choice(type, names(ANALYSIS_FIGURES))
  figure <- ANALYSIS_FIGURES[[type]]
  # Any gene's profile can be drawn without a test.
  needs_step <- is.null(genes) || !figure$step %in% c("genes", "differences")
  if (needs_step && figure$step %in% names(analysis$left_out)) {
    reason <- strwrap(analysis$left_out[[figure$step]], 60L)
    return(notice_plot(figure$title, c("Left out.", reason)))
  }
  figure$draw(analysis, genes, figure$title) %||%
    notice_plot(figure$title, sprintf("Nothing beats chance (q <= %s).", analysis$fdr))
}

FIGURE_HEATMAP_ROWS <- 1000L
FIGURE_REGULATORS <- 10L
FIGURE_TARGETS <- 12L

# `step` is the step of the analysis that a figure needs. `draw` gives NULL where nothing passes.
ANALYSIS_FIGURES <- list(
  modules = list(step = "modules", title = "Modules", draw = function(x, genes, title) {
    names <- module_names(x$clusters$k)
    shown <- if (!is.null(genes)) match(check_genes(genes, names), names)
    x$clusters$time_unit <- x$course$time_unit
    cluster_plot(x$clusters, shown, title)
  }),
  heatmap = list(step = "genes", title = "Genes by peak time", draw = function(x, genes, title) {
    shown <- leading_rows(x, x$genes, x$course, genes, FIGURE_HEATMAP_ROWS, "changing genes")
    if (length(shown) > 0L) heatmap_plot(x$course, shown, title, attr(shown, "caption"))
  }),
  genes = list(step = "genes", title = "Changing genes", draw = function(x, genes, title) {
    leading_profiles(x, x$genes, x$course, genes, title, "changing genes")
  }),
  differences = list(
    step = "differences", title = "Differences between conditions",
    draw = function(x, genes, title) {
      leading_profiles(x, x$differences, x$course, genes, title, "genes that differ")
    }
  ),
  activities = list(
    step = "regulators", title = "Active regulators",
    draw = function(x, genes, title) {
      what <- "active regulators"
      leading_profiles(x, x$regulators, x$activity, genes, title, what, "Activity of known targets")
    }
  ),
  regulators = list(
    step = "enrichment", title = "Regulators of the modules",
    draw = function(x, genes, title) {
      table <- x$enrichment
      if (!is.null(genes)) table$q_value[!table$set %in% check_genes(genes, table$set)] <- NA
      if (any(table$q_value <= x$fdr, na.rm = TRUE)) plot_regulator_map(table, x$fdr)
    }
  ),
  network = list(step = "network", title = "Gene network", draw = function(x, genes, title) {
    finding_plot(x$network, genes, x$clusters, title)
  }),
  rules = list(
    step = "module_network", title = "Rules between modules",
    draw = function(x, genes, title) {
      names <- x$module_network$genes
      figure <- finding_plot(x$module_network, genes, stats::setNames(names, names), title)
      # The boxes are their own legend.
      if (!is.null(figure)) figure + ggplot2::guides(fill = "none")
    }
  )
)

# `genes`, or else the first `most` of those that pass in `table`, with a caption that says so.
leading_rows <- function(analysis, table, course, genes, most, what) {
  if (!is.null(genes)) {
    return(check_genes(genes, rownames(course$values)))
  }
  passing <- intersect(passing_rows(table, analysis)[[1L]], rownames(course$values))
  shown <- utils::head(passing, most)
  caption <- say_shown(paste("The %s clearest of %s", what), length(shown), length(passing)) %||%
    paste("All", what)
  structure(shown, caption = sprintf("%s (q <= %s).", caption, analysis$fdr))
}

leading_profiles <- function(analysis, table, course, genes, title, what, y = value_label(course)) {
  shown <- leading_rows(analysis, table, course, genes, default_panels(course), what)
  if (length(shown) > 0L) {
    rows <- check_panels(as.vector(shown), rownames(course$values), "genes")
    profile_plot(
      course, rows, if (is.null(genes)) title else "Profiles over time", attr(shown, "caption"),
      labels = figure_labels(analysis$course, rows), y = y
    )
  }
}

# The findings of `net`, or NULL without any. The strongest edges of a large network would all be
# those of one regulator, so each of the busiest regulators gets its share.
finding_plot <- function(net, genes, modules, title) {
  found <- link_findings(net)
  if (length(found) == 0L) {
    return(NULL)
  }
  net$title <- title
  shown <- found
  if (is.null(genes) && length(found) > FIGURE_REGULATORS * FIGURE_TARGETS / 2) {
    shown <- leading_regulons(net, found, FIGURE_REGULATORS, FIGURE_TARGETS)
  }
  net$edges$selected <- seq_len(nrow(net$edges)) %in% shown
  figure <- plot(net, genes, max_edges = FIGURE_REGULATORS * FIGURE_TARGETS, modules = modules)
  if (length(shown) == length(found)) {
    return(figure)
  }
  figure + ggplot2::labs(subtitle = join_sentences(c(
    "The best edges of the regulators that have the most:",
    sprintf("%d of %s", length(shown), format_count(length(found))),
    if (has_q_values(net)) sprintf("with q <= %s.", network_fdr(net)) else "in all."
  )))
}
