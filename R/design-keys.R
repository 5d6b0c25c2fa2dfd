# Keys, the ways to tell samples apart, and the names of series and conditions that follow.

# `role` is "condition", "replicate" or "series", which may be either. `from` names the key in
# messages. A key is `sure` if it was meant to split series.
new_key <- function(values, role, from, sure = TRUE) {
  role <- switch(role,
    condition = role,
    replicate = ,
    batch = "replicate",
    "series"
  )
  list(values = as_label(values), role = role, from = from, sure = sure)
}

key_groups <- function(keys, count) {
  rep_len(group_numbers(lapply(keys, `[[`, "values")), count)
}

# Whether `key` parts samples that `keys` leave together.
splits <- function(key, keys) {
  !is_nested(key$values, key_groups(keys, length(key$values)))
}

# Which samples meet an earlier one of their series at the same time.
clashes <- function(keys, time) {
  if (!is.null(time)) duplicated(group_numbers(list(key_groups(keys, length(time)), time)))
}

# A name for each sample's group, from those keys that split anything.
name_groups <- function(keys, group, default = "1") {
  useful <- list()
  for (key in keys) if (splits(key, useful)) useful <- c(useful, list(key))
  if (length(useful) == 0L) useful <- utils::head(keys, 1L)
  first <- !duplicated(group)
  names <- do.call(paste, c(lapply(useful, function(key) key$values[first]), sep = "_"))
  if (length(names) == 0L) names <- default
  make.unique(replace(names, names == "", default))[group]
}

# Each sample's condition: as `given`, else from the `keys` of its series without the replicates.
name_conditions <- function(given, keys, offered, group) {
  if (length(given) == 0L) {
    nested <- function(key) key$role == "condition" && is_nested(key$values, group)
    given <- without_replicates(c(keys, Filter(nested, offered)))
  }
  name_groups(given, key_groups(given, length(group)), "all")
}

without_replicates <- function(keys) {
  roles <- vapply(keys, `[[`, "", "role")
  if (any(roles == "replicate")) {
    return(keys[roles != "replicate"])
  }
  # The last key whose values may count replicates is taken to do so.
  for (k in rev(which(roles == "series"))) {
    stems <- condition_stems(keys[[k]]$values)
    if (!identical(stems, keys[[k]]$values)) {
      keys[[k]]$values <- stems
      return(keys)
    }
  }
  if (any(roles == "condition")) keys[roles == "condition"] else keys
}

# Series names without what numbers the replicates: wt_rep1 and wt_2 are both wt, while 1, B and
# Exp3 are replicates of nothing in particular.
condition_stems <- function(values) {
  names <- unique(values)
  stems <- sub(paste0("[ _.-]*", REPLICATE_MARK), "", names, ignore.case = TRUE, perl = TRUE)
  if (identical(stems, names)) {
    stems <- sub("[ _.-]*(\\d+|(?<![A-Za-z])[A-Za-z])$", "", names, perl = TRUE)
    # cdc15 and cdc28, beside alpha, are names in their own right.
    numbered <- stems %in% c("", stems[duplicated(stems)]) | grepl("\\D1$", names)
    if (!all(numbered) || (!anyDuplicated(stems) && any(stems != ""))) stems <- names
  }
  if (all(stems == stems[1L]) && !identical(stems, names)) stems[] <- ""
  stems[match(values, names)]
}
