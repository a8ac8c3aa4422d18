/* The providers of a hybrid's other parts: which is chosen, and their coming, going and failing. */
#include <stdio.h>

#include "mock_provider.h"

enum {
    MOCKS = 3,
    CONTEXTS = 25,
    QUERIES = 60,
};

static uint64_t seed = 1;

static size_t below(size_t bound)
{
    uint8_t byte;

    seeded_bytes(&seed, &byte, 1);
    return byte % bound;
}

#define ANY_OF(array) (array)[below(COUNT_OF(array))]

/* Each property once at most, in the spellings that OpenSSL takes. */
static void append_clauses(char *text, bool is_query)
{
    static const char *const names[] = {"fips", "my.Speed", "version", "provider"};
    static const char *const values[] = {"yes", "no", "YES", "'yes'", "\"Yes\"", "16",     "0x10",
                                         "020", "-3", "+16", "mock0", "mock2",   "default"};
    static const char *const prefixes[] = {"", "?", "?", "? ", "?", "-"};
    static const char *const operators[] = {"=", " = ", "!=", " != "};

    for (size_t i = 0; i < COUNT_OF(names) - !is_query; i++) {
        const char *prefix = is_query ? ANY_OF(prefixes) : "";

        if (below(2))
            continue;
        sprintf(text + strlen(text), "%s%s%s", *text ? (below(2) ? "," : " , ") : "", prefix,
                names[i]);
        if (*prefix != '-' && below(4))
            sprintf(text + strlen(text), "%s%s", operators[below(is_query ? 4 : 2)],
                    ANY_OF(values));
    }
}

/*
 * NULL if there is none. Any key that no mock has signed is the default provider's. A composite's
 * comes from its seed, so that provider need not fetch a generator under the same properties.
 */
static const char *maker_of_curve_key(OSSL_LIB_CTX *ctx, const char *query)
{
    static bytes share;
    const OSSL_PARAM params[] = {OSSL_PARAM_construct_utf8_string("properties", (char *)query, 0),
                                 OSSL_PARAM_END};
    EVP_PKEY_CTX *op =
        EVP_PKEY_CTX_new_from_name(ctx, "HQC192-X25519", "provider=hqc,-fips,-my.speed,-version");
    EVP_PKEY *key = NULL;

    assert_true(EVP_PKEY_keygen_init(op) > 0 && EVP_PKEY_CTX_set_params(op, params) > 0);
    const bool made = EVP_PKEY_generate(op, &key) > 0 && get_bytes(key, "pub", &share);
    EVP_PKEY_free(key);
    EVP_PKEY_CTX_free(op);
    const char *point = made ? (char *)share.data + share.size - 32 : NULL;
    return !made || memcmp(point, "mock", 4) == 0 ? point : "default";
}

static size_t check_choice(OSSL_LIB_CTX *ctx)
{
    char query[256] = "", defaults[256] = "";

    append_clauses(query, true);
    if (below(2))
        append_clauses(defaults, true);
    assert_true(EVP_set_default_properties(ctx, defaults));
    EVP_KEYMGMT *fetched = EVP_KEYMGMT_fetch(ctx, "X25519", query);
    const char *theirs =
        fetched != NULL ? OSSL_PROVIDER_get0_name(EVP_KEYMGMT_get0_provider(fetched)) : "none";
    const char *ours = maker_of_curve_key(ctx, query);

    if (strcmp(ours != NULL ? ours : "none", theirs) != 0)
        fail_msg("for \"%s\" over \"%s\", OpenSSL chose %s, and we %s", query, defaults, theirs,
                 ours);
    EVP_KEYMGMT_free(fetched);
    ERR_clear_error();
    return theirs[0] == 'n' ? 0 : theirs[0] == 'd' ? 1 : 2;
}

