/*
 * Leaf kernels: Karatsuba on a fixed number of 128-bit limbs, unrolled. Defines LEAF_KERNELS.
 *
 * A back end supplies the type `limb`, which holds one limb of each of LIMB_LANES (1 or 2)
 * independent operands, with limb_load, limb_store, limb_xor and product_of_1.
 */
#ifndef GF2X_LEAVES_BODY_H
#define GF2X_LEAVES_BODY_H

#include "base/bytes.h"
#include "base/compiler.h"
#include "gf2x/kernels.h"

typedef void limb_product(limb *restrict out, const limb *restrict a, const limb *restrict b);

/* out[0, size) ^= in */
static ALWAYS_INLINE void add_limbs(limb *out, const limb *in, size_t size)
{
    UNROLL
    for (size_t i = 0; i < size; i++)
        out[i] = limb_xor(out[i], in[i]);
}

/*
 * Given Σ ai·bi·Y^(2i) in blocks of `size` limbs, makes it (1 + Y + … + Y^(ways-1))·Σ ai·bi·Y^i.
 * That is every product's share of the result but the cross terms', in the fewest additions.
 */
static ALWAYS_INLINE void spread_diagonal(limb *out, size_t ways, size_t size)
{
    UNROLL
    for (size_t i = 0; i < size; i++) {
        limb sum[6];
        sum[0] = out[i];
        UNROLL
        for (size_t j = 1; j < ways; j++)
            sum[j] = limb_xor(out[(2 * j - 1) * size + i], out[2 * j * size + i]);
        sum[ways] = out[(2 * ways - 1) * size + i];
        UNROLL
        for (size_t j = 1; j < ways; j++) {
            const size_t top = 2 * ways - 1 - j;
            out[j * size + i] = limb_xor(out[(j - 1) * size + i], sum[j]);
            out[top * size + i] = limb_xor(out[(top + 1) * size + i], sum[ways - j]);
        }
    }
}

/* `ways` parts of `size` limbs each, which `smaller` multiplies. */
static ALWAYS_INLINE void karatsuba(limb *restrict out, const limb *restrict a,
                                    const limb *restrict b, size_t ways, size_t size,
                                    limb_product *smaller, limb *restrict spare)
{
    limb *a_sum = spare, *b_sum = spare + size, *cross = spare + 2 * size;
    UNROLL
    for (size_t i = 0; i < ways; i++)
        smaller(out + 2 * i * size, a + i * size, b + i * size);
    spread_diagonal(out, ways, size);
    UNROLL
    for (size_t j = 1; j < ways; j++) {
        UNROLL
        for (size_t i = 0; i < j; i++) {
            UNROLL
            for (size_t k = 0; k < size; k++) {
                a_sum[k] = limb_xor(a[i * size + k], a[j * size + k]);
                b_sum[k] = limb_xor(b[i * size + k], b[j * size + k]);
            }
            smaller(cross, a_sum, b_sum);
            add_limbs(out + (i + j) * size, cross, 2 * size);
        }
    }
}

/* An odd last operand fills both lanes. `limbs` has room for four operands. */
static ALWAYS_INLINE void run_leaf(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t count,
                                   size_t size, limb_product *product, limb *limbs)
{
    const size_t stride = round_up(size * GF2X_LIMB_BYTES, GF2X_VECTOR_BYTES);
    const size_t out_stride = 2 * size * GF2X_LIMB_BYTES;
    for (size_t first = 0; first < count; first += LIMB_LANES) {
        const size_t second = min_size(first + 1, count - 1);
        UNROLL
        for (size_t i = 0; i < size; i++) {
            const size_t at = i * GF2X_LIMB_BYTES;
            limbs[i] = limb_load(a + first * stride + at, a + second * stride + at);
            limbs[size + i] = limb_load(b + first * stride + at, b + second * stride + at);
        }
        product(limbs + 2 * size, limbs, limbs + size);
        UNROLL
        for (size_t i = 0; i < 2 * size; i++) {
            const size_t at = i * GF2X_LIMB_BYTES;
            limb_store(out + first * out_stride + at, out + second * out_stride + at,
                       limbs[2 * size + i]);
        }
    }
}

#define DEFINE_KERNEL(size)                                                                    \
    static void leaf_of_##size(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t count) \
    {                                                                                          \
        limb limbs[4 * (size)];                                                                \
        run_leaf(out, a, b, count, size, product_of_##size, limbs);                            \
    }

#define DEFINE_LEAF(size, ways, part, inlining)                                        \
    enum {                                                                             \
        WORD_PRODUCTS_##size = (ways) * ((ways) + 1) / 2 * WORD_PRODUCTS_##part        \
    };                                                                                 \
    static inlining void product_of_##size(limb *restrict out, const limb *restrict a, \
                                           const limb *restrict b)                     \
    {                                                                                  \
        limb spare[4 * (part)];                                                        \
        karatsuba(out, a, b, ways, part, product_of_##part, spare);                    \
    }                                                                                  \
    DEFINE_KERNEL(size)

enum {
    WORD_PRODUCTS_1 = 3
};
DEFINE_KERNEL(1)
DEFINE_LEAF(2, 2, 1, SMALL_LEAF)
DEFINE_LEAF(3, 3, 1, SMALL_LEAF)
DEFINE_LEAF(4, 2, 2, SMALL_LEAF)
DEFINE_LEAF(5, 5, 1, NEVER_INLINE)
DEFINE_LEAF(6, 2, 3, NEVER_INLINE)
DEFINE_LEAF(8, 2, 4, NEVER_INLINE)
DEFINE_LEAF(9, 3, 3, NEVER_INLINE)
DEFINE_LEAF(10, 2, 5, NEVER_INLINE)
DEFINE_LEAF(12, 2, 6, NEVER_INLINE)
DEFINE_LEAF(16, 2, 8, NEVER_INLINE)
DEFINE_LEAF(18, 2, 9, NEVER_INLINE)
DEFINE_LEAF(24, 2, 12, NEVER_INLINE)

#define LEAF(size) [size] = {leaf_of_##size, WORD_PRODUCTS_##size}
#define LEAF_KERNELS                                                                      \
    {                                                                                     \
        LEAF(1), LEAF(2), LEAF(3), LEAF(4), LEAF(5), LEAF(6), LEAF(8), LEAF(9), LEAF(10), \
            LEAF(12), LEAF(16), LEAF(18), LEAF(24)                                        \
    }

#endif
