/* Writing to the host's streams, as bytes or as text. The time taken depends on no byte's value. */
#ifndef PROVIDER_HOST_OUTPUT_H
#define PROVIDER_HOST_OUTPUT_H

#include "host/host.h"

/* Each call hands over all its output at once. */
bool output_bytes(const host_library *host, OSSL_CORE_BIO *out, const void *bytes, size_t size);
bool output_pem(const host_library *host, OSSL_CORE_BIO *out, const char *label, byte_span der);

/* As `openssl pkey -text` shows a key's parts: the label, and then indented lines of hex. */
bool output_hex(const host_library *host, OSSL_CORE_BIO *out, const char *label, byte_span bytes);

#endif
