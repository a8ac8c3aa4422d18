#include "keccak/scalar_body.h"

const keccak_kernels keccak_avx2 = {.permute = scalar_permute};
