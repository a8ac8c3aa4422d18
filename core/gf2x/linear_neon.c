#include "base/vec_neon.h"

#include "gf2x/divider_body.h"
#include "gf2x/linear_body.h"

const gf2x_linear_kernels gf2x_linear_neon = LINEAR_KERNELS;
