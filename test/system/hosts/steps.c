#include "steps.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

#include <openssl/err.h>
#include <openssl/kdf.h>
#include <openssl/pem.h>
#include <openssl/provider.h>

#include "tls_pair.h"

enum {
    THREADS = 8,
};

static EVP_PKEY *generate(OSSL_LIB_CTX *ctx, const char *name)
{
    EVP_PKEY_CTX *op = EVP_PKEY_CTX_new_from_name(ctx, name, NULL);
    EVP_PKEY *key = NULL;

    if (op != NULL && EVP_PKEY_keygen_init(op) > 0)
        EVP_PKEY_generate(op, &key);
    EVP_PKEY_CTX_free(op);
    return key;
}

/* Takes the key. Its refusal of a short ciphertext must reach this host's error queue. */
static bool exchanges(OSSL_LIB_CTX *ctx, EVP_PKEY *key)
{
    unsigned char ct[15000], sent[100], received[100];
    size_t ct_size = sizeof ct, size = sizeof sent;
    EVP_PKEY_CTX *op = key != NULL ? EVP_PKEY_CTX_new_from_pkey(ctx, key, NULL) : NULL;
    const char *detail = "";
    const bool ok = op != NULL && EVP_PKEY_encapsulate_init(op, NULL) > 0 &&
                    EVP_PKEY_encapsulate(op, ct, &ct_size, sent, &size) > 0 &&
                    EVP_PKEY_decapsulate_init(op, NULL) > 0 &&
                    EVP_PKEY_decapsulate(op, received, &size, ct, ct_size) > 0 &&
                    memcmp(sent, received, size) == 0 && ERR_peek_error() == 0 &&
                    EVP_PKEY_decapsulate(op, received, &size, ct, 7) <= 0 &&
                    ERR_peek_error_data(&detail, NULL) != 0 &&
                    strstr(detail, "ciphertext is 7 bytes") != NULL;

    if (ok)
        ERR_clear_error();
    EVP_PKEY_CTX_free(op);
    EVP_PKEY_free(key);
    return ok;
}

/* Takes the key, and returns it as read back from an encrypted file. */
static EVP_PKEY *through_a_file(OSSL_LIB_CTX *ctx, EVP_PKEY *key)
{
    char passphrase[] = "correct horse";
    BIO *file = BIO_new(BIO_s_mem());
    const bool written =
        key != NULL && PEM_write_bio_PrivateKey_ex(file, key, EVP_aes_256_cbc(), NULL, 0, NULL,
                                                   passphrase, ctx, NULL);
    EVP_PKEY *loaded =
        written ? PEM_read_bio_PrivateKey_ex(file, NULL, NULL, passphrase, ctx, NULL) : NULL;

    BIO_free(file);
    EVP_PKEY_free(key);
    return loaded;
}

static bool shakes_hands(OSSL_LIB_CTX *ctx, const char *group)
{
    SSL_CTX *context = tls_pair_context(ctx, group);
    tls_pair pair = {0};
    const bool done = context != NULL && tls_pair_connect(&pair, context);

    SSL_free(pair.client);
    SSL_free(pair.server);
    SSL_CTX_free(context);
    return done;
}

/* The example in FIPS 197. The fields are the one part that takes memory from libc. */
static bool multiplies(OSSL_LIB_CTX *ctx)
{
    unsigned char a = 0x57, b = 0x83, product = 0;
    const OSSL_PARAM params[] = {
        OSSL_PARAM_construct_utf8_string("field", "aes", 0),
        OSSL_PARAM_construct_utf8_string("op", "mul", 0),
        OSSL_PARAM_construct_octet_string("a", &a, 1),
        OSSL_PARAM_construct_octet_string("b", &b, 1),
        OSSL_PARAM_END,
    };
    EVP_KDF *kdf = EVP_KDF_fetch(ctx, "GF2N", NULL);
    EVP_KDF_CTX *op = EVP_KDF_CTX_new(kdf);
    const bool ok = op != NULL && EVP_KDF_derive(op, &product, 1, params) > 0;

    EVP_KDF_CTX_free(op);
    EVP_KDF_free(kdf);
    return ok && product == 0xc1;
}

