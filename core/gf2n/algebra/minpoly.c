/*
 * The minimal polynomial m of a over K, in constant time. The projection π is K-linear, so m is a
 * recurrence of the sequence s_i = π(a^i). It is the shortest, since m is irreducible and s_0 = 1,
 * and so Berlekamp and Massey's algorithm finds it from 2d terms.
 */
#include "gf2n/algebra/subfield.h"
#include "gf2n/field/items.h"

/* The arrays over K, which share one allocation. */
typedef struct {
    uint8_t *sequence; /* 2d items, last term first */
    uint8_t *current;  /* d + 1: C, a multiple of the recurrence so far, with m's top term lowest */
    uint8_t *earlier;  /* 3d + 1: B, which is C before it last grew. Reading it one item lower gives
                          x·B */
} recurrence;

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

static void swap_bytes_if(uint64_t mask, void *restrict a, void *restrict b, size_t size)
{
    uint8_t *first = a, *second = b;
    for (size_t i = 0; i < size; i++) {
        const uint8_t difference = (first[i] ^ second[i]) & (uint8_t)mask;
        first[i] ^= difference;
        second[i] ^= difference;
    }
}

/*
 * If C errs at term i and its length L is at most i/2, it grows: B takes its place, and the two
 * errors are exchanged too. Not inlined, so that no secret is in a register across the other calls.
 */
static NEVER_INLINE void grow_if_needed(const gf2n_field *k, uint64_t *length, uint64_t *errors,
                                        void *c, void *b, size_t count, size_t i)
{
    const uint64_t grows = ~words_mask_zero(errors, k->words) & ~ct_mask_less(i, 2 * *length);
    *length = ct_select(grows, i + 1 - *length, *length);
    words_swap_if(errors, errors + k->words, grows, k->words);
    swap_bytes_if(grows, c, b, count * item_bytes(k));
}

/* m is C reversed over L + 1 terms: reversed over d + 1, then moved down by each bit of d − L. */
static NEVER_INLINE void reverse(const gf2n_subfield *s, uint8_t *out, const recurrence *r,
                                 const uint64_t *length)
{
    const size_t d = s->length, stride = item_bytes(s->k), size = (d + 1) * stride;
    uint8_t *m = r->earlier;

    memset(m + size, 0, d * stride);
    for (size_t i = 0; i <= d; i++)
        memcpy(m + i * stride, r->current + (d - i) * stride, stride);
    for (size_t shift = 1; shift < d; shift *= 2)
        ct_select_bytes(m, ct_mask_nonzero((d - *length) & shift), m + shift * stride, m, size);
    memcpy(out, m, size);
}

/* With errors e_C and e_B, e_B·C + e_C·B has none, whether or not the two were exchanged. */
static WIPED uint64_t find_recurrence(const gf2n_subfield *s, void *out, const recurrence *r,
                                      uint64_t *length)
{
    const gf2n_field *k = s->k;

    const size_t d = s->length;
    uint64_t *c_error = length + 1, *b_error = c_error + k->words;

    *length = 0;
    gf2n_one(k, b_error);
    item_set(k, r->current, 0, k->one);
    item_set(k, r->earlier, 2 * d, k->one);
    for (size_t i = 0; i < 2 * d; i++) {
        const size_t start = 2 * d - 1 - i, count = min_size(i + 1, d) + 1;
        void *b = item_at(k, r->earlier, start);
        gf2n_array_dot(k, c_error, r->current, item_at(k, r->sequence, start), min_size(i, d) + 1);
        grow_if_needed(k, length, c_error, r->current, b, count, i);
        gf2n_array_scale(k, r->current, b_error, r->current, count);
        gf2n_array_mul_add(k, r->current, c_error, b, count);
    }
    gf2n_array_get(k, c_error, r->current, 0);
    gf2n_inv(k, c_error, c_error);
    gf2n_array_scale(k, r->current, c_error, r->current, d + 1);
    reverse(s, out, r, length);
    return *length;
}

/* The two stages are calls of their own, so that their scratch does not add up. */
static WIPED uint64_t minpoly(const gf2n_subfield *s, void *out, const uint64_t *a,
                              gf2n_error *error)
{
    const gf2n_field *field = s->field, *k = s->k;
    const size_t d = s->length;
    volatile uint64_t degree = 0;
    task work;

    gf2n_task_begin_in(&work, field, "a minimal polynomial");
    uint8_t *memory = gf2n_task_allocate(&work, 6 * d + 2, item_bytes(k));
    if (memory != NULL) {
        const recurrence r = {memory, item_at(k, memory, 2 * d), item_at(k, memory, 3 * d + 1)};
        CALL_AND_WIPE(field->cpu, WIPE_FIELD, 3 * field->words + field->mul_scratch_words,
                      list_terms(s, r.sequence, a, scratch));
        CALL_AND_WIPE(field->cpu, WIPE_FIELD, 1 + 2 * k->words,
                      degree = find_recurrence(s, out, &r, scratch));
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
