/* Failing allocations, and a failing random generator. */
#include <openssl/core_dispatch.h>
#include <openssl/decoder.h>

#include "stand_in_random.h"
#include "watched_heap.h"

/* The fixed inputs of the operations below, and their outputs. */
static struct {
    const char *name;
    EVP_PKEY *key;
    bytes ek, ct, file;
} given;
static bytes output, secret;

/* Takes `key`, which must be whole if it exists. */
static bool publish(EVP_PKEY *key)
{
    const bool made = key != NULL;

    heap.failing_request = 0;
    assert_true(!made || get_bytes(key, "pub", &output));
    EVP_PKEY_free(key);
    return made;
}

static bool try_generate(void)
{
    return publish(generate(libctx, given.name, NULL));
}

static bool try_load(void)
{
    return publish(load_public(libctx, given.name, &given.ek));
}

static bool try_copy(void)
{
    return publish(EVP_PKEY_dup(given.key));
}

/* Naming the type spares OpenSSL 3.0 thousands of allocations, each of which would take a turn. */
static bool try_decode(void)
{
    EVP_PKEY *key = NULL;
    OSSL_DECODER_CTX *op =
        OSSL_DECODER_CTX_new_for_pkey(&key, "DER", NULL, given.name, 0, libctx, "provider=hqc");
    const uint8_t *data = given.file.data;
    size_t size = given.file.size;

    if (op != NULL)
        OSSL_DECODER_from_data(op, &data, &size);
    OSSL_DECODER_CTX_free(op);
    return publish(key);
}

static bool try_encapsulate(void)
{
    return encapsulate(libctx, given.key, NULL, &output, &secret);
}

static bool try_decapsulate(void)
{
    return decapsulate(libctx, given.key, &given.ct, &secret);
}

static bool try_export(void)
{
    output.size = sizeof output.data;
    return EVP_PKEY_get_raw_public_key(given.key, output.data, &output.size);
}

static bool try_encode_private(void)
{
    return encode(given.key, EVP_PKEY_KEYPAIR, "DER", "PrivateKeyInfo", NULL, &output);
}

static bool try_encrypt(void)
{
    return encode(given.key, EVP_PKEY_KEYPAIR, "DER", "PrivateKeyInfo", "AES-128-CBC", &output);
}

static bool try_encode_public(void)
{
    return encode(given.key, EVP_PKEY_PUBLIC_KEY, "PEM", "SubjectPublicKeyInfo", NULL, &output);
}

/* Fails the allocation of this number, from 1; or none, for 0. */
static bool attempt(bool (*operation)(void), size_t failing_request)
{
    output = secret = filled(0, 0);
    randomness.seed = 1;
    randomness.draws = 0;
    heap.requests = 0;
    heap.failing_request = failing_request;
    const bool ok = operation();
    heap.failing_request = 0;
    return ok;
}

static void assert_nothing_written(void)
{
    const bytes blank = filled(0, 0);

    assert_memory_equal(output.data, blank.data, sizeof blank.data);
    assert_memory_equal(secret.data, blank.data, sizeof blank.data);
}

/* Each attempt either gives the right answer or none at all. */
static void fail_each_allocation(bool (*operation)(void))
{
    assert_true(attempt(operation, 0));
    const bytes right_output = output, right_secret = secret;
    size_t failures = 0;

    assert_true(attempt(operation, 0));
    for (size_t count = heap.requests, request = 1; request <= count; request++) {
        if (attempt(operation, request)) {
            assert_same_bytes(&output, &right_output);
            assert_same_bytes(&secret, &right_secret);
        } else {
            assert_nothing_written();
            failures++;
        }
        ERR_clear_error();
    }
    assert_true(failures > 0);
}

static void prepare(const char *name)
{
    EVP_PKEY_free(given.key);
    given.name = name;
    given.key = name != NULL ? generate(libctx, name, NULL) : NULL;
    assert_true(name == NULL || (get_bytes(given.key, "pub", &given.ek) &&
                                 encapsulate(libctx, given.key, NULL, &given.ct, &secret)));
}

static size_t settled_live_bytes(void)
{
    OPENSSL_thread_stop(); /* frees the error queue's buffers, and this thread's generators */
    return heap.live_bytes;
}

static void fail_key_operations(void)
{
    fail_each_allocation(try_generate);
    fail_each_allocation(try_load);
    fail_each_allocation(try_copy);
    fail_each_allocation(try_export);
    fail_each_allocation(try_encapsulate);
    fail_each_allocation(try_decapsulate);
}

static void fail_file_operations(void)
{
    assert_true(encode(given.key, EVP_PKEY_KEYPAIR, "DER", NULL, NULL, &given.file));
    fail_each_allocation(try_decode);
    assert_true(encode(given.key, EVP_PKEY_PUBLIC_KEY, "DER", NULL, NULL, &given.file));
    fail_each_allocation(try_decode);
    fail_each_allocation(try_encode_private);
    fail_each_allocation(try_encrypt);
    fail_each_allocation(try_encode_public);
}

/* The first round fills OpenSSL's caches; the second must leave nothing behind. */
static void assert_no_leak(const char *name, void (*round)(void))
{
    prepare(name);
    round();
    const size_t before = settled_live_bytes();
    round();
    assert_int_equal(settled_live_bytes(), before);
    prepare(NULL);
}

