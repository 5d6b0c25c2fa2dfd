#' tempoGRN: from a time course to changing genes, modules, regulators and a network
#'
#' Read your data with [read_time_course()], or give a matrix or a Bioconductor object to
#' [time_course()]. Then [analyze_course()] says which genes respond, in which waves, driven by
#' which regulators, and [write_report()] makes a page of it to explore. `vignette("tempoGRN")`
#' takes you through an example.
#'
#' @section The steps one by one:
#' * Prepare: [sample_table()] shows the design, and [annotate_genes()] adds gene symbols.
#' * Genes: [changing_genes()].
#' * Modules: [cluster_genes()], [module_course()], [enrich_modules()].
#' * Regulators: [regulator_activity()], [active_regulators()].
#' * The network: [infer_network()], or one of the methods below.
#'
#' To try them, use [example_experiment()], [example_course()] or [simulate_time_course()].
#'
#' @section Which method:
#' | to get | use |
#' |---|---|
#' | the best ranking of edges on measured data, above all with known targets | [infer_network()] |
#' | a model of the kinetics, from closely spaced samples | [infer_dbn()] |
#' | logical rules that can be run, with up to five regulators | [infer_pgn()] |
#' | logical rules with more regulators | [infer_boolean()] |
#' | a classical test for each pair | [infer_granger()] |
#' | model-free dependence between levels | [infer_entropy()] |
#' | genes that move together, without direction | [infer_coexpression()] |
#'
#' They share their [arguments][inference] and their [test against chance][calibration], and each
#' gives a [gene_network].
#'
#' @section What to do with a network:
#' * Read: [edge_list()], [rule_table()], [edge_matrix()], [find_hubs()], [plot()][plots].
#' * Judge: [prune_network()], [assess_dynamics()], [assess_structure()], [edge_stability()],
#'   [compare_networks()].
#' * Ask what if: [run_network()], [knockout_effects()], [as_boolnet()].
#' * Share: [write_network()], [write_report()].
#'
#' @section Terms:
#' * *Series*: one culture, donor or run of the experiment, followed through time. The series of one
#'   *condition*, such as a strain or a treatment, are its replicates.
#' * *Transition*: the step from one sample to the next of the same series. Three series of six
#'   times have 15. Methods that use the timing learn from transitions.
#' * *Steady state*: a sample without a time.
#' * *Module*: a cluster of genes that respond alike.
#' * *Edge*: a link from a *regulator* to a *target*. A network *ranks* all candidate edges, and
#'   *selects* some of them.
#' * *Prior*: the edges that are known beforehand, from ChIP, motifs or a database.
#' * *Level*: a gene's expression, reduced to low or high (or to three steps). A *rule* gives a
#'   target's next level from the levels of its regulators.
#' * *Surrogate*: a copy of a regulator's profile that is permuted so that it acts on nothing. The
#'   *null* is what a method finds with surrogates, and so by chance.
#' * *q-value*: of the results with a q-value of 0.05 or less, about 5% at most are there by chance.
#'   That share is the *false discovery rate*, and such a result *passes*, or *beats chance*.
#'
#' @section Options:
#' * `tempoGRN.threads`: the default number of threads, 2.
#' * `tempoGRN.max_edges`: the most edges that a result ranks, 5 million.
#' * `tempoGRN.max_days`: a run that would take more days than this, 14, is refused.
#' * `tempoGRN.instruction_set`: `"baseline"`, `"neon"`, `"avx2"`, `"avx512"` or `"avx512vbmi"`. The
#'   default is the fastest that the processor has. Results are the same on all.
#'
#' @useDynLib tempoGRN, .registration = TRUE
#' @importFrom data.table rbindlist
#' @importFrom rlang %||%
"_PACKAGE"
