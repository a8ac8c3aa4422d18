/* Reading and printing polynomials, and building a field from one. */
#include "check_text.h"
#include "gf2n_poly.h"

static const char *const representations[] = {
    "x+1",     "aes",         "table(sparse(11))",     "sparse(17)",         "binius32",
    "nist163", "normal(aes)", "normal(aes)/sparse(3)", "normal(sparse(70))",
};

static gf2n_poly read_poly(const gf2n_field *field, const char *text)
{
    gf2n_poly poly = {0};
    gf2n_error error;
    if (!gf2n_poly_from_text_vartime(field, &poly, text, &error))
        fail_msg("%.100s: %s", text, error.message);
    return poly;
}

static void check_printed(const char *spec, const char *text, size_t length, const char *expected)
{
    gf2n_field *field = open_field("%s", spec);
    gf2n_poly poly = read_poly(field, text);
    char *printed = gf2n_poly_to_text_vartime(field, &poly, NULL);
    assert_int_equal(poly.length, length);
    assert_string_equal(printed, expected);
    free(printed);
    gf2n_poly_free(&poly);
    gf2n_free(field);
}

static void polynomials_are_written_as_extensions_are(void **state)
{
    (void)state;
    check_printed("aes", "{1F} + t + 0x03·t²", 3, "{3}x^2+x+{1f}");
    check_printed("aes", "{0}x^9+3x", 2, "{3}x");
    check_printed("aes", "0", 0, "0");
    check_printed("aes", "{0}x", 0, "0");
    check_printed("aes", "1", 1, "1");
    check_printed("aes", "{5}", 1, "{5}");
    check_printed("aes", "0x13", 5, "x^4+x+1");
    check_printed("normal(aes)", "{ff}x^2+{1}x+1", 3, "x^2+{1}x+1");
    check_printed("x+1", "[131072,0]", 131073, "x^131072+1");
}

static void what_is_printed_reads_back(void **state)
{
    uint64_t seed = 16;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(representations); i++) {
        gf2n_field *field = open_field("%s", representations[i]);
        for (size_t length = 1; length < 200; length += length / 2 + 1) {
            gf2n_poly poly = {0};
            assert_true(gf2n_poly_from_array(field, &poly, NULL, length + 2, NULL));
            for (size_t j = 0; j < length; j++) {
                value coefficient;
                draw(field, coefficient, &seed);
                gf2n_array_set(field, poly.coefficients, j,
                               j + 1 < length ? coefficient : (value){1});
            }
            char *text = gf2n_poly_to_text_vartime(field, &poly, NULL);
            gf2n_poly again = read_poly(field, text);
            assert_int_equal(again.length, length);
            assert_memory_equal(again.coefficients, poly.coefficients,
                                length * gf2n_array_stride(field));
            free(text);
            gf2n_poly_free(&again);
            gf2n_poly_free(&poly);
        }
        gf2n_free(field);
    }
}

static void faults_leave_the_output_alone(void **state)
{
    static const text_fault faults[] = {
        {NULL, GF2N_ERROR_SYNTAX, 0, "there is no polynomial"},
        {"", GF2N_ERROR_SYNTAX, 1, "expected a term"},
        {"x^2 3", GF2N_ERROR_SYNTAX, 5, "expected '+' or the end, found '3'"},
        {"x/(x+1)", GF2N_ERROR_NO_RESULT, 2, "leaves a remainder"},
        {"(x^2+1)^65537", GF2N_ERROR_LIMIT, 9, "over the limit of 131072"},
        {"x+{100}", GF2N_ERROR_RANGE, 3, "'{100}' has 9 bits"},
        {"x^131073", GF2N_ERROR_LIMIT, 3, "over the limit of 131072"},
        {"x^18446744073709551617", GF2N_ERROR_LIMIT, 3, "over the limit of 131072"},
    };
    const size_t limit = (GF2N_MAX_POLY_DEGREE + 1) * 26;
    gf2n_error error;
    (void)state;
    gf2n_field *field = open_field("aes");
    gf2n_poly poly = read_poly(field, "{7}");
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        assert_false(gf2n_poly_from_text_vartime(field, &poly, faults[i].text, &error));
        assert_error_is(&error, &faults[i]);
    }
    char *text = calloc(limit + 2, 1);
    assert_non_null(text);
    assert_false(gf2n_poly_from_text_vartime(field, &poly, memset(text, '9', limit + 1), &error));
    assert_contains(error.message, "longer than the limit");
    assert_null(gf2n_poly_to_text_vartime(field, &(gf2n_poly){text, limit, 0}, &error));
    assert_int_equal(error.status, GF2N_ERROR_LIMIT);

    assert_true(poly.length == 1 && *(uint8_t *)poly.coefficients == 7);
    free(text);
    gf2n_poly_free(&poly);
    gf2n_free(field);
}

/* The base and the polynomial are freed first. */
static gf2n_field *extend(gf2n_field *base, const char *text, gf2n_error *error)
{
    gf2n_poly poly = read_poly(base, text);
    gf2n_field *field = gf2n_extend_vartime(base, &poly, error);
    gf2n_poly_free(&poly);
    gf2n_free(base);
    return field;
}

static void an_extension_is_the_field_of_its_spec(void **state)
{
    uint64_t seed = 17;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(representations); i++) {
        gf2n_field *expected = open_field("%s/random(3,1)", representations[i]);
        const char *spec = gf2n_spec(expected), *modulus = strrchr(spec, '/') + 1;
        gf2n_field *field = extend(open_field("%s", representations[i]), modulus, NULL);
        value a, b;
        assert_non_null(field);
        assert_string_equal(gf2n_spec(field), i == 0 ? modulus : spec);
        draw(field, a, &seed);
        gf2n_inv(expected, b, a);
        gf2n_inv(field, a, a);
        assert_same(field, a, b);
        gf2n_free(field);
        gf2n_free(expected);
    }
}

static void an_extension_has_its_bases_back_end_and_budget(void **state)
{
    gf2n_error error;
    (void)state;
    /* That budget could not test the base's modulus. */
    gf2n_field *field =
        extend(gf2n_parse_with_vartime("nist571", "portable", 0, NULL), "x+1", NULL);
    assert_non_null(field);
    assert_string_equal(gf2n_backend(field), "portable");
    assert_null(extend(field, "x^2+x+1", &error));
    assert_int_equal(error.status, GF2N_ERROR_BUDGET);
}

static void a_bad_modulus_is_refused(void **state)
{
    static const text_fault faults[] = {
        {"0", GF2N_ERROR_LIMIT, 0, "at least 1"},
        {"{5}", GF2N_ERROR_LIMIT, 0, "at least 1"},
        {"{2}x^2+x+1", GF2N_ERROR_NOT_MONIC, 0, "not monic"},
        {"x^2+{3}x+{2}", GF2N_ERROR_REDUCIBLE, 0, "it has the factor x+1"},
        {"x^1025+x+1", GF2N_ERROR_LIMIT, 0, "would be 8200"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        gf2n_error error;
        assert_null(extend(open_field("aes"), faults[i].text, &error));
        assert_error_is(&error, &faults[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(polynomials_are_written_as_extensions_are),
        cmocka_unit_test(what_is_printed_reads_back),
        cmocka_unit_test(faults_leave_the_output_alone),
        cmocka_unit_test(an_extension_is_the_field_of_its_spec),
        cmocka_unit_test(an_extension_has_its_bases_back_end_and_budget),
        cmocka_unit_test(a_bad_modulus_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
