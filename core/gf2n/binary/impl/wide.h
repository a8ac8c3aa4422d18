/*
 * Requires: simd/limb.h, on a little-endian machine.
 * Provides: WIDE_KERNELS, the initialiser of a gf2n_wide_kernels.
 *
 * Arrays in GF(2)[x] modulo f, of degree n, with items of one word or two. The modulus and one
 * factor are moved up by s = −n mod 64 bits, so that a product splits between words:
 *
 *     (a·x^s)·b mod f·x^s = (a·b mod f)·x^s
 *
 * Barrett's reduction then removes one word t at a time. With f = x^n·(1 + u), the quotient is the
 * whole part of t/(1 + u). Polynomials do not carry, so 64 terms of 1/(1 + u) give it exactly.
 */
#ifndef GF2N_BINARY_IMPL_WIDE_H
#define GF2N_BINARY_IMPL_WIDE_H

#include "gf2n/binary/impl/schoolbook.h"
#include "gf2n/binary/impl/words.h"
#include "gf2n/binary/wide.h"

/* What the loops keep in registers. Each method uses only some of it. */
typedef struct {
    unsigned shift;
    word_vector tail, reciprocal; /* the fractions u and 1/(1 + u) − 1 */
    word_vector up[3], down[3], mask;
    word_vector factor[2];
} constants;

/* A pair of words moved by 0 to 63 bits. */
static ALWAYS_INLINE word_vector pairs_up(word_vector a, unsigned bits)
{
    return a << bits ^ LOWS(splat(0), a) >> 1 >> (63 - bits);
}

static ALWAYS_INLINE word_vector pairs_down(word_vector a, unsigned bits)
{
    return bits == 0 ? a : a >> bits ^ HIGHS(a, splat(0)) << (64 - bits);
}

/* Newton's step r ← r²·(1 + u) doubles the correct terms of 1/(1 + u). High words are used. */
static ALWAYS_INLINE void prepare_barrett(constants *c, wide_modulus f, size_t words)
{
    c->shift = -f.degree & 63;
    c->tail = words == 1 ? splat(f.tail[0]) << c->shift
                         : pairs_up(EACH_PAIR(f.tail[0], f.tail[1]), c->shift);
    word_vector r = c->tail; /* 1 + u is right in its first two terms */
    for (unsigned correct = 2; correct <= 64; correct *= 2) {
        const word_vector square = mul_highs(r, r);
        r = square ^ c->tail ^ mul_highs(square, c->tail);
    }
    c->reciprocal = r;
}

/* One word */

/* Reduces the products of the even items and of the odd ones, and puts them back in order. */
static ALWAYS_INLINE word_vector by_barrett(const constants *c, word_vector even, word_vector odd)
{
    even ^= mul_highs(even ^ mul_highs(even, c->reciprocal), c->tail);
    odd ^= mul_highs(odd ^ mul_highs(odd, c->reciprocal), c->tail);
    return LOWS(even, odd) >> c->shift;
}

/*
 * For a trinomial or pentanomial with no middle term above x^(n/2). Then 1/(1 + u) is 1 + u as far
 * as it matters, and shifts replace both products. A trinomial's middle term is added three times.
 */
static ALWAYS_INLINE bool prepare_shifts(constants *c, wide_modulus f)
{
    uint64_t middle = f.tail[0] ^ 1;
    if (middle == 0 || middle >> (f.degree >> 1) > 1)
        return false;
    const bool is_trinomial = (middle & (middle - 1)) == 0;
    UNROLL
    for (size_t i = 0; i < 3; i++) {
        /* An irreducible polynomial has an odd number of terms, so these do not run out. */
        const uint64_t exponent = (uint64_t)__builtin_ctzll(middle);
        c->up[i] = splat(exponent);
        c->down[i] = splat(f.degree - exponent);
        middle &= is_trinomial ? middle : middle - 1;
    }
    c->shift = -f.degree & 63;
    c->mask = splat(UINT64_MAX >> c->shift);
    return is_trinomial || middle == 0;
}

