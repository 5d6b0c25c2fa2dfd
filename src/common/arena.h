// Lays a workspace out in memory that the caller owns. Run the layout once on an arena without a
// base to learn its size, and again on one with that many bytes.
#ifndef TEMPOGRN_ARENA_H
#define TEMPOGRN_ARENA_H

#include <stddef.h>
#include <stdint.h>

enum { CACHE_LINE = 64 };

typedef struct {
  uint8_t *base; // aligned to a cache line, or NULL to measure
  size_t used;
} arena;

static inline void *arena_take(arena *memory, const size_t count, const size_t size) {
  void *const start = memory->base ? memory->base + memory->used : NULL;
  memory->used += (count * size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
  return start;
}

#endif
