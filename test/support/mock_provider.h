/* Providers of X25519 and ML-KEM-768 that compute nothing, and sign their public keys. */
#ifndef TEST_MOCK_PROVIDER_H
#define TEST_MOCK_PROVIDER_H

#include "evp_harness.h"

#include <openssl/core_dispatch.h>

/* Set the first four members, and then load it. */
typedef struct {
    char name[16]; /* each of its public keys starts with this */
    char properties[128];
    bool only_manages_keys;
    enum {
        SHORT_NOTHING,
        SHORT_PUBLIC_KEY,
        SHORT_CIPHERTEXT,
        SHORT_SECRET
    } shortened; /* by a byte */

    int open_queries, live_keys;
    OSSL_ALGORITHM offers[OSSL_OP_KEM + 1][3];
} mock_provider;

/* The mock must outlive the library context. */
OSSL_PROVIDER *mock_provider_load(OSSL_LIB_CTX *ctx, mock_provider *mock);

#endif
