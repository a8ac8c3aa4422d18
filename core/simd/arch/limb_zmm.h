/* simd/limb.h for four products, one in each quarter of a 512-bit register, by VPCLMULQDQ. */
#ifndef SIMD_ARCH_LIMB_ZMM_H
#define SIMD_ARCH_LIMB_ZMM_H

#include "simd/arch/zmm.h"

#define LIMB_IS_DEFINED
#define LIMB_PRODUCTS 4
#define LIMB_INLINING ALWAYS_INLINE

typedef zmm limb;

static ALWAYS_INLINE limb limb_zero(void)
{
    return zmm_zero();
}

static ALWAYS_INLINE limb limb_xor(limb a, limb b)
{
    return zmm_xor(a, b);
}

static ALWAYS_INLINE limb limb_straddle(limb below, limb above)
{
    return _mm512_alignr_epi8(above, below, 8);
}

/* A blend, since on Intel's cores shuffles and multiplications take turns on one port. */
static ALWAYS_INLINE limb limb_fold(limb a, limb b)
{
    return limb_xor(_mm512_mask_blend_epi64(0xaa, a, b), limb_straddle(a, b));
}

static ALWAYS_INLINE limb limb_mul_lows(limb a, limb b)
{
    return _mm512_clmulepi64_epi128(a, b, 0x00);
}

static ALWAYS_INLINE limb limb_mul_highs(limb a, limb b)
{
    return _mm512_clmulepi64_epi128(a, b, 0x11);
}

static ALWAYS_INLINE limb limb_mul_across(limb a, limb b)
{
    return _mm512_clmulepi64_epi128(a, b, 0x01);
}

/* With 32 registers the compiler's own order does as well. */
static ALWAYS_INLINE limb limb_in_order(limb a)
{
    return a;
}

#include "simd/limb.h"

#endif
