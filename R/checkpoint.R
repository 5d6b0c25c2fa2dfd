# A checkpoint is a folder of RDS files: one for the run and one per finished block. Each holds the
# format version, the run's fingerprint and seed, and a checksum, so any whole file restores
# the seed.

CHECKPOINT_FORMAT <- 1L

# MD5, because it is the same in every release of R and of every package.
checksum <- function(bytes) {
  file <- tempfile()
  on.exit(unlink(file))
  writeBin(bytes, file)
  unname(tools::md5sum(file))
}

# The header of a serialisation names the version of R, and format 3 keeps how a vector is stored.
fingerprint <- function(x) {
  x <- rapply(x, enc2utf8, "character", how = "replace")
  checksum(serialize(x, NULL, version = 2L)[-(1:14)])
}

# Adds the checkpoint to `job`, and takes over the seed of the run that started it.
open_checkpoint <- function(job, folder) {
  if (!dir.exists(folder) && !dir.create(folder, showWarnings = FALSE, recursive = TRUE)) {
    fail("checkpoint", c(
      "The {.arg checkpoint} folder {.file {folder}} cannot be made.",
      i = "Give a path that you may write to and that is not a file."
    ))
  }
  course <- job$course
  genes <- sort_names(rownames(course$values))
  own_settings <- job$settings[setdiff(names(job$settings), c("regulators", "targets"))]
  store <- list(
    folder = normalizePath(folder), seed = job$seed,
    release = unname(getNamespaceVersion("tempoGRN")),
    fingerprint = fingerprint(list(
      job$method, own_settings, job$regulators, job$targets, max_edges(),
      genes, as.vector(course$values[genes, ]),
      course$samples$series, course$samples$time, course$conditions
    ))
  )
  for (file in rev(list.files(folder, "^tempoGRN-.*\\.rds$", full.names = TRUE))) {
    stored <- read_stored(store, file)
    if (!is.null(stored)) {
      store$seed <- stored$seed
      break
    }
  }
  write_block(store, file.path(store$folder, "tempoGRN-run.rds"), job$method)
  job$seed <- store$seed
  job$checkpoint <- store
  job
}

block_file <- function(store, stage, items) {
  if (!is.null(store)) {
    file.path(store$folder, sprintf("tempoGRN-block-%s-%d-%d.rds", stage, items[1L], max(items)))
  }
}

# NULL for a file that is absent or torn. A whole one from another run is an error.
read_stored <- function(store, file) {
  # Leaving readRDS() at a warning would leak its connection.
  stored <- tryCatch(suppressWarnings(readRDS(file)), error = function(e) NULL)
  if (!is.list(stored) || !is_number(stored$format_version) || !is.raw(stored$content)) {
    return(NULL)
  }
  if (!identical(stored$checksum, checksum(stored$content))) {
    return(NULL)
  }
  check_format(stored, CHECKPOINT_FORMAT, "checkpoint")
  content <- unserialize(stored$content)
  if (!identical(content$fingerprint, store$fingerprint)) {
    fail("checkpoint", c(
      "The {.arg checkpoint} folder {.file {store$folder}} is from other data or settings.",
      i = "Repeat the call that made it, or give a new folder. Nothing was overwritten."
    ))
  }
  content
}

# Another release may score differently, so its blocks are done again and never mixed in.
block_label <- function(store, file) {
  c(store[c("fingerprint", "seed", "release")], name = basename(file))
}

read_block <- function(store, file) {
  if (!is.null(store)) {
    stored <- read_stored(store, file)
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
    write_atomically(file, function(path) saveRDS(stored, path, compress = FALSE))
  }
}
