# Arithmetic on a time course, and the edits that it refuses.

#' @export
Math.time_course <- function(x, ...) {
  transform <- match.fun(.Generic) # nolint: object_usage_linter.
  transform_course(x, function(values) transform(values, ...))
}

#' @export
Ops.time_course <- function(e1, e2) {
  operator <- match.fun(.Generic) # nolint: object_usage_linter.
  operands <- if (missing(e2)) list(e1) else list(e1, e2)
  own <- vapply(operands, inherits, NA, "time_course")
  course <- operands[own][[1L]]
  operands[own] <- lapply(operands[own], as.matrix)
  others <- operands[-which.max(own)]
  if (!.Generic %in% c("+", "-", "*", "/", "^", "%%", "%/%")) { # nolint: object_usage_linter.
    return(do.call(operator, operands))
  }
  # Only a number, or one per gene, also fits the steady states.
  if (!is.null(course$steady) && !all(lengths(others) %in% c(1L, nrow(course)))) refuse_edit()
  transform_course(course, function(values) {
    do.call(operator, replace(operands, which.max(own), list(values)))
  })
}

#' @rdname rename_genes
#' @export
transform.time_course <- function(`_data`, change, ...) { # nolint: object_name_linter.
  if (missing(change) || !is.function(change)) refuse_edit()
  transform_course(`_data`, function(values) {
    result <- change(values, ...)
    moved <- function(old, new) setequal(old, new) && !identical(old, new)
    if (moved(rownames(values), rownames(result)) || moved(colnames(values), colnames(result))) {
      refuse_edit()
    }
    result
  })
}

# The steady states are changed together with the other samples, so that all keep one scale.
transform_course <- function(course, transform) {
  course <- update_course(check_course(course), from_counts = FALSE, from_linear = FALSE)
  values <- course$values
  if (!is.null(course$steady)) values <- cbind(values, course$steady$values)
  result <- suppressWarnings(transform(values))
  if (!is.numeric(result) || !identical(dim(result), dim(values))) refuse_edit()
  dimnames(result) <- dimnames(values)
  source <- clean_values(list(values = result))
  if (!is.null(source$record)) tell("input", c(i = "{describe_record(source$record)}"))
  timed <- seq_len(ncol(course))
  course$values <- some_columns(source$values, timed)
  if (!is.null(course$steady)) course$steady$values[] <- source$values[, -timed]
  course
}

#' @export
`[<-.time_course` <- function(x, ..., value) {
  if (...length() > 1L || !(is.list(value) || is.null(value))) refuse_edit()
  NextMethod()
}

#' @export
t.time_course <- function(x) {
  t(as.matrix(x))
}

refuse_edit <- function() {
  fail("argument", c(
    "A time course cannot be changed in this way.",
    i = "Give {.fn transform} a function of the matrix that keeps its genes and samples in place, as
         in {.code transform(x, function(values) pmax(values, 8))}."
  ))
}
