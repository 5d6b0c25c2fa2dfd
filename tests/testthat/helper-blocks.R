# Every inference function with each of its methods, as functions of the data and common arguments.
every_method <- function() {
  names <- sort(grep("^infer_", getNamespaceExports("tempoGRN"), value = TRUE))
  methods <- lapply(names, function(name) {
    infer <- get(name)
    choices <- eval(formals(infer)$method)
    if (!rlang::is_installed("corpcor")) choices <- choices[choices != "partial"]
    if (is.null(choices)) {
      return(stats::setNames(list(infer), name))
    }
    calls <- lapply(choices, function(choice) function(x, ...) infer(x, method = choice, ...))
    stats::setNames(calls, paste(name, choices))
  })
  do.call(c, methods)
}

# The result, and the next random number after it.
seeded_run <- function(infer, x, ..., seed = 1) {
  withr::with_seed(seed, list(net = suppressMessages(infer(x, ...)), next_draw = stats::runif(1)))
}

# A job of 8 items for run_blocks(), with nothing that depends on a method.
toy_job <- function(folder, seed = 1L, value = 0, back_end = NULL) {
  genes <- LETTERS[1:8]
  course <- new_time_course(
    matrix(value + 1:32, 8, dimnames = list(genes, NULL)),
    data.frame(sample = letters[1:4], series = "s", time = c(0, 1, 2, 3))
  )
  job <- list(
    method = "toy", course = course, regulators = genes, targets = genes, threads = 1L,
    settings = list(size = 2L), seed = seed, back_end = back_end, max_edges = max_edges()
  )
  if (is.null(folder)) job else open_checkpoint(job, folder)
}

# The results, and the items that were worked on in this process. A worker that is given the item
# `fatal` kills its own process.
toy_run <- function(job, fatal = 0L) {
  worked <- integer()
  worker <- function(block, shared, threads, progress) {
    if (fatal %in% block) tools::pskill(Sys.getpid(), tools::SIGKILL)
    worked <<- c(worked, block)
    shared + block
  }
  work <- list(size = "8 items", seconds = 0, remedy = "")
  results <- suppressMessages(run_blocks(job, worker, job$seed * 100, work, most = 8L))
  list(results = unlist(results), worked = sort(worked))
}

folder_state <- function(folder) {
  tools::md5sum(list.files(folder, all.files = TRUE, full.names = TRUE, no.. = TRUE))
}

# Waits until `ready()` holds, and says whether it came to.
wait_for <- function(ready, seconds = 60) {
  elapsed <- stopwatch()
  while (!ready() && elapsed() < seconds) Sys.sleep(0.02)
  ready()
}

expect_same_on <- function(back_end, ...) {
  BiocParallel::bpstart(back_end)
  on.exit(BiocParallel::bpstop(back_end))
  x <- chained_genes(70, 24)
  methods <- every_method()
  for (name in names(methods)) {
    run <- function(...) seeded_run(methods[[name]], x, regulators = paste0("G", 1:6), ...)
    testthat::expect_identical(run(BPPARAM = back_end, ...), run(threads = 1), label = name)
  }
}
