#include "trial.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/params.h>
#include <openssl/x509.h>

#include "hello.h"
#include "module.h"
#include "report.h"

#define ALL_SUITES                                                                \
    "TLS_AES_256_GCM_SHA384:TLS_CHACHA20_POLY1305_SHA256:TLS_AES_128_GCM_SHA256:" \
    "TLS_AES_128_CCM_SHA256:TLS_AES_128_CCM_8_SHA256"

enum {
    MOST_SECONDS = 120,
    LAST_LEVEL_FOR_P256 = 3
};

/* The results */

const trial_group *trial_group_of(const config_trial *trial, unsigned code_point)
{
    for (size_t i = 0; i < trial->group_count; i++)
        if (trial->groups[i].code_point == code_point)
            return &trial->groups[i];
    return NULL;
}

const char *trial_group_name(const config_trial *trial, unsigned code_point)
{
    const trial_group *group = trial_group_of(trial, code_point);
    return group != NULL ? group->name : "no connection";
}

bool trial_group_works(const config_trial *trial, unsigned code_point)
{
    const trial_group *group = trial_group_of(trial, code_point);
    return group != NULL && group->works;
}

bool trial_is_ml_kem(const config_trial *trial, unsigned code_point)
{
    return strcasestr(trial_group_name(trial, code_point), "MLKEM") != NULL;
}

bool trial_is_ours(const config_trial *trial, unsigned code_point)
{
    return tls_group_by_code_point(&trial->ours, code_point) != NULL;
}

bool trial_allows_tls13(const config_trial *trial)
{
    return trial->max_version == 0 || trial->max_version >= TLS1_3_VERSION;
}

/* RFC 7919 sets this range aside. */
bool trial_is_ffdhe(unsigned code_point)
{
    return code_point >> 8 == 1;
}

/*
 * The child's work. It ends with _exit, and so frees only what it makes many of.
 */

typedef struct {
    SSL_CTX *client, *server;
} endpoints;

typedef struct {
    X509 *certificate;
    EVP_PKEY *key;
} identity;

static bool fail(config_trial *trial, const char *what, const char *why)
{
    snprintf(trial->fault, sizeof(trial->fault), "%s: %s", what, why);
    return false;
}

/* A provider lists a group once for each of its names. The first is the one to print. */
static int add_group(const OSSL_PARAM params[], void *argument)
{
    config_trial *trial = argument;
    tls_group listed;
    int last_version = 0;

    if (!tls_read_group(&listed, params) || trial_group_of(trial, listed.code_point) != NULL ||
        trial->group_count == TRIAL_MAX_GROUPS)
        return 1;
    OSSL_PARAM_get_int(OSSL_PARAM_locate_const(params, OSSL_CAPABILITY_TLS_GROUP_MAX_TLS),
                       &last_version);

    trial_group *group = &trial->groups[trial->group_count++];
    OPENSSL_strlcpy(group->name, listed.name, sizeof(group->name));
    group->code_point = listed.code_point;
    group->security_bits = listed.security_bits;
    group->is_ours = trial_is_ours(trial, listed.code_point);
    group->is_tried =
        (last_version == 0 || last_version >= TLS1_3_VERSION) && !trial_is_ffdhe(listed.code_point);
    return 1;
}

static int add_provider(OSSL_PROVIDER *provider, void *argument)
{
    config_trial *trial = argument;
    const char *name = OSSL_PROVIDER_get0_name(provider);
    const size_t used = strlen(trial->other_providers);

    if (provider != module_active())
        snprintf(trial->other_providers + used, sizeof(trial->other_providers) - used, "%s%s",
                 used > 0 ? " " : "", name);
    trial->has_default_provider |= strcmp(name, "default") == 0;
    OSSL_PROVIDER_get_capabilities(provider, "TLS-GROUP", add_group, trial);
    return 1;
}

static bool load_providers(config_trial *trial, const config_sections *config)
{
    if (OPENSSL_init_ssl(OPENSSL_INIT_NO_LOAD_CONFIG, NULL) != 1 ||
        CONF_modules_load(config->values, NULL, 0) <= 0)
        return fail(trial, "OpenSSL cannot apply it", report_openssl_reason());

    trial->has_module = module_active() != NULL;
    trial->shows_module = EVP_KEM_fetch(NULL, "HQC-128", NULL) != NULL;
    if (trial->has_module)
        tls_list_groups(&trial->ours);
    OSSL_PROVIDER_do_all(NULL, add_provider, trial);
    ERR_clear_error();
    return true;
}

static bool make_identity(identity *own, int security_level)
{
    own->key = EVP_EC_gen(security_level <= LAST_LEVEL_FOR_P256 ? "P-256" : "P-521");
    own->certificate = tls_new_certificate(own->key, EVP_sha512());
    return own->certificate != NULL;
}

