/* The additive transform, against the definition of its basis and against Horner's rule. */
#include "structure_support.h"

enum {
    MOST = GF2N_MAX_TRANSFORM_DIMENSION,
    SAMPLES = 3, /* of points, and each in one column */
};

typedef struct {
    const gf2n_field *field;
    size_t dimension, width;
    value basis[MOST], offset;
    gf2n_transform *transform;
} subject;

static uint64_t seed;

static size_t bytes_of(const subject *s)
{
    return (s->width << s->dimension) * gf2n_array_stride(s->field);
}

static void *copy_of(const subject *s, const void *rows)
{
    void *copy = malloc(bytes_of(s)); /* NOLINT(*UnixAPI): no width is zero */
    assert_non_null(copy);
    return rows != NULL ? memcpy(copy, rows, bytes_of(s)) : copy;
}

static void point_of(const subject *s, uint64_t *out, size_t index)
{
    memcpy(out, s->offset, sizeof(value));
    for (size_t j = 0; j < s->dimension; j++) {
        if (index >> j & 1)
            gf2n_add(s->field, out, out, s->basis[j]);
    }
}

/* The product of x + v over the span of j elements is that for j − 1 at x, times it at x + β. */
static void basis_at(const subject *s, value *w, const uint64_t *point)
{
    static value at[MOST + 1];
    value shifted;
    memcpy(at, s->basis, sizeof s->basis);
    memcpy(at[s->dimension], point, sizeof(value));
    for (size_t j = 0; j < s->dimension; j++) {
        assert_true(gf2n_div(s->field, w[j], at[s->dimension], at[j]));
        for (size_t i = j + 1; i <= s->dimension; i++) {
            gf2n_add(s->field, shifted, at[i], at[j]);
            gf2n_mul(s->field, at[i], at[i], shifted);
        }
    }
}

/* The sum of 2^levels coefficients from that row on, each times its product of the w. */
static void evaluate(const subject *s, uint64_t *out, const void *rows, size_t at, size_t levels,
                     value *w)
{
    if (levels == 0) {
        gf2n_array_get(s->field, out, rows, at);
        return;
    }
    value upper;
    evaluate(s, out, rows, at, levels - 1, w);
    evaluate(s, upper, rows, at + (s->width << (levels - 1)), levels - 1, w);
    gf2n_mul(s->field, upper, upper, w[levels - 1]);
    gf2n_add(s->field, out, out, upper);
}

static void check_values(const subject *s, const void *given, const void *values, bool monomials)
{
    static value w[MOST];
    for (size_t sample = 0; sample < SAMPLES; sample++) {
        const size_t last = ((size_t)1 << s->dimension) - 1, column = seeded_below(&seed, s->width);
        const size_t index = sample == 0 ? last : seeded_below(&seed, last + 1);
        value x, expected, ours;
        point_of(s, x, index);
        basis_at(s, w, x);
        for (size_t j = 0; monomials && j < s->dimension; j++) {
            memcpy(w[j], x, sizeof x);
            gf2n_sqr(s->field, x, x);
        }
        evaluate(s, expected, given, column, s->dimension, w);
        gf2n_array_get(s->field, ours, values, index * s->width + column);
        if (!gf2n_equal(s->field, ours, expected))
            fail_msg("value %zu of 2^%zu, at width %zu, is wrong in %.60s", index, s->dimension,
                     s->width, gf2n_spec(s->field));
    }
}

static void check_transform(const subject *s)
{
    const size_t row_bytes = s->width * gf2n_array_stride(s->field);
    uint8_t *given = copy_of(s, NULL);
    value x;
    for (size_t i = 0; i < s->width << s->dimension; i++) {
        draw(s->field, x, &seed);
        gf2n_array_set(s->field, given, i, x);
    }
    uint8_t *rows = copy_of(s, given);

    gf2n_transform_forward(s->transform, rows, s->width);
    check_values(s, given, rows, false);
    gf2n_transform_inverse(s->transform, rows, s->width);
    assert_memory_equal(rows, given, bytes_of(s));

    gf2n_transform_from_monomials(s->transform, rows, s->width);
    uint8_t *values = copy_of(s, rows);
    gf2n_transform_forward(s->transform, values, s->width);
    check_values(s, given, values, true);

    /* Each odd power moves down, and each even one vanishes. */
    gf2n_transform_derivative(s->transform, rows, s->width);
    gf2n_transform_to_monomials(s->transform, rows, s->width);
    memset(values, 0, bytes_of(s));
    for (size_t i = 1; i < (size_t)1 << s->dimension; i += 2)
        memcpy(values + (i - 1) * row_bytes, given + i * row_bytes, row_bytes);
    assert_memory_equal(rows, values, bytes_of(s));
    free(values);
    free(rows);
    free(given);
}

