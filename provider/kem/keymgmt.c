/* The key manager: what OpenSSL asks of a key, and a dispatch table for each algorithm. */
#include <string.h>

#include "base/wipe.h"
#include "config.h"
#include "host/errors.h"
#include "host/memory.h"
#include "host/params.h"
#include "kem/key.h"
#include "operations.h"

/* ML-KEM's names, which OpenSSL's headers lack before 3.5 and 3.6. */
#define PARAM_SEED "seed"
#define PARAM_SECURITY_CATEGORY "security-category"
#define PARAM_CMS_RECIPIENT_TYPE "ri-type"
#define PARAM_CMS_KDF "kemri-kdf-alg"

static void keymgmt_free(void *key)
{
    key_free(key);
}

static void *keymgmt_dup(const void *key, int selection)
{
    return key != NULL ? key_copy(key, selection) : NULL;
}

/* Takes the key that a decoder offers, which then no longer frees it. */
static void *keymgmt_load(const void *reference, size_t size)
{
    kem_key **offered = (kem_key **)reference;

    if (size != sizeof(kem_key *))
        return NULL;
    kem_key *key = *offered;
    *offered = NULL;
    return key;
}

static int keymgmt_has(const void *key, int selection)
{
    return key != NULL && key_has(key, selection);
}

/* A private key fixes its public key, so comparing those serves every selection. */
static int keymgmt_match(const void *first, const void *second, int selection)
{
    const kem_key *a = first;
    const kem_key *b = second;

    if (a == NULL || b == NULL || a->alg != b->alg)
        return false;
    if (!(selection & OSSL_KEYMGMT_SELECT_KEYPAIR))
        return true;
    if (key_is_empty(a) || key_is_empty(b))
        return key_is_empty(a) && key_is_empty(b);
    return key_same_public(a, b);
}

/* Loading has checked each half's form, so what is left is to try the key. */
static int keymgmt_validate(const void *key, int selection, int depth)
{
    const bool pair = (selection & OSSL_KEYMGMT_SELECT_KEYPAIR) == OSSL_KEYMGMT_SELECT_KEYPAIR;

    (void)depth;
    if (!key_require(NULL, key, selection))
        return false;
    if (pair)
        return key_check_pair((kem_key *)key);
    return !(selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY) || key_check_public(key);
}

/* Generation: EVP_PKEY_keygen, and EVP_PKEY_paramgen for a TLS server's empty key. */

typedef struct {
    const algorithm *alg;
    bool wants_empty_key;
    char *properties;
    fixed_randomness seed;
} keygen_ctx;

static void keygen_free(void *context)
{
    keygen_ctx *ctx = context;

    if (ctx == NULL)
        return;
    memory_free(ctx->alg->host, ctx->properties, 0);
    memory_free(ctx->alg->host, ctx, sizeof *ctx);
}

/* An ephemeral key takes all but the first. */
static const OSSL_PARAM keygen_settable[] = {
    OSSL_PARAM_octet_string(PARAM_SEED, NULL, 0),
    OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, NULL, 0),
    OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_PROPERTIES, NULL, 0),
    OSSL_PARAM_END,
};

static const OSSL_PARAM *storable_keygen_settable(void *context, void *provider)
{
    (void)context, (void)provider;
    return keygen_settable;
}

static const OSSL_PARAM *ephemeral_keygen_settable(void *context, void *provider)
{
    (void)context, (void)provider;
    return keygen_settable + 1;
}

/* TLS names the group. Each algorithm is one group, so there is nothing to choose. */
static bool check_group(const algorithm *alg, const OSSL_PARAM params[])
{
    const char *own = alg->group != NULL ? alg->group : alg->name;
    char *group = NULL;
    bool ok = param_read_text(alg->host, params, OSSL_PKEY_PARAM_GROUP_NAME, &group);

    if (group != NULL && !is_same_name(group, alg->name) && !is_same_name(group, own))
        ok = FAIL(alg->host, REASON_INVALID_PARAMETER, "the group of %s is %s, not %.64s",
                  alg->name, own, group);
    memory_free(alg->host, group, 0);
    return ok;
}

