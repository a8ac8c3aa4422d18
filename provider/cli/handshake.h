/* TLS 1.3 endpoints for testing a group. They trust anyone. Failures stay on the error queue. */
#ifndef CLI_HANDSHAKE_H
#define CLI_HANDSHAKE_H

#include <stdbool.h>

#include <openssl/ssl.h>

/* `groups` is a list in OpenSSL's syntax. */
SSL_CTX *handshake_client(const char *groups);

/* With a throwaway certificate. */
SSL_CTX *handshake_server(const char *groups);

/* Also gives the part of the time that the server took. */
bool handshake_in_memory(SSL_CTX *client, SSL_CTX *server, double *server_seconds);

#endif
