# The null: ways to move a target, with its own past, against all other genes.

NULL_MOVES <- 20L
# After so many draws without a new move, the design is taken to have no more.
FRUITLESS_ATTEMPTS <- 40L
POOLED_MOVES <- 20000
FEWEST_MOVES <- 5L
# A drifting series is moved within windows of this many samples.
DRIFT_WINDOW <- 3L
SHORTEST_DRIFT <- 8L

# An integer matrix with a row per element of `columns` (sample numbers: the `to` of transitions, or
# all samples for a method without direction) and a column per move. Under move m, the regulators
# of row i meet the target of row moves[i, m]. Each column is a permutation.
#
# Replicates trade places time point by time point, which keeps whatever response they share. Where
# they are too few for all moves and share no response, they are shifted as well. A series without
# replicates is only shifted, which keeps its offset and its autocorrelation.
null_moves <- function(course, columns) {
  series <- course$samples$series[columns]
  time <- signif(course$samples$time[columns], 8)
  slot <- exchange_slots(series, time, course$conditions[series])
  series <- match(series, unique(series))
  shared <- which(!is.na(slot))
  values <- function(rows) course$values[, columns[rows], drop = FALSE]
  shifters <- function(rows) {
    lapply(split(rows, series[rows]), function(rows) shifter(rows, drifts(values(rows))))
  }
  draw <- function(moves, shifters) {
    attempt <- last_new <- 0L
    while (length(moves) < NULL_MOVES && attempt - last_new < FRUITLESS_ATTEMPTS) {
      attempt <- attempt + 1L
      move <- seq_along(columns)
      rank <- sample.int(max(series))[series[shared]]
      if (length(shared) > 0L) move[shared] <- shared[cycle_within(slot[shared], rank, attempt)]
      for (shift in shifters) move <- shift(move, attempt)
      if (!anyDuplicated(c(moves, list(move)))) {
        moves <- c(moves, list(move))
        last_new <- attempt
      }
    }
    moves
  }
  with_seed(1L, {
    moves <- draw(list(), shifters(which(is.na(slot))))
    few <- length(moves) < NULL_MOVES && length(shared) > 0L
    if (few && !shares_response(values(shared), series[shared], slot[shared])) {
      moves <- draw(moves, shifters(seq_along(columns)))
    }
    do.call(cbind, moves)
  })
}

# The numbers of the `moves` (or NULL) that each of `targets` takes, a column per target. Many
# targets pool a large null, so where a move costs a search over sets, they take turns at a few:
# genes that move together still meet every move between them.
move_turns <- function(moves, targets, costly = TRUE) {
  count <- ncol(moves) %||% 0L
  each <- min(count, if (costly) max(FEWEST_MOVES, ceiling(POOLED_MOVES / length(targets))))
  matrix(rep_len(seq_len(count), each * length(targets)), each, length(targets))
}

# Some `columns` of `x`, each with its rows under the move that `turns` names.
move_columns <- function(x, columns, moves, turns) {
  moved <- x[rep((columns - 1L) * nrow(x), each = nrow(x)) + as.vector(moves[, turns])]
  dim(moved) <- c(nrow(x), length(turns))
  moved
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

# A function that shifts the `rows` of a move, which are one series. A shift round the circle would
# part genes that merely drift alike, so those are moved only among their neighbours.
shifter <- function(rows, drifting) {
  count <- length(rows)
  # Evenly spaced with the real order as one of them. Leaving out the shortest would set that order
  # apart from the null, whose shifts resemble their neighbours on a smooth course.
  shifts <- setdiff(round(seq_len(NULL_MOVES) * count / (NULL_MOVES + 1)), c(0, count))
  if (count == 1L) shifts <- 0
  function(move, attempt) {
    moved <- if (drifting) {
      cycle_within((seq_len(count) + attempt) %/% DRIFT_WINDOW, sample.int(count), attempt)
    } else {
      (seq_len(count) - 1L + shifts[1L + (attempt - 1L) %% length(shifts)]) %% count + 1L
    }
    replace(move, rows, move[rows][moved])
  }
}

# Samples x genes, with each gene of length 1 around its mean in each series. Gaps and flat genes
# are 0.
series_profiles <- function(values, series) {
  x <- t(values)
  means <- rowsum(x, series, na.rm = TRUE) / rowsum(1 - is.na(x), series)
  x <- x - means[match(series, sort(unique(series))), , drop = FALSE]
  x[is.na(x)] <- 0
  x / rep(pmax(sqrt(colSums(x^2)), .Machine$double.xmin), each = nrow(x))
}

# Whether time explains over half of two genes or more, and more than it would of noise.
drifts <- function(values) {
  count <- ncol(values)
  if (count < SHORTEST_DRIFT) {
    return(FALSE)
  }
  clock <- seq_len(count) - (count + 1) / 2
  explained <- colSums(series_profiles(values, rep(1L, count)) * clock)^2 / sum(clock^2)
  by_chance <- stats::qbeta(0.05 / nrow(values), 0.5, count / 2 - 1, lower.tail = FALSE)
  sum(explained > max(0.5, by_chance)) >= 2L
}

# Whether replicates agree at equal times, in one gene or over all. A response too faint for this
# test is too faint to make an edge. Autocorrelation makes it say yes more often, the safe side.
shares_response <- function(values, series, slot) {
  x <- series_profiles(values, series)
  pairs <- sum(choose(tabulate(slot), 2))
  correlation <- (colSums(rowsum(x, slot)^2) - colSums(x^2)) / 2 * nrow(x) / pairs
  agreement <- atanh(pmin(pmax(correlation, -0.999), 0.999)) * sqrt(pairs)
  strong <- stats::qnorm(0.005 / c(ncol(x), 1), lower.tail = FALSE)
  max(agreement) > strong[1L] || sum(agreement) / sqrt(ncol(x)) > strong[2L]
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

decoupled_course <- function(course) {
  course$values <- decouple_genes(course$values, course)
  course
}
