# The null: ways to move a target, with its own past, against all other genes.

NULL_MOVES <- 20L

# An integer matrix with a row per element of `columns` (sample numbers: the `to` of transitions, or
# all samples for a method without direction) and a column per move. Under move m, the regulators
# of row i meet the target of row moves[i, m]. Each column is a permutation.
#
# Replicates trade places time point by time point, which keeps whatever response they share.
# A series without replicates is shifted in a circle, which keeps its offset and autocorrelation.
null_moves <- function(course, columns) {
  series <- course$samples$series[columns]
  time <- signif(course$samples$time[columns], 8)
  slot <- exchange_slots(series, time, course$conditions[series])
  lone <- split(which(is.na(slot)), factor(series, unique(series))[is.na(slot)], drop = TRUE)
  shared <- which(!is.na(slot))
  orders <- with_seed(1L, replicate(10L * NULL_MOVES, sample.int(length(unique(series))), FALSE))
  rank <- match(series, unique(series))[shared]
  moves <- list()
  for (attempt in seq_along(orders)) {
    move <- seq_along(columns)
    move[shared] <- shared[cycle_within(slot[shared], orders[[attempt]][rank], attempt)]
    for (rows in lone) move[rows] <- rows[circular_shift(length(rows), attempt)]
    moves <- unique(c(moves, list(move)))
    if (length(moves) == NULL_MOVES) break
  }
  do.call(cbind, moves)
}

# Numbers the groups of rows that may trade places; NA for a series that has no partner at half of
# its times. Partners are sought in the series' own condition first.
exchange_slots <- function(series, time, condition) {
  slot <- rep(NA_character_, length(series))
  for (key in list(paste("within", condition, time), paste("across", time))) {
    open <- which(is.na(slot))
    key <- key[open]
    partnered <- duplicated(key) | duplicated(key, fromLast = TRUE)
    enough <- stats::ave(as.double(partnered), series[open]) >= 0.5
    slot[open[enough]] <- key[enough]
  }
  match(slot, unique(slot), incomparables = NA)
}

# Within each group, sends every member some places on in the order of `rank`, never to itself.
cycle_within <- function(group, rank, attempt) {
  sorted <- order(group, rank)
  runs <- rle(group[sorted])$lengths
  size <- rep(runs, runs)
  place <- sequence(runs) - 1L
  places_on <- 1L + attempt %% pmax(size - 1L, 1L)
  sorted[seq_along(sorted) - place + (place + places_on) %% size][order(sorted)]
}

# Shifts are spread evenly around the circle. The shortest are left out where there is room, since
# they leave a smooth target almost where it was.
circular_shift <- function(count, attempt) {
  margin <- min(max(0L, (count - 1L - NULL_MOVES) %/% 2L), count %/% 8L)
  shifts <- unique(round(seq(1L + margin, max(1L, count - 1L - margin), length.out = NULL_MOVES)))
  (seq_len(count) - 1L + shifts[1L + (attempt - 1L) %% length(shifts)]) %% count + 1L
}

# `values` (genes x samples) with each gene under a move of its own, so that the genes keep their
# courses and lose their ties to each other. What a method fits on this, it fits by chance.
decouple_genes <- function(values, course) {
  moves <- cbind(seq_len(ncol(values)), null_moves(course, seq_len(ncol(values))))
  genes <- rownames(values)
  move <- match(genes, sort_names(genes)) %% ncol(moves) + 1L
  for (m in unique(move)) values[move == m, ] <- values[move == m, moves[, m]]
  values
}
