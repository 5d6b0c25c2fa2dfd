#' Read a network from a file
#'
#' Reads DREAM and BEELINE gold standards, edge lists and adjacency matrices.
#'
#' @param file Path of the file.
#' @return A [gene_network].
#' @export
#' @examples
#' file <- tempfile(fileext = ".csv")
#' writeLines(c("Gene1,Gene2,Type", "A,B,+", "B,C,-"), file)
#' edge_list(read_network(file))
read_network <- function(file) {
  file <- check_file(file)
  cells <- as.matrix(data.table::fread(file = file, header = FALSE, colClasses = "character"))
  table <- as.data.frame(cells)
  if (any(!is.na(find_edge_columns(cells[1L, ])))) {
    table <- stats::setNames(table[-1L, ], cells[1L, ])
  }
  network_from_table(table, "file")
}
