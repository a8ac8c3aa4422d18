/*
 * Vectors of 64 bytes, on AVX-512 with VBMI.
 *
 * Every mask register here holds a public value. A compiler may fold a mask into a load or a store,
 * whose time can then depend on it, so secrets select by AND or by a lookup in a register instead.
 */
#ifndef SIMD_ARCH_ZMM_H
#define SIMD_ARCH_ZMM_H

#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"
#include "simd/arch/x86.h"

typedef __m512i zmm;

#define ZMM_BYTES ((size_t)64)
#define ZMM_WORDS 8

/* At any alignment. */
static ALWAYS_INLINE zmm zmm_load(const void *in)
{
    return _mm512_loadu_si512(in);
}

static ALWAYS_INLINE void zmm_store(void *out, zmm a)
{
    _mm512_storeu_si512(out, a);
}

static ALWAYS_INLINE zmm zmm_from_halves(__m256i low, __m256i high)
{
    return _mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
}

static ALWAYS_INLINE __m256i zmm_low_half(zmm a)
{
    return _mm512_castsi512_si256(a);
}

static ALWAYS_INLINE __m256i zmm_high_half(zmm a)
{
    return _mm512_extracti64x4_epi64(a, 1);
}

static ALWAYS_INLINE zmm zmm_zero(void)
{
    return _mm512_setzero_si512();
}

static ALWAYS_INLINE zmm zmm_splat8(uint8_t value)
{
    return _mm512_set1_epi8((char)value);
}

static ALWAYS_INLINE zmm zmm_splat64(uint64_t word)
{
    return _mm512_set1_epi64((long long)word);
}

/* Byte i is i. */
static ALWAYS_INLINE zmm zmm_lane_numbers(void)
{
#define WORD(i) (long long)(UINT64_C(0x0706050403020100) + UINT64_C(0x0808080808080808) * (i))
    return _mm512_set_epi64(WORD(7), WORD(6), WORD(5), WORD(4), WORD(3), WORD(2), WORD(1), WORD(0));
#undef WORD
}

static ALWAYS_INLINE zmm zmm_xor(zmm a, zmm b)
{
    return _mm512_xor_si512(a, b);
}

static ALWAYS_INLINE zmm zmm_and(zmm a, zmm b)
{
    return _mm512_and_si512(a, b);
}

static ALWAYS_INLINE zmm zmm_or(zmm a, zmm b)
{
    return _mm512_or_si512(a, b);
}

/*
 * An expression in three vectors, as one instruction. Its truth table is its value at the three
 * constants. MemorySanitizer reports any secret that enters that instruction, so it gets the plain
 * expression.
 */
#ifdef HQC_CT_MSAN
#define ZMM_TERNARY(expression, a, b, c) expression(a, b, c)
#else
#define ZMM_TERNARY(expression, a, b, c) \
    _mm512_ternarylogic_epi64(a, b, c, expression(0xf0, 0xcc, 0xaa))
#endif
#define XOR3(a, b, c) ((a) ^ (b) ^ (c))
#define XOR_ANDNOT(a, b, c) ((a) ^ (~(b) & (c)))

static ALWAYS_INLINE zmm zmm_xor3(zmm a, zmm b, zmm c)
{
    return ZMM_TERNARY(XOR3, a, b, c);
}

static ALWAYS_INLINE zmm zmm_xor_andnot(zmm a, zmm b, zmm c)
{
    return ZMM_TERNARY(XOR_ANDNOT, a, b, c);
}

#endif
