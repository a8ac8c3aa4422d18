#include "gf2n/binary/arch/clmul_portable.h"

#include "gf2n/field/impl/kernels.h"

const gf2n_field_kernels gf2n_field_kernels_portable = FIELD_KERNELS;
