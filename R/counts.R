# Raw counts: telling them from other whole numbers, and removing sequencing depth.

MIN_GENES_FOR_DEPTH <- 100L
# Whole numbers that never reach this may be levels.
MIN_TOP_COUNT <- 10

are_counts <- function(source, counts, range) {
  if (isTRUE(counts) && range[1L] < 0) {
    fail("counts", c(
      "Counts cannot be negative, but the values go down to {range[1L]}.",
      i = "Use {.code counts = FALSE} for values that are normalised already."
    ))
  }
  if (!is.null(counts)) {
    return(counts)
  }
  enough <- nrow(source$values) >= MIN_GENES_FOR_DEPTH
  if (range[1L] < 0 || source$kind == "course" || !(source$counts && enough || is_whole(stored_values(source$values)))) {
    return(FALSE)
  }
  if (has_few_levels(stored_values(source$values))) {
    return(FALSE)
  }
  if (!enough || (range[2L] < MIN_TOP_COUNT && !source$counts)) refuse_whole_numbers(nrow(source$values), enough)
  TRUE
}

refuse_whole_numbers <- function(genes, enough) {
  fail("counts", c(
    "The values are whole numbers. Are they raw counts?",
    x = if (enough) "They are small enough to be levels." else "With {genes} gene{?s}, sequencing depth cannot be told from biology.",
    i = "Use {.code time_course(x, counts = FALSE)} to take them as they are, or {.code counts = TRUE}
         to normalise them. Best, give all genes and subset afterwards."
  ))
}

stored_values <- function(values) {
  if (isS4(values)) c(0, values@x) else values
}

# Most data fails these tests within its first values.
is_whole <- function(values) {
  whole <- function(values) all(values == trunc(values), na.rm = TRUE)
  whole(values[seq_len(min(length(values), 500L))]) && whole(values)
}

has_few_levels <- function(values) {
  few <- function(values) sum(!is.na(unique(as.vector(values)))) <= 3L
  few(values[seq_len(min(length(values), 500L))]) && few(values)
}

# Median-of-ratios size factors (Anders and Huber 2010), which a few strong genes cannot sway.
# Where too few genes are seen in every sample, total counts serve.
size_factors <- function(counts) {
  logs <- log(counts)
  centre <- rowMeans(logs)
  everywhere <- which(is.finite(centre))
  if (length(everywhere) >= min(MIN_GENES_FOR_DEPTH, nrow(counts)) / 2) {
    ratio <- function(column) stats::median(logs[everywhere, column] - centre[everywhere])
    return(exp(vapply(seq_len(ncol(counts)), ratio, 0)))
  }
  totals <- colMeans(counts, na.rm = TRUE)
  totals / exp(mean(log(totals)))
}

normalize_counts <- function(counts, samples) {
  measured <- if (anyNA(counts)) colSums(!is.na(counts)) > 0 else rep(TRUE, ncol(counts))
  empty <- measured & colSums(counts, na.rm = TRUE) == 0
  if (any(empty)) {
    fail("counts", c(
      "Sample {name_some(samples[empty])} has no counts at all.",
      i = "Leave it out, or make its values NA."
    ))
  }
  factors <- replace(rep(1, ncol(counts)), measured, size_factors(counts[, measured, drop = FALSE]))
  log2(counts / rep(factors, each = nrow(counts)) + 1)
}
