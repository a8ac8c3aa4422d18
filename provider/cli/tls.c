#include "tls.h"

#include <string.h>
#include <strings.h>

#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/params.h>
#include <openssl/x509.h>

#include "bench.h"
#include "module.h"

/* Groups */

static bool get_name(char *name, const OSSL_PARAM params[], const char *key)
{
    return OSSL_PARAM_get_utf8_string(OSSL_PARAM_locate_const(params, key), &name,
                                      TLS_GROUP_NAME_CAPACITY) == 1;
}

bool tls_read_group(tls_group *group, const OSSL_PARAM params[])
{
    unsigned is_kem = 0; /* which a provider need not state */

    OSSL_PARAM_get_uint(OSSL_PARAM_locate_const(params, OSSL_CAPABILITY_TLS_GROUP_IS_KEM), &is_kem);
    *group = (tls_group){.is_kem = is_kem != 0};
    OSSL_PARAM_get_uint(OSSL_PARAM_locate_const(params, OSSL_CAPABILITY_TLS_GROUP_SECURITY_BITS),
                        &group->security_bits);
    return get_name(group->name, params, OSSL_CAPABILITY_TLS_GROUP_NAME) &&
           strchr("?*", group->name[0]) == NULL &&
           get_name(group->other_name, params, OSSL_CAPABILITY_TLS_GROUP_NAME_INTERNAL) &&
           OSSL_PARAM_get_uint(OSSL_PARAM_locate_const(params, OSSL_CAPABILITY_TLS_GROUP_ID),
                               &group->code_point) == 1;
}

static bool has_name(const tls_group *group, const char *name)
{
    return name[0] != '\0' &&
           (strcasecmp(group->name, name) == 0 || strcasecmp(group->other_name, name) == 0);
}

static int add_group(const OSSL_PARAM params[], void *list)
{
    tls_groups *groups = list;

    if (groups->count < TLS_MAX_GROUPS && tls_read_group(&groups->items[groups->count], params))
        groups->items[groups->count++].is_ours = true;
    return 1;
}

void tls_list_groups(tls_groups *groups)
{
    groups->count = 0;
    OSSL_PROVIDER_get_capabilities(module_active(), "TLS-GROUP", add_group, groups);
}

const tls_group *tls_group_by_name(const tls_groups *groups, const char *name)
{
    for (const tls_group *group = groups->items; group < groups->items + groups->count; group++)
        if (has_name(group, name))
            return group;
    return NULL;
}

const tls_group *tls_group_by_code_point(const tls_groups *groups, unsigned code_point)
{
    for (const tls_group *group = groups->items; group < groups->items + groups->count; group++)
        if (group->code_point == code_point)
            return group;
    return NULL;
}

typedef struct {
    const char *name; /* or NULL, to go by the code point */
    unsigned code_point;
    tls_group *result;
    bool is_found;
} group_search;

static int match_group(const OSSL_PARAM params[], void *argument)
{
    group_search *search = argument;
    tls_group group;

    if (!search->is_found && tls_read_group(&group, params) &&
        (search->name != NULL ? has_name(&group, search->name)
                              : group.code_point == search->code_point)) {
        *search->result = group;
        search->is_found = true;
    }
    return 1;
}

static int search_provider(OSSL_PROVIDER *provider, void *search)
{
    OSSL_PROVIDER_get_capabilities(provider, "TLS-GROUP", match_group, search);
    return 1;
}

static bool find_group(tls_group *found, const char *name, unsigned code_point)
{
    group_search search = {name, code_point, found, false};
    const OSSL_PROVIDER *module = module_active();

    if (module != NULL)
        OSSL_PROVIDER_get_capabilities(module, "TLS-GROUP", match_group, &search);
    if (search.is_found) {
        found->is_ours = true;
        return true;
    }
    OSSL_PROVIDER_do_all(NULL, search_provider, &search);
    /* OpenSSL has "x25519" first and "X25519" second, which is how its users write it. */
    if (search.is_found && strcasecmp(found->name, found->other_name) == 0)
        OPENSSL_strlcpy(found->name, found->other_name, sizeof(found->name));
    return search.is_found;
}

bool tls_find_group_by_name(tls_group *found, const char *name)
{
    return find_group(found, name, 0);
}

bool tls_find_group_by_code_point(tls_group *found, unsigned code_point)
{
    return find_group(found, NULL, code_point);
}

