/*
 * Requires: gf2n/binary/clmul.h.
 * Provides: FIELD_KERNELS, the initialiser of a gf2n_field_kernels.
 *
 * `words` and `fold_words` are constants wherever the short kernels inline these functions, so the
 * loops unroll and the arrays stay in registers.
 */
#ifndef GF2N_FIELD_IMPL_KERNELS_H
#define GF2N_FIELD_IMPL_KERNELS_H

#include "gf2n/binary/impl/limbs.h"
#include "gf2n/field/flat.h"

/* Reductions */

/* Words `at` and `at` + 1 of wide div x^n, where `wide` has `length` words. */
static ALWAYS_INLINE limb above_degree(const flat_field *ring, const limb *wide, size_t at,
                                       size_t words, size_t length)
{
    const uint64_t padding = -ring->degree & 63;
    return limb_at(wide, words - 1 + at, length) >> 1 >> (63 - padding) |
           limb_at(wide, words + at, length) << padding;
}

static ALWAYS_INLINE void store_below_degree(const flat_field *ring, uint64_t *out, limb *in,
                                             size_t words)
{
    const uint64_t mask = last_word_mask(ring->degree);
    in[(words - 1) >> 1] &= words & 1 ? (limb){mask, 0} : (limb){UINT64_MAX, mask};
    for (size_t at = 0; at < words; at += 2)
        limb_store(out, at, words, in[at >> 1]);
}

/*
 * Two folds: wide = low + high·x^(64·words) ≡ low + high·ring->fold, which is at most two words too
 * long; then its part from x^n up, times the tail, replaces that part.
 */
static ALWAYS_INLINE void reduce_by_folds(const flat_field *ring, uint64_t *out, limb *wide,
                                          size_t words, size_t fold_words)
{
    limb carry = {0, 0};
    for (size_t at = 0; at < words; at += 2) {
        const limb upper = limb_at(wide, words + at, 2 * words);
        wide[at >> 1] = limb_at(wide, at, words) ^ mul_short(upper, ring->fold, fold_words, &carry);
    }
    wide[(words + 1) >> 1] = carry;

    const limb left = above_degree(ring, wide, 0, words, words + 2);
    carry = limb_splat(0);
    wide[0] ^= mul_short(left, ring->tail, fold_words, &carry);
    wide[1] ^= carry;
    store_below_degree(ring, out, wide, words);
}

/*
 * Barrett's reduction. With h = wide div x^n and x^2n div f = x^n + reciprocal, the quotient is
 * q = h + (h·reciprocal div x^n), and the remainder is (wide + q·tail) mod x^n.
 */
static ALWAYS_INLINE void reduce_by_barrett(const flat_field *ring, uint64_t *out, limb *wide,
                                            size_t words)
{
    limb quotient[FUSED_WORDS / 2], constant[FUSED_WORDS / 2], product[FUSED_WORDS];

    for (size_t at = 0; at < words; at += 2)
        quotient[at >> 1] = above_degree(ring, wide, at, words, 2 * words);
    load_limbs(constant, ring->reciprocal, words);
    multiply(product, quotient, constant, words);
    for (size_t at = 0; at < words; at += 2)
        quotient[at >> 1] ^= above_degree(ring, product, at, words, 2 * words);
    load_limbs(constant, ring->tail, words);
    multiply(product, quotient, constant, words);
    for (size_t at = 0; at < words; at += 2)
        wide[at >> 1] ^= product[at >> 1];
    store_below_degree(ring, out, wide, words);
}

static ALWAYS_INLINE void reduce(const flat_field *ring, uint64_t *out, limb *wide, size_t words,
                                 size_t fold_words)
{
    if (fold_words == 0)
        reduce_by_barrett(ring, out, wide, words);
    else
        reduce_by_folds(ring, out, wide, words, fold_words);
}

/* The kernels */

static void fold(const flat_field *ring, uint64_t *out, uint64_t *wide)
{
    if (ring->fold_words == 1)
        reduce_by_folds(ring, out, (limb *)wide, ring->words, 1);
    else
        reduce_by_folds(ring, out, (limb *)wide, ring->words, 2);
}

#define DEFINE_FUSED(words, fold_words)                                               \
    static void mul_##words##_##fold_words(const gf2n_field *field, uint64_t *out,    \
                                           const uint64_t *a, const uint64_t *b,      \
                                           uint64_t *scratch __attribute__((unused))) \
    {                                                                                 \
        limb wide[FUSED_WORDS];                                                       \
        multiply_words(wide, a, b, words);                                            \
        reduce(flat_of(field), out, wide, words, fold_words);                         \
    }                                                                                 \
    static void sqr_##words##_##fold_words(const gf2n_field *field, uint64_t *out,    \
                                           const uint64_t *a,                         \
                                           uint64_t *scratch __attribute__((unused))) \
    {                                                                                 \
        limb wide[FUSED_WORDS];                                                       \
        square_words(wide, a, words);                                                 \
        reduce(flat_of(field), out, wide, words, fold_words);                         \
    }

/* clang-format off */
DEFINE_FUSED(1, 0)
DEFINE_FUSED(2, 0) DEFINE_FUSED(2, 1) DEFINE_FUSED(2, 2)
DEFINE_FUSED(3, 0) DEFINE_FUSED(3, 1) DEFINE_FUSED(3, 2)
DEFINE_FUSED(4, 0) DEFINE_FUSED(4, 1) DEFINE_FUSED(4, 2)

_Static_assert(FUSED_WORDS == 4 , "each length needs its kernel");

#define FUSED(words, fold_words) \
    {.mul = mul_##words##_##fold_words, .sqr = sqr_##words##_##fold_words}

#define FIELD_KERNELS {.fold = fold, .fused = {{FUSED(1, 0)},                           \
                                               {FUSED(2, 0), FUSED(2, 1), FUSED(2, 2)}, \
                                               {FUSED(3, 0), FUSED(3, 1), FUSED(3, 2)}, \
                                               {FUSED(4, 0), FUSED(4, 1), FUSED(4, 2)}}}
/* clang-format on */

#endif
