/* The module reads and writes numbers of every type and width as libcrypto's OSSL_PARAM calls do.
 */
#include "evp_harness.h"

#include <openssl/kdf.h>

enum {
    WIDEST = 17,
};

static const unsigned types[] = {OSSL_PARAM_INTEGER, OSSL_PARAM_UNSIGNED_INTEGER, OSSL_PARAM_REAL,
                                 OSSL_PARAM_OCTET_STRING};

typedef union {
    uint8_t bytes[WIDEST];
    double real;
} number;

static void numbers_are_written_as_openssl_would(void **state)
{
    static const struct {
        const char *name;
        size_t value;
    } cases[] = {{"security-category", 1}, {"bits", 128}, {"max-size", 4433}};
    EVP_PKEY *key = generate(libctx, "HQC-128", NULL);

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases) * COUNT_OF(types); i++) {
        for (size_t width = 1; width <= WIDEST; width++) {
            const size_t value = cases[i / COUNT_OF(types)].value;
            number ours = {{0}}, theirs = {{0}};
            OSSL_PARAM asked[] = {OSSL_PARAM_DEFN(cases[i / COUNT_OF(types)].name,
                                                  types[i % COUNT_OF(types)], &ours, width),
                                  OSSL_PARAM_END};
            OSSL_PARAM model = asked[0];
            size_t read_back = 0;

            model.data = &theirs;
            /* OpenSSL writes 128 to one signed byte, and then reads it as negative. */
            const bool fits = OSSL_PARAM_set_size_t(&model, value) &&
                              OSSL_PARAM_get_size_t(&model, &read_back) && read_back == value;
            assert_int_equal(EVP_PKEY_get_params(key, asked), fits);
            if (!fits) {
                assert_error("%s", asked[0].key);
                continue;
            }
            assert_memory_equal(ours.bytes, theirs.bytes, WIDEST);
            assert_int_equal(asked[0].return_size, model.return_size);
        }
    }
    EVP_PKEY_free(key);
}

/* 2^(2^count) in AES's field, which shows count mod 8; or -1 if the count is refused. */
static int frobenius_of_two(EVP_KDF *kdf, OSSL_PARAM count)
{
    uint8_t a = 2, result = 0;
    const OSSL_PARAM params[] = {OSSL_PARAM_construct_utf8_string("field", "aes", 0),
                                 OSSL_PARAM_construct_utf8_string("op", "frobenius", 0),
                                 OSSL_PARAM_octet_string("a", &a, 1), count, OSSL_PARAM_END};
    EVP_KDF_CTX *ctx = EVP_KDF_CTX_new(kdf);
    const bool ok = EVP_KDF_derive(ctx, &result, 1, params) > 0;

    EVP_KDF_CTX_free(ctx);
    return ok ? result : -1;
}

static void check_read(EVP_KDF *kdf, OSSL_PARAM given)
{
    size_t count = 0;
    const bool is_valid = OSSL_PARAM_get_size_t(&given, &count);

    ERR_clear_error();
    const int result = frobenius_of_two(kdf, given);
    assert_int_equal(result >= 0, is_valid);
    if (is_valid)
        assert_int_equal(result,
                         frobenius_of_two(kdf, OSSL_PARAM_construct_size_t("count", &count)));
    else
        assert_error("count must be an integer from 0");
}

static void numbers_are_read_as_openssl_would(void **state)
{
    double reals[] = {0, 3, 3.5, -1, 1e9, 1e30};
    EVP_KDF *kdf = EVP_KDF_fetch(libctx, "GF2N", NULL);

    (void)state;
    for (size_t i = 0; i < COUNT_OF(reals); i++)
        check_read(kdf, OSSL_PARAM_construct_double("count", &reals[i]));
    for (size_t width = 1; width <= WIDEST; width++) {
        for (size_t i = 0; i < 4 * width; i++) {
            number value = {{0}};

            value.bytes[i / 4] = i % 2 ? 0x85 : 0x03;
            check_read(kdf, (OSSL_PARAM)OSSL_PARAM_DEFN("count", types[i / 2 % 2], &value, width));
        }
    }
    EVP_KDF_free(kdf);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_written_as_openssl_would),
        cmocka_unit_test(numbers_are_read_as_openssl_would),
    };

    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
