# A checkpoint is a folder of RDS files: one for the run and one per finished block. Each holds the
# format version, the run's fingerprint and seed, and a checksum, so any whole file restores
# the seed.

# Format 2 differs from 1 in its number alone, so that release 0.1.0 never overwrites these files.
CHECKPOINT_FORMAT <- 2L

# MD5, because it is the same in every release of R and of every package.
checksum <- function(bytes) {
  file <- tempfile()
  on.exit(unlink(file))
  write_draft(file, function(path) writeBin(bytes, path), file)
  unname(tools::md5sum(file))
}

# The header of a serialisation names the version of R, and format 3 keeps how a vector is stored.
fingerprint <- function(x) {
  x <- rapply(x, enc2utf8, "character", how = "replace")
  checksum(serialize(x, NULL, version = 2L)[-(1:14)])
}

# All that a run's result depends on, apart from the seed and the release.
job_fingerprint <- function(job) {
  course <- job$course
  genes <- sort_names(rownames(course$values))
  own_settings <- job$settings[setdiff(names(job$settings), c("regulators", "targets"))]
  parts <- list(
    job$method, own_settings, job$regulators, job$targets, job$max_edges,
    genes, as.vector(course$values[genes, ]),
    course$samples$series, course$samples$time, course$conditions
  )
  steady <- steady_values(course)
  if (ncol(steady) > 0L) {
    parts <- c(parts, list(as.vector(steady[genes, ]), course$steady$samples$condition))
  }
  fingerprint(parts)
}

# Adds the checkpoint to `job`, and takes over the seed of the run that started it.
open_checkpoint <- function(job, folder) {
  store <- list(
    fingerprint = job_fingerprint(job), seed = job$seed,
    release = unname(getNamespaceVersion("tempoGRN"))
  )
  earlier <- stored_run(folder)
  # Another release may score differently, so its blocks are neither used nor overwritten.
  if (!is.null(earlier) && !identical(earlier$release, store$release)) {
    if (identical(earlier$fingerprint, store$fingerprint)) store$seed <- earlier$seed
    folder <- file.path(folder, paste0("release-", store$release))
    tell("checkpoint", c(
      "The checkpoint is from tempoGRN {earlier$release}, and only that release can finish it.",
      i = "It is left as it is. This run's blocks go in {.file {folder}}."
    ))
    earlier <- stored_run(folder)
  }
  if (!is.null(earlier) && !identical(earlier$fingerprint, store$fingerprint)) {
    refuse_checkpoint(folder)
  }
  if (!dir.exists(folder) && !dir.create(folder, showWarnings = FALSE, recursive = TRUE)) {
    fail("checkpoint", c(
      "The {.arg checkpoint} folder {.file {folder}} cannot be made.",
      i = "Give a path that you may write to and that is not a file."
    ))
  }
  store$folder <- normalizePath(folder)
  job$seed <- store$seed <- earlier$seed %||% store$seed
  write_block(store, file.path(store$folder, "tempoGRN-run.rds"), job$method)
  job$checkpoint <- store
  job
}

refuse_checkpoint <- function(folder) {
  fail("checkpoint", c(
    "The {.arg checkpoint} folder {.file {folder}} is from other data or settings.",
    i = "Repeat the call that made it, or give a new folder. Nothing was overwritten."
  ))
}

# The content of one whole file of a folder; NULL if it has none.
stored_run <- function(folder) {
  for (file in rev(list.files(folder, "^tempoGRN-.*\\.rds$", full.names = TRUE))) {
    content <- read_stored(file)
    if (!is.null(content)) {
      return(content)
    }
  }
}

block_file <- function(store, stage, items) {
  if (!is.null(store)) {
    file.path(store$folder, sprintf("tempoGRN-block-%s-%d-%d.rds", stage, items[1L], max(items)))
  }
}

# NULL for a file that is absent or torn.
read_stored <- function(file) {
  # Leaving readRDS() at a warning would leak its connection.
  stored <- tryCatch(suppressWarnings(readRDS(file)), error = function(e) NULL)
  if (!is.list(stored) || !is_number(stored$format_version) || !is.raw(stored$content)) {
    return(NULL)
  }
  if (!identical(stored$checksum, checksum(stored$content))) {
    return(NULL)
  }
  if (stored$format_version > CHECKPOINT_FORMAT) refuse_version(stored$format_version, "checkpoint")
  unserialize(stored$content)
}

block_label <- function(store, file) {
  c(store[c("fingerprint", "seed", "release")], name = basename(file))
}

read_block <- function(store, file) {
  if (!is.null(store)) {
    stored <- read_stored(file)
    if (!is.null(stored) && !identical(stored$fingerprint, store$fingerprint)) {
      refuse_checkpoint(store$folder)
    }
    label <- block_label(store, file)
    if (identical(stored[names(label)], label)) stored$result
  }
}

write_block <- function(store, file, result) {
  if (!is.null(store)) {
    content <- serialize(c(block_label(store, file), list(result = result)), NULL)
    stored <- list(
      format_version = CHECKPOINT_FORMAT, checksum = checksum(content), content = content
    )
    write_object(stored, file, compress = FALSE)
  }
}
