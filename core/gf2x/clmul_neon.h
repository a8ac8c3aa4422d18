/* The carry-less product of the low words of two registers, or of their high words, by PMULL. */
#ifndef GF2X_CLMUL_NEON_H
#define GF2X_CLMUL_NEON_H

#include <arm_neon.h>

#include "base/compiler.h"

static ALWAYS_INLINE uint64x2_t pmull_lows(uint64x2_t a, uint64x2_t b)
{
    return vreinterpretq_u64_p128(vmull_p64(vgetq_lane_u64(a, 0), vgetq_lane_u64(b, 0)));
}

static ALWAYS_INLINE uint64x2_t pmull_highs(uint64x2_t a, uint64x2_t b)
{
    return vreinterpretq_u64_p128(
        vmull_high_p64(vreinterpretq_p64_u64(a), vreinterpretq_p64_u64(b)));
}

#endif
