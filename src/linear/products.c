#include "products.h"

#include <math.h>
#include <string.h>

// Three vectors against a panel fill twelve of AVX2's sixteen registers.
enum { MOST_AT_ONCE = 3 };

void fill_panels(const panels *packed, const double *matrix, const size_t stride) {
  for (int32_t sample = 0; sample < packed->samples; sample++) {
    for (int32_t gene = 0; gene < packed->genes; gene++) {
      *panel_cell(packed, gene, sample) = matrix[(size_t)sample * stride + (size_t)gene];
    }
  }
}

// Listed genes lie too far apart for the processor to foresee them.
ALWAYS_INLINE void prefetch_ahead(const gene_profiles *by_gene, const int32_t *genes,
                                  const int32_t place, const int32_t count) {
  enum { AHEAD = 8, LINE = 8 };
  for (int32_t i = 0; place + AHEAD < count && i < by_gene->samples; i += LINE) {
    __builtin_prefetch(gene_profile(by_gene, genes[place + AHEAD]) + i);
  }
}

void gather_panels(const panels *packed, const gene_profiles *by_gene, const int32_t *genes) {
  const size_t samples = (size_t)packed->samples;
  for (int32_t i = 0; i < packed->genes; i++) {
    const double *const profile = gene_profile(by_gene, genes[i]);
    double *const cells = panel_cell(packed, i, 0);
    prefetch_ahead(by_gene, genes, i, packed->genes);
#pragma GCC unroll 4
    for (size_t sample = 0; sample < samples; sample++) {
      cells[sample * PANEL_GENES] = profile[sample];
    }
  }
}

// `count` is a constant wherever this is inlined, which keeps the sums in registers.
ALWAYS_INLINE void panel_products(const double *panel, const size_t samples, const double *vectors,
                                  const size_t count, double *products, const size_t stride) {
  double sums[MOST_AT_ONCE][PANEL_GENES] = {{0}};
  for (size_t sample = 0; sample < samples; sample++) {
#pragma GCC unroll 3
    for (size_t v = 0; v < count; v++) {
      const double weight = vectors[v * samples + sample];
#pragma GCC unroll 16
      for (size_t lane = 0; lane < PANEL_GENES; lane++) {
        sums[v][lane] += weight * panel[sample * PANEL_GENES + lane];
      }
    }
  }
#pragma GCC unroll 3
  for (size_t v = 0; v < count; v++) {
    memcpy(products + v * stride, sums[v], sizeof sums[v]);
  }
}

ALWAYS_INLINE void all_products(const panels *packed, const int32_t genes, const double *vectors,
                                const size_t count, double *products, const bool wide) {
  const size_t samples = (size_t)packed->samples, stride = padded_genes(packed->genes);
  for (int32_t first = 0; first < genes; first += PANEL_GENES) {
    const double *const panel = panel_cell(packed, first, 0);
    double *const out = products + first;
    size_t v = 0;
    for (; wide && v + 3 <= count; v += 3) {
      panel_products(panel, samples, vectors + v * samples, 3, out + v * stride, stride);
    }
    for (; wide && v + 2 <= count; v += 2) {
      panel_products(panel, samples, vectors + v * samples, 2, out + v * stride, stride);
    }
    for (; v < count; v++) {
      panel_products(panel, samples, vectors + v * samples, 1, out + v * stride, stride);
    }
  }
}

TARGET_AVX2 static void avx2_products(const panels *packed, const int32_t genes,
                                      const double *vectors, const size_t count, double *products) {
  all_products(packed, genes, vectors, count, products, true);
}

TARGET_AVX512 static void avx512_products(const panels *packed, const int32_t genes,
                                          const double *vectors, const size_t count,
                                          double *products) {
  all_products(packed, genes, vectors, count, products, true);
}

void dot_products(const isa set, const panels *packed, const int32_t genes, const double *vectors,
                  const int32_t count, double *products) {
  if (set >= ISA_AVX512) {
    avx512_products(packed, genes, vectors, (size_t)count, products);
  } else if (set == ISA_AVX2) {
    avx2_products(packed, genes, vectors, (size_t)count, products);
  } else {
    all_products(packed, genes, vectors, (size_t)count, products, false);
  }
}

void listed_products(const gene_profiles *by_gene, const int32_t *genes, const int32_t count,
                     const double *vector, double *products) {
  // Several sums at once, so that their additions need not wait for each other.
  enum { SUMS = 4 };
  for (int32_t first = 0; first < count; first += SUMS) {
    const int32_t size = count - first < SUMS ? count - first : SUMS;
    const double *profiles[SUMS];
    double sums[SUMS] = {0};
    for (int32_t i = 0; i < SUMS; i++) {
      profiles[i] = gene_profile(by_gene, genes[first + (i < size ? i : 0)]);
      prefetch_ahead(by_gene, genes, first + i, count);
    }
    for (int32_t sample = 0; sample < by_gene->samples; sample++) {
#pragma GCC unroll 4
      for (int32_t i = 0; i < SUMS; i++) {
        sums[i] += isnan(profiles[i][sample]) ? 0 : vector[sample] * profiles[i][sample];
      }
    }
    for (int32_t i = 0; i < size; i++) {
      products[first + i] = sums[i];
    }
  }
}