static void the_choice_is_that_of_a_fetch(void **state)
{
    size_t outcomes[3] = {0};

    (void)state;
    for (size_t round = 0; round < CONTEXTS; round++) {
        mock_provider mocks[MOCKS] = {0};
        OSSL_PROVIDER *loaded[MOCKS];
        library lib;

        assert_true(library_open(&lib));
        for (size_t i = 0; i < MOCKS; i++) {
            if (i == 2 && round % 2) /* it arrives after the module has looked */
                check_choice(lib.ctx);
            sprintf(mocks[i].name, "mock%zu", (i + round) % MOCKS);
            sprintf(mocks[i].properties, "provider=mock%zu", (i + round) % MOCKS);
            append_clauses(mocks[i].properties, false);
            loaded[i] = mock_provider_load(lib.ctx, &mocks[i]);
        }
        for (size_t i = 0; i < QUERIES; i++)
            outcomes[check_choice(lib.ctx)]++;
        for (size_t i = 0; i < MOCKS; i++) {
            assert_true(mocks[i].open_queries == 0 && mocks[i].live_keys == 0);
            OSSL_PROVIDER_unload(loaded[i]);
        }
        library_close(&lib);
    }
    for (size_t i = 0; i < COUNT_OF(outcomes); i++)
        assert_true(outcomes[i] > CONTEXTS * QUERIES / 10);
}

/* OpenSSL would ignore most of these, and so choose by less than was asked. */
static void a_malformed_query_is_an_error(void **state)
{
    static const char *const queries[] = {"fips=",
                                          "fips=yes,",
                                          ",",
                                          "fips yes",
                                          "=yes",
                                          "fips='yes",
                                          "fips=1x",
                                          "a.=b",
                                          "?-fips",
                                          "-fips=no",
                                          "fips=yes,FIPS=no",
                                          "fips==yes",
                                          "version=09",
                                          "fips=%s%n\033[2J"};
    char long_query[1100] = {0};

    (void)state;
    for (size_t i = 0; i <= COUNT_OF(queries); i++) {
        memset(long_query, 'a', 1024);
        assert_null(maker_of_curve_key(libctx, i < COUNT_OF(queries) ? queries[i] : long_query));
        assert_error("is malformed, or over 1023 characters");
    }
}

static void a_provider_that_cannot_use_its_keys_is_passed_over(void **state)
{
    mock_provider mock = {"mock", "provider=mock", .only_manages_keys = true};
    library lib;

    (void)state;
    assert_true(library_open(&lib));
    OSSL_PROVIDER *provider = mock_provider_load(lib.ctx, &mock);
    assert_string_equal(maker_of_curve_key(lib.ctx, "?provider=mock"), "default");
    assert_null(maker_of_curve_key(lib.ctx, "provider=mock"));
    assert_error("cannot find its X25519 part");
    OSSL_PROVIDER_unload(provider);
    library_close(&lib);
}

static void hqc_alone_needs_no_other_provider(void **state)
{
    library lib = {.ctx = OSSL_LIB_CTX_new()};
    bytes file;

    (void)state;
    lib.hqc = OSSL_PROVIDER_load(lib.ctx, MODULE_FILE);
    assert_true(exchange(lib.ctx, "HQC-128"));
    assert_null(generate(lib.ctx, "X25519HQC128", NULL));
    assert_error("activate the default provider");
    EVP_PKEY *key = generate(lib.ctx, "HQC-128", NULL);
    assert_true(encode(key, EVP_PKEY_KEYPAIR, "PEM", NULL, NULL, &file));
    assert_false(encode(key, EVP_PKEY_KEYPAIR, "PEM", NULL, "AES-256-CBC", &file));
    assert_error("activate the default provider");
    EVP_PKEY_free(key);

    lib.standard = OSSL_PROVIDER_load(lib.ctx, "default");
    assert_true(exchange(lib.ctx, "X25519HQC128"));
    library_close(&lib);
}

static void default_may_be_only_a_fallback(void **state)
{
    library lib = {.ctx = OSSL_LIB_CTX_new()};

    (void)state;
    lib.hqc = OSSL_PROVIDER_try_load(lib.ctx, MODULE_FILE, true);
    assert_true(exchange(lib.ctx, "SecP256r1HQC128"));
    library_close(&lib);
}

