/* Key management: generating, importing, exporting, copying, comparing and checking. */
#include "evp_harness.h"

static bytes seed_a, seed_b;

static EVP_PKEY *import(const char *name, const bytes *seed, const bytes *dk, const bytes *ek)
{
    const char *const names[] = {"seed", "priv", "pub"};
    const bytes *const values[] = {seed, dk, ek};
    OSSL_PARAM params[4] = {OSSL_PARAM_END, OSSL_PARAM_END, OSSL_PARAM_END, OSSL_PARAM_END};
    EVP_PKEY_CTX *op = EVP_PKEY_CTX_new_from_name(libctx, name, NULL);
    EVP_PKEY *key = NULL;

    for (size_t i = 0, count = 0; i < COUNT_OF(names); i++)
        if (values[i] != NULL)
            params[count++] = OSSL_PARAM_construct_octet_string(names[i], (void *)values[i]->data,
                                                                values[i]->size);
    assert_int_equal(EVP_PKEY_fromdata_init(op), 1);
    if (EVP_PKEY_fromdata(op, &key, EVP_PKEY_KEYPAIR, params) <= 0) {
        EVP_PKEY_free(key);
        key = NULL;
    }
    EVP_PKEY_CTX_free(op);
    return key;
}

static void make_parts(const char *name, const bytes *seed, bytes *dk, bytes *ek)
{
    EVP_PKEY *key = generate(libctx, name, seed);

    assert_true(get_bytes(key, "priv", dk));
    assert_true(get_bytes(key, "pub", ek));
    EVP_PKEY_free(key);
}

static void assert_number(const EVP_PKEY *key, const char *param, size_t expected)
{
    int value = 0;

    assert_true(EVP_PKEY_get_int_param(key, param, &value));
    assert_int_equal(value, expected);
}

static void even_empty_keys_know_their_sizes(void **state)
{
    (void)state;
    for (const offering *row = offerings; row < offerings + OFFERINGS; row++) {
        const hqc_params *params = &hqc_parameter_sets[row->hqc];
        EVP_PKEY *key = empty_key(libctx, row->name);
        bytes none;

        assert_int_equal(key != NULL, is_offered(row));
        if (key == NULL)
            continue;
        assert_string_equal(EVP_PKEY_get0_type_name(key), row->name);
        assert_int_equal(EVP_PKEY_get_bits(key), params->level);
        assert_int_equal(EVP_PKEY_get_security_bits(key), params->level);
        assert_int_equal(EVP_PKEY_get_size(key), row->component_ciphertext + params->ct_bytes);
        assert_number(key, "security-category", params->category);
        assert_false(get_bytes(key, "pub", &none) || get_bytes(key, "priv", &none));
        EVP_PKEY_free(key);
    }
    ERR_clear_error();
}

static void other_names_and_oids_fetch(void **state)
{
    static const char *const names[][2] = {
        {"HQC-128-5.1", "HQC-128"},
        {"hqc-192-5.1", "HQC-192"},
        {"HQC-256-5.1", "HQC-256"},
        {"2.25.6283213052233010503376171837110850950.1.1", "HQC-128"},
        {"2.25.6283213052233010503376171837110850950.1.3", "HQC-192"},
        {"2.25.6283213052233010503376171837110850950.1.5", "HQC-256"},
        {"2.25.6283213052233010503376171837110850950.2.1", "HQC-128-2025"},
        {"2.25.6283213052233010503376171837110850950.2.3", "HQC-192-2025"},
        {"2.25.6283213052233010503376171837110850950.2.5", "HQC-256-2025"},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        EVP_KEYMGMT *manager = EVP_KEYMGMT_fetch(libctx, names[i][0], "provider=hqc");

        assert_non_null(manager);
        assert_string_equal(EVP_KEYMGMT_get0_name(manager), names[i][1]);
        EVP_KEYMGMT_free(manager);
    }
    assert_null(EVP_KEYMGMT_fetch(libctx, "hqc1", NULL));
    assert_null(EVP_KEYMGMT_fetch(libctx, "HQC-1", NULL));
    assert_null(EVP_KEYMGMT_fetch(libctx, "HQC-KEM-128", NULL));
    ERR_clear_error();
}

