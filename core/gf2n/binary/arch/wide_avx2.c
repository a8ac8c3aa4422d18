#include "simd/arch/limb_pclmul.h"

#include "gf2n/binary/impl/wide.h"

const gf2n_wide_kernels gf2n_wide_kernels_avx2 = WIDE_KERNELS;