static bool uses_hqc(OSSL_LIB_CTX *ctx)
{
    return multiplies(ctx) && exchanges(ctx, through_a_file(ctx, generate(ctx, "HQC-128"))) &&
           exchanges(ctx, generate(ctx, "SecP384r1HQC192")) && shakes_hands(ctx, "X25519HQC128") &&
           (OpenSSL_version_num() < 0x30500000 || shakes_hands(ctx, "X25519MLKEM768HQC192"));
}

static bool start(void)
{
    return OPENSSL_init_crypto(OPENSSL_INIT_LOAD_CRYPTO_STRINGS, NULL);
}

static bool read_config(void)
{
    return OPENSSL_init_crypto(OPENSSL_INIT_LOAD_CONFIG, NULL);
}

static bool classical(void)
{
    return shakes_hands(NULL, "X25519");
}

static bool hqc(void)
{
    return uses_hqc(NULL);
}

static bool legacy(void)
{
    return OSSL_PROVIDER_available(NULL, "legacy");
}

static bool explicit_config(void)
{
    return OSSL_LIB_CTX_load_config(NULL, getenv("OPENSSL_CONF")) && uses_hqc(NULL);
}

static bool private_config(void)
{
    OSSL_LIB_CTX *ctx = OSSL_LIB_CTX_new();
    const bool ok = OSSL_LIB_CTX_load_config(ctx, getenv("OPENSSL_CONF")) && uses_hqc(ctx);

    OSSL_LIB_CTX_free(ctx);
    return ok;
}

static bool private_module(void)
{
    OSSL_LIB_CTX *ctx = OSSL_LIB_CTX_new();
    OSSL_PROVIDER *standard = OSSL_PROVIDER_load(ctx, "default");
    OSSL_PROVIDER *ours = OSSL_PROVIDER_load(ctx, MODULE);
    const bool ok = ours != NULL && uses_hqc(ctx) && OSSL_PROVIDER_unload(ours) &&
                    OSSL_PROVIDER_unload(standard);

    OSSL_LIB_CTX_free(ctx);
    return ok;
}

static bool privileged(void)
{
    return getauxval(AT_SECURE) != 0;
}

static pthread_barrier_t together;

static void *run_with_the_others(void *name)
{
    pthread_barrier_wait(&together);
    return host_step(name) ? name : NULL;
}

/* One thread reads the default config while the others load the module for themselves. */
static bool threads(void)
{
    pthread_t running[THREADS];
    bool ok = pthread_barrier_init(&together, NULL, THREADS) == 0;

    for (size_t i = 0; i < THREADS; i++)
        if (pthread_create(&running[i], NULL, run_with_the_others,
                           i == 0 ? "read_config" : "private_module") != 0)
            abort();
    for (size_t i = 0; i < THREADS; i++) {
        void *result = NULL;

        ok = pthread_join(running[i], &result) == 0 && result != NULL && ok;
    }
    return ok;
}

bool host_step(const char *name)
{
    static const struct {
        const char *name;
        bool (*run)(void);
    } steps[] = {
        {"start", start},
        {"read_config", read_config},
        {"classical", classical},
        {"hqc", hqc},
        {"legacy", legacy},
        {"explicit_config", explicit_config},
        {"private_config", private_config},
        {"private_module", private_module},
        {"privileged", privileged},
        {"threads", threads},
    };

    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++)
        if (strcmp(name, steps[i].name) == 0 && steps[i].run())
            return true;
    fprintf(stderr, "the step %s failed on %s\n", name, OpenSSL_version(OPENSSL_VERSION));
    ERR_print_errors_fp(stderr);
    return false;
}
