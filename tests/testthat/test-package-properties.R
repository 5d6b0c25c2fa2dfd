# Whatever an exported function is given, it ends in a result or in an error of this package.

odd_values <- function() {
  list(
    NULL, NA, NaN, Inf, -1, 0, 1, 2.5, 1e308, 2^31, TRUE, "", "x", NA_character_, "{stop(1)}",
    character(), numeric(), c(2, 3), c("G1", "G1"), factor("G1"), 1i, as.raw(1), Sys.Date(), list(),
    list(1, "a"), list(NULL), sum, emptyenv(), quote(a), a ~ b, data.frame(), data.frame(a = 1),
    data.frame(a = "G1", b = NA), matrix(0, 0, 0), matrix(1), matrix(NA, 3, 3), matrix("a", 2, 2),
    matrix(c(1e308, -1e308), 4, 9), t(stats::runif(9)), cbind(stats::runif(9)), array(1, c(2, 2, 2))
  )
}

# Different damaged copies of `x`: so many that its check refuses, which shows that a function runs
# the check first, and so many that it lets through, with which the function has to cope.
draw_damage <- function(x, refused, passed) {
  key <- rlang::hash(x)
  if (is.null(known_damage[[key]])) known_damage[[key]] <- damaged_copies(x)
  copies <- sample(known_damage[[key]])
  wanted <- c(refused, passed)
  drawn <- list()
  for (change in names(copies)) {
    kind <- 1L + passes_check(copies[[change]])
    if (wanted[kind] > 0L) drawn[change] <- copies[change]
    wanted[kind] <- wanted[kind] - 1L
    if (all(wanted <= 0L)) break
  }
  drawn
}

known_damage <- new.env()

# A call that works for each exported function and method.
working_calls <- function(folder) {
  course <- simulate_time_course(6, samples = 8, series = 3)
  pgn <- infer_pgn(course, clusters = 4)
  dbn <- infer_dbn(course)
  granger <- infer_granger(course)
  boolean <- infer_boolean(course)
  truth <- true_network(course)
  replicated <- replicated_course(paste0("G", 1:40))
  prior <- data.frame(regulator = paste0("G", 1:5), target = rownames(replicated))
  symbols <- data.frame(id = rownames(course), symbol = tolower(rownames(course)))
  analysis <- analyze_course(replicated, prior = prior)
  write_network(pgn, file.path(folder, "edges.csv"))
  table <- file.path(folder, "course.csv")
  values <- `colnames<-`(as.matrix(course), paste0(0:23, "h"))
  utils::write.csv(values, table)
  each <- function(names, ...) {
    calls <- rlang::list2(...)
    stats::setNames(rep(calls, each = length(names)), rep(names, length(calls)))
  }
  c(
    each(paste0("infer_", unique(INFERENCE_METHODS$family)), list(x = course)),
    each(
      c("time_course", "quantize", "cluster_genes", "sample_table", "true_network"),
      list(x = course)
    ),
    each(
      paste0(c("print", "plot", "as.matrix", "as.data.frame", "subset"), ".time_course"),
      list(x = course)
    ),
    each(c("time_course", "quantize", "infer_pgn"), list(x = values)),
    each(
      paste0(c("print", "plot", "as.data.frame"), ".gene_clusters"), list(x = cluster_genes(course))
    ),
    each(
      paste0(c("print", "plot", "as.data.frame", "as.igraph"), ".gene_network"), list(x = pgn),
      list(x = dbn)
    ),
    each("predict.gene_network", list(object = pgn), list(object = dbn), list(object = granger)),
    each(
      c("assess_dynamics", "plot_predictions", "prune_network"), list(net = pgn), list(net = dbn),
      list(net = boolean)
    ),
    each(
      c("edge_list", "edge_matrix", "find_hubs", "find_relationships", "plot_edge_matrix"),
      list(net = granger)
    ),
    each(
      c("as_boolnet", "cluster_members", "rule_table", "run_network", "plot_run"), list(net = pgn)
    ),
    each(
      c("assess_structure", "assess_regulators", "ranking_curve"), list(net = pgn, truth = truth)
    ),
    each(
      c("analyze_course", "active_regulators", "regulator_activity", "infer_network"),
      list(x = replicated, prior = prior)
    ),
    each(paste0(c("print", "plot"), ".course_analysis"), list(x = analysis)),
    list(
      compare_networks = list(before = pgn, after = dbn), decay_rates = list(net = dbn),
      edge_stability = list(net = pgn, repeats = 2), example_course = list(),
      knockout_effects = list(net = pgn, knockout = "G1"),
      plot_accuracy = list(x = assess_dynamics(pgn)),
      plot_fitness = list(net = boolean), plot_ranking = list(nets = list(a = pgn), truth = truth),
      read_network = list(file = file.path(folder, "edges.csv")),
      read_time_course = list(file = table),
      simulate_network = list(), simulate_time_course = list(network = truth),
      summary.gene_network = list(object = pgn), truth_table = list(net = pgn, target = "G1"),
      write_network = list(net = pgn, file = file.path(folder, "out.graphml")),
      write_network = list(net = pgn, file = file.path(folder, "out.bnet")),
      annotate_genes = list(x = course, annotation = symbols), gene_table = list(x = course),
      rename_genes = list(x = annotate_genes(course, symbols)),
      analysis_tables = list(analysis = analysis), changing_genes = list(x = replicated),
      enrich_modules = list(clusters = analysis$clusters, sets = prior),
      module_course = list(x = replicated, clusters = analysis$clusters),
      plot_regulator_map = list(enrichment = analysis$enrichment), example_experiment = list(),
      write_report = list(net = truth, file = file.path(folder, "out.html"))
    ),
    if (runs_slow_tests()) {
      reported <- list(pgn, analysis, analysis$network)
      each("write_report", !!!lapply(reported, function(net) list(net = net, file = "out.html")))
    }
  )
}

