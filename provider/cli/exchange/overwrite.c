/*
 * What an output must not replace. A name cannot show that, since a key may come through a pipe,
 * or be no input at all, so the file's contents are read. Old ciphertexts and secrets are random
 * bytes, and each sign of a key below matches fewer than one in ten million of them.
 */
#include <ctype.h>
#include <string.h>
#include <unistd.h>

#include <openssl/asn1.h>
#include <openssl/conf.h>
#include <openssl/err.h>

#include "base/compiler.h"
#include "exchange.h"
#include "module.h"
#include "report.h"

enum {
    SEED_BYTES = 32,
    LEAST_KEY_BYTES = 44 /* in any container: X25519's public key, in DER */
};

/* Whether it has a word of one of the formats that keep keys as text. */
static bool is_key_text(const input *text)
{
    /* clang-format off */
    static const char *const words[] = {
        "-----BEGIN", "-----END", "BEGIN SSH2",                     /* PEM, OpenPGP, SSH */
        "Private-Key:", "Public-Key:", "private-key",               /* openssl -text, GnuPG */
        "AGE-SECRET-KEY-", "AGE-PLUGIN-", "age-plugin-hqc-1", "age1hqc1", "AGE1HQC1",
        "ssh-rsa", "ssh-dss", "ssh-ed25519", "ecdsa-sha2-", "PuTTY-User-Key",
        "\"kty\":", "\"kty\" :",                                    /* JSON Web Key */
    };
    /* clang-format on */
    const char *start = (const char *)text->data;

    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strstr(start, words[i]) != NULL)
            return true;
    for (const char *at = start; (at = strstr(at, "age1")) != NULL; at++)
        if (strspn(at, "abcdefghijklmnopqrstuvwxyz0123456789") > 60) /* any other recipient */
            return true;
    return false;
}

/* Keys, certificates and bundles, of any algorithm, are SEQUENCEs of a few types of element. */
static bool is_key_der(const input *file)
{
    const uint8_t *end = file->data;
    ASN1_SEQUENCE_ANY *elements = d2i_ASN1_SEQUENCE_ANY(NULL, &end, (long)file->size);
    const int count = sk_ASN1_TYPE_num(elements);
    const int first = count >= 2 ? ASN1_TYPE_get(sk_ASN1_TYPE_value(elements, 0)) : 0;
    const int second = count >= 2 ? ASN1_TYPE_get(sk_ASN1_TYPE_value(elements, 1)) : 0;
    const int type =
        first == V_ASN1_OBJECT ? OBJ_obj2nid(sk_ASN1_TYPE_value(elements, 0)->value.object) : 0;

    sk_ASN1_TYPE_pop_free(elements, ASN1_TYPE_free);
    if (end - file->data < LEAST_KEY_BYTES)
        return false;
    if (first == V_ASN1_OBJECT)
        return type == NID_pkcs7_signed; /* as in a .p7b file of certificates */
    return (first == V_ASN1_INTEGER || first == V_ASN1_SEQUENCE) &&
           (second == V_ASN1_INTEGER || second == V_ASN1_SEQUENCE || second == V_ASN1_BIT_STRING ||
            second == V_ASN1_OCTET_STRING);
}

/* Java's key stores, and OpenPGP's key packets of version 4, whose short headers prove little. */
static bool is_key_store(const input *file)
{
    static const uint8_t packet_tags[] = {0x94, 0x95, 0x98, 0x99, 0xc5, 0xc6};
    const uint8_t *start = file->data;

    if (file->size < LEAST_KEY_BYTES || ciphertext_algorithm(file->size) != NULL)
        return false;
    if (memcmp(start, "\xfe\xed\xfe\xed", 4) == 0 || memcmp(start, "\xce\xce\xce\xce", 4) == 0)
        return true;
    return memchr(packet_tags, start[0], sizeof(packet_tags)) != NULL &&
           (start[2] == 4 || start[3] == 4);
}

/* A raw seed looks like any secret, so only that of the key in use can be recognised. */
static bool is_seed_of(const input *file, const EVP_PKEY *key)
{
    EVP_PKEY *other = EVP_PKEY_new_raw_private_key_ex(NULL, EVP_PKEY_get0_type_name(key),
                                                      MODULE_QUERY, file->data, file->size);
    const bool same = other != NULL && EVP_PKEY_eq(key, other) == 1;

    EVP_PKEY_free(other);
    return same;
}

