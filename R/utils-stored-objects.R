# The check of stored objects against the tables in R/utils-stored-parts.R.
#
# The type of a part is one of:
#   a function that gives TRUE for a sound value;
#   a named list of types, for a list that has at least those parts;
#   table_of(), the same for a data frame;
#   the name of a stored class;
#   or_null(), for a part that may also be NULL or absent.

table_of <- function(...) {
  structure(list(...), class = "table_of")
}

or_null <- function(type) {
  structure(list(type = type), class = "or_null")
}

check_stored <- function(x, class, arg) {
  path <- damaged_part(x, class)
  if (is.null(path)) {
    return(x)
  }
  if (identical(utils::tail(path, 1L), "format_version")) {
    version <- Reduce(.subset2, path, x)
    if (is_number(version)) refuse_version(version, arg)
  }
  refuse_damaged(arg, path)
}

# The names that lead to the first part of `x` that is not of its type, none if that is `x` itself,
# and NULL if `x` is sound.
damaged_part <- function(x, type) {
  if (is.function(type)) {
    if (!type(x)) character()
  } else if (is.character(type)) {
    damaged_object(x, type)
  } else if (inherits(type, "or_null")) {
    if (!is.null(x)) damaged_part(x, type$type)
  } else if (!is.list(x) || inherits(type, "table_of") && !is_whole_table(x)) {
    character()
  } else {
    damaged_member(x, type)
  }
}

damaged_member <- function(x, types) {
  for (name in names(types)) {
    path <- damaged_part(.subset2(x, name), types[[name]])
    if (!is.null(path)) {
      return(c(name, path))
    }
  }
}

damaged_object <- function(x, class) {
  if (!is.list(x) || !inherits(x, class)) {
    return(character())
  }
  method <- .subset2(x, "method")
  kinds <- c(rev(class(x)), if (rlang::is_string(method)) c("inferred", paste0("infer_", method)))
  for (kind in kinds) {
    path <- damaged_member(x, STORED_PARTS[[kind]])
    if (!is.null(path)) {
      return(path)
    }
  }
  if (!parts_agree(x)) character()
}

# Whether the parts of a stored object fit each other. A method can rely on their types.
parts_agree <- function(x) {
  UseMethod("parts_agree")
}

#' @export
parts_agree.default <- function(x) {
  TRUE
}

has_columns <- function(x, types) {
  is_whole_table(x) && is.null(damaged_member(x, types))
}

is_whole_table <- function(x) {
  is.data.frame(x) && all(vapply(x, NROW, 0) == nrow(x))
}

is_name_set <- function(x) {
  is_text(x) && !anyDuplicated(x)
}

is_text <- function(x) {
  is.character(x) && !anyNA(x)
}

refuse_version <- function(version, arg) {
  fail("version", c(
    "{.arg {arg}} was stored by a later version of tempoGRN (format {version}).",
    i = "Update the package."
  ))
}

refuse_damaged <- function(arg, path = character()) {
  part <- paste(path, collapse = "$")
  fail("damaged", c(
    if (nzchar(part)) {
      "{.arg {arg}} is damaged: its part {.code {part}} is missing or was altered."
    } else {
      "{.arg {arg}} is damaged: its parts are missing or do not fit together."
    },
    i = "Make it again, and do not edit its parts by hand."
  ))
}
