/* Keys as bare bytes, as liboqs writes them. Nothing in those says which algorithm they are for. */
#include <openssl/err.h>

#include "base/compiler.h"
#include "exchange.h"
#include "module.h"
#include "report.h"

/* The KEMs whose keys are kept in files. */
static const char *const algorithms[] = {
    "HQC-128", "HQC-128-2025", "HQC-192",       "HQC-192-2025",
    "HQC-256", "HQC-256-2025", "HQC192-X25519", "HQC256-X448",
};

static EVP_PKEY *import(const input *file, const char *algorithm, bool is_private)
{
    if (is_private)
        return EVP_PKEY_new_raw_private_key_ex(NULL, algorithm, MODULE_QUERY, file->data,
                                               file->size);
    return EVP_PKEY_new_raw_public_key_ex(NULL, algorithm, MODULE_QUERY, file->data, file->size);
}

static void append_name(char *list, size_t capacity, const char *separator, const char *name)
{
    if (list[0] != '\0')
        OPENSSL_strlcat(list, separator, capacity);
    OPENSSL_strlcat(list, name, capacity);
}

bool raw_key_check_algorithm(const char *name)
{
    EVP_KEM *kem = EVP_KEM_fetch(NULL, name, MODULE_QUERY);
    char known[160] = "";
    bool found = false;

    for (size_t i = 0; i < COUNT_OF(algorithms); i++) {
        EVP_KEM *offered = EVP_KEM_fetch(NULL, algorithms[i], MODULE_QUERY);

        found |= kem != NULL && EVP_KEM_is_a(kem, algorithms[i]);
        if (offered != NULL)
            append_name(known, sizeof(known), ", ", algorithms[i]);
        EVP_KEM_free(offered);
    }
    EVP_KEM_free(kem);
    ERR_clear_error();
    return found || REPORT_FAILURE("-algorithm takes %s; not '%s'", known, name);
}

EVP_PKEY *raw_key_load(const input *file, const char *algorithm, bool is_private)
{
    EVP_PKEY *key = import(file, algorithm, is_private);
    input text = {0};

    if (key == NULL && input_copy_ascii(&text, file))
        report_error("%s is no raw key of %s: %s%s", file->name, algorithm, report_openssl_reason(),
                     text_encoding_hint(file, &text));
    input_free(&text);
    return key;
}

bool raw_key_has_size(size_t size)
{
    /* A public key ek; then, of the 2025 revision, dk = ek ‖ 32 + k + 32 bytes, and dk ‖ ek. */
    static const size_t sizes[] = {2241, 4514, 7237, 4546, 7293, 2321,
                                   4602, 7333, 4562, 9116, 14570};

    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        if (sizes[i] == size)
            return true;
    return false;
}

bool raw_key_report_candidates(const input *file, bool is_private)
{
    char candidates[160] = "";

    for (size_t i = 0; i < COUNT_OF(algorithms); i++) {
        EVP_PKEY *key = import(file, algorithms[i], is_private);

        if (key != NULL)
            append_name(candidates, sizeof(candidates), " or ", algorithms[i]);
        EVP_PKEY_free(key);
    }
    ERR_clear_error();
    if (candidates[0] != '\0')
        report_error("%s may be a raw %s key of %s; say which with -algorithm, since the wrong one "
                     "gives the wrong secret and no error",
                     file->name, is_private ? "private" : "public", candidates);
    return candidates[0] != '\0';
}
