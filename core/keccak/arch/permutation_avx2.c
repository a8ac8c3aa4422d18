#include "simd/arch/vec_avx2.h"

#include "keccak/impl/scalar.h"
#include "keccak/impl/vector.h"

const keccak_kernels keccak_avx2 = {.permute = single_permute, .permute_x2 = paired_permute};

/* One state goes in general registers, with BMI's ANDN and RORX. */
const keccak_kernels keccak_bmi = {.permute = scalar_permute, .permute_x2 = paired_permute};
