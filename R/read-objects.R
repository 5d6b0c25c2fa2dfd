# Other packages' objects, with their sample data, normalisation and gene annotation.

# A reader for each class, or for its subclasses.
OBJECT_READERS <- list(
  tempoGRN_source = function(x, options) x,
  tempoGRN_table = function(x, options) table_source(x, options),
  data.frame = function(x, options) table_source(as_table(x), options),
  DataFrame = function(x, options) table_source(as_table(x), options),
  ts = function(x, options) new_source(t(unclass(as_values(x))), list(time = c(stats::time(x)))),
  time_course = function(x, options) course_source(check_course(x)),
  SummarizedExperiment = function(x, options) experiment_source(x, options),
  ExpressionSet = function(x, options) {
    new_source(as_values(Biobase::exprs(x)), Biobase::pData(x), "object", Biobase::fData(x))
  },
  DGEList = function(x, options) edger_source(unclass(x), options),
  EList = function(x, ...) new_source(x$E, x$targets, "object", x$genes, scale = "given"),
  Seurat = function(x, options) seurat_source(x, options$assay)
)

# Plain lists that are known by their parts.
LIST_READERS <- list(
  tximport = list(parts = c("abundance", "counts", "length"), read = \(...) tximport_source(...)),
  Rsubread = list(parts = c("counts", "annotation", "targets"), read = function(x, options) {
    counts <- `colnames<-`(as_values(x$counts), path_labels(as_label(x$targets)))
    new_source(counts, kind = "table", genes = x$annotation[-1L], scale = "counts")
  })
)

course_source <- function(course) {
  data <- course$samples[-1L]
  # Its cells are in bins already.
  data[column_roles(names(data)) == "pseudotime"] <- NULL
  data$condition <- data[["condition"]] %||% unname(course$conditions[data$series])
  values <- `colnames<-`(course$values, course$samples$sample)
  steady <- steady_values(course)
  data <- stack_columns(list(data, course$steady$samples[-1L]), c(ncol(values), ncol(steady)))
  genes <- if (!is.null(course$annotation)) gene_table(course)[-1L]
  new_source(
    cbind(values, steady), data, "course", genes,
    scale = "given", record = course$record, steady = ncol(steady)
  )
}

# A source of counts with a size factor for each sample, or `factors` or `lengths` for each gene and
# sample. Lengths matter only as they differ between samples, with the isoforms in use.
as_counts <- function(source, options, factors = NULL, lengths = NULL) {
  normalised <- length(factors) > 0L && all(is.finite(factors) & factors > 0)
  if (!normalised && !is.null(lengths)) {
    logs <- log(replace(lengths, lengths <= 0, NA))
    factors <- replace(exp(logs - rowMeans(logs, na.rm = TRUE)), is.na(logs), 1)
  }
  if ((normalised || !is.null(lengths)) && !isFALSE(options$counts)) {
    if (!is.matrix(factors)) factors <- rep(factors, each = nrow(source$values))
    source$values <- as_dense(source$values) / factors
  }
  replace(source, "scale", if (normalised) "normalised" else "counts")
}

