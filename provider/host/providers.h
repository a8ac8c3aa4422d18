/* The other providers of the library context, whose algorithms the module calls directly. */
#ifndef PROVIDER_HOST_PROVIDERS_H
#define PROVIDER_HOST_PROVIDERS_H

#include "host/host.h"

bool providers_open(host_library *host);
void providers_close(const host_library *host);

/* During the load: whether an active provider gives this as its `name` parameter. */
bool providers_include(const host_library *host, const char *name, bool *found);

/* One provider's implementation of an algorithm. It keeps that provider in memory. */
typedef struct {
    const OSSL_CORE_HANDLE *provider; /* NULL if it is empty */
    void *context;                    /* the provider's */
    const OSSL_ALGORITHM *algorithm;
    int operation; /* with the next, what the provider's `unquery_operation` gets back */
    const OSSL_ALGORITHM *offers;
} method;

typedef struct {
    int operation; /* such as OSSL_OP_KEYMGMT */
    const char *name;
    const char *properties; /* may be NULL */
    const char *provider;   /* the only one to ask, or NULL for all */
    uint64_t functions;     /* the bits, by HAS, of those that the caller will use */
} method_query;

#define HAS(id) (UINT64_C(1) << OSSL_FUNC_##id)
#define METHOD(found, id, name) FUNCTION_IN((found)->algorithm->implementation, id, name)

/*
 * Chooses as EVP's fetches do, by the query's properties and the context's default ones. Failing,
 * it leaves `found` empty, and says why, unless the reason is just that no provider has it.
 */
bool method_fetch(const host_library *host, const method_query *query, method *found);

/* Leaves it empty, as it may be already. */
void method_free(const host_library *host, method *found);

/* How to mend a failed fetch, to end its error with; empty if nothing is known. */
const char *method_advice(const host_library *host);

#endif
