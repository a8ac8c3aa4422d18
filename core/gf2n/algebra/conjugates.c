/* The operations of a field over a subfield K: with σ(a) = a^q, the conjugates are the σ^i(a). */
#include "gf2n/algebra/subfield.h"
#include "gf2n/field/arithmetic.h"
#include "gf2n/field/items.h"

void gf2n_subfield_project(const gf2n_subfield *s, uint64_t *out, const uint64_t *a)
{
    if (s->project.words != NULL)
        bit_matrix_apply(&s->project, out, a);
    else
        bits_extract(out, a, 0, s->k->degree);
}

/* Frobenius */

/* a ← σ^count(a), for count < d: by a matrix for each bit that has one, and else by squarings. */
static void conjugate(const gf2n_subfield *s, uint64_t *a, size_t count, uint64_t *scratch)
{
    const gf2n_field *field = s->field;
    const size_t n = field->degree;

    for (size_t level = 0; level < FROBENIUS_LEVELS; level++) {
        if ((count >> level & 1) && s->frobenius[level].words != NULL) {
            words_copy(scratch, a, field->words);
            bit_matrix_apply(&s->frobenius[level], a, scratch);
            count -= (size_t)1 << level;
        }
    }
    const size_t squarings = count * s->k->degree;
    if (field->kind != FIELD_NORMAL) {
        gf2n_field_frobenius(field, a, a, squarings, scratch);
    } else if (squarings > 0) {
        words_copy(scratch, a, field->words);
        words_clear(a, field->words);
        gf2n_bits_add(a, squarings, scratch, 0, n - squarings);
        gf2n_bits_add(a, 0, scratch, n - squarings, squarings);
    }
}

static WIPED void frobenius(const gf2n_subfield *s, uint64_t *out, const uint64_t *a, size_t count,
                            uint64_t *scratch)
{
    words_copy(out, a, s->field->words);
    conjugate(s, out, count, scratch);
}

static size_t within_period_vartime(const gf2n_subfield *s, size_t count)
{
    return count % s->length;
}

void gf2n_subfield_frobenius(const gf2n_subfield *subfield, uint64_t *out, const uint64_t *a,
                             size_t count)
{
    const gf2n_field *field = subfield->field;
    count = within_period_vartime(subfield, count);
    CALL_AND_WIPE(field->cpu, WIPE_FIELD, field->words + field->mul_scratch_words,
                  frobenius(subfield, out, a, count, scratch));
}

/*
 * Norm and trace. With P_m the product or the sum of the first m conjugates, and ∘ that operation,
 *
 *     P_(k+m) = P_k ∘ σ^k(P_m)
 *
 * So `block` doubles through the P_(2^j), and `total` takes in those for which d has bit j.
 */

#define COMBINE_ELEMENTS 4 /* of scratch, beyond a product's */

/* sum ← first ∘ σ^count(sum). They may be the same. */
static void join(const gf2n_subfield *s, uint64_t *sum, const uint64_t *first, size_t count,
                 bool multiply, uint64_t *scratch)
{
    const gf2n_field *field = s->field;
    uint64_t *later = scratch, *rest = later + field->words;

    words_copy(later, sum, field->words);
    conjugate(s, later, count, rest);
    if (multiply) {
        field->mul(field, sum, first, later, rest);
    } else {
        words_add(later, first, field->words);
        words_copy(sum, later, field->words);
    }
}

static void combine_conjugates(const gf2n_subfield *s, uint64_t *out, const uint64_t *a,
                               bool multiply, uint64_t *scratch)
{
    const size_t words = s->field->words, d = s->length;
    uint64_t *block = scratch, *total = block + words, *rest = total + words;

    words_copy(block, a, words);
    for (size_t size = 1; size <= d; size *= 2) {
        if ((d & size) && (d & (size - 1)))
            join(s, total, block, size, multiply, rest);
        else if (d & size)
            words_copy(total, block, words);
        if (2 * size <= d)
            join(s, block, block, size, multiply, rest);
    }
    gf2n_subfield_project(s, out, total);
}

