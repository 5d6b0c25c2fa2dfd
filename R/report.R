#' Write a report on a network
#'
#' One HTML file that opens in any browser, without a connection. It holds the verdict against
#' chance, the network, its best edges and rules, its accuracy, the data and what was set aside, the
#' settings, and what to cite. Sections that have no meaning for the network are left out. Names and
#' titles stay text, and a failed write leaves the old file whole. It needs the rmarkdown and
#' ggplot2 packages, and pandoc.
#'
#' @param net A [gene_network], or any other form that [assess_structure()] takes.
#' @param file Path of the file to write, ending in `.html`.
#' @param title Text for the heading. `NULL` names the method.
#' @param accuracy `TRUE` runs [assess_dynamics()] on the targets or, past 200, on an even spread of
#'   them; where even a few would take minutes, the report says so instead. `FALSE` leaves it out. A
#'   result of `assess_dynamics(net)` is shown as it is.
#' @return `file`, invisibly.
#' @seealso [write_network()] for all the edges; the report lists the best 30.
#' @export
#' @examplesIf rlang::is_installed(c("ggplot2", "rmarkdown")) && rmarkdown::pandoc_available("2.0")
#' edges <- data.frame(regulator = c("lexA", "recA"), target = c("recA", "lexA"), sign = -1)
#' write_report(edges, tempfile(fileext = ".html"), title = "SOS response")
write_report <- function(net, file, title = NULL, accuracy = TRUE) {
  net <- as_gene_network(net)
  file <- check_string(file)
  title <- check_string(title %||% net$title, "title")
  if (!tolower(tools::file_ext(file)) %in% c("html", "htm")) {
    fail("format", c("A report is a web page.", i = "End {.arg file} in {.file .html}."))
  }
  if (!rlang::is_bool(accuracy) && !is_assessment(accuracy)) {
    refuse_argument(accuracy, "accuracy", "TRUE, FALSE or a result of assess_dynamics()")
  }
  need_report_tools()
  folder <- tempfile("report")
  dir.create(folder)
  on.exit(unlink(folder, recursive = TRUE))
  write_atomically(file, function(draft) {
    page <- render_page(report_sections(net, accuracy, folder), title, folder)
    stopifnot(file.copy(page, draft, overwrite = TRUE, copy.mode = FALSE))
  })
  invisible(file)
}

need_report_tools <- function() {
  for (package in c("ggplot2", "rmarkdown")) need_package(package, "to write a report")
  if (!rmarkdown::pandoc_available("2.0")) {
    fail("package", c(
      "The program pandoc, 2.0 or later, is needed to write a report.",
      i = "Install it with your system's package manager. RStudio comes with it."
    ))
  }
}

REPORT_ROWS <- 30L

report_sections <- function(net, accuracy, folder) {
  facts <- summary(net, REPORT_ROWS)
  size <- sprintf(
    "%s: %s genes, %s edges selected.", net$title, format_count(facts$genes),
    format_count(facts$edges)
  )
  c(
    page_text(c(size, facts$verdict), class = "verdict"),
    page_text(net$notes),
    page_section("Network", network_section(net, facts, folder)),
    page_section("Best edges", edges_section(net, facts)),
    page_section("Rules", rules_section(net)),
    page_section("Accuracy", accuracy_section(net, accuracy, folder)),
    page_section("Data", data_section(net, folder)),
    page_section("Settings", settings_section(net)),
    page_section("What to cite", citation_section(net))
  )
}

selects_a_link <- function(net) {
  any(net$edges$selected & net$edges$regulator != net$edges$target)
}

network_section <- function(net, facts, folder) {
  busiest <- facts$top_regulators
  from_ranking <- !selects_a_link(net) && nrow(facts$top_edges) > 0L
  c(
    if (from_ranking) page_text("No edge between two genes is selected: this is the ranking."),
    page_figure(
      plot(net, all = from_ranking, max_edges = if (from_ranking) 25L else 50L), folder, height = 6
    ),
    if (length(busiest) > 0L) {
      page_text(sprintf("Most edges: %s.", toString(sprintf("%s (%d)", names(busiest), busiest))))
    }
  )
}

