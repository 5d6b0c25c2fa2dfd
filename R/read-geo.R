# GEO's descriptions of samples, in a series matrix, a data set (GDS) or a family (GSE) SOFT file.

GEO_FIELDS <- "^\"?!Sample_(title|geo_accession|source_name|description|characteristics)"

# Columns for the `sample`'s accession, its title and whatever else differs between samples, from
# the lines that scan_table() set `aside` in its `text`. NULL if they describe none.
geo_sample_data <- function(text) {
  facts <- if (any(startsWith(text$aside, "^"))) soft_facts(text$aside) else matrix_facts(text)
  if (length(facts$sample) == 0L) {
    return(NULL)
  }
  # A characteristic is "name: value", and one line need not hold the same name for every sample.
  keyed <- startsWith(facts$field, "characteristics") & grepl(": ", facts$value, fixed = TRUE)
  channel <- ifelse(endsWith(facts$field, "_ch2"), "_ch2", "")
  key <- ifelse(keyed, paste0(without(facts$value, ": .*"), channel), facts$field)
  key <- without(paste(key, occurrence(group_numbers(list(key, facts$sample)))), " 1$")
  value <- ifelse(keyed, without(facts$value, "^.*?: "), facts$value)
  samples <- unique(facts$sample)
  filled <- which(value != "")
  data <- lapply(split(filled, factor(key, unique(key))[filled]), function(rows) {
    value[rows][match(samples, facts$sample[rows])]
  })
  varying <- Filter(function(column) length(unique(tolower(column))) > 1L, data)
  list2DF(c(list(sample = samples), varying[names(varying) != "geo_accession"]))
}

# A series matrix has a line per field, with a cell per sample.
matrix_facts <- function(text) {
  if (any(matches(text$aside, "^\"?!Sample_geo_accession"))) {
    cells <- table_cells(text, lines = text$aside[matches(text$aside, GEO_FIELDS)])
    field <- without(cells[, 1L], "^!Sample_")
    sample <- cells[match("geo_accession", tolower(field)), col(cells)]
    facts <- list(sample = sample, field = field[row(cells)], value = cells)
    lapply(facts, `[`, col(cells) > 1L & sample != "")
  }
}

# SOFT has "!field = value" lines below each "^ENTITY = name". A subset lists its samples.
soft_facts <- function(lines) {
  entity <- cumsum(startsWith(lines, "^"))
  value <- soft_values(lines)
  own <- function(field, rows) value[match(entity[rows], ifelse(matches(lines, field), entity, NA))]
  subsets <- which(matches(lines, "^!subset_sample_id"))
  members <- strsplit(value[subsets], " *, *")
  subsets <- rep(subsets, lengths(members))
  rows <- which(matches(lines, GEO_FIELDS))
  list(
    sample = c(unlist(members), own("^\\^", rows)),
    field = c(own("^!subset_type", subsets), without(without(lines[rows], "^!Sample_"), " *=.*")),
    value = c(own("^!subset_description", subsets), value[rows])
  )
}

soft_values <- function(lines) {
  trimws(without(lines, "^[^=]*="))
}

# A family file has a table for its platform and one for each sample.
soft_family_source <- function(text) {
  lines <- text$aside
  platforms <- unique(soft_values(lines[matches(lines, "^!Sample_platform_id")]))
  if (length(platforms) > 1L) {
    fail("file", c(
      "The samples of {.file {text$file}} are from several platforms: {name_some(platforms)}.",
      i = "Read GEO's series matrix of one platform instead."
    ))
  }
  marks <- which(matches(lines, "^!\\w+_table_(begin|end)"))
  if (length(marks) %% 2L == 1L) blame_file(text$file, stop("A table has no end."))
  entities <- soft_values(fill_forward(replace(lines, !startsWith(lines, "^"), NA))[marks])
  below <- factor(findInterval(text$lines$section, marks), seq_along(marks))
  parts <- stats::setNames(split(seq_along(below), below), entities)
  read <- function(rows) read_table(replace(keep_lines(text, rows), "aside", NULL), ".", TRUE)
  tables <- function(kind) lapply(parts[matches(lines[marks], "^!", kind, "_table_begin")], read)
  samples <- tables("sample")
  probes <- unique(unlist(lapply(samples, column_labels, 1L), use.names = FALSE))
  by_probe <- function(table) keep_rows(table, match(probes, table$columns[[1L]]))
  values <- do.call(cbind, lapply(samples, function(table) {
    table_values(by_probe(table), find_columns("VALUE", table$names, "value"))
  }))
  dimnames(values) <- list(probes, names(samples))
  platform <- tables("platform")
  genes <- if (length(platform) > 0L) table_data(by_probe(platform[[1L]]), -1L)
  data <- geo_sample_data(text)
  new_source(values, take_rows(data, match(names(samples), data$sample))[-1L], "table", genes)
}
