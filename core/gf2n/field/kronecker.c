/*
 * Let the base be GF(2)[t] modulo t^w + tail. Packed, a polynomial over it is its value at x = t^w,
 * but a product of two coefficients needs 2w bits. So a = a₀(x²) + x·a₁(x²) is split by a mask into
 * its even and odd coefficients, which leaves each of them that room, and by Karatsuba's method
 *
 *     a·b = (a₀b₀ + x²·a₁b₁) + x·((a₀ + a₁)(b₀ + b₁) + a₀b₀ + a₁b₁)
 *
 * Each coefficient of the two brackets is then low + t^w·high, which is low + tail·high in the
 * base.
 */
#include "gf2n/field/kronecker.h"

#include "base/bytes.h"
#include "gf2n/field/items.h"

bool gf2n_kronecker_init(task *work, kronecker_plan *plan, size_t width, size_t length)
{
    const size_t words = words_for(length * width);
    for (size_t at = 0; at < 2 * length * width; at += 2 * width) {
        for (size_t i = 0; i < width; i++)
            bit_flip(plan->even, at + i);
    }
    return gf2n_binary_plan(work, &plan->product, words, words);
}

uint64_t gf2n_kronecker_price(const modulus *f)
{
    const size_t words = words_for(f->length * f->width);
    return 3 * gf2n_binary_mul_price(words) + 8 * words + 40 +
           gf2n_items_mul_add_price(f->base, 2 * f->length);
}

size_t gf2n_kronecker_scratch_words(const kronecker_plan *plan, const modulus *f)
{
    const size_t words = plan->product.long_words;
    return 6 * words + max_size(4 * words + plan->product.scratch_words,
                                items_words(f->base, 2 * f->length) + 2 * f->base->words +
                                    f->base->mul_scratch_words);
}

/* Writes a₀ and then a₁. */
static void split(const kronecker_plan *plan, const modulus *f, uint64_t *restrict halves,
                  const uint64_t *restrict a)
{
    const size_t words = plan->product.long_words;
    words_clear(halves + words, words);
    gf2n_bits_add(halves + words, 0, a, f->width, (f->length - 1) * f->width);
    for (size_t i = 0; i < words; i++) {
        halves[i] = a[i] & plan->even[i];
        halves[words + i] &= plan->even[i];
    }
}

void gf2n_kronecker_mul(const kronecker_plan *plan, const modulus *f, void *out, const uint64_t *a,
                        const uint64_t *b, uint64_t *scratch)
{
    const size_t words = plan->product.long_words, width = f->width, bits = 2 * f->length * width;
    uint64_t *even = scratch, *odd = even + 2 * words, *top = odd + 2 * words;
    uint64_t *x = top + 2 * words, *y = x + 2 * words, *rest = y + 2 * words;

    split(plan, f, x, a);
    split(plan, f, y, b);
    gf2n_binary_mul(&plan->product, even, x, y, rest);
    gf2n_binary_mul(&plan->product, top, x + words, y + words, rest);
    words_add(x, x + words, words);
    words_add(y, y + words, words);
    gf2n_binary_mul(&plan->product, odd, x, y, rest);
    for (size_t i = 0; i < 2 * words; i++)
        odd[i] ^= even[i] ^ top[i];
    gf2n_bits_add(even, 2 * width, top, 0, bits - 2 * width);

    /* The odd coefficients' low halves move up, and the even ones' high halves move down. */
    uint64_t *low = x, *high = odd;
    for (size_t i = 0; i < 2 * words; i++) {
        low[i] = even[i] & plan->even[i];
        even[i] ^= low[i];
        top[i] = odd[i] & plan->even[i];
        high[i] = odd[i] ^ top[i];
    }
    gf2n_bits_add(low, width, top, 0, bits - width);
    gf2n_bits_add(high, 0, even, width, bits - width);
    items_unpack(f->base, out, low, 2 * f->length);
    items_unpack(f->base, x, high, 2 * f->length);
    gf2n_items_scale(f->base, out, modulus_of(field_without_tables(f->base))->tail, x,
                     2 * f->length, true, x + items_words(f->base, 2 * f->length));
}
