/* One-extension fields against OpenSSL's BN_GF2m and binary curves. */
#include <openssl/bn.h>
#include <openssl/ec.h>
#include <openssl/objects.h>

#include "model.h"

#ifndef OPENSSL_NO_EC2M

/* BN_GF2m serves only sparse moduli, up to this degree. */
#define MOST_BN_DEGREE 661

static BIGNUM *to_bignum(const gf2n_field *field, const uint64_t *a, BN_CTX *ctx)
{
    uint8_t bytes[GF2N_MAX_BYTES];
    assert_true(gf2n_to_bytes(field, bytes, gf2n_bytes(field), a, GF2N_BIG_ENDIAN, NULL));
    return BN_bin2bn(bytes, (int)gf2n_bytes(field), BN_CTX_get(ctx));
}

static void from_bignum(const gf2n_field *field, uint64_t *out, const BIGNUM *a)
{
    uint8_t bytes[GF2N_MAX_BYTES];
    assert_true(BN_bn2binpad(a, bytes, (int)gf2n_bytes(field)) > 0);
    assert_true(gf2n_from_bytes(field, out, bytes, gf2n_bytes(field), GF2N_BIG_ENDIAN, NULL));
}

static void assert_agrees(const gf2n_field *field, const uint64_t *ours, int status,
                          const BIGNUM *theirs)
{
    value expected;
    assert_int_equal(status, 1);
    from_bignum(field, expected, theirs);
    assert_same(field, ours, expected);
}

/* Frees the field. */
static void check_against_bn(gf2n_field *field, uint64_t *seed)
{
    static model m;
    const uint8_t exponent[2] = {0xbe, 0xef};
    value a, b, ours;
    BN_CTX *ctx = BN_CTX_new();

    BN_CTX_start(ctx);
    model_init(&m, gf2n_spec(field));
    draw(field, a, seed);
    draw(field, b, seed);
    b[0] |= 1;
    BIGNUM *p = to_bignum(field, m.tail[0], ctx), *r = BN_CTX_get(ctx), *e = BN_CTX_get(ctx);
    const BIGNUM *x = to_bignum(field, a, ctx), *y = to_bignum(field, b, ctx);
    assert_true(BN_set_bit(p, (int)gf2n_degree(field)) && BN_set_word(e, 0xbeef));

    gf2n_mul(field, ours, a, b);
    assert_agrees(field, ours, BN_GF2m_mod_mul(r, x, y, p, ctx), r);
    gf2n_sqr(field, ours, a);
    assert_agrees(field, ours, BN_GF2m_mod_sqr(r, x, p, ctx), r);
    gf2n_div(field, ours, a, b);
    assert_agrees(field, ours, BN_GF2m_mod_div(r, x, y, p, ctx), r);
    gf2n_sqrt(field, ours, a);
    assert_agrees(field, ours, BN_GF2m_mod_sqrt(r, x, p, ctx), r);
    gf2n_pow(field, ours, a, exponent, sizeof exponent);
    assert_agrees(field, ours, BN_GF2m_mod_exp(r, x, e, p, ctx), r);
    BN_CTX_end(ctx);
    BN_CTX_free(ctx);
    gf2n_free(field);
}

static void bn_gf2m_agrees(void **state)
{
    uint64_t seed = 1;
    (void)state;
    for (size_t n = 2; n <= MOST_BN_DEGREE; n += n < 260 ? 1 : 7)
        check_against_bn(open_field("sparse(%zu)", n), &seed);
    check_against_bn(open_field("polyval"), &seed);
}

/* y² + xy = x³ + ax² + b */
static void check_base_point(const char *curve, const gf2n_field *field)
{
    EC_GROUP *group = EC_GROUP_new_by_curve_name(EC_curve_nist2nid(curve));
    BIGNUM *numbers[4] = {BN_new(), BN_new(), BN_new(), BN_new()};
    value a, b, x, y, *values[4] = {&a, &b, &x, &y}, left, right;

    assert_true(EC_GROUP_get_curve(group, NULL, numbers[0], numbers[1], NULL));
    assert_true(EC_POINT_get_affine_coordinates(group, EC_GROUP_get0_generator(group), numbers[2],
                                                numbers[3], NULL));
    for (size_t i = 0; i < 4; i++) {
        from_bignum(field, *values[i], numbers[i]);
        BN_free(numbers[i]);
    }
    gf2n_add(field, left, x, y);
    gf2n_mul(field, left, left, y);
    gf2n_add(field, a, a, x);
    gf2n_sqr(field, right, x);
    gf2n_mul(field, right, right, a);
    gf2n_add(field, right, right, b);
    assert_same(field, left, right);
    EC_GROUP_free(group);
}

static void the_ten_nist_base_points_lie_on_their_curves(void **state)
{
    static const int degrees[] = {163, 233, 283, 409, 571};
    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(degrees); i++) {
        char curve[16];
        gf2n_field *field = open_field("nist%d", degrees[i / 2]);
        snprintf(curve, sizeof curve, "%c-%d", "KB"[i % 2], degrees[i / 2]);
        check_base_point(curve, field);
        gf2n_free(field);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bn_gf2m_agrees),
        cmocka_unit_test(the_ten_nist_base_points_lie_on_their_curves),
    };
    return run_on_backends(argc, argv, tests, COUNT_OF(tests));
}

#else

int main(void)
{
    puts("This OpenSSL has no binary fields");
    return EXIT_SKIPPED;
}

#endif
