#include "tiles.h"

point_tiles tiles_layout(arena *memory, const int32_t count, const int32_t dims) {
  point_tiles points = {.tiles = (count - 1) / TILE_POINTS + 1, .dims = dims};
  const size_t padded = (size_t)points.tiles * TILE_POINTS;
  points.values = arena_take(memory, padded * (size_t)dims, sizeof(float));
  points.squares = arena_take(memory, padded, sizeof(float));
  points.weights = arena_take(memory, padded, sizeof(float));
  return points;
}

centre_table centres_layout(arena *memory, const int32_t count, const int32_t dims) {
  const size_t padded = (size_t)count + CENTRE_GROUP;
  centre_table centres = {NULL, NULL, NULL};
  centres.values = arena_take(memory, padded * (size_t)dims, sizeof(float));
  centres.squares = arena_take(memory, padded, sizeof(float));
  centres.factors = arena_take(memory, padded, sizeof(float));
  return centres;
}

// Returns the squared length, added as the kernels add, so that a point is at 0 from itself.
static float store(float *to, const size_t stride, const double *from, const int32_t dims,
                   const double scale) {
  float square = 0;
  for (size_t dim = 0; dim < (size_t)dims; dim++) {
    const float value = (float)(from[dim] * scale);
    to[dim * stride] = value;
    square += value * value;
  }
  return square;
}

void set_point(point_tiles *points, const int32_t point, const double *values,
               const double weight) {
  const size_t lane = (size_t)point % TILE_POINTS;
  float *const tile = points->values + ((size_t)point - lane) * (size_t)points->dims;
  points->squares[point] = store(tile + lane, TILE_POINTS, values, points->dims, 1);
  points->weights[point] = (float)weight;
}

void set_centre(centre_table *centres, const int32_t dims, const int32_t centre,
                const double *values, const double mass, const double factor) {
  float *const to = centres->values + (size_t)centre * (size_t)dims;
  centres->squares[centre] = store(to, 1, values, dims, mass > 0 ? 1 / mass : 0);
  centres->factors[centre] = (float)factor;
}
