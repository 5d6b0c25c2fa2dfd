# What the readers of XML and JSON share.

read_or_refuse <- function(code, file, format) {
  tryCatch(suppressWarnings(code), error = function(cause) {
    if (inherits(cause, "tempoGRN_error")) stop(cause)
    fail("network", "{.file {file}} cannot be read as {format}.", parent = cause)
  })
}

# HUGE lifts the limit on nesting, which long formulas pass. It would also let entities grow
# without bound, so a file that declares any, or hides them in UTF-16, keeps the limits.
read_xml_file <- function(file, format) {
  need_package("xml2", paste("to read", format))
  bytes <- read_bytes(file)
  plain <- all(bytes[1:4] != 0) && length(grepRaw("<!ENTITY", bytes, fixed = TRUE)) == 0L
  read_or_refuse(xml2::read_xml(bytes, options = c("NONET", if (plain) "HUGE")), file, format)
}

# Some attributes of XML nodes, as a table. Each call on a node is slow, so one fetches them all.
xml_columns <- function(nodes, wanted) {
  attributes <- xml2::xml_attrs(nodes)
  node <- rep(seq_along(nodes), lengths(attributes))
  values <- unlist(attributes)
  list2DF(lapply(stats::setNames(nm = wanted), function(name) {
    own <- which(names(values) == name)
    as.character(values[own])[match(seq_along(nodes), node[own])]
  }))
}
