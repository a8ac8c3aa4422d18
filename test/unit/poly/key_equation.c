/* Recurrences against linear algebra, and the Euclid that stops against single divisions. */
#include "model.h"

enum {
    MOST = 14, /* terms */
};

/* Whether some monic m of degree d has Σ m_j·s[i + j] = 0 for each i < count − d. */
static bool has_recurrence(const gf2n_field *field, const gf2n_poly *s, size_t d)
{
    const size_t stride = gf2n_array_stride(field), rows = s->length - d;
    const uint8_t *terms = s->coefficients;
    uint8_t *a = malloc((rows + 1) * d * stride + 1);
    assert_non_null(a);
    for (size_t i = 0; i < rows; i++)
        memcpy(a + i * d * stride, terms + i * stride, d * stride);
    const bool found = gf2n_matrix_solve_vartime(field, a, a, terms + d * stride, rows, d, 1, NULL);
    free(a);
    return found;
}

static void apply_at(const gf2n_field *field, uint64_t *out, const gf2n_poly *m, const gf2n_poly *s,
                     size_t first, size_t terms)
{
    gf2n_array_dot(field, out, m->coefficients,
                   (uint8_t *)s->coefficients + first * gf2n_array_stride(field), terms);
}

static void check_sequence(const gf2n_field *field, const gf2n_poly *s)
{
    gf2n_poly m = {0};
    size_t d;
    value sum, one;

    assert_true(gf2n_poly_recurrence(field, &m, &d, s->coefficients, s->length, NULL));
    assert_int_equal(m.length, s->length + 1);
    assert_int_equal(gf2n_poly_degree_vartime(field, &m), d);
    coefficient_of(field, sum, &m, d);
    gf2n_one(field, one);
    assert_same(field, sum, one);
    for (size_t i = 0; i + d < s->length; i++) {
        apply_at(field, sum, &m, s, i, d + 1);
        assert_true(gf2n_is_zero(field, sum));
    }
    assert_false(d > 0 && has_recurrence(field, s, d - 1));
    gf2n_poly_free(&m);
}

/* Each sequence starts with zeros or with any terms, and goes on by a recurrence, if it is long
 * enough. */
static void check_recurrences(const gf2n_field *field, uint64_t *seed)
{
    gf2n_poly s = {0}, m = {0};
    value next;
    for (size_t i = 0; i < 24; i++) {
        const size_t count = i < 4    ? i
                             : i == 4 ? 5 * MOST
                                      : MOST,
                     d = i == 4 ? MOST : i % 12 + i % 5;
        draw_poly(field, &s, count, seed);
        draw_monic(field, &m, d, seed);
        for (size_t at = 0; at < count; at++) {
            gf2n_zero(field, next);
            if (at >= d)
                apply_at(field, next, &m, &s, at - d, d);
            if (at >= d || (i % 3 == 0 && at + 1 < d))
                gf2n_array_set(field, s.coefficients, at, next);
        }
        check_sequence(field, &s);
    }
    FREE_POLYS(&s, &m);
}

IN_EACH_FIELD(a_recurrence_holds_and_none_is_shorter, check_recurrences)

static void check_stop(const gf2n_field *field, const gf2n_poly *a, const gf2n_poly *b,
                       size_t degree)
{
    gf2n_poly before = {0}, expected = {0}, remainder = {0}, s = {0}, t = {0};

    assert_true(gf2n_poly_add(field, &before, &before, a, NULL) &&
                gf2n_poly_add(field, &expected, &expected, b, NULL));
    while (gf2n_poly_degree_vartime(field, &expected) >= (ptrdiff_t)degree) {
        assert_true(gf2n_poly_div_vartime(field, NULL, &before, &before, &expected, NULL));
        const gf2n_poly next = before;
        before = expected;
        expected = next;
    }
    assert_true(gf2n_poly_euclid_vartime(field, &remainder, &s, &t, a, b, degree, NULL));
    assert_same_poly(field, &remainder, &expected);
    if (a->length > b->length && b->length > degree) /* only Euclid's t has this degree */
        assert_int_equal(gf2n_poly_degree_vartime(field, &t),
                         gf2n_poly_degree_vartime(field, a) -
                             gf2n_poly_degree_vartime(field, &before));
    assert_true(gf2n_poly_mul(field, &s, &s, a, NULL) && gf2n_poly_mul(field, &t, &t, b, NULL) &&
                gf2n_poly_add(field, &s, &s, &t, NULL));
    assert_same_poly(field, &s, &expected);
    FREE_POLYS(&before, &expected, &remainder, &s, &t);
}

/* The last shape reaches the half-gcd in a wide field, and steps by words over GF(2). */
static void check_stops(const gf2n_field *field, uint64_t *seed)
{
    static const size_t shapes[][3] = {{9, 8, 0}, {9, 8, 4}, {9, 8, 8}, {9, 8, 9}, {9, 3, 99},
                                       {3, 9, 2}, {3, 9, 5}, {6, 6, 3}, {0, 0, 0}, {130, 129, 41}};
    gf2n_poly a = {0}, b = {0};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        draw_monic(field, &a, shapes[i][0], seed);
        draw_monic(field, &b, shapes[i][1], seed);
        check_stop(field, &a, &b, shapes[i][2]);
    }
    check_stop(field, &a, &(gf2n_poly){0}, 0);
    FREE_POLYS(&a, &b);
}

IN_EACH_FIELD(euclid_stops_at_the_first_short_remainder, check_stops)

static void long_sequences_are_refused_unread(void **state)
{
    gf2n_field *field = open_field("ghash");
    gf2n_poly out = {0};
    gf2n_error error;
    (void)state;
    assert_false(gf2n_poly_recurrence(field, &out, NULL, "", 100000, &error));
    assert_int_equal(error.status, GF2N_ERROR_BUDGET);
    assert_false(gf2n_poly_recurrence(field, &out, NULL, "", SIZE_MAX, &error));
    assert_int_equal(error.status, GF2N_ERROR_LIMIT);
    assert_null(out.coefficients);
    gf2n_free(field);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recurrence_holds_and_none_is_shorter),
        cmocka_unit_test(euclid_stops_at_the_first_short_remainder),
        cmocka_unit_test(long_sequences_are_refused_unread),
    };
    return run_on_backends(argc, argv, tests, COUNT_OF(tests));
}