experiment_source <- function(x, options) {
  assays <- SummarizedExperiment::assays(x)
  if (length(assays) == 0L) fail("empty", c("{.arg x} has no assay.", i = "Add the values."))
  names <- names(assays) %||% character(length(assays))
  chosen <- options$assay %||% match("logcounts", names, 1L)
  if (!is.numeric(chosen)) chosen <- match(check_choice(chosen, names, "assay"), names)
  # nf-core stores its assays as data frames.
  assays <- lapply(assays, function(assay) if (is.data.frame(assay)) as.matrix(assay) else assay)
  values <- as_values(assays[[check_count(chosen, max = length(assays), arg = "assay")]])
  data <- plain_columns(SummarizedExperiment::colData(x))
  cells <- methods::is(x, "SingleCellExperiment")
  # Cells are pooled before they are normalised.
  factors <- if (!cells) assays[["normalizationFactors"]] %||% data[["sizeFactor"]]
  complete <- any(nrow(values) >= MIN_GENES_FOR_DEPTH, inherits(x, "DESeqDataSet"), factors > 0)
  note <- sprintf("Assay %d (%s) was used; `assay` picks another.", chosen, names[chosen])
  source <- new_source(
    values, data[names(data) != "sizeFactor"], if (cells) "cells" else "object",
    genes = SummarizedExperiment::rowData(x), scale = scale_from_name(names[chosen]),
    notes = if (length(assays) > 1L && is.null(options$assay)) note
  )
  counts <- names[chosen] == "counts" && isTRUE(complete)
  lengths <- assays[["avgTxLength"]] %||% assays[["length"]]
  if (counts) as_counts(source, options, factors, lengths) else source
}

# edgeR's factors are library sizes, which are brought to a geometric mean of 1.
edger_source <- function(x, options) {
  sizes <- x$samples$lib.size * x$samples$norm.factors
  own <- !is.null(x$offset) || !isTRUE(all.equal(sizes, unname(colSums(x$counts))))
  logs <- if (is.null(x$offset)) log(sizes) else drop(as.matrix(x$offset))
  data <- x$samples[setdiff(names(x$samples), c("lib.size", "norm.factors"))]
  source <- new_source(as_values(x$counts), data, "object", x$genes)
  as_counts(source, options, if (own) exp(logs - mean(logs)))
}

tximport_source <- function(x, options, notes = NULL) {
  with_lengths <- identical(x$countsFromAbundance %||% "no", "no")
  if (!is.null(options$tx2gene)) {
    need_package("tximport", "to sum transcripts by gene")
    genes <- look_up(rownames(x$counts), options$tx2gene, "tx2gene")
    genes <- genes[[which.max(matches(names(genes), "gene(.*(id|name|symbol))?$"))]]
    notes <- c(notes, left_out("not in `tx2gene`", rownames(x$counts)[is.na(genes)]))
    map <- stats::na.omit(data.frame(transcript = rownames(x$counts), gene = as_label(genes)))
    x <- c(x[c("abundance", "counts", "length")], countsFromAbundance = "no")
    x <- suppressMessages(tximport::summarizeToGene(x, map))
  }
  source <- new_source(as_values(x$counts), kind = "table", notes = notes, estimated = TRUE)
  as_counts(source, options, lengths = if (with_lengths) x$length)
}

# The normalised layer where all cells have one, else the counts.
seurat_source <- function(x, assay) {
  need_package("SeuratObject", "to read Seurat objects")
  assay <- assay %||% SeuratObject::DefaultAssay(x)
  assay <- x[[check_choice(assay, SeuratObject::Assays(x))]]
  # Seurat 5 keeps the layers of merged samples apart. Seurat 4 has no JoinLayers().
  if (inherits(assay, "Assay5")) assay <- getExportedValue("SeuratObject", "JoinLayers")(assay)
  layers <- suppressWarnings(lapply(c("data", "counts"), \(k) SeuratObject::GetAssayData(assay, k)))
  whole <- vapply(layers, function(layer) nrow(layer) > 0L && ncol(layer) == ncol(assay), NA)
  if (!any(whole)) {
    fail("samples", c(
      "Neither the {.val counts} nor the {.val data} layer of the Seurat object has all its cells.",
      i = "Run {.code Seurat::NormalizeData()} on it, or merge samples that all have counts."
    ))
  }
  raw <- !whole[1L] || identical(layers[[1L]], layers[[2L]])
  values <- as_values(layers[[1L + raw]])
  data <- x[[]][colnames(values), , drop = FALSE]
  genes <- assay[[]][rownames(values), , drop = FALSE]
  new_source(values, data, "cells", genes, scale = if (!raw) "given")
}
