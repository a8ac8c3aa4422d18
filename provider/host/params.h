/*
 * OSSL_PARAM arrays, whose layout is part of OpenSSL's ABI. Errors name the parameter. To the
 * readers an absent one is no error, and leaves the output as it was.
 */
#ifndef PROVIDER_HOST_PARAMS_H
#define PROVIDER_HOST_PARAMS_H

#include <string.h>

#include <openssl/core_names.h>
#include <openssl/params.h>

#include "host/host.h"

/* An entry of an array that we hand over. */
#define PARAM_TEXT(name, text) OSSL_PARAM_utf8_string(name, (char *)(text), strlen(text))
#define PARAM_BYTES(name, data, size) OSSL_PARAM_octet_string(name, (void *)(data), size)

/* NULL if it is absent, or the array is NULL. */
const OSSL_PARAM *param_find(const OSSL_PARAM params[], const char *name);

static inline bool param_is(const OSSL_PARAM *param, const char *name)
{
    return strcmp(param->key, name) == 0;
}

/* `out` points into the array. */
bool param_read_bytes(const host_library *host, const OSSL_PARAM params[], const char *name,
                      byte_span *out);

/* Replaces *owned with a copy. */
bool param_read_text(const host_library *host, const OSSL_PARAM params[], const char *name,
                     char **owned);

/* Numbers are signed or unsigned integers of any width, or doubles. */
bool param_read_size(const host_library *host, const OSSL_PARAM params[], const char *name,
                     size_t *out);
bool param_write_size(const host_library *host, OSSL_PARAM *param, size_t value);

/* A parameter that asks for a pointer gets `text` itself. */
bool param_write_text(const host_library *host, OSSL_PARAM *param, const char *text);

#endif