static void a_provider_that_vanishes_gives_an_error(void **state)
{
    bytes ct, secret;
    library lib;

    (void)state;
    assert_true(library_open(&lib));
    EVP_PKEY *key = generate(lib.ctx, "HQC192-X25519", NULL);
    assert_true(encapsulate(lib.ctx, key, NULL, &ct, &secret));
    assert_true(OSSL_PROVIDER_unload(lib.standard));
    assert_false(decapsulate(lib.ctx, key, &ct, &secret));
    assert_error("HQC192-X25519 cannot start its X25519 part; activate the default provider");
    assert_false(encapsulate(lib.ctx, key, NULL, &ct, &secret));
    assert_error("activate the default provider");

    lib.standard = OSSL_PROVIDER_load(lib.ctx, "default");
    assert_true(round_trip(lib.ctx, key, key));
    EVP_PKEY_free(key);
    library_close(&lib);
}

/* Its first component, of which these are the sizes, is the one that fails. */
static void check_short_results(OSSL_LIB_CTX *ctx, mock_provider *mock, const char *name,
                                const char *component, size_t share_size, size_t ct_size)
{
    const offering *row = offering_named(name);
    EVP_PKEY *key = generate(ctx, row->name, NULL);
    const bytes ct = filled(0, row->component_ciphertext + hqc_parameter_sets[row->hqc].ct_bytes);
    bytes out = filled(0xa5, 0), secret = filled(0xa5, 0);

    mock->shortened = SHORT_SECRET;
    assert_false(encapsulate(ctx, key, NULL, &out, &secret));
    assert_error("gave a secret of 31 bytes, not 32");
    assert_false(decapsulate(ctx, key, &ct, &secret));
    assert_error("the %s part of %s gave a secret of", component, row->name);
    mock->shortened = needs_ml_kem(row) ? SHORT_CIPHERTEXT : SHORT_PUBLIC_KEY;
    assert_false(encapsulate(ctx, key, NULL, &out, &secret));
    assert_error("of %zu bytes, not %zu", ct_size - 1, ct_size);
    assert_untouched(&out);
    assert_untouched(&secret);
    mock->shortened = SHORT_PUBLIC_KEY;
    assert_false(get_bytes(key, "pub", &out));
    assert_error("gave a public key of %zu bytes", share_size - 1);
    mock->shortened = SHORT_NOTHING;
    EVP_PKEY_free(key);
}

static void a_short_result_of_the_other_part_is_an_error(void **state)
{
    mock_provider mock = {"mock", "provider=mock", .shortened = SHORT_NOTHING};
    library lib;

    (void)state;
    assert_true(library_open(&lib));
    OSSL_PROVIDER *provider = mock_provider_load(lib.ctx, &mock);
    assert_true(EVP_set_default_properties(lib.ctx, "?provider=mock"));
    check_short_results(lib.ctx, &mock, "X25519HQC128", "X25519", 32, 32);
    check_short_results(lib.ctx, &mock, "HQC192-X25519", "X25519", 32, 32);
    if (is_offered(offering_named("X25519MLKEM768HQC192")))
        check_short_results(lib.ctx, &mock, "X25519MLKEM768HQC192", "ML-KEM-768", 1184, 1088);
    assert_true(mock.open_queries == 0 && mock.live_keys == 0);
    OSSL_PROVIDER_unload(provider);
    library_close(&lib);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_choice_is_that_of_a_fetch),
        cmocka_unit_test(a_malformed_query_is_an_error),
        cmocka_unit_test(a_provider_that_cannot_use_its_keys_is_passed_over),
        cmocka_unit_test(hqc_alone_needs_no_other_provider),
        cmocka_unit_test(default_may_be_only_a_fallback),
        cmocka_unit_test(a_provider_that_vanishes_gives_an_error),
        cmocka_unit_test(a_short_result_of_the_other_part_is_an_error),
    };

    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
