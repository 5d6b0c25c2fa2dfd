# The report on a single network. That on an analysis shares its parts.

# The tables of genes and of edges share their bytes, and the genes are served first.
GENE_AND_EDGE_BYTES <- 6.2e6
EDGE_BYTES <- c(least = 2e5, most = 2.5e6)
RULE_BYTES <- 4e5

# More rows than these bytes could hold are not even gathered.
MAX_REPORT_EDGES <- 40000L
MAX_REPORT_RULES <- 3000L
REPORT_CANDIDATES <- 500L

network_sections <- function(net, accuracy) {
  facts <- summary(net, 0L)
  found <- link_findings(net)
  genes <- if (length(net$genes) > 0L) {
    gene_section(network_genes(net, found), net$data, regulator_lists(net, found))
  }
  list(
    "Findings" = c(
      page_findings(describe_network(net, facts)), page_text(without_code(net$notes), "aside")
    ),
    "Network" = c(
      if (length(found) > 0L) page_figure(finding_plot(net, NULL, NULL, net$title), 7),
      edge_part(net, found, genes)
    ),
    "Find a gene" = genes,
    "Check on the prior" = prior_check_part(net),
    "Rules" = rule_part(net, found),
    "Accuracy" = accuracy_section(net, accuracy),
    "Data" = data_section(net$data, profiles_as_inferred(net)),
    "Settings" = settings_section(net),
    "What to cite" = citation_section(list(net))
  )
}

describe_network <- function(net, facts) {
  edges <- function(count) paste(count_things(count, "edge"), "between two genes")
  busiest <- sprintf("%s (%s)", facts$top_labels, format_count(facts$top_regulators))
  c(
    sprintf("%s, on %s.", net$title, count_things(facts$genes, "gene")),
    if (is.na(facts$passing)) {
      paste0(
        "The network has ", edges(facts$findings), ".",
        if (!is.null(net$method)) " None was tested against chance, and noise fits well too."
      )
    } else {
      without_code(edge_verdict(facts, net))
    },
    if (identical(facts$passing, 0L)) "The ranking is only a guide to what to test next.",
    if (length(busiest) > 0L) sprintf("These genes have the most edges: %s.", toString(busiest)),
    without_code(c(accuracy_verdict(facts), method_verdict(net, facts)))
  )
}

# `genes` holds the lines of the section on genes.
edge_part <- function(net, found, genes = character()) {
  left <- GENE_AND_EDGE_BYTES - sum(nchar(genes, "bytes"))
  bytes <- min(max(left, EDGE_BYTES[["least"]]), EDGE_BYTES[["most"]])
  rows <- utils::head(found, MAX_REPORT_EDGES)
  if (length(found) == 0L) {
    rows <- best_rows(net, which(net$edges$regulator != net$edges$target), REPORT_CANDIDATES)
  }
  if (length(rows) == 0L) {
    return(page_text("The network has no edge between two genes."))
  }
  edges <- edge_rows(net, rows)
  edges <- edges[!endsWith(names(edges), "_symbol") & names(edges) != "p_value"]
  edges[1:2] <- lapply(edges[1:2], gene_labels, course = net$data)
  if (!all(is.na(edges$sign))) edges$sign <- edge_effects(edges$sign, net$directed)
  if (!net$directed) names(edges)[1:2] <- c("gene", "partner")
  page_part(if (length(found) > 0L) "Edges" else "Candidates to test", c(
    page_text(paste(collapse = " ", c(
      if (length(found) == 0L) "These edges rank highest, but they are not findings.",
      sprintf("Score: %s.", net$score_name),
      if (has_q_values(net)) {
        "A q-value of 0.05 or less says that an edge beats chance. It does not say that the
        regulation is direct: two genes with a common driver predict each other too."
      },
      if (!is.null(edges[["cluster_size"]])) "Each regulator stands for its whole cluster of genes."
    ))),
    search_table(edges, "edges", bytes, max(length(found), length(rows)))
  ))
}

# Genes with the most edges come first.
network_genes <- function(net, found) {
  ends <- c(net$edges$regulator[found], net$edges$target[found])
  count <- function(genes) tabulate(genes, length(net$genes))
  genes <- data.frame(gene = net$genes, targets = count(net$edges$regulator[found]))
  if (!net$directed) genes$targets <- NULL
  take_rows(genes, order(-count(ends), gene_ranks(net)))
}

