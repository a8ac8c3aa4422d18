/*
 * The minimal polynomial m of a over K, in constant time. The projection π is K-linear, so m is a
 * recurrence of the sequence s_i = π(a^i). It is the shortest, since m is irreducible and s_0 = 1,
 * and so Berlekamp and Massey's algorithm finds it from 2d terms.
 */
#include "gf2n/algebra/subfield.h"
#include "gf2n/poly/recurrence.h"

/* Over GF(2) any isomorphic field gives the same m, and in a flat one π is the lowest bit. */
static WIPED void list_terms(const gf2n_subfield *s, void *out, const uint64_t *given,
                             uint64_t *power)
{
    const change_of_basis *change = s->k->degree == 1 ? field_flat_copy(s->field) : NULL;
    const gf2n_field *field = change != NULL ? change->field : s->field;
    uint64_t *a = power + field->words, *rest = a + field->words;

    if (change != NULL)
        bit_matrix_apply(&change->there, a, given);
    else
        words_copy(a, given, field->words);
    words_copy(power, field->one, field->words);
    for (size_t i = 2 * s->length; i-- > 0;) {
        if (change != NULL)
            *rest = *power & 1;
        else
            gf2n_subfield_project(s, rest, power);
        item_set(s->k, out, i, rest);
        if (i > 0)
            field->mul(field, power, power, a, rest);
    }
}

/* The two stages are calls of their own, so that their scratch does not add up. */
static WIPED uint64_t minpoly(const gf2n_subfield *s, void *out, const uint64_t *a,
                              gf2n_error *error)
{
    const gf2n_field *field = s->field, *k = s->k;
    const size_t d = s->length;
    size_t degree = 0;
    task work;

    gf2n_task_begin_in(&work, field, "a minimal polynomial");
    uint8_t *memory = gf2n_task_allocate(&work, recurrence_items(2 * d, d), item_bytes(k));
    if (memory != NULL) {
        CALL_AND_WIPE(field->cpu, WIPE_FIELD, 3 * field->words + field->mul_scratch_words,
                      list_terms(s, memory, a, scratch));
        gf2n_recurrence_find(k, out, &degree, memory, 2 * d, d);
    }
    gf2n_task_end(&work, error);
    return degree;
}

size_t gf2n_subfield_minpoly(const gf2n_subfield *subfield, void *out, const uint64_t *a,
                             gf2n_error *error)
{
    volatile uint64_t degree = 0;
    if (is_given(subfield, "the subfield", error))
        CALL_AND_WIPE(subfield->field->cpu, WIPE_FIELD, 0,
                      degree = minpoly(subfield, out, a, error));
    return (size_t)take_result(&degree);
}
