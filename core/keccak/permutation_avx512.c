#include "base/vec_avx512.h"

static ALWAYS_INLINE vec rotate_pair(vec a, int low_bits, int high_bits)
{
    return _mm256_rolv_epi64(a, _mm256_set_epi64x(high_bits, low_bits, high_bits, low_bits));
}

#include "keccak/paired_body.h"

/* A round then takes half the instructions of the scalar code, so one state goes this way too. */
static void permute_alone(uint64_t state[KECCAK_LANES])
{
    paired_permute(state, state);
}

const keccak_kernels keccak_avx512 = {permute_alone, paired_permute};
