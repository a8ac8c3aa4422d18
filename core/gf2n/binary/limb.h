/*
 * The limb of the unrolled kernels, 128 bits of a polynomial over GF(2). Unlike the opaque limb of
 * simd/limb.h it is a vector of two words on every CPU, since reductions shift and pick single
 * words. Word 0 is the less significant.
 */
#ifndef GF2N_BINARY_LIMB_H
#define GF2N_BINARY_LIMB_H

#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"

/* Loosely aligned and aliased, so that any array of words is also an array of limbs. */
typedef uint64_t limb __attribute__((vector_size(16), aligned(8), may_alias));

/* The word in both halves. */
static ALWAYS_INLINE limb limb_splat(uint64_t word)
{
    return (limb){word, word};
}

/* Words `at` and `at` + 1 of an array of `words` words, in memory; zero past its end. */
static ALWAYS_INLINE limb limb_load(const uint64_t *in, size_t at, size_t words)
{
    return at + 1 < words ? *(const limb *)(in + at) : (limb){in[at], 0};
}

static ALWAYS_INLINE void limb_store(uint64_t *out, size_t at, size_t words, limb value)
{
    if (at + 1 < words)
        *(limb *)(out + at) = value;
    else
        out[at] = value[0];
}

/* The same as limb_load, but from whole limbs, which may then stay in registers. */
static ALWAYS_INLINE limb limb_at(const limb *in, size_t at, size_t words)
{
    const limb first = in[at >> 1];
    if (at + 1 >= words)
        return at & 1 ? (limb){first[1], 0} : (limb){first[0], 0};
    return at & 1 ? (limb){first[1], in[(at >> 1) + 1][0]} : first;
}

/* value·x^64 = limb_shift_up(value) + limb_shift_down(value)·x^128 */
static ALWAYS_INLINE limb limb_shift_up(limb value)
{
    return (limb){0, value[0]};
}

static ALWAYS_INLINE limb limb_shift_down(limb value)
{
    return (limb){value[1], 0};
}

#endif
