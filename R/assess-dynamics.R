#' How well a network predicts, beside chance
#'
#' Accuracy on the data that a network was fitted to says little, since a search fits noise well.
#' This puts three yardsticks beside it. The network has learnt something if `fitted` is above
#' `chance`, and `held_out` is above `persistence`.
#'
#' The samples are split into parts, called folds. Each fold in turn is left out, the whole
#' inference is repeated on the rest, and the fold is predicted. So the call takes as long as about
#' `folds + 1` inferences. Thresholds and clusters are found anew each time, and a pruned network is
#' pruned again.
#'
#' @param net An inferred [gene_network] that can [predict()][predict.gene_network].
#' @param folds Whole number, 2 or more. Folds are whole series where there are three or more, and
#'   blocks of time otherwise.
#' @return A data frame with a row per target. For a network with rules the figures are shares of
#'   transitions predicted right, and otherwise explained variance; the attribute `measure` says
#'   which.
#' * `fitted`: on the training data.
#' * `held_out`: on transitions that the fit did not see. On noise the accuracy is about 0.5.
#' * `chance`: what `fitted` comes to by chance. The method is run on data in which each gene is
#'   replaced by a surrogate (see [calibration]), which keeps the response that genes share but
#'   loses most links. Some genes get the same permutation and keep their link, so the figure errs
#'   on the high side.
#' * `persistence`: what the guess that each gene stays as it was achieves on the held-out
#'   transitions.
#' @export
#' @examples
#' set.seed(1)
#' noise <- matrix(rnorm(20 * 40), 20, dimnames = list(paste0("G", 1:20), NULL))
#' colMeans(assess_dynamics(infer_pgn(noise))[-1])
assess_dynamics <- function(net, folds = 5) {
  check_inferred(net, "to assess its predictions")
  folds <- check_count(folds, 2L)
  course <- net$data
  measure <- if (inherits(net, "rule_network")) "accuracy" else "explained variance"
  everywhere <- transitions(course)$to
  fitted <- tally_fit(net, course, everywhere, measure)
  refit <- function(data) refit_alike(net, data, targets = net$targets)
  decoupled <- decoupled_course(course)
  chance <- tally_fit(refit(decoupled), decoupled, everywhere, measure)
  held_out <- Reduce(`+`, lapply(held_out_samples(course, folds), function(left_out) {
    training <- select_samples(course, seq_len(ncol(course$values))[-left_out])
    tally_fit(refit(training), course, intersect(left_out, everywhere), measure)
  }))
  share <- function(tally, loss) {
    unname(ifelse(tally[, "total"] > 0, 1 - tally[, loss] / tally[, "total"], NA_real_))
  }
  structure(
    data.frame(
      target = rownames(fitted), fitted = share(fitted, "model"),
      held_out = share(held_out, "model"), chance = share(chance, "model"),
      persistence = share(held_out, "persistence")
    ),
    measure = measure
  )
}

# The inference of `net` on other data. The null is run again only where the model rests on it.
refit_alike <- function(net, course, ...) {
  pruned <- !is.null(net$details$fdr)
  changes <- list(...)
  if (identical(net$method, "pgn") && !pruned) {
    changes$calibrate <- FALSE
    # Without the null, the budget would allow other clusters.
    if (identical(net$settings$clusters, "auto")) {
      changes$clusters <- net$details$clusters$k %||% "none"
    }
  }
  refitted <- rlang::try_fetch(
    rlang::exec(refit_network, net, course, !!!changes),
    tempoGRN_error_too_few_samples = function(cause) {
      fail("too_few_samples", c(
        "The data of {.arg net} is too short to fit again with part of it left out.",
        i = "Add time points or series, or leave out less at a time."
      ), parent = cause)
    }
  )
  if (pruned) prune_network(refitted, net$details$fdr) else refitted
}

# A list of sample numbers per fold.
held_out_samples <- function(course, folds) {
  series <- series_number(course)
  if (max(series) >= 3L) {
    return(split(seq_along(series), series %% folds))
  }
  position <- series_position(course)
  split(seq_along(series), ((position - 1L) * folds) %/% tabulate(series)[series])
}

# Per target, over the transitions that end in `to`: the loss of the model and of persistence, and
# the total that they are shares of (a count, or the squares around the target's mean).
tally_fit <- function(net, course, to, measure) {
  states <- model_scale(net, course)
  observed <- states[, to, drop = FALSE]
  predicted <- predict_next(net, course)[, to - 1L, drop = FALSE]
  before <- fill_from_past(states, course)[, to - 1L, drop = FALSE]
  observed[is.na(predicted)] <- NA
  if (measure == "accuracy") {
    losses <- list(predicted != observed, round(before) != observed, !is.na(observed))
  } else {
    # Folds may differ in scale, so each is measured in units of the target's spread.
    centre <- rowMeans(states, na.rm = TRUE)
    spread <- rowMeans((states - centre)^2, na.rm = TRUE)
    losses <- lapply(list(predicted, before, centre), function(guess) (observed - guess)^2 / spread)
  }
  tally <- do.call(cbind, lapply(losses, rowSums, na.rm = TRUE))
  dimnames(tally) <- list(rownames(states), c("model", "persistence", "total"))
  tally
}