static bool new_endpoints(endpoints *ends)
{
    *ends = (endpoints){SSL_CTX_new(TLS_client_method()), SSL_CTX_new(TLS_server_method())};
    return ends->client != NULL && ends->server != NULL;
}

/* The trial is of key exchange, so a policy on certificates must not fail it. */
static bool authenticate(SSL_CTX *context, const identity *own)
{
    SSL_CTX_set_verify(context, SSL_VERIFY_NONE, NULL);
    return SSL_CTX_set1_sigalgs_list(context, "ECDSA+SHA256:ECDSA+SHA512") == 1 &&
           SSL_CTX_set_num_tickets(context, 0) == 1 &&
           SSL_CTX_use_cert_and_key(context, own->certificate, own->key, NULL, 1) == 1;
}

/* The group's code point, or 0 if there is no TLS 1.3 connection. */
static unsigned shake_hands(SSL_CTX *client_context, SSL_CTX *server_context)
{
    SSL *client = SSL_new(client_context), *server = SSL_new(server_context);
    hello_record hello;
    double seconds = 0;

    if (!tls_join_in_memory(client, server))
        _exit(EXIT_FAILURE);
    hello_watch(client, &hello);
    const bool ok = tls_exchange_flights(client, server, &seconds);
    SSL_free(client);
    SSL_free(server);
    return ok ? hello.answer.code_point : 0;
}

/* `limited` is one of the two contexts. */
static bool shakes_hands_in_tls12(SSL_CTX *client, SSL_CTX *server, SSL_CTX *limited)
{
    const long max_version = SSL_CTX_get_max_proto_version(limited);
    double seconds;

    SSL_CTX_set_max_proto_version(limited, TLS1_2_VERSION);
    const bool ok = tls_handshake_in_memory(client, server, &seconds);
    SSL_CTX_set_max_proto_version(limited, max_version);
    ERR_clear_error();
    return ok;
}

/* A hello leaves out the groups that limits on versions forbid, so this lifts those limits. */
static void read_list(SSL_CTX *context, int security_level, hello_record *hello)
{
    SSL *client = SSL_new(context);

    if (client == NULL)
        _exit(EXIT_FAILURE);
    SSL_set_security_level(client, security_level);
    SSL_set_min_proto_version(client, 0);
    SSL_set_max_proto_version(client, 0);
    SSL_clear_options(client, SSL_OP_NO_SSL_MASK);
    hello_write_alone(client, hello);
    SSL_free(client);
}

static const hello_offer *find_offer(const hello_record *hello, unsigned code_point)
{
    for (size_t i = 0; i < hello->offer_count; i++)
        if (hello->offers[i].code_point == code_point)
            return &hello->offers[i];
    return NULL;
}

static bool use_only(const endpoints *ends, const trial_group *group)
{
    return SSL_CTX_set1_groups_list(ends->client, group->name) == 1 &&
           SSL_CTX_set1_groups_list(ends->server, group->name) == 1;
}

/* From 3.5, a stock client at security level 5 has no key share to send, and reaches nobody. */
static bool works_alone(const config_trial *trial, const trial_group *group, const endpoints *own,
                        const endpoints *peer)
{
    const bool has_client = trial->with_itself != 0 || trial->with_stock.as_client != 0;

    return use_only(peer, group) &&
           (!has_client || shake_hands(own->client, peer->server) == group->code_point) &&
           shake_hands(peer->client, own->server) == group->code_point;
}

/* `peer` comes with OpenSSL's own list. */
static void try_peers(config_trial *trial, const endpoints *own, const endpoints *peer)
{
    hello_record listed, stock;

    read_list(own->client, 0, &listed);
    read_list(peer->client, trial->security_level, &stock);
    for (size_t i = 0; i < listed.offer_count && i < TRIAL_MAX_GROUPS; i++)
        trial->list[trial->list_size++] = listed.offers[i].code_point;

    trial->with_itself = shake_hands(own->client, own->server);
    trial->between_stock = shake_hands(peer->client, peer->server);
    trial->with_stock.as_client = shake_hands(own->client, peer->server);
    trial->with_stock.as_server = shake_hands(peer->client, own->server);
    trial->reaches_tls12_server = shakes_hands_in_tls12(own->client, own->server, own->server);
    trial->serves_tls12_client = shakes_hands_in_tls12(peer->client, own->server, peer->client);
    for (trial_group *group = trial->groups; group < trial->groups + trial->group_count; group++) {
        const hello_offer *offer = find_offer(&listed, group->code_point);

        group->is_default = find_offer(&stock, group->code_point) != NULL;
        group->has_share = offer != NULL && offer->share_size > 0;
        group->works = offer != NULL && (!group->is_tried || works_alone(trial, group, own, peer));
    }
}

