/*
 * Requires: gf2n/binary/clmul.h.
 * Provides: products and squares of limbs, which unroll wherever `words` is a constant.
 */
#ifndef GF2N_BINARY_IMPL_LIMBS_H
#define GF2N_BINARY_IMPL_LIMBS_H

#include "gf2n/binary/clmul.h"
#include "gf2n/binary/kernels.h"

/* Karatsuba's three products for a pair of limbs. They are summed before they are merged. */
typedef struct {
    limb low, middle, high;
} karatsuba_terms;

/* `folded` holds the sum of a's words and the sum of b's. */
static ALWAYS_INLINE karatsuba_terms terms_product(limb a, limb b, limb folded)
{
    return (karatsuba_terms){clmul_low(a, b), clmul_low(folded, limb_splat(folded[1])),
                             clmul_high(a, b)};
}

static ALWAYS_INLINE karatsuba_terms terms_sum(karatsuba_terms a, karatsuba_terms b)
{
    return (karatsuba_terms){a.low ^ b.low, a.middle ^ b.middle, a.high ^ b.high};
}

/*
 * wide = a·b by Karatsuba's method on all the limbs at once. With D(i) = a_i·b_i, column k of the
 * product is
 *
 *     Σ (a_i + a_j)(b_i + b_j) over i < j with i + j = k,  plus  Σ D(i) over k − count < i ≤ k
 *
 * The second sum changes by one D a column. Three limbs take six products in this way, not nine.
 */
static ALWAYS_INLINE void multiply(limb *wide, const limb *a, const limb *b, size_t words)
{
    const size_t count = (words + 1) >> 1;
    limb folded[UNROLLED_WORDS / 2], carry = {0, 0};
    karatsuba_terms diagonal[UNROLLED_WORDS / 2], diagonal_sum = {carry, carry, carry};

    UNROLL
    for (size_t k = 0; k < 2 * count - 1; k++) {
        if (k < count) {
            folded[k] = (limb){a[k][0], b[k][0]} ^ (limb) { a[k][1], b[k][1] };
            diagonal[k] = terms_product(a[k], b[k], folded[k]);
        }
        karatsuba_terms column = diagonal_sum =
            terms_sum(diagonal_sum, diagonal[k < count ? k : k - count]);
        UNROLL
        for (size_t i = 0; i < count; i++) {
            const size_t j = k - i;
            if (2 * i < k && j < count)
                column = terms_sum(column,
                                   terms_product(a[i] ^ a[j], b[i] ^ b[j], folded[i] ^ folded[j]));
        }
        const limb middle = column.middle ^ column.low ^ column.high;
        wide[k] = carry ^ column.low ^ limb_shift_up(middle);
        carry = column.high ^ limb_shift_down(middle);
    }
    if (words == 1)
        wide[0] = clmul_low(a[0], b[0]);
    if (!(words & 1))
        wide[words - 1] = carry;
}

static ALWAYS_INLINE void load_limbs(limb *out, const uint64_t *in, size_t words)
{
    UNROLL
    for (size_t at = 0; at < words; at += 2)
        out[at >> 1] = limb_load(in, at, words);
}

static ALWAYS_INLINE void multiply_words(limb *wide, const uint64_t *a, const uint64_t *b,
                                         size_t words)
{
    limb a_limbs[UNROLLED_WORDS / 2], b_limbs[UNROLLED_WORDS / 2];
    load_limbs(a_limbs, a, words);
    load_limbs(b_limbs, b, words);
    multiply(wide, a_limbs, b_limbs, words);
}

static ALWAYS_INLINE void square_words(limb *wide, const uint64_t *a, size_t words)
{
    for (size_t at = 0; at < words; at += 2) {
        const limb pair = limb_load(a, at, words);
        wide[at] = square_low(pair);
        if (at + 1 < words)
            wide[at + 1] = square_high(pair);
    }
}

/* One limb of a long operand times a factor of one or two words. `carry` links the limbs. */
static ALWAYS_INLINE limb mul_short(limb in, const uint64_t *factor, size_t factor_words,
                                    limb *carry)
{
    limb middle = clmul_high(in, limb_splat(factor[0])), high = {0, 0};
    if (factor_words == 2) {
        middle ^= clmul_low(in, limb_splat(factor[1]));
        high = clmul_high(in, limb_splat(factor[1]));
    }
    const limb out = *carry ^ clmul_low(in, limb_splat(factor[0])) ^ limb_shift_up(middle);
    *carry = high ^ limb_shift_down(middle);
    return out;
}

#endif
