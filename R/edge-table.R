# What the columns of an edge table mean, whichever tool or person wrote it.

# Matched against headers in lower case and without punctuation. The first name that fits wins.
EDGE_COLUMNS <- list(
  regulator = c(
    "regulator", "regulatorygene", "regulatorgene", "regulators", "tf", "tfs", "tfname", "tfgene",
    "transcriptionfactor", "sourcegenesymbol", "source", "sourcegene", "sourcenode", "from",
    "fromnode", "fromgene", "parent", "predictor", "cause", "gene1", "genea", "node1", "protein1"
  ),
  target = c(
    "targetgenesymbol", "target", "targetgene", "targets", "targetgenes", "targetname", "tg",
    "targetnode", "regulatedgene", "regulated", "to", "tonode", "togene", "child", "gene2",
    "geneb", "node2", "protein2", "gene"
  ),
  score = "score",
  weight = c(
    "weight", "edgeweight", "importance", "confidence", "combinedscore", "strength", "probability",
    "posterior", "correlation", "cor", "coefficient", "mi", "value", "edge", "label"
  ),
  sign = c("sign", "mor", "effect", "mode", "regulation", "type", "interaction", "direction"),
  p_value = c("pvalue", "pval", "p"),
  q_value = c("qvalue", "qval", "fdr", "padj", "adjpval", "q"),
  selected = "selected",
  directed = "directed"
)

SIGN_WORDS <- c(
  "^(\\+|\\+?1([.,]0*)?|pos.*|activat.*|stimulat.*|induc.*|up.*|correlates|->)$" = 1L,
  "^([-\u2212\u2013](1([.,]0*)?)?|neg.*|repress.*|inhibit.*|down.*|anticorrelates|-\\|)$" = -1L,
  "^(0([.,]0*)?|\\+/?-|both|dual|modulates)$" = 0L
)

# The position of each kind of column in `header`; NA where there is none.
find_edge_columns <- function(header) {
  plain <- gsub("[^a-z0-9]", "", tolower(header))
  vapply(EDGE_COLUMNS, function(names) c(match(names, plain, 0L) |> setdiff(0L), NA)[1L], 0L)
}

# `genes` are listed first, whether or not they have an edge.
network_from_table <- function(table, arg, genes = NULL, directed = NULL) {
  columns <- name_edge_columns(as.list(table), arg)
  ends <- lapply(columns[c("regulator", "target")], as_gene_names)
  blank <- which(is.na(ends$regulator) | is.na(ends$target))
  if (length(blank) > 0L) {
    fail("network", c(
      "Edge {blank[1L]} of {.arg {arg}} lacks its regulator or its target.",
      i = "Give two gene names in every row."
    ))
  }
  genes <- unique(c(genes, rbind(ends$regulator, ends$target)))
  if (is.null(directed)) {
    directed <- length(ends$target) == 0L || any(edge_flags(columns, "directed", arg) %||% TRUE)
  }
  others <- columns[setdiff(names(columns), names(EDGE_COLUMNS))]
  edges <- c(lapply(ends, match, genes), edge_evidence(columns, arg), others)
  loaded_network(genes, edges, directed)
}

as_gene_names <- function(column) {
  names <- if (is.numeric(column)) sprintf("%.15g", column) else as.character(column)
  replace(names, is.na(column) | !nzchar(names), NA)
}

name_edge_columns <- function(columns, arg) {
  if (length(columns) < 2L || !all(vapply(columns, is_plain_column, NA))) {
    fail("network", c(
      "{.arg {arg}} is no edge table.",
      i = "It needs a column of regulators and one of targets, with one value in each cell."
    ))
  }
  found <- find_edge_columns(names(columns))
  for (end in c("regulator", "target")) {
    if (is.na(found[end])) found[end] <- setdiff(c(seq_along(columns), 0L), found)[1L]
  }
  if (any(found == 0L, na.rm = TRUE)) {
    fail("network", "{.arg {arg}} needs a column named {.field regulator} and one named {.field target}.")
  }
  if (!is.na(found["score"])) found["weight"] <- NA
  found <- guess_value_column(columns, found)
  found <- found[!is.na(found)]
  names(columns)[found] <- names(found)
  stats::setNames(columns[c(found, setdiff(seq_along(columns), found))], make.unique(
    c(names(found), names(columns)[-found])
  ))
}

is_plain_column <- function(column) {
  is.atomic(column) && is.null(dim(column))
}

# In a table that names no score, the first column of numbers is one; likewise for signs.
guess_value_column <- function(columns, found) {
  first_spare <- function(fits) {
    spare <- setdiff(seq_along(columns), found)
    spare[vapply(columns[spare], fits, NA)][1L]
  }
  if (all(is.na(found[c("score", "weight", "p_value", "q_value")]))) {
    found["weight"] <- first_spare(is_mostly_numbers)
  }
  if (is.na(found["sign"])) {
    found["sign"] <- first_spare(function(x) !is_mostly_numbers(x) && !all(is.na(parse_signs(x))))
  }
  found
}

edge_evidence <- function(columns, arg) {
  numeric <- intersect(c("score", "weight", "p_value", "q_value"), names(columns))
  edges <- Map(edge_numbers, columns[numeric], numeric, arg)
  if (!is.null(edges$weight)) edges <- c(edges[numeric != "weight"], split_weights(edges$weight))
  listed_is_selected <- is.null(edges$score) || !is.null(edges$q_value)
  edges$selected <- edge_flags(columns, "selected", arg) %||%
    if (!listed_is_selected) !is.na(edges$score) & edges$score != 0
  p <- edges$p_value %||% edges$q_value
  if (is.null(edges$score) && !is.null(p)) edges$score <- -log10(pmax(p, 0))
  signs <- parse_signs(columns[["sign"]])
  if (!all(is.na(signs))) edges$sign <- signs
  edges
}

parse_signs <- function(column) {
  if (is.numeric(column)) {
    return(as.integer(sign(column)))
  }
  words <- unique(as.character(column))
  signs <- as.integer(sign(parse_edge_numbers(words)))
  for (pattern in names(SIGN_WORDS)) {
    signs[grepl(pattern, tolower(trimws(words)))] <- SIGN_WORDS[[pattern]]
  }
  signs[match(column, words)]
}

FLAG_WORDS <- c(true = 1, false = 0, yes = 1, no = 0)

parse_edge_numbers <- function(column) {
  if (is.numeric(column) || is.logical(column)) {
    return(as.double(column))
  }
  text <- as.character(column)
  numbers <- suppressWarnings(as.double(text))
  numbers[is.na(numbers)] <- FLAG_WORDS[tolower(text[is.na(numbers)])]
  numbers
}

is_blank_cell <- function(column) {
  is.na(column) | is.character(column) & column %in% c("", "NA", "NaN", "nan")
}

is_mostly_numbers <- function(column) {
  sum(!is.na(parse_edge_numbers(column))) > sum(!is_blank_cell(column)) / 2
}

edge_numbers <- function(column, name, arg) {
  numbers <- parse_edge_numbers(column)
  odd <- which(is.na(numbers))
  odd <- odd[!is_blank_cell(as.character(column[odd]))]
  if (length(odd) > 0L) {
    fail("network", c(
      "Edge {odd[1L]} of {.arg {arg}} has {.val {as.character(column[odd[1L]])}} as its {name}.",
      i = "Give a number there, or leave the cell empty."
    ))
  }
  numbers
}

edge_flags <- function(columns, name, arg) {
  if (!is.null(columns[[name]])) !edge_numbers(columns[[name]], name, arg) %in% c(0, NA)
}
