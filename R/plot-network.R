#' Draw a network
#'
#' Activation ends in an arrowhead, repression in a bar, an effect that goes both ways in a diamond
#' and an edge without a sign in an open arrow. Edges of an undirected network have no head, and a
#' negative one has a bar at both ends. Edges that do not beat chance are thin and dashed. After
#' clustering, a regulator's box says how many genes it stands for.
#'
#' Genes without an edge are left out. The layout follows from the edges alone, and the labels are
#' fitted to the device, so a larger figure is easier to read.
#'
#' @param x A [gene_network].
#' @param gene Character vector: draw only the edges of these genes. `NULL` means the whole network.
#' @param steps Whole number: how many edges away from `gene` to go, in either direction.
#' @param all Logical. `TRUE` draws from the full ranking instead of the selected edges.
#' @param max_edges Whole number up to 500. A larger network shows its strongest edges between two
#'   genes (where all score alike, those between the busiest genes), and those genes' self-loops.
#' @param self_loops Logical. Whether to draw self-loops.
#' @param fdr Number from 0 to 1: the largest q-value that counts as beating chance.
#' @param ... Must be empty.
#' @return A ggplot2 object (see [plots]) whose `data` holds the edges that are drawn.
#' @export
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' net <- true_network(example_course())
#' plot(net)
#' plot(net, gene = "G1")
plot.gene_network <- function(x, gene = NULL, steps = 1, all = FALSE, max_edges = 50,
                              self_loops = TRUE, fdr = 0.05, ...) {
  check_no_dots(...)
  net <- check_network(x)
  fdr <- check_number(fdr, 0, 1)
  max_edges <- check_count(max_edges, max = 500L)
  steps <- check_count(steps)
  rows <- which(check_flag(all) | net$edges$selected)
  if (!check_flag(self_loops)) rows <- rows[net$edges$regulator[rows] != net$edges$target[rows]]
  title <- net$title
  focus <- integer()
  if (!is.null(gene)) {
    focus <- match(check_genes(gene, net$genes), net$genes)
    rows <- rows_near(net, rows, focus, steps)
    title <- paste0(title, ": around ", name_some(net$genes[focus], 3L))
  }
  if (length(rows) == 0L) {
    return(notice_plot(title, c(
      "There is no edge to draw.",
      if (!all && !all(net$edges$selected)) "With all = TRUE, the top of the ranking is drawn."
    )))
  }
  edges <- edge_rows(net, strongest_part(net, rows, max_edges, focus))
  edges$effect <- edge_effects(edges$sign, net$directed)
  edges$evidence <- evidence_kinds(edges$q_value, net, fdr)
  subtitle <- describe_drawing(edges, net, rows, all)
  draw_network(edges, gene_boxes(edges, net$genes[focus]), title, subtitle)
}

# Those of `rows` that lie within `steps` edges of the genes `focus`.
rows_near <- function(net, rows, focus, steps) {
  from <- net$edges$regulator[rows]
  to <- net$edges$target[rows]
  reached <- seq_along(net$genes) %in% focus
  for (step in seq_len(steps)) {
    near <- reached[from] | reached[to]
    before <- sum(reached)
    reached[c(from[near], to[near])] <- TRUE
    if (sum(reached) == before) break
  }
  rows[near]
}

# The edges of `focus` come first. Self-loops come last, as they would crowd out the rest.
strongest_part <- function(net, rows, most, focus) {
  from <- net$edges$regulator[rows]
  to <- net$edges$target[rows]
  if (is_unranked(net, rows)) {
    degree <- as.double(tabulate(c(from, to), length(net$genes)))
    net$edges$score[rows] <- degree[from] * degree[to]
  }
  loop <- from == to
  own <- from %in% focus | to %in% focus
  kept <- best_rows(net, rows[own & !loop], most)
  kept <- c(kept, best_rows(net, rows[!own & !loop], most - length(kept)))
  drawn <- from %in% c(focus, net$edges$regulator[kept], net$edges$target[kept])
  c(kept, rows[loop & drawn], best_rows(net, rows[loop & !drawn], most - length(kept)))
}

is_unranked <- function(net, rows) {
  score <- net$edges$score[rows]
  all(is.na(score)) || isTRUE(all(score == score[1L]))
}

