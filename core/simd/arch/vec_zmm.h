/*
 * The part of simd/vec.h that Toom-Cook uses, on a vector of 64 bytes. What the contract says of
 * each half holds here of each quarter.
 */
#ifndef SIMD_ARCH_VEC_ZMM_H
#define SIMD_ARCH_VEC_ZMM_H

#include "simd/arch/shift_in.h"
#include "simd/arch/zmm.h"

#define VEC_IS_DEFINED
#define VEC_IS_ZMM
#define VEC_HAS_BYTE_SHUFFLES 1
#define VEC_HAS_WORD_SHUFFLES 0

typedef zmm vec;

static ALWAYS_INLINE vec vec_load(const void *in)
{
    return zmm_load(in);
}

static ALWAYS_INLINE void vec_store(void *out, vec a)
{
    zmm_store(out, a);
}

static ALWAYS_INLINE vec vec_zero(void)
{
    return zmm_zero();
}

static ALWAYS_INLINE vec vec_xor(vec a, vec b)
{
    return zmm_xor(a, b);
}

static ALWAYS_INLINE vec vec_and(vec a, vec b)
{
    return zmm_and(a, b);
}

static ALWAYS_INLINE vec vec_shift_in_halves(vec low, vec high, size_t bytes)
{
    RETURN_SHIFTED_IN(_mm512_alignr_epi8, low, high, bytes);
}

static ALWAYS_INLINE vec vec_shift_in(vec below, vec a, size_t bytes)
{
    const vec from = _mm512_add_epi8(zmm_lane_numbers(), zmm_splat8((uint8_t)(ZMM_BYTES - bytes)));
    return _mm512_permutex2var_epi8(below, from, a);
}

static ALWAYS_INLINE vec vec_lookup(vec table, vec index)
{
    return _mm512_shuffle_epi8(table, index);
}

static ALWAYS_INLINE vec vec_load_table(const uint8_t table[16])
{
    return _mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)table));
}

#include "simd/vec.h"

#endif
