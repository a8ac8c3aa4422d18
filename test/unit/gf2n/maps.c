/* Isomorphisms and embeddings. */
#include "check_laws.h"

static void maps_preserve_sums_and_products(void **state)
{
    (void)state;
    gf2n_field *target = open_field("sparse(9)/sparse(10)");
    check_map(open_field("random(90,1)"), target);
    check_map(open_field("normal(sparse(5)/sparse(3))"), target);
    check_map(open_field("x+1"), target);
    gf2n_free(target);
}

/* Tries every element of the target, which must be small, in increasing order. */
static void check_least_roots(const char *from_spec, const char *to_spec)
{
    static model m;
    gf2n_field *from = open_field("%s", from_spec), *to = open_field("%s", to_spec);
    gf2n_map *map = open_map(from, to, 0);
    model_init(&m, gf2n_spec(from));

    for (size_t extension = 0; extension < m.extensions; extension++) {
        value root = {0}, result, x = {0};
        for (model_evaluate(&m, extension, map, to, result, root); *result != 0;) {
            root[0]++;
            model_evaluate(&m, extension, map, to, result, root);
        }
        flip_bit(x, m.degree[extension]);
        gf2n_map_apply(map, x, x);
        assert_same(to, x, root);
    }
    gf2n_map_free(map);
    gf2n_free(from);
    gf2n_free(to);
}

static void each_x_goes_to_the_least_root_of_its_modulus(void **state)
{
    (void)state;
    check_least_roots("aes", "aes");
    check_least_roots("binius8", "aes");
    check_least_roots("binius4", "random(12,1)");
    check_least_roots("sparse(3)/sparse(2)/random(2,1)", "sparse(4)/sparse(3)");
    check_least_roots("sparse(3)/sparse(3)", "random(9,4)");
    check_least_roots("random(5,1)", "sparse(2)/random(5,1)");
    check_least_roots("sparse(2)/sparse(3)", "normal(sparse(4))/sparse(3)");
}

static void twists_square_and_repeat_with_the_degree(void **state)
{
    (void)state;
    gf2n_field *from = open_field("random(6,1)"), *to = open_field("sparse(66)");
    gf2n_map *plain = open_map(from, to, 0);
    value a = {0x2b}, expected, image;

    gf2n_map_apply(plain, expected, a);
    for (size_t twist = 1; twist <= 14; twist++) {
        gf2n_map *twisted = open_map(from, to, twist);
        gf2n_sqr(to, expected, expected);
        gf2n_map_apply(twisted, image, a);
        assert_same(to, image, expected);
        gf2n_map_free(twisted);
    }
    gf2n_map_free(plain);
    gf2n_free(from);
    gf2n_free(to);
}

static uint64_t image_of(const char *from_spec, const char *to_spec, uint64_t a)
{
    gf2n_field *from = open_field("%s", from_spec), *to = open_field("%s", to_spec);
    gf2n_map *map = open_map(from, to, 0);
    gf2n_free(from);
    gf2n_free(to);
    gf2n_map_apply(map, &a, &a);
    gf2n_map_free(map);
    return a;
}

static void wrappers_embed_as_the_field_inside(void **state)
{
    (void)state;
    assert_int_equal(image_of("table(aes)", "table(binius8)", 2), 0x30);
    assert_int_equal(image_of("normal(aes,{20})", "aes", 1), 0x20);
    assert_int_equal(image_of("aes", "normal(aes,{20})", 0x20), 1);
    assert_int_equal(image_of("normal(aes,{20})", "binius8", 1), image_of("aes", "binius8", 0x20));
    assert_int_equal(image_of("normal(x^4+x+1,{8})/x^2+x+{1}", "aes", 0x21),
                     image_of("x^4+x+1/x^2+x+{8}", "aes", 0xc8));
}

static void only_the_image_maps_back(void **state)
{
    (void)state;
    gf2n_field *from = open_field("sparse(4)"), *to = open_field("normal(sparse(12))");
    gf2n_map *map = open_map(from, to, 0);
    size_t inside = 0;
    for (uint64_t a = 0; a < 4096; a++) {
        uint64_t source = 1, again;
        const bool found = gf2n_map_invert(map, &source, &a);
        gf2n_map_apply(map, &again, &source);
        assert_int_equal(again, found ? a : 0);
        inside += found;
    }
    assert_int_equal(inside, 16);
    gf2n_map_free(map);
    gf2n_free(from);
    gf2n_free(to);
}

static void a_map_needs_a_subfield_and_a_budget(void **state)
{
    (void)state;
    gf2n_field *aes = open_field("aes"), *nist = open_field("nist163");
    gf2n_field *frugal = gf2n_parse_with_vartime("ghash", current_backend(), 100, NULL);
    gf2n_error error;

    assert_null(gf2n_map_new_vartime(aes, nist, 0, &error));
    assert_int_equal(error.status, GF2N_ERROR_NOT_SUBFIELD);
    assert_contains(error.message, "8 does not divide 163");
    assert_null(gf2n_map_new_vartime(aes, frugal, 0, &error));
    assert_int_equal(error.status, GF2N_ERROR_BUDGET);
    gf2n_free(aes);
    gf2n_free(nist);
    gf2n_free(frugal);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_preserve_sums_and_products),
        cmocka_unit_test(each_x_goes_to_the_least_root_of_its_modulus),
        cmocka_unit_test(twists_square_and_repeat_with_the_degree),
        cmocka_unit_test(wrappers_embed_as_the_field_inside),
        cmocka_unit_test(only_the_image_maps_back),
        cmocka_unit_test(a_map_needs_a_subfield_and_a_budget),
    };
    return run_on_backends(argc, argv, tests, COUNT_OF(tests));
}
