// The builds of kernel.h, one per file in targets/.
#ifndef TEMPOGRN_SEARCH_KERNELS_H
#define TEMPOGRN_SEARCH_KERNELS_H

#include "scan.h"

extern const scan_kernel kernel_baseline_narrow, kernel_baseline_wide;
extern const scan_kernel kernel_neon_narrow, kernel_neon_wide;
extern const scan_kernel kernel_avx2_narrow, kernel_avx2_wide;
extern const scan_kernel kernel_avx512_narrow, kernel_avx512_wide, kernel_avx512_vbmi_narrow;

#endif