static ALWAYS_INLINE word_vector by_shifts(const constants *c, word_vector even, word_vector odd)
{
    const word_vector high = HIGHS(even, odd);
    const word_vector q = high ^ high >> c->down[0] ^ high >> c->down[1] ^ high >> c->down[2];
    const word_vector rest = q ^ q << c->up[0] ^ q << c->up[1] ^ q << c->up[2];
    return LOWS(even, odd) >> splat(c->shift) ^ (rest & c->mask);
}

/* Two words */

/* low + high·x^64, which has three words, modulo f·x^s. */
static ALWAYS_INLINE word_vector reduce_word(const constants *c, word_vector low, word_vector high)
{
    const word_vector quotient = high ^ mul_highs(high, c->reciprocal);
    return low ^ mul_across(quotient, c->tail) ^
           LOWS(splat(0), high ^ mul_highs(quotient, c->tail));
}

static ALWAYS_INLINE word_vector middle_product(word_vector a, word_vector b)
{
    return mul_across(a, b) ^ mul_across(b, a);
}

/* Loops */

typedef enum {
    SCALE_BY_SHIFTS,
    SCALE_BY_BARRETT,
    SCALE_PAIRS,
    MUL_BY_SHIFTS,
    MUL_BY_BARRETT,
    MUL_PAIRS,
} method;

/* The products of the first `count` words of a, by the factor or by those of b. */
static ALWAYS_INLINE word_vector products(const constants *c, method how, const uint64_t *a,
                                          const uint64_t *b, size_t count)
{
    const word_vector x = load_words(a, count);
    if (how == SCALE_PAIRS) {
        const word_vector low = mul_lows(x, c->factor[0]) ^ mul_highs(x, c->factor[0]);
        const word_vector high = mul_lows(x, c->factor[1]) ^ mul_highs(x, c->factor[1]);
        return pairs_down(reduce_word(c, low, high), c->shift);
    }
    if (how == MUL_PAIRS) {
        const word_vector y = pairs_up(load_words(b, count), c->shift);
        const word_vector upper = reduce_word(c, middle_product(x, y), mul_highs(x, y));
        return pairs_down(reduce_word(c, mul_lows(x, y), upper), c->shift);
    }
    const word_vector y = how < SCALE_PAIRS ? c->factor[0] : load_words(b, count) << c->shift;
    if (how == SCALE_BY_SHIFTS || how == MUL_BY_SHIFTS)
        return by_shifts(c, mul_lows(x, y), mul_highs(x, y));
    return by_barrett(c, mul_lows(x, y), mul_highs(x, y));
}

static ALWAYS_INLINE void put(uint64_t *out, size_t count, word_vector value, bool add)
{
    store_words(out, count, add ? value ^ load_words(out, count) : value);
}

static ALWAYS_INLINE void each_product(const constants *c, method how, uint64_t *out,
                                       const uint64_t *a, const uint64_t *b, size_t words, bool add)
{
    size_t at = 0;
    for (; at + LANES <= words; at += LANES)
        put(out + at, LANES, products(c, how, a + at, b + at, LANES), add);
    const size_t rest = words & (LANES - 1);
    if (rest != 0)
        put(out + at, rest, products(c, how, a + at, b + at, rest), add);
}

static void scale_words(wide_modulus f, uint64_t *out, const uint64_t *factor, const uint64_t *in,
                        size_t count, bool add)
{
    constants c;
    c.factor[0] = splat(*factor << (-f.degree & 63));
    if (prepare_shifts(&c, f)) {
        each_product(&c, SCALE_BY_SHIFTS, out, in, in, count, add);
    } else {
        prepare_barrett(&c, f, 1);
        each_product(&c, SCALE_BY_BARRETT, out, in, in, count, add);
    }
}