static void try_named_groups(config_trial *trial, const endpoints *own)
{
    for (trial_group *group = trial->groups; group < trial->groups + trial->group_count; group++)
        group->works_if_named = group->is_ours && use_only(own, group) &&
                                shake_hands(own->client, own->server) == group->code_point;
}

static void read_limits(config_trial *trial, SSL_CTX *context)
{
    const STACK_OF(SSL_CIPHER) *ciphers = SSL_CTX_get_ciphers(context);

    trial->min_version = SSL_CTX_get_min_proto_version(context);
    trial->max_version = (SSL_CTX_get_options(context) & SSL_OP_NO_TLSv1_3) != 0
                             ? TLS1_2_VERSION
                             : SSL_CTX_get_max_proto_version(context);
    trial->security_level = SSL_CTX_get_security_level(context);
    for (int i = 0; i < sk_SSL_CIPHER_num(ciphers); i++)
        trial->cipher_hash =
            trial->cipher_hash * 65599 + SSL_CIPHER_get_id(sk_SSL_CIPHER_value(ciphers, i));
}

static bool examine(config_trial *trial, const config_sections *config, trial_depth depth)
{
    endpoints own, peer;
    identity shared;
    const CONF_VALUE *list;

    if (!load_providers(trial, config))
        return false;
    if (depth == TRIAL_PROVIDERS)
        return true;
    if (!new_endpoints(&own))
        return fail(trial, "no program can start TLS under it", report_openssl_reason());
    if (ERR_peek_error() != 0)
        OPENSSL_strlcpy(trial->stale_error, report_openssl_reason(), sizeof(trial->stale_error));
    read_limits(trial, own.client);
    if (depth == TRIAL_LIMITS)
        return true;

    config_drop_tls_settings();
    if (!new_endpoints(&peer) || SSL_CTX_set_ciphersuites(peer.client, ALL_SUITES) != 1 ||
        SSL_CTX_set_ciphersuites(peer.server, ALL_SUITES) != 1 ||
        !make_identity(&shared, trial->security_level) || !authenticate(own.client, &shared) ||
        !authenticate(own.server, &shared) || !authenticate(peer.server, &shared))
        return fail(trial, "its providers cannot make a TLS server", report_openssl_reason());
    try_peers(trial, &own, &peer);
    if (depth == TRIAL_NAMED_GROUPS)
        try_named_groups(trial, &own);

    for (int i = 0; (list = config_group_list(config, i)) != NULL; i++)
        if (SSL_CTX_set1_groups_list(peer.client, list->value) == 1)
            trial->list_in_force = i;
        else if (trial->rejected_list < 0)
            trial->rejected_list = i;
    return true;
}

/* The parent's work */

static void run_child(config_trial *trial, const config_sections *config, trial_depth depth,
                      const int messages[2])
{
    int status;

    /* The child loses what the pipe cannot hold, and need not have said anything. */
    fcntl(messages[0], F_SETFL, O_NONBLOCK);
    fcntl(messages[1], F_SETFL, O_NONBLOCK);
    signal(SIGCHLD, SIG_DFL); /* if our own parent ignores it, we would get no status */
    const pid_t child = fork();
    if (child == 0) {
        alarm(MOST_SECONDS);
        dup2(messages[1], STDERR_FILENO);
        examine(trial, config, depth);
        _exit(EXIT_SUCCESS);
    }
    if (child < 0 || waitpid(child, &status, 0) != child)
        fail(trial, "cannot try it in a child process", strerror(errno));
    else if (status != 0)
        fail(trial, "a process that loaded it died",
             WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "out of memory");

    if (read(messages[0], trial->complaint, sizeof(trial->complaint) - 1) > 0)
        trial->complaint[strcspn(trial->complaint, "\n")] = '\0';
}

bool trial_run(config_trial *trial, const config_sections *config, trial_depth depth)
{
    config_trial *shared =
        mmap(NULL, sizeof(*shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    int messages[2];
    const bool has_pipe = pipe(messages) == 0;

    memset(trial, 0, sizeof(*trial));
    if (shared == MAP_FAILED || !has_pipe) {
        fail(trial, "cannot try it in a child process", strerror(errno));
    } else {
        shared->list_in_force = shared->rejected_list = -1;
        report_flush();
        run_child(shared, config, depth, messages);
        *trial = *shared;
    }
    if (shared != MAP_FAILED)
        munmap(shared, sizeof(*shared));
    for (int end = 0; has_pipe && end < 2; end++)
        close(messages[end]);
    return trial->fault[0] == '\0';
}
