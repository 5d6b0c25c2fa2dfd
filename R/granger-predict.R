# A Granger network predicts each target by least squares, from its own past and its selected
# regulators. The fit is made when it is asked for, so a pruned network needs no new one.

#' @export
has_sound_model.granger_network <- function(net) { # nolint: object_name_linter.
  are_lags(net$details$lags)
}

#' @export
model_scale.granger_network <- function(net, course) { # nolint: object_name_linter.
  newdata_values(course, net$targets)
}

#' @export
predict_next.granger_network <- function(net, course) { # nolint: object_name_linter.
  edges <- edge_list(check_inferred(net, "to predict", "object"))
  genes <- union(net$targets, edges$regulator)
  means <- rowMeans(net$data$values, na.rm = TRUE)[genes]
  centred <- function(data) newdata_values(data, genes) - means
  known <- centred(net$data)
  past <- t(fill_from_past(known, net$data, 0 * means))
  now <- t(fill_from_past(centred(course), course, 0 * means))
  by_target <- split(seq_len(nrow(edges)), factor(edges$target, net$targets))
  predicted <- vapply(seq_along(net$targets), function(i) {
    own <- by_target[[i]]
    lag <- max(edges[["lag"]][own], min(net$details$lags))
    to <- which(series_position(net$data) > lag)
    to <- to[!is.na(known[i, to])]
    # The best regulators, as many as leave half of the transitions free.
    room <- max(0L, length(to) %/% (2L * lag) - 1L)
    inputs <- unique(c(i, match(utils::head(edges$regulator[own], room), genes)))
    weights <- least_squares(lagged_design(past, inputs, to - 1L, lag), known[i, to])
    ends <- which(series_position(course) >= lag)
    next_values <- rep(NA_real_, nrow(now))
    next_values[ends] <- lagged_design(now, inputs, ends, lag) %*% weights
    means[[i]] + next_values
  }, double(nrow(now)))
  matrix(predicted, length(net$targets), byrow = TRUE, dimnames = list(net$targets, rownames(now)))
}

# A constant, then the columns `inputs` at the rows `ends` and at the `lag - 1` rows before them.
lagged_design <- function(samples, inputs, ends, lag) {
  back <- lapply(seq_len(lag) - 1L, function(steps) samples[ends - steps, inputs, drop = FALSE])
  do.call(cbind, c(list(rep(1, length(ends))), back))
}

# A column that the others explain gets no weight.
least_squares <- function(design, response) {
  weights <- if (length(response) > 0L) qr.coef(qr(design), response) else rep(NA, ncol(design))
  replace(weights, is.na(weights), 0)
}
