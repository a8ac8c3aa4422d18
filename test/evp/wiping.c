/*
 * After each step of an exchange, no secret may be in a register, on the dead stack, in a freed
 * heap allocation, or in a live one that is not a private key: the provider caches buffers.
 * The secrets are worked out here, with OpenSSL's SHA-3, from the seeded generator's draws.
 */
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

#include "base/bytes.h"
#include "on_backend.h"
#include "stand_in_random.h"
#include "watched_heap.h"

enum {
    NEEDLE_BYTES = 12,
    STACK_BYTES = 2 << 20, /* ThreadSanitizer keeps much of its own there */
    KEY_DRAW = 11,
    COINS_DRAW = 22,
};

/* The stack frames of an AddressSanitizer build say nothing of a real build's. */
#if defined(__SANITIZE_ADDRESS__)
#define STACK_IS_PADDED true
#elif defined(__has_feature)
#define STACK_IS_PADDED __has_feature(address_sanitizer)
#else
#define STACK_IS_PADDED false
#endif

#if defined(__x86_64__) || defined(__aarch64__)
#define REGISTERS_ARE_WIPED true
#else
#define REGISTERS_ARE_WIPED false
#endif

/* The starts of secrets, in each form that they might take. */
static struct {
    const char *what;
    uint8_t bytes[NEEDLE_BYTES];
} needles[40];
static size_t needle_count;

static void add_needle(const char *what, const void *start)
{
    assert_true(needle_count < COUNT_OF(needles));
    needles[needle_count].what = what;
    memcpy(needles[needle_count++].bytes, start, NEEDLE_BYTES);
}

static void add_support(const char *what, const uint32_t *positions, const uint8_t *draws)
{
    uint16_t narrow[NEEDLE_BYTES / 2];

    for (size_t i = 0; i < COUNT_OF(narrow); i++)
        narrow[i] = (uint16_t)positions[i];
    add_needle(what, positions);
    add_needle(what, narrow);
    add_needle(what, draws);
}

/* Of the data and then the suffix, unless that is negative. */
static bytes hash(const char *name, const uint8_t *data, size_t size, int suffix)
{
    bytes input = {0};

    append(&input, data, size);
    append(&input, &(uint8_t){(uint8_t)suffix}, suffix >= 0);
    return digest(name, input.data, input.size, 4096);
}

static int stream_suffix(const hqc_params *params)
{
    return params->revision->stream_suffix != 0 ? params->revision->stream_suffix : -1;
}

static const uint8_t *add_key_support(const char *what, const hqc_params *params,
                                      const uint8_t *stream)
{
    const uint8_t *start = stream;
    uint32_t chosen[HQC_MAX_WEIGHT] = {0};

    for (size_t count = 0; count < params->w; stream += 3) {
        const uint32_t draw = load24_le(stream);
        bool skipped = draw >= (1U << 24) / params->n * params->n;

        for (size_t i = 0; i < count; i++)
            skipped |= chosen[i] == draw % params->n;
        if (!skipped)
            chosen[count++] = draw % params->n;
    }
    add_support(what, chosen, start);
    return stream;
}

static void add_key_secrets(const hqc_params *params, const uint8_t *seed)
{
    const int suffix =
        params->revision->key_stream_takes_k ? (int)params->k : stream_suffix(params);
    const bytes seed_pke_sigma = hash("SHAKE256", seed, 32, suffix);
    const bytes seed_dk = hash("SHA3-512", seed_pke_sigma.data, 32, 2);
    const bytes stream = hash("SHAKE256", seed_dk.data, 32, stream_suffix(params));

    add_needle("the seed", seed);
    add_needle("seed_pke", seed_pke_sigma.data);
    add_needle("sigma", seed_pke_sigma.data + 32);
    add_needle("seed_dk", seed_dk.data);
    add_key_support("x", params, add_key_support("y", params, stream.data));
}

static void add_message_secrets(const hqc_params *params, const bytes *ek, const bytes *coins)
{
    static const char *const noises[] = {"r2", "e", "r1"};
    bytes input = hash("SHA3-256", ek->data, ek->size, 1);

    input.size = 32;
    append(&input, coins->data, params->coins_bytes);
    const bytes k_theta = hash("SHA3-512", input.data, input.size, 0);
    const bytes stream = hash("SHAKE256", k_theta.data + 32, 32, stream_suffix(params));
    add_needle("m", coins->data);
    add_needle("HQC's secret", k_theta.data);
    add_needle("theta", k_theta.data + 32);
    for (size_t which = 0; which < COUNT_OF(noises); which++) {
        const uint8_t *draws = stream.data + 4 * params->wr * which;
        uint32_t positions[NEEDLE_BYTES / 2];

        for (uint32_t i = 0; i < COUNT_OF(positions); i++)
            positions[i] =
                i + (uint32_t)((uint64_t)load32_le(draws + 4 * i) * (params->n - i) >> 32);
        add_support(noises[which], positions, draws);
    }
}

