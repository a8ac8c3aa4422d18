/*
 * Requires: gf2n/binary/impl/words.h.
 * Provides: schoolbook(), as in gf2n/binary/wide.h.
 *
 * Column k of the product is the 128-bit sum of a[i]·b[k − i]. The even columns lie end to end, and
 * so do the odd ones, a word higher. Each vector of the result is thus summed in two registers.
 */
#ifndef GF2N_BINARY_IMPL_SCHOOLBOOK_H
#define GF2N_BINARY_IMPL_SCHOOLBOOK_H

#include "base/bytes.h"
#include "gf2n/binary/impl/words.h"
#include "gf2n/binary/wide.h"

/* The columns Σ a[lane − j]·b[j], over j < terms. `odd` carries over from the vector before. */
static ALWAYS_INLINE word_vector columns(word_vector *odd, const uint64_t *a, const uint64_t *b,
                                         size_t terms)
{
    const word_vector below = *odd;
    word_vector evens = {0}, odds = {0};
    for (size_t j = 0; j < terms; j++) {
        const word_vector many = load_words(a - j, LANES), one = splat(b[j]);
        evens ^= mul_lows(many, one);
        odds ^= mul_highs(many, one);
    }
    *odd = odds;
    return evens ^ ONE_WORD_UP(below, odds);
}

static ALWAYS_INLINE void times_word(uint64_t *out, const uint64_t *in, size_t words, uint64_t word)
{
    word_vector odd = {0};
    size_t k = 0;

    for (; k + LANES <= words; k += LANES)
        store_words(out + k, LANES, columns(&odd, in + k, &word, 1));
    const word_vector rest = k < words ? load_words(in + k, words - k) : splat(0);
    store_words(out + k, words + 1 - k,
                mul_lows(rest, splat(word)) ^ ONE_WORD_UP(odd, mul_highs(rest, splat(word))));
}

/* Vectors are loaded from the longer operand, but near its ends from a padded copy of the other. */
static void schoolbook(uint64_t *out, const uint64_t *longer, size_t long_words,
                       const uint64_t *shorter, size_t short_words, uint64_t *scratch)
{
    if (short_words == 1) {
        times_word(out, longer, long_words, *shorter);
        return;
    }
    const size_t total = long_words + short_words;
    uint64_t *padded = scratch + SCHOOLBOOK_PADDING;
    word_vector odd = {0};

    store_words(padded - LANES, LANES, odd);
    store_words(padded + short_words, LANES, odd);
    for (size_t i = 0; i < short_words; i += LANES)
        store_words(padded + i, LANES, load_words(shorter + i, short_words - i));

    for (size_t k = 0; k < total; k += LANES) {
        if (k + 1 >= short_words) {
            for (; k + LANES <= long_words; k += LANES)
                store_words(out + k, LANES, columns(&odd, longer + k, shorter, short_words));
        }
        const size_t first = max_size(k + 1, short_words) - short_words;
        const size_t end = min_size(k + LANES, long_words);
        store_words(out + k, total - k,
                    columns(&odd, padded + (k - first), longer + first, end - first));
    }
}

#endif