EFFECTS <- data.frame(
  sign = c(1L, -1L, 0L, NA),
  directed = c("activates", "represses", "mixed sign", "no sign"),
  undirected = c("positive", "negative", "mixed sign", "linked"),
  directed_head = c("arrow", "bar", "diamond", "open"),
  undirected_head = c("none", "bars", "diamonds", "none"),
  ink = c("blue", "red", "green", "grey")
)

edge_effects <- function(sign, directed) {
  labels <- if (directed) EFFECTS$directed else EFFECTS$undirected
  factor(labels[match(sign, EFFECTS$sign)], labels)
}

# "given" is for a network that neither has q-values nor came from data.
evidence_kinds <- function(q, net, fdr) {
  labels <- c(sprintf("beats chance (q <= %s)", fdr), "does not beat chance", "not tested", "given")
  kind <- if (has_q_values(net)) 2L - (!is.na(q) & q <= fdr) else 3L + is.null(net$method)
  factor(labels[kind], labels)
}

describe_drawing <- function(edges, net, rows, all) {
  between <- edges$regulator != edges$target
  total <- sum(net$edges$regulator[rows] != net$edges$target[rows])
  what <- paste0(if (all) "ranked ", "edge", if (total != 1L) "s", " between two genes.")
  best <- if (is_unranked(net, rows)) "most central" else "strongest"
  genes <- length(union(edges$regulator, edges$target))
  c(
    say_shown(paste("The %s", best, "of %s", what), sum(between), total) %||%
      paste(format_count(total), what),
    describe_evidence(edges$evidence[between]),
    if (sum(between) == total) {
      say_shown("%s of %s self-loops are shown.", sum(!between), length(rows) - total)
    },
    say_shown("%s of %s genes are shown.", genes, length(net$genes))
  )
}

describe_evidence <- function(evidence) {
  counts <- tabulate(evidence, 4L)
  if (counts[3L] > 0L) {
    "None was tested against chance."
  } else if (counts[1L] > 0L) {
    sprintf("%d of them beat%s chance.", counts[1L], if (counts[1L] == 1L) "s" else "")
  } else if (counts[2L] > 0L) {
    "None beats chance."
  }
}

gene_boxes <- function(edges, focus) {
  genes <- sort_names(union(edges$regulator, edges$target))
  size <- edges[["cluster_size"]][match(genes, edges$regulator)]
  stands_for <- which(size > 1)
  boxes <- data.frame(
    gene = genes, label = genes, fill = ifelse(genes %in% focus, "#F0E442", "grey96"),
    lay_out_genes(match(edges$regulator, genes), match(edges$target, genes), length(genes))
  )
  boxes$label[stands_for] <- sprintf(
    "%s\n(%s genes)", genes[stands_for], format_count(size[stands_for])
  )
  boxes
}

draw_network <- function(edges, boxes, title, subtitle) {
  by_effect <- function(values) stats::setNames(values, c(EFFECTS$directed, EFFECTS$undirected))
  by_evidence <- function(values) stats::setNames(values, levels(edges$evidence))
  heads <- c(EFFECTS$directed_head, EFFECTS$undirected_head)
  key <- function(order) ggplot2::guide_legend(NULL, order = order)
  evidence_key <- function() if (edges$evidence[1L] == "given") "none" else key(2L)
  new_plot(
    edges,
    ggplot2::aes(
      regulator = .data$regulator, target = .data$target, colour = .data$effect,
      shape = .data$effect, linetype = .data$evidence, linewidth = .data$evidence
    ),
    title, subtitle
  ) +
    network_layer(boxes) +
    ggplot2::scale_colour_manual(values = by_effect(rep(INK[EFFECTS$ink], 2L))) +
    ggplot2::scale_shape_manual(values = by_effect(heads)) +
    ggplot2::scale_linetype_manual(values = by_evidence(c("solid", "44", "12", "solid"))) +
    ggplot2::scale_discrete_manual("linewidth", values = by_evidence(c(0.65, 0.25, 0.4, 0.5))) +
    ggplot2::guides(
      colour = key(1L), shape = key(1L), linetype = evidence_key(), linewidth = evidence_key()
    ) +
    without_axes() +
    ggplot2::theme(legend.box = "vertical", legend.spacing.y = ggplot2::unit(0, "mm"))
}