/* Secret vectors are sparse, in whatever form a multiplier keeps them; public ones are dense. */
static bool holds_a_sparse_vector(const uint8_t *memory, size_t size)
{
    uint64_t bits_seen = 0;

    for (size_t at = -(uintptr_t)memory % 8; at + 8 <= size; at += 8)
        if (__builtin_popcountll(load64_le(memory + at)) <= 3)
            bits_seen |= load64_le(memory + at);
    return __builtin_popcountll(bits_seen >> 20) > 24; /* lower bits may be sizes and flags */
}

static const char *find_needle(const uint8_t *memory, size_t size)
{
    for (size_t i = 0; i < needle_count; i++)
        if (memmem(memory, size, needles[i].bytes, NEEDLE_BYTES) != NULL)
            return needles[i].what;
    return NULL;
}

static const char *find_secret(const uint8_t *memory, size_t size)
{
    return holds_a_sparse_vector(memory, size) ? "a sparse vector" : find_needle(memory, size);
}

static const char *found_in_heap;

static void inspect_freed(const void *allocation, size_t size)
{
    if (found_in_heap == NULL)
        found_in_heap = find_secret(allocation, size);
}

static size_t allocations_with_secrets;

/* A context rightly holds the fixed randomness given to it, and is smaller than a key's secrets. */
static void inspect_live(const void *allocation, size_t size)
{
    allocations_with_secrets +=
        size >= sizeof(hqc_secrets) && find_secret(allocation, size) != NULL;
}

/* One exchange. Each step is one call, since the next would overwrite what it left on the stack. */
static struct {
    const char *name;
    EVP_PKEY_CTX *op;
    EVP_PKEY *key, *loaded;
    bytes seed, coins, ek, dk, ct, secret, file;
} run;

typedef bool step(void);

static bool generate_step(void)
{
    randomness.seed = KEY_DRAW;
    return EVP_PKEY_generate(run.op, &run.key) > 0;
}

static bool export_step(void)
{
    run.dk.size = sizeof run.dk.data;
    return EVP_PKEY_get_raw_private_key(run.key, run.dk.data, &run.dk.size);
}

static bool get_step(void)
{
    return get_bytes(run.key, "seed", &run.file);
}

static bool check_step(void)
{
    return EVP_PKEY_pairwise_check(run.op) > 0;
}

static bool load_step(void)
{
    run.loaded = EVP_PKEY_new_raw_private_key_ex(libctx, run.name, NULL, run.dk.data, run.dk.size);
    return run.loaded != NULL;
}

static bool encapsulate_step(void)
{
    randomness.seed = COINS_DRAW;
    run.ct.size = run.secret.size = sizeof run.ct.data;
    return EVP_PKEY_encapsulate(run.op, run.ct.data, &run.ct.size, run.secret.data,
                                &run.secret.size) > 0;
}

static bool decapsulate_step(void)
{
    return EVP_PKEY_decapsulate(run.op, run.secret.data, &run.secret.size, run.ct.data,
                                run.ct.size) > 0;
}

/* Fixed randomness that is never used, so that only freeing can wipe it. */
static bool abandon_step(void)
{
    const OSSL_PARAM seed[] = {OSSL_PARAM_octet_string("seed", run.seed.data, 32), OSSL_PARAM_END};
    const OSSL_PARAM coins[] = {OSSL_PARAM_octet_string("ikme", run.coins.data, run.coins.size),
                                OSSL_PARAM_END};

    return EVP_PKEY_keygen_init(run.op) > 0 && EVP_PKEY_CTX_set_params(run.op, seed) > 0 &&
           EVP_PKEY_encapsulate_init(run.op, coins) > 0;
}

static bool free_step(void)
{
    EVP_PKEY_free(EVP_PKEY_dup(run.key));
    EVP_PKEY_CTX_free(run.op);
    EVP_PKEY_free(run.key);
    EVP_PKEY_free(run.loaded);
    run.key = run.loaded = NULL;
    return true;
}

static void keep_in_memory(const void *local)
{
    __asm__ volatile("" : : "r"(local) : "memory");
}

/* The padding keeps the step's frames below all that the thread does as it ends. */
static void *run_deep(void *which)
{
    uint8_t padding[32768];

    padding[0] = (*(step **)which)();
    keep_in_memory(padding);
    return padding[0] ? which : NULL;
}

