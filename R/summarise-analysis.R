# The course_analysis class. Its parts are described in ?analyze_course.

ANALYSIS_FORMAT <- 1L

# The steps, by the names that they have in `findings` and `left_out`, with their titles.
ANALYSIS_STEPS <- c(
  genes = "Changing genes", differences = "Differences between conditions", modules = "Modules",
  module_network = "Rules between modules", enrichment = "Regulators of modules",
  regulators = "Active regulators", network = "Gene network"
)

# Parts that a step has yet to fill are there as NULL, so that `$` cannot match a longer name.
new_course_analysis <- function(course, prior) {
  structure(
    list(
      format_version = ANALYSIS_FORMAT, course = course, prior = prior, fdr = DEFAULT_FDR,
      genes = NULL, differences = NULL, clusters = NULL, modules = NULL, module_table = NULL,
      module_network = NULL, enrichment = NULL, activity = NULL, regulators = NULL, network = NULL,
      candidates = NULL, findings = character(), left_out = character()
    ),
    class = "course_analysis"
  )
}

check_analysis <- function(x, arg = rlang::caller_arg(x)) {
  if (!inherits(x, "course_analysis")) refuse_argument(x, arg, "the result of analyze_course()")
  check_stored(x, "course_analysis", arg)
}

# A step either made all of its parts or is listed as left out.
#' @export
parts_agree.course_analysis <- function(x) { # nolint: object_name_linter.
  steps <- c(names(ANALYSIS_STEPS), "modules", "modules", "regulators")
  parts <- c(names(ANALYSIS_STEPS), "clusters", "module_table", "activity")
  absent <- vapply(unclass(x)[parts], is.null, NA)
  all(steps[absent] %in% names(x$left_out))
}

#' @export
print.course_analysis <- function(x, ...) {
  analysis <- check_analysis(x)
  paragraphs <- function(sentences) {
    text <- sprintf("* %s: %s", ANALYSIS_STEPS[names(sentences)], sentences)
    writeLines(strwrap(text, exdent = 2L))
  }
  course <- analysis$course
  sizes <- c(dim(course), length(course$conditions), length(unique(course$conditions)))
  sizes <- mapply(count_things, sizes[-3L], c("gene", "sample", "condition"))
  writeLines(sprintf("An analysis of %s in %s and %s\n", sizes[1L], sizes[2L], sizes[3L]))
  paragraphs(analysis$findings)
  if (length(analysis$left_out) > 0L) {
    writeLines("\nLeft out")
    paragraphs(analysis$left_out)
  }
  invisible(x)
}
