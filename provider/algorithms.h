/*
 * The KEMs on offer. Each is a row of one model: an ordered list of parts, of which exactly one is
 * HQC, and a combiner. Public keys and ciphertexts are the parts', joined in that order.
 */
#ifndef PROVIDER_ALGORITHMS_H
#define PROVIDER_ALGORITHMS_H

#include <stdbool.h>
#include <stddef.h>

#include "host/oid.h"
#include "hqc/hqc.h"

/* A UUID arc, which needs no registration: NIST has assigned HQC no OIDs. */
#define OID_ARC "2.25.6283213052233010503376171837110850950"

/* clang-format off */
#define PART_OF_PARAMETER_SET(index, ...) PART_##index,
typedef enum {
    PART_NONE, /* ends a list that is not full */
    HQC_FOR_EACH_PARAMETER_SET(PART_OF_PARAMETER_SET)
    /* The components, which are OpenSSL's: see kem/hybrid_component.h. */
    PART_X25519, PART_X448, PART_P256, PART_P384, PART_P521,
    PART_MLKEM512, PART_MLKEM768, PART_MLKEM1024,
    PART_COUNT,
} kem_part;
/* clang-format on */

enum {
    MAX_PARTS = 3,
    MAX_COMPONENTS = MAX_PARTS - 1,
};

/* How the parts' secrets become one. kem/combiner.h has the equations. */
typedef enum {
    COMBINER_CONCATENATION,
    COMBINER_C2PRI, /* for HQC and then X25519 or X448 */
} kem_combiner;

typedef struct {
    const char *name, *alias;
    const char *oid;   /* NULL if its keys are ephemeral, and so have no files */
    const char *group; /* NULL unless it is a TLS group */
    unsigned code_point;
    kem_part parts[MAX_PARTS];
    kem_combiner combiner;
} algorithm_row;

/*
 * Every table of algorithms is made from these lists. A row is an identifier and the members of an
 * algorithm_row. The 2025 rows take their group names and code points from oqs-provider. Those
 * must not become algorithm names: OpenSSL would merge our algorithms with that provider's.
 */
/* clang-format off */
#define FOR_EACH_PLAIN_ALGORITHM(X)                                               \
    X(hqc128, .name = "HQC-128", .group = "HQC128", .code_point = 0xFEC1,         \
      .parts = {PART_HQC_128}, .oid = OID_ARC ".1.1", .alias = "HQC-128-5.1")     \
    X(hqc192, .name = "HQC-192", .group = "HQC192", .code_point = 0xFEC2,         \
      .parts = {PART_HQC_192}, .oid = OID_ARC ".1.3", .alias = "HQC-192-5.1")     \
    X(hqc256, .name = "HQC-256", .group = "HQC256", .code_point = 0xFEC3,         \
      .parts = {PART_HQC_256}, .oid = OID_ARC ".1.5", .alias = "HQC-256-5.1")     \
    X(hqc128_2025, .name = "HQC-128-2025", .group = "hqc1", .code_point = 0xFE33, \
      .parts = {PART_HQC_128_2025}, .oid = OID_ARC ".2.1")                        \
    X(hqc192_2025, .name = "HQC-192-2025", .group = "hqc3", .code_point = 0xFE36, \
      .parts = {PART_HQC_192_2025}, .oid = OID_ARC ".2.3")                        \
    X(hqc256_2025, .name = "HQC-256-2025", .group = "hqc5", .code_point = 0xFE39, \
      .parts = {PART_HQC_256_2025}, .oid = OID_ARC ".2.5")

#define FOR_EACH_COMPOSITE(X)                                             \
    X(hqc192_x25519, .name = "HQC192-X25519", .oid = OID_ARC ".3.3",      \
      .parts = {PART_HQC_192, PART_X25519}, .combiner = COMBINER_C2PRI)   \
    X(hqc256_x448, .name = "HQC256-X448", .oid = OID_ARC ".3.5",          \
      .parts = {PART_HQC_256, PART_X448}, .combiner = COMBINER_C2PRI)

#define FOR_EACH_TLS_HYBRID(X)                                                               \
    X(x25519hqc128, .name = "X25519HQC128", .group = "X25519HQC128",                         \
      .code_point = 0xFEC4, .parts = {PART_X25519, PART_HQC_128})                            \
    X(secp256r1hqc128, .name = "SecP256r1HQC128", .group = "SecP256r1HQC128",                \
      .code_point = 0xFEC5, .parts = {PART_P256, PART_HQC_128})                              \
    X(x25519hqc192, .name = "X25519HQC192", .group = "X25519HQC192",                         \
      .code_point = 0xFEC6, .parts = {PART_X25519, PART_HQC_192})                            \
    X(x448hqc192, .name = "X448HQC192", .group = "X448HQC192",                               \
      .code_point = 0xFEC7, .parts = {PART_X448, PART_HQC_192})                              \
    X(secp384r1hqc192, .name = "SecP384r1HQC192", .group = "SecP384r1HQC192",                \
      .code_point = 0xFEC8, .parts = {PART_P384, PART_HQC_192})                              \
    X(secp521r1hqc256, .name = "SecP521r1HQC256", .group = "SecP521r1HQC256",                \
      .code_point = 0xFEC9, .parts = {PART_P521, PART_HQC_256})                              \
    X(x25519mlkem768hqc192, .name = "X25519MLKEM768HQC192", .group = "X25519MLKEM768HQC192", \
      .code_point = 0xFECA, .parts = {PART_MLKEM768, PART_X25519, PART_HQC_192})             \
    X(x448hqc256, .name = "X448HQC256", .group = "X448HQC256",                               \
      .code_point = 0xFECB, .parts = {PART_X448, PART_HQC_256})                              \
    X(secp256r1hqc128_2025, .name = "SecP256r1HQC128-2025", .group = "p256_hqc1",            \
      .code_point = 0xFE34, .parts = {PART_P256, PART_HQC_128_2025})                         \
    X(x25519hqc128_2025, .name = "X25519HQC128-2025", .group = "x25519_hqc1",                \
      .code_point = 0xFE35, .parts = {PART_X25519, PART_HQC_128_2025})                       \
    X(secp384r1hqc192_2025, .name = "SecP384r1HQC192-2025", .group = "p384_hqc3",            \
      .code_point = 0xFE37, .parts = {PART_P384, PART_HQC_192_2025})                         \
    X(x448hqc192_2025, .name = "X448HQC192-2025", .group = "x448_hqc3",                      \
      .code_point = 0xFE38, .parts = {PART_X448, PART_HQC_192_2025})                         \
    X(secp521r1hqc256_2025, .name = "SecP521r1HQC256-2025", .group = "p521_hqc5",            \
      .code_point = 0xFE3A, .parts = {PART_P521, PART_HQC_256_2025})

