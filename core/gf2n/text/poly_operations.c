/*
 * The calculator's operations on polynomials. Each first works out the degree as it is written, and
 * from that the limits and the price. A term is a coefficient and a shift, and adding one is free,
 * so a polynomial that is written out takes time in proportion to its text.
 */
#include "gf2n/text/operations.h"

bool gf2n_check_extension_degree(task *work, uint64_t degree, size_t width)
{
    if (degree > UINT16_MAX)
        return task_fail(work, GF2N_ERROR_LIMIT, "the degree is far over the limit of %d",
                         GF2N_MAX_DEGREE);
    return degree * width <= GF2N_MAX_DEGREE ||
           task_fail(work, GF2N_ERROR_LIMIT, "the total degree would be %zu, over the limit of %d",
                     (size_t)degree * width, GF2N_MAX_DEGREE);
}

bool gf2n_set_degree(calculation *c, operand *a, uint64_t degree)
{
    a->degree = (size_t)degree;
    if (c->modulus_width > 0)
        return gf2n_check_extension_degree(c->work, degree, c->modulus_width);
    if (degree > GF2N_MAX_POLY_DEGREE)
        return task_fail(c->work, GF2N_ERROR_LIMIT, "the degree is over the limit of %d",
                         GF2N_MAX_POLY_DEGREE);
    return gf2n_ring_check_length(&c->ring, degree + 1, "a polynomial");
}

/* Once anything has been skipped, only the degrees and shifts of polynomials mean anything. */
static bool pay(calculation *c, uint64_t steps)
{
    return gf2n_calculation_pay(c, steps) && !c->has_skipped;
}

static size_t span(const operand *a)
{
    return a->degree - a->shift + 1;
}

void gf2n_make_constant(calculation *c, operand *a)
{
    a->kind = A_POLYNOMIAL;
    if (pay(c, 0))
        gf2n_ring_import_packed(&c->ring, &a->poly, a->element, 1);
}

static void remove_shift(calculation *c, operand *a)
{
    poly whole = {0};
    if (a->shift > 0 && pay(c, 0)) {
        gf2n_ring_add_range(&c->ring, &whole, a->shift, &a->poly, 0, a->poly.length);
        gf2n_ring_move(&c->ring, &a->poly, &whole);
    }
    a->shift = 0;
    a->is_term = a->is_power = false;
}

poly *gf2n_expand_vartime(calculation *c, operand *a)
{
    remove_shift(c, a);
    gf2n_ring_trim_vartime(&c->ring, &a->poly);
    return &a->poly;
}

/* Operators */

OPERATION(gf2n_add_polynomials_vartime)
{
    if (b->degree > a->degree) {
        a->degree = b->degree;
        a->leading_at = b->leading_at;
    }
    remove_shift(c, a);
    if (pay(c, span(b) == 1 ? 0 : gf2n_ring_multiple_price(&c->ring, b->degree + 1)))
        gf2n_ring_add_range(&c->ring, &a->poly, b->shift, &b->poly, 0, b->poly.length);
}

OPERATION(gf2n_multiply_polynomials_vartime)
{
    const size_t longer = max_size(span(a), span(b));
    if (!gf2n_set_degree(c, a, a->degree + b->degree))
        return;
    if (a->is_power)
        poly_swap(&a->poly, &b->poly);
    else if (!b->is_power && pay(c, gf2n_ring_mul_price(&c->ring, longer)))
        gf2n_ring_mul(&c->ring, &a->poly, &a->poly, &b->poly);
    a->shift += b->shift;
    a->is_term = a->is_term && b->is_term && (a->is_power || b->is_power);
    a->is_power = a->is_power && b->is_power;
}

OPERATION(gf2n_divide_polynomials_vartime)
{
    const gf2n_field *field = c->ring.field;
    const uint64_t price = 4 * gf2n_ring_mul_price(&c->ring, max_size(a->degree, b->degree) + 1);
    const bool computes = pay(c, price + field->degree * field->sqr_price);
    poly *dividend = gf2n_expand_vartime(c, a), quotient = {0};

    a->degree -= min_size(a->degree, b->degree);
    if (computes && gf2n_expand_vartime(c, b)->length == 0)
        (void)task_fail(c->work, GF2N_ERROR_NO_RESULT, "division by zero");
    if (!computes || task_failed(c->work))
        return;
    gf2n_ring_divide_vartime(&c->ring, &quotient, dividend, &b->poly);
    if (dividend->length > 0)
        (void)task_fail(c->work, GF2N_ERROR_NO_RESULT,
                        "this division of polynomials leaves a remainder");
    gf2n_ring_move(&c->ring, dividend, &quotient);
    a->degree = max_size(a->degree + 1, dividend->length) - 1;
}

