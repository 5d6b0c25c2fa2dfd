# What is done to genes on the way in, and the record of it.

# Sums of squares stay far from overflow.
MAX_MAGNITUDE <- 1e100
# The tallies that HTSeq and STAR put among the genes.
COUNTER_ROWS <- "^(__[a-z_]+|N_(unmapped|multimapping|noFeature|ambiguous))$"

add_record <- function(source, genes, action, reason) {
  if (length(genes) > 0L) {
    source$record <- rbind(source$record, data.frame(gene = genes, action = action, reason = reason))
  }
  source
}

check_text <- function(text) {
  invalid <- which(!validEnc(text) | Encoding(text) == "bytes")
  if (length(invalid) > 0L) {
    fail("encoding", c(
      "Name or label number {invalid[1L]} is not valid text.",
      i = "Read it with the right encoding, or convert it with {.fn iconv}."
    ))
  }
  text
}

set_aside <- function(source, rows, reason, names = rownames(source$values)[rows]) {
  if (length(rows) == 0L) {
    return(source)
  }
  if (length(rows) == nrow(source$values)) {
    fail("no_genes", c(
      "No gene is left: each was set aside ({reason}).",
      i = "Check the names and values, or raise {.arg max_missing}."
    ))
  }
  source <- add_record(source, names, "set aside", reason)
  source$values <- source$values[-rows, , drop = FALSE]
  source
}

# Gives every row a name of its own.
name_genes <- function(source, duplicates) {
  genes <- rownames(source$values)
  if (is.null(genes)) {
    rownames(source$values) <- paste0("G", seq_len(nrow(source$values)))
    if (source$kind == "table") source$notes <- c(source$notes, "No gene names were found.")
    return(source)
  }
  genes <- check_text(genes)
  unnamed <- which(is.na(genes) | genes == "")
  source <- set_aside(source, unnamed, "no name", sprintf("row %d", unnamed))
  genes <- rownames(source$values)
  suspects <- which(startsWith(genes, "__") | startsWith(genes, "N_"))
  source <- set_aside(source, suspects[grepl(COUNTER_ROWS, genes[suspects])], "a tally of the read counter")
  if (anyDuplicated(rownames(source$values))) merge_repeated_genes(source, duplicates) else source
}

merge_repeated_genes <- function(source, duplicates) {
  genes <- rownames(source$values)
  repeated <- unique(genes[duplicated(genes)])
  if (duplicates == "error") {
    fail("duplicates", c(
      "Gene names come more than once: {name_some(repeated)}.",
      i = "Merge their rows with {.code time_course(x, duplicates = \"mean\")}, or {.val sum} for counts."
    ))
  }
  source$values <- pool_rows(as_dense(source$values), group_numbers(list(genes)), duplicates == "mean")
  rownames(source$values) <- unique(genes)
  add_record(source, repeated, "merged", paste("repeated name:", duplicates, "of its rows"))
}

# Turns Inf and NaN into gaps, refuses huge values, and adds the `range` of the rest.
clean_values <- function(source) {
  if (!isS4(source$values) || !all(is.finite(source$values@x))) source$values <- as_dense(source$values)
  extremes <- function(values) c(min(values, Inf, na.rm = TRUE), max(values, -Inf, na.rm = TRUE))
  source$range <- extremes(stored_values(source$values))
  values <- source$values
  if (!isS4(values) && (any(is.infinite(source$range)) || (anyNA(values) && any(is.nan(values))))) {
    odd <- is.infinite(values) | is.nan(values)
    source$values[odd] <- NA
    source <- add_record(source, rownames(values)[rowSums(odd) > 0] %||% paste0("G", which(rowSums(odd) > 0), recycle0 = TRUE), "with values made missing", "infinite or NaN")
    source$range <- extremes(source$values)
  }
  if (source$range[1L] > source$range[2L]) {
    fail("no_genes", c("{.arg x} holds no finite value.", i = "Check the data."))
  }
  if (max(abs(source$range)) > MAX_MAGNITUDE) {
    row <- which(abs(as_dense(source$values)) > MAX_MAGNITUDE, arr.ind = TRUE)[1L, 1L]
    fail("too_large", c(
      "Gene {rownames(values)[row] %||% row} has a value past the limit of {MAX_MAGNITUDE} in size.",
      i = "Take logs or rescale, and use NA for a gap."
    ))
  }
  source
}

# A sample with no values keeps its place in time, and counts against no gene.
handle_gaps <- function(source, max_missing) {
  if (!anyNA(source$values)) {
    return(source)
  }
  missing <- is.na(source$values)
  empty <- colSums(missing) == nrow(missing)
  if (any(empty)) {
    source$notes <- c(source$notes, sprintf("Samples with no values stay as gaps: %s.", name_some(colnames(missing)[empty])))
  }
  gaps <- rowSums(missing) - sum(empty)
  seen <- sum(!empty)
  hopeless <- gaps > max_missing * seen | gaps == seen
  gapped <- setdiff(rownames(missing)[gaps > 0 & !hopeless], source$record$gene)
  source <- add_record(source, gapped, "kept with gaps", "missing values")
  reason <- sprintf("over %s%% of values missing", format(100 * min(max_missing, 0.99), digits = 3L))
  set_aside(source, which(hopeless), reason)
}

record_flat_genes <- function(source) {
  values <- source$values
  differs <- values[, 1L] != values[, ncol(values)] | values[, 1L] != values[, (ncol(values) + 1L) %/% 2L]
  suspects <- values[is.na(differs) | !differs, , drop = FALSE]
  if (nrow(suspects) == 0L || ncol(values) == 1L) {
    return(source)
  }
  add_record(source, rownames(suspects)[is_flat(suspects)], "kept, but unused in inference", "never changes")
}

# A sentence for each kind of entry.
describe_record <- function(record) {
  kind <- paste0(record$action, " (", record$reason, ")", recycle0 = TRUE)
  genes <- split(record$gene, factor(kind, unique(kind)))
  counts <- lengths(genes)
  sprintf("%s gene%s %s: %s.", format_count(counts), ifelse(counts == 1L, "", "s"), names(genes), vapply(genes, name_some, ""))
}
