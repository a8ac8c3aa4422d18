/*
 * The KEM operation. EVP_PKEY_encapsulate arrives at kem_encapsulate, and EVP_PKEY_decapsulate at
 * kem_decapsulate. They check the caller's buffers, and key.c does the rest.
 */
#include "base/wipe.h"
#include "host/errors.h"
#include "host/memory.h"
#include "host/params.h"
#include "kem/key.h"
#include "operations.h"

/* ML-KEM's name, which OpenSSL's headers lack before 3.2. */
#define PARAM_IKME "ikme"

typedef struct {
    const provider_ctx *provider;
    kem_key *key; /* the EVP_PKEY_CTX keeps it alive */
    bool encapsulating;
    fixed_randomness coins;
} kem_ctx;

static void *kem_new(void *context)
{
    const provider_ctx *provider = context;
    kem_ctx *ctx = memory_allocate_zeroed(&provider->host, sizeof *ctx);

    if (ctx != NULL)
        ctx->provider = provider;
    return ctx;
}

static void kem_free(void *context)
{
    kem_ctx *ctx = context;

    if (ctx != NULL)
        memory_free(&ctx->provider->host, ctx, sizeof *ctx);
}

static void *kem_dup(void *context)
{
    const kem_ctx *ctx = context;
    kem_ctx *copy = memory_allocate(&ctx->provider->host, sizeof *copy);

    if (copy != NULL)
        *copy = *ctx;
    wipe_registers(ctx->provider->backend);
    return copy;
}

static const OSSL_PARAM *kem_settable(void *context, void *provider)
{
    static const OSSL_PARAM settable[] = {
        OSSL_PARAM_octet_string(PARAM_IKME, NULL, 0),
        OSSL_PARAM_END,
    };

    (void)context, (void)provider;
    return settable;
}

static const OSSL_PARAM *ephemeral_kem_settable(void *context, void *provider)
{
    static const OSSL_PARAM none[] = {OSSL_PARAM_END};

    (void)context, (void)provider;
    return none;
}

static int kem_set(void *context, const OSSL_PARAM params[])
{
    kem_ctx *ctx = context;

    if (!ctx->encapsulating)
        return true;
    const algorithm *alg = ctx->key->alg;
    return key_read_randomness(alg, params, PARAM_IKME, alg->coins_bytes, &ctx->coins);
}

static int start(kem_ctx *ctx, kem_key *key, int needed, const OSSL_PARAM params[])
{
    if (!key_require(&ctx->provider->host, key, needed))
        return false;
    ctx->key = key;
    ctx->encapsulating = needed == OSSL_KEYMGMT_SELECT_PUBLIC_KEY;
    wipe(&ctx->coins, sizeof ctx->coins);
    return kem_set(ctx, params);
}

static int start_encapsulating(void *context, void *key, const OSSL_PARAM params[])
{
    return start(context, key, OSSL_KEYMGMT_SELECT_PUBLIC_KEY, params);
}

static int start_decapsulating(void *context, void *key, const OSSL_PARAM params[])
{
    return start(context, key, OSSL_KEYMGMT_SELECT_PRIVATE_KEY, params);
}

static bool check_given(const algorithm *alg, const char *what, const void *pointer)
{
    return pointer != NULL || FAIL(alg->host, REASON_MISSING_PARAMETER, "%s is NULL", what);
}

static void report_size(size_t *out, size_t size)
{
    if (out != NULL)
        *out = size;
}

static bool encapsulate_once(kem_ctx *ctx, uint8_t *ciphertext, const size_t *ciphertext_size,
                             uint8_t *secret, const size_t *secret_size)
{
    const algorithm *alg = ctx->key->alg;
    const uint8_t *coins = ctx->coins.is_set ? ctx->coins.bytes : NULL;
    const bool ok =
        check_given(alg, "the ciphertext's length", ciphertext_size) &&
        check_given(alg, "the secret buffer", secret) &&
        check_given(alg, "the secret's length", secret_size) &&
        algorithm_check_capacity(alg, "ciphertext", *ciphertext_size, alg->sizes.ciphertext) &&
        algorithm_check_capacity(alg, "secret", *secret_size, alg->sizes.secret) &&
        key_encapsulate(ctx->key, ciphertext, secret, coins);

    wipe(&ctx->coins, sizeof ctx->coins);
    return ok;
}

/* With no ciphertext buffer, this is a query for the sizes. */
static int kem_encapsulate(void *context, uint8_t *ciphertext, size_t *ciphertext_size,
                           uint8_t *secret, size_t *secret_size)
{
    kem_ctx *ctx = context;
    const algorithm *alg = ctx->key->alg;

    if (ciphertext == NULL && secret_size == NULL &&
        !check_given(alg, "each length", ciphertext_size))
        return false;
    if (ciphertext != NULL &&
        !encapsulate_once(ctx, ciphertext, ciphertext_size, secret, secret_size))
        return false;
    report_size(ciphertext_size, alg->sizes.ciphertext);
    report_size(secret_size, alg->sizes.secret);
    return true;
}

/* With no secret buffer, this is a query. As for ML-KEM, a buffer with no length is trusted. */
static int kem_decapsulate(void *context, uint8_t *secret, size_t *secret_size,
                           const uint8_t *ciphertext, size_t ciphertext_size)
{
    const kem_ctx *ctx = context;
    const algorithm *alg = ctx->key->alg;
    bool ok;

    if (secret == NULL)
        ok = check_given(alg, "the secret's length", secret_size);
    else
        ok = algorithm_check_length(alg, "ciphertext", ciphertext_size, alg->sizes.ciphertext) &&
             check_given(alg, "the ciphertext", ciphertext) &&
             (secret_size == NULL ||
              algorithm_check_capacity(alg, "secret", *secret_size, alg->sizes.secret)) &&
             key_decapsulate(ctx->key, secret, ciphertext);
    if (ok)
        report_size(secret_size, alg->sizes.secret);
    return ok;
}

#define KEM_FUNCTIONS(settable)                                                                  \
    {                                                                                            \
        DISPATCH(KEM_NEWCTX, kem_newctx, kem_new), DISPATCH(KEM_FREECTX, kem_freectx, kem_free), \
            DISPATCH(KEM_DUPCTX, kem_dupctx, kem_dup),                                           \
            DISPATCH(KEM_SETTABLE_CTX_PARAMS, kem_settable_ctx_params, settable),                \
            DISPATCH(KEM_SET_CTX_PARAMS, kem_set_ctx_params, kem_set),                           \
            DISPATCH(KEM_ENCAPSULATE_INIT, kem_encapsulate_init, start_encapsulating),           \
            DISPATCH(KEM_ENCAPSULATE, kem_encapsulate, kem_encapsulate),                         \
            DISPATCH(KEM_DECAPSULATE_INIT, kem_decapsulate_init, start_decapsulating),           \
            DISPATCH(KEM_DECAPSULATE, kem_decapsulate, kem_decapsulate), DISPATCH_END,           \
    }

const OSSL_DISPATCH kem_functions[] = KEM_FUNCTIONS(kem_settable);
const OSSL_DISPATCH kem_ephemeral_functions[] = KEM_FUNCTIONS(ephemeral_kem_settable);
