#include "kem/hybrid_component.h"

#include <stdatomic.h>

#include "base/ct.h"
#include "host/errors.h"
#include "host/memory.h"
#include "host/params.h"
#include "host/providers.h"

enum {
    UNCOMPRESSED_POINT = 0x04,
};

#define NAMED(title) .name = (title), .key_type = (title), .operation = (title)
#define NIST_CURVE(title) .name = (title), .key_type = "EC", .operation = "ECDH", .curve = (title)
#define ML_KEM(title) NAMED(title), .is_kem = true, .since_minor = 5
static const component_type component_types[PART_COUNT] = {
    [PART_X25519] = {NAMED("X25519"), .sizes = {32, 32, 32}},
    [PART_X448] = {NAMED("X448"), .sizes = {56, 56, 56}},
    [PART_P256] = {NIST_CURVE("P-256"), .sizes = {65, 65, 32}},
    [PART_P384] = {NIST_CURVE("P-384"), .sizes = {97, 97, 48}},
    [PART_P521] = {NIST_CURVE("P-521"), .sizes = {133, 133, 66}},
    [PART_MLKEM512] = {ML_KEM("ML-KEM-512"), .sizes = {800, 768, 32}},
    [PART_MLKEM768] = {ML_KEM("ML-KEM-768"), .sizes = {1184, 1088, 32}},
    [PART_MLKEM1024] = {ML_KEM("ML-KEM-1024"), .sizes = {1568, 1568, 32}},
};

struct component_key {
    const hybrid_component *part;
    method manager;
    void *data; /* the manager's */
    atomic_uint owners;
};

const component_type *component_type_of(kem_part part)
{
    return component_types[part].name != NULL ? &component_types[part] : NULL;
}

bool hybrid_component_exists(const hybrid_component *part)
{
    const host_library *host = part->alg->host;

    return host->major_version > 3 || host->minor_version >= part->type->since_minor;
}

/* Choosing a provider */

static bool fetch_manager(const hybrid_component *part, const char *properties,
                          const char *provider, method *found)
{
    const method_query query = {OSSL_OP_KEYMGMT, part->type->key_type, properties, provider,
                                HAS(KEYMGMT_NEW) | HAS(KEYMGMT_FREE) | HAS(KEYMGMT_IMPORT) |
                                    HAS(KEYMGMT_GEN_INIT) | HAS(KEYMGMT_GEN) |
                                    HAS(KEYMGMT_GEN_CLEANUP) | HAS(KEYMGMT_GET_PARAMS)};

    return method_fetch(part->alg->host, &query, found);
}

/* The key exchange or the KEM, from the provider of `manager` unless that is NULL. */
static bool fetch_operation(const hybrid_component *part, const char *properties,
                            const method *manager, method *found)
{
    const host_library *host = part->alg->host;
    const uint64_t exchange = HAS(KEYEXCH_NEWCTX) | HAS(KEYEXCH_FREECTX) | HAS(KEYEXCH_INIT) |
                              HAS(KEYEXCH_SET_PEER) | HAS(KEYEXCH_DERIVE);
    const uint64_t kem = HAS(KEM_NEWCTX) | HAS(KEM_FREECTX) | HAS(KEM_ENCAPSULATE_INIT) |
                         HAS(KEM_ENCAPSULATE) | HAS(KEM_DECAPSULATE_INIT) | HAS(KEM_DECAPSULATE);
    const method_query query = {part->type->is_kem ? OSSL_OP_KEM : OSSL_OP_KEYEXCH,
                                part->type->operation, properties,
                                manager != NULL ? host->provider_name(manager->provider) : NULL,
                                part->type->is_kem ? kem : exchange};

    return method_fetch(host, &query, found);
}

/*
 * The key manager that a fetch chooses, unless its provider cannot use such keys, as one that only
 * signs cannot. EVP would export the key to the provider that can, so it is made there.
 */
static bool choose_manager(const hybrid_component *part, const char *properties, method *manager)
{
    const host_library *host = part->alg->host;
    method operation;

    if (!fetch_manager(part, properties, NULL, manager))
        return false;
    if (!fetch_operation(part, properties, manager, &operation)) {
        method_free(host, manager);
        if (fetch_operation(part, properties, NULL, &operation))
            (void)fetch_manager(part, properties, host->provider_name(operation.provider), manager);
    }
    method_free(host, &operation);
    return manager->provider != NULL;
}

bool hybrid_component_available(const hybrid_component *part)
{
    const host_library *host = part->alg->host;
    method manager;

    host->core_set_error_mark(host->handle);
    const bool found = choose_manager(part, NULL, &manager);
    method_free(host, &manager);
    host->core_pop_error_to_mark(host->handle);
    return found;
}

static bool component_failed(const hybrid_component *part, const char *action)
{
    const algorithm *alg = part->alg;

    return FAIL(alg->host, REASON_COMPONENT_FAILED, "%s cannot %s its %s part%s", alg->name, action,
                part->type->name, method_advice(alg->host));
}

