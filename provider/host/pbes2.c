#include "host/pbes2.h"

#include <openssl/evp.h>

#include "base/wipe.h"
#include "host/der.h"
#include "host/errors.h"
#include "host/params.h"
#include "host/random.h"

/* OpenSSL's defaults, with HMAC-SHA256. */
enum {
    SALT_BYTES = 16,
    ITERATIONS = 2048,
};

static encoded_oid oid_among(const char *names)
{
    for (;; names++) {
        const encoded_oid oid = oid_encode(names, strcspn(names, ":"));

        names = strchr(names, ':');
        if (oid.size > 0 || names == NULL)
            return oid;
    }
}

/* As RC2 has. The name changed in OpenSSL 3.4. */
static bool has_own_parameters(const method *cipher)
{
    OSSL_FUNC_cipher_gettable_ctx_params_fn *list =
        METHOD(cipher, CIPHER_GETTABLE_CTX_PARAMS, cipher_gettable_ctx_params);
    const OSSL_PARAM *gettable = list != NULL ? list(NULL, cipher->context) : NULL;

    return param_find(gettable, "alg_id_param") || param_find(gettable, "algorithm-id-params");
}

bool pbes2_fetch_cipher(const host_library *host, const char *name, const char *properties,
                        pbes2_cipher *cipher)
{
    const method_query query = {OSSL_OP_CIPHER, name, properties, NULL,
                                HAS(CIPHER_GET_PARAMS) | HAS(CIPHER_NEWCTX) | HAS(CIPHER_FREECTX) |
                                    HAS(CIPHER_ENCRYPT_INIT) | HAS(CIPHER_UPDATE) |
                                    HAS(CIPHER_FINAL)};
    size_t block_size = SIZE_MAX;
    unsigned mode = EVP_CIPH_GCM_MODE;
    int is_aead = false;
    OSSL_PARAM params[] = {
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_KEYLEN, &cipher->key_size),
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_IVLEN, &cipher->iv_size),
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_BLOCK_SIZE, &block_size),
        OSSL_PARAM_uint(OSSL_CIPHER_PARAM_MODE, &mode),
        OSSL_PARAM_int(OSSL_CIPHER_PARAM_AEAD, &is_aead),
        OSSL_PARAM_END,
    };

    *cipher = (pbes2_cipher){0};
    if (!method_fetch(host, &query, &cipher->method))
        return FAIL(host, REASON_INVALID_PARAMETER, "no cipher is named %.64s%s", name,
                    method_advice(host));
    cipher->oid = oid_among(cipher->method.algorithm->algorithm_names);
    if (METHOD(&cipher->method, CIPHER_GET_PARAMS, cipher_get_params)(params) &&
        cipher->oid.size > 0 && mode <= EVP_CIPH_CTR_MODE && !is_aead &&
        !has_own_parameters(&cipher->method) && cipher->key_size > 0 &&
        cipher->key_size <= EVP_MAX_KEY_LENGTH && cipher->iv_size <= EVP_MAX_IV_LENGTH &&
        block_size <= EVP_MAX_BLOCK_LENGTH)
        return true;
    method_free(host, &cipher->method);
    return FAIL(host, REASON_INVALID_PARAMETER,
                "key files cannot be encrypted with %.64s; use a cipher such as AES-256-CBC", name);
}

static bool derive_key(const host_library *host, const char *properties, byte_span passphrase,
                       const uint8_t *salt, uint8_t *key, size_t size)
{
    const method_query query = {OSSL_OP_KDF, OSSL_KDF_NAME_PBKDF2, properties, NULL,
                                HAS(KDF_NEWCTX) | HAS(KDF_DERIVE) | HAS(KDF_FREECTX)};
    const char *digest_properties = properties != NULL ? properties : "";
    unsigned iterations = ITERATIONS;
    int takes_any_passphrase = true; /* as PKCS #5 does, and SP 800-132 does not */
    const OSSL_PARAM params[] = {
        PARAM_BYTES(OSSL_KDF_PARAM_PASSWORD, passphrase.data, passphrase.size),
        PARAM_BYTES(OSSL_KDF_PARAM_SALT, salt, SALT_BYTES),
        OSSL_PARAM_uint(OSSL_KDF_PARAM_ITER, &iterations),
        OSSL_PARAM_int(OSSL_KDF_PARAM_PKCS5, &takes_any_passphrase),
        PARAM_TEXT(OSSL_KDF_PARAM_DIGEST, "SHA256"),
        PARAM_TEXT(OSSL_KDF_PARAM_PROPERTIES, digest_properties),
        OSSL_PARAM_END,
    };
    method kdf;
    void *ctx =
        method_fetch(host, &query, &kdf) ? METHOD(&kdf, KDF_NEWCTX, kdf_newctx)(kdf.context) : NULL;
    const bool ok = ctx != NULL && METHOD(&kdf, KDF_DERIVE, kdf_derive)(ctx, key, size, params) > 0;

    if (ctx != NULL)
        METHOD(&kdf, KDF_FREECTX, kdf_freectx)(ctx);
    method_free(host, &kdf);
    return ok || FAIL(host, REASON_CANNOT_WRITE_KEY, "PBKDF2 gave no key for the passphrase%s",
                      method_advice(host));
}

