quiet_course <- function(...) suppressMessages(time_course(...))

quiet_read <- function(...) suppressMessages(read_time_course(...))

# Everything that a call says, as one line.
said_by <- function(code) {
  gsub("\\s+", " ", paste(testthat::capture_messages(code), collapse = " "))
}

expect_refusal <- function(code, kind, pattern = NULL) {
  error <- testthat::expect_error(suppressMessages(code), class = paste0("tempoGRN_error_", kind))
  if (!is.null(pattern)) testthat::expect_match(gsub("\\s+", " ", conditionMessage(error)), pattern)
}

# Values with few digits, so that they survive a file.
named_values <- function(genes = 3L, samples = paste0("s", 1:12)) {
  hundredths <- withr::with_seed(1L, round(stats::rnorm(genes * length(samples), 500, 100)))
  values <- (100 * hundredths + 1) / 1e4
  matrix(values, genes, dimnames = list(paste0("g", seq_len(genes)), samples))
}

# One data set, two series of four times, as the cells of each layout that a file may have.
layout_cells <- function() {
  values <- named_values(3L, 1:8)
  time <- rep(c(0, 10, 20, 40), 2L)
  series <- rep(c("wt", "mut"), each = 4L)
  genes <- rownames(values)
  layouts <- list(
    times_in_header = rbind(c("gene", time), cbind(genes, values)),
    labels_in_header = rbind(c("", paste0(series, "_", time, "min")), cbind(genes, values)),
    time_column = rbind(c("Time", genes), cbind(time, t(values))),
    series_column = rbind(c("strain", "time", genes), cbind(series, time, t(values))),
    long = rbind(
      c("gene", "strain", "time", "value"),
      cbind(genes, rep(series, each = 3L), rep(time, each = 3L), c(values))
    )
  )
  list(layouts = lapply(layouts, unname), values = values, time = time)
}

join_cells <- function(cells, separator = "\t") {
  apply(cells, 1L, paste, collapse = separator)
}

design_of <- function(labels, ...) {
  sample_table(quiet_course(named_values(2L, labels), ...))
}

two_by_two <- function() {
  sheet <- expand.grid(hour = 0:5, rep = c("a", "b"), strain = c("wt", "ko"))
  sheet$id <- paste0("lib", 1:24)
  list(sheet = sheet, values = named_values(3L, sheet$id))
}

object_parts <- function() {
  data <- expand.grid(minute = factor(c(0, 5, 120)), rep = c("r1", "r2"), strain = c("wt", "ko"))
  values <- named_values()
  rownames(data) <- colnames(values)
  list(data = data, values = values, course = quiet_course(values, samples = data))
}

read_lines_of <- function(..., options = list()) {
  do.call(quiet_read, c(withr::local_tempfile(lines = enc2utf8(c(...))), options))
}

# Counts of 120 genes at uneven depths.
named_counts <- function(samples = paste0("s", 1:12)) {
  withr::local_seed(1L)
  means <- outer(stats::rlnorm(120L, 5), rep_len(c(1, 3, 2, 1.5), length(samples)))
  genes <- sprintf("ENSG%011d", 1:120)
  matrix(stats::rpois(length(means), means) + 1, 120L, dimnames = list(genes, samples))
}

logged_counts <- function(counts) {
  factors <- exp(apply(log(counts) - rowMeans(log(counts)), 2L, stats::median))
  log2(t(t(counts) / factors) + 1)
}

# The arguments that a question offers in code, such as `pattern = "..."`, each as a list.
offered_by <- function(code) {
  error <- testthat::expect_error(suppressMessages(code), class = "tempoGRN_error")
  text <- gsub("\\s+", " ", conditionMessage(error))
  offers <- regmatches(text, gregexpr("`\\w+ = [^`]+`", text))[[1L]]
  lapply(gsub("`", "", offers), function(offer) eval(str2lang(sprintf("list(%s)", offer))))
}

write_rows <- function(table, ..., header = TRUE) {
  path <- file.path(...)
  dir.create(dirname(path), FALSE, TRUE)
  utils::write.table(table, path, quote = FALSE, sep = "\t", row.names = FALSE, col.names = header)
  path
}

# Each label's time and condition, and the number of series.
reading_of <- function(labels, ...) {
  design <- design_of(labels, ...)
  rows <- match(labels, design$sample)
  list(design$time[rows], design$condition[rows], length(unique(design$series)))
}
