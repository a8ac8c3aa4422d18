/*
 * Prints what the active config decides for a TLS program, one fact to a line. Each argument is
 * the list of groups of a client, and adds a line with what a server under the config answers it.
 * Groups are printed as code points.
 */
#include <stdbool.h>
#include <stdio.h>

#include <openssl/err.h>
#include <openssl/provider.h>
#include <openssl/ssl.h>
#include <openssl/x509.h>

enum {
    HEADERS_VERSION_AND_RANDOM = 5 + 4 + 2 + 32,
    SERVER_KEY_EXCHANGE_CURVE = 4 + 1
};

static unsigned read16(const unsigned char *at)
{
    return (unsigned)at[0] << 8 | at[1];
}

static int print_provider(OSSL_PROVIDER *provider, void *unused)
{
    (void)unused;
    return printf(" %s", OSSL_PROVIDER_get0_name(provider)) > 0;
}

static void print_settings(SSL_CTX *context)
{
    const STACK_OF(SSL_CIPHER) *ciphers = SSL_CTX_get_ciphers(context);
    EVP_MD *legacy = EVP_MD_fetch(NULL, "MD4", NULL);

    printf("providers");
    OSSL_PROVIDER_do_all(NULL, print_provider, NULL);
    printf("\nmd4 %s\n", legacy != NULL ? "fetched" : "absent");
    printf("protocols %lx %lx\n", (unsigned long)SSL_CTX_get_min_proto_version(context),
           (unsigned long)SSL_CTX_get_max_proto_version(context));
    printf("options %llx\n", (unsigned long long)SSL_CTX_get_options(context));
    printf("level %d\nciphers", SSL_CTX_get_security_level(context));
    for (int i = 0; i < sk_SSL_CIPHER_num(ciphers); i++)
        printf(" %s", SSL_CIPHER_get_name(sk_SSL_CIPHER_value(ciphers, i)));
    puts("");
    EVP_MD_free(legacy);
}

static void print_client_hello(const unsigned char *at, const unsigned char *end)
{
    at += HEADERS_VERSION_AND_RANDOM;
    at += 1 + at[0];      /* the session */
    at += 2 + read16(at); /* the cipher suites */
    for (at += 1 + at[0] + 2; at < end; at += 4 + read16(at + 2)) {
        const bool is_shares = read16(at) == TLSEXT_TYPE_key_share;

        if (is_shares)
            printf("shares");
        else if (read16(at) == TLSEXT_TYPE_supported_groups)
            printf("groups");
        else if (read16(at) == TLSEXT_TYPE_signature_algorithms)
            printf("signatures");
        else
            continue;
        for (unsigned i = 2; i < read16(at + 2); i += is_shares ? 4 + read16(at + 6 + i) : 2)
            printf(" %04x", read16(at + 4 + i));
        puts("");
    }
}

static void print_client(SSL_CTX *context)
{
    SSL *client = SSL_new(context);
    unsigned char *hello = NULL;

    SSL_set_bio(client, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    SSL_connect(client);
    const long size = BIO_get_mem_data(SSL_get_wbio(client), &hello);
    if (size > HEADERS_VERSION_AND_RANDOM)
        print_client_hello(hello, hello + size);
    SSL_free(client);
}

static void use_new_certificate(SSL_CTX *server)
{
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "ED448");
    X509 *certificate = X509_new();

    if (key != NULL && X509_set_pubkey(certificate, key) == 1 &&
        X509_gmtime_adj(X509_getm_notBefore(certificate), 0) != NULL &&
        X509_gmtime_adj(X509_getm_notAfter(certificate), 0) != NULL &&
        X509_sign(certificate, key, NULL) > 0)
        SSL_CTX_use_cert_and_key(server, certificate, key, NULL, 1);
    X509_free(certificate);
    EVP_PKEY_free(key);
}

/* A server's first flight is enough: it has a share, a request for one, or TLS 1.2's curve. */
static void print_server_choice(int sent, int version, int content_type, const void *data,
                                size_t size, SSL *server, void *unused)
{
    const unsigned char *at = data, *end = at + size;

    (void)version, (void)server, (void)unused;
    if (!sent || content_type != SSL3_RT_HANDSHAKE)
        return;
    if (at[0] == SSL3_MT_SERVER_KEY_EXCHANGE)
        printf(" tls1.2 %04x", read16(at + SERVER_KEY_EXCHANGE_CURVE));
    if (at[0] != SSL3_MT_SERVER_HELLO)
        return;
    at += HEADERS_VERSION_AND_RANDOM - 5;
    for (at += 1 + at[0] + 3 + 2; at < end; at += 4 + read16(at + 2))
        if (read16(at) == TLSEXT_TYPE_key_share)
            printf(" %s %04x", read16(at + 2) == 2 ? "retry" : "share", read16(at + 4));
}

/* `groups` is NULL for a client under the config. */
static void print_answer(SSL_CTX *context, const char *label, const char *groups, int max_version)
{
    SSL *client = SSL_new(context), *server = SSL_new(context);

    SSL_set_bio(client, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    BIO_up_ref(SSL_get_wbio(client));
    SSL_set_bio(server, SSL_get_wbio(client), BIO_new(BIO_s_mem()));
    SSL_set_msg_callback(server, print_server_choice);
    printf("%s", label);
    if ((max_version == 0 || SSL_set_max_proto_version(server, max_version) == 1) &&
        (groups == NULL || SSL_set1_groups_list(client, groups) == 1)) {
        SSL_connect(client);
        SSL_accept(server);
    }
    puts("");
    ERR_clear_error();
    SSL_free(client);
    SSL_free(server);
}

int main(int argc, char **argv)
{
    SSL_CTX *context = SSL_CTX_new(TLS_method());

    printf("context %s\n", context != NULL ? "made" : "refused");
    if (context == NULL)
        return 0;
    printf("queue %s\n", ERR_peek_error() != 0 ? "stale" : "empty");
    print_settings(context);
    print_client(context);
    use_new_certificate(context);
    print_answer(context, "itself", NULL, 0);
    print_answer(context, "itself-tls1.2", NULL, TLS1_2_VERSION);
    for (int i = 1; i < argc; i++)
        print_answer(context, argv[i], argv[i], 0);
    SSL_CTX_free(context);
    return 0;
}
