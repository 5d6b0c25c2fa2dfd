// Where the lines of a text are, found piece by piece so that the text need not be held.
#ifndef TEMPOGRN_INPUT_LINES_H
#define TEMPOGRN_INPUT_LINES_H

#include <stdbool.h>
#include <stdint.h>

// `start` counts bytes from 0, and `size` leaves out the line break: LF, CRLF or CR. `first` is the
// first byte that is no quote and `last` the last byte, or 0.
typedef struct {
  int32_t start, size, quotes, first, last;
} text_line;

// Starts zeroed. `lines[current]` is the line that the text so far ends in.
typedef struct {
  text_line *lines;
  int32_t current;
  bool after_return;
} line_index;

// Adds the next `size` bytes of the text, which start at `offset` and are followed by a zero byte.
// `lines` must have zeroed room for `size` more. False if they hold a zero byte themselves.
bool index_piece(line_index *index, const char *piece, int32_t offset, int32_t size);

#endif
