/*
 * A stanza's body. Each encapsulation gives a new wrapping key, so the nonce can be fixed.
 *
 *     (ciphertext, secret) = the composite's encapsulation
 *     wrapping key = HKDF-SHA256(secret, no salt, "age-plugin-hqc/v1 " ‖ the stanza's name)
 *     body = ciphertext ‖ ChaCha20-Poly1305(wrapping key, a nonce of zeros, file key)
 */
#include <stdio.h>
#include <string.h>

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/kdf.h>

#include "keys.h"
#include "module.h"
#include "report.h"

enum {
    SECRET_BYTES = 32,
    WRAPPING_KEY_BYTES = 32,
    TAG_BYTES = AGE_SEALED_BYTES - AGE_FILE_KEY_BYTES
};

/* A cipher under the wrapping key of this secret, or NULL. */
static EVP_CIPHER_CTX *start_cipher(const age_type *type, uint8_t *secret, bool encrypts)
{
    static const uint8_t nonce[12];
    uint8_t key[WRAPPING_KEY_BYTES];
    char info[64];
    const int length = snprintf(info, sizeof(info), "age-plugin-hqc/v1 %s", type->stanza);
    const OSSL_PARAM inputs[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, "SHA256", 0),
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_KEY, secret, SECRET_BYTES),
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_INFO, info, (size_t)length),
        OSSL_PARAM_END,
    };
    EVP_KDF *hkdf = EVP_KDF_fetch(NULL, "HKDF", NULL);
    EVP_KDF_CTX *derivation = EVP_KDF_CTX_new(hkdf);
    EVP_CIPHER_CTX *cipher = EVP_CIPHER_CTX_new();

    if (derivation == NULL || cipher == NULL ||
        EVP_KDF_derive(derivation, key, sizeof(key), inputs) != 1 ||
        EVP_CipherInit_ex2(cipher, EVP_chacha20_poly1305(), key, nonce, encrypts, NULL) != 1) {
        EVP_CIPHER_CTX_free(cipher);
        cipher = NULL;
    }
    OPENSSL_cleanse(key, sizeof(key));
    EVP_KDF_CTX_free(derivation);
    EVP_KDF_free(hkdf);
    return cipher;
}

bool age_wrap(uint8_t *body, EVP_PKEY *key, const uint8_t file_key[AGE_FILE_KEY_BYTES])
{
    const age_type *type = age_type_of_key(key);
    EVP_PKEY_CTX *kem = EVP_PKEY_CTX_new_from_pkey(NULL, key, MODULE_QUERY);
    uint8_t secret[SECRET_BYTES], *sealed = body + type->ciphertext_size;
    uint8_t *tag = sealed + AGE_FILE_KEY_BYTES;
    size_t ciphertext_size = type->ciphertext_size, secret_size = sizeof(secret);
    int written;

    bool ok = kem != NULL && EVP_PKEY_encapsulate_init(kem, NULL) == 1 &&
              EVP_PKEY_encapsulate(kem, body, &ciphertext_size, secret, &secret_size) == 1;
    EVP_CIPHER_CTX *cipher = ok ? start_cipher(type, secret, true) : NULL;
    ok = cipher != NULL &&
         EVP_EncryptUpdate(cipher, sealed, &written, file_key, AGE_FILE_KEY_BYTES) == 1 &&
         EVP_EncryptFinal_ex(cipher, tag, &written) == 1 &&
         EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_AEAD_GET_TAG, TAG_BYTES, tag) == 1;

    OPENSSL_cleanse(secret, sizeof(secret));
    EVP_CIPHER_CTX_free(cipher);
    EVP_PKEY_CTX_free(kem);
    return ok || REPORT_FAILURE("cannot encrypt to the %s recipient: %s", type->algorithm,
                                report_openssl_reason());
}

age_outcome age_unwrap(uint8_t file_key[AGE_FILE_KEY_BYTES], EVP_PKEY *key, const uint8_t *body)
{
    const age_type *type = age_type_of_key(key);
    EVP_PKEY_CTX *kem = EVP_PKEY_CTX_new_from_pkey(NULL, key, MODULE_QUERY);
    const uint8_t *sealed = body + type->ciphertext_size;
    uint8_t secret[SECRET_BYTES], tag[TAG_BYTES];
    size_t secret_size = sizeof(secret);
    age_outcome outcome = AGE_FAILED;
    int written;

    memcpy(tag, sealed + AGE_FILE_KEY_BYTES, sizeof(tag));
    const bool ok =
        kem != NULL && EVP_PKEY_decapsulate_init(kem, NULL) == 1 &&
        EVP_PKEY_decapsulate(kem, secret, &secret_size, body, type->ciphertext_size) == 1;
    EVP_CIPHER_CTX *cipher = ok ? start_cipher(type, secret, false) : NULL;
    if (cipher != NULL && EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_AEAD_SET_TAG, TAG_BYTES, tag) == 1 &&
        EVP_DecryptUpdate(cipher, file_key, &written, sealed, AGE_FILE_KEY_BYTES) == 1)
        outcome = EVP_DecryptFinal_ex(cipher, tag, &written) == 1 ? AGE_UNWRAPPED : AGE_OTHER_KEY;
    else
        report_error("cannot open the file's %s stanza: %s", type->stanza, report_openssl_reason());

    if (outcome != AGE_UNWRAPPED)
        OPENSSL_cleanse(file_key, AGE_FILE_KEY_BYTES);
    OPENSSL_cleanse(secret, sizeof(secret));
    EVP_CIPHER_CTX_free(cipher);
    EVP_PKEY_CTX_free(kem);
    ERR_clear_error();
    return outcome;
}
