/* Each call on a subfield against its definition, which takes only squarings and products. */
#include "structure_support.h"

typedef enum {
    CONSTANTS, /* the field is built on K, with no normal basis above it */
    WRAPPED,   /* it is built on K, and then has a normal basis as a whole */
    MAPPED,
} placement;

static const struct {
    const char *k, *field;
    placement where;
} pairs[] = {
    {"x+1", "x", CONSTANTS},
    {"x+1", "aes", CONSTANTS},
    {"x+1", "table(aes)", CONSTANTS},
    {"x+1", "normal(sparse(70))", MAPPED},
    {"x+1", "normal(sparse(3))/sparse(5)", MAPPED},
    {"x+1", "binius64", CONSTANTS},
    {"aes", "aes", CONSTANTS},
    {"aes", "binius8", MAPPED},
    {"sparse(4)", "aes", MAPPED},
    {"sparse(4)", "table(sparse(12))", MAPPED},
    {"normal(sparse(6))", "sparse(18)", MAPPED},
    {"aes", "ghash", MAPPED},
    {"binius4", "normal(sparse(132))", MAPPED},
    {"sparse(67)", "sparse(201)", MAPPED},
    {"binius2", "binius128", CONSTANTS},
    {"binius8", "binius128", CONSTANTS},
    {"binius64", "binius128", CONSTANTS},
    {"binius8", "table(binius16)", CONSTANTS},
    {"aes", "table(aes)/sparse(9)", CONSTANTS},
    {"sparse(6)", "sparse(4)/sparse(9)", MAPPED},
    {"normal(sparse(5))", "normal(sparse(5))/sparse(6)", CONSTANTS},
    {"sparse(70)", "sparse(70)/sparse(3)", CONSTANTS},
    {"binius8", "normal(binius32)", WRAPPED},
    {"sparse(12)", "sparse(12)/x^64+x^3+x+{2}", CONSTANTS},
    /* Too large for matrices. */
    {"sparse(704)", "sparse(704)/x^3+x+1", CONSTANTS},
};

typedef struct {
    gf2n_field *k, *field;
    gf2n_subfield *subfield;
    placement where;
    size_t d;
    uint64_t seed;
} extension;

static void embed(const extension *e, uint64_t *out, const uint64_t *in_k)
{
    value one;
    gf2n_one(e->field, one);
    gf2n_subfield_scale(e->subfield, out, in_k, one);
}

static void conjugate(const extension *e, uint64_t *a)
{
    for (size_t i = 0; i < gf2n_degree(e->k); i++)
        gf2n_sqr(e->field, a, a);
}

static void check_embedding(extension *e, const uint64_t *a)
{
    value c, image, ours, expected;
    draw(e->k, c, &e->seed);
    embed(e, image, c);
    if (e->where == CONSTANTS) {
        memcpy(expected, c, sizeof c);
    } else if (e->where == WRAPPED) {
        coefficients constant = {0};
        gf2n_array_set(gf2n_base(e->field), constant, 0, c);
        gf2n_from_coefficients(e->field, expected, constant);
    } else {
        gf2n_map *map = open_map(e->k, e->field, 0);
        gf2n_map_apply(map, expected, c);
        gf2n_map_free(map);
    }
    assert_same(e->field, image, expected);
    gf2n_subfield_scale(e->subfield, ours, c, a);
    gf2n_mul(e->field, expected, image, a);
    assert_same(e->field, ours, expected);
}

/* Returns how many of the conjugates are distinct. */
static size_t check_conjugates(const extension *e, const uint64_t *a)
{
    value image, sum = {0}, product, ours, in_k;
    size_t distinct = 0;

    memcpy(image, a, sizeof image);
    gf2n_one(e->field, product);
    for (size_t i = 0; i < e->d; i++) {
        gf2n_subfield_frobenius(e->subfield, ours, a, i % 2 ? i : i + 1000 * e->d);
        assert_same(e->field, ours, image);
        gf2n_add(e->field, sum, sum, image);
        gf2n_mul(e->field, product, product, image);
        conjugate(e, image);
        if (distinct == 0 && gf2n_equal(e->field, image, a))
            distinct = i + 1;
    }
    gf2n_subfield_trace(e->subfield, in_k, a);
    embed(e, ours, in_k);
    assert_same(e->field, ours, sum);
    gf2n_subfield_norm(e->subfield, in_k, a);
    embed(e, ours, in_k);
    assert_same(e->field, ours, product);
    return distinct;
}

