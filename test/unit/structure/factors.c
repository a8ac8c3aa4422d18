/* The table of the factors of 2^n − 1, against OpenSSL's big numbers. */
#include <openssl/bn.h>

#include "gf2n/algebra/group.h"
#include "structure_support.h"

static void the_factors_are_prime_and_multiply_out(void **state)
{
    BN_CTX *context = BN_CTX_new();
    BIGNUM *product = BN_new(), *prime = BN_new();
    (void)state;

    for (size_t n = 1; n <= GF2N_MAX_GROUP_DEGREE; n++) {
        static unit_group order;
        gf2n_factor_mersenne_vartime(&order, n);
        assert_true(BN_one(product));
        for (size_t i = 0; i < order.count; i++) {
            assert_true(i == 0 || !gf2n_magnitude_is_less(&order.primes[i], &order.primes[i - 1]));
            assert_true(BN_dec2bn(&prime, exponent_text(&order.primes[i])));
            assert_int_equal(BN_check_prime(prime, context, NULL), 1);
            assert_true(BN_mul(product, product, prime, context));
        }
        assert_true(BN_add_word(product, 1) && BN_is_bit_set(product, (int)n));
        assert_true(BN_clear_bit(product, (int)n) && BN_is_zero(product));
    }
    BN_free(prime);
    BN_free(product);
    BN_CTX_free(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_factors_are_prime_and_multiply_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
