#' Arguments that every inference method takes
#'
#' Results depend on the data, the settings and [set.seed()] alone: never on the order of the
#' genes, the number of threads, the processor or the cluster back end.
#'
#' @param x A [time_course()], or anything that `time_course()` takes.
#' @param regulators,targets Character vectors of gene names: the genes that may regulate, and the
#'   genes to explain. `NULL` means all. A gene that never changes regulates nothing.
#' @param prior The edges that are known beforehand, as a path, a table, a matrix or a network; see
#'   "Priors" in [read_network()]. [infer_pgn()] and [infer_dbn()] raise the scores of these edges.
#'   The methods that test pairs let them pass on less evidence (weighted Benjamini-Hochberg).
#'   [infer_network()] makes the most of a prior, by learning from it.
#' @param calibrate Logical. Whether to test the edges against chance, which gives each a q-value;
#'   see [calibration]. `FALSE` is several times faster, and leaves `q_value` missing.
#' @param threads Whole number of threads. `NULL` means `getOption("tempoGRN.threads", 2)`, or one
#'   on each worker of `BPPARAM`. A forked process always uses one.
#' @param BPPARAM To spread the work over several processes or a cluster, a `BiocParallelParam`
#'   object of the BiocParallel package. `NULL` runs in this process. On one machine, `threads` is
#'   simpler.
#' @param checkpoint Path of a folder in which work is stored as it is finished, or `NULL`. After a
#'   crash the same call does only what is missing. A folder from other data or settings is refused.
#'   Workers of `BPPARAM` must be able to write to it.
#'
#' @section Limits:
#' A run that would take over `getOption("tempoGRN.max_days", 14)` days on the workers at hand is
#' refused before it starts. A result ranks at most `getOption("tempoGRN.max_edges", 5e6)` edges:
#' past that, each target keeps its best regulators and the result says so.
#'
#' @name inference
#' @examples
#' x <- matrix(rnorm(6 * 30), 6, dimnames = list(LETTERS[1:6], NULL))
#' known <- data.frame(regulator = c("A", "B"), target = "C", type = c("required", "forbidden"))
#' net <- infer_pgn(x, regulators = c("A", "B", "D"), targets = "C", prior = known, threads = 1)
#' edge_list(net)
NULL

MIN_TRANSITIONS <- 3L

# Checks the common arguments of `infer_<method>()` and returns its job; see new_job().
# `settings` holds the method's own checked arguments. `depth` is the longest lag it needs.
start_inference <- function(method, x, settings, regulators, targets, prior, calibrate, threads,
                            back_end, checkpoint, depth = 1L) {
  course <- if (inherits(x, "time_course")) check_course(x) else time_course(x)
  check_transitions(course, depth)
  if (!is.null(back_end) && !inherits(back_end, "BiocParallelParam")) {
    refuse_argument(back_end, "BPPARAM", "a BiocParallel back end such as SnowParam(2), or NULL")
  }
  prior <- check_prior(prior, course)
  job <- new_job(
    course, method,
    depth = depth,
    regulators = usable_genes(regulators, course, "regulators"),
    targets = usable_genes(targets, course, "targets"),
    prior = prior, calibrate = check_flag(calibrate), back_end = back_end, max_edges = max_edges(),
    threads = check_threads(if (!is.null(back_end)) threads %||% 1L else threads),
    settings = c(settings, list(
      regulators = regulators, targets = targets, prior = prior, calibrate = calibrate
    ))
  )
  job <- set_aside_flat_genes(job)
  job$prior <- prior_for_job(job)
  job$seed <- draw_seed()
  if (!is.null(checkpoint)) job <- open_checkpoint(job, check_string(checkpoint))
  make_room(job)
  if (job$calibrate) job$null <- fit_null(course)
  job
}

# R grows its heap by a fifth at a time, each time after a full garbage collection, and those are
# slow once Bioconductor is loaded. One vector of about the result's size, never written to, takes
# all the steps at once.
make_room <- function(job, bytes_per_edge = 50, most = 2.5e8) {
  edges <- min(as.double(length(job$regulators)) * length(job$targets), job$max_edges)
  .Call(call_make_room, min(edges * bytes_per_edge, most))
}

check_transitions <- function(course, depth) {
  count <- sum(series_position(course) > depth)
  if (count < MIN_TRANSITIONS) {
    fail("too_few_samples", c(
      "{.arg x} has {count} usable transition{?s} in {ncol(course$values)} sample{?s}.",
      i = "At least {MIN_TRANSITIONS} are needed, each from {depth + 1L} samples of one series.",
      i = "Add time points or series, use a shorter lag, or check that genes are in rows."
    ))
  }
}

# Genes that time_course() set aside may be named: the user hears of it, and the run goes on.
usable_genes <- function(wanted, course, arg) {
  genes <- rownames(course$values)
  wanted <- check_genes(
    wanted %||% genes, union(genes, course$record$gene), course$samples$sample, arg
  )
  absent <- setdiff(wanted, genes)
  if (length(absent) == length(wanted)) {
    fail("genes", c(
      "Every gene in {.arg {arg}} was set aside when the data was read: {name_some(absent)}.",
      i = "Print the time course to see why."
    ))
  }
  if (length(absent) > 0L) {
    tell("set_aside", "Left out of {.arg {arg}}, as set aside in the data: {name_some(absent)}.")
  }
  sort_names(setdiff(wanted, absent))
}

set_aside_flat_genes <- function(job) {
  values <- job$course$values
  flat <- rownames(values)[is_flat(values)]
  job$flat <- sort_names(intersect(flat, c(job$regulators, job$targets)))
  job$regulators <- setdiff(job$regulators, flat)
  if (length(job$regulators) == 0L) {
    fail("flat", c(
      "No regulator changes over time: {name_some(job$flat)}.",
      i = "Give {.arg regulators} whose values vary, and check that genes are in rows."
    ))
  }
  if (length(job$flat) == 0L) {
    return(job)
  }
  add_note(job, sprintf(
    "Genes that never change (%s) neither regulate nor are regulated: %s.",
    format_count(length(job$flat)), name_some(job$flat)
  ), kind = "flat")
}

# The method of `net` with its settings, on other data and without messages. Genes that the user
# named but `course` lacks are an error, as in the first fit.
refit_network <- function(net, course, ...) {
  settings <- utils::modifyList(net$settings, list(...), keep.null = TRUE)
  infer <- inference_function(net$method)
  suppressMessages(rlang::exec(infer, course, !!!settings), classes = "tempoGRN_message")
}

inference_function <- function(method) {
  get0(paste0("infer_", method), topenv(), mode = "function", inherits = FALSE)
}

# Ends an inference: `edges` is from pool_edges(), and `...` goes to new_gene_network().
# `unmeasured` names regulators without expression, which follow the genes of the data.
finish_inference <- function(job, edges, ..., unmeasured = NULL) {
  tests <- attr(edges, "tests") %||% nrow(edges)
  if (nrow(edges) < tests) {
    job <- add_note(job, sprintf(
      "Of %s candidate edges, the best %s per target are kept: options(tempoGRN.max_edges).",
      format_count(tests), format_count(edges_per_target(job))
    ), kind = "truncated")
  }
  net <- new_gene_network(
    c(rownames(job$course$values), unmeasured), edges,
    notes = c(character(), job$notes), ...
  )
  net[c("method", "settings", "data", "targets")] <-
    list(job$method, job$settings, job$course, intersect(net$genes, job$targets))
  net
}
