/* The products of binary/clmul.h on PCLMULQDQ. */
#ifndef GF2N_BINARY_ARCH_CLMUL_AVX2_H
#define GF2N_BINARY_ARCH_CLMUL_AVX2_H

#include "gf2n/binary/limb.h"
#include "simd/arch/x86.h"

static ALWAYS_INLINE limb clmul_low(limb a, limb b)
{
    return (limb)_mm_clmulepi64_si128((__m128i)a, (__m128i)b, 0x00);
}

static ALWAYS_INLINE limb clmul_high(limb a, limb b)
{
    return (limb)_mm_clmulepi64_si128((__m128i)a, (__m128i)b, 0x11);
}

static ALWAYS_INLINE limb square_low(limb a)
{
    return clmul_low(a, a);
}

static ALWAYS_INLINE limb square_high(limb a)
{
    return clmul_high(a, a);
}

#endif
