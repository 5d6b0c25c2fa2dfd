#' tempoGRN: fast, calibrated gene network inference from time courses
#'
#' Every analysis takes one road: a file, matrix or Bioconductor object becomes a [time_course()];
#' an `infer_*()` function turns that into a [gene_network]; and tables, plots and files are made
#' from the network. Start with `vignette("tempoGRN")`.
#'
#' @section Data in:
#' [time_course()], [read_time_course()], [quantize()], [cluster_genes()], and for made-up data
#' [simulate_network()] and [simulate_time_course()].
#'
#' @section Which method:
#' | to get | use |
#' |---|---|
#' | the most accurate ranking of edges | [infer_dbn()] |
#' | logical rules that can be run, with up to five regulators | [infer_pgn()] |
#' | logical rules with more regulators | [infer_boolean()] |
#' | a classical test for each pair | [infer_granger()] |
#' | model-free dependence between levels | [infer_entropy()] |
#' | genes that move together, without direction | [infer_coexpression()] |
#'
#' They share their [arguments][inference] and their [calibration] against chance.
#'
#' @section Results:
#' * Read: [edge_list()], [rule_table()], [edge_matrix()], [find_hubs()], [plot()][plots].
#' * Judge: [prune_network()], [assess_dynamics()], [assess_structure()], [edge_stability()],
#'   [compare_networks()].
#' * Ask what if: [run_network()], [knockout_effects()], [as_boolnet()].
#' * Share: [write_network()], [write_report()].
#'
#' @section Options:
#' * `tempoGRN.threads`: the default number of threads, 2.
#' * `tempoGRN.max_edges`: the most edges that a result ranks, 5 million.
#' * `tempoGRN.max_days`: longer runs are refused, 14.
#' * `tempoGRN.instruction_set`: `"baseline"`, `"neon"`, `"avx2"` or `"avx512"`. The default is the
#'   fastest that the processor has. Results are the same on all.
#'
#' @useDynLib tempoGRN, .registration = TRUE
#' @importFrom data.table rbindlist
#' @importFrom rlang %||%
"_PACKAGE"