static WIPED void norm(const gf2n_subfield *s, uint64_t *out, const uint64_t *a, uint64_t *scratch)
{
    if (s->k->degree == 1)
        *out = ~words_mask_zero(a, s->field->words) & 1;
    else
        combine_conjugates(s, out, a, true, scratch);
}

void gf2n_subfield_norm(const gf2n_subfield *subfield, uint64_t *out, const uint64_t *a)
{
    const gf2n_field *field = subfield->field;
    CALL_AND_WIPE(field->cpu, WIPE_FIELD,
                  COMBINE_ELEMENTS * field->words + field->mul_scratch_words,
                  norm(subfield, out, a, scratch));
}

static WIPED void trace(const gf2n_subfield *s, uint64_t *out, const uint64_t *a, uint64_t *scratch)
{
    if (s->k->degree == 1) {
        *out = s->field->trace(s->field, a, scratch);
    } else if (s->trace.words != NULL) {
        bit_matrix_apply(&s->trace, scratch, a);
        words_copy(out, scratch, s->k->words);
    } else {
        combine_conjugates(s, out, a, false, scratch);
    }
}

void gf2n_subfield_trace(const gf2n_subfield *subfield, uint64_t *out, const uint64_t *a)
{
    const gf2n_field *field = subfield->field;
    const bool by_matrix = subfield->k->degree > 1 && subfield->trace.words != NULL;
    CALL_AND_WIPE(field->cpu, by_matrix ? WIPE_SHORT : WIPE_FIELD,
                  by_matrix ? field->words : COMBINE_ELEMENTS * field->words + field->scratch_words,
                  trace(subfield, out, a, scratch));
}

/* Products by an element of K, which is b */

static WIPED void scale_as_product(const gf2n_subfield *s, uint64_t *out, const uint64_t *a,
                                   const uint64_t *b, uint64_t *factor)
{
    const gf2n_field *field = s->field;

    if (s->embed.words != NULL) {
        bit_matrix_apply(&s->embed, factor, b);
    } else {
        words_clear(factor, field->words);
        words_copy(factor, b, s->k->words);
    }
    field->mul(field, out, factor, a, factor + field->words);
}

static WIPED void scale_each_coefficient(const gf2n_subfield *s, uint64_t *out, const uint64_t *a,
                                         const uint64_t *b, uint64_t *items)
{
    const size_t size = items_words(s->k, s->length);
    uint64_t *products = items + size;

    items_unpack(s->k, items, a, s->length);
    words_clear(products, size);
    gf2n_items_scale(s->k, products, b, items, s->length, true, products + size);
    items_pack(s->k, out, products, s->length);
}

static WIPED void scale_by_bit(const gf2n_subfield *s, uint64_t *out, const uint64_t *a,
                               const uint64_t *b)
{
    const uint64_t mask = ct_mask_bit(*b);
    words_copy(out, a, s->field->words);
    words_keep_if(out, mask, s->field->words);
}

/* Coefficients that are not whole items take a few steps each to unpack and to pack. */
static bool coefficients_are_faster(const gf2n_subfield *s)
{
    const size_t packing = s->k->degree == 8 * item_bytes(s->k) ? 0 : 4 * s->length;
    return s->embed.words == NULL &&
           packing + gf2n_items_mul_add_price(s->k, s->length) < s->field->mul_price;
}

void gf2n_subfield_scale(const gf2n_subfield *subfield, uint64_t *out, const uint64_t *factor,
                         const uint64_t *a)
{
    const gf2n_field *field = subfield->field, *k = subfield->k;
    if (k->degree == 1)
        CALL_AND_WIPE(field->cpu, WIPE_SHORT, 0, scale_by_bit(subfield, out, a, factor));
    else if (coefficients_are_faster(subfield))
        CALL_AND_WIPE(field->cpu, WIPE_FIELD,
                      2 * items_words(k, subfield->length) + 2 * k->words + k->mul_scratch_words,
                      scale_each_coefficient(subfield, out, a, factor, scratch));
    else
        CALL_AND_WIPE(field->cpu, WIPE_FIELD, field->words + field->mul_scratch_words,
                      scale_as_product(subfield, out, a, factor, scratch));
}
