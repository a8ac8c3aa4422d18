/* The products of binary/clmul.h on PMULL. */
#ifndef GF2N_BINARY_ARCH_CLMUL_NEON_H
#define GF2N_BINARY_ARCH_CLMUL_NEON_H

#include "gf2n/binary/limb.h"
#include "simd/arch/clmul_neon.h"

static ALWAYS_INLINE limb clmul_low(limb a, limb b)
{
    return (limb)pmull_lows((uint64x2_t)a, (uint64x2_t)b);
}

static ALWAYS_INLINE limb clmul_high(limb a, limb b)
{
    return (limb)pmull_highs((uint64x2_t)a, (uint64x2_t)b);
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
