/*
 * The inverse in a long extension, by Bernstein and Yang's division steps over its base. f starts
 * as the modulus and g as the element, both reversed, and their cofactors as v = 0 and r = 1. A
 * step multiplies v by x; swaps (f, v) with (g, r) and negates δ, if δ > 0 and g₀ ≠ 0; and then
 * takes
 *
 *     (δ, g, r) ← (δ + 1, (f₀·g + g₀·f)/x, f₀·r + g₀·v)
 *
 * After 2·length − 1 steps f is a constant, and the inverse is v/f₀, reversed.
 */
#include "gf2n/field/extension.h"
#include "gf2n/field/items.h"

/* A row is a polynomial and then its cofactor, each of length + 1 items. */
static size_t row_words(const modulus *m)
{
    return items_words(m->base, 2 * (m->length + 1));
}

size_t gf2n_tower_inverse_scratch_words(const modulus *m)
{
    return 3 * row_words(m) + 4 * m->base->words + m->base->scratch_words;
}

void gf2n_tower_inv(const gf2n_field *field, uint64_t *out, const uint64_t *a, uint64_t *scratch)
{
    const modulus *m = modulus_of(field);
    const gf2n_field *base = m->base;
    const size_t length = m->length, half = length + 1, size = row_words(m);
    uint64_t *f = scratch, *g = f + size, *next = g + size;
    uint64_t *f0 = next + size, *g0 = f0 + base->words, *rest = g0 + base->words;
    uint64_t minus_delta = UINT64_MAX;
    void *v = item_at(base, f, half);

    words_clear(f, 2 * size);
    item_set(base, f, 0, base->one);
    item_set(base, g, half, base->one);
    for (size_t i = 0; i < length; i++) {
        bits_extract(f0, m->tail, i * m->width, m->width);
        item_set(base, f, length - i, f0);
        bits_extract(g0, a, i * m->width, m->width);
        item_set(base, g, length - 1 - i, g0);
    }
    for (size_t step = 0; step < 2 * length - 1; step++) {
        memmove(item_at(base, v, 1), v, length * item_bytes(base));
        items_clear(base, v, 1);
        item_get(base, g0, g, 0);
        const uint64_t swap = ct_mask_top_bit(minus_delta) & ~words_mask_zero(g0, base->words);
        minus_delta = (minus_delta ^ swap) + ~swap;
        words_swap_if(f, g, swap, size);

        item_get(base, f0, f, 0);
        item_get(base, g0, g, 0);
        words_clear(next, size);
        gf2n_items_scale(base, next, f0, g, 2 * half, true, rest);
        gf2n_items_scale(base, next, g0, f, 2 * half, true, rest);
        words_copy(g, next, size);
        memcpy(g, item_at(base, next, 1), length * item_bytes(base));
        items_clear(base, item_at(base, g, length), 1);
    }
    item_get(base, f0, f, 0);
    base->inv(base, f0, f0, rest);
    words_clear(out, field->words);
    for (size_t i = 0; i < length; i++) {
        item_get(base, g0, v, length - 1 - i);
        base->mul(base, g0, g0, f0, rest);
        gf2n_bits_add(out, i * m->width, g0, 0, m->width);
    }
}
