/* Two words in one register. Lane 0 is the less significant, whatever the byte order. */
#ifndef GF2N_BLOCK_H
#define GF2N_BLOCK_H

#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"

/* Loosely aligned and aliased, so that any array of words is also an array of blocks. */
typedef uint64_t block __attribute__((vector_size(16), aligned(8), may_alias));

static ALWAYS_INLINE block block_of(uint64_t word)
{
    return (block){word, word};
}

/* Words `at` and `at` + 1 of an array of `words` words, in memory; zero past its end. */
static ALWAYS_INLINE block block_load(const uint64_t *in, size_t at, size_t words)
{
    return at + 1 < words ? *(const block *)(in + at) : (block){in[at], 0};
}

static ALWAYS_INLINE void block_store(uint64_t *out, size_t at, size_t words, block value)
{
    if (at + 1 < words)
        *(block *)(out + at) = value;
    else
        out[at] = value[0];
}

/* The same as block_load, but from whole blocks, which may then stay in registers. */
static ALWAYS_INLINE block block_at(const block *in, size_t at, size_t words)
{
    const block first = in[at >> 1];
    if (at + 1 >= words)
        return at & 1 ? (block){first[1], 0} : (block){first[0], 0};
    return at & 1 ? (block){first[1], in[(at >> 1) + 1][0]} : first;
}

/* The two halves of value·x^64. */
static ALWAYS_INLINE block block_raised_low(block value)
{
    return (block){0, value[0]};
}

static ALWAYS_INLINE block block_raised_high(block value)
{
    return (block){value[1], 0};
}

#endif
