# What a column's name says about its job. The first role that matches wins.

COLUMN_ROLES <- c(
  pseudotime = "(.*_|sling|dpt)?pseudo_?time.*|latent_time",
  series = paste0(
    "(time_?)?(series|course)(_?(id|name|no|number))?|(experiment|trajectory)(_?(id|no|number))?|",
    "branch|lineage"
  ),
  time = "(.*_)?(time|zeit(punkt)?|tiempo)(s|_?points?|stamp|hours|hrs?|min|days)?(_\\D*)?",
  clock = paste0(
    "elapsed|((sampling|sample|collection|harvest|study|visit|culture|treatment|infection|",
    "diff|differentiation)_?)?",
    "(t|tp|zt|ct|secs?|seconds?|mins?|minutes?|h|hrs?|hours?|days?|weeks?|months?|[hd]p[if])",
    "(_(s|sec|min|h|hr|d|(of|on|since)_.*)|_?(post|after).*)?"
  ),
  order = paste0(
    "index|step|frame|((sampling|sample|collection|harvest|visit)_?)?date|visit|",
    "(age|.*stage|.*duration|exposure)(_\\D*)?"
  ),
  replicate = paste0(
    "((bio|tech)[a-z]*_?)?(reps?|repl|repli[ck]ate?s?|repeat)(_?(id|no|num|number))?|",
    "(subject|u?subj|participant|volunteer|donor|patient|individual|animal|mouse|culture)",
    "(_?id)?"
  ),
  batch = "batch|run|plate|block|exp",
  condition = paste0(
    "(cond|conditions?|treatment|behandlung|strain|genotype(_.*)?|group|tissue|cell_?(line|type)|",
    "arm|drug|agent|stimulus|stimulation|stim|perturbation|dose(_[^u].*|_u[gm].*)?|medium|diet|",
    "infection|stress|temperature|(growth_)?protocol|shock|disease(_state)?|treated|stimulated|",
    "infected|virus|ligand)(_?(id|name|group|status))?"
  ),
  sample = "(samples?|cells?|library|array)(_?(id|name)s?)?|barcode|geo_accession",
  gene = paste0(
    "(genes?|probes?|probe_?set|features?|transcript|protein|locus|y?orf|entrez|ensembl|tracking)",
    "(_?(gene|id|ids|name|names|symbol|tag))*|(.*_)?symbol|id_ref|target_(id|name)|variable"
  ),
  id = "|x|1|id|uid|names?|row_?names?|rn|key|identifier|unnamed_0",
  value = paste0(
    "(.*_|log2?|norm)?(expr|expression|counts?|abundance|intensity|ratio)(_(value|level))?|",
    "values?|level|signal|freq|npx|(tpm|[fr]pkm|cpm)(_unstranded)?"
  ),
  annotation = paste0(
    "((gene|tx|transcript)_?)?(chr|chrom|chromosome|start|end|stop|strand)(_(name|position))?|",
    "(.*_)?length|width|position|gc(_content)?|avg_?(spot_?)?len(gth)?|datastore_.*|bases|bytes|",
    "(release|create|load)_?date|max|maximum|minimum|(meta2d|jtk)_.*|",
    "g?weight|gorder|(base_?)?mean|average|aveexpr|median|sd|stdev|variance|total|sum|cluster|",
    "log2?_?f(c|old_?change)|lfcse|logcpm|(.*_)?(p_?val(ue)?|detection)|p_?adj|adj_p_val|",
    "q_?val(ue)?|fdr|description|notes?|comments?|remarks?"
  )
)
# One group per role, and no other that captures.
ROLE_PATTERN <- paste0("^(", gsub("(", "(?:", COLUMN_ROLES, fixed = TRUE), ")$", collapse = "|")
# Numbers about a sample that stand beside its genes. No gene has such a name.
SAMPLE_MEASURE <- paste0(
  "^(age|bmi|od.?\\d{3}|(body.?)?weight(\\W.*|_k?g)?|passage|viability|lib(rary)?.?size|depth|",
  "size.?factors?|norm.?factors?|(n|num|total|mapped).?(reads|counts?|genes|umis?|features?)",
  "(_.*)?|(pct|percent)[\\W_].*|rin.?(score|value)|dv200)$"
)
TIME_ROLES <- c("time", "clock", "order")
GROUP_ROLES <- c("series", "condition", "replicate", "batch")
NAME_ROLES <- c("gene", "sample", "id")
DESIGN_ROLES <- c("pseudotime", TIME_ROLES, GROUP_ROLES)

# "" where a name says nothing. Case, punctuation and what GEO and SDRF add to it do not count.
column_roles <- function(names) {
  roles <- character(length(names))
  # Most genes and samples are named by letters and a number. Of the roles, only times can be.
  open <- which(!matches(names, "^(?!.*time|.*post|.*after)[a-z]+\\d+$"))
  if (length(open) > 0L) {
    plain <- gsub("[^\\p{L}\\d]+", "_", names[open], perl = TRUE)
    added <- "(?i)^_|^(factor_?value|characteristics)_(?!ch\\d)|_$|_ch1$"
    plain <- gsub(added, "", plain, perl = TRUE)
    found <- attr(regexpr(ROLE_PATTERN, plain, ignore.case = TRUE, perl = TRUE), "capture.start")
    found <- which(found > 0L, arr.ind = TRUE)
    roles[open[found[, 1L]]] <- names(COLUMN_ROLES)[found[, 2L]]
  }
  roles
}

# The positions of the columns that an argument names, in any letter case.
match_columns <- function(wanted, names) {
  if (!is.character(wanted)) wanted <- rep(NA, length(wanted))
  exact <- match(wanted, names, incomparables = NA)
  if (anyNA(exact)) ifelse(is.na(exact), match(tolower(wanted), tolower(names)), exact) else exact
}

# The same, or an error for a name that is no column's.
find_columns <- function(wanted, names, arg) {
  found <- match_columns(wanted, names)
  if (anyNA(found)) {
    fail("column", c(
      "{.arg {arg}} names no column: {name_some(wanted[is.na(found)])}.",
      i = if (length(names) > 0L) "The columns are {name_some(names, 12L)}.",
      i = if (length(names) == 0L) "Give a value per sample, or a sample sheet as {.arg samples}."
    ))
  }
  found
}

# The one of `columns`, or a question for the argument that names it.
the_one_column <- function(columns, names, arg) {
  if (length(columns) > 1L) {
    fail("ambiguous", c(
      "Several columns may hold the {arg}s: {name_some(names[columns])}.",
      i = "Name one with {.arg {arg}}, such as {.val {names[columns[1L]]}}."
    ))
  }
  columns
}
