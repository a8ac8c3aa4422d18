/* Strings of bits in words, lowest first. Positions are public; the bits may be secret. */
#ifndef GF2N_SUPPORT_BITS_H
#define GF2N_SUPPORT_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/ct.h"

typedef uint64_t word_pair __attribute__((vector_size(16)));

static inline size_t words_for(size_t bits)
{
    return (bits + 63) >> 6;
}

/* The bits of its last word that a string of this length uses. */
static inline uint64_t last_word_mask(size_t bits)
{
    return UINT64_MAX >> (-bits & 63);
}

/* The position of the highest set bit of a public number that is not zero. */
static inline unsigned top_bit(uint64_t number)
{
    return 63 - (unsigned)__builtin_clzll(number);
}

static inline bool are_disjoint(const void *a, size_t a_bytes, const void *b, size_t b_bytes)
{
    return (uintptr_t)a + a_bytes <= (uintptr_t)b || (uintptr_t)b + b_bytes <= (uintptr_t)a;
}

static inline bool same_or_disjoint(const void *a, size_t a_bytes, const void *b, size_t b_bytes)
{
    return a == b || are_disjoint(a, a_bytes, b, b_bytes);
}

static inline uint64_t parity(uint64_t word)
{
    for (unsigned half = 32; half > 0; half >>= 1)
        word ^= word >> half;
    return word & 1;
}

static inline void words_clear(uint64_t *out, size_t words)
{
    memset(out, 0, words * sizeof *out);
}

static inline void words_copy(uint64_t *out, const uint64_t *in, size_t words)
{
    memmove(out, in, words * sizeof *out);
}

static inline void words_add(uint64_t *out, const uint64_t *in, size_t words)
{
    for (size_t i = 0; i < words; i++)
        out[i] ^= in[i];
}

static inline void words_add_if(uint64_t *out, uint64_t mask, const uint64_t *in, size_t words)
{
    for (size_t i = 0; i < words; i++)
        out[i] ^= in[i] & mask;
}

static inline void words_keep_if(uint64_t *out, uint64_t mask, size_t words)
{
    for (size_t i = 0; i < words; i++)
        out[i] &= mask;
}

static inline void words_swap_if(uint64_t *a, uint64_t *b, uint64_t mask, size_t words)
{
    for (size_t i = 0; i < words; i++) {
        const uint64_t difference = (a[i] ^ b[i]) & mask;
        a[i] ^= difference;
        b[i] ^= difference;
    }
}

/* The parity of the bits that both have set. */
static inline uint64_t words_dot(const uint64_t *a, const uint64_t *b, size_t words)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < words; i++)
        sum = ct_barrier(sum ^ (a[i] & b[i])); /* so few words are slower in vectors */
    return parity(sum);
}

static inline uint64_t words_mask_zero(const uint64_t *a, size_t words)
{
    uint64_t any = 0;
    for (size_t i = 0; i < words; i++)
        any |= a[i];
    return ~ct_mask_nonzero(any);
}

static inline uint64_t words_mask_equal(const uint64_t *a, const uint64_t *b, size_t words)
{
    uint64_t difference = 0;
    for (size_t i = 0; i < words; i++)
        difference |= a[i] ^ b[i];
    return ~ct_mask_nonzero(difference);
}

static inline uint64_t bit_at(const uint64_t *in, size_t at)
{
    return in[at >> 6] >> (at & 63) & 1;
}

static inline void bit_flip(uint64_t *out, size_t at)
{
    out[at >> 6] ^= UINT64_C(1) << (at & 63);
}

/* Reads 1 to 64 bits, and touches no word that holds none of them. */
static inline uint64_t bits_peek(const uint64_t *in, size_t at, size_t count)
{
    const size_t shift = at & 63;
    uint64_t value = in[at >> 6] >> shift;
    if (shift + count > 64)
        value |= in[(at >> 6) + 1] << (-shift & 63);
    return value & last_word_mask(count);
}

/* Adds a value of 1 to 64 bits, likewise. */
static inline void bits_poke(uint64_t *out, size_t at, uint64_t value, size_t count)
{
    const size_t shift = at & 63;
    out[at >> 6] ^= value << shift;
    if (shift + count > 64)
        out[(at >> 6) + 1] ^= value >> (-shift & 63);
}

/* Adds `count` bits of `in`, starting at `from`, to those of `out` that start at `to`. */
void gf2n_bits_add(uint64_t *out, size_t to, const uint64_t *in, size_t from, size_t count);

/* Fills words_for(count) words with the `count` bits that start at `from`. */
static inline void bits_extract(uint64_t *out, const uint64_t *in, size_t from, size_t count)
{
    if (count <= 64) {
        out[0] = bits_peek(in, from, count);
        return;
    }
    words_clear(out, words_for(count));
    gf2n_bits_add(out, 0, in, from, count);
}

/* Whether a < b as numbers. */
uint64_t gf2n_words_mask_less(const uint64_t *a, const uint64_t *b, size_t words);

/* One more than the position of the highest set bit; 0 for zero. */
size_t gf2n_bits_length_vartime(const uint64_t *a, size_t words);

/* Draws words_for(count) words from SplitMix64, lowest first, and keeps `count` bits. */
void gf2n_bits_draw(uint64_t *out, size_t count, uint64_t *state);

#endif
