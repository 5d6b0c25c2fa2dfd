#' Print and summarise a network
#'
#' `print()` leads with how many edges beat chance and how the accuracy compares with chance, and
#' then shows the best of those edges. `summary()` adds the data, the settings and the regulators
#' with the most such edges. Where no edge beats chance, both show the top of the ranking as
#' candidates to test.
#'
#' @param x,object A [gene_network].
#' @param n Whole number of edges to show.
#' @param ... Ignored.
#' @return `summary()` gives a list:
#' * `genes`, `edges` (selected) and `tests` (candidate edges): counts.
#' * `passing`: the edges between two genes with a q-value of 0.05 or less; `NA` without q-values.
#' * `findings`: how many of the selected edges between two genes pass the false discovery rate
#'   `fdr`, or were not tested. `fdr` is 0.05 unless [prune_network()] set another. `top_edges` and
#'   `top_regulators` count only these. `top_candidates` has the best edges of the ranking where
#'   there is no finding, and else no row.
#' * `accuracy` and `chance`: the share of transitions that the rules get right, and the share that
#'   the same search gets right by chance. Both are means over the targets, and `NA` without rules.
#' * `tied`: the median of that column of [rule_table()]; `NA` where no ties were counted.
#' * `verdict` (all this as sentences), `notes` and `settings`.
#'
#' The `print()` methods return their argument.
#' @export
#' @examples
#' net <- infer_pgn(example_course())
#' net
#' summary(net)$passing
summary.gene_network <- function(object, n = 10, ...) {
  net <- check_network(object)
  n <- check_count(n, 0L)
  edges <- net$edges
  between <- edges$regulator != edges$target
  passes <- between & edges[["q_value"]] <= DEFAULT_FDR
  findings <- best_first(net, which(is_finding(net) & between))
  rules <- if (length(net$rules) > 0L) rule_columns(net$rules, net$levels)
  facts <- list(
    title = net$title, score_name = net$score_name, genes = length(net$genes),
    edges = sum(edges$selected), tests = net$tests, has_rules = !is.null(rules),
    passing = if (has_q_values(net)) sum(passes, na.rm = TRUE) else NA_integer_,
    passing_selected = sum(passes & edges$selected, na.rm = TRUE),
    fdr = network_fdr(net), findings = length(findings),
    failing = sum(edges$selected & between) - length(findings),
    accuracy = mean_or_na(rules$accuracy),
    chance = mean_or_na(if (is.null(net$details$fdr)) net$details$chance),
    tied = stats::median(as.double(rules$tied), na.rm = TRUE),
    design = if (!is.null(net$data)) describe_design(net$data),
    notes = c(net$notes, set_aside_note(net)), settings = net$settings,
    top_edges = edge_rows(net, utils::head(findings, n)),
    top_candidates = edge_rows(net, best_rows(net, which(between & length(findings) == 0L), n)),
    top_regulators = top_regulators(net, findings)
  )
  facts$top_labels <- gene_labels(net$data, names(facts$top_regulators))
  facts$verdict <- c(
    edge_verdict(facts, net), accuracy_verdict(facts), method_verdict(net, facts),
    advice(facts, net)
  )
  structure(facts, class = "summary.gene_network")
}

mean_or_na <- function(x) {
  if (all(is.na(x))) NA_real_ else mean(x, na.rm = TRUE)
}

set_aside_note <- function(net) {
  aside <- setdiff(net$data$record$gene, net$genes)
  if (length(aside) > 0L) paste0("Set aside when the data was read: ", name_some(aside), ".")
}

describe_design <- function(course) {
  sprintf(
    "%s samples in %s series, %s transitions", format_count(ncol(course$values)),
    format_count(length(course$conditions)), format_count(nrow(transitions(course)))
  )
}

# The edge counts of the five busiest genes. `rows` are in rank order.
top_regulators <- function(net, rows) {
  ends <- c(rbind(net$edges$regulator[rows], if (!net$directed) net$edges$target[rows]))
  degree <- tabulate(ends, length(net$genes))
  genes <- utils::head(by_degree(ends, degree), 5L)
  stats::setNames(degree[genes], net$genes[genes])
}

# The genes among `ends` with the highest degree first, and then in the order of their best edges.
by_degree <- function(ends, degree) {
  genes <- unique(ends)
  genes[order(-degree[genes])]
}

# A summary that release 0.1.0 stored has no `has_rules`, `top_candidates` or `top_labels`.
show_network <- function(facts, details = NULL) {
  paragraphs <- function(text) writeLines(strwrap(text, exdent = 2L))
  paragraphs(sprintf(
    "%s: %s, %s %s", facts$title, count_things(facts$genes, "gene"),
    count_things(facts$edges, "edge"), if (isTRUE(facts$has_rules)) "in the rules" else "selected"
  ))
  paragraphs(c(facts$verdict, details, if (length(facts$notes) > 0L) paste("Note:", facts$notes)))
  show_edges(facts$top_edges, "Best edges between two genes", facts$score_name)
  show_edges(facts$top_candidates, "No findings. Candidates to test", facts$score_name)
}

show_edges <- function(edges, heading, score_name) {
  if (NROW(edges) == 0L) {
    return()
  }
  cat("\n", heading, " (score: ", score_name, ")\n", sep = "")
  symbols <- c("regulator_symbol", "target_symbol")
  if (all(symbols %in% names(edges))) edges[c("regulator", "target")] <- edges[symbols]
  hidden <- names(edges) %in% symbols | vapply(edges, function(column) all(is.na(column)), NA)
  print(edges[!hidden], digits = 3, row.names = FALSE)
}

#' @rdname summary.gene_network
#' @export
print.gene_network <- function(x, n = 6, ...) {
  show_network(summary(x, n))
  invisible(x)
}

#' @rdname summary.gene_network
#' @export
print.summary.gene_network <- function(x, ...) {
  check_stored(x, "summary.gene_network", "x")
  listed <- function(label, names, values) {
    if (length(values) > 0L) paste0(label, ": ", toString(paste0(names, values)), ".")
  }
  simple <- Filter(function(value) is.atomic(value) && length(value) == 1L, x$settings)
  busiest <- x$top_labels %||% names(x$top_regulators)
  show_network(x, c(
    listed("Data", "", x$design),
    listed("Settings", paste(names(simple), "= "), vapply(simple, format, "")),
    listed("Most edges", busiest, sprintf(" (%d)", x$top_regulators))
  ))
  invisible(x)
}
