# TEMPOGRN_SLOW_TESTS=true adds the long tests, and raises the number of trials in others.
runs_slow_tests <- function() {
  Sys.getenv("TEMPOGRN_SLOW_TESTS") == "true"
}

skip_unless_slow <- function() {
  testthat::skip_if_not(runs_slow_tests(), "TEMPOGRN_SLOW_TESTS is off")
}

trials <- function(quick, slow) {
  if (runs_slow_tests()) slow else quick
}
