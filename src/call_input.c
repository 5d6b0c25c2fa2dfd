#include "glue.h"

#include <stdio.h>
#include <string.h>

#include "input/lines.h"
#include "input/values.h"

// The least value, the largest, and 1 if all are whole.
SEXP call_survey_values(SEXP values) {
  const value_survey survey = survey_values(reals_arg(values, ANY_LENGTH), (size_t)XLENGTH(values));
  SEXP result = Rf_allocVector(REALSXP, 3);
  REAL(result)[0] = survey.least;
  REAL(result)[1] = survey.most;
  REAL(result)[2] = survey.whole;
  return result;
}

// Each sample's median ratio, or NULL if under `fewest` genes have counts in every sample.
SEXP call_median_ratios(SEXP counts, SEXP fewest) {
  const double *const cells = reals_arg(counts, ANY_LENGTH);
  const size_t genes = (size_t)Rf_nrows(counts), samples = (size_t)Rf_ncols(counts);
  double *const means = scratch(genes, sizeof(double));
  double *const room = scratch(genes, sizeof(double));
  geometric_means(cells, genes, samples, room, means);
  int32_t everywhere = 0;
  for (size_t gene = 0; gene < genes; gene++) {
    everywhere += means[gene] > 0;
  }
  if (everywhere < int_arg(fewest, 1, INT32_MAX)) {
    return R_NilValue;
  }
  SEXP result = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)samples));
  for (size_t sample = 0; sample < samples; sample++) {
    REAL(result)[sample] = median_ratio(cells + sample * genes, means, genes, room);
    R_CheckUserInterrupt();
  }
  UNPROTECT(1);
  return result;
}

SEXP call_log_counts(SEXP counts, SEXP factors) {
  const int32_t genes = Rf_nrows(counts), samples = Rf_ncols(counts);
  const double *const cells = reals_arg(counts, ANY_LENGTH);
  const double *const depth = reals_arg(factors, samples);
  SEXP result = PROTECT(Rf_allocMatrix(REALSXP, genes, samples));
  for (int32_t sample = 0; sample < samples; sample++) {
    const size_t start = (size_t)sample * (size_t)genes;
    log_counts(cells + start, (size_t)genes, depth[sample], REAL(result) + start);
    R_CheckUserInterrupt();
  }
  UNPROTECT(1);
  return result;
}

// Copies spans of a text, each followed by the byte `end`. The text is a raw vector or the path of
// a file. False if it does not hold them.
static bool copy_spans(SEXP text, const int32_t *start, const int32_t *size, const R_xlen_t count,
                       const char end, char *to) {
  const bool held = TYPEOF(text) == RAWSXP;
  FILE *const file = held ? NULL : fopen(R_ExpandFileName(Rf_translateChar(Rf_asChar(text))), "rb");
  bool whole = held || file != NULL;
  int64_t at = 0;
  for (R_xlen_t k = 0; whole && k < count; k++) {
    const size_t bytes = (size_t)size[k];
    if (held) {
      whole = (int64_t)start[k] + size[k] <= XLENGTH(text);
      if (whole && bytes > 0) {
        memcpy(to, RAW(text) + start[k], bytes);
      }
    } else {
      // A seek costs a system call, so a line break is read past.
      while (at < start[k] && start[k] - at <= 2 && getc(file) != EOF) {
        at++;
      }
      whole = (at == start[k] || fseek(file, start[k], SEEK_SET) == 0) &&
              fread(to, 1, bytes, file) == bytes;
      at = (int64_t)start[k] + size[k];
    }
    to += bytes;
    *to++ = end;
  }
  return (file == NULL || fclose(file) == 0) && whole;
}

// Those spans as one raw vector, or NULL.
SEXP call_copy_spans(SEXP text, SEXP start, SEXP size, SEXP end) {
  const R_xlen_t count = XLENGTH(start);
  const int32_t *const starts = ints_arg(start, count, 0, INT32_MAX);
  const int32_t *const sizes = ints_arg(size, count, 0, INT32_MAX);
  const char last = (char)int_arg(end, 0, INT8_MAX);
  R_xlen_t total = count;
  for (R_xlen_t k = 0; k < count; k++) {
    total += sizes[k];
  }
  SEXP bytes = PROTECT(Rf_allocVector(RAWSXP, total));
  const bool whole = copy_spans(text, starts, sizes, count, last, (char *)RAW(bytes));
  UNPROTECT(1);
  return whole ? bytes : R_NilValue;
}

static SEXP line_fields(const line_index *index) {
  const char *names[] = {"start", "size", "quotes", "first", "last", ""};
  const R_xlen_t count = (R_xlen_t)index->current + 1;
  SEXP fields = PROTECT(Rf_mkNamed(VECSXP, names));
  int32_t *const start = new_ints(fields, 0, count), *const size = new_ints(fields, 1, count);
  int32_t *const quotes = new_ints(fields, 2, count), *const first = new_ints(fields, 3, count);
  int32_t *const last = new_ints(fields, 4, count);
  for (R_xlen_t k = 0; k < count; k++) {
    start[k] = index->lines[k].start;
    size[k] = index->lines[k].size;
    quotes[k] = index->lines[k].quotes;
    first[k] = index->lines[k].first;
    last[k] = index->lines[k].last;
  }
  UNPROTECT(1);
  return fields;
}

// Small enough to stay in the processor's cache.
enum { PIECE_BYTES = 1 << 16 };

// The fields of each text_line in a text of so many `bytes`. NULL if it cannot be read, or holds a
// zero byte.
SEXP call_index_lines(SEXP text, SEXP bytes) {
  const int32_t total = int_arg(bytes, 0, INT32_MAX - 1);
  const int32_t most = total < PIECE_BYTES ? total : PIECE_BYTES;
  char *const piece = scratch((size_t)most + 1, 1);
  size_t room = 2 * (size_t)most + 1;
  line_index index = {scratch(room, sizeof(text_line)), 0, false};
  for (int32_t offset = 0, size; offset < total; offset += size) {
    size = total - offset < most ? total - offset : most;
    const size_t used = (size_t)index.current + 1;
    if (used + (size_t)size > room) {
      room *= 2;
      index.lines = memcpy(scratch(room, sizeof(text_line)), index.lines, used * sizeof(text_line));
    }
    if (!copy_spans(text, &offset, &size, 1, '\0', piece) ||
        !index_piece(&index, piece, offset, size)) {
      return R_NilValue;
    }
    R_CheckUserInterrupt();
  }
  return line_fields(&index);
}
