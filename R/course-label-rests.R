# The *rest* of a label: what it says beside its time, which is the name of its series.

# Where and when a library was made: batch2, run_3, 20240131.
BATCH <- paste0(
  "(?<![a-z\\d])((batch|run|plate|flowcell)[ _.-]?(\\d+|[a-z])|",
  "(20)?[12]\\d(0[1-9]|1[0-2])[0-3]\\d)(?![a-z\\d])"
)

# The rests in one spelling, less what only names a sample. `time` is NULL unless it is marked.
label_rests <- function(rests, time) {
  if (!is.null(time)) {
    unbatched <- gsub(BATCH, "", rests, ignore.case = TRUE, perl = TRUE)
    if (!any(clashes(list(unbatched), time))) rests <- unbatched
  }
  words <- label_words(rests)
  all <- unlist(words)
  label <- rep(seq_along(words), lengths(words))
  all <- series_words(all[match(tolower(all), tolower(all))], label, rests, time)
  rests <- join_groups(all[all != ""], tabulate(label[all != ""], length(words)), "_")
  if (is.null(time)) rests else rejoin_series(rests, time)
}

# A point parts words, but not in 0.5.
label_words <- function(text) {
  strsplit(without(text, "^[ _.,:;()-]+"), "(?!(?<=^0)\\.\\d)[ _.,:;()-]+", perl = TRUE)
}

# The `words` of each `label`, with "" for a barcode or a word that names one sample (GSM7, S3).
# Where each time has animals of its own, their numbers go too, and WT17 leaves WT.
series_words <- function(words, label, rests, time) {
  # The first 1 of 1_wt_1 numbers the sample, and the second its replicate.
  place <- group_numbers(list(words, !duplicated(label) & grepl("^\\d+(\\W|_|$)", rests)[label]))
  lone <- tabulate(place)[place] == 1L
  dropped <- lone & is_serial(words) | grepl("^[ACGT]{6,}$", words)
  if (is.null(time) || mean(rests %in% rests[duplicated(rests)]) > 0.5) {
    return(replace(words, dropped, ""))
  }
  passing <- grepl("\\d", words) & count_times(place, time[label]) == 1L
  lone <- lone | passing & length(unique(time)) > 2L & all(label %in% label[passing])
  groups <- ifelse(lone & !dropped & matches(words, "^[a-z]{2,}\\d+$"), without(words, "\\d+"), "")
  groups[count_times(groups, time[label]) < 2L | length(setdiff(groups, "")) < 2L] <- ""
  replace(words, lone | dropped, groups[lone | dropped])
}

# A sample that was made again (wt_2_redo) or typed otherwise (wt_R2 beside wt_rep2) would be a
# series of its own. It joins the one series whose words it has, if that lacks a time of the others.
rejoin_series <- function(rests, time) {
  lone <- count_times(rests, time) == 1L & !is.na(time)
  strays <- which(lone & time %in% time[!lone])
  if (length(strays) == 0L || mean(lone) > 0.25) {
    return(rests)
  }
  pieces <- function(text) {
    text <- tolower(without(text, "(?<![a-z])(", REPLICATE_WORD, "|r)(?=_?\\d)"))
    regmatches(text, gregexpr("\\pL+|[1-9]\\d*", text, perl = TRUE))
  }
  series <- unique(rests[!lone & !is.na(time)])
  words <- pieces(series)
  for (k in strays) {
    own <- pieces(rests[k])[[1L]]
    fits <- vapply(words, function(x) all(x %in% own), NA) & !series %in% rests[time %in% time[k]]
    if (sum(fits) == 1L) rests[k] <- series[fits]
  }
  rests
}

# The labels without the words that are seen at one time only, if that leaves whole series; or NULL.
lasting_words <- function(labels, time) {
  words <- label_words(labels)
  all <- unlist(words)
  label <- rep(seq_along(words), lengths(words))
  kept <- count_times(all, time[label]) > 1L
  rests <- join_groups(all[kept], tabulate(label[kept], length(words)), "_")
  if (any(kept) && lasts(rests, time) && !any(clashes(list(rests), time))) rests
}