static int keygen_set(void *context, const OSSL_PARAM params[])
{
    keygen_ctx *ctx = context;
    const algorithm *alg = ctx->alg;

    return check_group(alg, params) &&
           param_read_text(alg->host, params, OSSL_PKEY_PARAM_PROPERTIES, &ctx->properties) &&
           key_read_randomness(alg, params, PARAM_SEED, HQC_SEED_BYTES, &ctx->seed);
}

static void *keygen_new(const algorithm *alg, int selection, const OSSL_PARAM params[])
{
    keygen_ctx *ctx = memory_allocate_zeroed(alg->host, sizeof *ctx);

    if (ctx == NULL)
        return NULL;
    ctx->alg = alg;
    ctx->wants_empty_key = !(selection & OSSL_KEYMGMT_SELECT_KEYPAIR);
    if (config_check_algorithms_unchanged(alg->provider) && keygen_set(ctx, params))
        return ctx;
    keygen_free(ctx);
    return NULL;
}

static void *keygen_run(void *context, OSSL_CALLBACK *progress, void *progress_argument)
{
    keygen_ctx *ctx = context;
    const uint8_t *seed = ctx->seed.is_set ? ctx->seed.bytes : NULL;
    kem_key *key = key_new(ctx->alg);
    const bool ok = key != NULL &&
                    memory_replace_text(ctx->alg->host, &key->properties, ctx->properties) &&
                    (ctx->wants_empty_key || key_generate(key, seed));

    (void)progress, (void)progress_argument;
    wipe(&ctx->seed, sizeof ctx->seed);
    if (ok)
        return key;
    key_free(key);
    return NULL;
}

/* Keys as OSSL_PARAM arrays: import, export, get and set. */

/* OpenSSL 3.6's CMS_RECIPINFO_KEM. */
enum {
    RECIPIENT_TYPE_KEM = 5
};

/* The AlgorithmIdentifier of id-alg-hkdf-with-sha256, 1.2.840.113549.1.9.16.3.28. */
static const uint8_t hkdf_sha256[] = {0x30, 0x0d, 0x06, 0x0b, 0x2a, 0x86, 0x48, 0x86,
                                      0xf7, 0x0d, 0x01, 0x09, 0x10, 0x03, 0x1c};

static bool shows_private(const kem_key *key)
{
    return !algorithm_is_ephemeral(key->alg) && key_has(key, OSSL_KEYMGMT_SELECT_PRIVATE_KEY);
}

static const OSSL_PARAM *plain_key_types(int selection)
{
    static const OSSL_PARAM types[] = {
        OSSL_PARAM_octet_string(PARAM_SEED, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, NULL, 0),
        OSSL_PARAM_END,
    };

    return selection & OSSL_KEYMGMT_SELECT_KEYPAIR ? types : NULL;
}

/* An ephemeral key has all but the first two. */
static const OSSL_PARAM hybrid_key_types[] = {
    OSSL_PARAM_octet_string(PARAM_SEED, NULL, 0),
    OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, NULL, 0),
    OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, NULL, 0),
    OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_PROPERTIES, NULL, 0),
    OSSL_PARAM_END,
};

static const OSSL_PARAM *composite_key_types(int selection)
{
    return selection & OSSL_KEYMGMT_SELECT_KEYPAIR ? hybrid_key_types : NULL;
}

static const OSSL_PARAM *ephemeral_key_types(int selection)
{
    return selection & OSSL_KEYMGMT_SELECT_KEYPAIR ? hybrid_key_types + 2 : NULL;
}

/* A filled key has fetched its components already, and threads may be sharing it. */
static bool read_properties(kem_key *key, const OSSL_PARAM params[])
{
    return key->alg->component_count == 0 || !key_is_empty(key) ||
           param_read_text(key->alg->host, params, OSSL_PKEY_PARAM_PROPERTIES, &key->properties);
}

