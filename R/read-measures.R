# Which columns hold the expression values, where a table also has other measures and statistics.

# The words that name a measure, the best first.
MEASURES <- c(
  counts = "(read)?counts?", tpm = "tpm", fpkm = "[fr]pkm", cpm = "cpm",
  normalised = "norm(ali[sz]ed)?", mean = "(base)?mean|avg|average|median",
  change = "(log2?.?|l)fc|fold.?change", error = "sd|sem?|std.?dev|stderr|cov|conf.(lo|hi)|status",
  test = "p.?adj|adj.p.val|[pq].?val(ue)?|fdr|lfc.?se"
)
MEASURES[] <- sprintf("(?<![a-z])(%s)(?![a-z])", MEASURES)
# A contrast, as in ko_vs_wt and KO4hvsWT4h.
MEASURES[["change"]] <- paste0(MEASURES[["change"]], "|(?-i:(?<=.)vs(?=[ _.-]\\w|[A-Z\\d]))")
ANY_MEASURE <- paste(MEASURES, collapse = "|")
# These also name drugs, normoxia, short days and a virus.
DOUBTFUL_MEASURES <- c("tpm", "cpm", "normalised", "error")
TEST_STATISTIC <- "^([bftz]|lr|stat|score)$"
# The cycles of qPCR, and what is worked out from them.
CYCLES <- "^((d|delta.?)*c[tq](.?mean)?|rq)$"
# A rounded mean is far nearer to the true one than the replicates are: within this share.
MEAN_TOLERANCE <- 0.1

# For each name, its last measure in the order of MEASURES, or "".
column_measures <- function(names) {
  measures <- character(length(names))
  for (measure in names(MEASURES)) measures[matches(names, MEASURES[[measure]])] <- measure
  measures
}

# Which of the `names` of a wide table's columns are samples. `header` has the names of all columns.
best_measure <- function(names, header) {
  if (!any(matches(header, ANY_MEASURE))) {
    return(rep(TRUE, length(names)))
  }
  measures <- column_measures(names)
  if ("test" %in% column_measures(header)) measures[matches(names, TEST_STATISTIC)] <- "test"
  # A doubtful word counts if the same name also stands without it, or with another measure.
  stems <- gsub(paste0("(?i)", ANY_MEASURE, "|[\\W_]"), "", names, perl = TRUE)
  measures[measures %in% DOUBTFUL_MEASURES & count_times(stems, measures) == 1L] <- ""
  best <- c(Filter(function(measure) sum(measures == measure) > 1L, names(MEASURES)), "")[1L]
  plain <- names[measures == ""]
  derived <- best %in% c("change", "error", "test")
  enough <- length(plain) >= if (derived) 2L else sum(measures == best)
  if (enough || time_mark(plain) > MARKS[["bare"]]) best <- ""
  # The start of a course of fold changes is no change.
  measures == best | best == "change" & names %in% plain[are_time_labels(plain)]
}

# Those of the `columns` that average the replicates named after them: WT_0h, of WT_0h_1 and
# WT_0h_2. The values must tell, since read.csv() gives a repeated name such an ending too.
group_means <- function(table, columns) {
  stems <- without(table$names[columns], "[ _.-](rep|r)?(\\d+|[a-z])$")
  stems[stems == table$names[columns]] <- NA
  Filter(x = columns[table$names[columns] %in% stems[duplicated(stems)]], function(column) {
    replicates <- table_values(table, columns[stems %in% table$names[column]])
    off <- function(values) mean(abs(values - rowMeans(replicates)), na.rm = TRUE)
    isTRUE(off(column_numbers(table, column)) < MEAN_TOLERANCE * off(replicates))
  })
}

# Of a long table's `free` columns of numbers, those that may hold the values: by their names, or
# all but the statistics if each row names its sample. A mean or a fold change is the last resort.
named_value_columns <- function(table, free) {
  names <- table$names[free]
  measures <- column_measures(names)
  named <- table$roles[free] == "value" | matches(names, CYCLES)
  idle <- measures != "" | table$roles[free] == "annotation" | matches(names, "^n$")
  idle <- idle | matches(names, TEST_STATISTIC)
  repeats <- function(role) any(vapply(table$columns[table$roles == role], anyDuplicated, 0L) > 0L)
  free[if (any(named) || time_mark(names) > 0) {
    named
  } else if (all(idle)) {
    measures %in% c("mean", "change")
  } else {
    !idle & repeats("sample") & repeats("gene")
  }]
}
