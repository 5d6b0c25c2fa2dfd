#define VECTOR_BYTES 32
#define TARGET TARGET_AVX2
#include "kernels_body.h"

const cluster_kernels CLUSTER_KERNELS_256 = {try_centres, find_rivals, add_distances};
