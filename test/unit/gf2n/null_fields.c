/* NULL is never a field, and a polynomial over one field does not pass for one over a larger. */
#include "gf2n_poly.h"
#include "support.h"

static gf2n_error error;

static void assert_refused_at(bool accepted, const char *part, const char *call)
{
    if (accepted || error.status != GF2N_ERROR_RANGE || strstr(error.message, part) == NULL)
        fail_msg("%s was not refused for \"%s\": %s", call, part, error.message);
    error = (gf2n_error){0};
}

#define assert_refused(part, call) assert_refused_at((call) != 0, part, #call)

/* Every call that takes a field and a polynomial, and can report an error. */
static void check_polynomial_calls(const char *part, const gf2n_field *field, const gf2n_poly *a)
{
    const gf2n_poly one = {.coefficients = (value){1}, .length = 1};
    gf2n_poly out = {0};
    gf2n_factors factors = {0};
    value items = {0};
    size_t count;

    assert_refused(part, gf2n_poly_add(field, &out, &one, a, &error));
    assert_refused(part, gf2n_poly_mul(field, &out, a, &one, &error));
    assert_refused(part, gf2n_poly_mul(field, &out, a, a, &error));
    assert_refused(part, gf2n_poly_eval_array(field, items, a, items, 1, &error));
    assert_refused(part, gf2n_poly_derivative_vartime(field, &out, a, &error));
    assert_refused(part, gf2n_poly_div_vartime(field, &out, NULL, &one, a, &error));
    assert_refused(part, gf2n_poly_gcd_vartime(field, &out, a, &one, &error));
    assert_refused(part, gf2n_poly_xgcd_vartime(field, NULL, &out, NULL, &one, a, &error));
    assert_refused(part, gf2n_poly_euclid_vartime(field, NULL, &out, NULL, &one, a, 0, &error));
    assert_refused(part, gf2n_poly_pow_mod_vartime(field, &out, &one, NULL, 0, a, &error));
    assert_refused(part, gf2n_poly_factor_vartime(field, &factors, a, &error));
    assert_refused(part, gf2n_poly_roots_vartime(field, items, &count, a, &error));
    assert_refused(part, gf2n_poly_is_irreducible_vartime(field, NULL, a, &error));
    assert_refused(part, gf2n_poly_to_text_vartime(field, a, &error));
    assert_refused(part, gf2n_extend_vartime(field, a, &error));
    assert_null(out.coefficients);
}

