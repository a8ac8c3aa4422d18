/* The top extension's base, modulus and coefficients; reduction; select and swap. */
#include "structure_support.h"

static const struct {
    const char *spec, *base;
    size_t length;
} extensions[] = {
    {"x", "x+1", 1},
    {"aes", "x+1", 8},
    {"aes/x+{2}", "x+1", 8},
    {"table(aes)", "x+1", 8},
    {"normal(aes)", "x+1", 8},
    {"nist163", "x+1", 163},
    {"binius128", "binius64", 2},
    {"table(binius16)", "binius8", 2},
    {"normal(binius32)", "binius16", 2},
    {"normal(table(normal(sparse(3)/sparse(4))))", "sparse(3)", 4},
    {"table(aes)/sparse(9)", "table(aes)", 9},
    {"normal(sparse(12))/sparse(7)", "normal(sparse(12))", 7},
    {"sparse(70)/sparse(3)", "sparse(70)", 3},
};

typedef struct {
    gf2n_field *field, *base;
    size_t length, bytes; /* of an element's coefficients */
    uint64_t seed;
} extension;

static void in_every_extension(void (*check)(extension *s))
{
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        extension s = {open_field("%s", extensions[i].spec), open_field("%s", extensions[i].base),
                       extensions[i].length, .seed = i};
        s.bytes = s.length * gf2n_array_stride(s.base);
        check(&s);
        gf2n_free(s.field);
        gf2n_free(s.base);
    }
}

static void check_base(extension *s)
{
    const gf2n_field *base = gf2n_base(s->field);
    value a, b, ours, expected;

    assert_int_equal(gf2n_modulus_degree(s->field), s->length);
    assert_int_equal(base == NULL, gf2n_degree(s->field) == 1);
    if (base == NULL)
        return;
    assert_string_equal(gf2n_spec(base), gf2n_degree(base) == 1 ? "x+1" : gf2n_spec(s->base));
    draw(base, a, &s->seed);
    draw(base, b, &s->seed);
    gf2n_mul(base, ours, a, b);
    gf2n_mul(s->base, expected, a, b);
    assert_same(base, ours, expected);
}

static void the_base_is_a_field_like_any_other(void **state)
{
    (void)state;
    in_every_extension(check_base);
}

/* By Horner's rule on b's coefficients, with a reduction by the modulus after each shift. */
static void multiply_coefficients(const extension *s, void *out, const void *a, const void *b)
{
    const size_t stride = gf2n_array_stride(s->base);
    coefficients modulus, sum = {0};
    value factor;

    gf2n_modulus(s->field, modulus);
    for (size_t i = s->length; i-- > 0;) {
        memmove((uint8_t *)sum + stride, sum, s->bytes);
        memset(sum, 0, stride);
        gf2n_array_get(s->base, factor, sum, s->length);
        gf2n_array_mul_add(s->base, sum, factor, modulus, s->length + 1);
        gf2n_array_get(s->base, factor, sum, s->length);
        assert_true(gf2n_is_zero(s->base, factor));
        gf2n_array_get(s->base, factor, b, i);
        gf2n_array_mul_add(s->base, sum, factor, a, s->length);
    }
    memcpy(out, sum, s->bytes);
}

static void check_products(extension *s)
{
    for (int run = 0; run < 8; run++) {
        coefficients of_a, of_b, ours, expected;
        value a, b, back;
        draw(s->field, a, &s->seed);
        draw(s->field, b, &s->seed);
        gf2n_to_coefficients(s->field, of_a, a);
        gf2n_to_coefficients(s->field, of_b, b);
        multiply_coefficients(s, expected, of_a, of_b);

        gf2n_mul(s->field, a, a, b);
        memset(ours, 0xa5, sizeof ours);
        gf2n_to_coefficients(s->field, ours, a);
        assert_memory_equal(ours, expected, s->bytes);
        assert_int_equal(((uint8_t *)ours)[s->bytes], 0xa5);
        gf2n_from_coefficients(s->field, back, expected);
        assert_same(s->field, back, a);
    }
}

static void coefficients_multiply_modulo_the_modulus(void **state)
{
    (void)state;
    in_every_extension(check_products);
}

static void coefficients_come_lowest_first(void **state)
{
    gf2n_field *field = open_field("aes/x^2+x+{20}");
    uint8_t out[3];
    (void)state;
    gf2n_modulus(field, out);
    assert_memory_equal(out, "\x20\x01\x01", 3);
    gf2n_to_coefficients(field, out, &(uint64_t){0x1234});
    assert_memory_equal(out, "\x34\x12", 2);
    gf2n_free(field);
}

