# Statistics of each row of a matrix.

# Whether each row holds fewer than two different values.
is_flat <- function(values) {
  first <- values[, 1L]
  gaps <- which(is.na(first))
  first[gaps] <- values[cbind(gaps, max.col(!is.na(values[gaps, , drop = FALSE]), "first"))]
  rowSums(values != first, na.rm = TRUE) == 0
}

# `extreme` is pmin or pmax. Gaps are left out.
row_extreme <- function(values, extreme) {
  as.vector(do.call(extreme, c(unname(asplit(values, 2L)), na.rm = TRUE)))
}

# Each row's standard deviation, exactly 0 for a flat row. Gaps are left out, or count as the mean
# where `counts` is the number of columns.
row_deviations <- function(values, means, counts = NULL) {
  if (!is.double(values)) storage.mode(values) <- "double"
  counts <- counts %||% if (anyNA(values)) rowSums(!is.na(values)) else ncol(values)
  deviations <- .Call(call_row_spreads, values, means) * sqrt(ncol(values) / pmax(1, counts - 1))
  pmin(deviations, .Machine$double.xmax)
}

# Each gene with mean 0 and standard deviation 1. One that never changes is 0 throughout.
standardize_genes <- function(values) {
  means <- rowMeans(values, na.rm = TRUE)
  deviations <- row_deviations(values, means)
  (values - means) / replace(deviations, deviations == 0, Inf)
}

# For a matrix without gaps, and far quicker on many rows.
row_max <- function(x) {
  x[cbind(seq_len(nrow(x)), max.col(x, "first"))]
}
