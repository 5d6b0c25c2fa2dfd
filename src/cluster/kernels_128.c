#define VECTOR_BYTES 16
#define TARGET
#include "kernels_body.h"

const cluster_kernels CLUSTER_KERNELS_128 = {try_centres, find_rivals, add_distances};
