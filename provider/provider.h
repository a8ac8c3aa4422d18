/* One loaded instance of the provider. It is fixed once loaded, so threads share it freely. */
#ifndef PROVIDER_PROVIDER_H
#define PROVIDER_PROVIDER_H

#include <openssl/core_dispatch.h>

#include "algorithms.h"
#include "base/backend.h"
#include "spares.h"

/* An entry of a dispatch table: DISPATCH(KEM_NEWCTX, kem_new). */
#define DISPATCH(id, function)                     \
    {                                              \
        OSSL_FUNC_##id, (void (*)(void))(function) \
    }
#define DISPATCH_END \
    {                \
        0, NULL      \
    }

/* The host's own entry points, which are right even if it has another copy of libcrypto. */
typedef struct {
    const OSSL_CORE_HANDLE *handle;
    OSSL_FUNC_core_get_params_fn *get_params;
    OSSL_FUNC_core_obj_create_fn *obj_create;
    OSSL_FUNC_core_new_error_fn *new_error;
    OSSL_FUNC_core_set_error_debug_fn *set_error_debug;
    OSSL_FUNC_core_vset_error_fn *vset_error;
    OSSL_FUNC_core_set_error_mark_fn *set_error_mark;
    OSSL_FUNC_core_pop_error_to_mark_fn *pop_error_to_mark;
} host_calls;

/* What the privateKey of a PKCS#8 file holds, as written. */
typedef enum {
    FORMAT_SEED_ONLY,   /* [0] seed */
    FORMAT_BARE_OCTETS, /* OCTET STRING seed */
    FORMAT_OQS_KEYPAIR, /* OCTET STRING dk ‖ ek, for keys whose dk is not the seed */
} private_format;

enum {
    ENCODERS_PER_ALGORITHM = 7,
    DECODERS_PER_ALGORITHM = 2,
};

/* What OpenSSL is offered. Names depend on the config, so these are built at load. */
typedef struct {
    OSSL_ALGORITHM key_managers[ALGORITHM_COUNT + 1];
    OSSL_ALGORITHM kems[ALGORITHM_COUNT + 1];
    OSSL_ALGORITHM encoders[HQC_PARAMETER_SETS * ENCODERS_PER_ALGORITHM + 1];
    OSSL_ALGORITHM decoders[HQC_PARAMETER_SETS * DECODERS_PER_ALGORITHM + 1];
} catalogue;

struct provider_ctx {
    host_calls host;
    OSSL_LIB_CTX *libctx; /* a child of the caller's */
    backend backend;
    void *scheme_memory;
    spares *spares; /* the one thing that changes, atomically */
    algorithm algorithms[ALGORITHM_COUNT];
    private_format output_format;
    catalogue catalogue;
    char build_info[128];
    char config_keys[768];
};

#endif
