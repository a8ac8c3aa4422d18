/* The public operations on elements. Each lends the representation its scratch, and wipes it. */
#include "base/compiler.h"
#include "gf2n/field.h"

void gf2n_zero(const gf2n_field *field, uint64_t *out)
{
    words_clear(out, field->words);
}

void gf2n_one(const gf2n_field *field, uint64_t *out)
{
    words_copy(out, field->one, field->words);
}

void gf2n_add(const gf2n_field *field, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
    for (size_t i = 0; i < field->words; i++)
        out[i] = a[i] ^ b[i];
}

static NEVER_INLINE void mul_in_scratch(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                                        const uint64_t *b)
{
    uint64_t scratch[FIELD_SCRATCH_WORDS];
    field->mul(field, out, a, b, scratch);
    field_wipe(field, scratch, field->mul_scratch_words);
}

void gf2n_mul(const gf2n_field *field, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
    if (field->in_registers)
        field->mul(field, out, a, b, NULL);
    else
        mul_in_scratch(field, out, a, b);
}

static NEVER_INLINE void sqr_in_scratch(const gf2n_field *field, uint64_t *out, const uint64_t *a)
{
    uint64_t scratch[FIELD_SCRATCH_WORDS];
    field->sqr(field, out, a, scratch);
    field_wipe(field, scratch, field->mul_scratch_words);
}

void gf2n_sqr(const gf2n_field *field, uint64_t *out, const uint64_t *a)
{
    /* A rotation needs no scratch either. */
    if (field->in_registers || field->kind == FIELD_NORMAL)
        field->sqr(field, out, a, NULL);
    else
        sqr_in_scratch(field, out, a);
}

void gf2n_sqrt(const gf2n_field *field, uint64_t *out, const uint64_t *a)
{
    uint64_t scratch[FIELD_SCRATCH_WORDS];
    field_frobenius(field, out, a, field->degree - 1, scratch);
    field_wipe(field, scratch, field->mul_scratch_words);
}

bool gf2n_inv(const gf2n_field *field, uint64_t *out, const uint64_t *a)
{
    uint64_t scratch[FIELD_SCRATCH_WORDS];
    field->inv(field, out, a, scratch);
    field_wipe(field, scratch, field->scratch_words);
    return ~words_mask_zero(out, field->words) & 1;
}

bool gf2n_div(const gf2n_field *field, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
    uint64_t scratch[SCRATCH_WORDS], *inverse = scratch, *rest = scratch + field->words;
    const uint64_t by_zero = words_mask_zero(b, field->words);

    field->inv(field, inverse, b, rest);
    field->mul(field, out, a, inverse, rest);
    field_wipe(field, scratch, field->words + field->scratch_words);
    return ~by_zero & 1;
}

void gf2n_pow(const gf2n_field *field, uint64_t *out, const uint64_t *a, const uint8_t *exponent,
              size_t exponent_size)
{
    uint64_t scratch[SCRATCH_WORDS];
    field_pow(field, out, a, exponent, exponent_size, scratch);
    field_wipe(field, scratch, field_pow_spare_words(field) + field->mul_scratch_words);
}

unsigned gf2n_trace(const gf2n_field *field, const uint64_t *a)
{
    uint64_t scratch[FIELD_SCRATCH_WORDS];
    const uint64_t trace = field->trace(field, a, scratch);
    field_wipe(field, scratch, field->scratch_words);
    return (unsigned)trace;
}

bool gf2n_solve(const gf2n_field *field, uint64_t *out, const uint64_t *a)
{
    const size_t words = field->words;
    uint64_t scratch[SCRATCH_WORDS], *other = scratch;
    const uint64_t solvable = ~ct_mask_bit(field->trace(field, a, scratch));

    field_solve(field, out, a, field->degree, field->of_trace_one, scratch);
    gf2n_add(field, other, out, field->one);
    words_add_if(out, words_mask_less(other, out, words), field->one, words);
    words_keep_if(out, solvable, words);
    field_wipe(field, scratch, SOLVE_SPARE_ELEMENTS * words + field->scratch_words);
    return solvable & 1;
}

bool gf2n_is_zero(const gf2n_field *field, const uint64_t *a)
{
    return words_mask_zero(a, field->words) & 1;
}

bool gf2n_equal(const gf2n_field *field, const uint64_t *a, const uint64_t *b)
{
    return words_mask_equal(a, b, field->words) & 1;
}

int gf2n_compare(const gf2n_field *field, const uint64_t *a, const uint64_t *b)
{
    return (int)(words_mask_less(b, a, field->words) & 1) -
           (int)(words_mask_less(a, b, field->words) & 1);
}