edges_section <- function(net, facts) {
  edges <- facts$top_edges
  if (nrow(edges) == 0L) {
    return(NULL)
  }
  if (!all(is.na(edges$sign))) edges$sign <- as.character(edge_effects(edges$sign, net$directed))
  if (!net$directed) names(edges)[1:2] <- c("gene", "partner")
  c(
    page_text(paste(
      sprintf(
        "The best %d %s edges between two genes, by %s.", nrow(edges),
        if (selects_a_link(net)) "selected" else "ranked", net$score_name
      ),
      if (!is.na(facts$passing)) {
        "A q-value of 0.05 or less says that an edge beats chance. It does not say that the
        regulation is direct: two genes with a common driver predict each other too."
      },
      if (!is.null(edges[["cluster_size"]])) "Each regulator stands for its whole cluster of genes."
    )),
    page_table(edges)
  )
}

rules_section <- function(net) {
  if (length(net$rules) == 0L) {
    return(NULL)
  }
  total <- length(net$rules)
  check_model(net, "for a table of rules")
  shown <- leading_targets(net, names(net$rules), REPORT_ROWS)
  rules <- tabulate_rules(net$rules[shown], net$levels)
  long <- nchar(rules$rule) > 200L
  rules$rule[long] <- paste("a long rule of", rules$predictors[long])
  c(
    page_text(paste(
      "A rule gives a target's next level: & is and, | is or, and ! is not.",
      say_shown("These are the %s of %s targets with the best edges.", nrow(rules), total),
      if (!all(is.na(rules$accuracy))) "The accuracy is on the training data, so it flatters."
    )),
    page_table(rules[names(rules) != "predictors"])
  )
}

data_section <- function(net, folder) {
  course <- net$data
  if (is.null(course)) {
    return(NULL)
  }
  steps <- transitions(course)$step
  quantization <- if (!is.null(net$details$quantizer)) net$settings$quantization
  c(
    page_text(c(sprintf(
      "%s genes; %s. Time steps: %s.", format_count(nrow(course$values)), describe_design(course),
      describe_steps(steps)
    ), course$notes)),
    page_table(series_table(course), 20L),
    page_figure(
      plot(course, quantization = quantization, levels = net$settings$levels %||% 2L), folder
    ),
    page_section("Genes that were set aside or changed", level = 3L, c(
      page_text(if (nrow(course$record) > 0L) describe_record(course$record) else "None."),
      page_table(course$record, REPORT_ROWS)
    ))
  )
}

settings_section <- function(net) {
  if (is.null(net$method)) {
    return(NULL)
  }
  settings <- c(net$settings, if (!is.null(net$details$fdr)) list("pruned at q" = net$details$fdr))
  values <- vapply(settings, describe_setting, "")
  c(
    page_text(sprintf("The network was made by infer_%s() with these arguments.", net$method)),
    page_table(data.frame(argument = names(settings), value = values))
  )
}

describe_setting <- function(value) {
  if (is.null(value)) {
    "default"
  } else if (inherits(value, "gene_clusters")) {
    sprintf("%s given clusters", format_count(value$k))
  } else if (length(dim(value)) == 2L) {
    sprintf("a table of %s x %s", format_count(nrow(value)), format_count(ncol(value)))
  } else if (is.list(value)) {
    toString(paste(names(value), "=", vapply(value, describe_setting, "")))
  } else {
    name_some(as.character(value), 20L)
  }
}

citation_section <- function(net) {
  keys <- switch(net$method %||% "none",
    pgn = "Jacomini2017",
    boolean = c("Barman2017", if (identical(net$settings$method, "gabni")) "Barman2018"),
    granger = ,
    entropy = ,
    coexpression = "Shambharkar2022"
  )
  entries <- utils::readCitationFile(
    system.file("CITATION", package = "tempoGRN"), utils::packageDescription("tempoGRN")
  )
  c(
    page_html(format(entries[c("tempoGRN", keys)], "html")),
    if (identical(net$settings$method, "causation")) {
      page_text("Optimal causation entropy is due to Sun, Taylor and Bollt (2015).")
    },
    page_text(sprintf("Written on %s with R %s.", format(Sys.Date()), getRversion()))
  )
}
