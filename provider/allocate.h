/* OpenSSL's allocator, with an error on failure. Release with OPENSSL_free. */
#ifndef PROVIDER_ALLOCATE_H
#define PROVIDER_ALLOCATE_H

#include <openssl/crypto.h>

#include "provider.h"

void *allocate(const provider_ctx *provider, size_t size);
void *allocate_zeroed(const provider_ctx *provider, size_t size);

/* Frees *owned and puts a copy of `text`, which may be NULL, in its place. */
bool replace_text(const provider_ctx *provider, char **owned, const char *text);

#endif
