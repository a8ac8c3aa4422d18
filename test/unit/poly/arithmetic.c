/* Sums, products, quotients, gcds, powers and points, by the model or by their defining laws. */
#include "model.h"

static void mul(const gf2n_field *field, gf2n_poly *out, const gf2n_poly *a, const gf2n_poly *b)
{
    assert_true(gf2n_poly_mul(field, out, a, b, NULL));
}

static void add(const gf2n_field *field, gf2n_poly *out, const gf2n_poly *a, const gf2n_poly *b)
{
    assert_true(gf2n_poly_add(field, out, a, b, NULL));
}

static void check_sums(const gf2n_field *field, uint64_t *seed)
{
    gf2n_poly a = {0}, b = {0}, sum = {0};
    value x, y;

    for (size_t length = 0; length < 20; length += 3) {
        draw_poly(field, &a, length, seed);
        draw_poly(field, &b, 9, seed);
        add(field, &sum, &a, &b);
        assert_int_equal(sum.length, length > 9 ? length : 9);
        for (size_t i = 0; i < sum.length; i++) {
            coefficient_of(field, x, &a, i);
            coefficient_of(field, y, &b, i);
            gf2n_add(field, x, x, y);
            coefficient_of(field, y, &sum, i);
            assert_same(field, x, y);
        }
        add(field, &a, &a, &a);
        assert_int_equal(a.length, length);
        assert_int_equal(gf2n_poly_degree_vartime(field, &a), -1);
    }
    FREE_POLYS(&a, &b, &sum);
}

static void check_products(const gf2n_field *field, uint64_t *seed)
{
    static const size_t lengths[][2] = {{0, 0}, {0, 4}, {1, 1},   {9, 3},  {2, 9},
                                        {4, 4}, {5, 8}, {15, 16}, {66, 5}, {9, 35}};
    gf2n_poly a = {0}, b = {0}, expected = {0};

    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        draw_poly(field, &a, lengths[i][0], seed);
        draw_poly(field, &b, lengths[i][1], seed);
        model_poly_mul(field, &expected, &a, &b);
        mul(field, &b, &a, &b);
        assert_int_equal(b.length, expected.length);
        assert_same_poly(field, &b, &expected);
        if (a.length < 20) {
            model_poly_mul(field, &expected, &a, &a);
            mul(field, &a, &a, &a);
            assert_int_equal(a.length, expected.length);
            assert_same_poly(field, &a, &expected);
        }
    }
    FREE_POLYS(&a, &b, &expected);
}

/* a = quotient·b + remainder, and the remainder is shorter than b. Only one pair does that. */
static void check_division(const gf2n_field *field, const gf2n_poly *a, const gf2n_poly *b)
{
    gf2n_poly quotient = {0}, remainder = {0}, alone = {0};

    assert_true(gf2n_poly_div_vartime(field, &quotient, &remainder, a, b, NULL));
    assert_trimmed(field, &quotient);
    assert_trimmed(field, &remainder);
    assert_true(gf2n_poly_degree_vartime(field, &remainder) < gf2n_poly_degree_vartime(field, b));
    assert_true(gf2n_poly_div_vartime(field, NULL, &alone, a, b, NULL));
    assert_same_poly(field, &alone, &remainder);
    mul(field, &quotient, &quotient, b);
    add(field, &quotient, &quotient, &remainder);
    assert_same_poly(field, &quotient, a);
    FREE_POLYS(&quotient, &remainder, &alone);
}

static void check_divisions(const gf2n_field *field, uint64_t *seed)
{
    static const size_t lengths[][2] = {{0, 3},  {2, 5},   {5, 5},    {20, 7},
                                        {40, 1}, {200, 2}, {140, 30}, {130, 70}};
    gf2n_poly a = {0}, b = {0};

    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        const size_t stretch = gf2n_degree(field) == 1 && lengths[i][0] > 100 ? 11 : 1;
        draw_poly(field, &a, stretch * lengths[i][0], seed);
        do
            draw_poly(field, &b, stretch * lengths[i][1], seed);
        while (gf2n_poly_degree_vartime(field, &b) < 0);
        check_division(field, &a, &b);
    }
    FREE_POLYS(&a, &b);
}

static void assert_divides(const gf2n_field *field, const gf2n_poly *divisor, const gf2n_poly *a)
{
    gf2n_poly remainder = {0};
    assert_true(gf2n_poly_div_vartime(field, NULL, &remainder, a, divisor, NULL));
    assert_int_equal(remainder.length, 0);
}

