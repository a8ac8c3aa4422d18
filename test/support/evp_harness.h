/* What the provider's tests share: library contexts, short forms of EVP calls, and error checks. */
#ifndef TEST_EVP_HARNESS_H
#define TEST_EVP_HARNESS_H

#include <stdbool.h>
#include <string.h>

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>

#include "base/compiler.h"
#include "hqc/params.h"
#include "testing.h"

#ifdef __OPTIMIZE__
#define IS_OPTIMISED true
#else
#define IS_OPTIMISED false
#endif

/* Large enough for any key, file or ciphertext, so that tests need not free them. */
typedef struct {
    size_t size;
    uint8_t data[24000];
} bytes;

#define assert_same_bytes(a, b)                               \
    do {                                                      \
        assert_int_equal((a)->size, (b)->size);               \
        assert_memory_equal((a)->data, (b)->data, (a)->size); \
    } while (0)

bytes from_hex(const char *hex);
bytes filled(uint8_t value, size_t size);
bytes read_file(const char *folder, const char *name);
bytes digest(const char *name, const void *data, size_t size, size_t out_size);
void assert_sha256(const void *data, size_t size, const char *hex);
void append(bytes *to, const void *data, size_t size);

/* The public table of algorithms and groups, written out again so that a change in it shows. */
typedef struct {
    const char *name, *group; /* a composite has no group */
    unsigned code_point;
    int hqc;               /* an index into hqc_parameter_sets */
    const char *component; /* OpenSSL's name for it, or NULL */
    size_t component_share, component_ciphertext, component_secret; /* what it adds */
} offering;

enum {
    STORABLE_OFFERINGS = 8, /* the first ones: HQC alone, and then the composites */
    OFFERINGS = 21,
};

extern const offering offerings[OFFERINGS];

bool is_storable(const offering *row);
bool needs_ml_kem(const offering *row);

/* False for the hybrid of ML-KEM where OpenSSL lacks that. */
bool is_offered(const offering *row);
const offering *offering_named(const char *name);

/* A private library context with the default provider and ours. */
typedef struct {
    OSSL_LIB_CTX *ctx;
    OSSL_PROVIDER *standard, *hqc;
} library;

bool library_open(library *lib);
void library_close(library *lib);

/* The same, as from a host that has `function`, or if that is NULL nothing, for the upcall `id`. */
bool library_open_with_upcall(library *lib, int id, void (*function)(void));

/* The same from a config with these lines in our section. Free it with OSSL_LIB_CTX_free. */
OSSL_LIB_CTX *configured_context(const char *lines);

/*
 * A group's setup opens `libctx`, and leaves the global context with only the null provider, so
 * that every test also shows that nothing is fetched from there.
 */
extern OSSL_LIB_CTX *libctx;
extern const char *harness_config; /* lines for our section, if set before the setup */
int harness_setup(void **state);
int harness_teardown(void **state);

/* These return NULL or false on failure and assert nothing, so threads may call them. */
EVP_PKEY *generate(OSSL_LIB_CTX *ctx, const char *name, const bytes *seed);
EVP_PKEY *empty_key(OSSL_LIB_CTX *ctx, const char *name);
EVP_PKEY *load_public(OSSL_LIB_CTX *ctx, const char *name, const bytes *ek);
bool get_bytes(const EVP_PKEY *key, const char *param, bytes *out);
bool encapsulate(OSSL_LIB_CTX *ctx, EVP_PKEY *key, const bytes *coins, bytes *ct, bytes *secret);
bool decapsulate(OSSL_LIB_CTX *ctx, EVP_PKEY *key, const bytes *ct, bytes *secret);
bool encode(const EVP_PKEY *key, int selection, const char *type, const char *structure,
            const char *cipher, bytes *out);
EVP_PKEY *decode(OSSL_LIB_CTX *ctx, const bytes *file);

/* Whether both sides agree. These keep their buffers off the stack. */
bool round_trip(OSSL_LIB_CTX *ctx, EVP_PKEY *sender, EVP_PKEY *receiver);
bool exchange(OSSL_LIB_CTX *ctx, const char *name);

#define PASSPHRASE "correct horse"

/* Empties the error queue, in which some error's detail must contain this text. */
void assert_error(const char *format, ...) PRINTF_FORMAT(1, 2);
void assert_no_error(void);

/* The buffer must still be as filled(0xa5, …) made it. */
void assert_untouched(const bytes *buffer);

#endif
