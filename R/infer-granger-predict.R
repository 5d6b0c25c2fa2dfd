# A Granger network predicts each target by least squares, from its own past and its selected
# regulators. The fit is made when it is asked for, so a pruned network needs no new one.

#' @export
predict_next.granger_network <- function(net, course) { # nolint: object_name_linter.
  edges <- edge_list(check_inferred(net, "to predict", "object"))
  genes <- union(net$targets, edges$regulator)
  means <- rowMeans(net$data$values, na.rm = TRUE)[genes]
  centred <- function(data) newdata_values(data, genes) - means
  known <- centred(net$data)
  past <- t(fill_from_past(known, net$data, 0 * means))
  now <- t(fill_from_past(centred(course), course, 0 * means))
  regulator <- match(edges$regulator, genes)
  target <- match(edges$target, genes)
  # A target's lag is the longest among its edges.
  lags <- rep(min(net$details$lags), length(net$targets))
  rising <- order(as.integer(edges[["lag"]]))
  lags[target[rising]] <- edges[["lag"]][rising]
  predicted <- matrix(NA_real_, length(lags), nrow(now))
  dimnames(predicted) <- list(net$targets, rownames(now))
  for (lag in unique(lags)) {
    to <- which(series_position(net$data) > lag)
    responses <- t(known[seq_along(lags), to, drop = FALSE])
    # The best regulators, as many as leave half of the transitions free.
    room <- (colSums(!is.na(responses)) %/% (2L * lag) - 1L) * (lags == lag)
    kept <- occurrence(target) <= room[target]
    terms <- lagged_terms(length(lags), regulator[kept], target[kept], length(genes), lag)
    slopes <- fit_slopes(lagged_features(past, to - 1L, lag), terms, responses)
    ends <- which(series_position(course) >= lag)
    fitted <- apply_slopes(lagged_features(now, ends, lag), terms, slopes)
    predicted[lags == lag, ends] <- fitted[lags == lag, ]
  }
  predicted + unname(means[net$targets])
}

# All genes at the rows `ends`, and then at each of the `lag - 1` rows before them.
lagged_features <- function(samples, ends, lag) {
  do.call(cbind, lapply(seq_len(lag) - 1L, function(steps) samples[ends - steps, , drop = FALSE]))
}

# linear_terms() for lagged_features() of that many `genes`.
lagged_terms <- function(count, regulator, target, genes, lag) {
  earlier <- outer(c(seq_len(count), regulator), genes * seq_len(lag - 1L), `+`)
  linear_terms(count, c(regulator, earlier), c(target, rep(c(seq_len(count), target), lag - 1L)))
}
