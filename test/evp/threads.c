/* Threads and small stacks. Build with -fsanitize=thread to see races too. */
#include "evp_harness.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    THREADS = 8,
    DEFAULT_STACK = 0,
};

/* A job returns its argument if it succeeds, and NULL if not. */
static void run_threads(size_t count, size_t stack_size, void *(*job)(void *), void *argument)
{
    pthread_t threads[THREADS];
    pthread_attr_t attributes;
    size_t successes = 0;

    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_true(stack_size == DEFAULT_STACK || !pthread_attr_setstacksize(&attributes, stack_size));
    for (size_t i = 0; i < count; i++)
        assert_int_equal(pthread_create(&threads[i], &attributes, job, argument), 0);
    for (size_t i = 0; i < count; i++) {
        void *result = NULL;

        assert_int_equal(pthread_join(threads[i], &result), 0);
        successes += result == argument;
    }
    pthread_attr_destroy(&attributes);
    assert_int_equal(successes, count);
}

/* Each caller counts itself off, and goes on once all have. macOS has no pthread_barrier_t. */
static void meet(atomic_int *awaited)
{
    for (--*awaited; *awaited > 0;)
        sched_yield();
}

static void *load_with_the_others(void *barrier)
{
    library lib;

    meet(barrier);
    const bool ok =
        library_open(&lib) && exchange(lib.ctx, "HQC-128") && exchange(lib.ctx, "SecP256r1HQC128");
    library_close(&lib);
    return ok ? barrier : NULL;
}

/* This runs before any other load, so that the threads race to register the OIDs. */
static void many_library_contexts_load_at_once(void **state)
{
    atomic_int barrier = THREADS;

    (void)state;
    run_threads(THREADS, DEFAULT_STACK, load_with_the_others, &barrier);
}

static void *use_shared_key(void *key)
{
    bool ok = true;

    for (int i = 0; ok && i < 10; i++) {
        EVP_PKEY *copy = EVP_PKEY_dup(key);

        ok = copy != NULL && round_trip(libctx, key, key) && round_trip(libctx, key, copy);
        EVP_PKEY_free(copy);
    }
    return ok ? key : NULL;
}

static void many_threads_share_one_key(void **state)
{
    static const char *const names[] = {"HQC-128", "X25519HQC128", "SecP256r1HQC128-2025",
                                        "HQC192-X25519"};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        EVP_PKEY *key = generate(libctx, names[i], NULL);

        run_threads(THREADS, DEFAULT_STACK, use_shared_key, key);
        EVP_PKEY_free(key);
    }
}

static bool survives_a_file(OSSL_LIB_CTX *ctx, const char *name)
{
    bytes *file = malloc(sizeof *file);
    EVP_PKEY *key = generate(ctx, name, NULL);
    const bool written =
        file != NULL && encode(key, EVP_PKEY_KEYPAIR, "PEM", NULL, "AES-256-CBC", file);
    EVP_PKEY *loaded = written ? decode(ctx, file) : NULL;
    EVP_PKEY_CTX *op = EVP_PKEY_CTX_new_from_pkey(ctx, loaded, NULL);
    const bool ok = op != NULL && EVP_PKEY_check(op) == 1;

    EVP_PKEY_CTX_free(op);
    EVP_PKEY_free(loaded);
    EVP_PKEY_free(key);
    free(file);
    return ok;
}

static void *do_everything(void *argument)
{
    library lib;
    bool ok = library_open(&lib);

    for (const offering *row = offerings; ok && row < offerings + OFFERINGS; row++)
        ok = !is_offered(row) || (exchange(lib.ctx, row->name) &&
                                  (!is_storable(row) || survives_a_file(lib.ctx, row->name)));
    library_close(&lib);
    return ok ? argument : NULL;
}

static void everything_runs_on_a_stack_of_64_kib(void **state)
{
    run_threads(1, 64 * 1024, do_everything, state);
}

static void *outlive_the_context(void *barrier)
{
    const bool ok = exchange(libctx, "X25519HQC128") && survives_a_file(libctx, "HQC-128");

    OPENSSL_thread_stop_ex(libctx); /* all that OpenSSL asks of such a thread */
    meet(barrier);
    meet((atomic_int *)barrier + 1);
    return ok ? barrier : NULL;
}

static void a_stopped_thread_may_outlive_the_context(void **state)
{
    atomic_int barriers[2] = {2, 2};
    pthread_t thread;
    void *result = NULL;

    assert_int_equal(pthread_create(&thread, NULL, outlive_the_context, barriers), 0);
    meet(&barriers[0]);
    harness_teardown(state);
    meet(&barriers[1]);
    assert_int_equal(pthread_join(thread, &result), 0);
    assert_non_null(result);
    assert_int_equal(harness_setup(state), 0);
}

static void a_private_context_needs_nothing_of_the_global_one(void **state)
{
    (void)state;
    assert_null(EVP_MD_fetch(NULL, "SHA256", NULL));
    ERR_clear_error();
    for (const offering *row = offerings; row < offerings + OFFERINGS; row++)
        assert_true(!is_offered(row) || exchange(libctx, row->name));
    assert_no_error();
}

int main(void)
{
    const struct CMUnitTest first[] = {cmocka_unit_test(many_library_contexts_load_at_once)};
    const struct CMUnitTest rest[] = {
        cmocka_unit_test(many_threads_share_one_key),
        cmocka_unit_test(a_stopped_thread_may_outlive_the_context),
        cmocka_unit_test(a_private_context_needs_nothing_of_the_global_one),
    };
    const struct CMUnitTest small[] = {cmocka_unit_test(everything_runs_on_a_stack_of_64_kib)};

    if (is_test_part("small_stack")) {
        skip_unless(IS_OPTIMISED,
                    "an optimised build, in which inlined kernels share their frames");
        skip_unless(PTHREAD_STACK_MIN <= 64 * 1024, "a system that allows stacks so small");
        return cmocka_run_group_tests(small, harness_setup, harness_teardown);
    }
    OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL);
    const int failures = cmocka_run_group_tests(first, NULL, NULL);
    return failures + cmocka_run_group_tests(rest, harness_setup, harness_teardown);
}
