#include "operations.h"

#include <string.h>

#include <openssl/prov_ssl.h>

#include "config.h"
#include "host/params.h"
#include "kem/hybrid_component.h"

/*
 * Registering lets OpenSSL print a name for the OID. If the name is taken the OID stays a number,
 * which works as well. Either way, decoders are looked up by whatever OpenSSL calls the OID.
 */
static void register_oid(algorithm *alg)
{
    alg->encoded_oids[0] = oid_encode(alg->own_oid, strlen(alg->own_oid));
    alg->encoded_oids[1] = oid_encode(alg->oid, strlen(alg->oid));
    alg->needs_oid_name = oid_is_known(alg->host, alg->own_oid);
    oid_register(alg->host, alg->own_oid, alg->name);
    algorithm_add_name(alg, alg->own_oid);
    if (strcmp(alg->oid, alg->own_oid) != 0)
        algorithm_add_name(alg, alg->oid);
}

/*
 * A program, its config or another provider may have named one of our OIDs first. Asking for that
 * name takes a provider which may load after us, so it waits until the names are first wanted.
 * The lock keeps other threads from reading them until then.
 */
static void add_foreign_names(provider_ctx *provider)
{
    mutex_lock(&provider->naming);
    for (algorithm *alg = provider->algorithms; alg < provider->algorithms + STORABLE_COUNT;
         alg++) {
        char name[OID_TEXT_CAPACITY];

        if (alg->needs_oid_name && oid_find_name(alg->host, &alg->encoded_oids[0], name) &&
            strcmp(name, alg->name) != 0 && strchr(name, ':') == NULL)
            algorithm_add_name(alg, name);
        alg->needs_oid_name = false;
    }
    mutex_unlock(&provider->naming);
}

static OSSL_ALGORITHM entry(const algorithm *alg, implementation offer)
{
    return (OSSL_ALGORITHM){alg->names, offer.properties, offer.functions, alg->description};
}

static void list_kems(provider_ctx *provider)
{
    OSSL_ALGORITHM *manager = provider->operations.key_managers;
    OSSL_ALGORITHM *kem = provider->operations.kems;

    for (size_t i = 0; i < ALGORITHM_COUNT; i++) {
        const algorithm *alg = &provider->algorithms[i];
        const OSSL_DISPATCH *functions =
            algorithm_is_ephemeral(alg) ? kem_ephemeral_functions : kem_functions;

        if (!algorithm_is_offered(alg))
            continue;
        *manager++ = entry(alg, (implementation){PROVIDER_PROPERTY, keymgmt_functions[i]});
        *kem++ = entry(alg, (implementation){PROVIDER_PROPERTY, functions});
    }
}

/*
 * An ephemeral key has the encoders that `genpkey` would ask for, only so that they can refuse it
 * with a reason. With none, OpenSSL blames a missing provider. It has no others, since on OpenSSL
 * 3.0 each encoder slows the writing of every algorithm's keys.
 */
static bool has_encoder(const algorithm *alg, size_t encoder)
{
    return !algorithm_is_ephemeral(alg) || encoder == ENCODE_PRIVATE_PEM ||
           encoder == ENCODE_PRIVATE_DER;
}

static void list_codecs(provider_ctx *provider)
{
    OSSL_ALGORITHM *encoder = provider->operations.encoders;
    OSSL_ALGORITHM *decoder = provider->operations.decoders;

    for (size_t i = 0; i < ALGORITHM_COUNT; i++) {
        const algorithm *alg = &provider->algorithms[i];

        if (!algorithm_is_offered(alg))
            continue;
        for (size_t j = 0; j < ENCODERS_PER_ALGORITHM; j++)
            if (has_encoder(alg, j))
                *encoder++ = entry(alg, encoder_implementations[j]);
        for (size_t j = 0; i < STORABLE_COUNT && j < DECODERS_PER_ALGORITHM; j++)
            *decoder++ = entry(alg, decoder_implementations[i][j]);
    }
}

void operations_build(provider_ctx *provider)
{
    for (size_t i = 0; i < STORABLE_COUNT; i++)
        register_oid(&provider->algorithms[i]);
    list_kems(provider);
    list_codecs(provider);
}

const OSSL_ALGORITHM *operations_query(void *context, int operation, int *no_store)
{
    const operation_lists *lists = &((const provider_ctx *)context)->operations;

    *no_store = 0;
    if (operation == OSSL_OP_KEYMGMT || operation == OSSL_OP_KEM || operation == OSSL_OP_ENCODER ||
        operation == OSSL_OP_DECODER)
        add_foreign_names(context);
    switch (operation) {
    case OSSL_OP_KEYMGMT:
        return lists->key_managers;
    case OSSL_OP_KEM:
        return lists->kems;
    case OSSL_OP_ENCODER:
        return lists->encoders;
    case OSSL_OP_DECODER:
        return lists->decoders;
    case OSSL_OP_KDF:
        return gf2n_kdfs;
    default:
        return NULL;
    }
}

/* The TLS-GROUP capability, through which libssl learns of our groups. */

static OSSL_PARAM text(const char *name, const char *value)
{
    return (OSSL_PARAM)PARAM_TEXT(name, value);
}

typedef struct {
    const char *name, *other_name; /* a list may have either */
    const char *algorithm;
    unsigned code_point, security_bits;
    int oldest_tls; /* -1 for none */
} tls_group;

