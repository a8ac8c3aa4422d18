#include "gf2n/binary/arch/clmul_avx2.h"

#include "gf2n/field/impl/kernels.h"

const gf2n_field_kernels gf2n_field_kernels_avx2 = FIELD_KERNELS;
