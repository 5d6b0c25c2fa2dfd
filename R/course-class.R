# The time_course class as the methods see it.

COURSE_FORMAT <- 2L

# values: double matrix, genes x samples, ordered by series and then time. Finite or NA.
# samples: data frame with sample and series (character), time (double), then the user's columns.
# conditions: the condition of each series, named by series. Series of one condition are replicates.
# record: data frame with gene, action and reason: what was done to which gene on the way in.
# notes: sentences on what was done to the data as a whole.
# truth: the gene_network that simulated data came from.
# from_counts: whether the values are log2(depth-normalised counts + 1).
# from_linear: whether they are log2(x + 1) of other unlogged values.
# steady: the samples without a time, as `values` on the same scale and `samples`; or NULL.
# annotation: data frame with gene, then any of symbol, description and others; or NULL.
# time_unit: one of names(TIME_UNITS), or NULL if it is not known.
new_time_course <- function(values, samples, conditions = NULL, record = NULL,
                            notes = character(), truth = NULL, from_counts = FALSE,
                            from_linear = FALSE, steady = NULL, annotation = NULL,
                            time_unit = NULL) {
  series <- unique(samples$series)
  if (is.null(conditions)) conditions <- stats::setNames(rep("all", length(series)), series)
  if (is.null(record)) {
    record <- list2DF(list(gene = character(), action = character(), reason = character()))
  }
  rownames(samples) <- NULL
  if (!is.null(steady)) {
    steady$values <- named_rows(steady$values, rownames(values))
    rownames(steady$samples) <- NULL
  }
  if (!is.null(annotation)) {
    annotation <- take_rows(annotation, match(rownames(values), annotation$gene))
    annotation$gene <- rownames(values)
  }
  structure(
    list(
      format_version = COURSE_FORMAT, values = values, samples = samples,
      conditions = conditions[series], record = record, notes = notes, truth = truth,
      from_counts = from_counts, from_linear = from_linear, steady = steady,
      annotation = annotation, time_unit = if (length(time_unit) > 0L) time_unit
    ),
    class = "time_course"
  )
}

# The course with some of its parts replaced, and the others brought into line.
update_course <- function(course, ...) {
  parts <- unclass(course)[intersect(names(course), names(formals(new_time_course)))]
  parts[...names()] <- list(...)
  do.call(new_time_course, parts)
}

# Returns the course in today's format.
check_course <- function(x, arg = rlang::caller_arg(x)) {
  if (!inherits(x, "time_course")) refuse_argument(x, arg, "a time_course")
  check_stored(x, "time_course", arg)
  current_course(x)
}

# Format 1 ended at `from_counts`.
current_course <- function(course) {
  if (course$format_version < COURSE_FORMAT) update_course(course) else course
}

#' @export
parts_agree.time_course <- function(x) { # nolint: object_name_linter.
  series <- x$samples$series
  steady <- x$steady
  all(
    ncol(x$values) == length(series), series %in% names(x$conditions),
    !anyDuplicated(rle(series)$values), transitions(x)$step > 0,
    ncol(steady$values) == nrow(steady$samples),
    is.null(steady) || all(rownames(x$values) %in% rownames(steady$values))
  )
}

# Each sample's series, from 1.
series_number <- function(course) {
  match(course$samples$series, unique(course$samples$series))
}

# Each sample's place in its series, from 1.
series_position <- function(course) {
  sequence(rle(course$samples$series)$lengths)
}

# Pairs of consecutive samples of one series, as column numbers. With `depth` above 1, only those
# whose `to` has that many samples of its series before it.
transitions <- function(course, depth = 1L) {
  to <- which(series_position(course) > depth)
  time <- course$samples$time
  list2DF(list(
    from = to - 1L, to = to, series = course$samples$series[to], step = time[to] - time[to - 1L]
  ))
}

# Regulators' values without gaps. A gap takes the last value seen in its series, since
# interpolating would leak the future into a predictor. A gap with no past takes `neutral`, one
# value per gene.
fill_from_past <- function(values, course, neutral = rowMeans(values, na.rm = TRUE)) {
  if (!anyNA(values)) {
    return(values)
  }
  force(neutral)
  starts <- series_position(course) == 1L
  gaps <- arrayInd(which(is.na(values)), dim(values))
  rows <- regroup(gaps[, 1L], tabulate(gaps[, 2L], ncol(values)))
  for (j in which(lengths(rows) > 0L)) {
    values[rows[[j]], j] <- if (starts[j]) neutral[rows[[j]]] else values[rows[[j]], j - 1L]
  }
  values
}

# The course on some of its samples (column numbers, which may repeat). A
# series is cut where samples are left out, so that no transition bridges the hole.
select_samples <- function(course, columns) {
  samples <- course$samples[columns, , drop = FALSE]
  cut <- c(TRUE, diff(columns) != 1L) | series_position(course)[columns] == 1L
  pieces <- make.unique(samples$series[cut])
  course$conditions <- stats::setNames(course$conditions[samples$series[cut]], pieces)
  samples$series <- pieces[cumsum(cut)]
  samples$sample <- make.unique(samples$sample)
  rownames(samples) <- NULL
  course$samples <- samples
  course$values <- course$values[, columns, drop = FALSE]
  colnames(course$values) <- samples$sample
  course
}

# The samples without a time, for the genes that the course has now.
steady_values <- function(course) {
  genes <- rownames(course$values)
  if (is.null(course$steady)) {
    return(matrix(0, length(genes), 0L, dimnames = list(genes, NULL)))
  }
  named_rows(course$steady$values, genes)
}
