// A small generator (SplitMix64) for the core, which may not use R's in threads. Give each task a
// stream of its own, so that results do not depend on which thread runs it.
#ifndef TEMPOGRN_RANDOM_H
#define TEMPOGRN_RANDOM_H

#include <stdint.h>

typedef struct {
  uint64_t state;
} random_stream;

static inline uint64_t random_bits(random_stream *stream) {
  stream->state += 0x9e3779b97f4a7c15U;
  uint64_t z = stream->state;
  z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
  z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
  return z ^ (z >> 31U);
}

static inline random_stream random_start(const int32_t seed, const int32_t task) {
  random_stream mixer = {((uint64_t)(uint32_t)seed << 32U) | (uint32_t)task};
  return (random_stream){random_bits(&mixer)};
}

// In [0, 1).
static inline double random_unit(random_stream *stream) {
  return (double)(random_bits(stream) >> 11U) * 0x1p-53;
}

// In 0 .. n - 1.
static inline int32_t random_below(random_stream *stream, const int32_t n) {
  return (int32_t)(((random_bits(stream) >> 32U) * (uint64_t)n) >> 32U);
}

#endif
