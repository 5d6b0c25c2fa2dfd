# The parts of each stored class and their types, as R/utils-stored-objects.R checks them. A part
# that an earlier format lacks is or_null(), and one that no code reads need not be listed. The
# check runs on every call, so a type may pass over the edges but must not copy or hash them.

format_up_to <- function(newest) {
  function(x) is_number(x) && x <= newest
}

one_of <- function(choices) {
  function(x) is.atomic(x) && length(x) == 1L && x %in% choices
}

# Numbers without gaps, which min() and max() find without a copy.
numbers_in <- function(least, most, is_type = is.numeric) {
  function(x) is_type(x) && (length(x) == 0L || isTRUE(min(x) >= least && max(x) <= most))
}

are_finite <- numbers_in(-.Machine$double.xmax, .Machine$double.xmax)
are_positions <- numbers_in(1L, Inf, is.integer)

are_rates <- function(x) {
  is.double(x) && all(is.finite(x), x > 0)
}

are_flags <- function(x) {
  is.logical(x) && !anyNA(x)
}

are_lags <- function(x) {
  is.numeric(x) && length(x) > 0L && all(x %in% 1:1000)
}

is_share <- function(x) {
  is_number(x) && x >= 0 && x <= 1
}

# A column that a file left empty is logical.
is_evidence <- function(x) {
  is.numeric(x) || is.logical(x) && all(is.na(x))
}

are_signs <- function(x) {
  is_evidence(x) && min(x, 0L, na.rm = TRUE) >= -1L && max(x, 0L, na.rm = TRUE) <= 1L
}

is_gene_matrix <- function(x) {
  is.matrix(x) && is.double(x) && length(x) > 0L && is_name_set(rownames(x)) && !has_infinite(x)
}

is_named_text <- function(x) {
  is_text(x) && is_name_set(names(x))
}

is_text_by_step <- function(x) {
  is_text(x) && sum(names(x) %in% names(ANALYSIS_STEPS)) == length(x)
}

is_gene_choice <- function(x) {
  (is.character(x) || is.factor(x)) && !anyNA(x)
}

SAMPLE_COLUMNS <- table_of(sample = is_text, series = is_text, time = are_finite)
GENE_COLUMNS <- table_of(gene = is_text)
PRIOR_COLUMNS <- table_of(regulator = is_text, target = is_text, weight = numbers_in(0, Inf))

ENRICHMENT_COLUMNS <- table_of(
  module = is_text, set = is_text, set_size = or_null(is.numeric), overlap = is.numeric,
  fold = is.numeric, p_value = is.numeric, q_value = is.numeric
)

ASSESSMENT_COLUMNS <- table_of(
  fitted = is.numeric, chance = is.numeric, held_out = is.numeric, persistence = is.numeric
)

