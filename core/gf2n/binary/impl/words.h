/*
 * Requires: simd/limb.h, on a little-endian machine.
 * Provides: `word_vector`, which is a limb with C's operators on its words, and moves among them.
 * Each pair of words is one product's limb.
 */
#ifndef GF2N_BINARY_IMPL_WORDS_H
#define GF2N_BINARY_IMPL_WORDS_H

#include <stddef.h>

#include "simd/limb.h"

#define LANES ((size_t)2 * LIMB_PRODUCTS)

typedef uint64_t word_vector __attribute__((vector_size(sizeof(limb))));
typedef uint64_t stored_words __attribute__((vector_size(sizeof(limb)), aligned(1), may_alias));

typedef union {
    word_vector words;
    limb as_limb;
} limb_words;

#define DEFINE_PRODUCT(name)                                                     \
    static ALWAYS_INLINE word_vector name(word_vector a, word_vector b)          \
    {                                                                            \
        const limb_words x = {a}, y = {b};                                       \
        return (limb_words){.as_limb = limb_##name(x.as_limb, y.as_limb)}.words; \
    }

DEFINE_PRODUCT(mul_lows)
DEFINE_PRODUCT(mul_highs)
DEFINE_PRODUCT(mul_across)

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (word_vector){__VA_ARGS__})
#endif

#if LIMB_PRODUCTS == 2
#define EACH_PAIR(low, high) ((word_vector){low, high, low, high})
#define LOWS(a, b) SHUFFLE(a, b, 0, 4, 2, 6)
#define HIGHS(a, b) SHUFFLE(a, b, 1, 5, 3, 7)
#define ONE_WORD_UP(below, a) SHUFFLE(below, a, 3, 4, 5, 6)
#define SUM_OF_PAIRS(a) ((a) ^ SHUFFLE(a, a, 2, 3, 0, 1))
#else
#define EACH_PAIR(low, high) ((word_vector){low, high})
#define LOWS(a, b) SHUFFLE(a, b, 0, 2)
#define HIGHS(a, b) SHUFFLE(a, b, 1, 3)
#define ONE_WORD_UP(below, a) SHUFFLE(below, a, 1, 2)
#define SUM_OF_PAIRS(a) (a)
#endif

static ALWAYS_INLINE word_vector splat(uint64_t word)
{
    return EACH_PAIR(word, word);
}

/* The first `count` words if they are fewer than LANES, and then zeros. `count` is not zero. */
static ALWAYS_INLINE word_vector load_words(const uint64_t *in, size_t count)
{
    if (count >= LANES)
        return *(const stored_words *)in;
#if LIMB_PRODUCTS == 2
    return (word_vector){in[0], count > 1 ? in[1] : 0, count > 2 ? in[2] : 0, 0};
#else
    return (word_vector){in[0], 0};
#endif
}

static ALWAYS_INLINE void store_words(uint64_t *out, size_t count, word_vector value)
{
    if (count >= LANES) {
        *(stored_words *)out = value;
        return;
    }
    UNROLL
    for (size_t i = 0; i < LANES - 1; i++) {
        if (i < count)
            out[i] = value[i];
    }
}

#endif
