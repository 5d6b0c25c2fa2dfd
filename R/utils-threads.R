# The one thread policy, and the choice of instruction set.

check_threads <- function(threads = NULL) {
  if (is.null(threads)) threads <- getOption("tempoGRN.threads", 2L)
  min(check_count(threads, max = 1024L), if (is_forked()) 1L else .Call(call_usable_threads))
}

# In a tiny call, waiting for a busy core costs more than the work. `operations` is a rough count.
threads_worth_starting <- function(threads, operations) {
  if (operations < 1e8) 1L else threads
}

# GNU OpenMP hangs in a forked child once any package has used threads in the parent. A child may
# be the first to load this package, and then only Linux, where that library is the rule, can tell.
is_forked <- function() {
  Sys.getpid() != loaded_in$process || linux_says_forked()
}

loaded_in <- new.env()

.onLoad <- function(libname, pkgname) {
  loaded_in$process <- Sys.getpid()
}

# The kernel's flag PF_FORKNOEXEC: forked, and not since replaced by another program.
FORKED_WITHOUT_EXEC <- 0x40

linux_says_forked <- function(file = "/proc/self/stat") {
  if (!file.exists(file)) {
    return(FALSE)
  }
  # The flags are the seventh field after the program's name, which is in brackets.
  fields <- strsplit(sub(".*\\) ", "", readLines(file)[1L], useBytes = TRUE), " ")[[1L]]
  isTRUE(as.numeric(fields[7L]) %/% FORKED_WITHOUT_EXEC %% 2 == 1)
}

INSTRUCTION_SETS <- c("baseline", "neon", "avx2", "avx512", "avx512vbmi")

# Those that this processor runs, slowest first.
instruction_sets <- function() {
  INSTRUCTION_SETS[.Call(call_instruction_sets)]
}

# The code that the C core takes as its `isa`.
instruction_set <- function() {
  chosen <- getOption("tempoGRN.instruction_set")
  if (is.null(chosen)) {
    return(max(which(.Call(call_instruction_sets))) - 1L)
  }
  chosen <- check_choice(chosen, instruction_sets(), "options(tempoGRN.instruction_set)")
  match(chosen, INSTRUCTION_SETS) - 1L
}
