# The forecast of a dbn_network knows neither the future nor the outside input of new data. So it is
# a regression of its own: each target on its own level and those of its selected regulators.
fit_dbn_forecast <- function(net) {
  steps <- dbn_steps(net$data)
  chosen <- take_rows(net$edges[c("regulator", "target")], net$edges$selected)
  regulators <- net$genes[chosen$regulator]
  target <- match(net$genes, net$targets)[chosen$target]
  levels <- forecast_levels(net, net$data, c(net$targets, regulators))
  filled <- t(fill_from_past(levels, net$data, double(nrow(levels))))[steps$from, , drop = FALSE]
  kinetics <- step_kinetics(net$details$model$persistence, steps$length)
  own <- t(levels[net$targets, , drop = FALSE])
  responses <- own[steps$to, , drop = FALSE] - kinetics$kept * own[steps$from, , drop = FALSE]
  terms <- linear_terms(ncol(own), match(regulators, rownames(levels)), target)
  slopes <- fit_slopes(filled, terms, responses, DBN_MODEL$forecast_ridge, kinetics$gain)
  forecasts <- .mapply(list, list(
    regulators = regroup(regulators[order(target)], terms$sizes - 2L),
    slopes = regroup(slopes, terms$sizes)
  ), NULL)
  net$details$forecasts <- stats::setNames(forecasts, net$targets)
  net
}

forecast_levels <- function(net, course, genes) {
  on_dbn_scale(newdata_values(course, unique(genes)), net$details$scale)
}

#' @export
prune_model.dbn_network <- function(net) { # nolint: object_name_linter.
  fit_dbn_forecast(net)
}

#' @export
parts_agree.dbn_network <- function(x) { # nolint: object_name_linter.
  details <- x$details
  NextMethod() && all(
    identical(names(details$decay_rates), x$targets),
    identical(names(details$forecasts), x$targets), vapply(details$forecasts, is_forecast, NA)
  )
}

is_forecast <- function(x) {
  is.list(x) && is.character(x$regulators) && is.numeric(x$slopes) &&
    length(x$slopes) == length(x$regulators) + 2L
}

#' @export
predict_next.dbn_network <- function(net, course) { # nolint: object_name_linter.
  forecasts <- net$details$forecasts
  regulators <- lapply(forecasts, `[[`, "regulators")
  genes <- unlist(regulators, use.names = FALSE)
  levels <- forecast_levels(net, course, c(net$targets, genes))
  terms <- linear_terms(
    length(forecasts), match(genes, rownames(levels)),
    rep(seq_along(forecasts), lengths(regulators))
  )
  production <- apply_slopes(
    t(fill_from_past(levels, course, double(nrow(levels)))), terms,
    as.double(unlist(lapply(forecasts, `[[`, "slopes"), use.names = FALSE))
  )
  kinetics <- step_kinetics(net$details$model$persistence, next_step_lengths(net, course))
  by_sample <- function(x) rep(x, each = length(forecasts))
  kept <- by_sample(kinetics$kept) * levels[net$targets, , drop = FALSE]
  off_dbn_scale(kept + by_sample(kinetics$gain) * production, net$details$scale)
}

# A series' last sample takes one more step like its last, or a typical one.
next_step_lengths <- function(net, course) {
  steps <- transitions(course)
  lengths <- rep(1, ncol(course$values))
  lengths[steps$to] <- step_lengths(steps$step, net$details$model$typical_step)
  lengths[steps$from] <- lengths[steps$to]
  lengths
}
