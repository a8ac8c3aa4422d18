/* ct_module hands secrets to the provider through EVP, to check the code around the core. */
#include <string.h>

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <openssl/pem.h>
#include <openssl/provider.h>
#include <openssl/x509.h>

#include "age/encoding.h"
#include "base/compiler.h"
#include "hqc/params.h"
#include "require.h"
#include "secret.h"

#define MUST(call) REQUIRE((call) > 0, "%s: %s", #call, ERR_error_string(ERR_get_error(), NULL))

static EVP_PKEY *generate(const char *name)
{
    uint8_t seed[HQC_SEED_BYTES];
    const OSSL_PARAM seeded[] = {
        OSSL_PARAM_octet_string("seed", draw_secret(seed, sizeof seed), sizeof seed),
        OSSL_PARAM_END,
    };
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(NULL, name, NULL);
    EVP_PKEY *key = NULL;
    MUST(EVP_PKEY_keygen_init(ctx));
    MUST(EVP_PKEY_CTX_set_params(ctx, seeded));
    MUST(EVP_PKEY_generate(ctx, &key));
    EVP_PKEY_CTX_free(ctx);
    return key;
}

/* Only writing is ours: the host reads PEM, by table look-ups. */
static void write_as_text(const EVP_PKEY *key)
{
    BIO *sink = BIO_new(BIO_s_null());
    MUST(PEM_write_bio_PrivateKey(sink, key, NULL, NULL, 0, NULL, NULL));
    MUST(EVP_PKEY_print_private(sink, key, 0, NULL));
    BIO_free(sink);
}

/* These two replace the key with one loaded from what it wrote. */
static void reload_from_der(EVP_PKEY **key)
{
    uint8_t *der = NULL;
    const int size = i2d_PrivateKey(*key, &der);
    const uint8_t *cursor = der;
    EVP_PKEY_free(*key);
    MUST((*key = d2i_AutoPrivateKey(NULL, &cursor, size)) != NULL);
    OPENSSL_free(der);
}

static void reload_from_params(EVP_PKEY **key)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(NULL, *key, NULL);
    OSSL_PARAM *parts = NULL;
    MUST(EVP_PKEY_todata(*key, EVP_PKEY_KEYPAIR, &parts));
    EVP_PKEY_free(*key);
    *key = NULL;
    MUST(EVP_PKEY_fromdata_init(ctx));
    MUST(EVP_PKEY_fromdata(ctx, key, EVP_PKEY_KEYPAIR, parts));
    OSSL_PARAM_free(parts);
    EVP_PKEY_CTX_free(ctx);
}

static void exchange(EVP_PKEY *key, size_t coins_size)
{
    size_t ct_size = (size_t)EVP_PKEY_get_size(key), secret_size = HQC_SHARED_SECRET_BYTES;
    uint8_t coins[128], secret[HQC_SHARED_SECRET_BYTES], *ct = allocate(ct_size);
    const OSSL_PARAM fixed[] = {
        OSSL_PARAM_octet_string("ikme", draw_secret(coins, sizeof coins), coins_size),
        OSSL_PARAM_END,
    };
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
    MUST(EVP_PKEY_check(ctx));
    MUST(EVP_PKEY_encapsulate_init(ctx, fixed));
    MUST(EVP_PKEY_encapsulate(ctx, ct, &ct_size, secret, &secret_size));
    MUST(EVP_PKEY_decapsulate_init(ctx, NULL));
    MUST(EVP_PKEY_decapsulate(ctx, secret, &secret_size, ct, ct_size));
    require_secret(secret, secret_size, "the secret received");
    EVP_PKEY_CTX_free(ctx);
    free(ct);
}

static void check_kem(const char *name, size_t coins_size)
{
    EVP_PKEY *key = generate(name);
    write_as_text(key);
    reload_from_der(&key);
    reload_from_params(&key);
    EVP_PKEY *copy = EVP_PKEY_dup(key);
    MUST(EVP_PKEY_eq(key, copy));
    exchange(copy, coins_size);
    EVP_PKEY_free(copy);
    EVP_PKEY_free(key);
}

/* An operation may have no result, which the caller is told. */
static void check_arithmetic(EVP_KDF *kdf, const char *operation)
{
    uint8_t a[16], b[16], result[16];
    OSSL_PARAM params[] = {
        OSSL_PARAM_construct_utf8_string("field", "ghash", 0),
        OSSL_PARAM_construct_utf8_string("op", (char *)operation, 0),
        OSSL_PARAM_octet_string("a", draw_secret(a, sizeof a), sizeof a),
        OSSL_PARAM_END, /* or the second operand */
        OSSL_PARAM_END,
    };
    if (strstr(operation, "map") != NULL)
        params[3] = OSSL_PARAM_construct_utf8_string("to", "polyval", 0);
    else if (strstr("add mul div pow", operation) != NULL)
        params[3] = OSSL_PARAM_construct_octet_string(*operation == 'p' ? "e" : "b",
                                                      draw_secret(b, sizeof b), sizeof b);
    EVP_KDF_CTX *ctx = EVP_KDF_CTX_new(kdf);
    MUST(EVP_KDF_CTX_set_params(ctx, params));
    if (EVP_KDF_derive(ctx, result, sizeof result, NULL) == 1)
        require_secret(result + sizeof result - 1, 1, operation);
    else
        REQUIRE(strcmp(operation, "solve") == 0, "%s failed", operation);
    EVP_KDF_CTX_free(ctx);
}

/* hqctool writes and reads a seed in an identity for age, and a file key in a stanza. */
static void check_age_encodings(void)
{
    static const char prefix[] = "AGE-PLUGIN-HQC-";
    uint8_t seed[HQC_SEED_BYTES], decoded[128];
    char text[sizeof decoded];
    size_t length = bech32_encode(text, prefix, draw_secret(seed, sizeof seed), sizeof seed), size;

    MUST(bech32_decode(decoded, &size, prefix, text, length) == BECH32_OK);
    require_secret(decoded, sizeof seed, "the seed of an identity");
    length = base64_encode(text, seed, sizeof seed);
    MUST(base64_decode(decoded, &size, text, length));
    require_secret(decoded, sizeof seed, "the body of a stanza");
}

int main(void)
{
    static const char *const operations[] = {"add",  "mul",   "div",   "sqr", "inv",  "pow",
                                             "sqrt", "trace", "solve", "map", "unmap"};
    MUST(OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL));
    MUST(OSSL_PROVIDER_load(NULL, "default") && OSSL_PROVIDER_load(NULL, MODULE_PATH));
    check_kem("HQC-128", 32);
    check_kem("HQC-128-2025", 32);
    /* The module declassifies what it hands to OpenSSL's curves, and marks their result secret. */
    check_kem("HQC192-X25519", 72);
    check_kem("HQC256-X448", 104);

    EVP_KDF *kdf = EVP_KDF_fetch(NULL, "GF2N", NULL);
    for (size_t i = 0; i < COUNT_OF(operations); i++)
        check_arithmetic(kdf, operations[i]);
    EVP_KDF_free(kdf);
    check_age_encodings();
    return EXIT_SUCCESS;
}