/* Another provider's short answer would leave stale bytes in a share or a secret. */
static bool check_returned(const hybrid_component *part, const char *what, size_t size,
                           size_t expected)
{
    return size == expected || FAIL(part->alg->host, REASON_COMPONENT_FAILED,
                                    "the %s part of %s gave a %s of %zu bytes, not %zu",
                                    part->type->name, part->alg->name, what, size, expected);
}

/* Keys */

static OSSL_PARAM curve_param(const component_type *type)
{
    if (type->curve == NULL)
        return (OSSL_PARAM)OSSL_PARAM_END;
    return (OSSL_PARAM)PARAM_TEXT(OSSL_PKEY_PARAM_GROUP_NAME, type->curve);
}

static void free_data(component_key *key)
{
    if (key->data != NULL)
        METHOD(&key->manager, KEYMGMT_FREE, keymgmt_free)(key->data);
    key->data = NULL;
}

/* From the half that `name` says. The two halves of an X25519 or X448 key have one length. */
static bool import(component_key *key, int halves, const char *name, const uint8_t *half)
{
    const component_type *type = key->part->type;
    const OSSL_PARAM params[] = {PARAM_BYTES(name, half, type->sizes.public_key), curve_param(type),
                                 OSSL_PARAM_END};

    key->data = METHOD(&key->manager, KEYMGMT_NEW, keymgmt_new)(key->manager.context);
    return key->data != NULL &&
           METHOD(&key->manager, KEYMGMT_IMPORT, keymgmt_import)(
               key->data, halves | OSSL_KEYMGMT_SELECT_ALL_PARAMETERS, params) > 0;
}

static int ignore_progress(const OSSL_PARAM params[], void *argument)
{
    (void)params, (void)argument;
    return true;
}

static bool generate(component_key *key, const uint8_t *scalar)
{
    const method *manager = &key->manager;
    const OSSL_PARAM params[] = {curve_param(key->part->type), OSSL_PARAM_END};

    if (scalar != NULL) {
        CT_DECLASSIFY(scalar, key->part->type->sizes.public_key,
                      "OpenSSL's curve code is outside the check, which resumes at its result");
        return import(key, OSSL_KEYMGMT_SELECT_KEYPAIR, OSSL_PKEY_PARAM_PRIV_KEY, scalar) ||
               component_failed(key->part, "generate");
    }
    void *ctx = METHOD(manager, KEYMGMT_GEN_INIT,
                       keymgmt_gen_init)(manager->context, OSSL_KEYMGMT_SELECT_KEYPAIR, params);
    if (ctx != NULL) {
        key->data = METHOD(manager, KEYMGMT_GEN, keymgmt_gen)(ctx, ignore_progress, NULL);
        METHOD(manager, KEYMGMT_GEN_CLEANUP, keymgmt_gen_cleanup)(ctx);
    }
    return key->data != NULL || component_failed(key->part, "generate");
}

/* OpenSSL would also take a point in hybrid form, which has the same length; TLS forbids it. */
static bool load_public(component_key *key, const uint8_t *share)
{
    const hybrid_component *part = key->part;

    if (part->type->curve != NULL && share[0] != UNCOMPRESSED_POINT)
        return FAIL(part->alg->host, REASON_INVALID_SHARE,
                    "the %s point starts with 0x%02x; %s needs the uncompressed form, 0x04",
                    part->type->name, share[0], part->alg->name);
    return import(key, OSSL_KEYMGMT_SELECT_PUBLIC_KEY, OSSL_PKEY_PARAM_PUB_KEY, share) ||
           FAIL(part->alg->host, REASON_INVALID_SHARE,
                "the %s part of %s is not a valid public key", part->type->name, part->alg->name);
}

static component_key *new_key(const hybrid_component *part, const char *properties,
                              bool (*fill)(component_key *, const uint8_t *), const uint8_t *bytes)
{
    component_key *key = memory_allocate(part->alg->host, sizeof *key);

    if (key == NULL)
        return NULL;
    *key = (component_key){.part = part, .owners = 1};
    if ((choose_manager(part, properties, &key->manager) || component_failed(part, "find")) &&
        fill(key, bytes))
        return key;
    hybrid_component_free(key);
    return NULL;
}

component_key *hybrid_component_generate(const hybrid_component *part, const char *properties,
                                         const uint8_t *scalar)
{
    return new_key(part, properties, generate, scalar);
}

component_key *hybrid_component_load_public(const hybrid_component *part, const char *properties,
                                            const uint8_t *share)
{
    return new_key(part, properties, load_public, share);
}

component_key *hybrid_component_share(component_key *key)
{
    key->owners++;
    return key;
}

void hybrid_component_free(component_key *key)
{
    if (key == NULL || --key->owners > 0)
        return;
    free_data(key);
    method_free(key->part->alg->host, &key->manager);
    memory_free(key->part->alg->host, key, 0);
}