/* These rows are empty, unless the config key beside each defines it. */
#define FOR_EACH_DEFINED_GROUP(X)                                                        \
    X(group1, "group.1") X(group2, "group.2") X(group3, "group.3") X(group4, "group.4") \
    X(group5, "group.5") X(group6, "group.6") X(group7, "group.7") X(group8, "group.8")

/* Those with OIDs and key files come first. */
#define FOR_EACH_STORABLE_ALGORITHM(X) FOR_EACH_PLAIN_ALGORITHM(X) FOR_EACH_COMPOSITE(X)
#define FOR_EACH_BUILT_IN_ALGORITHM(X) FOR_EACH_STORABLE_ALGORITHM(X) FOR_EACH_TLS_HYBRID(X)
#define FOR_EACH_ALGORITHM(X) FOR_EACH_BUILT_IN_ALGORITHM(X) FOR_EACH_DEFINED_GROUP(X)

#define ALGORITHM_INDEX(id, ...) ALGORITHM_##id,
#define STORABLE_INDEX(id, ...) STORABLE_##id,
#define DEFINED_INDEX(id, ...) DEFINED_##id,
enum { FOR_EACH_ALGORITHM(ALGORITHM_INDEX) ALGORITHM_COUNT };
enum { FOR_EACH_STORABLE_ALGORITHM(STORABLE_INDEX) STORABLE_COUNT };
enum { FOR_EACH_DEFINED_GROUP(DEFINED_INDEX) DEFINED_GROUP_COUNT };
enum { FIRST_DEFINED_GROUP = ALGORITHM_COUNT - DEFINED_GROUP_COUNT };
/* clang-format on */

typedef struct provider_ctx provider_ctx;
typedef struct component_type component_type;
typedef struct algorithm algorithm;

typedef struct {
    size_t public_key, ciphertext, secret;
} kem_sizes;

/* A part that is not HQC, in its place in a hybrid. */
typedef struct {
    const algorithm *alg;
    const component_type *type;
    kem_sizes offset; /* where its share of each string starts */
} hybrid_component;

/* A row, bound to one loaded provider and its config. */
struct algorithm {
    const provider_ctx *provider;
    const host_library *host; /* the provider's */
    const char *name, *alias; /* an empty row has no name */
    const char *group;        /* NULL unless it is a TLS group */
    unsigned default_code_point;
    bool group_is_displaced; /* by a defined group with its group name or its code point */
    bool is_displaced;       /* by a defined group with its name */

    const hqc_params *params;
    const hqc_scheme *scheme;
    kem_sizes hqc_offset;
    hybrid_component components[MAX_COMPONENTS];
    size_t component_count;
    kem_combiner combiner;

    kem_sizes sizes;
    size_t private_key_bytes; /* of `priv` */
    size_t coins_bytes;       /* that an encapsulation draws, or takes as `ikme` */

    const char *own_oid;         /* NULL if its keys are ephemeral */
    char oid[OID_TEXT_CAPACITY]; /* for writing */
    encoded_oid encoded_oids[2]; /* those two */
    bool needs_oid_name; /* whether the host had own_oid before this load, under a name not yet
                            asked for */
    char names[256];     /* joined by colons */
    char description[64];
};

/* Fills in the provider's built-in algorithms, for its back end. */
bool algorithms_bind(provider_ctx *provider);

/* The row's texts must outlive the algorithm. */
void algorithm_bind(const provider_ctx *provider, algorithm *alg, const algorithm_row *row);

/* An ephemeral key serves one TLS handshake. Its private half never enters or leaves. */
static inline bool algorithm_is_ephemeral(const algorithm *alg)
{
    return alg->own_oid == NULL;
}

/* A composite is a hybrid whose whole private key comes from one seed, so that it can be stored. */
static inline bool algorithm_is_composite(const algorithm *alg)
{
    return alg->combiner == COMBINER_C2PRI;
}

/* Whether this load lists it. This fetches nothing, so it is safe during the load. */
bool algorithm_is_offered(const algorithm *alg);

/* Whether the config leaves it a TLS group, even if this load or this OpenSSL cannot offer it. */
bool algorithm_is_group(const algorithm *alg);

void algorithm_add_name(algorithm *alg, const char *name);

/* Files open under our own OID as well as a configured one. */
bool algorithm_reads_oid(const algorithm *alg, const char *oid);

/* Fails with "ciphertext is 4432 bytes; HQC-128 needs 4433". */
bool algorithm_check_length(const algorithm *alg, const char *what, size_t length, size_t needed);

/* Fails with "secret buffer is 31 bytes; HQC-128 needs 32". */
bool algorithm_check_capacity(const algorithm *alg, const char *what, size_t capacity,
                              size_t needed);

#endif
