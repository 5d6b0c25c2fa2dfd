#' Drop the edges that do not beat chance
#'
#' @param net A [gene_network] with q-values.
#' @param fdr Number from 0 to 1: the largest q-value to keep.
#' @return The network without its selected edges whose q-value passes `fdr`. Edges that the prior
#'   requires stay. Rules are fitted again on the predictors that are left, after another reduction
#'   where the method has one. The full ranking of `edge_list(net, all = TRUE)` is kept.
#' @seealso [calibration]
#' @export
#' @examples
#' set.seed(1)
#' course <- simulate_time_course(15, model = "boolean", samples = 100)
#' net <- infer_pgn(course)
#' nrow(edge_list(net))
#' nrow(edge_list(prune_network(net)))
prune_network <- function(net, fdr = 0.05) {
  check_network(net)
  fdr <- check_number(fdr, 0, 1)
  q <- net$edges$q_value %||% NA
  if (!has_q_values(net)) {
    fail("not_calibrated", c(
      "{.arg net} has no q-values.", i = "Infer it with {.code calibrate = TRUE}, the default."
    ))
  }
  required <- (edge_odds(net$edges, net$settings$prior, net$genes) %||% 1) == Inf
  net$edges$selected <- net$edges$selected & (required | (!is.na(q) & q <= fdr))
  net$details$fdr <- min(fdr, net$details$fdr)
  prune_model(net)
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
  check_inferred(net, "to fit the rules again")
  tied <- check_model(net, "to prune")$tied
  genes <- net$genes
  job <- list(course = net$data, depth = net$details$depth, settings = net$settings)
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
