/*
 * A short quotient is found a term at a time. A long one is Barrett's: as series in 1/x, the top m
 * terms of a/f are those of (the top m terms of a)·(the top m terms of 1/f), and nothing carries.
 */
#include "gf2n/poly/division.h"

/* The longest quotient to find by terms: when 1/f is at hand, and when it is not. */
static size_t short_quotient(const poly_ring *ring)
{
    return ring->packed ? 16 : 6;
}

static size_t short_single_quotient(const poly_ring *ring)
{
    return ring->packed ? 96 : 32;
}

/* So that the passes of a short divisor are not mostly overhead. */
static size_t least_pass(const poly_ring *ring)
{
    return ring->packed ? 1024 : 64;
}

/* `inverse` is that of b's leading coefficient, or NULL if that is one. */
static void divide_by_terms(poly_ring *ring, poly *quotient, poly *a, const poly *b,
                            const uint64_t *inverse)
{
    element term;
    for (size_t top = a->length; top >= b->length && ring_ok(ring); top--) {
        ring_get(ring, term, a, top - 1);
        if (inverse != NULL)
            gf2n_mul(ring->field, term, term, inverse);
        gf2n_ring_add_multiple(ring, a, term, top - b->length, b);
        if (quotient != NULL)
            gf2n_ring_add_term(ring, quotient, term, top - b->length);
    }
    gf2n_ring_resize(ring, a, min_size(a->length, b->length - 1));
}

/* The top `count` terms of a·b. */
static void mul_tops(poly_ring *ring, poly *out, const poly *a, const poly *b, size_t count)
{
    poly tops[2] = {0};
    if (a->length > count) {
        gf2n_ring_top(ring, &tops[0], a, count);
        a = &tops[0];
    }
    if (b->length > count) {
        gf2n_ring_top(ring, &tops[1], b, count);
        b = &tops[1];
    }
    gf2n_ring_mul(ring, out, a, b);
    gf2n_ring_top(ring, out, out, count);
    gf2n_ring_free_each(ring, tops, 2);
}

/* In characteristic two Newton's step is r ← r²·f. It doubles the number of correct terms. */
static void find_reciprocal(poly_ring *ring, divisor *d, size_t length)
{
    gf2n_ring_add_term(ring, &d->reciprocal, ring->field->one, 0);
    for (unsigned halvings = top_bit(length - 1) + 1; halvings-- > 0;) {
        gf2n_ring_sqr(ring, &d->reciprocal, &d->reciprocal);
        mul_tops(ring, &d->reciprocal, &d->reciprocal, &d->f, ((length - 1) >> halvings) + 1);
    }
}

void gf2n_divisor_set(poly_ring *ring, divisor *d, const poly *f, size_t quotient_length)
{
    const size_t pass = min_size(quotient_length, max_size(f->length, least_pass(ring)));
    gf2n_ring_copy(ring, &d->f, f);
    gf2n_ring_free(ring, &d->reciprocal);
    if (pass > short_quotient(ring) && f->length > 1)
        find_reciprocal(ring, d, pass);
}

void gf2n_divisor_free(poly_ring *ring, divisor *d)
{
    gf2n_ring_free(ring, &d->f);
    gf2n_ring_free(ring, &d->reciprocal);
}

void gf2n_divisor_reduce(poly_ring *ring, const divisor *d, poly *quotient, poly *a)
{
    const size_t degree = d->f.length - 1;
    poly terms = {0};

    if (quotient != NULL)
        gf2n_ring_free(ring, quotient);
    while (ring_ok(ring) && d->reciprocal.length > 0 && a->length > degree + short_quotient(ring)) {
        const size_t count = min_size(a->length - degree, d->reciprocal.length);
        const size_t shift = a->length - degree - count;
        mul_tops(ring, &terms, a, &d->reciprocal, count);
        if (quotient != NULL)
            gf2n_ring_add_range(ring, quotient, shift, &terms, 0, count);
        gf2n_ring_mul(ring, &terms, &terms, &d->f);
        gf2n_ring_add_range(ring, a, shift, &terms, 0, degree);
        gf2n_ring_resize(ring, a, shift + degree);
    }
    gf2n_ring_free(ring, &terms);
    divide_by_terms(ring, quotient, a, &d->f, NULL);
}

void gf2n_divisor_mul_vartime(poly_ring *ring, const divisor *d, poly *out, const poly *a,
                              const poly *b)
{
    gf2n_ring_mul(ring, out, a, b);
    gf2n_divisor_reduce(ring, d, NULL, out);
    gf2n_ring_trim_vartime(ring, out);
}

void gf2n_divisor_sqr_vartime(poly_ring *ring, const divisor *d, poly *out, const poly *a)
{
    gf2n_ring_sqr(ring, out, a);
    gf2n_divisor_reduce(ring, d, NULL, out);
    gf2n_ring_trim_vartime(ring, out);
}

static void divide_by_reciprocal(poly_ring *ring, poly *quotient, poly *a, const poly *b,
                                 const uint64_t *inverse)
{
    divisor d = {0};
    gf2n_ring_copy(ring, &d.f, b);
    gf2n_ring_scale(ring, &d.f, inverse);
    gf2n_divisor_set(ring, &d, &d.f, a->length - b->length + 1);
    gf2n_divisor_reduce(ring, &d, quotient, a);
    if (quotient != NULL)
        gf2n_ring_scale(ring, quotient, inverse);
    gf2n_divisor_free(ring, &d);
}

void gf2n_ring_divide_vartime(poly_ring *ring, poly *quotient, poly *a, const poly *b)
{
    element inverse;
    if (quotient != NULL)
        gf2n_ring_resize(ring, quotient, 0);
    if (!ring_ok(ring) || a->length < b->length)
        return;
    ASSERT(b->length > 0);
    gf2n_ring_leading_inverse_vartime(ring, inverse, b);
    if (a->length - b->length < short_single_quotient(ring))
        divide_by_terms(ring, quotient, a, b, ring->packed ? NULL : inverse);
    else
        divide_by_reciprocal(ring, quotient, a, b, inverse);
    gf2n_ring_trim_vartime(ring, a);
}

/* The lesser of its prices by terms and by Barrett's method. */
bool gf2n_ring_pay_division(poly_ring *ring, const poly *a, const poly *b)
{
    const uint64_t terms = a->length - min_size(a->length, b->length - 1);
    const uint64_t passes = (terms >> top_bit(b->length | 1)) + 1;
    return gf2n_task_spend(ring->work,
                           price_min(terms * gf2n_ring_multiple_price(ring, b->length),
                                     2 * passes * gf2n_ring_mul_price(ring, b->length)));
}

void gf2n_ring_quotient_vartime(poly_ring *ring, poly *a, const poly *b)
{
    poly quotient = {0};
    gf2n_ring_pay_division(ring, a, b);
    gf2n_ring_divide_vartime(ring, &quotient, a, b);
    gf2n_ring_move(ring, a, &quotient);
}
