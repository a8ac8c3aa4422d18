#include "gf2n/binary/arch/clmul_avx2.h"

#include "gf2n/binary/impl/kernels.h"

const gf2n_binary_kernels gf2n_binary_kernels_avx2 = BINARY_KERNELS(true);
