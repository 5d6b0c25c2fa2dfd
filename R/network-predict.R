#' Predict the next time step
#'
#' Gives what the network expects of each target one step after each sample. To follow a network
#' with rules over many steps, use [run_network()]. To see whether its predictions are any good, use
#' [assess_dynamics()].
#'
#' @param object A [gene_network] that models dynamics: one with rules, or from [infer_dbn()] or
#'   [infer_granger()].
#' @param newdata Expression on the scale of the training data: anything that [time_course()] takes,
#'   or one sample as a numeric vector named by gene. Genes are matched by name, and for rules they
#'   are cut into levels at the thresholds of the training data. If the training data was raw
#'   counts, new counts are scaled to the same sequencing depth. A network that was read from a file
#'   has no thresholds, so give it levels. `NULL` means the training data.
#' @param ... Ignored.
#' @return A matrix of targets x samples, or a named vector for one sample. Column `j` is the
#'   prediction for the step *after* sample `j`. Rules predict levels, coded from 0 as by
#'   [quantize()]. It is `NA` where a lag reaches back past the start of a series.
#' @export
#' @examples
#' x <- matrix(rbinom(3 * 60, 1, 0.5), 3, dimnames = list(c("A", "B", "C"), NULL))
#' x["C", -1] <- x["A", -60] & !x["B", -60]
#' net <- infer_pgn(x, targets = "C")
#' predict(net, c(A = 1, B = 0, C = 0))
#' mean(predict(net)["C", -60] == x["C", -1])
predict.gene_network <- function(object, newdata = NULL, ...) {
  check_network(object)
  if (is.null(newdata)) {
    return(predict_next(object, check_inferred(object, "to predict without `newdata`")$data))
  }
  is_vector <- is.atomic(newdata) && is.null(dim(newdata))
  predicted <- predict_next(object, as_newdata(newdata, object))
  if (is_vector) stats::setNames(predicted[, 1L], rownames(predicted)) else predicted
}

# Targets x samples: the observed data on the model's own scale, gaps kept.
model_scale <- function(net, course) {
  UseMethod("model_scale")
}

# Targets x samples, on that scale: column j predicts the sample after j from those up to j.
predict_next <- function(net, course) {
  UseMethod("predict_next")
}

#' @export
predict_next.gene_network <- function(net, course) {
  fail("no_dynamics", c(
    "This network ({net$title}) ranks edges but has no model that predicts.",
    i = "Use {.fn infer_pgn}, {.fn infer_boolean}, {.fn infer_dbn} or {.fn infer_granger}."
  ))
}

#' @export
model_scale.gene_network <- predict_next.gene_network

#' @export
model_scale.rule_network <- function(net, course) {
  states_of(net, course, names(net$rules))
}

states_of <- function(net, course, genes) {
  values <- course$values
  states <- newdata_values(course, genes)
  quantizer <- net$details$quantizer
  if (!is.null(quantizer)) {
    # Some quantisers look at all of a sample's genes.
    states <- apply_quantizer(quantizer, values[rownames(values) %in% net$genes, , drop = FALSE])
    return(states[genes, , drop = FALSE])
  }
  if (!all(states %in% c(seq_len(net$levels) - 1L, NA))) {
    fail("argument", c(
      "This network has no thresholds: {.arg newdata} must hold levels 0 to {net$levels - 1}.",
      i = "Pass it through {.fn quantize} first."
    ))
  }
  storage.mode(states) <- "integer"
  states
}

#' @export
predict_next.rule_network <- function(net, course) {
  rules <- check_model(net, "to predict", "object")
  genes <- unique(rules$predictors)
  states <- fill_states(states_of(net, course, genes), course)
  position <- series_position(course)
  predicted <- .Call(
    call_predict_rules, column_model(rules, genes, net$levels),
    rep(NA_integer_, length(rules$sizes)), states, position == 1L
  )
  rule <- rep(seq_along(rules$sizes), rules$sizes)
  for (lag in setdiff(rules$lags, 1L)) predicted[rule[rules$lags == lag], position < lag] <- NA
  dimnames(predicted) <- list(names(net$rules), colnames(course$values))
  predicted
}
