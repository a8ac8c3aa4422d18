/*
 * recipient = Bech32("age1hqc", type ‖ the raw public key)
 * identity  = Bech32("AGE-PLUGIN-HQC-", type ‖ the seed)
 */
#include "keys.h"

#include <stdio.h>
#include <string.h>

#include "base/compiler.h"
#include "encoding.h"
#include "module.h"
#include "report.h"

enum {
    SEED_BYTES = 32,
    MOST_PUBLIC_BYTES = 7293
};

_Static_assert(BECH32_LENGTH(sizeof(AGE_RECIPIENT_PREFIX), 1 + MOST_PUBLIC_BYTES) <
                   AGE_KEY_TEXT_CAPACITY,
               "the longest recipient must fit, with a line end");

static const age_type types[] = {
    {3, "HQC192-X25519", "hqc192-x25519", .public_size = 4546, .ciphertext_size = 9010},
    {5, "HQC256-X448", "hqc256-x448", .public_size = MOST_PUBLIC_BYTES, .ciphertext_size = 14477},
};

const age_type *age_type_of_key(const EVP_PKEY *key)
{
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (EVP_PKEY_is_a(key, types[i].algorithm))
            return &types[i];
    return NULL;
}

const age_type *age_type_of_stanza(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcmp(name, types[i].stanza) == 0)
            return &types[i];
    return NULL;
}

static const age_type *type_of_code(uint8_t code)
{
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (code == types[i].code)
            return &types[i];
    return NULL;
}

static const char *prefix_of(bool is_identity)
{
    return is_identity ? AGE_IDENTITY_PREFIX : AGE_RECIPIENT_PREFIX;
}

size_t age_key_format(char text[AGE_KEY_TEXT_CAPACITY], const EVP_PKEY *key, bool is_identity)
{
    uint8_t data[1 + MOST_PUBLIC_BYTES] = {age_type_of_key(key)->code};
    size_t size = sizeof(data) - 1, length = 0;

    if ((is_identity ? EVP_PKEY_get_raw_private_key(key, data + 1, &size)
                     : EVP_PKEY_get_raw_public_key(key, data + 1, &size)) == 1)
        length = bech32_encode(text, prefix_of(is_identity), data, 1 + size);
    else
        report_error("cannot export the key: %s", report_openssl_reason());
    OPENSSL_cleanse(data, sizeof(data));
    return length;
}

static bool check_encoding(bech32_status status, const char *name, bool is_identity)
{
    static const char *const faults[] = {
        [BECH32_BAD_CHARACTER] = "it has a character that Bech32 lacks, or letters of both cases",
        [BECH32_BAD_CHECKSUM] = "its checksum is wrong",
        [BECH32_BAD_PADDING] = "it does not end on a whole byte",
    };

    if (status == BECH32_OTHER_PREFIX)
        return REPORT_FAILURE("%s does not start with %s1", name, prefix_of(is_identity));
    return status == BECH32_OK ||
           REPORT_FAILURE("%s is damaged or cut short: %s", name, faults[status]);
}

static EVP_PKEY *import(const uint8_t *data, size_t size, const char *name, bool is_identity)
{
    const age_type *type = size > 0 ? type_of_code(data[0]) : NULL;
    EVP_PKEY *key = NULL;

    if (size == 0) {
        report_error("%s holds no key; 'hqctool age' makes one that does", name);
    } else if (type == NULL) {
        report_error("%s is of type %d, which this release does not know", name, data[0]);
    } else if (size - 1 != (is_identity ? SEED_BYTES : type->public_size)) {
        report_error("%s is damaged or cut short: its key is %zu bytes; %s needs %zu", name,
                     size - 1, type->algorithm, is_identity ? SEED_BYTES : type->public_size);
    } else {
        key = (is_identity ? EVP_PKEY_new_raw_private_key_ex : EVP_PKEY_new_raw_public_key_ex)(
            NULL, type->algorithm, MODULE_QUERY, data + 1, size - 1);
        if (key == NULL)
            report_error("%s is no usable key of %s: %s", name, type->algorithm,
                         report_openssl_reason());
    }
    return key;
}

EVP_PKEY *age_key_parse(const char *text, size_t length, bool is_identity, const char *file)
{
    uint8_t *data = OPENSSL_malloc(length + 1);
    EVP_PKEY *key = NULL;
    char name[512];
    size_t size = 0;

    snprintf(name, sizeof(name), "the %s%s%s", is_identity ? "identity" : "recipient",
             file != NULL ? " in " : "", file != NULL ? file : "");
    if (data == NULL)
        report_error("out of memory");
    else if (check_encoding(bech32_decode(data, &size, prefix_of(is_identity), text, length), name,
                            is_identity))
        key = import(data, size, name, is_identity);
    OPENSSL_clear_free(data, length);
    return key;
}
