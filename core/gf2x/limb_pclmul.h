/* A limb in a 128-bit register, multiplied by PCLMULQDQ. */
#ifndef GF2X_LIMB_PCLMUL_H
#define GF2X_LIMB_PCLMUL_H

#include <stdint.h>

#include "base/compiler.h"
#include "base/x86.h"

#define LIMB_LANES 1
#define SMALL_LEAF ALWAYS_INLINE

typedef __m128i limb;

static ALWAYS_INLINE limb limb_load(const uint8_t *first, const uint8_t *second)
{
    (void)second;
    return _mm_loadu_si128((const __m128i *)first);
}

static ALWAYS_INLINE void limb_store(uint8_t *first, const uint8_t *second, limb a)
{
    (void)second;
    _mm_storeu_si128((__m128i *)first, a);
}

static ALWAYS_INLINE limb limb_xor(limb a, limb b)
{
    return _mm_xor_si128(a, b);
}

static ALWAYS_INLINE void product_of_1(limb *restrict out, const limb *restrict a,
                                       const limb *restrict b)
{
    const limb low = _mm_clmulepi64_si128(*a, *b, 0x00), high = _mm_clmulepi64_si128(*a, *b, 0x11);
    const limb sums = limb_xor(_mm_unpacklo_epi64(*a, *b), _mm_unpackhi_epi64(*a, *b));
    const limb middle = limb_xor(_mm_clmulepi64_si128(sums, sums, 0x01), limb_xor(low, high));
    out[0] = limb_xor(low, _mm_slli_si128(middle, 8));
    out[1] = limb_xor(high, _mm_srli_si128(middle, 8));
}

#endif
