#include "gf2n/binary/arch/clmul_portable.h"

#include "gf2n/binary/impl/kernels.h"

const gf2n_binary_kernels gf2n_binary_kernels_portable = BINARY_KERNELS(false);
