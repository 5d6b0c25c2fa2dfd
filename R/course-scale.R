# The scale of the values: counts lose their depth, and what is unlogged is logged.

MIN_GENES_FOR_DEPTH <- 100L
# Fewer genes on a linear scale are more often reporters or a simulation than a transcriptome.
MIN_GENES_FOR_LOG <- 20L
# Whole numbers that never reach this may be levels.
MIN_TOP_COUNT <- 10
# Logged expression stays below this.
LARGEST_LOG <- 30
# The logged intensities of proteins and the cycles of qPCR reach further, but are not skewed.
LARGEST_UNSKEWED_LOG <- 45
# Once a background is subtracted, up to this share of unlogged intensities falls below zero.
MOST_BELOW_BACKGROUND <- 1 / 3
# Estimated counts are whole for the genes whose reads are all their own. TPM hardly ever is.
MIN_WHOLE_SHARE <- 0.25
# A gene that is seen has about a read or more, while over this share of FPKM lies below a half.
MOST_BELOW_HALF <- 0.1
# Normalised samples differ in depth by less than this factor.
EVEN_DEPTH <- 1.25
# A library has failed if it has at most this share of the usual reads, or of the genes seen.
FAILED_LIBRARY <- c(reads = 0.02, genes = 0.05)

SCALE_NOTES <- c(
  counts = "Raw counts were normalised for depth and logged; `counts = FALSE` prevents that.",
  normalised = "Counts were normalised by the object's own factors, and logged.",
  linear = "Unlogged values, such as TPM, became log2(x + 1); `counts = FALSE` prevents that.",
  intensities = "Unlogged values became log2(x + 1), or 0 below 0; `counts = FALSE` prevents that.",
  few = "The values look unlogged, and were not changed; `log2(course + 1)` logs them."
)
LINEAR_SCALES <- c("linear", "intensities")

# One of the names of SCALE_NOTES, or "given". A source's own `scale` is what it says it holds.
find_scale <- function(source, counts) {
  if (isTRUE(counts) && source$survey$least < 0) {
    fail("counts", c(
      "Counts cannot be negative, but the values go down to {source$survey$least}.",
      i = "Use {.code counts = FALSE} for values that are normalised already."
    ))
  }
  stated <- source$scale %||% scale_from_name(colnames(source$values)) %||% ""
  # CPM is also a drug.
  if (stated == "linear" && source$survey$whole) stated <- ""
  if (isTRUE(counts) && stated != "normalised") stated <- "counts"
  logged <- stated == "linear" && source$survey$most <= LARGEST_LOG
  if (all(source$survey$least < 0, stated != "given")) stated <- ""
  if (any(isFALSE(counts), logged)) stated <- "given"
  if (stated == "") scale_of_values(source$values, source$survey) else stated
}

scale_of_values <- function(values, survey) {
  if (!any(survey$whole, survey$most > LARGEST_LOG) || has_few_levels(values)) {
    return("given")
  }
  if (survey$least < 0) {
    return(scale_of_signed(values))
  }
  scale <- if (survey$whole) "counts" else scale_of_fractions(values)
  genes <- nrow(values)
  if (scale == "counts" && any(genes < MIN_GENES_FOR_DEPTH, survey$most < MIN_TOP_COUNT)) {
    fail("counts", c(
      "Many or all of the values are whole numbers: are they raw counts?",
      x = if (genes < MIN_GENES_FOR_DEPTH) "{genes} genes are too few to tell depth from biology.",
      x = if (survey$most < MIN_TOP_COUNT) "They may be levels, such as low and high.",
      i = "Give {.code counts = FALSE} to {.fn time_course} or {.fn read_time_course} to take them
           as they are, or {.code counts = TRUE} to normalise them, best with all genes."
    ))
  }
  if (all(scale == "linear", genes < MIN_GENES_FOR_LOG)) "few" else scale
}

