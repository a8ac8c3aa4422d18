/* A known answer for each KEM, through the loaded module and so on its back end. */
#include <stdint.h>
#include <string.h>

#include <openssl/err.h>
#include <openssl/evp.h>

#include "base/compiler.h"
#include "doctor.h"
#include "module.h"

enum {
    SEED_SIZE = 32,
    SECRET_SIZE = 32,
    MOST_COINS = 104,
    CIPHERTEXT_CAPACITY = 1 << 14
};

/* The shared secret when the seed and the coins of "ikme" are the bytes 0, 1, 2 and so on. */
typedef struct {
    const char *name;
    size_t coins_size;
    const char *secret;
} known_answer;

static const known_answer answers[] = {
    {"HQC-128", 32, "1f94b123373ed679c8d545a913186017f512c2ec09913f4ec5f6b26b03041a8c"},
    {"HQC-192", 40, "2aa0dd2fe5e7ceba383c23ae3c1bd3de595fe433dcab15b2de959ef020de8400"},
    {"HQC-256", 48, "8a85c4bfcc5ed4d132b0681e3894a5d2e199e487923ff97775fd1375a7dd62e7"},
    {"HQC-128-2025", 32, "5d8442a0764a8245dbdcef62ea18256f8229de7f00eb8f9c53741263257ac6ec"},
    {"HQC-192-2025", 40, "5f6f04444414347bc10da7b5631808965622e5e99fbc97c781cc5fe6423a2054"},
    {"HQC-256-2025", 48, "fd2a67c8f5e1ae08ddb585ae41cc10f138327ead65cf6b283a46ed174f42d678"},
    {"HQC192-X25519", 72, "9e99033ad8a90faa6444bc9dd9e74f34f40d266b732cd099d94e607f82c43a33"},
    {"HQC256-X448", 104, "2dcc87a27d05ce1d8866fa5891407603e81cbe1458f4f8c14f1141f724330264"},
};

static EVP_PKEY *key_from_seed(const char *name, uint8_t seed[SEED_SIZE])
{
    const OSSL_PARAM params[] = {OSSL_PARAM_octet_string("seed", seed, SEED_SIZE), OSSL_PARAM_END};
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, name, MODULE_ANY_QUERY);
    EVP_PKEY *key = NULL;

    if (EVP_PKEY_keygen_init(context) == 1 && EVP_PKEY_CTX_set_params(context, params) == 1)
        EVP_PKEY_keygen(context, &key);
    EVP_PKEY_CTX_free(context);
    return key;
}

static bool exchange(const known_answer *answer, uint8_t sent[SECRET_SIZE],
                     uint8_t received[SECRET_SIZE])
{
    uint8_t counting[MOST_COINS], ciphertext[CIPHERTEXT_CAPACITY];
    size_t size = sizeof(ciphertext), secret_size = SECRET_SIZE;
    const OSSL_PARAM coins[] = {OSSL_PARAM_octet_string("ikme", counting, answer->coins_size),
                                OSSL_PARAM_END};

    for (size_t i = 0; i < sizeof(counting); i++)
        counting[i] = (uint8_t)i;
    EVP_PKEY *key = key_from_seed(answer->name, counting);
    EVP_PKEY_CTX *context = key ? EVP_PKEY_CTX_new_from_pkey(NULL, key, MODULE_ANY_QUERY) : NULL;
    const bool ok = context != NULL && EVP_PKEY_encapsulate_init(context, coins) == 1 &&
                    EVP_PKEY_encapsulate(context, ciphertext, &size, sent, &secret_size) == 1 &&
                    EVP_PKEY_decapsulate_init(context, NULL) == 1 &&
                    EVP_PKEY_decapsulate(context, received, &secret_size, ciphertext, size) == 1;

    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(key);
    return ok;
}

/* NULL if the answer is right. */
static const char *fault_in(const known_answer *answer)
{
    uint8_t expected[SECRET_SIZE], sent[SECRET_SIZE], received[SECRET_SIZE];

    if (OPENSSL_hexstr2buf_ex(expected, SECRET_SIZE, NULL, answer->secret, '\0') != 1 ||
        !exchange(answer, sent, received))
        return report_openssl_reason();
    if (memcmp(sent, expected, SECRET_SIZE) != 0)
        return "encapsulation gives the wrong secret";
    if (memcmp(received, expected, SECRET_SIZE) != 0)
        return "decapsulation gives the wrong secret";
    return NULL;
}

/* The config may leave out a revision, or the provider of a composite's curve. */
static bool is_offered(const char *name)
{
    EVP_KEM *kem = EVP_KEM_fetch(NULL, name, MODULE_ANY_QUERY);
    const bool offered = kem != NULL;

    EVP_KEM_free(kem);
    ERR_clear_error();
    return offered;
}

void doctor_self_test(void)
{
    size_t count = 0;

    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        if (!is_offered(answers[i].name))
            continue;
        count++;

        const char *fault = fault_in(&answers[i]);
        if (fault != NULL) {
            finding_fault("self-test", "%s: %s", answers[i].name, fault);
            finding_remedy("do not use this build; try HQC_BACKEND=portable, and report it");
            return;
        }
    }
    finding_ok("self-test", "all %zu KEMs give their known answers", count);
}
