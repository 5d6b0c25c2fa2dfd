# Tells an edge list from an adjacency matrix, and a header from an edge, in the cells of a file.

read_network_table <- function(file, header, encoding, worksheet) {
  edges <- from_file_start(file, encoding, function(text) read_edges_in_place(text, header))
  if (is.null(edges)) {
    network_from_text(open_table(file, encoding, worksheet), header)
  } else {
    network_from_columns(edges$columns, edges$names, edges$line)
  }
}

# `text` is from open_table().
network_from_text <- function(text, header) {
  top <- long_list_top(text)
  cells <- top %||% network_cells(text)
  labelled <- if (!isFALSE(header)) label_matrix(cells, text$file)
  if (!is.null(labelled)) {
    weights <- edge_numbers(labelled, "weight", "file", function(cell) {
      paste("Line", text$line[(cell - 1L) %% nrow(labelled) + 2L])
    })
    return(network_from_weights(array(weights, dim(labelled), dimnames(labelled)), "file"))
  }
  header <- header %||% has_edge_header(cells)
  # Joined files repeat their header.
  rows <- which(!header | text$lines != text$lines[1L])
  columns <- if (is.null(top)) matrix_columns(cells, rows) else read_long_edges(text, rows, top)
  network_from_columns(columns, if (header) cells[1L, ], text$line[rows])
}

network_from_columns <- function(columns, names, line) {
  worded <- vapply(columns, is.character, NA)
  columns[worded] <- lapply(columns[worded], for_each_value, unguard_cells)
  names(columns) <- if (is.null(names)) paste0("V", seq_along(columns)) else unguard_cells(names)
  network_from_table(columns, "file", where = function(row) paste("Line", line[row]))
}

network_cells <- function(text) {
  cells <- split_cells(text$lines, text$separator)
  if (nrow(cells) == 1L && cells[1L] == "") refuse_lone_header(text$file)
  cells <- cells[, colSums(cells != "") > 0L, drop = FALSE]
  if (ncol(cells) < 2L) {
    fail("network", c(
      "{.file {text$file}} has one column.",
      i = "An edge list needs a regulator and a target on each line."
    ))
  }
  align_header(cells)
}

matrix_columns <- function(cells, rows, columns = seq_len(ncol(cells))) {
  lapply(columns, function(column) cells[rows, column])
}

# The first cells of a long, plain edge list; NULL for any other table.
long_list_top <- function(text) {
  top <- if (length(text$lines) > PROBE_ROWS) split_cells(text$lines[1:PROBE_ROWS], text$separator)
  plain <- NCOL(top) > 1L && all(attr(top, "width") == ncol(top), colSums(top != "") > 0L)
  if (plain && !is_numeric_grid(top)) top
}

# A full ranking has millions of lines, whose numbers are best not made into text first.
edge_column_kinds <- function(top) {
  numeric <- apply(top[-1L, ], 2L, is_mostly_numbers)
  numeric[c(1:2, stats::na.omit(find_edge_columns(top[1L, ])[c("regulator", "target")]))] <- FALSE
  ifelse(numeric, "number", "text")
}

read_edges_in_place <- function(text, header) {
  top <- long_list_top(text)
  if (is.null(top)) {
    return(NULL)
  }
  header <- header %||% has_edge_header(top)
  body <- read_in_place(list(
    text = text, body = which(seq_along(text$lines) > header), kinds = edge_column_kinds(top),
    decimal = ".", gaps = "NA"
  ))
  repeated <- header && top[1L, 1L] %in% body$columns[[1L]]
  if (!is.null(body) && !repeated) c(body, list(names = if (header) top[1L, ]))
}

read_long_edges <- function(text, rows, top) {
  columns <- read_large_body(text, rows, edge_column_kinds(top), ".")
  if (length(columns) == ncol(top)) {
    return(columns)
  }
  matrix_columns(split_cells(text$lines, text$separator), rows, seq_len(ncol(top)))
}

# write.table() leaves out the header's cell above the row names.
align_header <- function(cells) {
  last <- ncol(cells)
  names <- cells[-1L, 1L]
  if (last > 2L && cells[1L, last] == "" && !anyDuplicated(names) && all(cells[-1L, last] != "")) {
    numbered <- all(grepl("^[0-9]+$", names)) && !grepl("^[0-9]+$", cells[1L, 1L])
    if (numbered || all(names %in% cells[1L, ])) cells[1L, ] <- c("", cells[1L, -last])
  }
  cells
}

# The cells of an adjacency matrix, with their row and column names; NULL for an edge list.
label_matrix <- function(cells, file) {
  if (!is_numeric_grid(cells)) {
    return(NULL)
  }
  top <- unguard_cells(cells[1L, ])
  side <- unguard_cells(cells[-1L, 1L])
  body <- cells[-1L, , drop = FALSE]
  switch(grid_layout(top, side, body),
    named = array(body[, -1L], dim(cells) - 1L, list(side, top[-1L])),
    headed = array(body, dim(body), list(top, top)),
    unnamed = if (ncol(cells) > 3L) refuse_grid(file),
    edges = NULL
  )
}

# Numbers in the second column are a matrix's, or gene IDs in an edge list.
grid_layout <- function(top, side, body) {
  if (is_mostly_numbers(top[1L])) {
    if (nrow(body) + 1L == ncol(body)) "unnamed" else "edges"
  } else if (any(toupper(top[-1L]) %in% toupper(side))) {
    "named"
  } else if (!anyNA(find_edge_columns(top)[c("regulator", "target")]) && !is_adjacency(body)) {
    "edges"
  } else if (nrow(body) == ncol(body) && is_mostly_numbers(side)) {
    "headed"
  } else if (is_adjacency(body[, -1L])) {
    "named"
  } else {
    "unnamed"
  }
}

is_numeric_grid <- function(cells) {
  second <- utils::head(cells[-1L, 2L], PROBE_ROWS)
  nrow(cells) > 1L && ncol(cells) > 2L && (is_mostly_numbers(second) || all(is_blank_cell(second)))
}

is_adjacency <- function(cells) {
  all(parse_edge_numbers(cells) %in% -1:1 | cells == "")
}

refuse_grid <- function(file) {
  fail("network", c(
    "{.file {file}} is a grid of numbers whose rows and columns do not name the same genes.",
    i = "An adjacency matrix needs gene names in its first row and first column.",
    i = "Expression data is read by {.fn read_time_course}."
  ))
}

# Genes may have any name, even TF or Gene1, so the columns of numbers and signs are asked first.
has_edge_header <- function(cells) {
  first <- cells[1L, ]
  body <- cells[-1L, , drop = FALSE]
  typed <- vapply(seq_along(first), function(j) {
    j > 1L && is_mostly_signs(body[, j]) || j > 2L && is_mostly_numbers(body[, j])
  }, NA)
  typed <- first[typed & first != ""]
  if (!all(is.na(parse_signs(typed)))) {
    return(FALSE)
  }
  if (!all(is.na(find_edge_columns(typed)))) {
    return(TRUE)
  }
  # The names in a header do not come again, except as the header of a joined file.
  repeated <- body[, 1L] == first[1L] & body[, 2L] == first[2L]
  if (any(first[1:2] %in% body[!repeated, 1:2])) {
    return(FALSE)
  }
  header <- length(typed) > 0L || !all(is.na(find_edge_columns(first)[c("regulator", "target")]))
  if (!header && !all(repeated)) {
    tell("no_header", c(
      "The first line is read as the edge {first[1L]} -> {first[2L]}.",
      i = "If it is a header, give {.code header = TRUE}."
    ))
  }
  header
}
