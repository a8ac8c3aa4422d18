/* Byte lookups and GF(2)-linear maps in vectors of 64 bytes. Any operand may be secret. */
#ifndef SIMD_ARCH_LOOKUP_ZMM_H
#define SIMD_ARCH_LOOKUP_ZMM_H

#include <stdbool.h>

#include "base/ct.h"
#include "simd/arch/zmm.h"

/*
 * MemorySanitizer reports a secret that enters VPERMB, VPACKUSWB or GF2P8AFFINEQB, so these two
 * carry its mark past them. In other builds they do nothing.
 */
static ALWAYS_INLINE bool zmm_unmark(zmm *a, zmm *b)
{
#ifdef HQC_CT_MSAN
    const bool is_secret =
        __msan_test_shadow(a, sizeof *a) >= 0 || __msan_test_shadow(b, sizeof *b) >= 0;
    __msan_unpoison(a, sizeof *a);
    __msan_unpoison(b, sizeof *b);
    return is_secret;
#else
    (void)a, (void)b;
    return false;
#endif
}

static ALWAYS_INLINE zmm zmm_mark(zmm a, bool is_secret)
{
    if (is_secret)
        CT_SECRET(&a, sizeof a);
    return a;
}

/* In each byte, byte index mod 64 of `table`. */
static ALWAYS_INLINE zmm zmm_lookup64(zmm table, zmm index)
{
    const bool is_secret = zmm_unmark(&table, &index);
    return zmm_mark(_mm512_permutexvar_epi8(index, table), is_secret);
}

/* In each byte, byte `index` of the word `table`, or zero for an index over 7. */
static ALWAYS_INLINE zmm zmm_lookup8(uint64_t table, zmm index)
{
    /* The sum is 120 to 127, which reads the table's second copy, or has the bit that gives 0. */
    return _mm512_shuffle_epi8(zmm_splat64(table), _mm512_adds_epu8(index, zmm_splat8(128 - 8)));
}

/* Bit i of an image is the parity of the byte AND byte 7 - i of the same word of `matrices`. */
static ALWAYS_INLINE zmm zmm_affine(zmm matrices, zmm bytes)
{
    const bool is_secret = zmm_unmark(&matrices, &bytes);
    return zmm_mark(_mm512_gf2p8affine_epi64_epi8(bytes, matrices, 0), is_secret);
}

#endif
