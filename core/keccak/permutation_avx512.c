#include "base/vec_avx512.h"

static ALWAYS_INLINE vec rotate_lanes(vec a, const int bits[4])
{
    return _mm256_rolv_epi64(a, _mm256_set_epi64x(bits[3], bits[2], bits[1], bits[0]));
}

#include "keccak/paired_body.h"

/* With rotates and ternary logic, single_body.h would save next to no instructions over this. */
static void permute_alone(const keccak_flow *flow, size_t blocks)
{
    paired_permute(flow, flow, blocks);
}

const keccak_kernels keccak_avx512 = {permute_alone, paired_permute};
