/* The provider's error reasons. Every failure puts one, with its figures, on OpenSSL's queue. */
#ifndef PROVIDER_HOST_ERRORS_H
#define PROVIDER_HOST_ERRORS_H

#include "base/compiler.h"
#include "host/host.h"

/* Applications may test these numbers: add to the end only. */
typedef enum {
    REASON_OUT_OF_MEMORY = 1,
    REASON_WRONG_LENGTH,
    REASON_BUFFER_TOO_SMALL,
    REASON_INVALID_PARAMETER,
    REASON_MISSING_PARAMETER,
    REASON_MISSING_KEY,
    REASON_INVALID_KEY,
    REASON_KEY_ALREADY_SET,
    REASON_INVALID_SHARE,
    REASON_NO_RANDOMNESS,
    REASON_COMPONENT_FAILED,
    REASON_MALFORMED_KEY_FILE,
    REASON_CANNOT_WRITE_KEY,
    REASON_INVALID_FIELD,
    REASON_NO_RESULT,
    REASON_CANNOT_LOAD,
    REASON_INVALID_CONFIG,
} error_reason;

extern const OSSL_ITEM error_reason_strings[];

/* During the load this also prints the line, since OpenSSL discards errors as it reads a config. */
void error_raise(const host_library *host, const char *file, int line, const char *function,
                 uint32_t reason, const char *format, ...) PRINTF_FORMAT(6, 7);

#define RAISE(host, reason, ...) \
    error_raise(host, OPENSSL_FILE, OPENSSL_LINE, __func__, reason, __VA_ARGS__)

/* For `return FAIL(…)`. */
#define FAIL(host, reason, ...) (RAISE(host, reason, __VA_ARGS__), false)

#endif
