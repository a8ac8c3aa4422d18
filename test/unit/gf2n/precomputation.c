/* Each method that set-up may choose gives what the bit-by-bit model and the definitions give. */
#include "gf2n/field/field.h"

#include "check_laws.h"

/* With nothing for precomputation, a named field above 128 bits has neither matrices nor a mask. */
static gf2n_field *open_within(const char *spec, uint64_t budget)
{
    gf2n_error error;
    gf2n_field *field = gf2n_parse_with_vartime(spec, current_backend(), budget, &error);
    if (field == NULL)
        fail_msg("%s: %s", spec, error.message);
    return field;
}

static void flat_copies_equal_the_model_at_each_width_of_matrix(void **state)
{
    static const char *const specs[] = {
        "binius4",
        "binius32",
        "binius128",
        "sparse(3)/random(7,1)",
        "sparse(33)/sparse(2)/sparse(2)",
        "sparse(7)/sparse(2)/random(17,1)",
        "sparse(16)/random(18,1)",
        "sparse(64)/random(9,1)",
        "sparse(64)/random(17,1)",
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        gf2n_field *field = open_field("%s", specs[i]);
        assert_non_null(field_flat_copy(field));
        assert_non_null(field->roots.words);
        check_field(field, 2, field->degree <= 300 ? ALL : MODEL | ROOTS);
    }
}

static void normal_bases_have_flat_copies(void **state)
{
    static const char *const specs[] = {
        "normal(x)",        "normal(sparse(64))",         "normal(ghash)",      "normal(nist233)",
        "normal(binius64)", "normal(normal(sparse(65)))", "normal(table(aes))",
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        gf2n_field *field = open_field("%s", specs[i]);
        assert_non_null(field_flat_copy(field));
        check_field(field, 4, ROOTS | DEFINITIONS);
    }
}

static void kronecker_products_equal_the_model(void **state)
{
    static const char *const specs[] = {
        "aes/sparse(64)",        "sparse(5)/sparse(77)",  "sparse(16)/sparse(33)",
        "sparse(23)/sparse(20)", "sparse(64)/sparse(16)", "sparse(65)/sparse(16)",
        "ghash/sparse(7)",       "nist163/sparse(5)",
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        check_field(open_field("%s", specs[i]), 2, MODEL | ROOTS);
}

static void fields_too_large_for_matrices_use_their_structure(void **state)
{
    static const char *const specs[] = {
        "x^2281+x^715+1",
        "nist571/sparse(2)/sparse(2)",
        "nist283/sparse(8)",
        "sparse(16)/sparse(129)",
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        gf2n_field *field = open_field("%s", specs[i]);
        assert_null(field->change.field);
        assert_null(field->roots.words);
        check_field(field, 2, ROOTS);
    }
}

static void a_matrix_that_does_not_fit_the_budget_is_left_out(void **state)
{
    static const struct {
        const char *spec;
        uint64_t budget;
    } frugal[] = {
        {"nist163", 0},
        {"binius128/sparse(2)", 50000},
        {"sparse(16)/sparse(9)", 40000},
        {"nist163/sparse(3)", 640000},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(frugal); i++) {
        gf2n_field *field = open_within(frugal[i].spec, frugal[i].budget);
        assert_null(field->change.field);
        check_field(field, 3, ALL);
    }
}

/* By squarings, each root here would take most of a minute. */
static void the_deepest_tower_takes_roots_on_a_small_budget(void **state)
{
    char spec[200] = "sparse(2)";
    (void)state;
    for (size_t i = 1; i < 13; i++)
        memcpy(spec + strlen(spec), "/sparse(2)", sizeof "/sparse(2)");
    gf2n_field *field = open_within(spec, 100000000);
    uint64_t seed = 1;
    value a, root, square;

    draw(field, a, &seed);
    gf2n_sqrt(field, root, a);
    gf2n_sqr(field, square, root);
    assert_same(field, square, a);
    gf2n_add(field, a, square, root);
    assert_true(gf2n_solve(field, root, a));
    gf2n_sqr(field, square, root);
    gf2n_add(field, square, square, root);
    assert_same(field, square, a);
    gf2n_free(field);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_copies_equal_the_model_at_each_width_of_matrix),
        cmocka_unit_test(normal_bases_have_flat_copies),
        cmocka_unit_test(kronecker_products_equal_the_model),
        cmocka_unit_test(fields_too_large_for_matrices_use_their_structure),
        cmocka_unit_test(a_matrix_that_does_not_fit_the_budget_is_left_out),
        cmocka_unit_test(the_deepest_tower_takes_roots_on_a_small_budget),
    };
    return run_on_backends(argc, argv, tests, COUNT_OF(tests));
}
