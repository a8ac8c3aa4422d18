/*
 * A part of a hybrid that is not HQC: a curve or a KEM from the caller's other providers.
 * A curve becomes a KEM in TLS's way: its ciphertext is a fresh public key.
 */
#ifndef PROVIDER_KEM_HYBRID_COMPONENT_H
#define PROVIDER_KEM_HYBRID_COMPONENT_H

#include <stdint.h>

#include "algorithms.h"

enum {
    COMPONENT_MAX_SHARE_BYTES = 1568, /* ML-KEM-1024's */
    COMPONENT_MAX_SECRET_BYTES = 66,  /* P-521's */
    COMPOSITE_MAX_CURVE_BYTES = 56,   /* of X448's keys */
    KEM_MAX_SECRET_BYTES = MAX_COMPONENTS * COMPONENT_MAX_SECRET_BYTES + HQC_SHARED_SECRET_BYTES,
    KEM_MAX_COINS_BYTES = HQC_MAX_COINS_BYTES + COMPOSITE_MAX_CURVE_BYTES,
};

struct component_type {
    const char *name;
    const char *key_type,
        *operation;    /* the names of its key manager, and its key exchange or KEM */
    const char *curve; /* for key type EC */
    kem_sizes sizes;
    bool is_kem;
    unsigned since_minor; /* the first OpenSSL 3.x that has it */
};

/* NULL for a part that is HQC. */
const component_type *component_type_of(kem_part part);

/* Whether this OpenSSL has it. This fetches nothing, so it is safe during a load. */
bool hybrid_component_exists(const hybrid_component *part);

/* Whether an active provider has it now. */
bool hybrid_component_available(const hybrid_component *part);

/* A key in the provider that made it, which it keeps in memory. It never changes. */
typedef struct component_key component_key;

/*
 * Byte strings are the component's own, not the whole hybrid's. `properties` picks among providers,
 * and may be NULL. `scalar` is a private key of X25519 or X448; if it is NULL, the component's
 * provider makes the key.
 */
component_key *hybrid_component_generate(const hybrid_component *part, const char *properties,
                                         const uint8_t *scalar);
component_key *hybrid_component_load_public(const hybrid_component *part, const char *properties,
                                            const uint8_t *share);

/* Returns the same key, which is then freed once more. */
component_key *hybrid_component_share(component_key *key);
void hybrid_component_free(component_key *key);

bool hybrid_component_write_public(const component_key *key, uint8_t *share);
bool hybrid_component_encapsulate(const component_key *key, const char *properties,
                                  uint8_t *ciphertext, uint8_t *secret, const uint8_t *scalar);
bool hybrid_component_decapsulate(const component_key *key, const char *properties, uint8_t *secret,
                                  const uint8_t *ciphertext);

#endif
