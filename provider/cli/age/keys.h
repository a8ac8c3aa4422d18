/* Composite keys as age's recipients and identities, and file keys wrapped to them. */
#ifndef CLI_AGE_KEYS_H
#define CLI_AGE_KEYS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <openssl/evp.h>

#define AGE_RECIPIENT_PREFIX "age1hqc"
#define AGE_IDENTITY_PREFIX "AGE-PLUGIN-HQC-"

enum {
    AGE_FILE_KEY_BYTES = 16,
    AGE_SEALED_BYTES = AGE_FILE_KEY_BYTES + 16, /* with Poly1305's tag */
    AGE_KEY_TEXT_CAPACITY = 12 << 10
};

typedef struct {
    uint8_t code; /* the first byte of a recipient or an identity */
    const char *algorithm, *stanza;
    size_t public_size, ciphertext_size;
} age_type;

/* These give NULL for any other key or stanza. */
const age_type *age_type_of_key(const EVP_PKEY *key);
const age_type *age_type_of_stanza(const char *name);

/* The calls below report a failure. */

/* The key must have a type. Returns the length, or 0, and adds no zero byte. */
size_t age_key_format(char text[AGE_KEY_TEXT_CAPACITY], const EVP_PKEY *key, bool is_identity);

/* `file` is where the text was found, or NULL. Messages repeat nothing of the text. */
EVP_PKEY *age_key_parse(const char *text, size_t length, bool is_identity, const char *file);

/* A stanza's body has its type's ciphertext_size + AGE_SEALED_BYTES. */
bool age_wrap(uint8_t *body, EVP_PKEY *key, const uint8_t file_key[AGE_FILE_KEY_BYTES]);

typedef enum {
    AGE_UNWRAPPED,
    AGE_OTHER_KEY, /* or an altered body, which looks the same; this is not reported */
    AGE_FAILED
} age_outcome;

age_outcome age_unwrap(uint8_t file_key[AGE_FILE_KEY_BYTES], EVP_PKEY *key, const uint8_t *body);

#endif
