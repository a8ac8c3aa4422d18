#include "gf2n/field/field.h"

#include "model.h"

static const struct {
    const char *spec;
    bool without_flat_copy;
} representations[] = {
    {.spec = "x+1"},
    {.spec = "table(x+1)"},
    {.spec = "sparse(2)"},
    {.spec = "sparse(5)"},
    {.spec = "aes"},
    {.spec = "table(aes)"},
    {.spec = "normal(aes)"},
    {.spec = "sparse(13)"},
    {.spec = "binius16"},
    {.spec = "table(binius16)"},
    {.spec = "random(33,1)"},
    {.spec = "sparse(64)"},
    {.spec = "normal(sparse(70))"},
    {.spec = "polyval"},
    {.spec = "binius128"},
    {.spec = "nist163"},
    {.spec = "table(aes)/sparse(3)/sparse(2)"},
    {.spec = "normal(x^43+x^6+x^4+x^3+1)/x^3+x+1", .without_flat_copy = true},
    {.spec = "x^65+x^18+1/x^2+x+1", .without_flat_copy = true},
};

/* A budget that is barely enough leaves the flat copy out. Factoring then gets the usual one. */
gf2n_field *open_tower_without_flat_copy(const char *spec)
{
    gf2n_field *field = NULL;
    for (uint64_t budget = 1000; field == NULL && budget < GF2N_DEFAULT_BUDGET;
         budget += budget / 2)
        field = gf2n_parse_with_vartime(spec, current_backend(), budget, NULL);
    if (field == NULL || field->change.field != NULL)
        fail_msg("cannot build %s without a flat copy", spec);
    else
        field->budget = GF2N_DEFAULT_BUDGET;
    return field;
}

void for_each_field(void (*check)(const gf2n_field *field, uint64_t *seed))
{
    for (size_t i = 0; i < COUNT_OF(representations); i++) {
        const char *spec = representations[i].spec;
        uint64_t seed = i;
        gf2n_field *field = representations[i].without_flat_copy
                                ? open_tower_without_flat_copy(spec)
                                : open_field("%s", spec);
        check(field, &seed);
        gf2n_free(field);
    }
}

static void zeros(const gf2n_field *field, gf2n_poly *out, size_t length)
{
    assert_true(gf2n_poly_from_array(field, out, NULL, length, NULL));
}

void draw_poly(const gf2n_field *field, gf2n_poly *out, size_t length, uint64_t *seed)
{
    value coefficient;
    zeros(field, out, length);
    for (size_t i = 0; i < length; i++) {
        draw(field, coefficient, seed);
        gf2n_array_set(field, out->coefficients, i, coefficient);
    }
}

void draw_monic(const gf2n_field *field, gf2n_poly *out, size_t degree, uint64_t *seed)
{
    value one;
    draw_poly(field, out, degree + 1, seed);
    gf2n_one(field, one);
    gf2n_array_set(field, out->coefficients, degree, one);
}

/* Their lowest bits run through an arithmetic progression whose step is odd. */
void draw_distinct(const gf2n_field *field, gf2n_poly *out, size_t length, uint64_t *seed)
{
    const uint64_t mask = UINT64_MAX >> (gf2n_degree(field) < 64 ? 64 - gf2n_degree(field) : 0);
    value item, start;
    draw(field, start, seed);
    zeros(field, out, length);
    for (size_t i = 0; i < length; i++) {
        draw(field, item, seed);
        item[0] = (start[0] + i * UINT64_C(0x9e3779b97f4a7c15)) & mask;
        gf2n_array_set(field, out->coefficients, i, item);
    }
}

void coefficient_of(const gf2n_field *field, uint64_t *out, const gf2n_poly *a, size_t index)
{
    gf2n_zero(field, out);
    if (index < a->length)
        gf2n_array_get(field, out, a->coefficients, index);
}

void model_poly_mul(const gf2n_field *field, gf2n_poly *out, const gf2n_poly *a, const gf2n_poly *b)
{
    gf2n_poly product = {0};
    value x, y, sum;

    zeros(field, &product, a->length > 0 && b->length > 0 ? a->length + b->length - 1 : 0);
    for (size_t i = 0; i < a->length; i++) {
        coefficient_of(field, x, a, i);
        for (size_t j = 0; j < b->length; j++) {
            coefficient_of(field, y, b, j);
            coefficient_of(field, sum, &product, i + j);
            gf2n_mul(field, y, y, x);
            gf2n_add(field, sum, sum, y);
            gf2n_array_set(field, product.coefficients, i + j, sum);
        }
    }
    gf2n_poly_free(out);
    *out = product;
}

void model_poly_eval(const gf2n_field *field, uint64_t *out, const gf2n_poly *a,
                     const uint64_t *point)
{
    value power, term;
    gf2n_zero(field, out);
    gf2n_one(field, power);
    for (size_t i = 0; i < a->length; i++) {
        coefficient_of(field, term, a, i);
        gf2n_mul(field, term, term, power);
        gf2n_add(field, out, out, term);
        gf2n_mul(field, power, power, point);
    }
}

int compare_polys(const gf2n_field *field, const gf2n_poly *a, const gf2n_poly *b)
{
    value x, y;
    int order = 0;
    for (size_t i = a->length > b->length ? a->length : b->length; order == 0 && i-- > 0;) {
        coefficient_of(field, x, a, i);
        coefficient_of(field, y, b, i);
        order = gf2n_compare(field, x, y);
    }
    return order;
}

void assert_trimmed(const gf2n_field *field, const gf2n_poly *a)
{
    assert_int_equal(gf2n_poly_degree_vartime(field, a) + 1, a->length);
}

void assert_monic(const gf2n_field *field, const gf2n_poly *a)
{
    value leading, one;
    coefficient_of(field, leading, a, a->length - 1);
    gf2n_one(field, one);
    assert_same(field, leading, one);
}

void free_polys(gf2n_poly *const *polys, size_t count)
{
    for (size_t i = 0; i < count; i++)
        gf2n_poly_free(polys[i]);
}
