#include "handshake.h"

#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/x509.h>

#include "race.h"

enum {
    PIPE_CAPACITY = 1 << 15, /* holds the largest flight */
    MOST_FLIGHTS = 4,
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

SSL_CTX *handshake_client(const char *groups)
{
    return new_context(TLS_client_method(), groups);
}

static bool use_new_certificate(SSL_CTX *server)
{
    EVP_PKEY *key = EVP_EC_gen("P-256");
    X509 *certificate = X509_new();
    const bool ok = key != NULL && certificate != NULL && X509_set_pubkey(certificate, key) == 1 &&
                    X509_gmtime_adj(X509_getm_notBefore(certificate), 0) != NULL &&
                    X509_gmtime_adj(X509_getm_notAfter(certificate), 0) != NULL &&
                    X509_sign(certificate, key, EVP_sha256()) > 0 &&
                    SSL_CTX_use_cert_and_key(server, certificate, key, NULL, 1) == 1;

    X509_free(certificate);
    EVP_PKEY_free(key);
    return ok;
}

SSL_CTX *handshake_server(const char *groups)
{
    SSL_CTX *server = new_context(TLS_server_method(), groups);

    if (server != NULL && use_new_certificate(server))
        return server;
    SSL_CTX_free(server);
    return NULL;
}

static bool join(SSL *client, SSL *server)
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
    return result != 1 && SSL_get_error(end, result) != SSL_ERROR_WANT_READ;
}

static bool converse(SSL *client, SSL *server, double *server_seconds)
{
    for (size_t flight = 0; flight < MOST_FLIGHTS; flight++) {
        const int connected = SSL_connect(client);
        if (has_failed(client, connected))
            break;

        const double start = seconds_now();
        const int accepted = SSL_accept(server);
        *server_seconds += seconds_now() - start;
        if (has_failed(server, accepted))
            break;
        if (connected == 1 && accepted == 1)
            return true;
    }
    return false;
}

bool handshake_in_memory(SSL_CTX *client, SSL_CTX *server, double *server_seconds)
{
    SSL *client_end = SSL_new(client), *server_end = SSL_new(server);

    *server_seconds = 0;
    const bool ok =
        join(client_end, server_end) && converse(client_end, server_end, server_seconds);
    SSL_free(client_end);
    SSL_free(server_end);
    return ok;
}