/* Only one monic polynomial of that degree has the root a. */
static void check_minpoly(const extension *e, const uint64_t *a, size_t degree)
{
    coefficients m;
    value sum = {0}, c, term;

    memset(m, 0xa5, sizeof m);
    assert_int_equal(gf2n_subfield_minpoly(e->subfield, m, a, NULL), degree);
    assert_int_equal(((uint8_t *)m)[(e->d + 1) * gf2n_array_stride(e->k)], 0xa5);
    for (size_t i = e->d + 1; i-- > 0;) {
        gf2n_array_get(e->k, c, m, i);
        assert_true(i < degree || (i == degree ? is_one(e->k, c) : gf2n_is_zero(e->k, c)));
        embed(e, term, c);
        gf2n_mul(e->field, sum, sum, a);
        gf2n_add(e->field, sum, sum, term);
    }
    assert_true(gf2n_is_zero(e->field, sum));
}

static void check_element(const extension *e, const uint64_t *a)
{
    check_minpoly(e, a, check_conjugates(e, a));
}

/* An element of the field of q^degree elements: the trace of a random one. */
static void draw_between(extension *e, uint64_t *out, size_t degree)
{
    value a;
    draw(e->field, a, &e->seed);
    memset(out, 0, sizeof(value));
    for (size_t i = 0; i < e->d; i++) {
        if (i % degree == 0)
            gf2n_add(e->field, out, out, a);
        conjugate(e, a);
    }
}

static void every_call_meets_its_definition(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        extension e = {open_field("%s", pairs[i].k), open_field("%s", pairs[i].field),
                       .where = pairs[i].where, .seed = i};
        const bool is_large = gf2n_degree(e.field) > 256;
        value a = {0};
        e.subfield = open_subfield(e.k, e.field);
        e.d = gf2n_degree(e.field) / gf2n_degree(e.k);

        if (!is_large)
            check_element(&e, a);
        for (size_t degree = is_large ? e.d : 1; degree <= e.d; degree++) {
            for (int run = 0; e.d % degree == 0 && run < (is_large ? 1 : 3); run++) {
                draw_between(&e, a, degree);
                check_element(&e, a);
                check_embedding(&e, a);
            }
        }
        gf2n_subfield_free(e.subfield);
        gf2n_free(e.field);
        gf2n_free(e.k);
    }
}

static void a_base_lies_in_its_tower_as_the_constants(void **state)
{
    gf2n_field *field = open_field("normal(sparse(3))/sparse(2)/sparse(3)");
    uint64_t seed = 1;
    value c, one, image;
    (void)state;

    gf2n_one(field, one);
    for (const gf2n_field *k = gf2n_base(field); gf2n_degree(k) > 1; k = gf2n_base(k)) {
        gf2n_subfield *subfield = open_subfield(k, field);
        for (int run = 0; run < 8; run++) {
            draw(k, c, &seed);
            gf2n_subfield_scale(subfield, image, c, one);
            assert_same(field, image, c);
        }
        gf2n_subfield_free(subfield);
    }
    gf2n_free(field);
}

static void assert_minpoly(const char *spec, uint64_t a, const char *expected, size_t degree)
{
    gf2n_field *field = open_field("%s", spec), *gf2 = open_field("x+1");
    gf2n_subfield *binary = open_subfield(gf2, field);
    uint8_t m[9];
    assert_int_equal(gf2n_subfield_minpoly(binary, m, &a, NULL), degree);
    assert_memory_equal(m, expected, degree + 1);
    gf2n_subfield_free(binary);
    gf2n_free(gf2);
    gf2n_free(field);
}

static void known_minimal_polynomials(void **state)
{
    (void)state;
    assert_minpoly("aes", 3, "\1\0\1\1\1\0\0\0\1", 8);
    assert_minpoly("x^4+x+1", 6, "\1\1\1", 2);
}

static void a_degree_that_does_not_divide_is_refused(void **state)
{
    gf2n_field *field = open_field("aes"), *smaller = open_field("sparse(3)");
    gf2n_error error;
    (void)state;
    assert_refused(gf2n_subfield_new_vartime(smaller, field, &error) != NULL, &error,
                   GF2N_ERROR_NOT_SUBFIELD, "3 does not divide 8");
    assert_refused(gf2n_subfield_new_vartime(field, smaller, &error) != NULL, &error,
                   GF2N_ERROR_NOT_SUBFIELD, "8 does not divide 3");
    gf2n_subfield_free(NULL);
    gf2n_free(field);
    gf2n_free(smaller);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_meets_its_definition),
        cmocka_unit_test(a_base_lies_in_its_tower_as_the_constants),
        cmocka_unit_test(known_minimal_polynomials),
        cmocka_unit_test(a_degree_that_does_not_divide_is_refused),
    };
    return run_on_backends(argc, argv, tests, COUNT_OF(tests));
}
