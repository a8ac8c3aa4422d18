/* SHA-3 and SHAKE, one sponge at a time and two at once, against OpenSSL's. */
#include <openssl/evp.h>

#include "keccak/sponge.h"
#include "on_backend.h"

enum {
    LONGEST = 6 * 136 + 2, /* enough for two sponges to run several blocks in one kernel call */
};

typedef struct {
    keccak_sponge sponge;
    uint8_t message[LONGEST], got[LONGEST], expected[LONGEST];
    size_t output_size;
} hashing;

static void hash_with_openssl(hashing *hash, keccak_function function, size_t size)
{
    const EVP_MD *digests[] = {EVP_sha3_256(), EVP_sha3_512(), EVP_shake256()};
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    assert_true(EVP_DigestInit(context, digests[function]));
    assert_true(EVP_DigestUpdate(context, hash->message, size));
    assert_true(function == KECCAK_SHAKE256
                    ? EVP_DigestFinalXOF(context, hash->expected, hash->output_size)
                    : EVP_DigestFinal(context, hash->expected, NULL));
    EVP_MD_CTX_free(context);
}

/* The message goes in as three pieces, cut at random. */
static void start(hashing *hash, keccak_function function, size_t size, uint64_t *seed)
{
    const size_t output_sizes[] = {32, 64, 1 + seeded_below(seed, LONGEST)};
    const size_t second = seeded_below(seed, size + 1), first = seeded_below(seed, second + 1);
    hash->output_size = output_sizes[function];
    seeded_bytes(seed, hash->message, size);
    hash_with_openssl(hash, function, size);
    keccak_init(&hash->sponge, keccak_kernels_for(cpu), function);
    keccak_input(&hash->sponge, hash->message, first);
    keccak_input(&hash->sponge, hash->message + first, second - first);
    keccak_input(&hash->sponge, hash->message + second, size - second);
    keccak_output(&hash->sponge, hash->got, hash->output_size);
}

static void finish(hashing *hash, keccak_sponge *second)
{
    keccak_run_x2(&hash->sponge, second);
    assert_memory_equal(hash->got, hash->expected, hash->output_size);
}

static void equals_openssl_alone_and_in_pairs(void **state)
{
    (void)state;
    uint64_t seed = 1;
    hashing hash, other;
    for (keccak_function function = KECCAK_SHA3_256; function <= KECCAK_SHAKE256; function++) {
        for (size_t size = 0; size <= LONGEST; size++) {
            start(&hash, function, size, &seed);
            finish(&hash, NULL);
            for (int as_second = 0; as_second < 2; as_second++) {
                start(as_second ? &other : &hash, function, size, &seed);
                start(as_second ? &hash : &other, (keccak_function)seeded_below(&seed, 3),
                      seeded_below(&seed, LONGEST), &seed);
                finish(&hash, &other.sponge);
                finish(&other, NULL);
            }
        }
    }
}

static void a_stream_continues_across_requests(void **state)
{
    (void)state;
    uint64_t seed = 2;
    hashing hash;
    for (size_t step = 1; step <= 137; step++) {
        start(&hash, KECCAK_SHAKE256, 33, &seed);
        size_t done = 0;
        for (; done + step < hash.output_size; done += step) {
            keccak_output(&hash.sponge, hash.got + done, step);
            keccak_run(&hash.sponge);
        }
        keccak_output(&hash.sponge, hash.got + done, hash.output_size - done);
        finish(&hash, NULL);
    }
}

int main(int argc, char **argv)
{
    choose_backend(argc, argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_openssl_alone_and_in_pairs),
        cmocka_unit_test(a_stream_continues_across_requests),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    const keccak_kernels *preferred = keccak_kernels_for(cpu);
    cpu.features ^= CPU_GOLDEN_COVE; /* this CPU also runs what the other kind of core prefers */
    if (keccak_kernels_for(cpu) != preferred)
        failures += cmocka_run_group_tests(tests, NULL, NULL);
    return failures;
}