static void a_seed_serves_one_generation(void **state)
{
    const OSSL_PARAM params[] = {OSSL_PARAM_octet_string("seed", seed_a.data, 32), OSSL_PARAM_END};
    EVP_PKEY_CTX *op = EVP_PKEY_CTX_new_from_name(libctx, "HQC-128", NULL);
    EVP_PKEY *first = NULL, *second = NULL;
    bytes seed;

    (void)state;
    assert_true(EVP_PKEY_keygen_init(op) > 0 && EVP_PKEY_CTX_set_params(op, params) > 0);
    assert_true(EVP_PKEY_generate(op, &first) > 0 && EVP_PKEY_generate(op, &second) > 0);
    assert_true(get_bytes(first, "seed", &seed));
    assert_same_bytes(&seed, &seed_a);
    assert_true(get_bytes(second, "seed", &seed));
    assert_memory_not_equal(seed.data, seed_a.data, 32);
    assert_memory_not_equal(seed.data, (uint8_t[32]){0}, 32);
    EVP_PKEY_free(first);
    EVP_PKEY_free(second);
    EVP_PKEY_CTX_free(op);
}

static void generation_checks_its_parameters(void **state)
{
    int number = 1;
    const OSSL_PARAM mistyped[] = {OSSL_PARAM_int("seed", &number), OSSL_PARAM_END};
    EVP_PKEY_CTX *op = EVP_PKEY_CTX_new_from_name(libctx, "HQC-128", NULL);

    (void)state;
    assert_int_equal(EVP_PKEY_keygen_init(op), 1);
    assert_int_equal(EVP_PKEY_CTX_set_group_name(op, "HQC128"), 1);
    assert_int_equal(EVP_PKEY_CTX_set_group_name(op, "hqc-128"), 1);
    assert_true(EVP_PKEY_CTX_set_group_name(op, "%s%n") <= 0);
    assert_error("the group of HQC-128 is HQC128, not %%s%%n");
    assert_true(EVP_PKEY_CTX_set_params(op, mistyped) <= 0);
    assert_error("seed must be an octet string");
    assert_true(EVP_PKEY_CTX_ctrl_str(op, "hexseed", "0011") <= 0);
    assert_error("seed is 2 bytes; HQC-128 needs 32");
    EVP_PKEY_CTX_free(op);
}

static void every_subset_of_parts_imports(void **state)
{
    (void)state;
    for (size_t set = 0; set < HQC_PARAMETER_SETS; set++) {
        const char *name = hqc_parameter_sets[set].name;
        EVP_PKEY *original = generate(libctx, name, &seed_a);
        bytes dk, ek, seed;

        make_parts(name, &seed_a, &dk, &ek);
        for (unsigned has = 1; has < 8; has++) {
            EVP_PKEY *key =
                import(name, has & 1 ? &seed_a : NULL, has & 2 ? &dk : NULL, has & 4 ? &ek : NULL);

            assert_int_equal(EVP_PKEY_eq(key, original), 1);
            assert_int_equal(get_bytes(key, "seed", &seed), has != 4);
            assert_true(has == 4 ? round_trip(libctx, key, original)
                                 : round_trip(libctx, original, key));
            EVP_PKEY_free(key);
        }
        EVP_PKEY_free(original);
    }
}

static void parts_that_disagree_are_refused(void **state)
{
    (void)state;
    for (size_t set = 0; set < HQC_PARAMETER_SETS; set++) {
        const char *name = hqc_parameter_sets[set].name;
        bytes dk, ek;

        make_parts(name, &seed_b, &dk, &ek);
        assert_null(import(name, &seed_a, &dk, NULL));
        assert_error("the %s seed does not match the private key", name);
        assert_null(import(name, &seed_a, NULL, &ek));
        assert_error("the %s public key does not match the private key", name);
        assert_null(import(name, NULL, NULL, NULL));
        assert_error("no seed, priv or pub was given for %s", name);
    }
}

