# Which samples form a series. That is told by *keys*: columns with a label per sample. A key's name
# gives its role, as that of a column of sample data does.

# How samples were kept and measured, which is no condition.
HANDLING <- "(?<![a-z])(cage|tank|litter|lane|flow.?cell|date|operator)(?![a-z])"
# What subjects and libraries differ in without being treated differently.
COVARIATES <- paste0(HANDLING, "|(?<![a-z])(sex|gender|race|ethnicity|site)(?![a-z])")
# Groups are even if this share of them has one size. The others may have lost a sample.
EVEN_SHARE <- 0.6

count_groups <- function(keys) {
  max(group_numbers(keys))
}

# Whether `key` parts samples that `keys` leave together.
splits <- function(key, keys) {
  count_groups(c(keys, list(key))) > count_groups(keys)
}

# The `keys`, and each of `more` that parts samples further: any, or only those of one `time`.
add_keys <- function(keys, more, time = 0) {
  for (k in seq_along(more)) if (splits(more[[k]], c(keys, list(time)))) keys <- c(keys, more[k])
  keys
}

# Which samples meet an earlier one of their series at the same time.
clashes <- function(keys, time) {
  duplicated(group_numbers(c(keys, list(time))))
}

# For each sample, at how many times its label in `key` is seen.
count_times <- function(key, time) {
  group <- match(key, key)
  tabulate(group[!is.na(time) & !clashes(list(group), time)], length(group))[group]
}

# Whether most groups of `key` last through time, or else may branch from one shared first time.
lasts <- function(key, time) {
  branching <- length(unique(time)) == 2L && mean(time == min(time)) <= 1 / 3
  branching || mean(count_times(key, time) > 1L) > 0.5
}

key_roles <- function(keys) {
  roles <- column_roles(names(keys))
  incidental <- roles == "batch" | roles == "" & matches(names(keys), HANDLING)
  replace(roles, incidental | names(keys) %in% ORDER_KEYS, "replicate")
}

in_roles <- function(columns, roles) {
  columns[column_roles(names(columns)) %in% roles]
}

# Adds each sample's `series` and `condition`, and whether the series were `named` one by one.
find_series <- function(source, average) {
  timed <- which(!is.na(source$time))
  samples <- take_samples(source, timed)
  given <- stated_keys(samples, "series")
  conditions <- stated_keys(samples, "condition")
  keys <- stated <- c(part_keys(samples), conditions, given)
  if (length(given) == 0L) keys <- guess_keys(keys, samples)
  # An average never spans two conditions, unless the user has named them.
  if (average && length(conditions) == 0L) {
    keys <- add_keys(keys, in_roles(offered_keys(samples), "condition"), samples$time)
  }
  if (any(clashes(keys, samples$time))) keys <- c(keys, order_key(keys, samples, average))
  group <- rep_len(group_numbers(keys), length(timed))
  guessed <- unique(names(keys)[seq_along(keys) > length(stated)])
  if (length(given) > 0L && count_groups(given) == max(group)) keys <- given
  rows <- match(seq_along(source$time), timed)
  # A single series keeps the name that it came with.
  only <- c(na_out(as_label(samples$data[["series"]])), "1")[1L]
  source$series <- name_groups(keys, group, only)[rows]
  source$condition <- name_conditions(conditions, keys, samples$data, group)[rows]
  source$named <- count_groups(in_roles(keys, "series")) == max(group)
  if (is.null(source$timing)) source$time <- as.double(occurrence(group))
  by <- paste(guessed, collapse = " and ")
  note <- sprintf("%d series were told apart by %s.", max(group), by)
  found <- unique(source$condition[timed])
  if (length(found) > 1L) {
    note <- sprintf("%s Their conditions are %s; `condition` sets others.", note, name_some(found))
  } else if ("the sample names" %in% guessed) {
    note <- paste(note, "They are taken for replicates; `condition` sets them apart.")
  }
  sort_samples(with_note(source, note[length(guessed) > 0L]))
}

# The keys of one argument. The elements of a list (`part`) are series.
stated_keys <- function(samples, arg) {
  keys <- lapply(samples$stated[[arg]], function(values) check_text(as_label(values)))
  missing <- Reduce(`|`, lapply(keys, is.na), FALSE)
  if (any(missing)) {
    fail("series", c(
      "{.arg {arg}} is missing for sample {name_some(samples$name[missing])}.",
      i = "Give one for every sample that has a time."
    ))
  }
  stats::setNames(keys, sub("^$", arg, names(keys)))
}

# Files or list elements that hold one time each are no series, though their names may tell them.
part_keys <- function(samples) {
  keys <- stated_keys(samples, "part")
  timed <- length(keys) > 0L && !is.null(samples$timing) && length(unique(samples$time)) > 1L
  if (timed && all(count_times(keys[[1L]], samples$time) == 1L)) {
    keys <- label_key(keys[[1L]], samples$time)
  }
  keys
}