static int keymgmt_import(void *keydata, int selection, const OSSL_PARAM params[])
{
    kem_key *key = keydata;
    key_material material = {0};

    if (key == NULL || !read_properties(key, params))
        return false;

    const host_library *host = key->alg->host;
    if ((selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) &&
        !(param_read_bytes(host, params, PARAM_SEED, &material.seed) &&
          param_read_bytes(host, params, OSSL_PKEY_PARAM_PRIV_KEY, &material.private_key)))
        return false;
    if ((selection & OSSL_KEYMGMT_SELECT_KEYPAIR) &&
        !param_read_bytes(host, params, OSSL_PKEY_PARAM_PUB_KEY, &material.public_key))
        return false;
    return key_load(key, &material);
}

/* `dk` is NULL unless the private half is exported. */
static bool export_params(const kem_key *key, int selection, uint8_t *public_key, uint8_t *dk,
                          OSSL_PARAM *out)
{
    if (dk != NULL) {
        key_write_private(key, dk);
        *out++ = (OSSL_PARAM)PARAM_BYTES(PARAM_SEED, key->secrets->seed, HQC_SEED_BYTES);
        *out++ = (OSSL_PARAM)PARAM_BYTES(OSSL_PKEY_PARAM_PRIV_KEY, dk, key->alg->private_key_bytes);
    }
    if (selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY)
        *out++ = (OSSL_PARAM)PARAM_BYTES(OSSL_PKEY_PARAM_PUB_KEY, public_key,
                                         key->alg->sizes.public_key);
    *out = (OSSL_PARAM)OSSL_PARAM_END;
    return key_write_public(key, public_key);
}

/* With both halves selected, a key gives what it can. Asked for its private half alone, it must. */
static bool check_exportable(const kem_key *key, int selection)
{
    const int halves = selection & OSSL_KEYMGMT_SELECT_KEYPAIR;

    if (!key_require(NULL, key, OSSL_KEYMGMT_SELECT_PUBLIC_KEY))
        return false;
    if (halves == 0)
        return FAIL(key->alg->host, REASON_MISSING_KEY, "%s has no domain parameters to export",
                    key->alg->name);
    if (halves != OSSL_KEYMGMT_SELECT_PRIVATE_KEY)
        return true;
    if (algorithm_is_ephemeral(key->alg))
        return FAIL(key->alg->host, REASON_INVALID_PARAMETER,
                    "%s is for TLS, so its private keys cannot be exported", key->alg->name);
    return key_require(NULL, key, halves);
}

int keymgmt_export(void *keydata, int selection, OSSL_CALLBACK *callback, void *argument)
{
    const kem_key *key = keydata;
    OSSL_PARAM params[4];

    if (!check_exportable(key, selection))
        return false;

    const algorithm *alg = key->alg;
    const bool with_private = (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) && shows_private(key);
    uint8_t *public_key = memory_allocate(alg->host, alg->sizes.public_key);
    /* OpenSSL copies a parameter into the secure heap only if it finds it there. */
    uint8_t *dk = with_private ? memory_allocate_secure(alg->host, alg->private_key_bytes) : NULL;
    const bool ok = public_key != NULL && (dk != NULL || !with_private) &&
                    export_params(key, selection, public_key, dk, params) &&
                    callback(params, argument);

    wipe_registers(alg->provider->backend);
    memory_free_secure(alg->host, dk, alg->private_key_bytes);
    memory_free(alg->host, public_key, 0);
    return ok;
}

/* An ephemeral key has all but the first two. */
static const OSSL_PARAM key_gettable[] = {
    OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, NULL, 0),
    OSSL_PARAM_octet_string(PARAM_SEED, NULL, 0),
    OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, NULL, 0),
    OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, NULL, 0),
    OSSL_PARAM_int(OSSL_PKEY_PARAM_BITS, NULL),
    OSSL_PARAM_int(OSSL_PKEY_PARAM_SECURITY_BITS, NULL),
    OSSL_PARAM_int(OSSL_PKEY_PARAM_MAX_SIZE, NULL),
    OSSL_PARAM_int(PARAM_SECURITY_CATEGORY, NULL),
    OSSL_PARAM_int(PARAM_CMS_RECIPIENT_TYPE, NULL),
    OSSL_PARAM_octet_string(PARAM_CMS_KDF, NULL, 0),
    OSSL_PARAM_END,
};

static const OSSL_PARAM *storable_key_gettable(void *provider)
{
    (void)provider;
    return key_gettable;
}

