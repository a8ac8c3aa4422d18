/* The products of binary/clmul.h in plain C. */
#ifndef GF2N_BINARY_ARCH_CLMUL_PORTABLE_H
#define GF2N_BINARY_ARCH_CLMUL_PORTABLE_H

#include "gf2n/binary/limb.h"
#include "simd/clmul.h"

/* Some sixty instructions, so the unrolled products call it. */
static NEVER_INLINE gf2x_wide clmul_words(uint64_t a, uint64_t b)
{
    return gf2x_clmul(a, b);
}

static ALWAYS_INLINE limb clmul_low(limb a, limb b)
{
    const gf2x_wide product = clmul_words(a[0], b[0]);
    return (limb){product.low, product.high};
}

static ALWAYS_INLINE limb clmul_high(limb a, limb b)
{
    return clmul_low(limb_splat(a[1]), limb_splat(b[1]));
}

/* Squaring puts a zero after each bit. */
static ALWAYS_INLINE limb square_low(limb a)
{
    limb halves = {a[0] & UINT32_MAX, a[0] >> 32};
    halves = (halves | halves << 16) & limb_splat(0x0000ffff0000ffff);
    halves = (halves | halves << 8) & limb_splat(0x00ff00ff00ff00ff);
    halves = (halves | halves << 4) & limb_splat(0x0f0f0f0f0f0f0f0f);
    halves = (halves | halves << 2) & limb_splat(0x3333333333333333);
    return (halves | halves << 1) & limb_splat(0x5555555555555555);
}

static ALWAYS_INLINE limb square_high(limb a)
{
    return square_low(limb_splat(a[1]));
}

#endif
