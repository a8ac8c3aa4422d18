#include "errors.h"

#include <stdarg.h>
#include <stdio.h>

#include <openssl/err.h>
#include <openssl/provider.h>

const OSSL_ITEM reason_strings[] = {
    {REASON_OUT_OF_MEMORY, "out of memory"},
    {REASON_WRONG_LENGTH, "wrong length"},
    {REASON_BUFFER_TOO_SMALL, "buffer too small"},
    {REASON_INVALID_PARAMETER, "invalid parameter"},
    {REASON_MISSING_PARAMETER, "missing parameter"},
    {REASON_MISSING_KEY, "missing key"},
    {REASON_INVALID_KEY, "invalid key"},
    {REASON_KEY_ALREADY_SET, "key already set"},
    {REASON_INVALID_SHARE, "invalid share"},
    {REASON_NO_RANDOMNESS, "no randomness"},
    {REASON_PARTNER_FAILED, "other part of hybrid failed"},
    {REASON_MALFORMED_KEY_FILE, "malformed key file"},
    {REASON_CANNOT_WRITE_KEY, "cannot write key"},
    {REASON_INVALID_FIELD, "invalid field"},
    {REASON_NO_RESULT, "no result"},
    {0, NULL},
};

void raise_error(const provider_ctx *provider, const char *file, int line, const char *function,
                 uint32_t reason, const char *format, ...)
{
    const host_calls *host = &provider->host;
    va_list arguments;

    va_start(arguments, format);
    host->new_error(host->handle);
    host->set_error_debug(host->handle, file, line, function);
    host->vset_error(host->handle, reason, format, arguments);
    va_end(arguments);
}

bool refuse_load(const provider_ctx *provider, const char *format, ...)
{
    char message[320];
    va_list arguments;

    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    (void)fprintf(stderr, "hqc provider: %s\n", message);

    /* Our own reasons have no strings until the load succeeds. */
    return FAIL(provider, ERR_PACK(ERR_LIB_PROV, 0, ERR_R_INIT_FAIL), "%s", message);
}

const char *default_provider_hint(const provider_ctx *provider)
{
    if (OSSL_PROVIDER_available(provider->libctx, "default"))
        return "";
    return "; activate the default provider beside hqc (-provider default, or in the config)";
}

bool check_length(const algorithm *alg, const char *what, size_t length, size_t needed)
{
    if (length == needed)
        return true;
    return FAIL(alg->provider, REASON_WRONG_LENGTH, "%s is %zu bytes; %s needs %zu", what, length,
                alg->name, needed);
}

bool check_capacity(const algorithm *alg, const char *what, size_t capacity, size_t needed)
{
    if (capacity >= needed)
        return true;
    return FAIL(alg->provider, REASON_BUFFER_TOO_SMALL, "%s buffer is %zu bytes; %s needs %zu",
                what, capacity, alg->name, needed);
}
