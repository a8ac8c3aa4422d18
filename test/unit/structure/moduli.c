/* conway(d) and primitive(d). */
#include "structure_support.h"

static bool x_generates(const gf2n_field *field)
{
    const gf2n_field *base = gf2n_base(field);
    coefficients of_x = {0};
    value x;

    if (gf2n_modulus_degree(field) == 1) {
        gf2n_modulus(field, of_x);
    } else if (base == NULL) {
        ((uint8_t *)of_x)[1] = 1;
    } else {
        gf2n_one(base, x);
        gf2n_array_set(base, of_x, 1, x);
    }
    gf2n_from_coefficients(field, x, of_x);
    return gf2n_is_generator_vartime(field, x, NULL);
}

static gf2n_field *try_spec(const char *name, size_t degree, gf2n_error *error)
{
    char spec[32];
    snprintf(spec, sizeof spec, "%s(%zu)", name, degree);
    return gf2n_parse_vartime(spec, error);
}

static bool has_conway(size_t degree)
{
    static const size_t missing[] = {93,  94,  99,  104, 105, 106, 111, 112,
                                     116, 117, 118, 122, 123, 124, 128};
    for (size_t i = 0; i < COUNT_OF(missing); i++) {
        if (degree == missing[i])
            return false;
    }
    return degree <= 128;
}

/* x^((2^n − 1)/(2^m − 1)), whose exponent has every m-th bit set, must be a root of conway(m). */
static void assert_agrees_with_subfield(const gf2n_field *field, size_t m)
{
    gf2n_field *subfield = open_field("conway(%zu)", m);
    uint8_t exponent[GF2N_EXPONENT_BYTES] = {0}, modulus[GF2N_MAX_GROUP_DEGREE + 1];
    value norm = {2}, sum = {0};

    for (size_t bit = 0; bit < gf2n_degree(field); bit += m)
        exponent[sizeof exponent - 1 - bit / 8] |= (uint8_t)(1 << bit % 8);
    gf2n_pow(field, norm, norm, exponent, sizeof exponent);
    gf2n_modulus(subfield, modulus);
    for (size_t i = m + 1; i-- > 0;) {
        gf2n_mul(field, sum, sum, norm);
        sum[0] ^= modulus[i];
    }
    if (!gf2n_is_zero(field, sum))
        fail_msg("conway(%zu) disagrees with conway(%zu)", gf2n_degree(field), m);
    gf2n_free(subfield);
}

static void conway_polynomials_are_primitive_and_agree(void **state)
{
    (void)state;
    for (size_t n = 1; n <= 130; n++) {
        gf2n_error error;
        gf2n_field *named = try_spec("conway", n, &error);
        if (!has_conway(n)) {
            assert_refused(named != NULL, &error, GF2N_ERROR_LIMIT, "no Conway polynomial");
            continue;
        }
        /* Spelled out, the modulus is tested for irreducibility too. */
        assert_non_null(named);
        gf2n_field *field = open_field("%s", gf2n_spec(named));
        assert_int_equal(gf2n_degree(field), n);
        assert_true(x_generates(field));
        for (size_t m = 1; m < n; m++) {
            if (n % m == 0)
                assert_agrees_with_subfield(field, m);
        }
        gf2n_free(field);
        gf2n_free(named);
    }
}

/* With only GF(2) below, a Conway polynomial is the least primitive one: two sources must agree. */
static void primitive_moduli_of_prime_degree_are_conway_s(void **state)
{
    (void)state;
    for (size_t n = 1; n <= GF2N_MAX_GROUP_DEGREE; n++) {
        gf2n_field *field = open_field("primitive(%zu)", n);
        size_t factor = 2;
        assert_true(x_generates(field));
        while (factor < n && n % factor != 0)
            factor++;
        if (factor >= n || n == 8) {
            gf2n_field *conway = open_field("conway(%zu)", n);
            assert_string_equal(gf2n_spec(field), gf2n_spec(conway));
            gf2n_free(conway);
        }
        gf2n_free(field);
    }
}

/* The spec of the first primitive modulus, by trying every one. */
static gf2n_field *least_by_counting(const char *base, size_t width, size_t length)
{
    for (unsigned tail = 1;; tail++) {
        char spec[400];
        int used = snprintf(spec, sizeof spec, "%s/x^%zu", base, length);
        for (size_t i = length; i-- > 0;)
            used += snprintf(spec + used, sizeof spec - (size_t)used, "+{%x}x^%zu",
                             tail >> (i * width) & ((1U << width) - 1), i);
        gf2n_field *field = gf2n_parse_vartime(spec, NULL);
        if (field != NULL && x_generates(field))
            return field;
        gf2n_free(field);
    }
}

static void the_primitive_modulus_is_the_least_over_any_base(void **state)
{
    static const struct {
        const char *base;
        size_t width, length;
    } extensions[] = {
        {"x+1", 1, 12},    {"x+1", 1, 16},       {"sparse(2)", 2, 5},
        {"binius4", 4, 2}, {"table(aes)", 8, 3}, {"normal(sparse(3))", 3, 4},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        gf2n_field *found =
            open_field("%s/primitive(%zu)", extensions[i].base, extensions[i].length);
        gf2n_field *least =
            least_by_counting(extensions[i].base, extensions[i].width, extensions[i].length);
        assert_string_equal(gf2n_spec(found), gf2n_spec(least));
        gf2n_free(found);
        gf2n_free(least);
    }
}

static void large_bases_and_the_limit(void **state)
{
    static const char *const distant[] = {"aes/primitive(16)", "sparse(16)/primitive(4)",
                                          "sparse(64)/primitive(2)"};
    gf2n_field *tower = open_field("binius64/primitive(2)"),
               *linear = open_field("aes/primitive(1)");
    gf2n_error error;
    (void)state;
    assert_true(x_generates(tower));
    /* Here millions of candidates come before the first irreducible one. */
    for (size_t i = 0; i < COUNT_OF(distant); i++) {
        gf2n_field *field = open_field("%s", distant[i]);
        assert_true(x_generates(field));
        gf2n_free(field);
    }
    assert_string_equal(gf2n_spec(linear), "x^8+x^4+x^3+x+1/x+{3}");
    assert_refused(try_spec("primitive", 129, &error) != NULL, &error, GF2N_ERROR_LIMIT, "not 129");
    assert_refused(try_spec("aes/primitive", 17, &error) != NULL, &error, GF2N_ERROR_LIMIT,
                   "not 136");
    gf2n_free(tower);
    gf2n_free(linear);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conway_polynomials_are_primitive_and_agree),
        cmocka_unit_test(primitive_moduli_of_prime_degree_are_conway_s),
        cmocka_unit_test(the_primitive_modulus_is_the_least_over_any_base),
        cmocka_unit_test(large_bases_and_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
