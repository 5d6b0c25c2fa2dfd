#' Choose the false discovery rate of a network
#'
#' Keeps the edges whose q-value is at most `fdr`, and those that the prior requires. A smaller
#' `fdr` gives fewer and surer edges, and a larger one gives more. Each call starts from what the
#' method found, so a network that was pruned hard can be loosened again.
#'
#' A network without rules takes the edges from its whole ranking. A network with rules takes them
#' from the rules that the search found, so `fdr = 1` gives those back. A rule that loses an edge is
#' fitted again on the regulators that are left, and [infer_pgn()]'s rules then also drop those that
#' no longer help.
#'
#' @param net A [gene_network] with q-values.
#' @param fdr Number from 0 to 1: the largest q-value to keep. About this share of the edges that
#'   are kept may be due to chance.
#' @return The network, with these edges selected. The full ranking of `edge_list(net, all = TRUE)`
#'   and its q-values stay as they were.
#' @seealso [calibration]
#' @export
#' @examples
#' set.seed(1)
#' net <- infer_granger(example_course())
#' nrow(edge_list(net))
#' nrow(edge_list(prune_network(net, fdr = 0.01)))
#' nrow(edge_list(prune_network(net, fdr = 0.2)))
prune_network <- function(net, fdr = 0.05) {
  net <- check_network(net)
  fdr <- check_number(fdr, 0, 1)
  if (!has_q_values(net)) {
    fail("not_calibrated", c(
      "{.arg net} has no q-values.",
      i = if (is.null(net$method)) {
        "Use a network from an {.code infer_*()} function, or a table with a column q_value."
      } else {
        "Infer it with {.code calibrate = TRUE}, the default."
      }
    ))
  }
  kept <- is_required(net)
  kept[which(net$edges[["q_value"]] <= fdr)] <- TRUE
  if (inherits(net, "rule_network")) {
    net <- restore_rules(net, fdr)
    kept <- kept & net$edges$selected
  }
  net$edges$selected <- kept
  net$details$fdr <- fdr
  prune_model(net)
}

# The network with the rules that the search found. `details$unpruned` keeps these, with the `rows`
# and `signs` of their edges, and the largest `fdr` that they can serve: format 1 did not keep what
# it pruned away.
restore_rules <- function(net, fdr) {
  check_inferred(net, "to fit the rules again")
  rows <- which(net$edges$selected)
  unpruned <- net$details$unpruned %||% list(
    rules = net$rules, rows = rows, signs = net$edges$sign[rows], fdr = net$details$fdr %||% 1
  )
  if (fdr > unpruned$fdr) {
    fail("argument", c(
      "{.arg net} was pruned at {unpruned$fdr} by version 0.1.0, which did not keep the other edges
       of its rules.",
      i = "Infer it again, or give an {.arg fdr} of at most {unpruned$fdr}."
    ))
  }
  net$details$unpruned <- unpruned
  net$rules <- unpruned$rules
  net$edges$selected[unpruned$rows] <- TRUE
  net$edges$sign[unpruned$rows] <- unpruned$signs
  net
}

unpruned_fits <- function(net) {
  unpruned <- net$details$unpruned
  is.null(unpruned) || all(
    identical(names(unpruned$rules), names(net$rules)), rules_fit(unpruned$rules, net),
    unpruned$rows <= nrow(net$edges), length(unpruned$signs) == length(unpruned$rows)
  )
}

# Brings a network's model into line with its selected edges.
prune_model <- function(net) {
  UseMethod("prune_model")
}

#' @export
prune_model.gene_network <- function(net) {
  net
}

#' @export
prune_model.rule_network <- function(net) {
  tied <- check_model(net, "to prune")$tied
  genes <- net$genes
  job <- new_job(net$data, settings = net$settings, depth = net$details$depth)
  job <- add_states(job, net$details$quantizer)
  wiring <- rule_edges(net$rules, net$levels)
  wiring$kept <- net$edges$selected[wiring_rows(wiring, net$edges, genes)] %in% TRUE
  changed <- names(net$rules) %in% wiring$target[!wiring$kept]
  targets <- names(net$rules)[changed]
  left <- take_rows(wiring, wiring$kept & wiring$target %in% targets)
  if (!is.null(net$settings$imp_threshold)) left <- take_rows(left, reduce_again(left, job))
  net$rules[changed] <- fit_rules(job, left, targets, tied[changed])
  net$edges <- mark_rule_edges(net$edges, net$rules, net$levels, genes)
  net
}

# The rows of `wiring` that outlast the IMP reduction of each target's predictors.
reduce_again <- function(wiring, job) {
  settings <- job$settings
  to <- transitions(job$course, job$depth)$to
  predictors <- lagged_states(job$filled, to, wiring$regulator, wiring$lag)
  by_target <- split(seq_len(nrow(wiring)), factor(wiring$target, unique(wiring$target)))
  targets <- lagged_states(job$states, to, names(by_target), 0L)
  prior <- settings$prior
  required <- edge_names(wiring) %in% edge_names(prior[prior$weight == Inf, ])
  as.integer(unlist(lapply(seq_along(by_target), function(target) {
    rows <- by_target[[target]]
    reduced <- best_sets(
      predictors[, rows, drop = FALSE], targets[, target, drop = FALSE], job$quantizer$levels,
      length(rows), rule_criterion(settings), 1L, settings$imp_threshold,
      if (any(required[rows])) matrix(ifelse(required[rows], Inf, 1))
    )
    rows[reduced$members]
  })))
}