# An object is held to the table of each of its classes. A network that has a `method` is also held
# to `inferred`, and to the table that is named after its function.
STORED_PARTS <- list(
  time_course = list(
    format_version = format_up_to(COURSE_FORMAT), values = is_gene_matrix,
    samples = SAMPLE_COLUMNS, conditions = is_named_text, notes = is.character,
    record = table_of(gene = is.character, action = is.character, reason = is.character),
    truth = or_null(is.list), from_counts = rlang::is_bool,
    from_linear = or_null(rlang::is_bool), annotation = or_null(GENE_COLUMNS),
    steady = or_null(list(
      values = is_gene_matrix,
      samples = table_of(sample = is_text, series = is.character, time = is.numeric)
    )),
    time_unit = or_null(one_of(names(TIME_UNITS)))
  ),
  gene_clusters = list(
    format_version = format_up_to(CLUSTERS_FORMAT), cluster = are_positions, k = is_number,
    representatives = is_name_set, distance = rlang::is_string, profiles = is_gene_matrix,
    samples = or_null(SAMPLE_COLUMNS), conditions = or_null(is_named_text),
    annotation = or_null(GENE_COLUMNS), time_unit = or_null(one_of(names(TIME_UNITS))),
    silhouette = or_null(table_of(k = are_positions, width = is.numeric))
  ),
  course_analysis = list(
    format_version = format_up_to(ANALYSIS_FORMAT), course = "time_course", fdr = is_share,
    prior = or_null(PRIOR_COLUMNS), findings = is_text_by_step, left_out = is_text_by_step,
    genes = or_null(table_of(gene = is_text, q_value = is.numeric, module = is.character)),
    differences = or_null(table_of(gene = is_text, q_value = is.numeric)),
    clusters = or_null("gene_clusters"), modules = or_null("time_course"),
    module_table = or_null(table_of(module = is_text, genes = is.numeric)),
    module_network = or_null("gene_network"), enrichment = or_null(ENRICHMENT_COLUMNS),
    activity = or_null("time_course"),
    regulators = or_null(table_of(regulator = is_text, q_value = is.numeric)),
    network = or_null("gene_network")
  ),
  gene_network = list(
    format_version = format_up_to(NETWORK_FORMAT), title = rlang::is_string,
    score_name = rlang::is_string, directed = rlang::is_bool, genes = is_name_set,
    edges = table_of(
      regulator = is.integer, target = is.integer, score = is.numeric, selected = are_flags,
      sign = or_null(are_signs), p_value = or_null(is_evidence), q_value = or_null(is_evidence)
    ),
    tests = is_number, notes = is.character,
    rules = or_null(is.list), levels = or_null(one_of(2:3)),
    method = or_null(one_of(INFERENCE_METHODS$family)), settings = or_null(is.list),
    data = or_null("time_course"), targets = or_null(is_name_set),
    details = list(
      fdr = or_null(is_share), depth = or_null(one_of(1:1000)), lags = or_null(are_lags),
      candidates = or_null(is_name_set), clusters = or_null("gene_clusters"),
      chance = or_null(is.numeric), unmeasured = or_null(is_name_set),
      quantizer = or_null(is_quantizer),
      unpruned = or_null(list(
        rules = is.list, rows = are_positions, signs = are_signs, fdr = is_share
      )),
      kinetics = or_null(list(synthesis = are_rates, decay = are_rates, hill = are_rates))
    )
  ),
  inferred = list(
    data = is.list, targets = is_name_set,
    settings = list(
      regulators = or_null(is_gene_choice), targets = or_null(is_gene_choice),
      prior = or_null(PRIOR_COLUMNS), calibrate = rlang::is_bool
    )
  ),
  infer_pgn = list(
    edges = list(sign = is.numeric),
    details = list(quantizer = is.list, depth = is_number, candidates = is.character),
    settings = list(
      criterion = one_of(c("cod", "mi")), size = one_of(1:5), lags = are_lags,
      imp_threshold = is_number, penalty = rlang::is_bool
    )
  ),
  infer_boolean = list(
    edges = list(sign = is.numeric),
    details = list(
      quantizer = is.list, depth = is_number,
      fitness = table_of(
        target = is_text, generation = is.numeric, best = is.numeric, mean = is.numeric
      )
    ),
    settings = list(method = one_of(c("gabni", "mibni")))
  ),
  dbn_network = list(
    details = list(
      model = list(persistence = is_number, typical_step = is_number, noise = is_number),
      scale = table_of(
        origin = is.numeric, unit = is.numeric, offset = is.numeric, centre = is.numeric,
        spread = is.numeric
      ),
      decay_rates = is.double, forecasts = is.list
    )
  ),
  granger_network = list(
    edges = list(lag = or_null(is.integer)), details = list(lags = are_lags)
  ),
  evidence_network = list(
    edges = list(listed = are_flags),
    details = list(
      simultaneity = is_number, weights = table_of(evidence = is_text, share = is.numeric),
      check = or_null(table_of(ranking = is_text, aupr = is.numeric, auroc = is.numeric)),
      prior_informative = or_null(rlang::is_scalar_logical)
    )
  ),
  summary.gene_network = list(
    title = rlang::is_string, score_name = rlang::is_string, genes = is_number, edges = is_number,
    design = or_null(rlang::is_string), notes = is.character, verdict = or_null(is_text),
    settings = or_null(is.list), top_edges = table_of(), top_candidates = or_null(table_of()),
    top_regulators = are_positions, top_labels = or_null(is_text)
  )
)
