/*
 * The provider's section of the OpenSSL config. From OpenSSL 3.5 a program can add to it after the
 * load, as `-provparam` does, so each key is checked at the load and read again at each use.
 */
#ifndef PROVIDER_CONFIG_H
#define PROVIDER_CONFIG_H

#include "provider.h"

/* What the privateKey of a PKCS#8 file holds, as written. */
typedef enum {
    FORMAT_SEED_ONLY,   /* [0] seed */
    FORMAT_BARE_OCTETS, /* OCTET STRING seed */
    FORMAT_OQS_KEYPAIR, /* OCTET STRING dk ‖ ek, for keys whose dk is not the seed */
} private_format;

/* Checks every key, lists them in config_keys and gives the algorithms their OIDs. */
bool config_load(provider_ctx *provider);

/* group.1 to group.8, and then `revisions`. */
extern const char *const config_fixed_keys[FIXED_KEY_COUNT];

/* The part of config_load that reads those: it leaves out, displaces and adds algorithms. */
bool config_choose_algorithms(provider_ctx *provider);

/* Fails if one of them has been set since the load, rather than ignore it. */
bool config_check_algorithms_unchanged(const provider_ctx *provider);

bool config_output_format(const provider_ctx *provider, private_format *format);

/* One for each of the provider's algorithms: zero if it is no TLS group. */
bool config_code_points(const provider_ctx *provider, unsigned code_points[ALGORITHM_COUNT]);

/* An OID is one of its algorithm's names, which OpenSSL keeps, so it is fixed after the load. */
bool config_check_oid_unchanged(const algorithm *alg);

#endif
