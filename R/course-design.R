# The steps that rearrange a source's samples: into series, steady states, pools and copies.

# The parts of a source that have an element per sample, or are lists of such.
SAMPLE_FIELDS <- c(
  "name", "label", "part", "block", "row", "data", "stated", "time", "rest", "series", "condition"
)
LANE <- "[ _.-](L00\\d|lane[ _.-]?\\d)(_R1(_001)?)?(?![a-z\\d])"
# This ending may as well number replicates, unless a column or field called `lane` settles it.
DOUBTFUL_LANE <- "([ _.-](?:L|run[ _.-]?))\\d$"

with_note <- function(source, ...) {
  replace(source, "notes", list(c(source$notes, ...)))
}

note_samples <- function(source, what, names) {
  with_note(source, if (length(names) > 0L) sprintf("%s: %s.", what, name_some(names)))
}

take_samples <- function(source, rows) {
  if (!identical(rows, seq_along(source$name))) source$values <- source$values[, rows, drop = FALSE]
  fields <- intersect(SAMPLE_FIELDS, names(source))
  replace(source, fields, rapply(source[fields], function(x) unname(x[rows]), how = "replace"))
}

# One sample for each `slot` of each `key`, in order, with the data that its members share.
pool_samples <- function(source, key, slot = key, mean = source$scale != "counts") {
  rows <- order(match(key, key), slot)
  group <- group_numbers(list(key[rows], slot[rows]))
  values <- pool_columns(source$values, rows, group, mean)
  source$values <- NULL
  source$data <- Filter(function(column) is_nested(column[rows], group), source$data)
  replace(take_samples(source, rows[!duplicated(group)]), "values", list(values))
}

# Samples whose names differ only in the lane are one library, unless the design parts them.
# Cells of two lanes are different cells, even if they have one barcode.
pool_lanes <- function(source) {
  doubtful <- anyDuplicated(without(source$name, DOUBTFUL_LANE)) > 0L
  lane <- if (doubtful) DOUBTFUL_LANE else LANE
  if (source$kind == "cells" || !any(matches(source$label, lane))) {
    return(source)
  }
  source$label <- without(source$label, "(_S\\d+)?", lane)
  groups <- in_roles(source$data, setdiff(GROUP_ROLES, "batch"))
  names <- without(source$name, lane)
  library <- group_numbers(c(list(names), groups, unlist(source$stated, recursive = FALSE)))
  pooled <- tabulate(library)[library] > 1L
  if (doubtful && any(pooled) && !any(matches(names(source$data), "^lane$"))) {
    start <- sub(paste0("(?i).*", lane), "{}\\1", setdiff(source$name, names)[1L], perl = TRUE)
    offers <- sprintf("`pattern = \"%s{%s}\"`", start, c("lane", "replicate")) # nolint
    fail("ambiguous", c(
      "The samples {name_some(source$name[pooled], 4L)} may be lanes of a library, or replicates.",
      i = "{offers[1L]} pools them; {offers[2L]} keeps them apart. For stages, give {.arg time}."
    ))
  }
  source <- note_samples(source, "The lanes of each library were pooled", source$name[pooled])
  source$name[pooled] <- names[pooled]
  if (any(pooled)) pool_samples(source, library) else source
}

# By series and then time, with the steady states last.
sort_samples <- function(source) {
  sorted <- order(is.na(source$time), match(source$series, source$series), source$time)
  source <- take_samples(source, sorted)
  # A column of the user's called sample, series or time is dropped if ours says the same.
  ours <- list(sample = make.unique(source$name), series = source$series, time = source$time)
  source$data[source$timing$column[tolower(source$timing$column) == "time"]] <- NULL
  echoes <- function(own, name) !is.null(ours[[name]]) && all(own == ours[[name]], na.rm = TRUE)
  source$data[unlist(Map(echoes, source$data, tolower(names(source$data))))] <- NULL
  moved <- is.unsorted(sorted[!is.na(source$time)]) && length(unique(na_out(source$series))) == 1L
  with_note(source, if (moved) "Samples were sorted by their times.")
}