static void operations_survive_each_failed_allocation(void **state)
{
    (void)state;
    assert_no_leak("HQC-128", fail_key_operations);
    assert_no_leak("HQC192-X25519", fail_key_operations);
    assert_no_leak("X25519HQC128", fail_key_operations);
    assert_no_leak("SecP256r1HQC128-2025", fail_key_operations);
}

static void files_survive_each_failed_allocation(void **state)
{
    (void)state;
    heap.most_repeats = 32; /* PBKDF2 makes the same request thousands of times */
    assert_no_leak("HQC-128", fail_file_operations);
    assert_no_leak("HQC192-X25519", fail_file_operations);
    heap.most_repeats = 0;
}

static bool try_loading(size_t failing_request)
{
    library lib;

    heap.requests = 0;
    heap.failing_request = failing_request;
    const bool ok = library_open(&lib);
    heap.failing_request = 0;
    library_close(&lib);
    return ok;
}

/* Only the provider's own: OpenSSL leaks or crashes when some of those of its load fail. */
static void loading_survives_each_failed_allocation(void **state)
{
    (void)state;
    heap.only_file = "provider/host/memory.c";
    assert_true(try_loading(0));
    const size_t count = heap.requests, before = settled_live_bytes();
    assert_true(count > 0);
    for (size_t request = 1; request <= count; request++) {
        assert_false(try_loading(request));
        assert_error("cannot allocate");
    }
    assert_int_equal(settled_live_bytes(), before);
    heap.only_file = NULL;
}

/* Each attempt has a new provider, whose cache is empty. */
static void a_first_key_survives_each_failed_allocation(void **state)
{
    const bytes seed = filled(1, HQC_SEED_BYTES);
    EVP_PKEY *key = NULL;
    size_t request = 0;

    (void)state;
    heap.only_file = "provider/host/memory.c";
    while (key == NULL) {
        library lib;

        assert_true(library_open(&lib));
        heap.requests = 0;
        heap.failing_request = ++request;
        key = generate(lib.ctx, "HQC-128", &seed);
        heap.failing_request = 0;
        if (key == NULL)
            assert_error("cannot allocate");
        EVP_PKEY_free(key);
        library_close(&lib);
    }
    assert_true(request > 5); /* the context, the key, ek, the secrets and the scratch memory */
    heap.only_file = NULL;
}

static void a_key_works_without_memory_for_its_expansion(void **state)
{
    (void)state;
    prepare("HQC-128");
    const bytes sent = secret;
    heap.only_file = "provider/kem/key.c";
    assert_true(attempt(try_decapsulate, 1));
    assert_int_equal(heap.requests, 1);
    assert_same_bytes(&secret, &sent);
    assert_true(attempt(try_decapsulate, 0));
    assert_same_bytes(&secret, &sent);
    heap.only_file = NULL;
    ERR_clear_error();
    prepare(NULL);
}

static void check_draws(const char *name)
{
    prepare(name);
    assert_true(attempt(try_load, 0));
    assert_int_equal(randomness.draws, 0);
    assert_true(attempt(try_decapsulate, 0));
    assert_int_equal(randomness.draws, 0);
    assert_true(attempt(try_generate, 0));
    assert_int_equal(randomness.draws, 1);
    assert_true(attempt(try_encapsulate, 0));
    assert_int_equal(randomness.draws, 1);
    prepare(NULL);
}

static void each_operation_draws_at_most_once(void **state)
{
    (void)state;
    check_draws("HQC-256");
    check_draws("HQC256-X448");
}

static size_t no_entropy(const OSSL_CORE_HANDLE *handle, const uint8_t **out, int bits,
                         size_t least, size_t most)
{
    (void)handle, (void)out, (void)bits, (void)least, (void)most;
    return 0;
}

static void a_failed_draw_gives_no_key_and_no_secret(void **state)
{
    OSSL_LIB_CTX *const usual = libctx;
    library lib;

    (void)state;
    assert_true(library_open_with_upcall(&lib, OSSL_FUNC_GET_ENTROPY, (void (*)(void))no_entropy));
    libctx = lib.ctx;
    for (const offering *row = offerings; row < offerings + OFFERINGS; row++) {
        if (!is_offered(row))
            continue;
        prepare(row->name);
        randomness.failing = true;
        assert_false(attempt(try_generate, 0));
        assert_error("gave %s no bytes", row->name);
        assert_false(attempt(try_encapsulate, 0));
        assert_error("random generator gave %s no bytes", row->name);
        assert_nothing_written();
        randomness.failing = false;
    }
    prepare("HQC-128");
    randomness.failing = true;
    assert_false(attempt(try_encrypt, 0));
    assert_error("random generator gave the encryption of a key no bytes");
    assert_nothing_written();
    randomness.failing = false;
    prepare(NULL);
    libctx = usual;
    library_close(&lib);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_first_key_survives_each_failed_allocation),
        cmocka_unit_test(a_key_works_without_memory_for_its_expansion),
        cmocka_unit_test(operations_survive_each_failed_allocation),
        cmocka_unit_test(files_survive_each_failed_allocation),
        cmocka_unit_test(loading_survives_each_failed_allocation),
        cmocka_unit_test(each_operation_draws_at_most_once),
        cmocka_unit_test(a_failed_draw_gives_no_key_and_no_secret),
    };

    return watch_heap() ? cmocka_run_group_tests(tests, stand_in_setup, stand_in_teardown) : 1;
}
