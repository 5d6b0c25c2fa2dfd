// Preferential attachment (Barabasi and Albert).
#ifndef TEMPOGRN_SIMULATE_ATTACH_H
#define TEMPOGRN_SIMULATE_ATTACH_H

#include <stdint.h>

// Gene i, from 0, links to links[i] <= i different earlier genes, each drawn in proportion to its
// degree. Writes them to `earlier`, from 1. `draw(n)` gives a whole number under n. `urn` is room
// for two entries per link and one per gene.
void attach_preferentially(const int32_t *links, int32_t genes, double (*draw)(double),
                           int32_t *urn, int32_t *earlier);

#endif