/* With k the factor, a·k = a0·k + a1·(k·x^64 mod f), which has only three words. */
static void scale_pairs(wide_modulus f, uint64_t *out, const uint64_t *factor, const uint64_t *in,
                        size_t count, bool add)
{
    constants c;
    prepare_barrett(&c, f, 2);
    const word_vector k = pairs_up(EACH_PAIR(factor[0], factor[1]), c.shift);
    const word_vector moved = reduce_word(&c, splat(0), k);
    c.factor[0] = LOWS(k, moved);
    c.factor[1] = HIGHS(k, moved);
    each_product(&c, SCALE_PAIRS, out, in, in, 2 * count, add);
}

static void mul_words(wide_modulus f, uint64_t *out, const uint64_t *a, const uint64_t *b,
                      size_t count)
{
    constants c;
    if (prepare_shifts(&c, f)) {
        each_product(&c, MUL_BY_SHIFTS, out, a, b, count, false);
    } else {
        prepare_barrett(&c, f, 1);
        each_product(&c, MUL_BY_BARRETT, out, a, b, count, false);
    }
}

static void mul_pairs(wide_modulus f, uint64_t *out, const uint64_t *a, const uint64_t *b,
                      size_t count)
{
    constants c;
    prepare_barrett(&c, f, 2);
    each_product(&c, MUL_PAIRS, out, a, b, 2 * count, false);
}

/* Dot products */

/* Adds to the sums of the low words' products, of the crossed ones, and of the high words'. */
static ALWAYS_INLINE void add_terms(word_vector sums[3], const uint64_t *a, const uint64_t *b,
                                    size_t count, size_t item_words)
{
    const word_vector x = load_words(a, count), y = load_words(b, count);
    sums[0] ^= mul_lows(x, y);
    if (item_words == 2)
        sums[1] ^= middle_product(x, y);
    sums[2] ^= mul_highs(x, y);
}

static ALWAYS_INLINE void sum_terms(word_vector sums[3], const uint64_t *a, const uint64_t *b,
                                    size_t count, size_t item_words)
{
    const size_t words = count * item_words, rest = words & (LANES - 1);
    for (size_t at = 0; at < words - rest; at += LANES)
        add_terms(sums, a + at, b + at, LANES, item_words);
    if (rest != 0)
        add_terms(sums, a + words - rest, b + words - rest, rest, item_words);
    UNROLL
    for (size_t i = 0; i < 3; i++)
        sums[i] = SUM_OF_PAIRS(sums[i]);
}

static void dot_words(wide_modulus f, uint64_t *out, const uint64_t *a, const uint64_t *b,
                      size_t count)
{
    constants c;
    word_vector sums[3] = {0};
    prepare_barrett(&c, f, 1);
    sum_terms(sums, a, b, count, 1);
    const word_vector total = pairs_up(sums[0] ^ sums[2], c.shift);
    store_words(out, 1, by_barrett(&c, total, total));
}

static void dot_pairs(wide_modulus f, uint64_t *out, const uint64_t *a, const uint64_t *b,
                      size_t count)
{
    constants c;
    word_vector sums[3] = {0};
    prepare_barrett(&c, f, 2);
    sum_terms(sums, a, b, count, 2);
    /* The sum is not yet moved up by s bits. A product by x^s moves each of its four words. */
    const word_vector low = sums[0] ^ LOWS(splat(0), sums[1]);
    const word_vector high = sums[2] ^ HIGHS(sums[1], splat(0));
    const word_vector power = splat(UINT64_C(1) << c.shift);
    const word_vector upper = reduce_word(&c, mul_highs(low, power), pairs_up(high, c.shift));
    store_words(out, 2, pairs_down(reduce_word(&c, mul_lows(low, power), upper), c.shift));
}

/* clang-format off */
#define WIDE_KERNELS                                                         \
    {.for_item = {{.scale = scale_words, .mul = mul_words, .dot = dot_words},  \
                  {.scale = scale_pairs, .mul = mul_pairs, .dot = dot_pairs}}, \
     .schoolbook = schoolbook, .schoolbook_words = (size_t)12 * LIMB_PRODUCTS}
/* clang-format on */

#endif