const char *tls_stock_groups(void)
{
    /* A config's list replaces the built-in one in every context, and only 3.5 can ask it back. */
    return module_openssl_is_at_least(3, 5) ? "DEFAULT" : TLS_GROUPS_BEFORE_3_5;
}

/* Endpoints */

enum {
    PIPE_CAPACITY = 1 << 15, /* a longer flight takes several turns */
    MOST_TURNS = 16,
};

static SSL_CTX *new_context(const SSL_METHOD *method, const char *groups)
{
    SSL_CTX *context = SSL_CTX_new(method);

    if (context == NULL)
        return NULL;
    /* What the config's own TLS settings left there is not about this context. */
    ERR_clear_error();
    if (SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION) == 1 &&
        SSL_CTX_set_max_proto_version(context, TLS1_3_VERSION) == 1 &&
        SSL_CTX_set_num_tickets(context, 0) == 1 && SSL_CTX_set1_groups_list(context, groups) == 1)
        return context;
    SSL_CTX_free(context);
    return NULL;
}

SSL_CTX *tls_new_client(const char *groups)
{
    return new_context(TLS_client_method(), groups);
}

X509 *tls_new_certificate(EVP_PKEY *key, const EVP_MD *digest)
{
    X509 *certificate = X509_new();

    if (key != NULL && certificate != NULL && X509_set_pubkey(certificate, key) == 1 &&
        X509_gmtime_adj(X509_getm_notBefore(certificate), 0) != NULL &&
        X509_gmtime_adj(X509_getm_notAfter(certificate), 0) != NULL &&
        X509_sign(certificate, key, digest) > 0)
        return certificate;
    X509_free(certificate);
    return NULL;
}

static bool use_new_certificate(SSL_CTX *server)
{
    EVP_PKEY *key = EVP_EC_gen("P-256");
    X509 *certificate = tls_new_certificate(key, EVP_sha256());
    const bool ok =
        certificate != NULL && SSL_CTX_use_cert_and_key(server, certificate, key, NULL, 1) == 1;

    X509_free(certificate);
    EVP_PKEY_free(key);
    return ok;
}

SSL_CTX *tls_new_server(const char *groups)
{
    SSL_CTX *server = new_context(TLS_server_method(), groups);

    if (server != NULL && use_new_certificate(server))
        return server;
    SSL_CTX_free(server);
    return NULL;
}

SSL_CTX *tls_new_server_as(const char *groups, X509 *leaf, EVP_PKEY *key, STACK_OF(X509) * chain)
{
    SSL_CTX *server = new_context(TLS_server_method(), groups);

    if (server != NULL && SSL_CTX_use_cert_and_key(server, leaf, key, chain, 1) == 1)
        return server;
    SSL_CTX_free(server);
    return NULL;
}

bool tls_join_in_memory(SSL *client, SSL *server)
{
    BIO *client_end, *server_end;

    if (client == NULL || server == NULL ||
        BIO_new_bio_pair(&client_end, PIPE_CAPACITY, &server_end, PIPE_CAPACITY) != 1)
        return false;
    SSL_set_bio(client, client_end, client_end);
    SSL_set_bio(server, server_end, server_end);
    return true;
}

static bool has_failed(const SSL *end, int result)
{
    return result != 1 && SSL_get_error(end, result) != SSL_ERROR_WANT_READ &&
           SSL_get_error(end, result) != SSL_ERROR_WANT_WRITE;
}

bool tls_exchange_flights(SSL *client, SSL *server, double *server_seconds)
{
    for (size_t turn = 0; turn < MOST_TURNS; turn++) {
        const int connected = SSL_connect(client);
        if (has_failed(client, connected))
            break;

        const double start = bench_seconds();
        const int accepted = SSL_accept(server);
        *server_seconds += bench_seconds() - start;
        if (has_failed(server, accepted))
            break;
        if (connected == 1 && accepted == 1)
            return true;
    }
    return false;
}

bool tls_handshake_in_memory(SSL_CTX *client, SSL_CTX *server, double *server_seconds)
{
    SSL *client_end = SSL_new(client), *server_end = SSL_new(server);

    *server_seconds = 0;
    const bool ok = tls_join_in_memory(client_end, server_end) &&
                    tls_exchange_flights(client_end, server_end, server_seconds);
    SSL_free(client_end);
    SSL_free(server_end);
    return ok;
}