/* A common divisor that is a combination of the two is the greatest. */
static void check_gcd(const gf2n_field *field, const gf2n_poly *a, const gf2n_poly *b)
{
    gf2n_poly gcd = {0}, s = {0}, t = {0}, alone = {0};

    assert_true(gf2n_poly_xgcd_vartime(field, &gcd, &s, &t, a, b, NULL));
    assert_true(gf2n_poly_gcd_vartime(field, &alone, a, b, NULL));
    assert_same_poly(field, &alone, &gcd);
    assert_trimmed(field, &s);
    assert_trimmed(field, &t);
    if (gcd.length > 0) {
        assert_monic(field, &gcd);
        assert_divides(field, &gcd, a);
        assert_divides(field, &gcd, b);
    } else {
        assert_int_equal(gf2n_poly_degree_vartime(field, a), -1);
        assert_int_equal(gf2n_poly_degree_vartime(field, b), -1);
    }
    assert_true(s.length <= 1 || s.length + gcd.length <= b->length);
    assert_true(t.length <= 1 || t.length + gcd.length <= a->length);
    mul(field, &s, &s, a);
    mul(field, &t, &t, b);
    add(field, &s, &s, &t);
    assert_same_poly(field, &s, &gcd);
    FREE_POLYS(&gcd, &s, &t, &alone);
}

static void check_gcd_of_multiples(const gf2n_field *field, const size_t lengths[3], uint64_t *seed)
{
    gf2n_poly a = {0}, b = {0}, common = {0};
    draw_poly(field, &a, lengths[0], seed);
    draw_poly(field, &b, lengths[1], seed);
    draw_monic(field, &common, lengths[2], seed);
    mul(field, &a, &a, &common);
    mul(field, &b, &b, &common);
    check_gcd(field, &a, &b);
    FREE_POLYS(&a, &b, &common);
}

static void check_gcds(const gf2n_field *field, uint64_t *seed)
{
    static const size_t lengths[][3] = {{0, 0, 0}, {0, 3, 0},  {3, 0, 0},  {1, 3, 1},
                                        {3, 3, 2}, {40, 2, 1}, {12, 17, 9}};
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        check_gcd_of_multiples(field, lengths[i], seed);
}

/* (ab)′ = a′b + ab′ and x′ = 1, which fix a linear map. */
static void check_derivatives(const gf2n_field *field, uint64_t *seed)
{
    gf2n_poly a = {0}, b = {0}, product = {0}, da = {0}, db = {0};

    draw_poly(field, &a, 70, seed);
    draw_poly(field, &b, 5, seed);
    mul(field, &product, &a, &b);
    assert_true(gf2n_poly_derivative_vartime(field, &product, &product, NULL));
    assert_trimmed(field, &product);
    assert_true(gf2n_poly_derivative_vartime(field, &da, &a, NULL));
    assert_true(gf2n_poly_derivative_vartime(field, &db, &b, NULL));
    mul(field, &da, &da, &b);
    mul(field, &db, &db, &a);
    add(field, &da, &da, &db);
    assert_same_poly(field, &da, &product);

    draw_monic(field, &a, 1, seed);
    for (size_t length = 2; length-- > 0;) {
        assert_true(gf2n_poly_derivative_vartime(field, &a, &a, NULL));
        assert_int_equal(a.length, length);
        if (length == 1)
            assert_monic(field, &a);
    }
    assert_true(gf2n_poly_derivative_vartime(field, &a, &a, NULL));
    assert_int_equal(a.length, 0);
    FREE_POLYS(&a, &b, &product, &da, &db);
}

static void check_powers(const gf2n_field *field, uint64_t *seed)
{
    gf2n_poly a = {0}, modulus = {0}, power = {0}, expected = {0};

    for (size_t length = 1; length <= 13; length = 3 * length + 1) {
        draw_poly(field, &a, length + 2, seed);
        do
            draw_poly(field, &modulus, length, seed);
        while (gf2n_poly_degree_vartime(field, &modulus) < 0);
        draw_monic(field, &expected, 0, seed);
        for (uint8_t exponent = 0; exponent <= 5; exponent++) {
            assert_true(gf2n_poly_div_vartime(field, NULL, &expected, &expected, &modulus, NULL));
            assert_true(gf2n_poly_pow_mod_vartime(field, &power, &a, &exponent, exponent > 0,
                                                  &modulus, NULL));
            assert_trimmed(field, &power);
            assert_same_poly(field, &power, &expected);
            mul(field, &expected, &expected, &a);
        }
        /* 0x0104 = 5·52 */
        assert_true(
            gf2n_poly_pow_mod_vartime(field, &power, &power, (uint8_t[]){52}, 1, &modulus, NULL));
        assert_true(
            gf2n_poly_pow_mod_vartime(field, &a, &a, (uint8_t[]){0, 1, 4}, 3, &modulus, NULL));
        assert_same_poly(field, &a, &power);
    }
    FREE_POLYS(&a, &modulus, &power, &expected);
}

