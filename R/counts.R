# Raw counts: telling them from other whole numbers, and removing sequencing depth.

MIN_GENES_FOR_DEPTH <- 100L
# Whole numbers that never reach this may be levels.
MIN_TOP_COUNT <- 10

are_counts <- function(source, counts) {
  negative <- source$range[1L] < 0
  if (isTRUE(counts) && negative) {
    fail("counts", c(
      "Counts cannot be negative, but the values go down to {source$range[1L]}.",
      i = "Use {.code counts = FALSE} for values that are normalised already."
    ))
  }
  counts %||% (!negative && source$kind != "course" && look_like_counts(source))
}

# An assay called counts need not be whole: some tools estimate them.
look_like_counts <- function(source) {
  values <- stored_values(source$values)
  genes <- nrow(source$values)
  enough <- genes >= MIN_GENES_FOR_DEPTH
  if (!any(source$counts & enough, is_whole(values)) || has_few_levels(values)) {
    return(FALSE)
  }
  if (!enough) {
    ask_if_counts(sprintf("Too few genes (%d) are there to tell depth from biology.", genes))
  }
  if (source$range[2L] < MIN_TOP_COUNT && !source$counts) {
    ask_if_counts("They are small enough to be levels.")
  }
  TRUE
}

ask_if_counts <- function(doubt) {
  fail("counts", c(
    "The values are whole numbers: are they raw counts? {doubt}",
    i = "Give {.code counts = FALSE} to {.fn time_course} or {.fn read_time_course} to take them as
         they are, or {.code counts = TRUE} to normalise them.",
    i = "Counts are best normalised with all genes, and subset afterwards."
  ))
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
  logs <- unname(log(counts))
  centre <- rowMeans(logs)
  everywhere <- which(is.finite(centre))
  if (length(everywhere) >= min(MIN_GENES_FOR_DEPTH, nrow(counts)) / 2) {
    centre <- centre[everywhere]
    ratio <- function(column) stats::median(logs[everywhere, column] - centre)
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
  factors <- rep(1, ncol(counts))
  factors[measured] <- size_factors(if (all(measured)) counts else counts[, measured, drop = FALSE])
  log2(counts / rep.int(factors, rep.int(nrow(counts), ncol(counts))) + 1)
}
