/* The life of a ring and of its polynomials, and the operations that are linear. */
#include "gf2n/poly/ring.h"

#include <inttypes.h>

void gf2n_ring_init(poly_ring *ring, task *work, const gf2n_field *field, ring_mode mode)
{
    *ring = (poly_ring){.work = work, .outer = field, .field = field, .mode = mode};
    while (field_computed_in(ring->field) != ring->field)
        ring->field = field_computed_in(ring->field);
    ring->packed = field->degree == 1 && mode != RING_SECRET_ITEMS;
    ring->item_bits = ring->packed ? 1 : 8 * item_bytes(field);
}

bool gf2n_ring_begin(poly_ring *ring, task *work, const gf2n_field *field, ring_mode mode)
{
    if (!gf2n_task_begin_in(work, field, "this"))
        return false;
    work->budget = work->memory_limit = UINT64_MAX;
    gf2n_ring_init(ring, work, field, mode);
    return true;
}

bool gf2n_ring_check_length(poly_ring *ring, uint64_t length, const char *what)
{
    const uint64_t most_bytes = ring->work->memory_limit >> 3;
    if (length > GF2N_MAX_POLY_DEGREE + 1)
        return task_fail(ring->work, GF2N_ERROR_LIMIT, "%s has degree %" PRIu64 "; the limit is %d",
                         what, length - 1, GF2N_MAX_POLY_DEGREE);
    if (length * item_bytes(ring->outer) > most_bytes)
        return task_fail(ring->work, GF2N_ERROR_LIMIT,
                         "%s of degree %" PRIu64
                         " over GF(2^%zu) takes more than the limit of %" PRIu64
                         " MiB of memory; a larger budget raises it",
                         what, length - 1, ring->outer->degree, most_bytes >> 20);
    return ring_ok(ring);
}

/* Storage */

uint64_t *gf2n_ring_scratch(poly_ring *ring, size_t words)
{
    if (ring->scratch == NULL || words > ring->scratch_words) {
        gf2n_task_release(ring->work, ring->scratch);
        ring->scratch =
            gf2n_task_allocate(ring->work, words + CACHE_LINE / 8, sizeof *ring->scratch);
        ring->scratch_words = words;
    }
    return ring->scratch == NULL ? NULL : align_to_line(ring->scratch);
}

void gf2n_ring_free(poly_ring *ring, poly *a)
{
    gf2n_task_release(ring->work, a->words);
    *a = (poly){0};
}

void gf2n_ring_free_each(poly_ring *ring, poly *list, size_t count)
{
    for (size_t i = 0; i < count; i++)
        gf2n_ring_free(ring, &list[i]);
}

void gf2n_ring_move(poly_ring *ring, poly *out, poly *in)
{
    poly_swap(out, in);
    gf2n_ring_free(ring, in);
}

static void drop_top(const poly_ring *ring, poly *a, size_t length)
{
    if (!ring->packed) {
        items_clear(ring->field, ring_item(ring, a, length), a->length - length);
        return;
    }
    words_clear(a->words + words_for(length), words_for(a->length) - words_for(length));
    if (length > 0)
        a->words[words_for(length) - 1] &= last_word_mask(length);
}

bool gf2n_ring_resize(poly_ring *ring, poly *a, size_t length)
{
    if (!ring_ok(ring))
        return false;
    if (a->words == NULL || ring_words(ring, length) > a->capacity) {
        /* Growing by a half keeps the copies linear for one that gains a term at a time. */
        const size_t capacity =
            max_size(ring_words(ring, length), a->capacity + (a->capacity >> 1));
        uint64_t *words = gf2n_task_allocate(ring->work, capacity, sizeof *words);
        if (words == NULL)
            return false;
        if (a->words != NULL)
            words_copy(words, a->words, a->capacity);
        gf2n_task_release(ring->work, a->words);
        a->words = words;
        a->capacity = capacity;
    } else if (length < a->length) {
        drop_top(ring, a, length);
    }
    a->length = length;
    return true;
}

void gf2n_ring_trim_vartime(poly_ring *ring, poly *a)
{
    if (ring->packed) {
        a->length = gf2n_bits_length_vartime(a->words, words_for(a->length));
        return;
    }
    while (a->length > 0 && item_mask_zero(ring->field, a->words, a->length - 1))
        a->length--;
}

