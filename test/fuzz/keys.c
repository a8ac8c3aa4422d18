#include "keys.h"

#include <string.h>

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/provider.h>

#include "host/errors.h"

enum {
    MAX_ALGORITHMS = 64,
};

static struct {
    char name[48];
    EVP_PKEY *sample;
} algorithms[MAX_ALGORITHMS];
static size_t count;

static void note_algorithm(const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(algorithms[i].name, name) == 0)
            return;
    CHECK(count < MAX_ALGORITHMS);
    OPENSSL_strlcpy(algorithms[count++].name, name, sizeof algorithms->name);
}

static int note_group(const OSSL_PARAM group[], void *unused)
{
    (void)unused;
    note_algorithm(OSSL_PARAM_locate_const(group, OSSL_CAPABILITY_TLS_GROUP_ALG)->data);
    return true;
}

void find_algorithms(OSSL_PROVIDER *provider)
{
    for (size_t i = 0; i < HQC_PARAMETER_SETS; i++)
        note_algorithm(hqc_parameter_sets[i].name);
    note_algorithm("HQC192-X25519");
    note_algorithm("HQC256-X448");
    CHECK(OSSL_PROVIDER_get_capabilities(provider, "TLS-GROUP", note_group, NULL));
}

size_t algorithm_count(void)
{
    return count;
}

const char *algorithm_name(size_t index)
{
    return algorithms[index % count].name;
}

EVP_PKEY *sample_key(size_t index)
{
    index %= count;
    if (algorithms[index].sample == NULL) {
        uint8_t seed[HQC_SEED_BYTES] = {(uint8_t)index};
        const OSSL_PARAM seeded[] = {OSSL_PARAM_octet_string("seed", seed, sizeof seed),
                                     OSSL_PARAM_END};
        EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(NULL, algorithm_name(index), NULL);
        CHECK(EVP_PKEY_keygen_init(ctx) == 1);
        CHECK(index >= STORABLE_ALGORITHMS || EVP_PKEY_CTX_set_params(ctx, seeded) == 1);
        CHECK(EVP_PKEY_generate(ctx, &algorithms[index].sample) == 1);
        EVP_PKEY_CTX_free(ctx);
    }
    return algorithms[index].sample;
}

static EVP_PKEY_CTX *start(EVP_PKEY *key, capsule *out)
{
    *out = (capsule){.ciphertext_size = sizeof out->ciphertext, .secret_size = sizeof out->secret};
    return EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
}

static bool finish(EVP_PKEY_CTX *ctx, const capsule *out, bool succeeded)
{
    static const uint8_t untouched[MAX_SECRET_BYTES];
    EVP_PKEY_CTX_free(ctx);
    CHECK(succeeded || has_error());
    CHECK(succeeded == (memcmp(out->secret, untouched, sizeof untouched) != 0));
    return succeeded;
}

bool encapsulate(EVP_PKEY *key, capsule *out)
{
    EVP_PKEY_CTX *ctx = start(key, out);
    return finish(ctx, out,
                  EVP_PKEY_encapsulate_init(ctx, NULL) == 1 &&
                      EVP_PKEY_encapsulate(ctx, out->ciphertext, &out->ciphertext_size, out->secret,
                                           &out->secret_size) == 1);
}

bool decapsulate(EVP_PKEY *key, fuzz_input ciphertext, capsule *out)
{
    EVP_PKEY_CTX *ctx = start(key, out);
    return finish(ctx, out,
                  EVP_PKEY_decapsulate_init(ctx, NULL) == 1 &&
                      EVP_PKEY_decapsulate(ctx, out->secret, &out->secret_size, ciphertext.data,
                                           ciphertext.size) == 1);
}

void check_usable(EVP_PKEY *key)
{
    capsule sent, received;
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
    const bool is_valid = EVP_PKEY_public_check(ctx) == 1, is_sent = encapsulate(key, &sent);
    /* A key may load with a curve's point of small order, which both of those refuse. */
    CHECK(is_valid == is_sent);
    CHECK(is_sent || ERR_GET_REASON(ERR_peek_last_error()) == REASON_INVALID_SHARE);
    if (EVP_PKEY_private_check(ctx) == 1) {
        CHECK(is_sent);
        CHECK(decapsulate(key, (fuzz_input){sent.ciphertext, sent.ciphertext_size}, &received));
        CHECK(memcmp(sent.secret, received.secret, sizeof sent.secret) == 0);
    }
    EVP_PKEY_CTX_free(ctx);
}
