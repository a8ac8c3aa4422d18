#include "simd/arch/limb_vpclmul.h"

#include "gf2n/binary/impl/wide.h"

const gf2n_wide_kernels gf2n_wide_kernels_vpclmul = WIDE_KERNELS;