/* The points have that many bits, and are drawn; 0 asks for the default basis and offset. */
static void check_subspace(const gf2n_field *field, size_t dimension, size_t width, size_t bits)
{
    static subject s;
    static uint64_t items[MOST * GF2N_MAX_WORDS];

    s = (subject){field, dimension, width, .transform = NULL};
    for (size_t tries = 0; s.transform == NULL; tries++) {
        assert_true(tries < 100);
        for (size_t j = 0; j <= dimension; j++) {
            uint64_t *element = j < dimension ? s.basis[j] : s.offset;
            draw(field, element, &seed);
            for (size_t bit = bits; bit < gf2n_degree(field); bit++)
                element[bit / 64] &= ~(UINT64_C(1) << bit % 64);
            if (j < dimension) {
                element[0] |= (uint64_t)(bits == 0) << j;
                gf2n_array_set(field, items, j, element);
            }
        }
        s.transform = gf2n_transform_new_vartime(field, bits > 0 ? items : NULL, dimension,
                                                 bits > 0 ? s.offset : NULL, NULL);
    }
    check_transform(&s);
    gf2n_transform_free(s.transform);
}

static void every_call_follows_the_definition(void **state)
{
    static const struct {
        const char *spec;
        size_t bits;
    } cases[] = {
        {"x+1", 1},
        {"sparse(5)", 5},
        {"aes", 8},
        {"table(sparse(12))", 12},
        {"binius16", 0},
        {"binius16", 16},
        {"normal(aes)", 0},
        {"sparse(17)", 17},
        {"binius32", 32},
        {"sparse(33)", 33},
        {"binius128", 0},
        {"binius128", 32},
        {"binius128", 64},
        {"binius128", 128},
        {"ghash", 128},
        {"aes/sparse(9)", 8},
        {"nist163", 163},
        {"ghash/sparse(3)", 128},
        {"normal(sparse(66))", 66},
    };
    static const size_t shapes[][2] = {{0, 1}, {1, 1},  {1, 300}, {2, 2}, {3, 1}, {4, 37},
                                       {5, 1}, {5, 16}, {6, 3},   {7, 1}, {8, 4}, {11, 1}};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gf2n_field *field = open_field("%s", cases[i].spec);
        seed = i;
        for (size_t j = 0; j < COUNT_OF(shapes); j++) {
            if (shapes[j][0] <= (cases[i].bits > 0 ? cases[i].bits : gf2n_degree(field)))
                check_subspace(field, shapes[j][0], shapes[j][1], cases[i].bits);
        }
        gf2n_free(field);
    }
}

static void a_long_one_does_too(void **state)
{
    gf2n_field *field = open_field("binius16"), *wider = open_field("binius32");
    (void)state;
    check_subspace(field, 16, 1, 0);
    if (full_sweep())
        check_subspace(wider, MOST, 1, 0);
    gf2n_free(wider);
    gf2n_free(field);
}

static void bad_subspaces_are_refused(void **state)
{
    gf2n_field *small = open_field("sparse(4)"), *wide = open_field("ghash");
    gf2n_error error;
    (void)state;

    assert_refused(gf2n_transform_new_vartime(wide, NULL, MOST + 1, NULL, &error), &error,
                   GF2N_ERROR_LIMIT, "the limit is 2^24");
    assert_refused(gf2n_transform_new_vartime(small, NULL, 5, NULL, &error), &error,
                   GF2N_ERROR_RANGE, "no subspace of dimension 5");
    assert_refused(gf2n_transform_new_vartime(small, "\3\5\6", 3, NULL, &error), &error,
                   GF2N_ERROR_RANGE, "element 2 of the basis");
    assert_refused(gf2n_transform_new_vartime(small, "\1\20", 2, NULL, &error), &error,
                   GF2N_ERROR_RANGE, "too large for GF(2^4)");
    assert_refused(gf2n_transform_new_vartime(small, NULL, 2, &(uint64_t){16}, &error), &error,
                   GF2N_ERROR_RANGE, "too large for GF(2^4)");
    gf2n_free(wide);
    gf2n_free(small);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_follows_the_definition),
        cmocka_unit_test(a_long_one_does_too),
        cmocka_unit_test(bad_subspaces_are_refused),
    };
    return run_on_backends(argc, argv, tests, COUNT_OF(tests));
}
