# What other tools add to an edge table, or say in a way of their own.

# Drops the row numbers that write.csv() and pandas leave, and Cytoscape's own columns: its
# `selected` is what the mouse last picked, and its table of edges has the genes only in `name`.
without_bookkeeping <- function(columns) {
  if (length(columns) > 2L && is_row_numbers(columns[1L])) columns <- columns[-1L]
  roles <- header_roles(names(columns))
  if (!"cytoscape" %in% roles) {
    return(columns)
  }
  plain <- plain_headers(names(columns))
  label <- as.character(unlist(columns[match(c("name", "sharedname"), plain, 0L)][1L]))
  columns <- columns[!roles %in% c("cytoscape", "selected") & plain != "name"]
  form <- "^(.+?) \\((.*)\\) (.+)$"
  # Its own `source` and `target` number the nodes.
  ends <- header_roles(names(columns)) %in% EDGE_ENDS
  labelled <- length(label) > 0L && all(grepl(form, label, perl = TRUE))
  numbered <- labelled && all(vapply(columns[ends], edge_column_kind, "") == "number")
  if (numbered) columns <- columns[!ends]
  if (all(EDGE_ENDS %in% header_roles(names(columns))) || length(label) == 0L) {
    return(columns)
  }
  part <- function(n) ifelse(grepl(form, label, perl = TRUE), sub(form, n, label, perl = TRUE), NA)
  parts <- list(regulator = part("\\1"), target = part("\\3"), interaction = part("\\2"))
  c(parts[setdiff(names(parts), names(columns))], columns)
}

is_row_numbers <- function(column) {
  names(column) %in% c("", "X", "...1", "Unnamed: 0", "id", "ID", "index") &&
    all(grepl("^[0-9]+$", probe_cells(column[[1L]]))) && !anyDuplicated(column[[1L]])
}

# OmniPath has a flag for each sign, and a consensus that decides where both are set.
with_flagged_signs <- function(columns) {
  flags <- function(name) {
    own <- plain_headers(names(columns)) %in% paste0(c("is", "consensus"), name)
    Reduce(`+`, lapply(columns[own], \(flag) for_each_value(flag, parse_edge_numbers) %in% 1))
  }
  up <- flags("stimulation")
  down <- flags("inhibition")
  if (length(up + down) == 0L || any(names(columns) %in% c("sign", "mor"))) {
    return(columns)
  }
  c(columns, list(sign = replace(sign(up - down), up + down == 0L, NA)))
}

# Letters for activation, repression, inhibition, dual and unknown. Only a whole column shows them,
# since A is also a gene, and a level of confidence.
SIGN_LETTERS <- c(A = "+", R = "-", I = "-", D = "dual", U = "?", "?" = "?")

with_lettered_signs <- function(columns) {
  roles <- header_roles(names(columns))
  open <- which(roles %in% "sign" | is.na(roles) & seq_along(columns) > 2L)
  for (j in open[!is_typed(columns[open])]) {
    found <- setdiff(toupper(probe_cells(unique(columns[[j]]))), c("", NA))
    telling <- c("R", "I", if (!is.na(roles[j])) "A")
    if (all(found %in% names(SIGN_LETTERS)) && any(found %in% telling)) {
      columns[[j]] <- for_each_value(columns[[j]], function(x) unname(SIGN_LETTERS[toupper(x)]))
    }
  }
  columns
}

# Gephi's `Type`, under any header.
DIRECTION_WORDS <- c(directed = TRUE, undirected = FALSE, mutual = FALSE)

with_direction_flags <- function(columns) {
  # STRING lists associations.
  plain <- plain_headers(names(columns))
  if ("combinedscore" %in% plain && any(plain %in% c("node1", "protein1"))) {
    columns$directed <- logical(length(columns[[1L]]))
  }
  worded <- vapply(columns, function(column) {
    words <- setdiff(tolower(spread_evenly(column, 20L)), c("", NA))
    length(words) > 0L && all(words %in% names(DIRECTION_WORDS))
  }, NA)
  columns[worded] <- lapply(columns[worded], for_each_value, function(words) {
    unname(DIRECTION_WORDS[tolower(words)])
  })
  stats::setNames(columns, replace(names(columns), worded, "directed"))
}

# A cell that lists several genes, as "A,B" or "A; B", gives each a row. Not so a name such as
# PIP1;2 or ADE5,7, nor a gene of the data (`options$known`). Under a header such as `targets`,
# spaces and bars part genes too.
with_one_gene_per_cell <- function(table, options) {
  for (end in table$roles[options$lists_in %||% EDGE_ENDS]) {
    column <- table$columns[[end]]
    cells <- if (!is.numeric(column)) distinct_text(as.character(column))
    mark <- if (is_list_header(names(table$columns)[end])) "[,;|\\h]+" else "\\h*([,;]|///)\\h*"
    lists <- setdiff(grep(mark, cells, perl = TRUE, value = TRUE), options$known)
    genes <- strsplit(lists, mark, perl = TRUE)
    parted <- vapply(genes, function(x) all(grepl("^([[:alpha:]]|[0-9]{3})[^][ ]*$", x)), NA)
    if (!any(parted)) next
    tell("gene_lists", "Cells such as {.val {lists[parted][1L]}} are read as lists of genes.")
    genes <- c(genes[parted], cells)[match(column, c(lists[parted], cells))]
    rows <- rep(seq_along(genes), lengths(genes))
    table$columns <- replace(lapply(table$columns, `[`, rows), end, list(unlist(genes)))
    table$lines <- table$lines[rows]
  }
  table
}

is_list_header <- function(header) {
  grepl("(target|gene|regulator|tf)s$", tolower(header))
}

# The layouts of write_network(), which leaves a name such as "A,B" as it is.
is_own_table <- function(table) {
  header <- names(table$columns)
  dream <- identical(header, c("V1", "V2", "V3")) && "weight" %in% names(table$roles)
  dream || identical(header, c("Gene1", "Gene2", "EdgeWeight")) ||
    all(c(EDGE_ENDS, "score", "sign", "p_value", "q_value") %in% header)
}
