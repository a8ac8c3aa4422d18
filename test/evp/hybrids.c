/* TLS hybrids: their layout, their parameters, and faults in the part that is not HQC. */
#include "evp_harness.h"

static EVP_PKEY *generate_component(const offering *row)
{
    if (row->component[0] == 'P')
        return EVP_PKEY_Q_keygen(libctx, NULL, "EC", row->component);
    return generate(libctx, row->component, NULL);
}

/* What the holder of the component's private key makes of the first bytes of a ciphertext. */
static bytes component_secret(const offering *row, EVP_PKEY *key, bytes ct)
{
    bytes secret = filled(0, sizeof secret.data);

    ct.size = row->component_ciphertext;
    if (strstr(row->component, "MLKEM") != NULL) {
        assert_true(decapsulate(libctx, key, &ct, &secret));
        return secret;
    }
    EVP_PKEY *peer = generate_component(row);
    EVP_PKEY_CTX *op = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);
    assert_int_equal(EVP_PKEY_set1_encoded_public_key(peer, ct.data, ct.size), 1);
    assert_true(EVP_PKEY_derive_init(op) > 0 && EVP_PKEY_derive_set_peer(op, peer) > 0 &&
                EVP_PKEY_derive(op, secret.data, &secret.size) > 0);
    EVP_PKEY_CTX_free(op);
    EVP_PKEY_free(peer);
    return secret;
}

static void check_hybrid_layout(const offering *row)
{
    EVP_PKEY *first = generate_component(row);
    EVP_PKEY *second = generate(libctx, hqc_parameter_sets[row->hqc].name, NULL);
    bytes share, part, ct, secret, hqc_ct = {0};

    assert_true(get_bytes(first, "encoded-pub-key", &share));
    assert_true(get_bytes(second, "pub", &part));
    assert_int_equal(share.size, row->component_share);
    append(&share, part.data, part.size);
    EVP_PKEY *hybrid = load_public(libctx, row->name, &share);
    assert_true(encapsulate(libctx, hybrid, NULL, &ct, &secret));

    bytes expected = component_secret(row, first, ct);
    append(&hqc_ct, ct.data + row->component_ciphertext, ct.size - row->component_ciphertext);
    assert_true(decapsulate(libctx, second, &hqc_ct, &part));
    append(&expected, part.data, part.size);
    assert_same_bytes(&secret, &expected);
    EVP_PKEY_free(hybrid);
    EVP_PKEY_free(second);
    EVP_PKEY_free(first);
}

static void a_hybrid_is_its_parts_in_order(void **state)
{
    (void)state;
    for (const offering *row = offerings; row < offerings + OFFERINGS; row++)
        if (!is_storable(row) && is_offered(row))
            check_hybrid_layout(row);
}

static void a_bad_curve_part_writes_nothing(void **state)
{
    const bytes zero_share = filled(0, 32 + 2241), zero_ct = filled(0, 32 + 4433);
    EVP_PKEY *sender = load_public(libctx, "X25519HQC128", &zero_share);
    EVP_PKEY *receiver = generate(libctx, "X25519HQC128", NULL);
    bytes ct = filled(0xa5, 0), secret = filled(0xa5, 0);

    (void)state;
    assert_false(encapsulate(libctx, sender, NULL, &ct, &secret));
    assert_error("the peer's X25519 part of X25519HQC128 gives no secret");
    assert_false(decapsulate(libctx, receiver, &zero_ct, &secret));
    assert_error("the peer's X25519 part of X25519HQC128 gives no secret");
    assert_untouched(&ct);
    assert_untouched(&secret);
    EVP_PKEY_free(sender);
    EVP_PKEY_free(receiver);
}

static bool passes_public_check(const char *name, const bytes *share)
{
    EVP_PKEY *key = load_public(libctx, name, share);
    EVP_PKEY_CTX *op = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);
    const bool passes = EVP_PKEY_public_check(op) > 0;

    assert_non_null(op);
    assert_int_equal(EVP_PKEY_public_check_quick(op) > 0, passes);
    EVP_PKEY_CTX_free(op);
    EVP_PKEY_free(key);
    return passes;
}

/* On both curves, u = 0 and u = 1 have small order. */
static void a_public_check_refuses_a_point_of_small_order(void **state)
{
    (void)state;
    for (const offering *row = offerings; row < offerings + OFFERINGS; row++) {
        if (row->component == NULL || row->component[0] != 'X' || needs_ml_kem(row))
            continue;
        EVP_PKEY *key = generate(libctx, row->name, NULL);
        bytes share;

        assert_true(get_bytes(key, "pub", &share) && passes_public_check(row->name, &share));
        uint8_t *point = share.data + (is_storable(row) ? share.size - row->component_share : 0);
        for (uint8_t u = 0; u <= 1; u++) {
            memset(point, 0, row->component_share);
            point[0] = u;
            assert_false(passes_public_check(row->name, &share));
            assert_error("as a point of small order would");
        }
        EVP_PKEY_free(key);
    }
}