static bool announce(tls_group group, OSSL_CALLBACK *callback, void *argument)
{
    unsigned is_kem = 1;
    int newest_tls = group.oldest_tls < 0 ? -1 : 0;
    int never = -1;
    const OSSL_PARAM params[] = {
        text(OSSL_CAPABILITY_TLS_GROUP_NAME, group.name),
        text(OSSL_CAPABILITY_TLS_GROUP_NAME_INTERNAL, group.other_name),
        text(OSSL_CAPABILITY_TLS_GROUP_ALG, group.algorithm),
        OSSL_PARAM_uint(OSSL_CAPABILITY_TLS_GROUP_ID, &group.code_point),
        OSSL_PARAM_uint(OSSL_CAPABILITY_TLS_GROUP_SECURITY_BITS, &group.security_bits),
        OSSL_PARAM_uint(OSSL_CAPABILITY_TLS_GROUP_IS_KEM, &is_kem),
        OSSL_PARAM_int(OSSL_CAPABILITY_TLS_GROUP_MIN_TLS, &group.oldest_tls),
        OSSL_PARAM_int(OSSL_CAPABILITY_TLS_GROUP_MAX_TLS, &newest_tls),
        OSSL_PARAM_int(OSSL_CAPABILITY_TLS_GROUP_MIN_DTLS, &never),
        OSSL_PARAM_int(OSSL_CAPABILITY_TLS_GROUP_MAX_DTLS, &never),
        OSSL_PARAM_END,
    };

    return callback(params, argument);
}

/*
 * One list of groups can serve every release. '?' (optional) is syntax from OpenSSL 3.3, and '*'
 * (send a key share), '-' (remove) and '/' (next rank) are from 3.5. Earlier releases look up all
 * that stands between two colons as a name, so there we offer such words as names.
 */
static bool is_host_before_3(const provider_ctx *provider, unsigned long minor)
{
    return provider->host.major_version == 3 && provider->host.minor_version < minor;
}

static bool announce_with_marks(const provider_ctx *provider, tls_group group,
                                OSSL_CALLBACK *callback, void *argument)
{
    char optional[2 + GROUP_NAME_CAPACITY] = "?", with_share[2 + GROUP_NAME_CAPACITY] = "?*";
    const size_t size = strlen(group.name) + 1;

    memcpy(optional + 1, group.name, size);
    memcpy(with_share + 2, group.name, size);
    group.name = optional;
    /* 3.3 and 3.4 take the '?' off first. */
    group.other_name = is_host_before_3(provider, 3) ? with_share : with_share + 1;
    return announce(group, callback, argument);
}

/*
 * The words that only later releases act on. Each names a group that no protocol version and no
 * security level allows, so its code point is never sent. Configs hold these words, so none may
 * change. cli/enable/settings.c says what they do.
 */
static bool announce_placeholders(const char *any_algorithm, OSSL_CALLBACK *callback,
                                  void *argument)
{
    static const char *const words[] = {
        "?_/DEFAULT/?-X25519/?-P-256/?-X448/?-P-521/?-P-384/?-curveSM2",
        "?-ffdhe2048/?-ffdhe3072/?-ffdhe4096/?-ffdhe6144/?-ffdhe8192",
        "?_/DEFAULT",
        "?_/?_",
        "?*X25519MLKEM768",
    };
    tls_group group = {.algorithm = any_algorithm, .code_point = 0xFFA0, .oldest_tls = -1};

    for (size_t i = 0; i < sizeof words / sizeof *words; i++, group.code_point++) {
        group.name = group.other_name = words[i];
        if (!announce(group, callback, argument))
            return false;
    }
    return true;
}

static bool is_usable_group(const algorithm *alg)
{
    bool usable = algorithm_is_group(alg) && algorithm_is_offered(alg);

    for (size_t i = 0; usable && i < alg->component_count; i++)
        usable = hybrid_component_available(&alg->components[i]);
    return usable;
}

/* Having none of another capability is no failure: libssl would give up on its whole context. */
int operations_get_capabilities(void *context, const char *capability, OSSL_CALLBACK *callback,
                                void *argument)
{
    const provider_ctx *provider = context;
    unsigned code_points[ALGORITHM_COUNT];
    tls_group groups[ALGORITHM_COUNT];
    size_t count = 0;
    bool ok = true;

    if (!is_same_name(capability, "TLS-GROUP"))
        return true;
    if (!config_check_algorithms_unchanged(provider) || !config_code_points(provider, code_points))
        return false;
    for (size_t i = 0; i < ALGORITHM_COUNT; i++) {
        const algorithm *alg = &provider->algorithms[i];

        if (is_usable_group(alg))
            groups[count++] = (tls_group){.name = alg->group,
                                          .other_name = alg->name,
                                          .algorithm = alg->name,
                                          .code_point = code_points[i],
                                          .security_bits = alg->params->level,
                                          .oldest_tls = TLS1_3_VERSION};
    }
    /* libssl finds a code point's first entry, so the plain names come first. */
    for (size_t i = 0; ok && i < count; i++)
        ok = announce(groups[i], callback, argument);
    for (size_t i = 0; ok && i < count && is_host_before_3(provider, 5); i++)
        ok = announce_with_marks(provider, groups[i], callback, argument);
    if (ok && count > 0 && is_host_before_3(provider, 3))
        ok = announce_placeholders(groups[0].algorithm, callback, argument);
    return ok;
}
