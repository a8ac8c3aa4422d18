/*
 * Requires: gf2n/binary/clmul.h.
 * Provides: BINARY_KERNELS(is_native), the initialiser of a gf2n_binary_kernels.
 */
#ifndef GF2N_BINARY_IMPL_KERNELS_H
#define GF2N_BINARY_IMPL_KERNELS_H

#include "gf2n/binary/impl/limbs.h"
#include "gf2n/support/bits.h"

static void square(uint64_t *wide, const uint64_t *a, size_t words)
{
    square_words((limb *)wide, a, words);
}

/*
 * The steps of divsteps.c, on the lowest words of f and g. Each row of the matrix takes the same
 * sums and swaps as its polynomial; where g is divided by x, f's row is multiplied by x instead.
 */
static uint64_t divsteps(uint64_t m[4], uint64_t minus_delta, uint64_t f, uint64_t g, size_t steps)
{
    limb f_row = {1, 0}, g_row = {0, 1};
    for (size_t i = 0; i < steps; i++) {
        const uint64_t odd = ct_mask_bit(g), swap = odd & ct_mask_bit(minus_delta >> 63);
        const uint64_t next_f = ct_select(swap, g, f);
        g = (g ^ (f & odd)) >> 1;
        f = next_f;
        minus_delta = (minus_delta ^ swap) + ~swap;
        g_row ^= f_row & limb_splat(odd);
        f_row = (f_row ^ (g_row & limb_splat(swap))) << 1;
    }
    limb_store(m, 0, 4, f_row);
    limb_store(m, 2, 4, g_row);
    return minus_delta;
}

static void apply_transition(uint64_t *f, uint64_t *g, const uint64_t m[4], size_t words)
{
    const uint64_t factor[4] = {m[0], m[1], m[2], m[3]};
    limb f_carry = {0, 0}, g_carry = {0, 0};

    for (size_t at = 0; at < words; at += 2) {
        const limb old_f = *(limb *)(f + at), old_g = *(limb *)(g + at);
        limb f_carry_of_g = {0, 0}, g_carry_of_g = {0, 0};
        *(limb *)(f + at) =
            mul_short(old_f, factor, 1, &f_carry) ^ mul_short(old_g, factor + 1, 1, &f_carry_of_g);
        *(limb *)(g + at) = mul_short(old_f, factor + 2, 1, &g_carry) ^
                            mul_short(old_g, factor + 3, 1, &g_carry_of_g);
        f_carry ^= f_carry_of_g;
        g_carry ^= g_carry_of_g;
    }
}

/* Swaps each bit of `mask` with the bit `shift` places above it. */
static ALWAYS_INLINE limb swap_bits(limb a, uint64_t mask, unsigned shift)
{
    const limb difference = (a ^ a >> shift) & limb_splat(mask);
    return a ^ difference ^ difference << shift;
}

/* The even bits in word 0, and the odd bits in word 1. */
static ALWAYS_INLINE limb unzip_limb(const uint64_t *in, size_t at, size_t words)
{
    if (at >= words)
        return limb_splat(0);
    limb a = swap_bits(limb_load(in, at, words), 0x2222222222222222, 1);
    a = swap_bits(a, 0x0c0c0c0c0c0c0c0c, 2);
    a = swap_bits(a, 0x00f000f000f000f0, 4);
    a = swap_bits(a, 0x0000ff000000ff00, 8);
    a = swap_bits(a, 0x00000000ffff0000, 16);
    const limb other = {a[1], a[0]};
    return (a & (limb){UINT32_MAX, ~(uint64_t)UINT32_MAX}) | (other << 32 & (limb){UINT64_MAX, 0}) |
           (other >> 32 & (limb){0, UINT64_MAX});
}

static void unzip(uint64_t *even, uint64_t *odd, const uint64_t *a, size_t words)
{
    for (size_t at = 0; at < words; at += 2) {
        const limb low = unzip_limb(a, 2 * at, words), high = unzip_limb(a, 2 * at + 2, words);
        *(limb *)(even + at) = (limb){low[0], high[0]};
        *(limb *)(odd + at) = (limb){low[1], high[1]};
    }
}

#define DEFINE_PRODUCT(words)                                                         \
    static void product_##words(uint64_t *wide, const uint64_t *a, const uint64_t *b) \
    {                                                                                 \
        multiply_words((limb *)wide, a, b, words);                                    \
    }

/* clang-format off */
DEFINE_PRODUCT(1)  DEFINE_PRODUCT(2)  DEFINE_PRODUCT(3)  DEFINE_PRODUCT(4)
DEFINE_PRODUCT(5)  DEFINE_PRODUCT(6)  DEFINE_PRODUCT(7)  DEFINE_PRODUCT(8)
DEFINE_PRODUCT(9)  DEFINE_PRODUCT(10) DEFINE_PRODUCT(11) DEFINE_PRODUCT(12)
DEFINE_PRODUCT(13) DEFINE_PRODUCT(14) DEFINE_PRODUCT(15) DEFINE_PRODUCT(16)

_Static_assert(UNROLLED_WORDS == 16, "each length needs its kernel");

#define BINARY_KERNELS(is_native) {                                                     \
    .product = {product_1,  product_2,  product_3,  product_4,  product_5,  product_6,  \
                product_7,  product_8,  product_9,  product_10, product_11, product_12, \
                product_13, product_14, product_15, product_16},                        \
    .native = (is_native), .square = square, .unzip = unzip,                            \
    .divsteps = divsteps, .apply_transition = apply_transition}
/* clang-format on */

#endif