/* Looks at a dozen or so of the values. */
static void assert_values(const gf2n_field *field, const gf2n_poly *a, const gf2n_poly *points,
                          const gf2n_poly *values)
{
    value point, expected, got;
    for (size_t i = points->length; i-- > 0; i -= i > 8 ? i / 3 : 0) {
        coefficient_of(field, point, points, i);
        model_poly_eval(field, expected, a, point);
        coefficient_of(field, got, values, i);
        assert_same(field, got, expected);
        gf2n_poly_eval(field, point, a, point);
        assert_same(field, point, expected);
    }
}

static void check_evaluation(const gf2n_field *field, size_t length, size_t count, uint64_t *seed)
{
    gf2n_poly a = {0}, points = {0}, values = {0};
    draw_poly(field, &a, length, seed);
    draw_poly(field, &points, count, seed);
    assert_true(gf2n_poly_from_array(field, &values, points.coefficients, count, NULL));
    assert_true(
        gf2n_poly_eval_array(field, values.coefficients, &a, values.coefficients, count, NULL));
    assert_values(field, &a, &points, &values);
    FREE_POLYS(&a, &points, &values);
}

/* It must give back the polynomial whose values it is given. */
static void check_interpolation(const gf2n_field *field, size_t count, uint64_t *seed)
{
    gf2n_poly a = {0}, points = {0}, values = {0};
    if (gf2n_degree(field) < 16 && count > (size_t)1 << gf2n_degree(field))
        count = (size_t)1 << gf2n_degree(field);
    draw_poly(field, &a, count, seed);
    draw_poly(field, &values, count, seed);
    draw_distinct(field, &points, count, seed);
    assert_true(
        gf2n_poly_eval_array(field, values.coefficients, &a, points.coefficients, count, NULL));
    assert_true(gf2n_poly_interpolate(field, &values, points.coefficients, values.coefficients,
                                      count, NULL));
    assert_int_equal(values.length, count);
    assert_same_poly(field, &values, &a);
    FREE_POLYS(&a, &points, &values);
}

static void check_points(const gf2n_field *field, uint64_t *seed)
{
    check_evaluation(field, 0, 2, seed);
    check_evaluation(field, 2, 0, seed);
    check_evaluation(field, 1, 1, seed);
    check_evaluation(field, 5, 40, seed);
    check_evaluation(field,
                     gf2n_degree(field) <= 16    ? 520
                     : gf2n_degree(field) <= 128 ? 260
                                                 : 130,
                     2, seed);
    for (size_t count = 0; count <= 3; count++)
        check_interpolation(field, count, seed);
    check_interpolation(field, 67, seed);
}

/* Long operands, in one field of each layout */

/* A long product agrees with the product of the remainders, modulo a short polynomial. */
static void check_long_product(const gf2n_field *field, size_t a_length, size_t b_length,
                               uint64_t *seed)
{
    gf2n_poly a = {0}, b = {0}, product = {0}, modulus = {0};
    draw_poly(field, &a, a_length, seed);
    draw_poly(field, &b, b_length, seed);
    draw_monic(field, &modulus, 1 + 32 / gf2n_degree(field), seed);
    mul(field, &product, &a, &b);
    assert_true(gf2n_poly_div_vartime(field, NULL, &product, &product, &modulus, NULL));
    assert_true(gf2n_poly_div_vartime(field, NULL, &a, &a, &modulus, NULL));
    assert_true(gf2n_poly_div_vartime(field, NULL, &b, &b, &modulus, NULL));
    model_poly_mul(field, &a, &a, &b);
    assert_true(gf2n_poly_div_vartime(field, NULL, &a, &a, &modulus, NULL));
    assert_same_poly(field, &a, &product);
    FREE_POLYS(&a, &b, &product, &modulus);
}

