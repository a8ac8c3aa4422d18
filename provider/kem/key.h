/* A key of any of our algorithms. It starts empty, is filled once, and then never changes. */
#ifndef PROVIDER_KEM_KEY_H
#define PROVIDER_KEM_KEY_H

#include <stdatomic.h>
#include <stdint.h>

#include "kem/hybrid_component.h"

/*
 * Most keys serve one exchange, and libssl keeps them for as long as the connection. So a key
 * holds only ek and its secrets, until a second use makes it worth keeping its expansion too.
 * This part changes while threads share the key, atomically.
 */
typedef struct {
    atomic_uint uses;                         /* counted only until there is an expansion */
    void *memory;                             /* which holds the expansion */
    _Atomic(const hqc_expansion *) expansion; /* NULL until it is complete */
} key_reuse;

/* In the secure heap. It holds no pointer, so it may be copied. */
typedef struct {
    uint8_t seed[HQC_SEED_BYTES]; /* of the whole key, which in a composite is not HQC's */
    hqc_secrets hqc;
} key_secrets;

typedef struct {
    const algorithm *alg;
    char *properties;     /* for fetching the components */
    key_secrets *secrets; /* NULL in a public key */
    hqc_key hqc;          /* its ek is NULL while the key is empty */
    component_key *components[MAX_COMPONENTS];
    uint8_t curve_point[COMPOSITE_MAX_CURVE_BYTES]; /* a composite's, for its combiner */
    key_reuse reuse;
} kem_key;

/* What a key is loaded from. Any one is enough; whatever else is there must agree with it. */
typedef struct {
    byte_span seed, private_key, public_key;
} key_material;

kem_key *key_new(const algorithm *alg);
void key_free(kem_key *key);

/* `selection` has OpenSSL's OSSL_KEYMGMT_SELECT bits. */
kem_key *key_copy(const kem_key *key, int selection);
bool key_is_empty(const kem_key *key);
bool key_has(const kem_key *key, int selection);

/*
 * As key_has, but failing with an error. EVP_PKEY_set_type_by_keymgmt makes a key with a type and
 * no data, for which OpenSSL passes NULL. That fails too, with an error only if `host` is not NULL.
 */
bool key_require(const host_library *host, const kem_key *key, int selection);

/* Randomness that a test supplies in place of a draw. Using it wipes it. */
typedef struct {
    bool is_set;
    uint8_t bytes[KEM_MAX_COINS_BYTES];
} fixed_randomness;

bool key_read_randomness(const algorithm *alg, const OSSL_PARAM params[], const char *name,
                         size_t size, fixed_randomness *out);

/* These leave the key as it was if they fail. A NULL seed is drawn at random. */
bool key_generate(kem_key *key, const uint8_t *seed);
bool key_load(kem_key *key, const key_material *material);

/* Writes alg->sizes.public_key bytes. The key must not be empty. */
bool key_write_public(const kem_key *key, uint8_t *out);

/* Writes alg->private_key_bytes. The key must be private, and not ephemeral. */
void key_write_private(const kem_key *key, uint8_t *out);

/* Whether two keys of one algorithm, neither empty, have the same public half. */
bool key_same_public(const kem_key *a, const kem_key *b);

/*
 * Byte strings have the sizes in key->alg, and are written only on success.
 * NULL coins are drawn at random.
 */
bool key_encapsulate(kem_key *key, uint8_t *ciphertext, uint8_t *secret,
                     const uint8_t *fixed_coins);
bool key_decapsulate(kem_key *key, uint8_t *secret, const uint8_t *ciphertext);

/* Whether its components can be encapsulated to, which a point of small order cannot. */
bool key_check_public(const kem_key *key);

/* Whether a private key opens a fresh ciphertext to its own public half. */
bool key_check_pair(kem_key *key);

#endif