bool hybrid_component_write_public(const component_key *key, uint8_t *share)
{
    const size_t size = key->part->type->sizes.public_key;
    OSSL_PARAM params[] = {PARAM_BYTES(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, share, size),
                           OSSL_PARAM_END};

    if (METHOD(&key->manager, KEYMGMT_GET_PARAMS, keymgmt_get_params)(key->data, params) > 0 &&
        params[0].return_size != OSSL_PARAM_UNMODIFIED)
        return check_returned(key->part, "public key", params[0].return_size, size);
    return component_failed(key->part, "encode");
}

/* Encapsulation and decapsulation. Each fetches anew, since the provider may have been unloaded. */

/*
 * Loading put the peer's point on its curve, and the NIST curves have prime order, so a further
 * check of the peer would only cost a multiplication. OpenSSL refuses an all-zero result.
 */
static bool agree(const component_key *own, const component_key *peer, const char *properties,
                  uint8_t *secret)
{
    const hybrid_component *part = own->part;
    size_t size = part->type->sizes.secret;
    method exchange;
    void *ctx = fetch_operation(part, properties, &own->manager, &exchange)
                    ? METHOD(&exchange, KEYEXCH_NEWCTX, keyexch_newctx)(exchange.context)
                    : NULL;
    bool ok = ctx != NULL &&
              METHOD(&exchange, KEYEXCH_INIT, keyexch_init)(ctx, own->data, NULL) > 0 &&
              METHOD(&exchange, KEYEXCH_SET_PEER, keyexch_set_peer)(ctx, peer->data) > 0;

    if (!ok)
        component_failed(part, "start");
    else if (METHOD(&exchange, KEYEXCH_DERIVE, keyexch_derive)(ctx, secret, &size, size) <= 0)
        ok = FAIL(part->alg->host, REASON_INVALID_SHARE,
                  "the peer's %s part of %s gives no secret, as a point of small order would",
                  part->type->name, part->alg->name);
    if (ctx != NULL)
        METHOD(&exchange, KEYEXCH_FREECTX, keyexch_freectx)(ctx);
    method_free(part->alg->host, &exchange);
    CT_SECRET(secret, part->type->sizes.secret);
    return ok && check_returned(part, "secret", size, part->type->sizes.secret);
}

/* Encapsulates to `out`, or if that is NULL decapsulates `in`. */
static bool run_kem(const component_key *key, const char *properties, uint8_t *secret, uint8_t *out,
                    const uint8_t *in)
{
    const hybrid_component *part = key->part;
    kem_sizes sizes = part->type->sizes;
    method kem;
    void *ctx = fetch_operation(part, properties, &key->manager, &kem)
                    ? METHOD(&kem, KEM_NEWCTX, kem_newctx)(kem.context)
                    : NULL;
    bool ok = ctx != NULL;

    if (ok && out != NULL)
        ok = METHOD(&kem, KEM_ENCAPSULATE_INIT, kem_encapsulate_init)(ctx, key->data, NULL) > 0 &&
             METHOD(&kem, KEM_ENCAPSULATE, kem_encapsulate)(ctx, out, &sizes.ciphertext, secret,
                                                            &sizes.secret) > 0;
    else if (ok)
        ok = METHOD(&kem, KEM_DECAPSULATE_INIT, kem_decapsulate_init)(ctx, key->data, NULL) > 0 &&
             METHOD(&kem, KEM_DECAPSULATE, kem_decapsulate)(ctx, secret, &sizes.secret, in,
                                                            sizes.ciphertext) > 0;
    if (ctx != NULL)
        METHOD(&kem, KEM_FREECTX, kem_freectx)(ctx);
    method_free(part->alg->host, &kem);
    return (ok || component_failed(part, out != NULL ? "encapsulate to" : "decapsulate")) &&
           check_returned(part, "ciphertext", sizes.ciphertext, part->type->sizes.ciphertext) &&
           check_returned(part, "secret", sizes.secret, part->type->sizes.secret);
}

/* A curve's second key serves one call, so it borrows the first one's manager. */
bool hybrid_component_encapsulate(const component_key *key, const char *properties,
                                  uint8_t *ciphertext, uint8_t *secret, const uint8_t *scalar)
{
    if (key->part->type->is_kem)
        return run_kem(key, properties, secret, ciphertext, NULL);

    component_key own = {.part = key->part, .manager = key->manager};
    const bool ok = generate(&own, scalar) && hybrid_component_write_public(&own, ciphertext) &&
                    agree(&own, key, properties, secret);
    free_data(&own);
    return ok;
}

bool hybrid_component_decapsulate(const component_key *key, const char *properties, uint8_t *secret,
                                  const uint8_t *ciphertext)
{
    if (key->part->type->is_kem)
        return run_kem(key, properties, secret, NULL, ciphertext);

    component_key peer = {.part = key->part, .manager = key->manager};
    const bool ok = load_public(&peer, ciphertext) && agree(key, &peer, properties, secret);
    free_data(&peer);
    return ok;
}
