/* One loaded instance of the provider. Threads share it: only its caches change once loaded. */
#ifndef PROVIDER_PROVIDER_H
#define PROVIDER_PROVIDER_H

#include "algorithms.h"
#include "base/backend.h"
#include "host/host.h"
#include "host/threads.h"

/*
 * An entry of a dispatch table: DISPATCH(KEM_NEWCTX, kem_newctx, kem_new). It does not compile
 * unless the function has the type that OpenSSL declares, here OSSL_FUNC_kem_newctx_fn.
 */
#define DISPATCH(id, name, function)                                                   \
    {                                                                                  \
        OSSL_FUNC_##id, (void (*)(void)) _Generic(&(function), OSSL_FUNC_##name##_fn * \
                                                  : (function))                        \
    }
#define DISPATCH_END \
    {                \
        0, NULL      \
    }

/* Where the caller names no structure, OpenSSL tries the encoders from last to first. */
enum {
    ENCODE_ENCRYPTED_DER,
    ENCODE_ENCRYPTED_PEM,
    ENCODE_PRIVATE_DER,
    ENCODE_PRIVATE_PEM,
    ENCODE_PUBLIC_DER,
    ENCODE_PUBLIC_PEM,
    ENCODE_TEXT,
    ENCODERS_PER_ALGORITHM,
};

enum {
    DECODE_PRIVATE,
    DECODE_PUBLIC,
    DECODERS_PER_ALGORITHM,
};

/* What OpenSSL is offered. Names depend on the config, so these are built at load. */
typedef struct {
    OSSL_ALGORITHM key_managers[ALGORITHM_COUNT + 1];
    OSSL_ALGORITHM kems[ALGORITHM_COUNT + 1];
    OSSL_ALGORITHM encoders[ALGORITHM_COUNT * ENCODERS_PER_ALGORITHM + 1];
    OSSL_ALGORITHM decoders[STORABLE_COUNT * DECODERS_PER_ALGORITHM + 1];
} operation_lists;

enum {
    GROUP_NAME_CAPACITY = 64, /* libssl's, in a list of groups */
    FIXED_KEY_COUNT = DEFINED_GROUP_COUNT + 1,
};

typedef struct {
    char group[GROUP_NAME_CAPACITY], algorithm[GROUP_NAME_CAPACITY];
} group_names;

typedef struct scratch_cache scratch_cache;

struct provider_ctx {
    host_library host;
    backend backend;
    void *scheme_memory;
    const hqc_scheme *schemes[HQC_PARAMETER_SETS];
    scratch_cache *scratch;
    algorithm *algorithms; /* ALGORITHM_COUNT of them */
    /*
     * OpenSSL passes keys between two loads in one library context by exporting them, which would
     * lose an ephemeral key's private half. So only the first load offers those algorithms.
     */
    bool offers_ephemeral;
    bool offers_parameter_set[HQC_PARAMETER_SETS]; /* as `revisions` says */
    group_names defined_names[DEFINED_GROUP_COUNT];
    char *fixed_values[FIXED_KEY_COUNT]; /* of config_fixed_keys, at the load */
    mutex naming;                        /* see add_foreign_names in operations.c */
    operation_lists operations;
    char build_info[128];
    char config_keys[1024];
};

#endif
