/* The caller's polynomials: making and freeing them, and carrying them into a ring and out. */
#include "gf2n/poly/ring.h"

void gf2n_ring_change_basis(poly_ring *ring, const gf2n_field *field, void *items, size_t count,
                            bool back)
{
    const bit_matrix *change = back ? &field->change.back : &field->change.there;
    if (field->kind == FIELD_TABLE)
        return;
    uint64_t *scratch = gf2n_ring_scratch(ring, gf2n_bit_matrix_scratch_words(change, count));
    if (scratch != NULL)
        gf2n_bit_matrix_apply_each(change, items, items, count, scratch);
}

static void change_into_ring(poly_ring *ring, poly *a)
{
    for (const gf2n_field *in = ring->outer; !ring->packed && in != ring->field;
         in = field_computed_in(in))
        gf2n_ring_change_basis(ring, in, a->words, a->length, false);
}

static void change_back_to(poly_ring *ring, const gf2n_field *field, poly *a)
{
    if (field == ring->field)
        return;
    change_back_to(ring, field_computed_in(field), a);
    gf2n_ring_change_basis(ring, field, a->words, a->length, true);
}

static bool check_items(poly_ring *ring, const void *items, size_t count, const char *what)
{
    if (!ring_ok(ring) || count == 0)
        return ring_ok(ring);
    if (items == NULL)
        return task_fail(ring->work, GF2N_ERROR_RANGE, "the array of %ss is NULL", what);
    const size_t index = gf2n_items_find_too_large(ring->outer, items, count);
    return index == count ||
           task_fail(ring->work, GF2N_ERROR_RANGE, "%s %zu is too large for GF(2^%zu)", what, index,
                     ring->outer->degree);
}

bool gf2n_ring_check(poly_ring *ring, const gf2n_poly *a)
{
    if (!is_given(a, "a polynomial", task_error(ring->work)) ||
        !gf2n_ring_check_length(ring, a->length, "a polynomial"))
        return false;
    if (a->owned_bytes > 0 && a->length * item_bytes(ring->outer) > a->owned_bytes)
        return task_fail(
            ring->work, GF2N_ERROR_RANGE,
            "a polynomial has %zu bytes, too few for its %zu coefficients in GF(2^%zu); "
            "was it made over another field?",
            a->owned_bytes, a->length, ring->outer->degree);
    return check_items(ring, a->coefficients, a->length, "coefficient");
}

static void load_items(poly_ring *ring, poly *out, const void *items, size_t count)
{
    ASSERT(out->length == 0);
    if (count == 0 || !gf2n_ring_resize(ring, out, count))
        return;
    if (ring->packed)
        items_pack(ring->outer, out->words, items, count);
    else
        memcpy(out->words, items, count * item_bytes(ring->outer));
    change_into_ring(ring, out);
    if (ring->mode == RING_PUBLIC)
        gf2n_ring_trim_vartime(ring, out);
}

void gf2n_ring_import_array(poly_ring *ring, poly *out, const void *items, size_t count,
                            const char *what)
{
    if (check_items(ring, items, count, what))
        load_items(ring, out, items, count);
}

void gf2n_ring_import(poly_ring *ring, poly *out, const gf2n_poly *a)
{
    if (gf2n_ring_check(ring, a))
        load_items(ring, out, a->coefficients, a->length);
}

void gf2n_ring_import_packed(poly_ring *ring, poly *out, const uint64_t *packed, size_t count)
{
    if (!gf2n_ring_resize(ring, out, count))
        return;
    if (ring->packed)
        gf2n_bits_add(out->words, 0, packed, 0, count);
    else
        items_unpack(ring->outer, out->words, packed, count);
    change_into_ring(ring, out);
    gf2n_ring_trim_vartime(ring, out);
}

void gf2n_ring_import_modulus(poly_ring *ring, poly *out, const modulus *f)
{
    gf2n_ring_import_packed(ring, out, f->tail, f->length);
    gf2n_ring_add_term(ring, out, ring->field->one, f->length);
}

void gf2n_ring_to_array(poly_ring *ring, poly *a)
{
    if (ring->mode == RING_PUBLIC)
        gf2n_ring_trim_vartime(ring, a);
    if (a->length == 0) {
        gf2n_ring_free(ring, a);
    } else if (ring->packed) {
        poly items = {.length = a->length, .capacity = items_words(ring->outer, a->length)};
        items.words = gf2n_task_allocate(ring->work, items.capacity, sizeof *items.words);
        if (items.words != NULL)
            items_unpack(ring->outer, items.words, a->words, a->length);
        gf2n_ring_move(ring, a, &items);
    } else {
        change_back_to(ring, ring->outer, a);
    }
}

void gf2n_ring_export(poly_ring *ring, gf2n_poly *const *out, poly *in, size_t count)
{
    for (size_t i = 0; i < count; i++)
        gf2n_ring_to_array(ring, &in[i]);
    for (size_t i = 0; i < count && ring_ok(ring); i++) {
        if (out[i] == NULL)
            continue;
        gf2n_poly_free(out[i]);
        *out[i] = (gf2n_poly){gf2n_task_detach(ring->work, in[i].words), in[i].length,
                              in[i].length * item_bytes(ring->outer)};
    }
}

/* The public interface */

void gf2n_poly_free(gf2n_poly *a)
{
    if (a == NULL)
        return;
    if (a->owned_bytes > 0)
        gf2n_object_free(a->coefficients);
    *a = (gf2n_poly){0};
}

static WIPED bool from_array(const gf2n_field *field, gf2n_poly *out, const void *items,
                             size_t length, gf2n_error *error)
{
    task work;
    poly_ring ring;
    poly copy = {0};

    gf2n_ring_begin(&ring, &work, field, RING_SECRET_ITEMS);
    ring.field = field; /* a copy needs no other basis */
    if (gf2n_ring_check_length(&ring, length, "a polynomial") && items == NULL)
        gf2n_ring_resize(&ring, &copy, length);
    else
        gf2n_ring_import_array(&ring, &copy, items, length, "coefficient");
    gf2n_ring_export(&ring, &out, &copy, 1);
    return gf2n_task_end(&work, error);
}

bool gf2n_poly_from_array(const gf2n_field *field, gf2n_poly *out, const void *coefficients,
                          size_t length, gf2n_error *error)
{
    RETURN_WIPED(field, WIPE_LONG, out, error, from_array(field, out, coefficients, length, error));
}

ptrdiff_t gf2n_poly_degree_vartime(const gf2n_field *field, const gf2n_poly *a)
{
    size_t length = a->length;
    while (length > 0 && item_mask_zero(field, a->coefficients, length - 1))
        length--;
    return (ptrdiff_t)length - 1;
}
