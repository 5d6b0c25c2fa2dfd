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
  rank = "rank",
  sign = c("sign", "mor", "effect", "mode", "regulation", "type", "interaction", "direction"),
  p_value = c("pvalue", "pval", "p"),
  q_value = c("qvalue", "qval", "fdr", "padj", "adjpval", "q"),
  selected = "selected",
  directed = "directed"
)

# The position of each kind of column in `header`; NA where there is none.
find_edge_columns <- function(header) {
  plain <- gsub("[^a-z0-9]", "", tolower(header))
  vapply(EDGE_COLUMNS, function(names) setdiff(match(names, plain), NA)[1L], 0L)
}

# `genes` are listed first, whether or not they have an edge. `where(row)` names a row in a message.
network_from_table <- function(table, arg, genes = NULL, directed = NULL,
                               where = function(row) paste("Row", row)) {
  columns <- name_edge_columns(as.list(table), arg)
  ends <- lapply(columns[c("regulator", "target")], as_gene_names)
  blank <- which(is.na(ends$regulator) | is.na(ends$target))
  if (length(blank) > 0L) {
    fail("network", c(
      "{where(blank[1L])} of {.arg {arg}} lacks its regulator or its target.",
      i = "Give two gene names in every row."
    ))
  }
  genes <- unique(c(genes, rbind(ends$regulator, ends$target)))
  numeric <- setdiff(intersect(names(EDGE_COLUMNS), names(columns)), c(names(ends), "sign"))
  numbers <- Map(edge_numbers, columns[numeric], numeric, arg, list(where))
  directed <- directed %||% (length(numbers$directed) == 0L || !all(numbers$directed %in% 0))
  others <- lapply(columns[setdiff(names(columns), names(EDGE_COLUMNS))], retype_text)
  evidence <- edge_evidence(numbers, edge_signs(columns[["sign"]], arg, where))
  loaded_network(genes, c(lapply(ends, match, genes), evidence, others), directed)
}

as_gene_names <- function(column) {
  names <- as_label(column)
  replace(names, !nzchar(names), NA)
}

# Text becomes numbers only where no spelling is lost, as it would be for the gene 001.
retype_text <- function(column) {
  if (!is.character(column) || any(grepl("^0[0-9]", unique(column)))) {
    return(column)
  }
  utils::type.convert(column, na.strings = "", as.is = TRUE)
}

# The columns under the names of EDGE_COLUMNS, and then the others.
name_edge_columns <- function(columns, arg) {
  refuse <- function() {
    fail("network", c(
      "{.arg {arg}} is no edge table.",
      i = "It needs a column of regulators and one of targets, with one value in each cell."
    ))
  }
  if (!all(vapply(columns, function(x) is.atomic(x) && is.null(dim(x)), NA))) refuse()
  if (length(columns) > 2L && is_row_numbers(columns[1L])) columns <- columns[-1L]
  found <- assign_edge_columns(columns)
  if (anyNA(found[c("regulator", "target")])) refuse()
  found <- found[!is.na(found)]
  others <- names(columns)[-found]
  clash <- others %in% c(names(EDGE_COLUMNS), "", NA)
  others[clash] <- paste0("other_", others[clash])
  stats::setNames(c(columns[found], columns[-found]), make.unique(c(names(found), others), "_"))
}

# As write.csv() and pandas leave them, and as readers then name them.
is_row_numbers <- function(column) {
  names(column) %in% c("", "X", "...1", "Unnamed: 0", "id", "ID", "index") &&
    all(grepl("^[0-9]+$", column[[1L]])) && !anyDuplicated(column[[1L]])
}

# Headers decide first. What they leave open goes to the first spare column that fits.
assign_edge_columns <- function(columns) {
  found <- find_edge_columns(names(columns))
  fill <- function(kind, fits) {
    spare <- setdiff(seq_along(columns), found)
    if (is.na(found[kind])) found[kind] <<- spare[vapply(columns[spare], fits, NA)][1L]
  }
  unfit <- function(kind, fits) !is.na(found[kind]) && !fits(columns[[found[kind]]])
  if (!is.na(found["score"]) || unfit("weight", is_mostly_numbers)) found["weight"] <- NA
  if (unfit("sign", function(x) all(is_blank_cell(x)) || !all(is.na(parse_signs(x))))) {
    found["sign"] <- NA
  }
  fill("regulator", function(column) TRUE)
  if (length(columns) > 2L) fill("sign", is_mostly_signs)
  fill("target", function(column) TRUE)
  if (all(is.na(found[c("score", "rank", "p_value", "q_value")]))) fill("weight", is_mostly_numbers)
  found
}

# `numbers` holds the numeric columns that the table has.
edge_evidence <- function(numbers, signs) {
  edges <- numbers[intersect(c("score", "p_value", "q_value"), names(numbers))]
  if (!is.null(numbers$weight)) edges <- c(edges, split_weights(numbers$weight))
  chosen <- numbers$selected %||% if (is.null(edges$q_value)) edges$score
  if (!is.null(chosen)) edges$selected <- !is.na(chosen) & chosen != 0
  smaller_is_better <- numbers$rank %||% numbers$p_value %||% numbers$q_value
  if (is.null(edges$score) && !all(is.na(smaller_is_better))) {
    edges$score <- 1 / rank(smaller_is_better, na.last = "keep", ties.method = "min")
  }
  if (!all(is.na(signs))) edges$sign <- signs
  edges
}
