#include "../../common/isa.h"

#if ISA_HAS_AVX
#define LANES_AVX2
#define LANE_BITS 16
#define KERNEL_NAME kernel_avx2_wide
#include "../kernel.h"
#endif
