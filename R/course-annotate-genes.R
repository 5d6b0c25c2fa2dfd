#' Add symbols and descriptions to the genes
#'
#' Annotation that comes with the data is kept by [time_course()]; `annotate_genes()` adds more from
#' a table. Once genes have symbols, plots and reports show them, tables gain a column for them, and
#' `write_network(symbols = TRUE)` exports them. Arguments still take the genes' own names, unless
#' you [rename_genes()].
#'
#' @param x A [time_course()], or a network that was inferred from one.
#' @param annotation A data frame or the path of a file, with the genes' names in one column or in
#'   its row names. Version numbers, as in `ENSG00000141510.17`, need not match. A named character
#'   vector gives symbols.
#' @param symbol Name of the column of symbols. `NULL` looks for a name such as `symbol`,
#'   `gene_name` or `external_gene_name`. In a file without a header, such as 10x's `features.tsv`,
#'   it takes the one column that looks like symbols.
#' @return `annotate_genes()`: `x` with the annotation, which replaces columns of the same name.
#'   `gene_table()`: a data frame with a row per gene: `gene`, then `symbol`, `description` and
#'   further columns where they are known.
#' @order 1
#' @export
#' @examples
#' x <- matrix(rnorm(16), 2, dimnames = list(c("b4043", "b2699"), NULL))
#' known <- data.frame(id = c("b2699", "b4043"), symbol = c("recA", "lexA"))
#' gene_table(annotate_genes(time_course(x), known))
annotate_genes <- function(x, annotation, symbol = NULL) {
  if (inherits(x, "gene_network")) {
    x$data <- annotate_genes(check_inferred(x, "to hold the annotation")$data, annotation, symbol)
    return(x)
  }
  genes <- rownames(check_course(x)$values)
  if (is.character(annotation) && !is.null(names(annotation))) {
    annotation <- data.frame(gene = names(annotation), symbol = unname(annotation))
  }
  table <- as_sheet(annotation, "annotation", NULL)
  # A file that has a gene among its column names has no header.
  headless <- is.character(annotation) && !all(is.na(match_ids(genes, names(table))))
  if (headless) table <- as_sheet(annotation, "annotation", NULL, header = FALSE)
  columns <- look_up(genes, table, "annotation")
  fitting <- if (headless) Filter(are_symbols, columns)
  if (length(fitting) == 1L) symbol <- symbol %||% names(fitting)
  if (!is.null(symbol)) {
    chosen <- find_columns(check_string(symbol), names(columns), "symbol")
    columns <- c(list(symbol = columns[[chosen]]), columns[-chosen])
  }
  added <- new_annotation(genes, columns)
  tell("input", c(
    i = "{sum(rowSums(!is.na(added[-1L])) > 0L)} of {length(genes)} genes are in the annotation.",
    i = if (is.null(added[["symbol"]]) && !has_symbols(x)) {
      "None of its columns ({name_some(names(columns))}) is known to hold symbols; name one with
       {.arg symbol} in {.fn annotate_genes}."
    }
  ))
  own <- gene_table(x)
  own[names(added)] <- added
  update_course(x, annotation = new_annotation(genes, own[-1L]))
}

# Single words that mostly differ, and are no accessions.
are_symbols <- function(column) {
  words <- na_out(column)
  is.character(words) && length(unique(words)) > length(words) / 2 &&
    mean(matches(words, "^(?!\\S*\\d{6})\\S*[a-z]\\S*$")) > 0.5
}

# The names under which databases and programs give these two columns, the surest first.
ANNOTATION_COLUMNS <- list(
  symbol = c("symbol", ".*symbols?", "(.*_)?gene_?(short_?)?name", "identifier", "name"),
  description = c("description", ".*(description|title|product)", "gene_?name")
)

# NULL if nothing is known.
new_annotation <- function(genes, columns) {
  if (is.null(genes) || length(columns) == 0L) {
    return(NULL)
  }
  known <- integer()
  for (role in names(ANNOTATION_COLUMNS)) {
    plain <- replace(gsub("\\W+", "_", names(columns)), c(known, which(is_typed(columns))), "")
    found <- lapply(ANNOTATION_COLUMNS[[role]], \(name) which(matches(plain, "^", name, "$")))
    known <- na_out(c(known, stats::setNames(unlist(found)[1L], role)))
  }
  text <- lapply(columns[known], function(x) replace(as_label(x), x %in% c("", "-", "---"), NA))
  others <- columns[!seq_along(columns) %in% known]
  table <- c(list(gene = genes), stats::setNames(text, names(known)), others)
  list2DF(stats::setNames(lapply(table, unname), make.unique(names(table))))
}

# For each of `names`, the other columns of the table's row that holds it.
look_up <- function(names, table, arg) {
  rows <- lapply(table, match_ids, names = names)
  found <- vapply(rows, function(rows) sum(!is.na(rows)), 0L)
  if (max(found) == 0L || length(table) < 2L) {
    fail("genes", c(
      "No column of {.arg {arg}} holds names such as {name_some(names, 3L)}.",
      i = "Give a table with these names in one column, and what is known of them in others."
    ))
  }
  lapply(table[-which.max(found)], `[`, rows[[which.max(found)]])
}

# The place of each of `names` among `ids`. Failing an exact match, an accession's version and
# whatever follows a bar (as in GENCODE's transcripts) do not count.
match_ids <- function(names, ids) {
  plain <- function(text) sub("^(\\w*\\d{5,})\\.\\d+$", "\\1", without(text, "\\|.*"), perl = TRUE)
  found <- match(names, as_label(ids))
  if (anyNA(found)) found[is.na(found)] <- match(plain(names[is.na(found)]), plain(as_label(ids)))
  found
}

has_symbols <- function(course) {
  !is.null(course$annotation[["symbol"]])
}

# A different name for each of `genes`: its symbol, else its own name. Genes that share a symbol get
# "symbol (name)". All genes of the course are judged together, so a label is the same everywhere.
gene_labels <- function(course, genes) {
  if (!has_symbols(course)) {
    return(genes)
  }
  all <- union(rownames(course$values), genes)
  symbols <- course$annotation$symbol[match(all, course$annotation$gene)]
  labels <- ifelse(symbols %in% c(NA, ""), all, symbols)
  shared <- labels != all & labels %in% labels[duplicated(labels)]
  labels[shared] <- sprintf("%s (%s)", labels[shared], all[shared])
  make.unique(labels)[match(genes, all)]
}
