/* A field as base[x] modulo a polynomial: the base, the modulus, and an element's coefficients. */
#include "gf2n/field/extension.h"
#include "gf2n/field/items.h"

const gf2n_field *gf2n_base(const gf2n_field *field)
{
    return field->degree == 1 ? NULL : modulus_of(field_top_extension(field))->base;
}

size_t gf2n_modulus_degree(const gf2n_field *field)
{
    return modulus_of(field_top_extension(field))->length;
}

void gf2n_modulus(const gf2n_field *field, void *out)
{
    const modulus *f = modulus_of(field_top_extension(field));
    items_unpack(f->base, out, f->tail, f->length);
    item_set(f->base, out, f->length, f->base->one);
}

static WIPED void to_coefficients(const gf2n_field *field, void *out, const uint64_t *a,
                                  uint64_t *packed)
{
    const gf2n_field *top = field_top_extension(field);
    uint64_t *inner = packed + field->words;

    words_copy(packed, a, field->words);
    for (; field != top; field = field->below) {
        if (field->kind == FIELD_NORMAL) {
            bit_matrix_apply(&normal_of(field)->to_inner, inner, packed);
            words_copy(packed, inner, field->words);
        }
    }
    items_unpack(modulus_of(top)->base, out, packed, modulus_of(top)->length);
}

void gf2n_to_coefficients(const gf2n_field *field, void *out, const uint64_t *a)
{
    CALL_AND_WIPE(field->cpu, WIPE_FIELD, 2 * field->words,
                  to_coefficients(field, out, a, scratch));
}

static WIPED void from_coefficients(const gf2n_field *field, uint64_t *out, const void *in,
                                    uint64_t *packed)
{
    const gf2n_field *top = field_top_extension(field);
    items_pack(modulus_of(top)->base, packed, in, modulus_of(top)->length);
    gf2n_lift(field, top, packed, packed + field->words);
    words_copy(out, packed, field->words);
}

void gf2n_from_coefficients(const gf2n_field *field, uint64_t *out, const void *coefficients)
{
    CALL_AND_WIPE(field->cpu, WIPE_FIELD, 2 * field->words,
                  from_coefficients(field, out, coefficients, scratch));
}
