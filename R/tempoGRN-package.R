#' @keywords internal
#' @useDynLib tempoGRN, .registration = TRUE
#' @importFrom rlang %||%
"_PACKAGE"