# The dense `values` and the table of `samples`, as a time course holds them.
course_parts <- function(source) {
  values <- as_dense(source$values)
  names <- list(as.vector(rownames(values)), make.unique(source$name))
  if (!identical(dimnames(values), names)) dimnames(values) <- names
  table <- c(list(sample = names[[2L]], series = source$series, time = source$time), source$data)
  list(values = values, samples = list2DF(stats::setNames(table, make.unique(names(table)))))
}

# Moves the samples without a time to `resting`. Where only its name says so, a column must also
# hold values like a sample's, or it is a score or a statistic.
part_steady_states <- function(source) {
  untimed <- is.na(source$time)
  ends <- apply(source$values, 2L, stats::quantile, c(0.1, 0.9), na.rm = TRUE)
  usual <- range(ends[, !untimed], na.rm = TRUE)
  alike <- colSums(abs(ends - mean(usual)) <= 2 * diff(usual)) == 2L &
    ends[2L, ] - ends[1L, ] >= min((ends[2L, ] - ends[1L, ])[!untimed], na.rm = TRUE) / 4
  steady <- untimed & (alike %in% TRUE | length(source$stated$time) > 0L)
  if (any(steady)) source$resting <- course_parts(take_samples(source, steady))
  source <- with_note(source, left_out("no sample", source$name[untimed & !steady]))
  source <- note_samples(source, "Kept as steady states, without a time", source$name[steady])
  take_samples(source, !untimed)
}

# Cultures are often split after the first sample, which then stands under the control or under a
# condition of its own. It is copied to the start of the series whose condition begins later.
share_baselines <- function(source) {
  time <- source$time
  first <- !duplicated(source$series)
  early <- source$condition %in% source$condition[time == min(time)]
  late <- which(first & !early)
  alone <- count_times(source$condition, time) == 1L
  control <- matches(source$condition, BASELINE_WORD)
  # Where times are merely a little off, the later ones do not agree either.
  agreeing <- mean(time[early & !first] %in% time[!early]) >= 0.5
  bases <- which(time == min(time) & (alone | control & agreeing))
  neutral <- control[bases] | length(unique(source$condition[late])) > 1L
  base <- bases[fitting_baselines(source$series[late], source$series[bases], neutral)]
  if (all(is.na(base))) {
    return(source)
  }
  kept <- setdiff(seq_along(time), base[alone[base]])
  owners <- c(late[!is.na(base)], kept)
  shared <- take_samples(source, c(na_out(base), kept)[order(owners)])
  groups <- column_roles(names(source$data)) == "condition"
  shared$data[groups] <- lapply(source$data[groups], `[`, sort(owners))
  shared[c("series", "condition")] <- lapply(source[c("series", "condition")], `[`, sort(owners))
  note_samples(shared, "Copied as the baseline of later series", source$name[unique(na_out(base))])
}

# For each of the `series`, the one baseline that has most of its words and no others, or NA:
# wt_1 starts wt_flu_1. In a `neutral` one (wt_mock_1), the words that no series has do not count.
fitting_baselines <- function(series, baselines, neutral) {
  words <- label_words(series)
  own <- label_words(baselines)
  own[neutral] <- lapply(own[neutral], intersect, unlist(words))
  vapply(words, FUN.VALUE = 1L, function(words) {
    fit <- vapply(own, function(own) all(own %in% words) * (length(own) + 1), 0)
    if (sum(fit == max(fit, 1)) == 1L) which.max(fit) else NA_integer_
  })
}

# One series per condition, with the mean of its replicates at each time.
average_replicates <- function(source) {
  pooled <- pool_samples(source, source$condition, signif(source$time, 10L), mean = TRUE)
  pooled$series <- pooled$condition
  pooled$name <- paste(pooled$series, as_label(pooled$time), sep = "_")
  with_note(pooled, sprintf(
    "Replicates were averaged: %d series became %d.",
    length(unique(source$series)), length(unique(pooled$series))
  ))
}
