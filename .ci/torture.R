# .ci/run adds this file to a copy of the package, where it takes the place of .Call(). The first
# calls of each entry point run under gctorture(), so the tests check what those calls return.

.Call <- local({ # nolint: object_name_linter.
  tortured_calls <- 2L
  counts <- new.env()
  function(entry, ...) {
    # The arguments are evaluated first: R code is far too slow under torture.
    list(...)
    count <- get0(entry$name, counts, inherits = FALSE, ifnotfound = 0L)
    if (count < tortured_calls) {
      assign(entry$name, count + 1L, counts)
      file.create(file.path(Sys.getenv("TEMPOGRN_TORTURED"), entry$name))
      on.exit(gctorture(FALSE))
      gctorture(TRUE)
    }
    base::.Call(entry, ...)
  }
})
