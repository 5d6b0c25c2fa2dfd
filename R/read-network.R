#' Read a network
#'
#' Reads edge lists, adjacency matrices, logical models and all that [write_network()] writes: the
#' files of TRRUST, DoRothEA, CollecTRI, OmniPath, RegulonDB, Inferelator, Cytoscape, DREAM and
#' BEELINE among them. A file that is in none of the other formats is a table: delimited text or a
#' spreadsheet. Any file may be gzipped. Where a table can be read in several ways, the error lists
#' them, with the argument that picks each.
#'
#' @eval c("@section Formats:", format_help_table())
#' @section Edge tables:
#' These rules also hold for a table given as a `prior`, or to any function that takes a network.
#' * The regulator and the target are in columns with such names (or `TF`, `source`, `from`,
#'   `Gene1`; `regulated`, `to`, `Gene2`), with names before identifiers. Without such a header they
#'   are the two columns of gene names, the regulator first.
#' * A column `score` ranks the edges as it is. Without one, `weight`, `importance` or the like
#'   does, else `rank`, `p_value` or `q_value`. So does the third column of two genes and a number,
#'   unless it holds identifiers. Weights of both signs are ranked by their absolute value and give
#'   the sign. An edge without a score comes last.
#' * Signs may be `1` and `-1`, `+` and `-`, or words such as `activation` and `repression`.
#' * A column `selected` says which edges make up the network. Without one, all that are listed do,
#'   except that in a table without q-values a score of 0 means no edge, as in DREAM.
#' * A cell may list several genes, as `A,B` or `A;B`. Names such as `PIP1;2` and `ADE5,7` stay
#'   whole, and so does every name in the layouts that [write_network()] writes.
#' * A column `directed`, or Gephi's `Type`, marks undirected edges. Among directed edges they go
#'   both ways.
#' * A repeated edge counts once, with the sign 0 if it has both. Other columns are kept.
#'
#' @section Matrices:
#' In an adjacency matrix, a cell that is 0 or empty means that there is no edge. Rows are
#' regulators and columns are targets, as in GENIE3, unless `regulators_in`, the corner cell
#' (`target\TF`, say) or the names of the `dimnames` say otherwise. Networks have fewer regulators
#' than targets, so where clearly fewer columns than rows hold an edge you are asked which is meant.
#' In a folder with Inferelator's sample sheet, such a matrix has the regulators in columns, as that
#' program does.
#'
#' @section Models:
#' A `.bnet` or SBML-qual file gives a network with rules, for [run_network()] and [as_boolnet()].
#' A gene without a formula is an input. A rule may have up to 20 inputs, or 12 with three levels;
#' of a model with a larger rule only the edges and their signs are read. A run starts from
#' the `start` of [run_network()], not from SBML's `initialLevel`, and a three-level gene goes
#' straight to its rule's level, where the SBML-qual specification moves it by one level at a time.
#'
#' @section Priors:
#' A `prior` lists the edges that are known beforehand, from ChIP, motifs or a database. It is
#' anything that [read_network()] takes or gives: a path, a table, a matrix or a network. Before the
#' data is seen, each of its edges counts as 10 times as likely (in odds) as an edge that is not
#' listed, and keeps its sign. [infer_network()] learns that factor from the data instead.
#'
#' To set the odds yourself, give a table (or its path) with a column `weight`: `0` forbids an edge,
#' `Inf` requires it, and edges that are not listed have 1. A column `type` may say `"required"` or
#' `"forbidden"` instead. Weights that are all 1, or of which some are negative, are not read as
#' odds: they mark known edges and their signs, as in CollecTRI.
#'
#' Genes are matched by their names in the data, or else by their symbols. Edges of genes that were
#' not measured are left out, with a message.
#'
#' @param file Path of the file; or a data frame, a matrix or an igraph graph.
#' @param format One of the formats in the table, or `NULL` to go by the file.
#' @param header Logical: whether an edge table starts with a header. `NULL` judges by its content.
#' @param directed Logical. `FALSE` makes the network undirected, and `TRUE` takes undirected edges
#'   both ways. `NULL` means directed, unless the file says otherwise.
#' @param encoding The text encoding, as in [iconvlist()].
#' @param worksheet Name or number of the worksheet, in a spreadsheet with several tables.
#' @param columns Named vector that says which columns of an edge table hold the `regulator`,
#'   `target`, `score` or `sign`, by name or number; `NA` means none. For example
#'   `c(regulator = 2, target = 4, score = NA)`.
#' @param regulators_in `"rows"` or `"columns"`: where an adjacency matrix has its regulators.
#' @return A [gene_network].
#' @export
#' @examples
#' file <- tempfile(fileext = ".csv")
#' writeLines(c("Gene1,Gene2,Type", "A,B,+", "B,C,-"), file)
#' edge_list(read_network(file))
#'
#' writeLines(c(",TF1,TF2", "A,1,0", "B,-1,1"), file)
#' edge_list(read_network(file, regulators_in = "columns"))
read_network <- function(file, format = NULL, header = NULL, directed = NULL, encoding = "UTF-8",
                         worksheet = NULL, columns = NULL, regulators_in = NULL) {
  net <- edge_table_network(open_network(file, list(
    arg = "file", encoding = check_string(encoding), worksheet = worksheet,
    format = if (!is.null(format)) check_choice(format, names(network_formats())),
    header = if (!is.null(header)) check_flag(header), columns = check_edge_columns(columns),
    regulators_in = if (!is.null(regulators_in)) check_choice(regulators_in, c("rows", "columns"))
  )))
  if (is.null(directed) || check_flag(directed) == net$directed) {
    return(net)
  }
  loaded_network(net$genes, if (directed) both_ways(net$edges) else net$edges, directed)
}

as_gene_network <- function(x, arg = rlang::caller_arg(x)) {
  edge_table_network(open_network(x, list(arg = arg)))
}

# Whatever users hold a network in, as a gene_network or an edge_table(). `options` holds the name
# of the argument, as `arg`, and those of read_network()'s arguments that were given.
open_network <- function(x, options) {
  if (inherits(x, "gene_network")) {
    check_network(x, options$arg)
  } else if (rlang::is_string(x)) {
    file <- check_file(x, options$arg)
    options$encoding <- options$encoding %||% "UTF-8"
    network_formats()[[options$format %||% format_to_read(file)]]$read(file, options)
  } else if (inherits(x, "igraph")) {
    igraph_table(x, options)
  } else if (is_weight_matrix(x)) {
    matrix_network(if (is.data.frame(x)) as.matrix(x) else x, options)
  } else if (is.data.frame(x) || is.matrix(x)) {
    columns <- as.list(as.data.frame(x))
    grid_network(columns, options) %||% labelled_grid_network(columns, options) %||%
      edge_table(columns, options)
  } else {
    refuse_argument(x, options$arg, "a gene_network, an edge table, a weight matrix or a file")
  }
}