static const OSSL_PARAM *ephemeral_key_gettable(void *provider)
{
    (void)provider;
    return key_gettable + 2;
}

/* Reports the size, and checks that the buffer, if there is one, can take it. */
static bool reserve(const algorithm *alg, OSSL_PARAM *param, size_t size)
{
    if (param->data_type != OSSL_PARAM_OCTET_STRING)
        return FAIL(alg->host, REASON_INVALID_PARAMETER, "%s is an octet string", param->key);
    param->return_size = size;
    return param->data == NULL || algorithm_check_capacity(alg, param->key, param->data_size, size);
}

static bool get_bytes(const algorithm *alg, OSSL_PARAM *param, const uint8_t *bytes, size_t size)
{
    if (!reserve(alg, param, size))
        return false;
    if (param->data != NULL)
        memcpy(param->data, bytes, size);
    return true;
}

static bool get_public_key(const kem_key *key, OSSL_PARAM *param)
{
    return reserve(key->alg, param, key->alg->sizes.public_key) &&
           (param->data == NULL || key_write_public(key, param->data));
}

static bool get_private_key(const kem_key *key, OSSL_PARAM *param)
{
    if (!reserve(key->alg, param, key->alg->private_key_bytes))
        return false;
    if (param->data != NULL)
        key_write_private(key, param->data);
    return true;
}

/* What the key lacks is left unset, which is how OpenSSL learns of it. */
static bool get_one(const kem_key *key, OSSL_PARAM *param)
{
    const algorithm *alg = key->alg;

    if (param_is(param, OSSL_PKEY_PARAM_BITS) || param_is(param, OSSL_PKEY_PARAM_SECURITY_BITS))
        return param_write_size(alg->host, param, alg->params->level);
    if (param_is(param, OSSL_PKEY_PARAM_MAX_SIZE))
        return param_write_size(alg->host, param, alg->sizes.ciphertext);
    if (param_is(param, PARAM_SECURITY_CATEGORY))
        return param_write_size(alg->host, param, alg->params->category);
    if (param_is(param, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY) ||
        param_is(param, OSSL_PKEY_PARAM_PUB_KEY))
        return key_is_empty(key) || get_public_key(key, param);
    if (param_is(param, OSSL_PKEY_PARAM_PRIV_KEY) && shows_private(key))
        return get_private_key(key, param);
    if (param_is(param, PARAM_SEED) && shows_private(key))
        return get_bytes(alg, param, key->secrets->seed, HQC_SEED_BYTES);
    if (param_is(param, PARAM_CMS_RECIPIENT_TYPE))
        return param_write_size(alg->host, param, RECIPIENT_TYPE_KEM);
    if (param_is(param, PARAM_CMS_KDF))
        return get_bytes(alg, param, hkdf_sha256, sizeof hkdf_sha256);
    return true;
}

static int keymgmt_get(void *keydata, OSSL_PARAM params[])
{
    const kem_key *key = keydata;
    bool ok = true;

    if (key == NULL)
        return false;
    for (OSSL_PARAM *param = params; ok && param != NULL && param->key != NULL; param++)
        ok = get_one(key, param);
    wipe_registers(key->alg->provider->backend);
    return ok;
}

/* HQC alone takes all but the first. */
static const OSSL_PARAM key_settable[] = {
    OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_PROPERTIES, NULL, 0),
    OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, NULL, 0),
    OSSL_PARAM_END,
};

static const OSSL_PARAM *plain_key_settable(void *provider)
{
    (void)provider;
    return key_settable + 1;
}

static const OSSL_PARAM *hybrid_key_settable(void *provider)
{
    (void)provider;
    return key_settable;
}

static int keymgmt_set(void *keydata, const OSSL_PARAM params[])
{
    kem_key *key = keydata;
    key_material material = {0};

    return key != NULL && read_properties(key, params) &&
           param_read_bytes(key->alg->host, params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY,
                            &material.public_key) &&
           (material.public_key.data == NULL || key_load(key, &material));
}

/*
 * OpenSSL tells a constructor nothing of which algorithm it wants, so each gets its own. Nor does
 * it tell the calls that list parameters, and those differ by a key's lifetime and by its parts.
 */
