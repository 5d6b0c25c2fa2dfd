#' @keywords internal
#' @useDynLib tempoGRN, .registration = TRUE
"_PACKAGE"
