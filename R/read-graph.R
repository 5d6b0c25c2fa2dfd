# Reads graphs: igraph's objects, and the files of Cytoscape and other viewers.

# A line holds a gene, a relation and its targets, or a gene alone.
read_sif <- function(file, options) {
  lines <- read_lines(file, options$encoding)
  separator <- if (any(grepl("\t", lines, fixed = TRUE))) "\\h*\t\\h*" else "\\h+"
  fields <- strsplit(trimws(lines), separator, perl = TRUE)
  size <- lengths(fields)
  if (any(size == 2L) || all(size == 0L)) {
    fail("network", c(
      "Line {which.max(size == 2L)} of {.file {file}} is not SIF.",
      i = "A line holds a gene, a relation and one or more targets, or a gene alone."
    ))
  }
  place <- sequence(size)
  words <- unescape_names(unlist(fields))
  targets <- which(place > 2L)
  relation <- words[targets - place[targets] + 2L]
  edges <- list(
    regulator = words[targets - place[targets] + 1L], target = words[targets],
    sign = parse_signs(relation)
  )
  directed <- length(targets) == 0L || !all(relation %in% c(SIF_UNDIRECTED, "pp"))
  edge_table(edges, options, genes = unique(words[place != 2L]), directed = directed)
}

# Gene sets, each named after its regulator.
read_regulons <- function(file, options) {
  sets <- read_gmt(file)
  edges <- list(regulator = rep(names(sets), lengths(sets)), target = unlist(unname(sets)))
  edge_table(edges, options, genes = character())
}

read_graphml <- function(file, options) {
  need_package("igraph", "to read GraphML")
  # igraph reads no compressed file, and passes over an edge's own direction.
  plain <- tempfile()
  on.exit(unlink(plain))
  bytes <- read_bytes(file)
  write_draft(plain, function(path) writeBin(bytes, path), plain)
  graph <- read_or_refuse(igraph::read_graph(plain, "graphml"), file, "GraphML")
  if (length(grepRaw(" directed=", bytes, fixed = TRUE)) > 0L) {
    edges <- xml2::xml_find_all(read_xml_file(file, "GraphML"), "//*[local-name() = 'edge']")
    graph <- with_own_directions(graph, xml_columns(edges, c("source", "target", "directed")))
  }
  if (length(grepRaw(":NodeLabel", bytes, fixed = TRUE)) > 0L) {
    graph <- with_drawn_labels(graph, read_xml_file(file, "GraphML"))
  }
  igraph_table(graph, options, function(text) unescape_names(`Encoding<-`(text, "UTF-8")))
}

# yEd keeps a node's name inside its drawing.
with_drawn_labels <- function(graph, xml) {
  nodes <- xml2::xml_find_all(xml, "//*[local-name() = 'node']")
  labels <- xml2::xml_text(xml2::xml_find_first(nodes, ".//*[local-name() = 'NodeLabel']"), TRUE)
  places <- match(igraph::vertex_attr(graph, "id"), xml2::xml_attr(nodes, "id"))
  igraph::set_vertex_attr(graph, "label", value = labels[places])
}

# An undirected igraph graph has forgotten which end of an edge came first.
with_own_directions <- function(graph, edges) {
  own <- ifelse(is.na(edges$directed), igraph::is_directed(graph), edges$directed %in% c("true", 1))
  ends <- match(rbind(edges$source, edges$target), igraph::vertex_attr(graph, "id"))
  turned <- igraph::make_graph(ends, igraph::vcount(graph))
  igraph::vertex_attr(turned) <- igraph::vertex_attr(graph)
  igraph::edge_attr(turned) <- c(igraph::edge_attr(graph), list(directed = own))
  turned
}

# `restore` undoes what a file did to its text.
igraph_table <- function(graph, options, restore = identity) {
  need_package("igraph", "to read a graph")
  tidy <- function(x) if (is.character(x)) restore(x) else replace(x, is.na(x), NA)
  nodes <- lapply(igraph::vertex_attr(graph), tidy)
  ends <- igraph::as_edgelist(graph, names = FALSE)
  graph_table(
    seq_len(igraph::vcount(graph)), nodes[["name"]] %||% nodes[["label"]] %||% nodes[["id"]],
    list(source = ends[, 1L], target = ends[, 2L]), lapply(igraph::edge_attr(graph), tidy), options,
    igraph::is_directed(graph)
  )
}

# `ends` has the `source` and `target` of each edge, as `ids` of nodes. A node without a name goes
# by its id.
graph_table <- function(ids, names, ends, columns, options, directed) {
  genes <- data.table::fcoalesce(as_gene_names(names %||% ids), as_label(ids))
  ends <- lapply(ends[c("source", "target")], function(end) genes[match(end, ids)])
  edge_table(c(stats::setNames(ends, EDGE_ENDS), columns), options, unique(genes), directed)
}

# The nodes and edges of a group stand inside the group's node.
read_xgmml <- function(file, options) {
  graph <- read_xml_file(file, "XGMML")
  nodes <- xml2::xml_find_all(graph, "//*[local-name() = 'node' and @id and not(*/*/*[@id])]")
  nodes <- xml_columns(nodes, c("id", "label"))
  edges <- xml2::xml_find_all(graph, "//*[local-name() = 'edge' and @source]")
  ends <- xml_columns(edges, c("source", "target", "directed"))
  cells <- xml2::xml_find_all(graph, "//*[local-name() = 'edge' and @source]/*[@name and @value]")
  cells <- xml_columns(cells, c("name", "value"))
  row <- rep(seq_along(edges), xml2::xml_find_num(edges, "count(*[@name and @value])"))
  columns <- lapply(split(seq_along(row), cells$name), function(own) {
    cells$value[own][match(seq_along(edges), row[own])]
  })
  # In a viewer's own formats, this is what the mouse last picked.
  columns$selected <- NULL
  if (!all(is.na(ends$directed))) columns$directed <- ends$directed
  directed <- !xml2::xml_attr(graph, "directed") %in% c("false", 0)
  graph_table(nodes$id, nodes$label, ends, columns, options, directed)
}

read_cyjs <- function(file, options) {
  need_package("jsonlite", "to read Cytoscape's JSON")
  text <- paste(read_lines(file, options$encoding), collapse = "\n")
  read_or_refuse(file = file, format = "Cytoscape's JSON", {
    graph <- jsonlite::parse_json(text, simplifyVector = TRUE)
    nodes <- graph$elements$nodes$data
    edges <- as.list(graph$elements$edges$data)
    stopifnot(is.data.frame(nodes))
    own <- setdiff(names(edges), c("id", "source", "target", "selected"))
    columns <- Filter(is.atomic, edges[own])
    graph_table(nodes[["id"]], nodes[["name"]], edges, columns, options, !isFALSE(graph$directed))
  })
}
