#include "lines.h"

#include <string.h>

bool index_piece(line_index *index, const char *piece, const int32_t offset, const int32_t size) {
  int32_t at = 0;
  if (offset == 0 && strncmp(piece, "\xef\xbb\xbf", 3) == 0) {
    at = index->lines[0].start = 3;
  }
  while (at < size) {
    text_line *const line = index->lines + index->current;
    const char byte = piece[at];
    if (byte == '\0') {
      return false;
    }
    if (byte == '\n' && index->after_return) {
      line->start = offset + ++at;
    } else if (byte == '\n' || byte == '\r') {
      index->lines[++index->current].start = offset + ++at;
    } else {
      line->quotes += byte == '"';
      if (line->first == 0 && byte != '"') {
        line->first = (unsigned char)byte;
      }
      at += byte == '"' ? 1 : (int32_t)strcspn(piece + at, "\n\r\"");
      line->size = offset + at - line->start;
      line->last = (unsigned char)piece[at - 1];
    }
    index->after_return = byte == '\r';
  }
  return true;
}
