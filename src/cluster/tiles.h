// Points and centres in single precision, laid out for the kernels.
#ifndef TEMPOGRN_CLUSTER_TILES_H
#define TEMPOGRN_CLUSTER_TILES_H

#include "../common/isa.h"

#include "../common/arena.h"

// Points in a tile, and centres that are measured at once.
enum { TILE_POINTS = 16, CENTRE_GROUP = 4 };

// Arrays with an entry per point are padded to whole tiles, with weight 0.
typedef struct {
  int32_t tiles, dims;
  float *values; // tiles x dims x TILE_POINTS
  float *squares, *weights;
} point_tiles;

// Padded to whole groups.
typedef struct {
  float *values; // centres x dims
  float *squares, *factors;
} centre_table;

point_tiles tiles_layout(arena *memory, int32_t count, int32_t dims);
centre_table centres_layout(arena *memory, int32_t count, int32_t dims);
void set_point(point_tiles *points, int32_t point, const double *values, double weight);

// The centre becomes values / mass. `factor` weighs its distances in find_rivals().
void set_centre(centre_table *centres, int32_t dims, int32_t centre, const double *values,
                double mass, double factor);

#endif
