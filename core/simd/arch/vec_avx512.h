/*
 * simd/vec.h on AVX-512VL, still at 256 bits. It is AVX2's type and all but a few of its
 * operations: the compiler itself merges their logic into ternary instructions, and uses all 32
 * registers.
 */
#ifndef SIMD_ARCH_VEC_AVX512_H
#define SIMD_ARCH_VEC_AVX512_H

#include "simd/arch/vec_avx2.h"

/*
 * Without the barrier, clang keeps a comparison's result in a mask register, and turns an AND with
 * it into a masked load. Which bytes are read, and perhaps how soon, then depends on a secret.
 */
#define vec_equal8(a, b) X86_BARRIER(vec_equal8(a, b))
#define vec_equal16(a, b) X86_BARRIER(vec_equal16(a, b))

/* A shift by whole 32-bit lanes crosses the halves in one instruction, where AVX2 takes two. */
static ALWAYS_INLINE vec avx512_shift_in_lanes(vec below, vec a, size_t lanes)
{
    /* clang-format off */
#define BY(count) case count: return _mm256_alignr_epi32(a, below, 8 - (count))
    switch (lanes) {
        BY(1); BY(2); BY(3); BY(4); BY(5); BY(6); BY(7);
    default:
        return lanes == 0 ? a : below;
    }
#undef BY
    /* clang-format on */
}

/* Unlike AVX2's exchange of halves, this can also read the upper 16 registers. */
static ALWAYS_INLINE vec avx512_shift_in(vec below, vec a, size_t bytes)
{
    if (bytes % 4 == 0)
        return avx512_shift_in_lanes(below, a, bytes / 4);
    const vec straddle = avx512_shift_in_lanes(below, a, 4);
    return bytes < 16 ? vec_shift_in_halves(straddle, a, bytes)
                      : vec_shift_in_halves(below, straddle, bytes - 16);
}
#define vec_shift_in avx512_shift_in

static ALWAYS_INLINE vec avx512_rotate64(vec a, const int bits[4])
{
    return _mm256_rolv_epi64(a, _mm256_set_epi64x(bits[3], bits[2], bits[1], bits[0]));
}
#define vec_rotate64 avx512_rotate64

#endif