static void a_damaged_expanded_key_is_refused(void **state)
{
    (void)state;
    for (size_t set = HQC_128_2025; set <= HQC_256_2025; set++) {
        const hqc_params *params = &hqc_parameter_sets[set];
        const size_t parts[] = {0, 32, params->ek_bytes, params->ek_bytes + 32,
                                params->dk_bytes - 1};
        bytes dk, ek;

        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            make_parts(params->name, &seed_a, &dk, &ek);
            dk.data[parts[i]] ^= 1;
            assert_null(import(params->name, NULL, &dk, NULL));
            assert_error("the %s private key does not match its seed", params->name);
        }
    }
}

static void each_padding_bit_is_refused(void **state)
{
    (void)state;
    for (size_t set = 0; set < HQC_PARAMETER_SETS; set++) {
        const hqc_params *params = &hqc_parameter_sets[set];
        bytes dk, ek;

        for (unsigned bit = params->n % 8; bit < 8; bit++) {
            make_parts(params->name, &seed_a, &dk, &ek);
            ek.data[ek.size - 1] |= (uint8_t)(1 << bit);
            assert_null(load_public(libctx, params->name, &ek));
            assert_error("the %s public key has a padding bit set", params->name);
        }
    }
}

static void check_wrong_lengths(const char *name, const char *what, size_t needed)
{
    const size_t sizes[] = {0, needed - 1, needed + 1};

    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const bytes part = filled(0, sizes[i]);

        assert_null(import(name, strcmp(what, "seed") == 0 ? &part : NULL,
                           strcmp(what, "private key") == 0 ? &part : NULL,
                           strcmp(what, "public key") == 0 ? &part : NULL));
        assert_error("%s is %zu bytes; %s needs %zu", what, sizes[i], name, needed);
    }
}

static void wrong_lengths_give_both_lengths(void **state)
{
    (void)state;
    for (size_t set = 0; set < HQC_PARAMETER_SETS; set++) {
        const hqc_params *params = &hqc_parameter_sets[set];

        check_wrong_lengths(params->name, "seed", HQC_SEED_BYTES);
        check_wrong_lengths(params->name, "private key", params->dk_bytes);
        check_wrong_lengths(params->name, "public key", params->ek_bytes);
    }
}

static void a_short_buffer_gets_nothing(void **state)
{
    static const struct {
        const char *param;
        size_t size;
    } parts[] = {{"seed", 32}, {"priv", 2321}, {"pub", 2241}, {"encoded-pub-key", 2241}};
    EVP_PKEY *key = generate(libctx, "HQC-128-2025", NULL);
    const bytes untouched = filled(0xa5, sizeof untouched.data);

    (void)state;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        bytes out = untouched;
        size_t size = 0;

        assert_true(EVP_PKEY_get_octet_string_param(key, parts[i].param, NULL, 0, &size));
        assert_int_equal(size, parts[i].size);
        assert_false(
            EVP_PKEY_get_octet_string_param(key, parts[i].param, out.data, size - 1, NULL));
        assert_error("%s buffer is %zu bytes; HQC-128-2025 needs %zu", parts[i].param, size - 1,
                     size);
        assert_same_bytes(&out, &untouched);
    }
    EVP_PKEY_free(key);
}

static void assert_exported(const OSSL_PARAM *params, const char *name, const bytes *expected)
{
    const OSSL_PARAM *param = OSSL_PARAM_locate_const(params, name);

    assert_non_null(param);
    assert_int_equal(param->data_size, expected->size);
    assert_memory_equal(param->data, expected->data, expected->size);
}