static bool is_key_binary(const input *file, const EVP_PKEY *key)
{
    if (file->size == SEED_BYTES)
        return is_seed_of(file, key);
    return is_key_der(file) || is_key_store(file) || raw_key_has_size(file->size);
}

/* The same, saved as hex or as base64. This changes the text. */
static bool is_key_encoded(input *text, const EVP_PKEY *key)
{
    input bytes = {.data = OPENSSL_zalloc(text->size + 1)};
    char *digits = (char *)text->data;
    size_t count = 0;

    if (bytes.data == NULL)
        return true;
    for (size_t i = 0; i < text->size; i++)
        if (!isspace(text->data[i]) && digits[i] != ':')
            digits[count++] = digits[i];
    digits[count] = '\0';
    if (OPENSSL_hexstr2buf_ex(bytes.data, count, &bytes.size, digits, '\0') != 1 &&
        EVP_DecodeBlock(bytes.data, text->data, (int)count) > 0)
        bytes.size = strcspn(digits, "=") * 3 / 4;

    const bool is_key = is_key_binary(&bytes, key);
    OPENSSL_clear_free(bytes.data, text->size + 1);
    return is_key;
}

static bool holds_key(const input *file, const EVP_PKEY *key)
{
    input text;

    /* An old secret is too short for any text, and must not be searched in variable time. */
    if (file->size <= SEED_BYTES)
        return is_seed_of(file, key);

    const bool is_key = !input_copy_ascii(&text, file) || is_key_text(&text) ||
                        is_key_binary(file, key) || is_key_encoded(&text, key);
    input_free(&text);
    return is_key;
}

static bool has_bytes(const input *file, const void *data, size_t size)
{
    return file->size == size && CRYPTO_memcmp(file->data, data, size) == 0;
}

/* A passphrase is the first line of its file. */
static bool has_passphrase(const input *file, const key_file *key)
{
    const size_t length = strlen(key->passphrase);

    return key->has_passphrase && length > 0 && file->size >= length &&
           CRYPTO_memcmp(file->data, key->passphrase, length) == 0 &&
           (file->data[length] == '\n' || file->data[length] == '\0');
}

static bool is_active_config(const char *path)
{
    char *active = CONF_get1_default_config_file();
    const file_id file = file_identify(path, STDOUT_FILENO), config = file_identify(active, -1);

    OPENSSL_free(active);
    return file_is_stored(&file) && file_is_same(&file, &config);
}

/* Why the old contents must stay, or NULL. */
static const char *reason_to_keep(const input *old, const output *result, const key_file *key,
                                  const input *ciphertext)
{
    if (has_bytes(old, key->contents.data, key->contents.size))
        return "holds the key that -inkey gave";
    if (ciphertext != NULL && has_bytes(old, ciphertext->data, ciphertext->size))
        return "holds the ciphertext that -in gave";
    if (has_passphrase(old, key))
        return "holds the key's passphrase";
    /* A key loses nothing by being written again. */
    if (result->is_key && has_bytes(old, result->data, result->size))
        return NULL;
    return holds_key(old, key->key) ? "holds a key or a certificate" : NULL;
}

static const char *name_of(const char *path)
{
    return file_is_standard(path) ? "standard output" : path;
}

void overwrite_refuse_file(const command_syntax *usage, const char *option, const char *path,
                           const char *other_option, file_id other)
{
    const file_id file = file_identify(path, STDOUT_FILENO);

    if (file_is_stored(&file) && file_is_same(&file, &other))
        options_refuse(usage, "-%s would overwrite %s, the file of -%s", option, name_of(path),
                       other_option);
}

void overwrite_refuse_key_files(const command_syntax *usage, const char *option, const char *path,
                                const key_source *key)
{
    overwrite_refuse_file(usage, option, path, "inkey", file_identify(key->path, STDIN_FILENO));
    overwrite_refuse_file(usage, option, path, "passin", passphrase_file(key->passin));
}

bool overwrite_check(const output *result, const key_file *key, const input *ciphertext)
{
    const char *name = name_of(result->path);
    const char *reason = NULL;
    input old;

    if (is_active_config(result->path))
        return REPORT_FAILURE("will not replace %s, which is OpenSSL's active config", name);
    if (!input_read_replaced(&old, result->path))
        reason = "may hold a key";
    else if (old.size > 0)
        reason = reason_to_keep(&old, result, key, ciphertext);
    input_free(&old);
    ERR_clear_error();
    return reason == NULL ||
           REPORT_FAILURE("will not replace %s, which %s; name another file, or remove it first",
                          name, reason);
}
