/* The public calls for factors, roots and irreducibility, which sort what split.c finds. */
#include <stdlib.h>

#include "gf2n/poly/split.h"

static int compare_vartime(const void *first, const void *second)
{
    const gf2n_field *field = ((const struct found_factor *)first)->field;
    const poly *a = &((const struct found_factor *)first)->factor;
    const poly *b = &((const struct found_factor *)second)->factor;
    const bool is_small = field->degree <= SMALL_DEGREE;

    if (a->length != b->length)
        return a->length < b->length ? -1 : 1;
    for (size_t i = is_small ? a->length : a->length * field->words; i-- > 0;) {
        const uint64_t x = is_small ? small_item(field, a->words, i) : a->words[i];
        const uint64_t y = is_small ? small_item(field, b->words, i) : b->words[i];
        if (x != y)
            return x < y ? -1 : 1;
    }
    return 0;
}

bool gf2n_sort_factors_vartime(poly_ring *ring, found_factors *found)
{
    struct found_factor *list = found->entries;
    size_t distinct = 0;

    for (size_t i = 0; i < found->count; i++)
        gf2n_ring_to_array(ring, &list[i].factor);
    if (!ring_ok(ring) || found->count == 0)
        return ring_ok(ring);
    qsort(list, found->count, sizeof *list, compare_vartime);
    for (size_t i = 1; i < found->count; i++) {
        if (compare_vartime(&list[distinct], &list[i]) == 0)
            list[distinct].multiplicity += list[i].multiplicity;
        else
            list[++distinct] = list[i];
    }
    found->count = distinct + 1;
    return true;
}

static bool begin_vartime(poly_ring *ring, task *work, const gf2n_field *field, poly *monic,
                          const gf2n_poly *a)
{
    if (!gf2n_task_begin_in(work, field, "finding factors"))
        return false;
    gf2n_ring_init(ring, work, field, RING_PUBLIC);
    gf2n_ring_import(ring, monic, a);
    gf2n_ring_make_monic_vartime(ring, monic);
    return (monic->length > 0 && ring_ok(ring)) ||
           task_fail(work, GF2N_ERROR_RANGE, "the polynomial is zero");
}

static gf2n_poly hand_over(task *work, const struct found_factor *found)
{
    const poly *a = &found->factor;
    return (gf2n_poly){gf2n_task_detach(work, a->words), a->length,
                       a->length * item_bytes(found->field)};
}

void gf2n_factors_free(gf2n_factors *list)
{
    if (list == NULL)
        return;
    for (size_t i = 0; i < list->count; i++)
        gf2n_poly_free(&list->factors[i].poly);
    gf2n_object_free(list->factors);
    *list = (gf2n_factors){0};
}

bool gf2n_poly_factor_vartime(const gf2n_field *field, gf2n_factors *out, const gf2n_poly *a,
                              gf2n_error *error)
{
    task work;
    poly_ring ring;
    poly f = {0};
    found_factors found = {0};
    gf2n_factor *list = NULL;

    if (begin_vartime(&ring, &work, field, &f, a) && is_given(out, "the output", &work.error)) {
        gf2n_find_factors_vartime(&ring, &found, &f);
        gf2n_sort_factors_vartime(&ring, &found);
        list = gf2n_task_detach(&work, gf2n_task_allocate(&work, found.count, sizeof *list));
    }
    if (list != NULL) {
        for (size_t i = 0; i < found.count; i++)
            list[i] =
                (gf2n_factor){hand_over(&work, &found.entries[i]), found.entries[i].multiplicity};
        gf2n_factors_free(out);
        *out = (gf2n_factors){list, found.count};
    }
    return gf2n_task_end(&work, error);
}

bool gf2n_poly_roots_vartime(const gf2n_field *field, void *roots, size_t *count,
                             const gf2n_poly *a, gf2n_error *error)
{
    task work;
    poly_ring ring;
    poly f = {0};
    found_factors found = {0};

    if (begin_vartime(&ring, &work, field, &f, a) && is_given(count, "the output", &work.error)) {
        gf2n_find_linear_factors_vartime(&ring, &found, &f);
        if (gf2n_sort_factors_vartime(&ring, &found))
            *count = found.count;
        for (size_t i = 0; i < found.count && ring_ok(&ring); i++)
            memcpy(item_at(field, roots, i), found.entries[i].factor.words, item_bytes(field));
    }
    return gf2n_task_end(&work, error);
}

bool gf2n_poly_is_irreducible_vartime(const gf2n_field *field, gf2n_poly *factor,
                                      const gf2n_poly *a, gf2n_error *error)
{
    task work;
    poly_ring ring;
    poly f = {0};
    found_factors found = {0};

    if (!begin_vartime(&ring, &work, field, &f, a) ||
        !(f.length > 1 || task_fail(&work, GF2N_ERROR_RANGE, "the polynomial is a constant")))
        return gf2n_task_end(&work, error);

    /* The test for a modulus has a sieve and sparse reductions, but it names no factor. */
    const size_t degree = f.length - 1;
    if (ring.packed && degree <= GF2N_MAX_DEGREE && factor == NULL) {
        gf2n_task_end(&work, NULL);
        return gf2n_is_irreducible_vartime(field, a->coefficients, degree, error);
    }
    const size_t least = gf2n_find_least_factors_vartime(&ring, factor != NULL ? &found : NULL, &f);
    if (least < degree && gf2n_sort_factors_vartime(&ring, &found)) {
        gf2n_poly_free(factor);
        if (found.count > 0 && factor != NULL)
            *factor = hand_over(&work, &found.entries[0]);
        (void)task_fail(&work, GF2N_ERROR_REDUCIBLE,
                        "the polynomial of degree %zu has a factor of degree %zu", degree, least);
    }
    return gf2n_task_end(&work, error);
}
