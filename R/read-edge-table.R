# From the columns of an edge table to a network.

# A table whose `columns` have their `roles`, as positions. `genes` are listed first, whether or not
# they have an edge; a source that gives them has no lists in its cells. Without a column that says
# so, all edges are `directed` or none. `lines` has each row's line, for a table from a file.
edge_table <- function(columns, options, genes = NULL, directed = TRUE, lines = NULL) {
  if (!is_plain_table(columns)) refuse_edge_table(options$arg)
  if (is.null(options$columns)) columns <- without_bookkeeping(columns)
  columns <- with_flagged_signs(with_lettered_signs(with_direction_flags(columns)))
  table <- list(
    columns = columns, roles = assign_edge_columns(columns, options), genes = genes,
    directed = directed, arg = options$arg, lines = lines
  )
  if (is.null(genes) && !is_own_table(table)) table <- with_one_gene_per_cell(table, options)
  table
}

is_plain_table <- function(columns) {
  plain <- vapply(columns, function(column) is.atomic(column) && is.null(dim(column)), NA)
  all(plain) && length(unique(lengths(columns))) == 1L && is.character(names(columns))
}

refuse_row <- function(table, row, problem, remedy) {
  place <- if (is.null(table$lines)) "Row {row}" else "Line {table$lines[row]}"
  fail("network", c(paste(place, "of {.arg {table$arg}} {problem}."), i = remedy))
}

# The regulators and the targets, by name.
edge_ends <- function(table) {
  ends <- lapply(table$roles[EDGE_ENDS], function(j) as_gene_names(table$columns[[j]]))
  blank <- which(is.na(ends$regulator) | is.na(ends$target))
  if (length(blank) > 0L) {
    refuse_row(table, blank[1L], "lacks its regulator or its target", "Give two genes in each row.")
  }
  ends
}

# A column of `table` that must hold numbers or gaps.
edge_numbers <- function(column, name, table) {
  if (is.numeric(column) || is.logical(column)) {
    return(as.double(column))
  }
  numbers <- for_each_value(as.vector(column), parse_edge_numbers)
  odd <- which(is.na(numbers))
  odd <- odd[!for_each_value(as.character(column[odd]), is_missing_text)][1L]
  if (!is.na(odd)) {
    problem <- sprintf("has \"%s\" for %s", as.character(column[odd]), name)
    refuse_row(table, odd, problem, "Give a number there, or leave the cell empty.")
  }
  numbers
}

# A word that is not known, such as "unknown", is no sign. A number that is not read is an error.
edge_signs <- function(column, table) {
  signs <- parse_signs(column)
  unread <- which(is.na(signs))
  numeral <- unread[for_each_value(column[unread], function(x) grepl("^\\W*[0-9.,]+\\W*$", x))]
  if (length(numeral) > 0L) edge_numbers(replace(as.vector(column), -numeral, NA), "sign", table)
  if (length(unread) < length(signs)) signs
}

# Those of score, sign, p_value, q_value and selected that the table gives, and `directed`.
edge_evidence <- function(table) {
  roles <- table$roles[!names(table$roles) %in% c(EDGE_ENDS, "sign")]
  numbers <- Map(\(role, j) edge_numbers(table$columns[[j]], role, table), names(roles), roles)
  edges <- numbers[intersect(c("score", "p_value", "q_value"), names(numbers))]
  if (!is.null(numbers$weight)) edges <- c(edges, split_weights(numbers$weight))
  if (!is.null(numbers$selected)) {
    edges$selected <- !numbers$selected %in% c(0, NA)
  } else if (is.null(edges$q_value) && !is.null(edges$score)) {
    edges$selected <- edges$score != 0 | is.na(edges$score)
  }
  smaller_is_better <- numbers$rank %||% numbers$p_value %||% numbers$q_value
  if (is.null(edges$score) && !all(is.na(smaller_is_better))) {
    edges$score <- 1 / rank(smaller_is_better, na.last = "keep", ties.method = "min")
  }
  edges$sign <- edge_signs(table$columns[table$roles["sign"]][[1L]], table) %||% edges$sign
  flags <- numbers$directed
  c(edges, list(directed = if (length(flags) > 0L) !flags %in% 0 else table$directed))
}

# A gene_network passes through. Among directed edges, an undirected one goes both ways.
edge_table_network <- function(table) {
  if (inherits(table, "gene_network")) {
    return(table)
  }
  ends <- edge_ends(table)
  genes <- distinct_text(c(table$genes, rbind(ends$regulator, ends$target)))
  others <- lapply(table$columns[-table$roles], retype_text)
  own <- c(EDGE_ENDS, "score", "sign", "p_value", "q_value", "selected", "directed")
  clash <- names(others) %in% c(own, "", NA)
  names(others)[clash] <- paste0("other_", names(others)[clash])
  edges <- c(lapply(ends, data.table::chmatch, genes), edge_evidence(table), others)
  names(edges) <- make.unique(names(edges), "_")
  directed <- edges$directed
  edges$directed <- NULL
  if (any(directed) && !all(directed)) edges <- both_ways(edges, !directed)
  loaded_network(genes, edges, any(directed))
}

# Text becomes numbers only where no spelling is lost, as it would be for the gene 001.
retype_text <- function(column) {
  if (!is.character(column)) {
    return(column)
  }
  for_each_value(column, function(values) {
    typed <- utils::type.convert(values, na.strings = "", as.is = TRUE)
    spelt <- any(grepl("^(0[0-9x]|[TF]$)", values)) || is.complex(typed)
    if (spelt) replace(values, values == "", NA) else typed
  })
}

# `edges` is a list of columns, with gene numbers. A repeated edge counts once.
loaded_network <- function(genes, edges, directed = TRUE, ...) {
  count <- length(edges[["regulator"]])
  edges[["score"]] <- edges[["score"]] %||% rep(1, count)
  edges[["selected"]] <- edges[["selected"]] %||% rep(TRUE, count)
  edges <- merge_repeats(list2DF(edges), genes, directed)
  new_gene_network(genes, edges, "Loaded network", directed = directed, ...)
}
