#' Make a time course
#'
#' @param x A numeric matrix with genes in rows, or a list of them, one per series.
#' @param time,series Each sample's time and series.
#' @param ... Not used.
#' @return A `time_course`.
#' @export
#' @examples
#' time_course(matrix(rnorm(40), 4))
time_course <- function(x, time = NULL, series = NULL, ...) {
  if (inherits(x, "time_course")) {
    return(check_course(x))
  }
  if (is.list(x) && !is.data.frame(x)) {
    series <- rep(names(x) %||% seq_along(x), vapply(x, ncol, 1L))
    time <- unlist(time)
    x <- do.call(cbind, unname(x))
  }
  if (!is.matrix(x) || !(is.numeric(x) || is.logical(x))) refuse_argument(x, "x", "a numeric matrix")
  storage.mode(x) <- "double"
  x[!is.finite(x)] <- NA
  series <- as.character(series %||% rep("1", ncol(x)))
  time <- as.double(time %||% stats::ave(seq_along(series), series, FUN = seq_along))
  dimnames(x) <- list(
    rownames(x) %||% paste0("G", seq_len(nrow(x))),
    make.unique(colnames(x) %||% paste0("S", seq_len(ncol(x))))
  )
  sorted <- order(match(series, series), time)
  samples <- data.frame(sample = colnames(x), series = series, time = time)
  check_course(new_time_course(x[, sorted, drop = FALSE], samples[sorted, ]), "x")
}

#' @rdname time_course
#' @export
sample_table <- function(x) {
  check_course(x)$samples
}

#' @export
as.matrix.time_course <- function(x, ...) {
  check_course(x)$values
}

#' @rdname time_course
#' @param file Path of a file.
#' @export
read_time_course <- function(file, ...) {
  table <- utils::read.delim(check_file(file), check.names = FALSE)
  time <- table[[1L]]
  time_course(t(as.matrix(table[-1L])), time, cumsum(c(TRUE, diff(time) <= 0)))
}
