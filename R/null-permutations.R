# The permutations of the samples that part a gene's residual from all other genes.

# Each sample's `series` and `position` in it, its time `slot`, and whether its series is `shifted`:
# it has too few partners for exchanges alone to give enough different permutations.
sample_layout <- function(course) {
  layout <- list(series = series_number(course), position = series_position(course))
  layout$slot <- time_slots(course$samples$time, layout)
  partnered <- tabulate(layout$slot)[layout$slot] >= NULL_MODEL$exchangeable_series
  layout$shifted <- (rowsum(partnered - 0.5, layout$series) < 0)[layout$series]
  layout
}

# Numbers the time points that series have in common, allowing for samples taken a little early or
# late. Series on different clocks are matched by position.
time_slots <- function(time, layout) {
  follows <- which(layout$position > 1L)
  distinct <- sort(unique(time))
  apart <- diff(distinct) > min(Inf, time[follows] - time[follows - 1L]) / 4
  slot <- cumsum(c(TRUE, apart))[match(time, distinct)]
  aligned <- all(slot[follows] > slot[follows - 1L]) && max(slot) <= 1.5 * max(layout$position)
  if (aligned) slot else layout$position
}

# An integer matrix of samples x at most `count` different permutations. Series are exchanged slot
# by slot, and those marked as `shifted` are also rotated in time. Draws random numbers.
sample_permutations <- function(layout, count, shifted = layout$shifted) {
  draw <- function() draw_permutations(layout, count, shifted)
  distinct <- function(x) x[, !duplicated(regroup(x, rep(nrow(x), ncol(x)))), drop = FALSE]
  permutations <- distinct(draw())
  if (ncol(permutations) < count) permutations <- distinct(cbind(permutations, draw(), draw()))
  permutations[, seq_len(min(count, ncol(permutations))), drop = FALSE]
}

draw_permutations <- function(layout, count, shifted) {
  series <- layout$series
  samples <- seq_along(series)
  lengths <- tabulate(series)
  # Without an exchange, a short shift would turn a real edge round and put it into the null.
  gap <- if (length(lengths) == 1L) min(NULL_MODEL$shortest_shift - 1L, lengths %/% 6L) else 0L
  shifts <- t(vapply(lengths, even_shifts, double(count), count, gap))[series, , drop = FALSE]
  ranks <- matrix(replicate(count, sample.int(length(lengths))), ncol = count)[series, ]
  number <- col(shifts)
  before <- (number - 1L) * length(samples)
  exchanged <- cycle_within(layout$slot + before * 2, ranks, number) - before
  place <- (layout$position - 1L + shifts) %% lengths[series]
  # A short series has more permutations if it may run backwards, which keeps its autocorrelation.
  place <- ifelse(number >= max(lengths) - 2L * gap, lengths[series] - 1L - place, place)
  permutations <- exchanged
  permutations[] <- exchanged[c(before + samples + shifted * (place + 1L - layout$position))]
  permutations
}

# Evenly spaced, all more than `gap` places from the real order, and in a random order.
even_shifts <- function(points, count, gap) {
  shifts <- round(gap + seq_len(count) * (points - 2 * gap) / (count + 1))
  shifts <- setdiff(shifts, c(gap, points - gap))
  if (length(shifts) == 0L) shifts <- 0
  rep_len(shifts[sample.int(length(shifts))], count)
}

# Within each group, sends every member some places on in the order of `rank`, never to itself.
# Each member's `attempt` varies the number of places.
cycle_within <- function(group, rank, attempt) {
  sorted <- order(group, rank)
  runs <- rle(group[sorted])$lengths
  size <- rep(runs, runs)
  place <- sequence(runs) - 1L
  places_on <- 1L + attempt[sorted] %% pmax(size - 1L, 1L)
  sorted[seq_along(sorted) - place + (place + places_on) %% size][order(sorted)]
}

# `values` (genes x samples) with each gene under the column of `permutations` that `chosen` names.
permute_each <- function(values, permutations, chosen) {
  as_surrogate(values, c(seq_along(chosen) + length(chosen) * t(permutations - 1L)[chosen, ]))
}
