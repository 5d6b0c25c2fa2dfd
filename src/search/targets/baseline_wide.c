#define LANE_BITS 16
#define KERNEL_NAME kernel_baseline_wide
#include "../kernel.h"