static void export_follows_the_selection(void **state)
{
    EVP_PKEY *key = generate(libctx, "HQC-192-2025", &seed_a);
    OSSL_PARAM *pair = NULL, *public_half = NULL;
    bytes dk, ek, raw = {.size = sizeof raw.data};

    (void)state;
    make_parts("HQC-192-2025", &seed_a, &dk, &ek);
    assert_true(EVP_PKEY_todata(key, EVP_PKEY_KEYPAIR, &pair));
    assert_exported(pair, "seed", &seed_a);
    assert_exported(pair, "priv", &dk);
    assert_exported(pair, "pub", &ek);
    assert_true(EVP_PKEY_todata(key, EVP_PKEY_PUBLIC_KEY, &public_half));
    assert_exported(public_half, "pub", &ek);
    assert_null(public_half[1].key);
    assert_true(EVP_PKEY_get_raw_public_key(key, raw.data, &raw.size));
    assert_same_bytes(&raw, &ek);
    raw.size = sizeof raw.data;
    assert_true(EVP_PKEY_get_raw_private_key(key, raw.data, &raw.size));
    assert_same_bytes(&raw, &dk);
    OSSL_PARAM_free(pair);
    OSSL_PARAM_free(public_half);
    EVP_PKEY_free(key);
}

static void an_empty_key_is_filled_once(void **state)
{
    EVP_PKEY *key = empty_key(libctx, "HQC-128");
    bytes dk, ek, stored;

    (void)state;
    make_parts("HQC-128", &seed_a, &dk, &ek);
    assert_true(EVP_PKEY_set1_encoded_public_key(key, ek.data, ek.size - 1) <= 0);
    assert_error("public key is 2240 bytes; HQC-128 needs 2241");
    assert_int_equal(EVP_PKEY_set1_encoded_public_key(key, ek.data, ek.size), 1);
    assert_true(EVP_PKEY_set1_encoded_public_key(key, (uint8_t[2241]){0}, 2241) <= 0);
    assert_error("this HQC-128 key is not empty");
    assert_true(get_bytes(key, "encoded-pub-key", &stored));
    assert_same_bytes(&stored, &ek);
    EVP_PKEY_free(key);
}

static void copies_outlive_their_originals(void **state)
{
    (void)state;
    for (const offering *row = offerings; row < offerings + OFFERINGS; row++) {
        if (!is_offered(row))
            continue;
        EVP_PKEY *key = generate(libctx, row->name, NULL);
        EVP_PKEY *other = generate(libctx, row->name, NULL);
        bytes ek;

        assert_true(get_bytes(key, "pub", &ek));
        EVP_PKEY *public_half = load_public(libctx, row->name, &ek);
        EVP_PKEY *private_copy = EVP_PKEY_dup(key), *public_copy = EVP_PKEY_dup(public_half);
        EVP_PKEY_free(key);
        EVP_PKEY_free(public_half);
        assert_true(round_trip(libctx, public_copy, private_copy));
        assert_int_equal(EVP_PKEY_eq(public_copy, private_copy), 1);
        assert_int_equal(EVP_PKEY_eq(other, private_copy), 0);
        assert_int_equal(EVP_PKEY_parameters_eq(other, private_copy), 1);
        EVP_PKEY_free(private_copy);
        EVP_PKEY_free(public_copy);
        EVP_PKEY_free(other);
    }
}

static void assert_checks(EVP_PKEY *key, bool has_public, bool has_private)
{
    EVP_PKEY_CTX *op = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);

    assert_int_equal(EVP_PKEY_public_check(op), has_public);
    assert_int_equal(EVP_PKEY_private_check(op), has_private);
    assert_int_equal(EVP_PKEY_pairwise_check(op), has_private);
    EVP_PKEY_CTX_free(op);
    EVP_PKEY_free(key);
}

static void checks_need_the_half_that_they_check(void **state)
{
    bytes dk, ek;

    (void)state;
    make_parts("HQC-256", &seed_a, &dk, &ek);
    assert_checks(generate(libctx, "HQC-256", NULL), true, true);
    assert_checks(generate(libctx, "SecP521r1HQC256", NULL), true, true);
    assert_no_error();
    assert_checks(load_public(libctx, "HQC-256", &ek), true, false);
    assert_error("this HQC-256 key is public; a private key is needed");
    assert_checks(empty_key(libctx, "HQC-256"), false, false);
    assert_error("this HQC-256 key is empty");
}

