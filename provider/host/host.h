/*
 * The OpenSSL that loads the module. A program may carry a copy of its own, of any release, or two.
 * So the module links no libcrypto and keeps no host in a global: each load uses its own upcalls.
 */
#ifndef PROVIDER_HOST_HOST_H
#define PROVIDER_HOST_HOST_H

#include <stdbool.h>
#include <stdint.h>

#include <openssl/core_dispatch.h>

#include "base/compiler.h"

/* Every OpenSSL since 3.0 offers all of these. */
/* clang-format off */
#define FOR_EACH_UPCALL(X)                                                                    \
    X(CORE_GET_PARAMS, core_get_params) X(CORE_OBJ_CREATE, core_obj_create)                   \
    X(CORE_NEW_ERROR, core_new_error) X(CORE_SET_ERROR_DEBUG, core_set_error_debug)           \
    X(CORE_VSET_ERROR, core_vset_error) X(CORE_SET_ERROR_MARK, core_set_error_mark)           \
    X(CORE_POP_ERROR_TO_MARK, core_pop_error_to_mark)                                         \
    X(CRYPTO_MALLOC, CRYPTO_malloc) X(CRYPTO_CLEAR_FREE, CRYPTO_clear_free)                   \
    X(CRYPTO_SECURE_MALLOC, CRYPTO_secure_malloc)                                             \
    X(CRYPTO_SECURE_CLEAR_FREE, CRYPTO_secure_clear_free)                                     \
    X(GET_ENTROPY, get_entropy) X(CLEANUP_ENTROPY, cleanup_entropy)                           \
    X(BIO_NEW_MEMBUF, BIO_new_membuf) X(BIO_FREE, BIO_free)                                   \
    X(BIO_READ_EX, BIO_read_ex) X(BIO_WRITE_EX, BIO_write_ex)                                 \
    X(PROVIDER_REGISTER_CHILD_CB, provider_register_child_cb)                                 \
    X(PROVIDER_DEREGISTER_CHILD_CB, provider_deregister_child_cb)                             \
    X(PROVIDER_NAME, provider_name) X(PROVIDER_GET0_DISPATCH, provider_get0_dispatch)         \
    X(PROVIDER_GET0_PROVIDER_CTX, provider_get0_provider_ctx)                                 \
    X(PROVIDER_UP_REF, provider_up_ref) X(PROVIDER_FREE, provider_free)
#define UPCALL_MEMBER(id, name) OSSL_FUNC_##name##_fn *name; /* NOLINT(bugprone-macro-*) */

typedef struct {
    const OSSL_CORE_HANDLE *handle;
    FOR_EACH_UPCALL(UPCALL_MEMBER)
    unsigned long major_version, minor_version;
    struct provider_watch *providers; /* see providers.h */
    bool is_loaded;                   /* whether the module's load has succeeded */
} host_library;
/* clang-format on */

/* Bytes that someone else owns. `data` is NULL if they are absent. */
typedef struct {
    const uint8_t *data;
    size_t size;
} byte_span;

/* The entry with that id, or else the table's end, whose function is NULL. */
const OSSL_DISPATCH *dispatch_find(const OSSL_DISPATCH *table, int id);

/* A function of a dispatch table, with its type: FUNCTION_IN(table, KEM_NEWCTX, kem_newctx). */
#define FUNCTION_IN(table, id, name) OSSL_FUNC_##name(dispatch_find(table, OSSL_FUNC_##id))

/* Fails, with a line on standard error, if an upcall is missing. */
bool host_find(host_library *host, const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in);

/* A value from the provider's config section, or OpenSSL's own version; NULL if there is none. */
const char *host_parameter(const host_library *host, const char *key);

/* For ASCII alone, as OpenSSL's. tolower would heed the locale, and in Turkish I is not i. */
static inline char lower_case(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/* By OpenSSL's rule for names, which ignores case. NULL is no name. */
bool is_same_name(const char *a, const char *b);

/* Cuts the text short where the buffer of `size` bytes ends. */
void text_append(char *buffer, size_t size, const char *format, ...) PRINTF_FORMAT(3, 4);

#endif
