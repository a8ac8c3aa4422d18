/* The laws at every degree to 130, around every word boundary, and in large towers. */
#include "check_laws.h"

static void laws_hold_in_flat_fields_to_degree_130(void **state)
{
    (void)state;
    for (size_t n = 1; n <= 130; n++) {
        check_field(open_field("sparse(%zu)", n), 5, ALL);
        check_field(open_field("smallest(%zu)", n), 3, ALL);
        check_field(open_field("random(%zu,%zu)", n, n), 5, ALL);
        check_field(open_field("normal(sparse(%zu))", n), 3, ROOTS | DEFINITIONS);
        if (n <= GF2N_MAX_TABLE_DEGREE)
            check_field(open_field("table(random(%zu,1))", n), 20, ROOTS | DEFINITIONS);
    }
}

static void laws_hold_in_every_two_extension_tower_to_degree_130(void **state)
{
    (void)state;
    for (size_t width = 2; width <= 65; width++) {
        for (size_t d = 2; width * d <= 130; d++) {
            check_field(open_field("sparse(%zu)/sparse(%zu)", width, d), 2, MODEL | ROOTS);
            check_field(open_field("sparse(%zu)/random(%zu,1)", width, d), 1, ALL);
        }
    }
}

static void laws_hold_around_each_word_boundary(void **state)
{
    (void)state;
    for (size_t i = 0; i < BOUNDARY_COUNT; i++) {
        const bool thorough = full_sweep() || i < 48 || i % 47 == 0;
        check_field(open_boundary_field(i), thorough ? 3 : 1, thorough ? MODEL | ROOTS : MODEL);
    }
}

/* The reverse of an irreducible polynomial is irreducible, and has its terms under the top. */
static void laws_hold_with_terms_just_under_the_top(void **state)
{
    static const char *const specs[] = {
        "x^63+x^62+1",
        "polyval",
        "x^163+x^160+x^157+x^156+1",
        "x^233+x^159+1",
        "x^283+x^278+x^276+x^271+1",
        "x^409+x^322+1",
        "x^571+x^569+x^566+x^561+1",
        "x^900+x^899+1",
        "x^1024+x^1023+x^1018+x^1005+1",
        "x^4495+x^4494+1",
        "x^8192+x^8190+x^8187+x^8183+1",
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        check_field(open_field("%s", specs[i]), 3, MODEL);
}

static void laws_hold_with_dense_moduli(void **state)
{
    static const size_t degrees[] = {191, 192, 193, 255, 256, 257, 320, 511, 577, 1024, 1025, 1100};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(degrees); i++)
        check_field(open_field("random(%zu,3)", degrees[i]), 3, MODEL | ROOTS);
}

static void laws_hold_in_deep_wide_and_wrapped_towers(void **state)
{
    static const struct {
        const char *spec;
        unsigned checks;
    } towers[] = {
        {"binius32", ALL},
        {"binius128", ROOTS | DEFINITIONS},
        {"binius128/sparse(2)/smallest(2)/random(2,1)", 0},
        {"sparse(3)/random(3,1)/sparse(5)/random(2,1)/sparse(3)", ALL},
        {"sparse(17)/sparse(2)/smallest(2)/x+{5}/sparse(2)/sparse(2)", ALL},
        {"sparse(2)/sparse(301)", MODEL},
        {"sparse(9)/sparse(70)", MODEL},
        {"aes/sparse(128)", MODEL | ROOTS},
        {"aes/nist163", 0},
        {"sparse(16)/random(33,1)", MODEL},
        {"sparse(65)/random(7,1)", ALL},
        {"ghash/sparse(8)", ALL},
        {"nist571/sparse(3)", MODEL},
        {"table(aes)/random(40,1)", ROOTS},
        {"table(binius16)/sparse(9)", ROOTS | DEFINITIONS},
        {"normal(aes)/sparse(12)", ROOTS | DEFINITIONS},
        {"normal(sparse(20))/smallest(2)/sparse(3)", ROOTS | DEFINITIONS},
        {"normal(normal(binius32))", ROOTS | DEFINITIONS},
        {"normal(sparse(1024))", ROOTS},
        {"table(normal(x))/sparse(70)", ROOTS | DEFINITIONS},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(towers); i++)
        check_field(open_field("%s", towers[i].spec), 3, towers[i].checks);
}

static size_t least_factor(size_t n)
{
    size_t p = 2;
    while (p < n && n % p != 0)
        p++;
    return p < n ? p : n;
}

static void maps_preserve_sums_and_products_to_degree_130(void **state)
{
    (void)state;
    for (size_t n = 1; n <= 130; n++) {
        const size_t p = least_factor(n);
        gf2n_field *dense = open_field("random(%zu,1)", n);
        gf2n_field *tower = open_field("sparse(%zu)/sparse(%zu)", n / p, p);
        check_map(open_field("sparse(%zu)", n), dense);
        check_map(open_field("normal(smallest(%zu))", n), tower);
        check_map(open_field("sparse(%zu)/random(%zu,1)", p, n / p), dense);
        check_map(open_field("random(%zu,2)", n / p), tower);
        gf2n_free(dense);
        gf2n_free(tower);
    }
}

/* The field whose modulus is the reverse of a sparse one's. */
static gf2n_field *open_reversed(const gf2n_field *field)
{
    static model m;
    const size_t n = gf2n_degree(field);
    char spec[80] = "1";
    model_init(&m, gf2n_spec(field));
    for (size_t i = 0; i < n; i++) {
        if (has_bit(m.tail[0], i))
            sprintf(spec + strlen(spec), "+x^%zu", n - i);
    }
    return open_field("%s", spec);
}

/*
 * An isomorphism takes some n³ steps to build, so by default the larger fields get the embedding
 * of their largest subfield of at most 32 bits.
 */
static void maps_preserve_sums_and_products_around_each_word_boundary(void **state)
{
    (void)state;
    for (size_t i = 0; i < BOUNDARY_COUNT; i++) {
        gf2n_field *field = open_boundary_field(i);
        size_t subfield = 32;
        while (gf2n_degree(field) % subfield != 0)
            subfield--;
        check_map(full_sweep() || gf2n_degree(field) <= 1089 ? open_reversed(field)
                                                             : open_field("sparse(%zu)", subfield),
                  field);
        gf2n_free(field);
    }
}

/* 1093² divides 2^1092 − 1, so here a q-th root takes more than one exponentiation. */
static void a_wieferich_prime_degree_maps_too(void **state)
{
    (void)state;
    gf2n_field *field = open_field("sparse(1093)");
    check_map(open_reversed(field), field);
    gf2n_free(field);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(laws_hold_in_flat_fields_to_degree_130),
        cmocka_unit_test(laws_hold_in_every_two_extension_tower_to_degree_130),
        cmocka_unit_test(laws_hold_around_each_word_boundary),
        cmocka_unit_test(laws_hold_with_terms_just_under_the_top),
        cmocka_unit_test(laws_hold_with_dense_moduli),
        cmocka_unit_test(laws_hold_in_deep_wide_and_wrapped_towers),
        cmocka_unit_test(maps_preserve_sums_and_products_to_degree_130),
        cmocka_unit_test(maps_preserve_sums_and_products_around_each_word_boundary),
        cmocka_unit_test(a_wieferich_prime_degree_maps_too),
    };
    return run_on_backends(argc, argv, tests, COUNT_OF(tests));
}
