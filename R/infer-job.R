# A job is one call of a method, checked, as the shared steps take it. start_inference() makes it.
# Gene names in it are sorted, so that the order of the data cannot matter.
#
# Of every method:
#   method: the function's name without `infer_`. settings: its checked arguments, as stored.
#   course: the time_course. depth: the longest lag that is read.
#   regulators, targets: gene names. flat: those of them that never change.
#   prior: the edges of check_prior() that this run can have, or NULL.
#   calibrate: whether there is a null. null: if so, the result of fit_null().
#   most_surrogates: a limit on the surrogates per target, or NULL.
#   max_edges: how many edges the result ranks, over all targets.
#   later_seconds: the rough cost of what the caller does with the result, for the estimate.
#   threads, back_end, checkpoint: where blocks run, and the store of open_checkpoint() or NULL.
#   seed: the one draw from the user's random stream. notes: sentences for the result.
# Of the methods on levels, from add_states():
#   quantizer; states: the levels, genes x samples, with gaps; filled: the same without gaps.
# Of the methods whose candidates are not just the `regulators`:
#   candidates: for infer_pgn(), a table of gene and lag; for infer_network(), gene names.
#   clusters: the gene_clusters that they represent, or NULL. search_prior: the prior on them.
#   to: for infer_pgn(), the sample that ends each transition. work: its cost, for run_blocks().
new_job <- function(course, method = NULL, settings = list(), depth = 1L, regulators = NULL,
                    targets = NULL, prior = NULL, calibrate = FALSE, threads = 1L,
                    back_end = NULL, max_edges = Inf) {
  list(
    method = method, settings = settings, course = course, depth = depth,
    regulators = regulators, targets = targets, flat = character(), prior = prior,
    calibrate = calibrate, null = NULL, most_surrogates = NULL, max_edges = max_edges,
    later_seconds = 0, threads = threads, back_end = back_end, checkpoint = NULL, seed = NULL,
    notes = character(), quantizer = NULL, states = NULL, filled = NULL,
    candidates = NULL, clusters = NULL, search_prior = NULL, to = NULL, work = NULL
  )
}

# Notes end up in the result. One with a `kind` is also said at once.
add_note <- function(job, note, kind = NULL) {
  if (!is.null(kind)) tell(kind, "{note}")
  job$notes <- c(job$notes, note)
  job
}

# For methods that count in steps and take no notice of their length.
note_uneven_steps <- function(job) {
  steps <- range(transitions(job$course)$step)
  if (!is_uneven(steps)) {
    return(job)
  }
  add_note(job, sprintf(
    "Time steps are uneven (%s to %s). This method treats them as equal; infer_dbn() does not.",
    format(steps[1L], digits = 3), format(steps[2L], digits = 3)
  ), kind = "uneven")
}
