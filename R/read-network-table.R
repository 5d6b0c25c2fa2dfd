# Tells an edge list from an adjacency matrix, and a header from an edge, in a file's table.

TOP_CELLS <- 2e4

read_network_table <- function(file, options) {
  text <- scan_table(file, options$encoding, options$worksheet)
  count <- length(text$lines$number)
  most <- max(3L, TOP_CELLS %/% ncol(table_cells(text, 1L)))
  top <- align_header(table_cells(text, seq_len(min(count, most, PROBE_ROWS))))
  if (count == 1L && top[1L] == "") refuse_lone_header(file)
  filled <- colSums(top != "") > 0L
  if (sum(filled) < 2L) {
    fail("network", c(
      "{.file {file}} has one column.",
      i = "An edge list needs a regulator and a target on each line."
    ))
  }
  if (!isFALSE(options$header) && is_numeric_grid(top[-1L, filled, drop = FALSE])) {
    columns <- network_columns(text, 2:count, top, top[1L, ], cumsum(filled) > 1L)
    net <- grid_network(columns, c(options, file = file), text$lines$number[-1L])
    if (!is.null(net)) {
      return(net)
    }
  }
  header <- options$header %||% has_edge_header(top[, filled, drop = FALSE], options$columns)
  names <- if (header) top[1L, ] else character(ncol(top))
  # A full ranking has millions of lines, whose numbers are best not made into text first.
  numeric <- cumsum(filled) > 2L & !header_roles(names) %in% EDGE_ENDS &
    apply(top, 2L, function(column) edge_column_kind(column[-1L])) == "number"
  # Joined files repeat their header.
  rows <- if (header) which(!repeats_row(text, 1L)) else seq_len(count)
  columns <- network_columns(text, rows, top, names, numeric)
  if (!header) names(columns) <- paste0("V", seq_along(columns))
  labelled_grid_network(columns, c(options, file = file)) %||%
    edge_table(with_overflow_joined(columns), options, lines = text$lines$number[rows])
}

# An unquoted list of targets runs on past the header. One more cell may also be a note.
with_overflow_joined <- function(columns) {
  last <- max(which(names(columns) != ""), 1L)
  own <- seq_along(columns) >= last
  header <- names(columns)[last]
  listed <- header_roles(header) %in% EDGE_ENDS && sum(own) > 2L - is_list_header(header)
  if (!listed || any(is_typed(columns[own]))) {
    return(columns)
  }
  columns[[last]] <- sub(",+$", "", do.call(paste, c(unname(columns[own]), sep = ",")))
  columns[seq_len(last)]
}

# Some rows as named columns, without those that have neither a name nor a value.
network_columns <- function(text, rows, top, names, numeric) {
  columns <- rep(list(character()), ncol(top))
  if (length(rows) > 0L) columns <- table_columns(text, rows, numeric)
  worded <- !is_typed(columns)
  columns[worded] <- lapply(columns[worded], for_each_value, unguard_cells)
  names(columns) <- c(unguard_cells(names), character(length(columns) - length(names)))
  empty <- names(columns) == ""
  empty[empty] <- vapply(columns[empty], function(column) all(column %in% c("", NA)), NA)
  columns[!empty]
}

# write.table() leaves out the header's cell above the row names.
align_header <- function(cells) {
  last <- max(which(colSums(cells != "") > 0L), 0L)
  if (last > 2L && lacks_corner(cells, last)) {
    cells[1L, seq_len(last)] <- c("", cells[1L, seq_len(last - 1L)])
  }
  cells
}

# A first line that is a cell short may also be an edge without a score. It is a header above
# numbered rows, or above a grid of numbers.
lacks_corner <- function(cells, last) {
  first <- cells[1L, ]
  body <- cells[-1L, , drop = FALSE]
  digits <- function(text) grepl("^[0-9]+$", text)
  numbered <- all(digits(body[, 1L]), !digits(first[1L]))
  short <- last > 3L & attr(cells, "width")[1L] < last
  named <- any(!digits(first[2L]), all(body[, 1L] %in% first), short)
  all(first[last] == "", body[, last] != "", !duplicated(body[, 1L])) &&
    (numbered || named && is_numeric_grid(body))
}

# Genes may have any name, even TF or Gene1, so the columns of numbers and signs are asked first.
has_edge_header <- function(cells, stated) {
  first <- cells[1L, ]
  body <- cells[-1L, , drop = FALSE]
  kinds <- apply(body, 2L, edge_column_kind)
  place <- seq_along(first)
  typed <- first[first != "" & (kinds == "sign" & place > 1L | kinds == "number" & place > 2L)]
  if (any(vapply(typed, edge_column_kind, "") %in% c("sign", "number"))) {
    return(FALSE)
  }
  if (any(!is.na(header_roles(typed)), is.character(stated) & stated %in% first)) {
    return(TRUE)
  }
  # The names in a header do not come again, except as the header of a joined file.
  repeated <- body[, 1L] == first[1L] & body[, 2L] == first[2L]
  if (any(first[1:2] %in% body[!repeated, 1:2])) {
    return(FALSE)
  }
  header <- length(typed) > 0L || any(header_roles(first) %in% c(EDGE_ENDS, "cytoscape"))
  if (!header && !all(repeated)) {
    tell("no_header", c(
      "The first line is read as an edge: {first[1L]}, {first[2L]}.",
      i = "If it is a header, give {.code header = TRUE}."
    ))
  }
  header
}