static void a_failed_parse_fails_the_next_call(void **state)
{
    const gf2n_field *failed = gf2n_parse_vartime("GF(256)", NULL);
    gf2n_field *aes = open_field("aes");
    gf2n_poly poly = {0};
    uint8_t bytes[GF2N_EXPONENT_BYTES] = {0};
    value a = {1};
    size_t rank;
    (void)state;

    assert_refused("NULL", gf2n_is_irreducible_vartime(failed, a, 1, &error));
    assert_refused("NULL", gf2n_from_bytes(failed, a, bytes, 1, GF2N_BIG_ENDIAN, &error));
    assert_refused("NULL", gf2n_to_bytes(failed, bytes, 1, a, GF2N_BIG_ENDIAN, &error));
    assert_refused("NULL", gf2n_to_hex(failed, (char *)bytes, 3, a, GF2N_BIG_ENDIAN, &error));
    assert_refused("NULL", gf2n_from_hex_vartime(failed, a, "1", GF2N_BIG_ENDIAN, &error));
    assert_refused("NULL", gf2n_array_from_bytes(failed, a, bytes, 1, GF2N_BIG_ENDIAN, &error));
    assert_refused("NULL", gf2n_array_to_bytes(failed, bytes, a, 1, GF2N_BIG_ENDIAN, &error));
    assert_refused("NULL", gf2n_array_matrix_new(failed, a, 1, 1, &error));
    assert_refused("NULL", gf2n_matrix_rank_vartime(failed, &rank, a, 1, 1, &error));
    assert_refused("NULL", gf2n_matrix_solve_vartime(failed, a, a, a, 1, 1, 1, &error));
    assert_refused("NULL", gf2n_matrix_inv_vartime(failed, a, a, 1, &error));
    assert_refused("NULL", gf2n_matrix_determinant_vartime(failed, a, a, 1, &error));
    assert_refused("NULL", gf2n_matrix_echelon_vartime(failed, a, NULL, NULL, a, 1, 1, &error));
    assert_refused("NULL", gf2n_matrix_kernel_vartime(failed, a, 1, &rank, a, 1, 1, &error));
    assert_refused("NULL", gf2n_matrix_kernel_vartime(aes, a, 1, NULL, a, 1, 1, &error));
    assert_refused("NULL", gf2n_matrix_systematic(failed, a, a, 1, 1, &error));
    assert_refused("NULL", gf2n_packed_systematic(failed, a, a, 1, 1, &error));
    assert_refused("NULL", gf2n_packed_inv_vartime(aes, NULL, a, 1, &error));
    assert_refused("NULL", gf2n_transform_new_vartime(failed, NULL, 1, NULL, &error));
    assert_refused("NULL", gf2n_poly_recurrence(failed, &poly, NULL, a, 1, &error));
    assert_refused("NULL", gf2n_map_new_vartime(failed, aes, 0, &error));
    assert_refused("NULL", gf2n_map_new_vartime(aes, failed, 0, &error));
    assert_refused("NULL", gf2n_reduce(failed, a, bytes, 1, GF2N_BIG_ENDIAN, &error));
    assert_refused("NULL", gf2n_subfield_new_vartime(failed, aes, &error));
    assert_refused("NULL", gf2n_subfield_new_vartime(aes, failed, &error));
    assert_refused("NULL", gf2n_subfield_minpoly(NULL, bytes, a, &error));
    assert_refused("NULL", gf2n_order_vartime(failed, bytes, a, &error));
    assert_refused("NULL", gf2n_is_generator_vartime(failed, a, &error));
    assert_refused("NULL", gf2n_generator_vartime(failed, a, &error));
    assert_refused("NULL", gf2n_log_vartime(failed, bytes, a, NULL, &error));
    assert_refused("NULL", gf2n_poly_from_array(failed, &poly, a, 1, &error));
    assert_refused("NULL", gf2n_poly_interpolate(failed, &poly, a, a, 1, &error));
    assert_refused("NULL", gf2n_poly_from_text_vartime(failed, &poly, "x", &error));
    check_polynomial_calls("NULL", failed, &poly);
    assert_int_equal(a[0], 1);
    gf2n_free(aes);
}

static void a_polynomial_that_is_missing_or_too_small_is_refused(void **state)
{
    gf2n_field *aes = open_field("aes"), *wider = open_field("binius16");
    gf2n_poly small = {0};
    (void)state;
    assert_true(gf2n_poly_from_text_vartime(aes, &small, "x^2+x+1", NULL));
    check_polynomial_calls("another field", wider, &small);
    check_polynomial_calls("NULL", aes, NULL);
    check_polynomial_calls("NULL", aes, &(gf2n_poly){.length = 2});
    assert_refused("NULL", gf2n_poly_add(aes, NULL, &small, &small, &error));
    gf2n_poly_free(&small);
    gf2n_free(wider);
    gf2n_free(aes);
}

static void every_field_is_built_on_a_real_gf2(void **state)
{
    static const char *const specs[] = {"aes", "normal(binius16)", "table(x+1)/x^3+x+1", "x/aes",
                                        "table(aes)/sparse(3)"};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        gf2n_field *field = open_field("%s", specs[i]);
        const gf2n_field *base = field;
        value a = {1};
        while (gf2n_base(base) != NULL)
            base = gf2n_base(base);
        assert_string_equal(gf2n_spec(base), "x+1");
        assert_int_equal(gf2n_array_stride(base), 1);
        assert_true(gf2n_is_constant_time(base) && gf2n_inv(base, a, a) &&
                    gf2n_trace(base, a) == 1);
        gf2n_free(field);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_parse_fails_the_next_call),
        cmocka_unit_test(a_polynomial_that_is_missing_or_too_small_is_refused),
        cmocka_unit_test(every_field_is_built_on_a_real_gf2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
