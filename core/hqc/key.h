/* The insides of an expanded key. */
#ifndef HQC_KEY_H
#define HQC_KEY_H

#include "hqc/hash.h"

typedef struct {
    uint8_t seed[HQC_SEED_BYTES];
    uint8_t seed_dk[HQC_SEED_BYTES];
    uint8_t sigma[HQC_MAX_MESSAGE_BYTES];
} hqc_key_secrets;

/* The pointers lead into the memory that follows the structure. */
struct hqc_key {
    const hqc_scheme *scheme;
    uint8_t *ek;
    uint8_t *h, *s, *y; /* prepared for products; y is NULL in a public key */
    uint8_t ek_hash[HQC_HASH_BYTES];
    hqc_key_secrets secrets;
};

#endif