static void raise_constant_vartime(calculation *c, operand *a, const operand *exponent)
{
    gf2n_zero(c->field, a->element);
    if (gf2n_expand_vartime(c, a)->length > 0)
        ring_get(&c->ring, a->element, &a->poly, 0);
    gf2n_raise(c, c->ring.field, a->element, exponent);
    gf2n_ring_free(&c->ring, &a->poly);
    gf2n_ring_add_term(&c->ring, &a->poly, a->element, 0);
}

OPERATION(gf2n_raise_polynomial_vartime)
{
    const uint64_t e = b->number.length > 1 ? UINT64_MAX : b->number.words[0];
    const size_t base_span = span(a);
    poly base = {0};

    if (a->degree == 0) {
        raise_constant_vartime(c, a, b);
        return;
    }
    if (b->number.negative)
        (void)task_fail(c->work, GF2N_ERROR_SYNTAX, "a polynomial takes no negative exponent");
    if (task_failed(c->work) || !gf2n_set_degree(c, a, price_times(a->degree, e)))
        return;
    a->shift *= (size_t)e;
    a->is_term = a->is_power;
    if (a->is_power || !pay(c, 4 * gf2n_ring_mul_price(&c->ring, max_size(base_span, span(a)))))
        return;
    poly_swap(&base, &a->poly);
    gf2n_ring_add_term(&c->ring, &a->poly, c->ring.field->one, 0);
    for (unsigned bit = top_bit(e | 1) + 1; bit-- > 0;) {
        gf2n_ring_sqr(&c->ring, &a->poly, &a->poly);
        if (e >> bit & 1)
            gf2n_ring_mul(&c->ring, &a->poly, &a->poly, &base);
    }
    gf2n_ring_free(&c->ring, &base);
}

/* Functions */

/* How long a gcd takes shows only as it goes, so it pays for itself, and is not skipped. */
OPERATION(gf2n_take_gcd_vartime)
{
    poly *first = gf2n_expand_vartime(c, a), *second = gf2n_expand_vartime(c, b), gcd = {0};
    const size_t longer = max_size(a->degree, b->degree) + 1;
    if (gf2n_task_spend(c->work, gf2n_ring_multiple_price(&c->ring, longer)) && !c->has_skipped)
        gf2n_ring_paid_gcd_vartime(&c->ring, &gcd, first, second);
    gf2n_ring_move(&c->ring, first, &gcd);
    a->degree = max_size(first->length, 1) - 1;
}

/* Without a subfield its coefficients are 0 and 1 in the field itself. */
OPERATION(gf2n_take_minpoly_vartime)
{
    const gf2n_field *k = b != NULL ? b->field : field_prime(c->field);
    const size_t d = c->field->degree / k->degree;
    if (!pay(c, 2 * d * c->field->mul_price + d * d * k->words) ||
        gf2n_prepare_subfield(c, b) == NULL)
        return;
    uint64_t *items = gf2n_task_allocate(c->work, items_words(k, d + 1), sizeof *items);
    if (items == NULL)
        return;
    a->degree = gf2n_subfield_minpoly(c->prepared->subfield, items, a->element, &c->work->error);
    if (b != NULL) {
        a->field = k;
        a->poly = (poly){items, a->degree + 1, 0};
        return;
    }
    for (size_t i = a->degree + 1; !task_failed(c->work) && i-- > 0;) {
        if (small_item(k, items, i) != 0)
            gf2n_ring_add_term(&c->ring, &a->poly, c->ring.field->one, i);
    }
    gf2n_task_release(c->work, items);
}

/* The three below are a text's last operation, so a rehearsal has no reason to skip them. */
static bool make_monic_vartime(calculation *c, operand *a)
{
    c->work->what = "finding factors";
    gf2n_ring_make_monic_vartime(&c->ring, gf2n_expand_vartime(c, a));
    return pay(c, 0) &&
           (a->poly.length > 0 || task_fail(c->work, GF2N_ERROR_RANGE, "the polynomial is zero"));
}

OPERATION(gf2n_take_roots_vartime)
{
    if (make_monic_vartime(c, a))
        gf2n_find_linear_factors_vartime(&c->ring, &a->factors, &a->poly);
    gf2n_sort_factors_vartime(&c->ring, &a->factors);
}

OPERATION(gf2n_take_factors_vartime)
{
    if (make_monic_vartime(c, a))
        gf2n_find_factors_vartime(&c->ring, &a->factors, &a->poly);
    gf2n_sort_factors_vartime(&c->ring, &a->factors);
}

OPERATION(gf2n_test_irreducible_vartime)
{
    const size_t degree = make_monic_vartime(c, a) ? a->poly.length - 1 : 0;
    gf2n_integer_set(&a->number, degree > 0 && gf2n_find_least_factors_vartime(&c->ring, NULL,
                                                                               &a->poly) == degree);
}
