#include "glue.h"

#include <string.h>

static void require(const bool condition, const char *what) {
  if (!condition) {
    Rf_error("internal error in tempoGRN: expected %s", what);
  }
}

bool are_ints(SEXP x, const R_xlen_t length, const int32_t min, const int32_t max) {
  if ((TYPEOF(x) != INTSXP && TYPEOF(x) != LGLSXP) ||
      (length != ANY_LENGTH && XLENGTH(x) != length)) {
    return false;
  }
  const int32_t *const values = INTEGER(x);
  const R_xlen_t count = XLENGTH(x);
  // Runs of a fixed length become vector code.
  enum { RUN = 32 };
  int32_t outside = 0;
  R_xlen_t i = 0;
  for (; i + RUN <= count; i += RUN) {
    for (int32_t k = 0; k < RUN; k++) {
      outside |= (values[i + k] < min) | (values[i + k] > max);
    }
  }
  for (; i < count; i++) {
    outside |= (values[i] < min) | (values[i] > max);
  }
  return !outside;
}

const int32_t *ints_arg(SEXP x, const R_xlen_t length, const int32_t min, const int32_t max) {
  require(are_ints(x, length, min, max), "other integers");
  return INTEGER(x);
}

const double *reals_arg(SEXP x, const R_xlen_t length) {
  require(TYPEOF(x) == REALSXP, "doubles");
  require(length == ANY_LENGTH || XLENGTH(x) == length, "another number of doubles");
  return REAL(x);
}

int32_t int_arg(SEXP x, const int32_t min, const int32_t max) {
  return *ints_arg(x, 1, min, max);
}

double real_arg(SEXP x) {
  return *reals_arg(x, 1);
}

bool flag_arg(SEXP x) {
  return int_arg(x, 0, 1) == 1;
}

// Asked once: in a virtual machine CPUID takes longer than a small product of matrices.
bool processor_has(const isa set) {
  static bool asked[ISA_COUNT], usable[ISA_COUNT];
  if (!asked[set]) {
    usable[set] = isa_usable(set);
    asked[set] = true;
  }
  return usable[set];
}

isa isa_arg(SEXP x) {
  const isa set = (isa)int_arg(x, 0, ISA_COUNT - 1);
  require(processor_has(set), "an instruction set that this processor has");
  return set;
}

SEXP list_item(SEXP list, const char *name) {
  require(TYPEOF(list) == VECSXP, "a list");
  SEXP names = Rf_getAttrib(list, R_NamesSymbol);
  for (R_xlen_t i = 0; i < Rf_xlength(names); i++) {
    if (strcmp(CHAR(STRING_ELT(names, i)), name) == 0) {
      return VECTOR_ELT(list, i);
    }
  }
  return R_NilValue;
}

void *scratch(const size_t count, const size_t size) {
  char *const block = R_alloc(count * size + CACHE_LINE, 1);
  return memset(block + (CACHE_LINE - (uintptr_t)block % CACHE_LINE), 0, count * size);
}

void allocate_arena(arena *memory) {
  *memory = (arena){scratch(memory->used, 1), 0};
}

panels new_panels(const double *matrix, const int32_t genes, const int32_t samples,
                  const size_t stride) {
  const panels packed = {scratch(padded_genes(genes) * (size_t)samples, sizeof(double)), genes,
                         samples};
  fill_panels(&packed, matrix, stride);
  return packed;
}

static void *store_zeroed(SEXP list, const R_xlen_t position, SEXP item) {
  SET_VECTOR_ELT(list, position, item);
  const size_t length = (size_t)XLENGTH(item);
  return TYPEOF(item) == INTSXP ? memset(INTEGER(item), 0, length * sizeof(int32_t))
                                : memset(REAL(item), 0, length * sizeof(double));
}

int32_t *new_ints(SEXP list, const R_xlen_t position, const R_xlen_t length) {
  return store_zeroed(list, position, Rf_allocVector(INTSXP, length));
}

double *new_reals(SEXP list, const R_xlen_t position, const R_xlen_t length) {
  return store_zeroed(list, position, Rf_allocVector(REALSXP, length));
}

int32_t *new_int_matrix(SEXP list, const R_xlen_t position, const int32_t rows,
                        const int32_t columns) {
  return store_zeroed(list, position, Rf_allocMatrix(INTSXP, rows, columns));
}

double *new_real_matrix(SEXP list, const R_xlen_t position, const int32_t rows,
                        const int32_t columns) {
  return store_zeroed(list, position, Rf_allocMatrix(REALSXP, rows, columns));
}

// R's own functions would fill the vector, and so have the system provide its pages.
SEXP call_make_room(SEXP bytes) {
  Rf_allocVector(RAWSXP, (R_xlen_t)real_arg(bytes));
  return R_NilValue;
}