# The edges behind the columns of regulators in the table of genes. `net` may be NULL.
regulator_lists <- function(net, found, prior = net$settings$prior) {
  ends <- function(rows) {
    from <- net$genes[net$edges$regulator[rows]]
    to <- net$genes[net$edges$target[rows]]
    if (!isFALSE(net$directed)) {
      return(list(regulator = from, target = to))
    }
    list(regulator = c(rbind(from, to)), target = c(rbind(to, from)))
  }
  lists <- list(ends(found))
  names(lists) <- paste0(
    if (!is.null(prior)) "inferred_", if (isFALSE(net$directed)) "partners" else "regulators"
  )
  if (!is.null(prior)) {
    known <- which(prior$weight > 1)
    lists$known_regulators <- take_rows(prior, known[order(-prior$weight[known])])
  }
  if (!is.null(net$method) && net$directed) lists$candidates <- ends(best_guesses(net, found))
  lists
}

# The rows of the two best-ranked edges into each gene that has no finding.
best_guesses <- function(net, found) {
  edges <- net$edges
  rows <- which(edges$regulator != edges$target & !edges$target %in% edges$target[found])
  # Scores alone leave few enough rows to put in their full order.
  rows <- rows[order(edges$target[rows], -edges$score[rows])]
  second <- rows[data.table::rowid(edges$target[rows]) == 2L]
  bar <- replace(rep(-Inf, length(net$genes)), edges$target[second], edges$score[second])
  rows <- best_first(net, rows[which(edges$score[rows] >= bar[edges$target[rows]])])
  rows[data.table::rowid(edges$target[rows]) <= 2L]
}

# How well infer_network() finds the prior's own edges again, and from which evidence.
prior_check_part <- function(net) {
  check <- net$details$check
  weights <- net$details$weights
  if (!inherits(net, "evidence_network")) {
    return(NULL)
  }
  hyphenated <- function(words) sub("covariation", "co-variation", words, fixed = TRUE)
  if (!is.null(check)) check$ranking <- hyphenated(check$ranking)
  c(
    if (is.null(check)) {
      page_text("There were no known edges, or too few, on which to check the ranking.")
    } else {
      c(page_text(
        "The known regulators of some genes were hidden, and then predicted from the rest. AUPR is
        the mean share of true edges among those ranked above a true one. AUROC is how often a
        regulator's known target ranks above another gene, so 0.5 is chance. The data adds
        something where all the evidence together does better than counting known targets."
      ), page_table(check))
    },
    page_part("Which evidence carried the weight", c(
      page_text(
        "Dynamics: the regulator's level predicts the target's next change. Co-variation: the two
        rise and fall together. Likeness: the target resembles the regulator's known targets."
      ),
      page_table(data.frame(
        evidence = hyphenated(weights$evidence),
        share_of_the_weight = sprintf("%.0f%%", 100 * weights$share)
      ))
    ))
  )
}

rule_part <- function(net, found) {
  if (length(net$rules) == 0L) {
    return(NULL)
  }
  targets <- net$genes[net$edges$target[found]]
  shown <- intersect(c(targets, ranked_genes(net)), names(net$rules))
  net$rules <- net$rules[utils::head(shown, MAX_REPORT_RULES)]
  rules <- tabulate_rules(rules_in_symbols(net), net$levels)
  long <- nchar(rules$rule) > 200L
  rules$rule[long] <- paste("a long rule of", rules$predictors[long])
  rules$predictors <- NULL
  rules$target <- gene_labels(net$data, rules$target)
  if (has_q_values(net)) rules$q_value <- weakest_q_values(net)
  c(
    page_text(paste(collapse = " ", c(
      "A rule gives a target's next level: & is and, | is or, and ! is not.",
      if (!all(is.na(rules$accuracy))) "The accuracy is on the training data, so it flatters.",
      if (has_q_values(net)) "The q-value is that of its weakest edge; over 0.05 may be chance.",
      if (!all(is.na(rules$tied))) "Tied counts the sets of regulators that fit equally well."
    ))),
    search_table(rules, "rules", RULE_BYTES, length(shown))
  )
}

profiles_as_inferred <- function(net) {
  if (!is.null(net$data)) {
    quantization <- if (!is.null(net$details$quantizer)) net$settings$quantization
    plot(net$data, quantization = quantization, levels = net$settings$levels %||% 2L)
  }
}
