/* One-extension fields against NTL, which takes any modulus. */
#include "model.h"
#include "ntl.h"

static void to_bytes(const gf2n_field *field, uint8_t *out, const uint64_t *a)
{
    assert_true(gf2n_to_bytes(field, out, gf2n_bytes(field), a, GF2N_LITTLE_ENDIAN, NULL));
}

static void assert_agrees(const gf2n_field *field, const uint64_t *ours, struct ntl_field *ntl,
                          void (*operation)(void *ntl))
{
    uint8_t bytes[GF2N_MAX_BYTES], expected[GF2N_MAX_BYTES];
    operation(ntl);
    ntl_result(ntl, expected, gf2n_bytes(field));
    to_bytes(field, bytes, ours);
    assert_memory_equal(bytes, expected, gf2n_bytes(field));
}

/* Frees the field. */
static void check_against_ntl(gf2n_field *field, uint64_t *seed)
{
    static model m;
    const size_t n = gf2n_degree(field);
    uint8_t modulus[GF2N_MAX_BYTES + 1] = {0}, a_bytes[GF2N_MAX_BYTES], b_bytes[GF2N_MAX_BYTES];
    value a, b, ours;

    model_init(&m, gf2n_spec(field));
    to_bytes(field, modulus, m.tail[0]);
    modulus[n / 8] |= (uint8_t)(1 << n % 8);
    assert_true(ntl_is_irreducible(modulus, sizeof modulus));
    struct ntl_field *ntl = ntl_open(modulus, sizeof modulus);

    draw(field, a, seed);
    draw(field, b, seed);
    a[0] |= 1;
    to_bytes(field, a_bytes, a);
    to_bytes(field, b_bytes, b);
    ntl_load(ntl, a_bytes, b_bytes, gf2n_bytes(field));
    gf2n_mul(field, ours, a, b);
    assert_agrees(field, ours, ntl, ntl_mul);
    gf2n_sqr(field, ours, a);
    assert_agrees(field, ours, ntl, ntl_sqr);
    gf2n_inv(field, ours, a);
    assert_agrees(field, ours, ntl, ntl_inv);
    assert_int_equal(gf2n_trace(field, a), ntl_trace(ntl));
    ntl_close(ntl);
    gf2n_free(field);
}

static void ntl_agrees(void **state)
{
    uint64_t seed = 1;
    (void)state;
    for (size_t n = 2; n <= 1200; n += n < 130 ? 1 : 107) {
        check_against_ntl(open_field("sparse(%zu)", n), &seed);
        check_against_ntl(open_field("random(%zu,2)", n), &seed);
    }
    for (size_t i = 0; i < BOUNDARY_COUNT; i += i < 44 || full_sweep() ? 1 : 166)
        check_against_ntl(open_boundary_field(i), &seed);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ntl_agrees),
    };
    return run_on_backends(argc, argv, tests, COUNT_OF(tests));
}
