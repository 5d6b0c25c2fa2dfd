#define LANE_BITS 8
#define KERNEL_NAME kernel_baseline_narrow
#include "../kernel.h"
