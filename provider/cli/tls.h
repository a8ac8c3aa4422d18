/* TLS groups, the module's and others', and TLS 1.3 endpoints for trying a group. */
#ifndef CLI_TLS_H
#define CLI_TLS_H

#include <stdbool.h>
#include <stddef.h>

#include <openssl/ssl.h>

/* Groups, with the code points that the config gave them */

enum {
    TLS_MAX_GROUPS = 64,
    TLS_GROUP_NAME_CAPACITY = 64 /* as in OpenSSL's parser of lists */
};

typedef struct {
    char name[TLS_GROUP_NAME_CAPACITY], other_name[TLS_GROUP_NAME_CAPACITY];
    unsigned code_point, security_bits;
    bool is_kem; /* as every post-quantum group is, and no classical one */
    bool is_ours;
} tls_group;

typedef struct {
    tls_group items[TLS_MAX_GROUPS];
    size_t count;
} tls_groups;

/* One entry of a provider's TLS-GROUP capability. False for the words that the module offers with
 * '?' or '*', which are a list's syntax and no further groups. */
bool tls_read_group(tls_group *group, const OSSL_PARAM params[]);

void tls_list_groups(tls_groups *groups);

/* These give NULL if the group is not ours. The name may be in either case. */
const tls_group *tls_group_by_name(const tls_groups *groups, const char *name);
const tls_group *tls_group_by_code_point(const tls_groups *groups, unsigned code_point);

/* These search every loaded provider, ours first. A name may be in either case. */
bool tls_find_group_by_name(tls_group *found, const char *name);
bool tls_find_group_by_code_point(tls_group *found, unsigned code_point);

#define TLS_GROUPS_BEFORE_3_5 \
    "X25519:P-256:X448:P-521:P-384:ffdhe2048:ffdhe3072:ffdhe4096:ffdhe6144:ffdhe8192"

/* The list that this OpenSSL has built in, whatever the config sets. */
const char *tls_stock_groups(void);

/* Endpoints. They trust anyone, and leave failures on the error queue. */

/* `groups` is a list in OpenSSL's syntax. */
SSL_CTX *tls_new_client(const char *groups);

/* A throwaway certificate, signed by its own key. NULL on failure, or if `key` is NULL. */
X509 *tls_new_certificate(EVP_PKEY *key, const EVP_MD *digest);

/* With such a certificate. */
SSL_CTX *tls_new_server(const char *groups);

/* With a certificate, its key, and the further certificates to send. */
SSL_CTX *tls_new_server_as(const char *groups, X509 *leaf, EVP_PKEY *key, STACK_OF(X509) * chain);

/* Also gives the part of the time that the server took. */
bool tls_handshake_in_memory(SSL_CTX *client, SSL_CTX *server, double *server_seconds);

/* Its two steps, for a caller that watches the pipe. The second adds to `*server_seconds`. */
bool tls_join_in_memory(SSL *client, SSL *server);
bool tls_exchange_flights(SSL *client, SSL *server, double *server_seconds);

#endif
