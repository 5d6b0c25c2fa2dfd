# Every way to damage one part of a stored object.

# What can take the place of a value. NULL leaves the part's name behind.
spoilt_values <- function(x) {
  values <- list(emptied = NULL, text = "broken", number = 7)
  if (is.atomic(x) && length(x) > 0L) {
    values <- c(values, list(
      shortened = utils::head(x, -1L), gap = replace(x, 1L, NA), bare = as.vector(x),
      shifted = if (is.numeric(x)) x + 1000000L else x
    ))
  }
  # A table's rows notice a column of another length, and so would hide its type.
  if (is.atomic(x) && length(x) > 1L) {
    values$retyped <- rep(if (is.character(x)) 7 else "broken", length(x))
  }
  Filter(function(value) !identical(value, x), values)
}

# Copies of `x` with one part at any depth dropped or spoilt, named by what was done. The parts that
# are named in `whole` are not taken apart. One target's rule or forecast stands for all.
damaged_copies <- function(x, whole = character()) {
  parts <- unclass(x)
  with_parts <- function(parts) structure(parts, class = oldClass(x))
  copies <- lapply(seq_along(parts), function(at) {
    name <- rlang::names2(parts)[at]
    part <- parts[[at]]
    values <- spoilt_values(part)
    names(values) <- sprintf(" %s", names(values))
    if (is.list(part) && !name %in% whole) {
      inner <- damaged_copies(part, whole)
      if (name %in% c("rules", "forecasts")) inner <- of_largest_member(inner, part)
      values <- c(values, inner)
    }
    copies <- lapply(values, function(value) with_parts(replace(parts, at, list(value))))
    copies[[" dropped"]] <- with_parts(`[[<-`(parts, at, NULL))
    stats::setNames(copies, paste0("$", name, names(copies)))
  })
  do.call(c, c(list(list()), copies))
}

of_largest_member <- function(copies, members) {
  largest <- names(members)[which.max(lengths(lapply(members, unlist)))]
  copies[sub("^\\$([^$ ]*).*", "\\1", names(copies)) %in% largest]
}

# Whether the check of its class finds `x` sound. Plain tables have none.
passes_check <- function(x) {
  is.data.frame(x) || is.null(damaged_part(x, class(x)[1L]))
}