static void long_products_of_every_shape(void **state)
{
    static const char *const specs[] = {"x+1", "sparse(11)", "sparse(16)", "ghash"};
    uint64_t seed = 1;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        gf2n_field *field = open_field("%s", specs[i]);
        const size_t unit = 4000 / gf2n_degree(field);
        for (size_t longer = unit; longer < 4 * unit; longer += longer / 5)
            check_long_product(field, longer, unit, &seed);
        gf2n_free(field);
    }
}

/* Products that fill the points, have one term too many, leave some unused, or are lopsided. */
static void the_longest_products_go_by_the_transform(void **state)
{
    static const struct {
        const char *spec;
        size_t a_length, b_length;
    } cases[] = {{"binius16", 8192, 8193}, {"sparse(32)", 8193, 8193}, {"sparse(61)", 8192, 8193},
                 {"ghash", 2049, 2049},    {"ghash", 3700, 3600},      {"binius128", 2100, 6094}};
    uint64_t seed = 1;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gf2n_field *field = open_field("%s", cases[i].spec);
        check_long_product(field, cases[i].a_length, cases[i].b_length, &seed);
        gf2n_free(field);
    }
}

/* Euclid's algorithm run backwards, with quotients of many degrees. */
static void check_gcd_with_long_quotients(const gf2n_field *field, size_t length, uint64_t *seed)
{
    gf2n_poly a = {0}, b = {0}, quotient = {0};
    draw_monic(field, &a, 7, seed);
    for (size_t step = 0; a.length < length; step++) {
        draw_monic(field, &quotient, 1 + step * step * step % (length / 6), seed);
        mul(field, &quotient, &quotient, &a);
        add(field, &quotient, &quotient, &b);
        gf2n_poly_free(&b);
        b = a;
        a = quotient;
        quotient = (gf2n_poly){0};
    }
    check_gcd(field, &a, &b);
    FREE_POLYS(&a, &b);
}

static void long_gcds_take_half_at_a_time(void **state)
{
    static const struct {
        const char *spec;
        size_t length;
    } cases[] = {{"x+1", 19000}, {"sparse(3)", 1300}, {"sparse(17)", 850}};
    uint64_t seed = 2;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gf2n_field *field = open_field("%s", cases[i].spec);
        check_gcd_of_multiples(field, (size_t[]){cases[i].length, cases[i].length - 3, 50}, &seed);
        check_gcd_with_long_quotients(field, cases[i].length, &seed);
        gf2n_free(field);
    }
}

static void many_points_go_through_a_tree(void **state)
{
    gf2n_field *small = open_field("sparse(12)"), *large = open_field("sparse(20)");
    gf2n_field *binary = open_field("x+1"), *bytes = open_field("binius8");
    uint64_t seed = 3;
    (void)state;
    check_interpolation(small, 1025, &seed);
    check_interpolation(large, 259, &seed);
    check_interpolation(bytes, 256, &seed);
    check_evaluation(large, 260, 600, &seed);
    check_evaluation(large, 700, 270, &seed);
    check_evaluation(binary, 600, 700, &seed);
    check_evaluation(bytes, 3, 2100, &seed);
    gf2n_free(small);
    gf2n_free(large);
    gf2n_free(binary);
    gf2n_free(bytes);
}

IN_EACH_FIELD(sums_add_each_coefficient, check_sums)
IN_EACH_FIELD(products_match_the_model, check_products)
IN_EACH_FIELD(quotients_multiply_back, check_divisions)
IN_EACH_FIELD(gcds_divide_and_combine, check_gcds)
IN_EACH_FIELD(derivatives_follow_leibniz, check_derivatives)
IN_EACH_FIELD(powers_are_repeated_products, check_powers)
IN_EACH_FIELD(values_match_the_model_and_interpolate, check_points)

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_add_each_coefficient),
        cmocka_unit_test(products_match_the_model),
        cmocka_unit_test(quotients_multiply_back),
        cmocka_unit_test(gcds_divide_and_combine),
        cmocka_unit_test(derivatives_follow_leibniz),
        cmocka_unit_test(powers_are_repeated_products),
        cmocka_unit_test(values_match_the_model_and_interpolate),
        cmocka_unit_test(long_products_of_every_shape),
        cmocka_unit_test(the_longest_products_go_by_the_transform),
        cmocka_unit_test(long_gcds_take_half_at_a_time),
        cmocka_unit_test(many_points_go_through_a_tree),
    };
    return run_on_backends(argc, argv, tests, COUNT_OF(tests));
}