/* Reduction */

static bool has_normal_basis(const gf2n_field *field)
{
    const char *spec = gf2n_spec(field);
    return strncmp(spec, "normal(", 7) == 0 && spec[strlen(spec) - 1] == ')';
}

/* Horner's rule, one coefficient of the base at a time. */
static void reduce_by_model(const extension *s, uint64_t *out, const uint8_t *little, size_t size)
{
    const size_t width = gf2n_degree(s->base);
    coefficients modulus, of_x = {0};
    value x, term;

    gf2n_modulus(s->field, modulus);
    gf2n_one(s->base, term);
    gf2n_array_set(s->base, of_x, 1, term);
    gf2n_from_coefficients(s->field, x, s->length > 1 ? of_x : modulus);
    gf2n_zero(s->field, out);
    for (size_t i = (8 * size + width - 1) / width; i-- > 0;) {
        memset(term, 0, sizeof term);
        for (size_t bit = 0, at = i * width; bit < width && at < 8 * size; bit++, at++)
            term[bit / 64] |= (uint64_t)(little[at / 8] >> at % 8 & 1) << bit % 64;
        gf2n_mul(s->field, out, out, x);
        gf2n_add(s->field, out, out, term);
    }
}

static void check_reduction(extension *s)
{
    uint8_t little[100], big[sizeof little], gcm[sizeof little];
    value ours, expected;
    gf2n_error error;

    if (has_normal_basis(s->field)) {
        assert_refused(gf2n_reduce(s->field, ours, (const uint8_t *)"", 1, GF2N_BIG_ENDIAN, &error),
                       &error, GF2N_ERROR_NO_RESULT, "normal basis");
        return;
    }
    for (size_t size = 0; size <= sizeof little; size += size < 4 ? 1 : 16) {
        seeded_bytes(&s->seed, little, size);
        memset(gcm, 0, sizeof gcm);
        for (size_t i = 0; i < size; i++) {
            big[size - 1 - i] = little[i];
            for (unsigned bit = 0; bit < 8; bit++)
                gcm[i] |= (uint8_t)((little[i] >> bit & 1) << (7 - bit));
        }
        reduce_by_model(s, expected, little, size);
        const uint8_t *const forms[] = {
            [GF2N_BIG_ENDIAN] = big, [GF2N_LITTLE_ENDIAN] = little, [GF2N_GCM] = gcm};
        for (size_t order = 0; order < COUNT_OF(forms); order++) {
            assert_true(gf2n_reduce(s->field, ours, forms[order], size, (gf2n_order)order, NULL));
            assert_same(s->field, ours, expected);
        }
    }
    assert_refused(gf2n_reduce(s->field, ours, big, 1, (gf2n_order)3, &error), &error,
                   GF2N_ERROR_RANGE, "not a byte order");
}

static void reduction_takes_any_length_in_any_order(void **state)
{
    (void)state;
    in_every_extension(check_reduction);
}

static void check_choices(extension *s)
{
    static const uint64_t conditions[] = {0,         1, 2, UINT64_C(1) << 32, UINT64_C(1) << 63,
                                          UINT64_MAX};
    for (size_t i = 0; i < COUNT_OF(conditions); i++) {
        value a, b, x, y;
        draw(s->field, a, &s->seed);
        draw(s->field, b, &s->seed);
        gf2n_select(s->field, x, conditions[i], a, b);
        assert_same(s->field, x, conditions[i] ? a : b);
        gf2n_swap(s->field, conditions[i], memcpy(x, a, sizeof x), memcpy(y, b, sizeof y));
        assert_same(s->field, x, conditions[i] ? b : a);
        assert_same(s->field, y, conditions[i] ? a : b);
    }
}

static void any_condition_but_zero_selects_and_swaps(void **state)
{
    (void)state;
    in_every_extension(check_choices);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_base_is_a_field_like_any_other),
        cmocka_unit_test(coefficients_multiply_modulo_the_modulus),
        cmocka_unit_test(coefficients_come_lowest_first),
        cmocka_unit_test(reduction_takes_any_length_in_any_order),
        cmocka_unit_test(any_condition_but_zero_selects_and_swaps),
    };
    return run_on_backends(argc, argv, tests, COUNT_OF(tests));
}
