#' Write a network to a file
#'
#' The format follows the file's name, and [read_network()] reads every format back. A failed write
#' leaves the old file whole.
#'
#' | `format` | name | holds | default edges |
#' |---|---|---|---|
#' | `"csv"`, `"tsv"` | `.csv`, `.tsv` | every column of [edge_list()], direction | selected |
#' | `"dream"` | `.txt` | regulator, target, a score from 0 to 1 | full ranking |
#' | `"beeline"` | `rankedEdges.csv` | `Gene1`, `Gene2`, `EdgeWeight` | full ranking |
#' | `"sif"` | `.sif` | all genes, signs, direction | selected |
#' | `"graphml"` | `.graphml` | all genes, every column, direction | selected |
#' | `"bnet"` | `.bnet` | all genes, two-level rules with lags, scores, q-values | the rules' |
#' | `"sbml"` | `.sbml` | all genes, rules without lags, scores, q-values | the rules' |
#'
#' For Cytoscape use GraphML, which keeps the evidence. Only [saveRDS()] keeps the data, the
#' settings and the rules' probabilities.
#'
#' @section Gene names:
#' Every name comes back from [read_network()] as it was. In tables, text that a spreadsheet would
#' run as a formula gets an apostrophe in front. In `.bnet` and SBML, a character that the format
#' forbids is written with its Unicode number: `HLA-DRB1` becomes `HLA_x002D_DRB1`.
#'
#' @param net A [gene_network], or any other form that [assess_structure()] takes.
#' @param file Path of the file to write.
#' @param format One of the formats in the table, or `NULL` to go by the file's name.
#' @param all Logical. `TRUE` writes the full ranking, with a column `selected` where the format has
#'   columns. `FALSE` writes the selected edges. `NULL` takes the format's default.
#' @return `file`, invisibly.
#' @seealso [as_boolnet()]
#' @export
#' @examples
#' edges <- data.frame(regulator = c("HLA-DRB1", "=B"), target = "C", score = 2:1, sign = c(1, -1))
#' file <- write_network(edges, tempfile(fileext = ".csv"))
#' readLines(file)
#' edge_list(read_network(file))
write_network <- function(net, file, format = NULL, all = NULL) {
  net <- as_gene_network(net)
  file <- check_string(file)
  format <- check_choice(format %||% format_to_write(file), NETWORK_FORMATS, "format")
  all <- check_flag(all %||% (format %in% c("dream", "beeline")), "all")
  if (all && format %in% c("sif", "bnet", "sbml")) {
    fail("argument", c(
      "The format {.val {format}} cannot hold a ranking, so {.arg all} must be FALSE.",
      i = "Write a {.file .csv} or {.file .graphml} file instead."
    ))
  }
  write <- switch(format,
    csv = table_writer(exported_edges(net, all), ",", quote = TRUE),
    tsv = table_writer(exported_edges(net, all), "\t"),
    dream = table_writer(ranked_edges(net, all, format), "\t", col.names = FALSE),
    beeline = table_writer(ranked_edges(net, all, format), "\t"),
    sif = line_writer(sif_lines(net)),
    graphml = graphml_writer(net, all),
    bnet = line_writer(bnet_lines(net)),
    sbml = line_writer(sbml_lines(net))
  )
  write_atomically(file, write)
  invisible(file)
}

NETWORK_FORMATS <- c("csv", "tsv", "dream", "beeline", "sif", "graphml", "bnet", "sbml")

format_to_write <- function(file) {
  if (endsWith(tolower(file), "rankededges.csv")) {
    return("beeline")
  }
  extension <- tolower(tools::file_ext(file))
  if (!extension %in% c(NETWORK_FORMATS, "txt")) {
    fail("format", c(
      "The name {.file {basename(file)}} does not tell the format.",
      i = "End it in .csv, .tsv, .txt (DREAM), .sif, .graphml, .bnet or .sbml."
    ))
  }
  if (extension == "txt") "dream" else extension
}

table_writer <- function(table, separator, ...) {
  text <- vapply(table, function(column) is.character(column) || is.factor(column), NA)
  table[text] <- lapply(table[text], function(column) for_each_value(column, guard_cells))
  names(table) <- guard_cells(names(table))
  function(path) {
    data.table::fwrite(
      table, path,
      sep = separator, eol = "\n", logical01 = FALSE, scipen = 0L, nThread = 1L,
      showProgress = FALSE, ...
    )
  }
}

line_writer <- function(lines) {
  force(lines)
  function(path) {
    data.table::fwrite(list(enc2utf8(lines)), path, quote = FALSE, eol = "\n", nThread = 1L)
  }
}

# edge_list(), and the columns that it takes to read the same network back.
exported_edges <- function(net, all, mark_undirected = TRUE) {
  if (all) net$edges$in_network <- net$edges$selected
  edges <- edge_list(net, all)
  names(edges)[names(edges) == "in_network"] <- "selected"
  if (mark_undirected && !net$directed) edges$directed <- logical(nrow(edges))
  edges
}

# DREAM wants scores from 0 to 1 and no self-loops. BEELINE ranks by absolute weight.
ranked_edges <- function(net, all, format) {
  edges <- edge_list(net, all)[c("regulator", "target", "score")]
  dream <- format == "dream"
  edges <- take_rows(edges, which(!is.na(edges$score) & !(dream & edges$regulator == edges$target)))
  if (any(edges$score < 0 | edges$score > if (dream) 1 else .Machine$double.xmax)) {
    tell("rescaled", c(i = "Scores are outside this format's range: writing their quantiles."))
    edges$score <- data.table::frank(edges$score, ties.method = "max") / nrow(edges)
  }
  if (!net$directed) edges <- both_ways(edges)
  stats::setNames(edges, c("Gene1", "Gene2", "EdgeWeight"))
}

graphml_writer <- function(net, all) {
  need_package("igraph", "to write GraphML")
  edges <- exported_edges(net, all, mark_undirected = FALSE)
  text <- !vapply(edges, function(column) is.numeric(column) || is.logical(column), NA)
  edges[text] <- lapply(edges[text], for_each_value, text_names)
  # igraph would write a missing integer as -2147483648.
  whole <- vapply(edges, is.integer, NA)
  edges[whole] <- lapply(edges[whole], as.double)
  genes <- text_names(net$genes)
  ends <- rbind(match(edges$regulator, genes), match(edges$target, genes))
  graph <- igraph::make_graph(c(ends), n = length(genes), directed = net$directed)
  graph <- igraph::set_vertex_attr(graph, "name", value = genes)
  for (name in names(edges)[-(1:2)]) {
    graph <- igraph::set_edge_attr(graph, name, value = edges[[name]])
  }
  function(path) igraph::write_graph(graph, path, "graphml")
}