# The columns of the sample data that could part series. Those with a role come first. Without one,
# numbers that are mostly different measure the samples.
offered_keys <- function(samples) {
  data <- samples$data[!names(samples$data) %in% samples$timing$column]
  roles <- column_roles(names(data))
  keys <- Map(data, roles, f = function(column, role) {
    measured <- role == "" && is.numeric(column) && !is_whole(column) &&
      length(unique(column)) > length(column) / 3
    if (!measured && lasts(column, samples$time)) {
      if (!role %in% c(TIME_ROLES, "pseudotime", "annotation")) as_label(column)
    } else if (role == "condition") {
      label_key(as_label(column), samples$time)[[1L]]
    }
  })
  Filter(length, keys[order(match(roles, GROUP_ROLES))])
}

# Where the time came from elsewhere, labels may still hold the series: wt_2h, wt_late or just wt.
label_key <- function(labels, time) {
  agrees <- function(x) !is.null(x$rest) && !anyNA(x$time) && !splits(time, x["time"])
  rest <- Find(agrees, label_readings(labels))$rest
  if (anyDuplicated(labels) > 0L && lasts(labels, time)) rest <- rest %||% labels
  if (!is.null(labels)) rest <- rest %||% lasting_words(labels, time)
  if (!is.null(rest)) list(`the sample names` = rest)
}

# Keys that say what they are come first. Past the first that names series or replicates, a key is
# added only where times clash: then also the other columns, or else the sample names.
guess_keys <- function(keys, samples) {
  time <- samples$time
  offered <- offered_keys(samples)
  meant <- column_roles(names(offered)) %in% c("series", "condition", "replicate")
  sure <- c(offered[meant], samples$rest)
  last <- match(TRUE, key_roles(sure) != "condition" & vapply(sure, splits, NA, NULL), length(sure))
  keys <- add_keys(add_keys(keys, utils::head(sure, last)), sure, time)
  if (any(clashes(keys, time))) {
    spare <- spare_keys(keys, offered[!meant], time, length(samples$stated$condition) > 0L)
    return(add_keys(keys, spare %||% label_key(samples$label, time)))
  }
  if (setequal(key_roles(keys), "replicate")) check_subjects(keys, in_roles(offered, ""))
  c(keys, if (length(sure) == 0L && samples$kind == "rows") blank_line_key(keys, samples))
}

# Columns of unknown name that part clashing samples are taken, if each of them is needed and they
# name the replicates or make even groups of them. Else they are a question, unless the conditions
# are `settled` and only replicates are left to pair.
spare_keys <- function(keys, spare, time, settled) {
  slots <- c(keys, list(time))
  spare <- Filter(function(key) splits(key, slots), spare)
  # Cages that fill as they happen to would make more series than there are replicates.
  most <- count_groups(keys) * max(tabulate(group_numbers(slots)))
  scattered <- vapply(spare, function(key) count_groups(c(keys, list(key))) > most, NA)
  spare <- spare[!(scattered & matches(names(spare), HANDLING))]
  spare <- spare[!duplicated(lapply(spare, function(key) group_numbers(c(keys, list(key)))))]
  needed <- vapply(seq_along(spare), function(k) splits(spare[[k]], c(slots, spare[-k])), NA)
  sizes <- tabulate(group_numbers(c(slots, spare)))
  even <- max(tabulate(sizes)) >= EVEN_SHARE * length(sizes) && stats::median(sizes) > 1
  grouping <- even && !any(matches(names(spare), COVARIATES))
  # Columns that tell the samples apart by chance leave series with few of the times.
  naming <- max(sizes) == 1L && lasts(group_numbers(c(keys, spare)), time)
  fitting <- all(needed) && any(length(spare) == 0L, naming, grouping)
  settled <- settled || "condition" %in% key_roles(keys) && all(matches(names(spare), HANDLING))
  if (!fitting && !settled) ask_about_columns(c(keys, spare))
  if (length(spare) > 0L && fitting) spare
}

# Subjects with IDs of their own leave no clash to show that a `spare` column is their condition.
# It may be, if it sorts them into groups.
check_subjects <- function(keys, spare) {
  sizes <- seq_len(count_groups(keys) %/% 2L)[-1L]
  sorts <- function(key) !splits(key, keys) && length(unique(na_out(key))) %in% sizes
  groups <- Filter(sorts, spare[!matches(names(spare), COVARIATES)])
  if (length(groups) > 0L) ask_about_columns(c(keys, groups))
}

ask_about_columns <- function(columns) {
  fail("ambiguous", c(
    "The samples of one time differ in {name_some(names(columns))}.",
    i = "Name the columns of a series with {.arg series}, and any condition with {.arg condition}."
  ))
}

# A name for each sample's group, from those keys that split anything. One group may have no key.
name_groups <- function(keys, group, only) {
  useful <- unname(add_keys(list(), keys))
  if (length(useful) == 0L) useful <- list(c(keys, "")[[1L]])
  names <- do.call(paste, c(lapply(useful, `[`, !duplicated(group)), sep = "_"))
  make.unique(sub("^$", if (max(group) > 1L) "none" else only, names))[group]
}
