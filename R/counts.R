# Raw counts: telling them from other whole numbers, and removing sequencing depth.

MIN_GENES_FOR_DEPTH <- 100L
# Whole numbers that never reach this may be levels.
MIN_TOP_COUNT <- 10

are_counts <- function(source, counts) {
  negative <- source$survey$least < 0
  if (isTRUE(counts) && negative) {
    fail("counts", c(
      "Counts cannot be negative, but the values go down to {source$survey$least}.",
      i = "Use {.code counts = FALSE} for values that are normalised already."
    ))
  }
  counts %||% (!negative && source$kind != "course" && look_like_counts(source))
}

# An assay called counts need not be whole: some tools estimate them.
look_like_counts <- function(source) {
  genes <- nrow(source$values)
  enough <- genes >= MIN_GENES_FOR_DEPTH
  if (!any(source$counts & enough, source$survey$whole) || has_few_levels(source$values)) {
    return(FALSE)
  }
  if (!enough) {
    ask_if_counts(sprintf("Too few genes (%d) are there to tell depth from biology.", genes))
  }
  if (source$survey$most < MIN_TOP_COUNT && !source$counts) {
    ask_if_counts("They are small enough to be levels.")
  }
  TRUE
}

# Whether time_course() would take a plain matrix for raw counts without asking.
is_count_table <- function(x) {
  is_count <- function(x) all(x >= 0 & x == round(x), na.rm = TRUE)
  nrow(x) >= MIN_GENES_FOR_DEPTH && is_count(x[seq_len(MIN_GENES_FOR_DEPTH)]) &&
    all(is_count(x), any(x >= MIN_TOP_COUNT, na.rm = TRUE)) && !has_few_levels(x)
}

ask_if_counts <- function(doubt) {
  fail("counts", c(
    "The values are whole numbers: are they raw counts? {doubt}",
    i = "Give {.code counts = FALSE} to {.fn time_course} or {.fn read_time_course} to take them as
         they are, or {.code counts = TRUE} to normalise them.",
    i = "Counts are best normalised with all genes, and subset afterwards."
  ))
}

# Most data fails this test within its first values.
has_few_levels <- function(values) {
  values <- stored_values(values)
  few <- function(values) sum(!is.na(unique(as.vector(values)))) <= 3L
  few(values[seq_len(min(length(values), 500L))]) && few(values)
}

# Median-of-ratios size factors (Anders and Huber 2010), which a few strong genes cannot sway.
# Where too few genes are seen in every sample, total counts serve.
size_factors <- function(counts) {
  fewest <- as.integer(ceiling(min(MIN_GENES_FOR_DEPTH, nrow(counts)) / 2))
  ratios <- .Call(call_median_ratios, counts, fewest)
  if (!is.null(ratios)) {
    return(ratios)
  }
  totals <- colMeans(counts, na.rm = TRUE)
  totals / exp(mean(log(totals)))
}

normalize_counts <- function(counts, samples) {
  measured <- if (anyNA(counts)) colSums(!is.na(counts)) > 0 else rep(TRUE, ncol(counts))
  factors <- rep(1, ncol(counts))
  factors[measured] <- size_factors(if (all(measured)) counts else counts[, measured, drop = FALSE])
  if (!all(is.finite(factors) & factors > 0)) {
    fail("counts", c(
      "Sample {name_some(samples[measured & colSums(counts, na.rm = TRUE) == 0])} has no counts.",
      i = "Leave it out, or make its values NA."
    ))
  }
  .Call(call_log_counts, counts, factors)
}
