/* How much memory a key holds, and where its secrets are. */
#include "evp_harness.h"

#include "watched_heap.h"

enum {
    ALLOWANCE = 1536, /* beyond the public key's bytes, OpenSSL's EVP_PKEY included */
};

static size_t bytes_held(EVP_PKEY *key)
{
    const size_t before = heap.live_bytes;

    EVP_PKEY_free(key);
    return before - heap.live_bytes;
}

/* Makes both sides' keys, and exchanges between them so many times. */
static void assert_holds(const char *name, size_t uses, size_t least, size_t most)
{
    EVP_PKEY *receiver = generate(libctx, name, NULL);
    bytes ek;

    assert_true(get_bytes(receiver, "pub", &ek));
    EVP_PKEY *sender = load_public(libctx, name, &ek);
    for (size_t use = 0; use < uses; use++)
        assert_true(round_trip(libctx, sender, receiver));
    const size_t held[] = {bytes_held(sender), bytes_held(receiver)};
    for (size_t i = 0; i < COUNT_OF(held); i++)
        assert_in_range(held[i], least, most);
}

static void a_key_stays_small_until_its_second_use(void **state)
{
    (void)state;
    for (const offering *row = offerings; row < offerings + STORABLE_OFFERINGS; row++) {
        const hqc_params *params = &hqc_parameter_sets[row->hqc];
        const size_t public_bytes = params->ek_bytes + row->component_share;

        assert_holds(row->name, 0, public_bytes, public_bytes + ALLOWANCE);
        assert_holds(row->name, 1, public_bytes, public_bytes + ALLOWANCE);
        assert_holds(row->name, 2, public_bytes + params->n_bytes, 128 * 1024);
        assert_holds(row->name, 5, public_bytes + params->n_bytes, 128 * 1024);
    }
}

static void alternating_levels_share_one_scratch_buffer(void **state)
{
    EVP_PKEY *keys[] = {generate(libctx, "HQC-128", NULL), generate(libctx, "HQC-256", NULL)};
    size_t requests[2];

    (void)state;
    heap.only_file = "provider/host/memory.c";
    for (size_t alternates = 0; alternates < 2; alternates++) {
        heap.requests = 0;
        for (size_t i = 0; i < 6; i++)
            assert_true(round_trip(libctx, keys[i & alternates], keys[i & alternates]));
        requests[alternates] = heap.requests;
    }
    heap.only_file = NULL;
    assert_true(requests[0] > 0); /* the contexts */
    assert_int_equal(requests[1], requests[0]);
    EVP_PKEY_free(keys[0]);
    EVP_PKEY_free(keys[1]);
}

static void check_secure_heap(const char *name)
{
    const size_t idle = CRYPTO_secure_used();
    EVP_PKEY *key = generate(libctx, name, NULL);
    OSSL_PARAM *exported = NULL;

    assert_in_range(CRYPTO_secure_used() - idle, 2 * HQC_SEED_BYTES, 1024);
    assert_true(EVP_PKEY_todata(key, EVP_PKEY_KEYPAIR, &exported));
    assert_true(CRYPTO_secure_allocated(OSSL_PARAM_locate(exported, "seed")->data));
    assert_true(CRYPTO_secure_allocated(OSSL_PARAM_locate(exported, "priv")->data));
    assert_false(CRYPTO_secure_allocated(OSSL_PARAM_locate(exported, "pub")->data));
    OSSL_PARAM_free(exported);
    EVP_PKEY_free(key);
    assert_int_equal(CRYPTO_secure_used(), idle);
}

static void secrets_live_in_the_secure_heap(void **state)
{
    EVP_PKEY *keys[256];
    size_t count = 0;

    (void)state;
    assert_int_not_equal(CRYPTO_secure_malloc_init(32768, 16), 0);
    for (size_t set = 0; set < STORABLE_OFFERINGS; set++)
        check_secure_heap(offerings[set].name);

    while ((keys[count] = generate(libctx, "HQC-128", NULL)) != NULL)
        assert_true(++count < COUNT_OF(keys));
    while (ERR_GET_LIB(ERR_peek_error()) == ERR_LIB_CRYPTO) /* later releases add their own */
        ERR_get_error();
    assert_string_equal(ERR_reason_error_string(ERR_peek_error()), "out of memory");
    assert_error("if the program has a secure heap, it is full");
    while (count > 0)
        EVP_PKEY_free(keys[--count]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_stays_small_until_its_second_use),
        cmocka_unit_test(alternating_levels_share_one_scratch_buffer),
        cmocka_unit_test(secrets_live_in_the_secure_heap),
    };

    return watch_heap() ? cmocka_run_group_tests(tests, harness_setup, harness_teardown) : 1;
}
