#include "host/errors.h"

#include <stdarg.h>
#include <stdio.h>

#include <openssl/err.h>

const OSSL_ITEM error_reason_strings[] = {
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
    {REASON_COMPONENT_FAILED, "other part of hybrid failed"},
    {REASON_MALFORMED_KEY_FILE, "malformed key file"},
    {REASON_CANNOT_WRITE_KEY, "cannot write key"},
    {REASON_INVALID_FIELD, "invalid field"},
    {REASON_NO_RESULT, "no result"},
    {REASON_CANNOT_LOAD, "cannot load"},
    {REASON_INVALID_CONFIG, "invalid config"},
    {0, NULL},
};

static void set_error(const host_library *host, uint32_t reason, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    host->core_vset_error(host->handle, reason, format, arguments);
    va_end(arguments);
}

/* Messages quote configs and parameters, and end up on terminals. */
static void make_printable(char *text)
{
    for (; *text != '\0'; text++)
        if (*text < ' ' || *text > '~')
            *text = '?';
}

void error_raise(const host_library *host, const char *file, int line, const char *function,
                 uint32_t reason, const char *format, ...)
{
    char message[512];
    va_list arguments;

    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    make_printable(message);

    if (!host->is_loaded) {
        (void)fprintf(stderr, "hqc provider: %s\n", message);
        reason = ERR_PACK(ERR_LIB_PROV, 0, ERR_R_INIT_FAIL); /* ours have no strings yet */
    }
    host->core_new_error(host->handle);
    host->core_set_error_debug(host->handle, file, line, function);
    set_error(host, reason, "%s", message);
}