/* OpenSSL passes NULL for such a key, or refuses it first. */
static void a_key_with_a_type_and_no_data_is_an_error(void **state)
{
    (void)state;
    for (const offering *row = offerings; row < offerings + OFFERINGS; row++) {
        if (!is_offered(row))
            continue;
        EVP_KEYMGMT *manager = EVP_KEYMGMT_fetch(libctx, row->name, NULL);
        EVP_PKEY *key = EVP_PKEY_new(), *whole = generate(libctx, row->name, NULL);
        bytes out = filled(0, 8), secret;
        OSSL_PARAM *params = NULL;
        int bits = 0;

        assert_true(EVP_PKEY_set_type_by_keymgmt(key, manager));
        assert_false(EVP_PKEY_get_int_param(key, "bits", &bits));
        assert_false(EVP_PKEY_set1_encoded_public_key(key, out.data, out.size));
        assert_false(EVP_PKEY_get_raw_public_key(key, NULL, &out.size));
        assert_false(EVP_PKEY_get_raw_private_key(key, NULL, &out.size));
        assert_false(EVP_PKEY_todata(key, EVP_PKEY_KEYPAIR, &params));
        assert_false(get_bytes(key, "encoded-pub-key", &out));
        assert_false(encapsulate(libctx, key, NULL, &out, &secret));
        assert_false(decapsulate(libctx, key, &out, &secret));
        assert_false(encode(key, EVP_PKEY_KEYPAIR, "PEM", NULL, NULL, &out));
        assert_true(EVP_PKEY_eq(key, whole) <= 0 && EVP_PKEY_eq(whole, key) <= 0);
        assert_true(EVP_PKEY_parameters_eq(key, whole) <= 0);
        EVP_PKEY_free(EVP_PKEY_dup(key));
        assert_checks(key, false, false);
        EVP_PKEY_free(whole);
        EVP_KEYMGMT_free(manager);
        ERR_clear_error();
    }
}

static void a_public_key_says_that_it_has_no_private_half(void **state)
{
    const bytes ek = filled(0, 2241);
    EVP_PKEY *key = load_public(libctx, "HQC-128", &ek);
    size_t size = 0;

    (void)state;
    assert_false(EVP_PKEY_get_raw_private_key(key, NULL, &size));
    assert_error("this HQC-128 key is public; a private key is needed");
    EVP_PKEY_free(key);
}

static void keys_work_in_another_library_context(void **state)
{
    library other;
    EVP_PKEY *key = generate(libctx, "HQC-128", &seed_a);

    (void)state;
    assert_true(library_open(&other));
    EVP_PKEY *twin = generate(other.ctx, "HQC-128", &seed_a);
    assert_int_equal(EVP_PKEY_eq(key, twin), 1);
    assert_true(round_trip(other.ctx, twin, key));
    EVP_PKEY_free(twin);
    EVP_PKEY_free(key);
    library_close(&other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(even_empty_keys_know_their_sizes),
        cmocka_unit_test(other_names_and_oids_fetch),
        cmocka_unit_test(a_seed_serves_one_generation),
        cmocka_unit_test(generation_checks_its_parameters),
        cmocka_unit_test(every_subset_of_parts_imports),
        cmocka_unit_test(parts_that_disagree_are_refused),
        cmocka_unit_test(a_damaged_expanded_key_is_refused),
        cmocka_unit_test(each_padding_bit_is_refused),
        cmocka_unit_test(wrong_lengths_give_both_lengths),
        cmocka_unit_test(a_short_buffer_gets_nothing),
        cmocka_unit_test(export_follows_the_selection),
        cmocka_unit_test(an_empty_key_is_filled_once),
        cmocka_unit_test(copies_outlive_their_originals),
        cmocka_unit_test(checks_need_the_half_that_they_check),
        cmocka_unit_test(a_key_with_a_type_and_no_data_is_an_error),
        cmocka_unit_test(a_public_key_says_that_it_has_no_private_half),
        cmocka_unit_test(keys_work_in_another_library_context),
    };

    seed_a = filled(0xa1, HQC_SEED_BYTES);
    seed_b = filled(0xb2, HQC_SEED_BYTES);
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
