# Sample sheets, matched to the data by name.

# A table of words and numbers, from a data frame or a file.
as_sheet <- function(x, arg, worksheet = is_sample_sheet, header = TRUE, decimal = NULL,
                     encoding = "UTF-8") {
  if (is.character(x) && !is.matrix(x)) {
    text <- scan_table(check_file(x, arg), encoding, worksheet)
    x <- geo_sample_data(text) %||% read_table(text, decimal, header)
  }
  table_data(as_table(if (is.matrix(x)) as.data.frame(x) else x, arg))
}

# Whether a worksheet's cells have a column of times, and hardly any of measurements.
is_sample_sheet <- function(cells) {
  roles <- column_roles(as_label(unlist(utils::head(cells, 3L))))
  measured <- vapply(cells, function(column) !is_whole(parse_numbers(as_label(column))), NA)
  any(roles %in% c("pseudotime", TIME_ROLES)) && sum(measured) <= 2L
}

# The row of `ids` for each name. Letter case, and what read.csv() does to a header, are forgiven
# where that mixes up no two samples.
match_samples <- function(names, ids) {
  found <- match(names, ids, incomparables = NA)
  loose <- function(text) {
    replace(tolower(make.names(trimws(compose_accents(text)))), is.na(text), NA)
  }
  if (!anyNA(found) || anyDuplicated(loose(unique(names))) || anyDuplicated(loose(unique(ids)))) {
    return(found)
  }
  found <- match(loose(names), loose(ids), incomparables = NA)
  few <- all(c(length(names), length(ids)) %in% 1:1000)
  if (all(is.na(found)) && few) match_within(names, ids) else found
}

# A name may be part of an ID, or an ID of a name, as in a path, if they pair off one to one.
match_within <- function(names, ids) {
  words <- function(text) paste0(" ", gsub("[^[:alnum:]]+", " ", tolower(text)), " ")
  within <- function(short, long) {
    do.call(rbind, lapply(words(short), grepl, words(long), fixed = TRUE)) & matches(short, "[a-z]")
  }
  pairs <- which(within(names, ids) | t(within(ids, names)), arr.ind = TRUE)
  if (anyDuplicated(pairs[, 1L]) || anyDuplicated(pairs[, 2L])) pairs[] <- NA
  unname(pairs[match(seq_along(names), pairs[, 1L]), 2L])
}

# How many of `names` each column of the sheet holds. Fractions are no names.
count_matches <- function(sheet, names) {
  ids <- lapply(sheet, function(ids) if (!is.numeric(ids) || is_whole(ids)) as_label(ids))
  exact <- vapply(ids, function(ids) sum(names %in% ids), 0L)
  if (any(exact > length(names) / 2)) ids[exact == 0L] <- list(NULL)
  vapply(ids, function(ids) if (is.null(ids)) 0L else sum(!is.na(match_samples(names, ids))), 0L)
}

# The sheets of nf-core, SRA and ArrayExpress have a row for each run, lane or file of a sample.
# Such rows are one if they agree in their design, and what they differ in is left out.
merge_runs <- function(sheet, column) {
  ids <- sheet[[column]]
  own <- !vapply(sheet, is_nested, NA, ids)
  per_run <- own & matches(names(sheet), "fastq|(?<![a-z])(fq|lane|run|scan|file)")
  designed <- column_roles(names(sheet)) %in% setdiff(DESIGN_ROLES, "batch")
  if (anyNA(ids) || !any(per_run) || any(own & designed)) {
    return(sheet)
  }
  sheet[!duplicated(ids), !own, drop = FALSE]
}

# A sheet with the samples across its top, and what is known of them in its first column.
turn_sheet <- function(sheet) {
  rows <- asplit(text_matrix(sheet[-1L], seq_len(nrow(sheet))), 1L)
  columns <- lapply(rows, function(row) typed_text(as.vector(row), "."))
  list2DF(stats::setNames(c(list(names(sheet)[-1L]), columns), c("sample", as_label(sheet[[1L]]))))
}

# Adds the sheet's columns and each sample's `row`, which is NA for one that it does not list.
attach_sample_sheet <- function(samples, sheet) {
  names <- samples$label %||% fail("samples", c(
    "The samples have no names by which to match {.arg samples}.",
    i = "Name the columns of {.arg x}, or give {.arg time} and {.arg series} as vectors."
  ))
  turned <- any(names %in% names(sheet)) && max(count_matches(sheet, names)) == 0L
  if (turned) sheet <- turn_sheet(sheet)
  sheet <- merge_runs(sheet, which.max(count_matches(sheet, names)))
  column <- which.max(count_matches(sheet, names))
  ids <- as_label(sheet[[column]])
  rows <- match_samples(names, ids)
  unused <- setdiff(ids, c(ids[rows], NA))
  if (anyNA(rows) && (length(unused) > 0L || all(is.na(rows)))) {
    fail("samples", c(
      "{sum(!is.na(rows))} of {length(names)} sample{?s} match {.arg samples} by name.",
      x = "Only in the sheet: {name_some(unused)}.",
      x = "Only in the data: {name_some(names[is.na(rows)])}.",
      i = "Correct the names in {.arg samples}.",
      i = if (all(is.na(rows))) "For samples in rows, give {.code genes_in = \"columns\"}."
    ))
  }
  repeated <- names[!is.na(rows) & (duplicated(rows) | ids[rows] %in% ids[duplicated(ids)])]
  if (length(repeated) > 0L) {
    fail("samples", c(
      "Sample names come more than once: {name_some(unique(repeated))}.",
      i = "Give each sample one name and one row in {.arg samples}."
    ))
  }
  if (!column_roles(names(sheet)[column]) %in% DESIGN_ROLES) sheet <- sheet[-column]
  samples$data <- overrule(samples$data, lapply(sheet, `[`, rows))
  samples$row <- rows
  structure(samples, notes = c(
    left_out("not in the sample sheet", names[is.na(rows)]),
    left_out("in the sample sheet but not in the data", unused)
  ))
}
