#include "simd/arch/limb_neon.h"

#include "gf2n/binary/impl/wide.h"

const gf2n_wide_kernels gf2n_wide_kernels_neon = WIDE_KERNELS;