/* Prepends the ciphertext, whose length the padding decides. */
static bool run_cipher(const pbes2_cipher *cipher, const uint8_t *key, const uint8_t *iv,
                       byte_span plain, uint8_t **start)
{
    const method *how = &cipher->method;
    const size_t room = plain.size + EVP_MAX_BLOCK_LENGTH;
    uint8_t *out = *start - room;
    size_t body = 0, tail = 0;
    void *ctx = METHOD(how, CIPHER_NEWCTX, cipher_newctx)(how->context);
    const bool ok =
        ctx != NULL &&
        METHOD(how, CIPHER_ENCRYPT_INIT, cipher_encrypt_init)(
            ctx, key, cipher->key_size, cipher->iv_size ? iv : NULL, cipher->iv_size, NULL) > 0 &&
        METHOD(how, CIPHER_UPDATE, cipher_update)(ctx, out, &body, room, plain.data, plain.size) >
            0 &&
        METHOD(how, CIPHER_FINAL, cipher_final)(ctx, out + body, &tail, room - body) > 0 &&
        body + tail >= plain.size;

    if (ctx != NULL)
        METHOD(how, CIPHER_FREECTX, cipher_freectx)(ctx);
    if (ok)
        memmove(der_prepend(start, NULL, body + tail), out, body + tail);
    return ok;
}

/* Prepends an OID, and makes an AlgorithmIdentifier of it and the parameters up to `end`. */
static void wrap_identifier(uint8_t **start, const char *dotted, const uint8_t *end)
{
    const encoded_oid oid = oid_encode(dotted, strlen(dotted));

    der_prepend_element(start, DER_OID, oid.bytes, oid.size);
    der_wrap(start, DER_SEQUENCE, end);
}

/* { PBES2, { { PBKDF2, { salt, iterations, { hmacWithSHA256, NULL } } }, { the cipher, IV } } } */
static void prepend_scheme(uint8_t **start, const pbes2_cipher *cipher, const uint8_t *salt,
                           const uint8_t *iv)
{
    const uint8_t *const end = *start;

    der_prepend_element(start, DER_OCTET_STRING, iv, cipher->iv_size);
    der_prepend_element(start, DER_OID, cipher->oid.bytes, cipher->oid.size);
    der_wrap(start, DER_SEQUENCE, end);

    const uint8_t *const kdf_end = *start;
    der_wrap(start, DER_NULL, kdf_end);
    wrap_identifier(start, "1.2.840.113549.2.9", kdf_end);
    der_prepend_element(start, DER_INTEGER, (uint8_t[]){ITERATIONS >> 8, ITERATIONS & 0xff}, 2);
    der_prepend_element(start, DER_OCTET_STRING, salt, SALT_BYTES);
    der_wrap(start, DER_SEQUENCE, kdf_end);
    wrap_identifier(start, "1.2.840.113549.1.5.12", kdf_end);
    der_wrap(start, DER_SEQUENCE, end);
    wrap_identifier(start, "1.2.840.113549.1.5.13", end);
}

bool pbes2_encrypt(const host_library *host, const pbes2_cipher *cipher, const char *properties,
                   byte_span passphrase, byte_span key, uint8_t **start)
{
    const uint8_t *const end = *start;
    uint8_t drawn[SALT_BYTES + EVP_MAX_IV_LENGTH], cipher_key[EVP_MAX_KEY_LENGTH];
    const uint8_t *salt = drawn, *iv = drawn + SALT_BYTES;
    const bool ok = random_draw(host, "the encryption of a key", drawn, sizeof drawn) &&
                    derive_key(host, properties, passphrase, salt, cipher_key, cipher->key_size) &&
                    run_cipher(cipher, cipher_key, iv, key, start);

    wipe(cipher_key, sizeof cipher_key);
    if (ok) {
        der_wrap(start, DER_OCTET_STRING, end);
        prepend_scheme(start, cipher, salt, iv);
        der_wrap(start, DER_SEQUENCE, end);
    }
    return ok;
}
