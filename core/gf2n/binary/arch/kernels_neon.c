#include "gf2n/binary/arch/clmul_neon.h"

#include "gf2n/binary/impl/kernels.h"

const gf2n_binary_kernels gf2n_binary_kernels_neon = BINARY_KERNELS(true);
