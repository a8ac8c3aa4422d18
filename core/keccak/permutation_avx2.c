#include "base/vec_avx2.h"
#include "keccak/scalar_body.h"

static ALWAYS_INLINE vec rotate_pair(vec a, int low_bits, int high_bits)
{
    if (low_bits == 1 && high_bits == 1)
        return vec_or(_mm256_add_epi64(a, a), _mm256_srli_epi64(a, 63));
    const vec left = _mm256_set_epi64x(high_bits, low_bits, high_bits, low_bits);
    const vec right =
        _mm256_set_epi64x(64 - high_bits, 64 - low_bits, 64 - high_bits, 64 - low_bits);
    return vec_or(_mm256_sllv_epi64(a, left), _mm256_srlv_epi64(a, right));
}

#include "keccak/paired_body.h"

const keccak_kernels keccak_avx2 = {scalar_permute, paired_permute};
