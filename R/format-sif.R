# Cytoscape's simple interaction format: a gene, a relation and its targets, or a gene alone.

# For the signs -1, 0, 1 and NA.
SIF_DIRECTED <- c("inhibits", "modulates", "activates", "regulates")
SIF_UNDIRECTED <- c("anticorrelates", "covaries", "correlates", "associates")

sif_lines <- function(net) {
  edges <- edge_list(net)
  relation <- (if (net$directed) SIF_DIRECTED else SIF_UNDIRECTED)[match(edges$sign, -1:1, 4L)]
  ends <- lapply(edges[c("regulator", "target")], for_each_value, text_names)
  alone <- setdiff(text_names(net$genes), unlist(ends, use.names = FALSE))
  # Only a file that holds a tab may have spaces in its names.
  end <- if (nrow(edges) == 0L) "\t" else ""
  c(paste(ends$regulator, relation, ends$target, sep = "\t"), paste0(alone, end, recycle0 = TRUE))
}

read_sif <- function(lines, file) {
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
  edges <- data.frame(
    regulator = words[targets - place[targets] + 1L], target = words[targets], sign = relation
  )
  directed <- length(targets) == 0L || !all(relation %in% c(SIF_UNDIRECTED, "pp"))
  network_from_table(edges, "file", unique(words[place != 2L]), directed)
}