#define DEFINE_KEYMGMT(id, kind, lifetime, parts)                                             \
    static void *id##_new(void *provider)                                                     \
    {                                                                                         \
        return key_new(&((provider_ctx *)provider)->algorithms[ALGORITHM_##id]);              \
    }                                                                                         \
    static void *id##_gen_init(void *provider, int selection, const OSSL_PARAM params[])      \
    {                                                                                         \
        return keygen_new(&((provider_ctx *)provider)->algorithms[ALGORITHM_##id], selection, \
                          params);                                                            \
    }                                                                                         \
    static const OSSL_DISPATCH id##_keymgmt[] = {                                             \
        DISPATCH(KEYMGMT_NEW, keymgmt_new, id##_new),                                         \
        DISPATCH(KEYMGMT_FREE, keymgmt_free, keymgmt_free),                                   \
        DISPATCH(KEYMGMT_DUP, keymgmt_dup, keymgmt_dup),                                      \
        DISPATCH(KEYMGMT_LOAD, keymgmt_load, keymgmt_load),                                   \
        DISPATCH(KEYMGMT_HAS, keymgmt_has, keymgmt_has),                                      \
        DISPATCH(KEYMGMT_MATCH, keymgmt_match, keymgmt_match),                                \
        DISPATCH(KEYMGMT_VALIDATE, keymgmt_validate, keymgmt_validate),                       \
        DISPATCH(KEYMGMT_GEN_INIT, keymgmt_gen_init, id##_gen_init),                          \
        DISPATCH(KEYMGMT_GEN_SETTABLE_PARAMS, keymgmt_gen_settable_params,                    \
                 lifetime##_keygen_settable),                                                 \
        DISPATCH(KEYMGMT_GEN_SET_PARAMS, keymgmt_gen_set_params, keygen_set),                 \
        DISPATCH(KEYMGMT_GEN, keymgmt_gen, keygen_run),                                       \
        DISPATCH(KEYMGMT_GEN_CLEANUP, keymgmt_gen_cleanup, keygen_free),                      \
        DISPATCH(KEYMGMT_IMPORT_TYPES, keymgmt_import_types, kind##_key_types),               \
        DISPATCH(KEYMGMT_IMPORT, keymgmt_import, keymgmt_import),                             \
        DISPATCH(KEYMGMT_EXPORT_TYPES, keymgmt_export_types, kind##_key_types),               \
        DISPATCH(KEYMGMT_EXPORT, keymgmt_export, keymgmt_export),                             \
        DISPATCH(KEYMGMT_GETTABLE_PARAMS, keymgmt_gettable_params, lifetime##_key_gettable),  \
        DISPATCH(KEYMGMT_GET_PARAMS, keymgmt_get_params, keymgmt_get),                        \
        DISPATCH(KEYMGMT_SETTABLE_PARAMS, keymgmt_settable_params, parts##_key_settable),     \
        DISPATCH(KEYMGMT_SET_PARAMS, keymgmt_set_params, keymgmt_set),                        \
        DISPATCH_END,                                                                         \
    };
#define DEFINE_PLAIN_KEYMGMT(id, ...) DEFINE_KEYMGMT(id, plain, storable, plain)
#define DEFINE_COMPOSITE_KEYMGMT(id, ...) DEFINE_KEYMGMT(id, composite, storable, hybrid)
#define DEFINE_EPHEMERAL_KEYMGMT(id, ...) DEFINE_KEYMGMT(id, ephemeral, ephemeral, hybrid)
#define LIST_KEYMGMT(id, ...) [ALGORITHM_##id] = id##_keymgmt,

FOR_EACH_PLAIN_ALGORITHM(DEFINE_PLAIN_KEYMGMT)
FOR_EACH_COMPOSITE(DEFINE_COMPOSITE_KEYMGMT)
FOR_EACH_TLS_HYBRID(DEFINE_EPHEMERAL_KEYMGMT)
FOR_EACH_DEFINED_GROUP(DEFINE_EPHEMERAL_KEYMGMT)

const OSSL_DISPATCH *const keymgmt_functions[ALGORITHM_COUNT] = {FOR_EACH_ALGORITHM(LIST_KEYMGMT)};
