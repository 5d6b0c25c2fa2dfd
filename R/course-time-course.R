#' Make a time course
#'
#' Turns expression data into the object that every method takes. The design is read from the
#' sample data or the sample names where the arguments do not give it. A message says whatever was
#' guessed, changed or left out, and printing the result says it again. Check the design in that
#' printout, since everything else rests on it.
#'
#' @param x The expression values: a matrix (dense or sparse) with genes in rows; a data frame, wide
#'   or long; a `SummarizedExperiment`, `DESeqDataSet`, `SingleCellExperiment`, `ExpressionSet`,
#'   `DGEList`, `EList`, `Seurat` object or the list from `tximport()` or `featureCounts()`, whose
#'   sample data, normalisation and gene annotation are kept; a list of these, one per series, whose
#'   genes are matched by name; a `time_course`; or paths for [read_time_course()].
#' @param time Each sample's time: the name of a column of the sample data, or a vector of numbers,
#'   dates or labels such as `"t10"` and `"2h"`. A named vector is matched by name. For a list, one
#'   vector that all series share, or a list of vectors. `NULL` looks for a column with a name like
#'   `time` or `minute`, then for times in the sample names, and else takes the samples in order.
#'   A sample whose time is `NA` is kept as a *steady state*, which [infer_network()] and
#'   [infer_dbn()] use too.
#' @param series Which samples were taken from one run of the experiment: a vector, or the names of
#'   one or more columns, such as `c("strain", "replicate")`. Methods learn from the steps in time
#'   (*transitions*) within a series, never from one series to the next. `NULL` splits by columns
#'   with such names, by the sample names, by blank lines or where time starts again; among
#'   replicates listed together, the first at each time form a series, and so on. Lanes (`_L001`,
#'   `_L002`) are pooled, and a baseline that several conditions share is copied to the start of
#'   each, unless one vector or column names every series.
#' @param ... Must be empty, so that a misspelt argument is an error.
#' @param samples A sample sheet, as a data frame or the path of a file. A column, or the row names,
#'   must hold the sample names. Samples that it does not list are left out.
#' @param pattern How the sample names are built, such as `"{strain}_{time}_{replicate}"`. Each
#'   field becomes a column of the sample data, and `{}` is skipped. A last `{lane}` pools `_L1`
#'   with `_L2`, or `_run1` with `_run2`.
#' @param condition Each sample's condition, given like `series`. Series of one condition are its
#'   replicates, which [changing_genes()] and the plots take together. `NULL` takes the `series`
#'   columns without the one that counts replicates, or the series names without a replicate number
#'   (`wt_1`, `wt_2`).
#' @param replicates `"separate"` keeps each replicate as a series. `"average"` makes one series of
#'   each condition.
#' @param counts Logical. `TRUE` for raw counts, which become `log2(count / size factor + 1)` with
#'   the object's own factors or else DESeq2's method of median ratios. `FALSE` leaves the values as
#'   they are. `NULL` recognises counts, whole or estimated (and asks if there are under 100 genes),
#'   and takes `log2(x + 1)` of other unlogged values such as TPM. Sequencing depth is estimated
#'   from the genes that you give, so give them all and subset the result.
#' @param duplicates What to do with rows of the same name: `"error"`, or merge them by `"mean"` or
#'   `"sum"`.
#' @param max_missing Number from 0 to 1. A gene with a larger share of missing values is set aside.
#'   Other gaps stay `NA`. Inference then leaves out the steps at which a target is missing, and
#'   gives a missing regulator its last value. Infinite values become gaps.
#' @param bins Whole number of bins per series for single cells. Cells are binned when the time is
#'   a column with `pseudotime` in its name (one column, or one per branch), or when `bins` is
#'   given. `NULL` aims at 10 cells a bin, in 10 to 50 bins.
#' @param assay Name or number of the assay to use. `NULL` means `logcounts`, else the first.
#' @param genes_in `"rows"` or `"columns"`, where a table does not show it or a matrix has genes in
#'   columns.
#' @param gene,value Names of the columns of a table that hold the gene names and, if it is long,
#'   the values. `NULL` finds them.
#' @param annotation Gene symbols and descriptions, as for [annotate_genes()].
#' @param tx2gene For Salmon, kallisto and RSEM: a table or file of transcripts and their genes, by
#'   which transcripts are summed. Needs the tximport package.
#'
#' @return A `time_course`; see [sample_table()] for how to look into it and subset it. Its element
#'   `record` is a data frame of what was done to which gene, and why.
#' @section Limits:
#' At most 500 million values (after binning, for sparse single cells), none larger than 1e100.
#' @export
#' @examples
#' x <- matrix(rnorm(4 * 12), 4, dimnames = list(c("A", "B", "C", "D"), paste0("s", 1:12)))
#' time_course(x, time = rep(c(0, 10, 20, 30, 40, 50), 2), series = rep(1:2, each = 6))
#'
#' sheet <- expand.grid(hour = 0:2, replicate = 1:2, strain = c("wt", "mut"))
#' sheet$sample <- colnames(x)
#' time_course(x, samples = sheet, replicates = "average")
time_course <- function(x, time = NULL, series = NULL, ..., samples = NULL, pattern = NULL,
                        condition = NULL, replicates = c("separate", "average"), counts = NULL,
                        duplicates = c("error", "mean", "sum"), max_missing = 0.4, bins = NULL,
                        assay = NULL, genes_in = NULL, gene = NULL, value = NULL,
                        annotation = NULL, tx2gene = NULL) {
  if (missing(x)) fail("argument", "{.arg x} is missing: give the expression values.")
  check_no_dots(...)
  if (inherits(x, "time_course") && nargs() == 1L) {
    return(check_course(x))
  }
  if (is.character(x) && is.null(dim(x))) x <- read_files(x, samples)
  optional <- function(x, check, ...) if (!is.null(x)) check(x, ..., arg = rlang::caller_arg(x))
  options <- list(
    time = time, series = series, condition = condition, samples = optional(samples, as_sheet),
    tx2gene = optional(tx2gene, as_sheet, header = FALSE),
    average = check_choice(replicates, c("separate", "average")) == "average",
    duplicates = check_choice(duplicates, c("error", "mean", "sum")),
    counts = optional(counts, check_flag), max_missing = check_number(max_missing, 0, 1),
    bins = optional(bins, check_count, min = 2L), pattern = optional(pattern, check_string),
    genes_in = optional(genes_in, check_choice, c("rows", "columns")),
    gene = optional(gene, check_string), value = optional(value, check_string), assay = assay
  )
  source <- as_source(x, options)
  course <- build_course(source, options)
  report_course(course, if (source$kind == "course") NROW(source$record) else 0L)
  if (inherits(x, "time_course")) course <- keep_history(course, x, options)
  if (is.null(annotation)) course else annotate_genes(course, annotation)
}

