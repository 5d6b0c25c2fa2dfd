# The one thread policy, and the choice of instruction set.

check_threads <- function(threads = NULL) {
  if (is.null(threads)) threads <- getOption("tempoGRN.threads", 2L)
  min(check_count(threads, max = 1024L), if (is_forked()) 1L else .Call(call_usable_threads))
}

# GNU OpenMP hangs in a forked child once any package has used threads in the parent.
is_forked <- function() {
  .Platform$OS.type == "unix" && isNamespaceLoaded("parallel") &&
    utils::getFromNamespace("isChild", "parallel")()
}

INSTRUCTION_SETS <- c("baseline", "neon", "avx2", "avx512")

# Those that this processor runs, slowest first.
instruction_sets <- function() {
  INSTRUCTION_SETS[.Call(call_instruction_sets)]
}

# The code that the C core takes as its `isa`.
instruction_set <- function() {
  usable <- instruction_sets()
  chosen <- getOption("tempoGRN.instruction_set", usable[length(usable)])
  match(check_choice(chosen, usable, "options(tempoGRN.instruction_set)"), INSTRUCTION_SETS) - 1L
}
