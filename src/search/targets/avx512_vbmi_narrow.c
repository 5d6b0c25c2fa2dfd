#include "../../common/isa.h"

#if ISA_HAS_AVX
#define LANES_AVX512
#define LANES_VBMI
#define LANE_BITS 8
#define KERNEL_NAME kernel_avx512_vbmi_narrow
#include "../kernel.h"
#endif
