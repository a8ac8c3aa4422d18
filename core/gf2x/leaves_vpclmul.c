/* Two independent products side by side, one in each half of a register. */
#include "base/vec_avx2.h"

#define LIMB_LANES 2
#define SMALL_LEAF ALWAYS_INLINE

typedef vec limb;

static ALWAYS_INLINE limb limb_load(const uint8_t *first, const uint8_t *second)
{
    return vec_load_halves(first, second);
}

static ALWAYS_INLINE void limb_store(uint8_t *first, uint8_t *second, limb a)
{
    _mm_storeu_si128((__m128i *)first, _mm256_castsi256_si128(a));
    _mm_storeu_si128((__m128i *)second, _mm256_extracti128_si256(a, 1));
}

static ALWAYS_INLINE limb limb_xor(limb a, limb b)
{
    return vec_xor(a, b);
}

static ALWAYS_INLINE void product_of_1(limb *restrict out, const limb *restrict a,
                                       const limb *restrict b)
{
    const limb low = _mm256_clmulepi64_epi128(*a, *b, 0x00);
    const limb high = _mm256_clmulepi64_epi128(*a, *b, 0x11);
    const limb sums = limb_xor(_mm256_unpacklo_epi64(*a, *b), _mm256_unpackhi_epi64(*a, *b));
    const limb middle = limb_xor(_mm256_clmulepi64_epi128(sums, sums, 0x01), limb_xor(low, high));
    out[0] = limb_xor(low, _mm256_slli_si256(middle, 8));
    out[1] = limb_xor(high, _mm256_srli_si256(middle, 8));
}

#include "gf2x/leaves_body.h"

const gf2x_leaf gf2x_leaves_vpclmul[] = LEAF_KERNELS;