# A plot can fail as late as when it is drawn, which takes too long for the quick run. Each call has
# a random stream of its own: how much a call draws depends on whether it is refused, so on a shared
# stream any change to the package would change all later trials.
run_quietly <- function(name, arguments) {
  withr::local_seed(seed)
  utils::capture.output(suppressWarnings(suppressMessages({
    result <- do.call(name, arguments, quote = TRUE)
    if (runs_slow_tests() && inherits(result, "ggplot")) drawn_grobs(result)
    invisible()
  })))
  NULL
}

# NULL, or a line on the error that is not this package's.
stray_error <- function(name, arguments, change) {
  tryCatch(
    run_quietly(name, arguments),
    tempoGRN_error = function(e) NULL,
    error = function(e) paste0(name, "(", change, "): ", conditionMessage(e))
  )
}

for (package in c("BoolNet", "DT", "ggplot2", "graphlayouts", "limma", "xml2")) {
  skip_if_not_installed(package)
}
seed <- as.integer(Sys.getenv("TEMPOGRN_SEED", 1))
# To record an error's call stack takes longer than all else here.
withr::local_options("rlang:::disable_trace_capture" = TRUE)
folder <- withr::local_tempdir()
calls <- withr::with_seed(seed, suppressMessages(working_calls(folder)))

# A call that stops at one of its own arguments would hide what the changed one does.
test_that("every export has a call that works", {
  withr::local_dir(folder)
  expect_identical(setdiff(getNamespaceExports("tempoGRN"), names(calls)), character())
  failures <- unlist(Map(function(name, arguments) {
    tryCatch(run_quietly(name, arguments), error = conditionMessage)
  }, names(calls), calls))
  expect_null(failures)
})

test_that("odd arguments end in a result or a classed error", {
  withr::local_dir(folder)
  withr::local_seed(seed)
  odd <- odd_values()
  stray <- unlist(Map(function(name, arguments) {
    # A method is only ever reached with an object of its class.
    fixed <- c("...", if (grepl(".", name, fixed = TRUE)) names(arguments)[1])
    lapply(setdiff(names(formals(get(name))), fixed), function(argument) {
      lapply(sample(odd, trials(1, length(odd))), function(value) {
        arguments[argument] <- list(value)
        stray_error(name, arguments, paste(argument, "=", deparse(value)[1]))
      })
    })
  }, names(calls), calls), use.names = FALSE)
  expect_identical(unique(as.character(stray)), character())
})

test_that("damaged objects end in a result or a classed error", {
  withr::local_dir(folder)
  withr::local_seed(seed)
  stray <- unlist(Map(function(name, arguments) {
    passed <- if (name == "write_report") trials(1, 8) else trials(1, 25)
    lapply(names(Filter(is.object, arguments)), function(argument) {
      copies <- draw_damage(arguments[[argument]], trials(1, 40), passed)
      Map(function(copy, change) {
        arguments[[argument]] <- copy
        stray_error(name, arguments, paste0(argument, change))
      }, copies, names(copies))
    })
  }, names(calls), calls), use.names = FALSE)
  expect_identical(unique(as.character(stray)), character())
})
