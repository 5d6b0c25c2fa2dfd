#include "../../common/isa.h"

#if ISA_HAS_NEON
#define LANES_NEON
#define LANE_BITS 16
#define KERNEL_NAME kernel_neon_wide
#include "../kernel.h"
#endif