/* Linear operations */

static bool grow(poly_ring *ring, poly *a, size_t length)
{
    return gf2n_ring_resize(ring, a, max_size(a->length, length));
}

void gf2n_ring_add_range(poly_ring *ring, poly *out, size_t to, const poly *in, size_t from,
                         size_t count)
{
    if (count == 0 || !grow(ring, out, to + count))
        return;
    ASSERT(out != in && from + count <= in->length);
    if (ring->packed)
        gf2n_bits_add(out->words, to, in->words, from, count);
    else
        items_add(ring->field, ring_item(ring, out, to), ring_item(ring, in, from), count);
}

void gf2n_ring_add(poly_ring *ring, poly *out, const poly *in)
{
    gf2n_ring_add_range(ring, out, 0, in, 0, in->length);
}

uint64_t gf2n_ring_multiple_price(const poly_ring *ring, size_t length)
{
    const gf2n_field *field = ring->field;
    return 60 + (field->degree <= SMALL_DEGREE ? ring_words(ring, length)
                                               : length * (field->mul_price >> 1));
}

void gf2n_ring_add_multiple(poly_ring *ring, poly *out, const uint64_t *factor, size_t shift,
                            const poly *in)
{
    if (ring->packed)
        gf2n_ring_add_range(ring, out, shift, in, 0, *factor != 0 ? in->length : 0);
    else if (in->length > 0 && grow(ring, out, shift + in->length))
        gf2n_array_mul_add(ring->field, ring_item(ring, out, shift), factor, in->words, in->length);
}

void gf2n_ring_add_term(poly_ring *ring, poly *out, const uint64_t *coefficient, size_t exponent)
{
    const gf2n_field *field = ring->field;
    if (!grow(ring, out, exponent + 1))
        return;
    if (ring->packed)
        bits_poke(out->words, exponent, *coefficient, 1);
    else if (field->degree <= SMALL_DEGREE)
        small_item_set(field, out->words, exponent,
                       small_item(field, out->words, exponent) ^ *coefficient);
    else
        words_add(ring_item(ring, out, exponent), coefficient, field->words);
}

void gf2n_ring_slice(poly_ring *ring, poly *out, const poly *in, size_t from, size_t count)
{
    poly slice = {0};
    gf2n_ring_add_range(ring, &slice, 0, in, from, count);
    gf2n_ring_move(ring, out, &slice);
}

void gf2n_ring_copy(poly_ring *ring, poly *out, const poly *in)
{
    gf2n_ring_slice(ring, out, in, 0, in->length);
}

void gf2n_ring_top(poly_ring *ring, poly *out, const poly *in, size_t count)
{
    count = min_size(count, in->length);
    gf2n_ring_slice(ring, out, in, in->length - count, count);
}

void gf2n_ring_scale(poly_ring *ring, poly *a, const uint64_t *factor)
{
    if (!ring->packed && a->length > 0 && ring_ok(ring))
        gf2n_array_scale(ring->field, a->words, factor, a->words, a->length);
}

/* In characteristic two the even powers vanish, and each odd one moves down. */
void gf2n_ring_derivative(poly_ring *ring, poly *out, const poly *a)
{
    gf2n_ring_slice(ring, out, a, 1, a->length > 0 ? a->length - 1 : 0);
    if (ring->packed) {
        for (size_t i = 0; i < words_for(out->length); i++)
            out->words[i] &= UINT64_C(0x5555555555555555);
        return;
    }
    for (size_t i = 1; i < out->length; i += 2)
        items_clear(ring->field, ring_item(ring, out, i), 1);
}

void gf2n_ring_leading_inverse_vartime(poly_ring *ring, uint64_t *out, const poly *a)
{
    const gf2n_field *field = ring->field;
    words_copy(out, field->one, field->words);
    if (ring->packed || a->length == 0)
        return;
    ring_get(ring, out, a, a->length - 1);
    if (!field_equal_vartime(field, out, field->one))
        gf2n_inv(field, out, out);
}

void gf2n_ring_make_monic_vartime(poly_ring *ring, poly *a)
{
    element inverse;
    gf2n_ring_leading_inverse_vartime(ring, inverse, a);
    gf2n_ring_scale(ring, a, inverse);
}
