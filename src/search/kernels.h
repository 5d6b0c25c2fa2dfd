// The builds of kernel.h, one per file in targets/, and what they share with the scan.
#ifndef TEMPOGRN_SEARCH_KERNELS_H
#define TEMPOGRN_SEARCH_KERNELS_H

#include "scan.h"

extern const scan_kernel kernel_baseline_narrow, kernel_baseline_wide;
extern const scan_kernel kernel_neon_narrow, kernel_neon_wide;
extern const scan_kernel kernel_avx2_narrow, kernel_avx2_wide;
extern const scan_kernel kernel_avx512_narrow, kernel_avx512_wide;

// Vectors set aside for the lanes' thresholds: see lane_bars in kernel_sift.h.
enum { BAR_VECTORS = 8 };

// Keeps a tile's pair counts near the processor. It fixes the order of the sets, so it may not
// depend on the instruction set; and it is a multiple of the widest vector.
ALWAYS_INLINE int32_t tile_side(const int32_t levels) {
  return levels == 2 ? 128 : 64;
}

// The first b that can follow the current prefix in the current tile, and the first c after a b.
ALWAYS_INLINE int32_t first_b(const scan *state) {
  const int32_t after_prefix =
      state->plan->size > 2 ? state->members[state->plan->size - 3] + 1 : 0;
  return after_prefix > state->b_first ? after_prefix : state->b_first;
}

ALWAYS_INLINE int32_t first_c(const scan *state, const int32_t b) {
  return b < state->c_first ? state->c_first : b + 1;
}

#endif
