#' Read a network from a file
#'
#' Reads DREAM and BEELINE gold standards, edge lists, adjacency matrices, and all that
#' [write_network()] writes. XML files, and files that end in `.sif`, `.graphml`, `.bnet` or
#' `.sbml`, are read in those formats. Any other is a table: delimited text, gzipped or not, or a
#' spreadsheet.
#'
#' @section Edge tables:
#' These rules also hold for a data frame given to [assess_structure()] and its kin.
#' * The regulator and the target are in columns with such names (or `TF`, `source`, `from`,
#'   `Gene1`; `to`, `Gene2`), or else in the first two. The header may be left out.
#' * A column `score` ranks the edges as it is. Without one, `weight`, `importance` or the like
#'   does, else `rank`, `p_value` or `q_value`, else the first column of numbers. Weights of both
#'   signs are ranked by their absolute value and give the sign.
#' * Signs may be `1` and `-1`, `+` and `-`, or words such as `activation` and `repression`.
#' * A column `selected` says which edges make up the network. Without one, all that are listed do,
#'   except that in a table without q-values a score of 0 means no edge, as in DREAM.
#' * A repeated edge counts once. Other columns are kept.
#'
#' @section Matrices:
#' Rows are regulators and columns are targets, as in GENIE3. A cell that is 0 or empty is no edge.
#'
#' @section Models:
#' A `.bnet` or SBML-qual file gives a network with rules, for [run_network()] and [as_boolnet()].
#' A rule may have up to 20 inputs, or 12 with three levels.
#'
#' @param file Path of the file.
#' @param format One of the formats of [write_network()], or `NULL` to go by the file.
#' @param header Logical: whether an edge table starts with a header. `NULL` judges by its content.
#' @param directed Logical. `FALSE` makes the network undirected, and `TRUE` takes undirected edges
#'   both ways. `NULL` means directed, unless the file says otherwise.
#' @param encoding The text encoding, as in [iconvlist()].
#' @param worksheet Name or number of the worksheet, in a spreadsheet with several tables.
#' @return A [gene_network].
#' @export
#' @examples
#' file <- tempfile(fileext = ".csv")
#' writeLines(c("Gene1,Gene2,Type", "A,B,+", "B,C,-"), file)
#' edge_list(read_network(file))
read_network <- function(file, format = NULL, header = NULL, directed = NULL, encoding = "UTF-8",
                         worksheet = NULL) {
  file <- check_file(file)
  encoding <- check_string(encoding)
  if (!is.null(header)) header <- check_flag(header)
  format <- check_choice(format %||% format_to_read(file), NETWORK_FORMATS, "format")
  net <- switch(format,
    sif = read_sif(read_lines(file, encoding), file),
    graphml = read_graphml(file),
    bnet = read_bnet(read_lines(file, encoding), file),
    sbml = read_sbml(file),
    read_network_table(file, header, encoding, worksheet)
  )
  if (is.null(directed) || check_flag(directed) == net$directed) {
    return(net)
  }
  loaded_network(net$genes, if (directed) both_ways(net$edges) else net$edges, directed)
}

format_to_read <- function(file) {
  extension <- tolower(tools::file_ext(sub("\\.gz$", "", file, ignore.case = TRUE)))
  if (extension %in% NETWORK_FORMATS) {
    return(extension)
  }
  start <- utils::head(read_bytes(file), 4096L)
  signs <- c(sbml = "<sbml", graphml = "<graphml", bnet = "(^|\n)targets *, *(factors|functions)")
  found <- lengths(lapply(signs, grepRaw, start[start != 0], ignore.case = TRUE)) > 0L
  c(names(signs)[found], "tsv")[1L]
}

read_or_refuse <- function(code, file, format) {
  tryCatch(suppressWarnings(code), error = function(cause) {
    if (inherits(cause, "tempoGRN_error")) stop(cause)
    fail("network", "{.file {file}} cannot be read as {format}.", parent = cause)
  })
}

read_graphml <- function(file) {
  need_package("igraph", "to read GraphML")
  graph <- read_or_refuse(igraph::read_graph(normalizePath(file), "graphml"), file, "GraphML")
  network_from_graph(graph, "file", function(text) unescape_names(`Encoding<-`(text, "UTF-8")))
}