static void a_hybrid_keeps_its_private_key_and_randomness(void **state)
{
    EVP_PKEY *key = generate(libctx, "X25519HQC128", NULL);
    bytes fixed = filled(1, 32), out, secret;

    (void)state;
    assert_false(get_bytes(key, "priv", &out) || get_bytes(key, "seed", &out));
    assert_false(encode(key, EVP_PKEY_KEYPAIR, "PEM", NULL, NULL, &out));
    assert_error("TLS hybrids have no key files; for a hybrid key that can be stored, use the "
                 "composite HQC192-X25519");
    assert_null(generate(libctx, "X25519HQC128", &fixed));
    assert_error("X25519HQC128 is for TLS, and takes no seed");
    assert_false(encapsulate(libctx, key, &fixed, &out, &secret));
    assert_error("X25519HQC128 is for TLS, and takes no ikme");
    assert_null(EVP_PKEY_new_raw_private_key_ex(libctx, "X25519HQC128", NULL, fixed.data, 32));
    assert_error("private keys can be generated but not loaded");
    assert_false(EVP_PKEY_get_raw_private_key(key, NULL, &out.size));
    assert_error("X25519HQC128 is for TLS, so its private keys cannot be exported");
    EVP_PKEY_free(key);
}

static void properties_choose_the_components_provider(void **state)
{
    char query[] = "provider=elsewhere";
    const OSSL_PARAM params[] = {OSSL_PARAM_utf8_string("properties", query, sizeof query - 1),
                                 OSSL_PARAM_END};
    EVP_PKEY_CTX *op = EVP_PKEY_CTX_new_from_name(libctx, "X448HQC192", "provider=hqc");
    EVP_PKEY *key = NULL, *none = NULL;

    (void)state;
    assert_true(EVP_PKEY_keygen_init(op) > 0 && EVP_PKEY_generate(op, &key) > 0);
    assert_int_equal(EVP_PKEY_CTX_set_params(op, params), 1);
    assert_true(EVP_PKEY_generate(op, &none) <= 0);
    assert_error("X448HQC192 cannot find its X448 part");
    EVP_PKEY_free(key);
    EVP_PKEY_CTX_free(op);
}

static void properties_reach_a_loaded_public_key(void **state)
{
    char query[] = "provider=elsewhere";
    bytes share = filled(0, 32 + 2241);
    OSSL_PARAM params[] = {OSSL_PARAM_utf8_string("properties", query, sizeof query - 1),
                           OSSL_PARAM_octet_string("pub", share.data, share.size), OSSL_PARAM_END};
    EVP_PKEY_CTX *op = EVP_PKEY_CTX_new_from_name(libctx, "X25519HQC128", NULL);
    EVP_PKEY *imported = NULL, *empty = empty_key(libctx, "X25519HQC128");

    (void)state;
    assert_int_equal(EVP_PKEY_fromdata_init(op), 1);
    assert_true(EVP_PKEY_fromdata(op, &imported, EVP_PKEY_PUBLIC_KEY, params) <= 0);
    assert_error("X25519HQC128 cannot find its X25519 part");
    params[1].key = "encoded-pub-key";
    assert_false(EVP_PKEY_set_params(empty, params));
    assert_error("X25519HQC128 cannot find its X25519 part");
    params[0] = OSSL_PARAM_construct_utf8_string("properties", "provider=default", 0);
    assert_true(EVP_PKEY_set_params(empty, params));
    EVP_PKEY_free(empty);
    EVP_PKEY_free(imported);
    EVP_PKEY_CTX_free(op);
}

static void assert_lists(const OSSL_PARAM *list, const char *name, bool expected)
{
    assert_non_null(list);
    assert_int_equal(OSSL_PARAM_locate_const(list, name) != NULL, expected);
}

static void only_what_is_taken_is_listed(void **state)
{
    (void)state;
    for (const offering *row = offerings; row < offerings + OFFERINGS; row++) {
        if (!is_offered(row))
            continue;
        const bool storable = is_storable(row);
        EVP_PKEY *key = generate(libctx, row->name, NULL);
        EVP_PKEY_CTX *op = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);
        EVP_KEYMGMT *manager = EVP_KEYMGMT_fetch(libctx, row->name, NULL);
        EVP_KEM *kem = EVP_KEM_fetch(libctx, row->name, NULL);
        const OSSL_PARAM *const key_lists[] = {EVP_PKEY_gettable_params(key),
                                               EVP_PKEY_fromdata_settable(op, EVP_PKEY_KEYPAIR)};

        for (size_t i = 0; i < COUNT_OF(key_lists); i++) {
            assert_lists(key_lists[i], "pub", true);
            assert_lists(key_lists[i], "priv", storable);
            assert_lists(key_lists[i], "seed", storable);
        }
        assert_lists(EVP_PKEY_settable_params(key), "properties", row->component != NULL);
        assert_lists(EVP_KEYMGMT_gen_settable_params(manager), "seed", storable);
        assert_lists(EVP_KEM_settable_ctx_params(kem), "ikme", storable);
        EVP_KEM_free(kem);
        EVP_KEYMGMT_free(manager);
        EVP_PKEY_CTX_free(op);
        EVP_PKEY_free(key);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hybrid_is_its_parts_in_order),
        cmocka_unit_test(a_bad_curve_part_writes_nothing),
        cmocka_unit_test(a_hybrid_keeps_its_private_key_and_randomness),
        cmocka_unit_test(properties_choose_the_components_provider),
        cmocka_unit_test(properties_reach_a_loaded_public_key),
        cmocka_unit_test(only_what_is_taken_is_listed),
        cmocka_unit_test(a_public_check_refuses_a_point_of_small_order),
    };

    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