# What a course that is made again still knows of its `old` self.
keep_history <- function(course, old, options) {
  redesigned <- !is.null(options$series) || !is.null(options$condition)
  outdated <- redesigned & grepl("told apart", old$notes, fixed = TRUE)
  update_course(
    course,
    notes = unique(c(old$notes[!outdated], course$notes)), truth = old$truth,
    time_unit = if (is.null(options$time)) old$time_unit else course$time_unit,
    from_counts = any(course$from_counts, old$from_counts), from_linear = isTRUE(old$from_linear)
  )
}

build_course <- function(source, options) {
  if (!is.null(options$tx2gene) && !isTRUE(source$estimated)) {
    fail("argument", c(
      "{.arg tx2gene} is for the output of Salmon, kallisto, RSEM or {.fn tximport}.",
      i = "Sum the rows of other values with {.fn rowsum}."
    ))
  }
  source <- settle_gene_names(clean_values(unclass(source)), options$duplicates)
  scale <- source$scale <- find_scale(source, options$counts)
  source <- rescale(find_design(describe_samples(source, options), options))
  if (anyNA(source$time)) source <- part_steady_states(source)
  if (!source$named) source <- share_baselines(source)
  if (options$average) source <- average_replicates(source)
  source <- with_note(source, na_out(unname(SCALE_NOTES[scale])))
  source <- record_flat_genes(handle_gaps(source, options$max_missing))
  parts <- course_parts(source)
  new_time_course(
    parts$values, parts$samples, stats::setNames(source$condition, source$series), source$record,
    notes = source$notes, from_counts = scale %in% c("counts", "normalised"),
    from_linear = scale %in% LINEAR_SCALES, steady = source$resting, annotation = source$annotation,
    time_unit = source$timing$unit
  )
}

# Gives each sample, or each bin of cells, a time, a series and a condition.
find_design <- function(source, options) {
  if (!is.null(options$bins)) source$kind <- "cells"
  branched <- is_pseudotime(source$stated$time)
  source <- if (branched) follow_branches(source) else find_times(pool_lanes(source))
  crowded <- length(source$time) > 2L * CELLS_PER_BIN * length(unique(source$time))
  binned <- branched || !is.null(options$bins) || (source$kind == "cells" && crowded)
  if (binned) pool_cells(source, options$bins) else find_series(source, options$average)
}

FEW_TRANSITIONS <- 8L

# One message with all that was done. The first `known` entries of the record were told before.
report_course <- function(course, known) {
  steps <- transitions(course)$step
  if (!all(is.finite(steps) & steps > 0, is.finite(course$samples$time))) {
    fail("time", c("The times are too large or too close together.", i = "Rescale {.arg time}."))
  }
  fresh <- seq_len(nrow(course$record)) > known
  lone <- course$samples$series[count_times(course$samples$series, course$samples$time) == 1L]
  lines <- c(
    course$notes, if (any(fresh)) describe_record(course$record[fresh, ]),
    if (is_uneven(steps)) sprintf("Time steps are %s.", describe_steps(steps)),
    if (length(lone) > 0L) sprintf("Series of one sample have no transition: %s.", name_some(lone)),
    if (length(steps) < FEW_TRANSITIONS) {
      sprintf("Only %s: too few to rule out chance.", count_things(length(steps), "transition"))
    }
  )
  if (length(lines) > 0L) {
    tell("input", rlang::set_names(sprintf("{lines[%d]}", seq_along(lines)), "i"))
  }
}
