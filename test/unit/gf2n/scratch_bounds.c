/* A field states how much scratch it uses. That bounds the stack, and is what gets wiped. */
#include "gf2n/field/arithmetic.h"
#include "gf2n/field/extension.h"
#include "support.h"

#define UNTOUCHED UINT64_C(0xa5a5a5a5a5a5a5a5)

static uint64_t scratch[2 * SCRATCH_WORDS];

/* Checks the operation before, and readies the scratch for the next. */
static void assert_stayed_within(const gf2n_field *field, size_t words)
{
    assert_true(words <= SCRATCH_WORDS);
    for (size_t i = 0; i < COUNT_OF(scratch); i++) {
        if (i >= words && scratch[i] != UNTOUCHED)
            fail_msg("%.100s wrote word %zu, past its %zu", gf2n_spec(field), i, words);
        scratch[i] = UNTOUCHED;
    }
}

static void check_scratch(const char *spec)
{
    const uint8_t exponent = 0xb7;
    gf2n_field *field = open_field("%s", spec);
    uint64_t seed = 1;
    value a, out;

    draw(field, a, &seed);
    memset(scratch, 0xa5, sizeof scratch);
    field->mul(field, out, a, a, scratch);
    field->sqr(field, out, a, scratch);
    assert_stayed_within(field, field->mul_depth == WIPE_LEAF ? 0 : field->mul_scratch_words);
    field->trace(field, a, scratch);
    field->inv(field, out, a, scratch);
    field->sqrt(field, out, a, scratch);
    assert_stayed_within(field, field->scratch_words);
    gf2n_field_pow(field, out, a, &exponent, 1, scratch);
    assert_stayed_within(field, gf2n_field_pow_extra_words(field) + field->mul_scratch_words);
    gf2n_field_solve(field, out, a, field->degree, field->of_trace_one, scratch);
    field->solve(field, out, a, scratch);
    assert_stayed_within(field, SOLVE_EXTRA_ELEMENTS * field->words + field->scratch_words);
    gf2n_free(field);
}

static void operations_stay_within_their_stated_scratch(void **state)
{
    static const char *const specs[] = {
        "x",
        "aes",
        "table(binius16)",
        "normal(sparse(13))",
        "polyval",
        "nist233",
        "nist571",
        "x^409+x^322+1",
        "random(1100,3)",
        "x^8192+x^9+x^5+x^2+1",
        "binius128/random(2,1)",
        "sparse(33)/sparse(2)/smallest(2)/sparse(2)",
        "nist571/sparse(2)",
        "nist571/sparse(2)/sparse(2)",
        "nist283/sparse(8)",
        "aes/sparse(128)",
        "sparse(65)/sparse(17)",
        "sparse(3)/sparse(7)",
        "sparse(2)/sparse(301)",
        "sparse(9)/random(17,1)",
        "sparse(65)/random(7,1)/sparse(3)",
        "normal(normal(table(aes)/sparse(9)))/sparse(3)",
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        check_scratch(specs[i]);
}

/* Two-bit coefficients take a byte each, so no shape needs more. */
static void the_longest_extension_fits(void **state)
{
    const value tail = {0x27};
    value a = {1};
    task work;
    (void)state;
    gf2n_field *base = open_field("binius2");

    /* A ring will do, and spares the long test of a modulus. */
    assert_true(gf2n_task_begin_in(&work, base, "this") && gf2n_task_add_scratch(&work));
    gf2n_field *ring = gf2n_extension_new(&work, base, GF2N_MAX_DEGREE / 2);
    assert_true(gf2n_extension_set_tail_vartime(&work, ring, tail));
    memset(scratch, 0xa5, sizeof scratch);
    ring->mul(ring, a, a, a, scratch);
    assert_stayed_within(base, ring->mul_scratch_words);
    ring->inv(ring, a, a, scratch);
    assert_stayed_within(base, ring->scratch_words);
    gf2n_task_end(&work, NULL);
    gf2n_free(base);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operations_stay_within_their_stated_scratch),
        cmocka_unit_test(the_longest_extension_fits),
    };
    return run_on_backends(argc, argv, tests, COUNT_OF(tests));
}