# Unlogged values are large or skewed. Counts among them are often whole, or differ in depth.
scale_of_fractions <- function(values) {
  probe <- probe_genes(values)
  seen <- spread_evenly(probe[which(probe > 0)], 1e4)
  if (!isTRUE(stats::quantile(seen, 0.99) > min(LARGEST_UNSKEWED_LOG, 5 * stats::median(seen)))) {
    return("given")
  }
  differ <- function(depths) isTRUE(max(depths) > EVEN_DEPTH * min(depths))
  countable <- nrow(values) >= MIN_GENES_FOR_DEPTH && mean(seen < 0.5) < MOST_BELOW_HALF
  uneven <- countable && differ(size_factors(probe)) &&
    differ((if (isS4(values)) Matrix::colSums else colSums)(values, na.rm = TRUE))
  if (uneven || mean(seen == round(seen)) > MIN_WHOLE_SHARE) "counts" else "linear"
}

# Intensities are large and skewed, with a short tail below zero. Centred values have a long one.
scale_of_signed <- function(values) {
  probe <- probe_genes(values)
  at <- stats::quantile(probe, c(0.01, MOST_BELOW_BACKGROUND, 0.5, 0.99), TRUE, names = FALSE)
  large <- at[4L] > max(LARGEST_UNSKEWED_LOG, 5 * at[3L], -5 * at[1L])
  if (isTRUE(all(nrow(values) >= MIN_GENES_FOR_LOG, at[2L] > 0, large))) "intensities" else "given"
}

probe_genes <- function(values) {
  as_dense(values[spread_evenly(seq_len(nrow(values)), 1000L), , drop = FALSE])
}

# What names such as "logcounts" or "salmon_tpm.tsv" say of the scale, if they all say it.
scale_from_name <- function(names) {
  if (length(names) > 0L && all(matches(names, "(?<![a-z])(tpm|[fr]pkm|cpm)s?(?![a-z])"))) "linear"
}

# Whether time_course() would rescale a plain matrix without asking.
is_count_table <- function(x) {
  scale <- tryCatch(scale_of_values(x, survey_values(as_doubles(x))), tempoGRN_error = \(e) NULL)
  any(scale %in% c("counts", LINEAR_SCALES))
}

# Most data fails this test within its first values.
has_few_levels <- function(values) {
  values <- stored_values(values)
  few <- function(values) sum(!is.na(unique(as.vector(values)))) <= 3L
  few(values[seq_len(min(length(values), 500L))]) && few(values)
}

# Median-of-ratios size factors (Anders and Huber 2010), which a few strong genes cannot sway.
# Where too few genes are seen in every sample, total counts serve. A sample of gaps has no say.
# In plain R they take five times as long (bench/read.R), or half as long as reading the file.
size_factors <- function(counts) {
  measured <- if (anyNA(counts)) colSums(!is.na(counts)) > 0L else rep(TRUE, ncol(counts))
  if (!all(measured)) counts <- counts[, measured, drop = FALSE]
  fewest <- as.integer(ceiling(min(MIN_GENES_FOR_DEPTH, nrow(counts)) / 2))
  relative <- function(totals) totals / exp(mean(log(totals)))
  factors <- .Call(call_median_ratios, counts, fewest) %||% relative(colMeans(counts, na.rm = TRUE))
  replace(rep(1, length(measured)), measured, factors)
}

# The values as a dense matrix on the log scale, without the libraries that failed.
rescale <- function(source) {
  source$values <- as_dense(source$values)
  if (source$scale %in% c("given", "few")) {
    return(source)
  }
  if (source$scale == "intensities") source$values <- pmax(source$values, 0)
  low <- function(sizes, of) sizes <= FAILED_LIBRARY[[of]] * stats::median(sizes, na.rm = TRUE)
  seen <- colMeans(probe_genes(source$values) > 0, na.rm = TRUE)
  reads <- colMeans(source$values, na.rm = anyNA(source$values))
  failed <- (low(reads, "reads") | low(seen, "genes")) %in% TRUE
  source <- note_samples(source, "Set aside, with hardly any reads", source$name[failed])
  source <- take_samples(source, which(!failed))
  factors <- if (source$scale == "counts") size_factors(source$values) else rep(1, sum(!failed))
  if (!all(is.finite(factors) & factors > 0) || all(is.na(source$time))) {
    fail("counts", c("No sample with a time has counts.", i = "Check how they were counted."))
  }
  logs <- .Call(call_log_counts, source$values, factors)
  replace(source, "values", list(`dimnames<-`(logs, dimnames(source$values))))
}