static const char *left_on_stack(step *action)
{
    uint8_t *stack = aligned_alloc(65536, STACK_BYTES);
    pthread_attr_t attributes;
    pthread_t thread;
    void *result = NULL;

    assert_non_null(stack);
    memset(stack, 0, STACK_BYTES);
    assert_true(!pthread_attr_init(&attributes) &&
                !pthread_attr_setstack(&attributes, stack, STACK_BYTES) &&
                !pthread_create(&thread, &attributes, run_deep, &action) &&
                !pthread_join(thread, &result));
    pthread_attr_destroy(&attributes);
    assert_non_null(result);

    size_t untouched = 0;
    while (load64_le(stack + untouched) == 0)
        untouched += 8;
    const char *found = find_secret(stack + untouched, STACK_BYTES - untouched);
    free(stack);
    return found;
}

/* Runs a step, and fails if it leaves a secret behind. */
typedef void inspection(const char *doing, step *action);

static void assert_stack_wiped(const char *doing, step *action)
{
    const char *found = left_on_stack(action);

    if (found != NULL)
        fail_msg("%s %s left %s on the stack", doing, run.name, found);
}

static void ignore_signal(int number)
{
    (void)number;
}

/* Delivering a signal writes every register to the signal stack. */
static const char *left_in_registers(step *action)
{
    static uint8_t saved[1 << 17];
    const stack_t stack = {.ss_sp = memset(saved, 0, sizeof saved), .ss_size = sizeof saved};
    const struct sigaction handler = {.sa_handler = ignore_signal, .sa_flags = SA_ONSTACK};
    stack_t earlier;

    assert_true(!sigaltstack(&stack, &earlier) && !sigaction(SIGUSR1, &handler, NULL));
    assert_true(action() && !raise(SIGUSR1));
    assert_int_equal(sigaltstack(&earlier, NULL), 0);
    return find_needle(saved, sizeof saved);
}

static void assert_registers_wiped(const char *doing, step *action)
{
    const char *found = left_in_registers(action);

    if (found != NULL)
        fail_msg("%s %s left %s in a register", doing, run.name, found);
}

static const char *left_in_freed_allocations(step *action)
{
    found_in_heap = NULL;
    heap.on_free = inspect_freed;
    const bool ok = action();
    heap.on_free = NULL;
    assert_true(ok);
    return found_in_heap;
}

static void assert_heap_wiped(const char *doing, step *action)
{
    const char *found = left_in_freed_allocations(action);
    const size_t private_keys = (size_t)(run.key != NULL) + (run.loaded != NULL);

    if (found != NULL)
        fail_msg("%s %s left %s in a freed allocation", doing, run.name, found);
    allocations_with_secrets = 0;
    each_live_allocation(inspect_live);
    assert_int_equal(allocations_with_secrets, private_keys);
}

/* Returns HQC's seed. OpenSSL changes the ends of a curve's private key, so its middle is sought.
 */
static bytes add_composite_secrets(const offering *row, EVP_PKEY *key)
{
    const size_t size = row->component_share;
    const bytes seeds = hash("SHAKE256", run.seed.data, run.seed.size, -1);
    const uint8_t *scalar = run.coins.data + run.coins.size - size;
    EVP_PKEY *own = EVP_PKEY_new_raw_private_key_ex(libctx, row->component, NULL, scalar, size);
    EVP_PKEY *peer =
        EVP_PKEY_new_raw_private_key_ex(libctx, row->component, NULL, seeds.data + 32, size);
    EVP_PKEY_CTX *op = EVP_PKEY_CTX_new_from_pkey(libctx, own, NULL);
    bytes agreed = filled(0, size);

    assert_true(EVP_PKEY_derive_init(op) > 0 && EVP_PKEY_derive_set_peer(op, peer) > 0 &&
                EVP_PKEY_derive(op, agreed.data, &agreed.size) > 0);
    assert_true(encapsulate(libctx, key, &run.coins, &run.ct, &run.secret));
    add_needle("the composite's seed", run.seed.data);
    add_needle("the curve's private key", seeds.data + 32 + 8);
    add_needle("the private key of E", scalar + 8);
    add_needle("the curve's secret", agreed.data);
    add_needle("the composite's secret", run.secret.data);
    EVP_PKEY_CTX_free(op);
    EVP_PKEY_free(peer);
    EVP_PKEY_free(own);
    return seeds;
}

