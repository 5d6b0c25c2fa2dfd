#' Decay rates of a dynamic Bayesian network
#'
#' How fast each target returns to the level that its regulators set. It is the decay of the
#' transcript only as far as the model holds: self-regulation, and slow regulators that were not
#' measured, end up in it too.
#'
#' Samples show a decay only if it is about as slow as the steps between them. A gene that has lost
#' all trace of its level by the next sample has a half-life under the step, and the data cannot say
#' how far under. It gets no estimate, but a range that starts at 0.
#'
#' @param net A [gene_network] from [infer_dbn()].
#' @return A data frame with a row per target:
#' * `gene`, `decay_rate` (per unit of time) and `half_life`.
#' * `status`: `"estimated"`, or `"uncertain"` where the range below is open at an end. There is no
#'   estimate (`NA`) for a decay that is `"too fast"` or `"too slow"` for the time steps to show,
#'   nor with `"no data"`: for a gene that never changes or has too many gaps.
#' * `half_life_min`, `half_life_max`: a rough 95% range, which starts at 0 or ends at `Inf` where
#'   the data sets no limit. It takes the fitted measurement noise as known, and is too narrow where
#'   that noise is larger than the genes' own changes.
#' * `symbol`: where the data has gene symbols.
#' @export
#' @examples
#' net <- infer_dbn(example_course(), calibrate = FALSE)
#' head(decay_rates(net))
decay_rates <- function(net) {
  net <- check_network(net)
  if (!inherits(net, "dbn_network")) refuse_argument(net, "net", "a network from infer_dbn()")
  rates <- net$details$decay_rates
  model <- net$details$model
  genes <- names(rates)
  persistence <- exp(-unname(rates) * model$typical_step)
  status <- decay_status(persistence)
  rates <- replace(unname(rates), status != "estimated", NA)
  margin <- stats::qnorm(0.975) * persistence_error(persistence, model$noise, net$data, genes)
  half_life <- function(share) model$typical_step * log(2) / abs(log(pmin(pmax(share, 0), 1)))
  table <- data.frame(
    gene = genes, decay_rate = rates, half_life = log(2) / rates, status = status,
    half_life_min = half_life(replace(persistence - margin, status == "too fast", 0)),
    half_life_max = half_life(replace(persistence + margin, status == "too slow", 1))
  )
  open <- table$half_life_min == 0 | table$half_life_max == Inf
  table$status[which(open & status == "estimated")] <- "uncertain"
  with_symbols(table, net, "gene")
}

# `persistence` is the share of a level that lasts a typical step. The fit stops it at two bounds.
decay_status <- function(persistence) {
  rounding <- 1e-9
  status <- ifelse(is.na(persistence), "no data", "estimated")
  status[which(persistence <= DBN_PERSISTENCE_RANGE[1L] + rounding)] <- "too fast"
  status[which(persistence >= DBN_PERSISTENCE_RANGE[2L] - rounding)] <- "too slow"
  status
}

# The standard error of an autoregression's coefficient, over the share of the gene's variance that
# is not measurement error. `noise` is that error's variance over what a step adds.
persistence_error <- function(persistence, noise, course, genes) {
  steps <- transitions(course)
  seen <- !is.na(course$values[genes, , drop = FALSE])
  count <- unname(rowSums(seen[, steps$from, drop = FALSE] & seen[, steps$to, drop = FALSE]))
  renewed <- 1 - persistence^2
  sqrt(renewed / count) * (1 + noise * renewed)
}
