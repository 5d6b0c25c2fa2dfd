# Which column of an edge table holds what. All columns are judged together, by header and content.
# One well-formed reading is taken; several are a question.

EDGE_ENDS <- c("regulator", "target")

# Headers in lower case and without punctuation, the surest first.
EDGE_HEADERS <- list(
  regulator = c(
    "regulator", "regulatory", "tf", "transcriptionfactor", "source", "from", "parent", "predictor",
    "cause", "upstream", "gene1", "genea", "node1", "protein1", "entitya"
  ),
  target = c(
    "target", "tg", "regulated", "to", "child", "downstream", "gene2", "geneb", "node2",
    "protein2", "entityb", "firstgene", "gene"
  ),
  score = "score",
  weight = c(
    "weight", "edgeweight", "importance", "confidence", "combinedconfidences", "combinedscore",
    "strength", "probability", "posterior", "likelihood", "correlation", "cor", "coefficient", "mi",
    "coefmean", "value", "edge", "label"
  ),
  rank = "rank",
  sign = c(
    "sign", "mor", "moa", "tfmode", "betasignsum", "effect", "regulatoryeffect", "function",
    "rifunction", "mode", "modeofregulation", "regulation", "type", "interaction", "direction"
  ),
  p_value = c("pvalue", "pval", "p"),
  q_value = c("qvalue", "qval", "fdr", "padj", "adjpval", "q"),
  selected = "selected",
  directed = c("directed", "isdirected"),
  cytoscape = c("suid", "sharedname", "sharedinteraction")
)

# What may follow the header of a gene. A table that spells its genes in several ways is read by the
# first of these that both ends have.
END_SUFFIXES <- c(
  "genesymbol", "", "s", "name", "symbol", "gene", "genes", "genename", "node", "id", "geneid"
)

# RegulonDB numbers its headers: "2)regulatorName", which read.delim() makes "X2.regulatorName".
plain_headers <- function(header) {
  gsub("[^a-z0-9]", "", sub("^x?[0-9]+[).] *(?=[a-z])", "", tolower(header), perl = TRUE))
}

# For each header: its `role` and `word`, and the ranks of that word and of its `suffix`.
match_headers <- function(header) {
  words <- unlist(EDGE_HEADERS, use.names = FALSE)
  roles <- rep(names(EDGE_HEADERS), lengths(EDGE_HEADERS))
  suffixes <- lapply(roles, function(role) if (role %in% EDGE_ENDS) END_SUFFIXES else "")
  word <- rep(seq_along(words), lengths(suffixes))
  known <- paste0(words[word], unlist(suffixes))
  # TFLink has "Name.TF". Any database's identifier, as in "Target locus", counts as an ID.
  end <- "(tf|regulator|source|target)"
  turned <- sub(sprintf("^(.+)[ _.]%s$", end), "\\2 \\1", tolower(header))
  as_id <- sub(sprintf("^%s[ _.].*(id|locus|tag|alias|ensembl|entrez)$", end), "\\1geneid", turned)
  forms <- lapply(list(header, turned, as_id), function(form) match(plain_headers(form), known))
  found <- data.table::fcoalesce(forms)
  rank <- word[found]
  list(
    role = roles[rank], word = words[rank], rank = rank, suffix = sequence(lengths(suffixes))[found]
  )
}

header_roles <- function(header) {
  match_headers(header)$role
}

check_edge_columns <- function(columns) {
  roles <- c(EDGE_ENDS, "score", "sign")
  named <- is.atomic(columns) && is_name_set(names(columns)) && all(names(columns) %in% roles)
  if (!is.null(columns) && (!named || anyNA(columns[names(columns) %in% EDGE_ENDS]))) {
    refuse_argument(columns, "columns", paste("columns named by", toString(roles)))
  }
  columns
}

# The position of each role's column, for the roles that the table has.
assign_edge_columns <- function(columns, options) {
  kinds <- vapply(columns, edge_column_kind, "", USE.NAMES = FALSE)
  headers <- match_headers(names(columns))
  stated <- stated_columns(options$columns, names(columns))
  headers$role[stated] <- NA
  headers$role[!fits_header(headers$role, kinds, columns)] <- NA
  found <- c(stated, headed_columns(headers, names(stated), names(columns), options))
  spare <- function() setdiff(which(is.na(headers$role) & kinds != "blank"), found)
  if (!all(EDGE_ENDS %in% names(found))) {
    # A column "gene" holds the regulators of a column "target", and "cause" may have an "effect".
    loose <- setdiff(c("gene", if (length(columns) == 2L) "effect"), headers$word[found])
    open <- setdiff(which(headers$word %in% c(NA, loose)), found)
    found[EDGE_ENDS] <- unheaded_ends(columns, kinds, found[EDGE_ENDS], open, options)
  }
  if (!"sign" %in% names(found)) {
    found <- c(found, sign = unheaded_sign(columns, spare()[kinds[spare()] == "sign"], options))
  }
  if (!any(c("score", "weight", "rank", "p_value", "q_value") %in% names(found))) {
    numbers <- spare()[kinds[spare()] == "number" & is.na(headers$word[spare()])]
    signed <- any("sign" %in% names(found), kinds == "sign")
    found <- c(found, weight = unheaded_score(columns, numbers, signed, headers, options))
  }
  found[!is.na(found)]
}

stated_columns <- function(stated, header) {
  numbers <- suppressWarnings(match(as.double(stated), seq_along(header)))
  places <- if (is.character(stated)) match(stated, header) else numbers
  places[is.na(places)] <- numbers[is.na(places)]
  if (any(is.na(places) != is.na(stated)) || anyDuplicated(places, incomparables = NA)) {
    fail("argument", c(
      "{.arg columns} must name different columns of the table, not {toString(stated)}.",
      i = "The table has {name_some(header, 20L)}."
    ))
  }
  stats::setNames(places, names(stated))
}

# DoRothEA's `confidence` holds letters, and OmniPath's `type` holds no sign. A `score` that is no
# number stays one, so that the cell is named in an error.
fits_header <- function(roles, kinds, columns) {
  fits <- !roles %in% c("weight", "rank", "p_value", "q_value") | kinds %in% c("number", "blank")
  worded <- which(roles %in% "sign" & kinds != "blank")
  replace(fits, worded, vapply(columns[worded], has_signs, NA))
}

# The surest header of each role that is not `taken`. The same header twice is a question.
headed_columns <- function(headers, taken, header, options) {
  surest <- function(role) {
    own <- which(headers$role %in% role)
    own[headers$rank[own] == min(headers$rank[own], Inf)]
  }
  suffixes <- function(end) headers$suffix[surest(end)]
  paired <- headers$suffix %in% intersect(suffixes("regulator"), suffixes("target"))
  roles <- setdiff(headers$role, c(NA, taken, "cytoscape"))
  if ("score" %in% c(roles, taken)) roles <- setdiff(roles, c("weight", "rank"))
  vapply(roles, function(role) {
    own <- surest(role)
    own <- own[order(!paired[own], headers$suffix[own])]
    same <- own[header[own] == header[own[1L]]]
    if (length(same) > 1L && role %in% c(EDGE_ENDS, "score", "sign")) {
      readings <- lapply(same, stats::setNames, role)
      ask_columns(readings, stats::setNames(as.list(header), header), options)
    }
    own[1L]
  }, 0L)
}