static void work_out_secrets(const offering *row)
{
    const hqc_params *params = &hqc_parameter_sets[row->hqc];

    run.name = row->name;
    run.seed.size = HQC_SEED_BYTES;
    run.coins.size = params->coins_bytes + row->component_share;
    seeded_bytes(&(uint64_t){KEY_DRAW}, run.seed.data, run.seed.size);
    seeded_bytes(&(uint64_t){COINS_DRAW}, run.coins.data, run.coins.size);
    EVP_PKEY *key = generate(libctx, row->name, &run.seed);
    assert_true(get_bytes(key, "pub", &run.ek));
    run.ek.size = params->ek_bytes;
    needle_count = 0;
    const bytes hqc_seed = row->component != NULL ? add_composite_secrets(row, key) : run.seed;
    EVP_PKEY_free(key);
    add_key_secrets(params, hqc_seed.data);
    add_message_secrets(params, &run.ek, &run.coins);
}

static void check_exchange(inspection *assert_wipes)
{
    run.op = EVP_PKEY_CTX_new_from_name(libctx, run.name, NULL);
    assert_int_equal(EVP_PKEY_keygen_init(run.op), 1);
    assert_wipes("generating", generate_step);
    assert_wipes("exporting", export_step);
    assert_wipes("getting the seed of", get_step);
    assert_wipes("loading", load_step);
    EVP_PKEY_CTX_free(run.op);
    run.op = EVP_PKEY_CTX_new_from_pkey(libctx, run.loaded, NULL);
    assert_int_equal(EVP_PKEY_encapsulate_init(run.op, NULL), 1);
    assert_wipes("encapsulating to", encapsulate_step);
    assert_non_null(find_needle(run.secret.data, run.secret.size));
    assert_int_equal(EVP_PKEY_decapsulate_init(run.op, NULL), 1);
    assert_wipes("decapsulating", decapsulate_step);
    run.ct.data[0] ^= 1;
    assert_wipes("rejecting", decapsulate_step);
    assert_wipes("checking", check_step);
    assert_wipes("abandoning", abandon_step);
    assert_wipes("freeing", free_step);
}

static void check_every_set(inspection *assert_wipes)
{
    for (size_t set = 0; set < STORABLE_OFFERINGS; set++) {
        work_out_secrets(&offerings[set]);
        check_exchange(assert_wipes);
    }
}

/* Each test ends with a careless step, to show that its search can find something. */
static bool careless_free(void)
{
    OPENSSL_free(OPENSSL_memdup(run.coins.data, run.coins.size));
    return true;
}

static bool careless_return(void)
{
    uint8_t copy[HQC_SEED_BYTES];

    memcpy(copy, run.seed.data, sizeof copy);
    keep_in_memory(copy);
    return true;
}

/* A length that the compiler cannot see leaves the copy to libc's widest registers. */
static bool careless_copy(void)
{
    memcpy(run.file.data, run.seed.data, run.seed.size);
#if defined(__x86_64__) && !defined(__GLIBC__) /* musl's uses none */
    __asm__ volatile("movups (%0), %%xmm6; movups 16(%0), %%xmm7"
                     :
                     : "r"(run.seed.data)
                     : "xmm6", "xmm7", "memory");
#endif
    return true;
}

static void no_secret_is_left_in_a_register(void **state)
{
    (void)state;
    check_every_set(assert_registers_wiped);
    assert_non_null(left_in_registers(careless_copy));
}

static void no_secret_is_left_in_the_heap(void **state)
{
    (void)state;
    check_every_set(assert_heap_wiped);
    assert_non_null(left_in_freed_allocations(careless_free));
}

static void no_secret_is_left_on_the_stack(void **state)
{
    (void)state;
    check_every_set(assert_stack_wiped);
    assert_non_null(left_on_stack(careless_return));
}

int main(int argc, char **argv)
{
    struct CMUnitTest tests[] = {cmocka_unit_test(no_secret_is_left_in_the_heap)};

    choose_backend(argc, argv);
    if (is_test_part("stack")) {
        skip_unless(IS_OPTIMISED && !STACK_IS_PADDED, "the stack frames of a real build");
        tests[0] = (struct CMUnitTest)cmocka_unit_test(no_secret_is_left_on_the_stack);
    } else if (is_test_part("registers")) {
        skip_unless(REGISTERS_ARE_WIPED && !STACK_IS_PADDED,
                    "x86-64 or AArch64, and libc's memcpy");
        tests[0] = (struct CMUnitTest)cmocka_unit_test(no_secret_is_left_in_a_register);
    }
    setenv("HQC_BACKEND", cpu.name, 1);
    return watch_heap() ? cmocka_run_group_tests(tests, stand_in_setup, stand_in_teardown) : 1;
}
