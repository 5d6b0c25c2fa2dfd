# What is done to genes on the way in, and the record of it.

# Sums of squares stay far from overflow.
MAX_MAGNITUDE <- 1e100
# The tallies that HTSeq and STAR put among the genes, and the weights of a PCL file.
TALLY_ROWS <- c(
  outer(c("", "__", "X__"), FUN = paste0, c(
    "no_feature", "ambiguous", "too_low_aQual", "not_aligned", "alignment_not_unique"
  )), "N_unmapped", "N_multimapping", "N_noFeature", "N_ambiguous", "EWEIGHT"
)
# What Excel makes of SEPT2, MARCH1, OCT4 and DEC1.
SPREADSHEET_DATE <- "^(\\d\\d?[-. ]+(mar|sep|oct|dec|nov|feb|apr)|\\d{4}-\\d\\d-\\d\\d)$"

add_record <- function(source, genes, action, reason) {
  genes <- setdiff(genes, source$record$gene[source$record$action == action])
  entries <- if (length(genes) > 0L) data.frame(gene = as.vector(genes), action, reason)
  replace(source, "record", list(rbind(source$record, entries)))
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
  if (length(rows) == nrow(source$values)) {
    fail("no_genes", c(
      "No gene is left: each was set aside ({reason}).",
      i = "Check the names and values, or raise {.arg max_missing}."
    ))
  }
  source <- add_record(source, names, "set aside", reason)
  if (length(rows) > 0L) source$values <- source$values[-rows, , drop = FALSE]
  source
}

# Leaves one row per gene, and none that is no gene.
settle_gene_names <- function(source, duplicates) {
  genes <- check_text(rownames(source$values))
  unnamed <- which(is.na(genes) | genes == "")
  source <- set_aside(source, unnamed, "no name", sprintf("row %d", unnamed))
  source <- set_aside(source, which(rownames(source$values) %in% TALLY_ROWS), "a tally, not a gene")
  genes <- rownames(source$values)
  repeated <- unique(genes[duplicated(genes)])
  dates <- genes[matches(genes, SPREADSHEET_DATE)]
  if (anyDuplicated(dates) > 0L) {
    fail("duplicates", c(
      "A spreadsheet has made one date of several genes: {name_some(dates[duplicated(dates)])}.",
      i = "Give them their names back, such as MARC1 and MARCH1, or use the genes' IDs."
    ))
  }
  source <- note_samples(source, "A spreadsheet may have turned these genes into dates", dates)
  if (length(repeated) == 0L) {
    return(source)
  }
  if (duplicates == "error") {
    fail("duplicates", c(
      "Gene names come more than once: {name_some(repeated)}.",
      i = "Merge their rows with {.code duplicates = \"mean\"}, or with {.val sum} for counts."
    ))
  }
  merged <- pool_rows(as_dense(source$values), group_numbers(list(genes)), duplicates == "mean")
  source$values <- `rownames<-`(merged, unique(genes))
  add_record(source, repeated, "merged", paste("repeated name:", duplicates, "of its rows"))
}

# Turns Inf and NaN into gaps, refuses huge values, and adds a `survey` of the rest.
clean_values <- function(source) {
  values <- source$values
  if (is.null(rownames(values))) {
    rownames(values) <- paste0("G", seq_len(nrow(values)))
    if (source$kind == "table") source <- with_note(source, "No gene names were found.")
  }
  if (!isS4(values) || !all(is.finite(values@x))) values <- as_dense(values)
  survey <- survey_values(values)
  if (is.infinite(survey$size) || anyNA(values) && any(is.nan(values))) {
    odd <- is.infinite(values) | is.nan(values)
    values[odd] <- NA
    genes <- rownames(values)[rowSums(odd) > 0]
    source <- add_record(source, genes, "with values made missing", "infinite or NaN")
    survey <- survey_values(values)
  }
  if (survey$least > survey$most) {
    fail("no_genes", c("{.arg x} has no finite value.", i = "Check how it was read or computed."))
  }
  if (survey$size > MAX_MAGNITUDE) {
    fail("too_large", c(
      "Values past the limit of {MAX_MAGNITUDE} in size: gene
       {name_some(names(which(rowSums(abs(as_dense(values)) > MAX_MAGNITUDE, TRUE) > 0)))}.",
      i = "Take logs or rescale, and use NA for a gap."
    ))
  }
  replace(source, c("values", "survey"), list(values, survey))
}

stored_values <- function(values) {
  if (isS4(values)) c(0, values@x) else values
}

survey_values <- function(values) {
  found <- .Call(call_survey_values, stored_values(values))
  list(least = found[1L], most = found[2L], size = max(abs(found[1:2])), whole = found[3L] == 1)
}

has_infinite <- function(values) {
  survey <- survey_values(values)
  survey$least == -Inf || survey$most == Inf
}

# A sample with no values keeps its place in time, and counts against no gene.
handle_gaps <- function(source, max_missing) {
  if (!anyNA(source$values)) {
    return(source)
  }
  missing <- is.na(source$values)
  empty <- colSums(missing) == nrow(missing)
  source <- note_samples(source, "Samples with no values stay as gaps", source$name[empty])
  gaps <- rowSums(missing) - sum(empty)
  seen <- sum(!empty)
  hopeless <- gaps > max_missing * seen | gaps == seen
  gapped <- setdiff(rownames(missing)[gaps > 0 & !hopeless], source$record$gene)
  source <- add_record(source, gapped, "kept with gaps", "missing values")
  reason <- sprintf("over %.3g%% of values missing", min(100 * max_missing, 99))
  set_aside(source, which(hopeless), reason)
}

record_flat_genes <- function(source) {
  flat <- if (ncol(source$values) > 1L) rownames(source$values)[is_flat(source$values)]
  add_record(source, flat, "kept, but unused in inference", "never changes")
}

# A sentence for each kind of entry.
describe_record <- function(record) {
  kind <- sprintf("%s (%s)", record$action, record$reason)
  genes <- split(record$gene, factor(kind, unique(kind)))
  counts <- count_things(lengths(genes), "gene")
  sprintf("%s %s: %s.", counts, names(genes), vapply(genes, name_some, ""))
}
