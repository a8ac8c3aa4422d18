/* A host whose upcalls differ from OpenSSL's. */
#include "evp_harness.h"

#include <dlfcn.h>

static OSSL_DISPATCH replaced_upcall;

static int init_with_upcall(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in,
                            const OSSL_DISPATCH **out, void **provctx)
{
    static void *module; /* never closed, since a load may still need it */
    OSSL_DISPATCH calls[256] = {{0, NULL}};

    if (module == NULL)
        module = dlopen(MODULE_FILE, RTLD_NOW);
    for (size_t i = 0; in[i].function_id != 0; i++)
        calls[i] = in[i].function_id == replaced_upcall.function_id ? replaced_upcall : in[i];
    return ((OSSL_provider_init_fn *)dlsym(module, "OSSL_provider_init"))(handle, calls, out,
                                                                          provctx);
}

bool library_open_with_upcall(library *lib, int id, void (*function)(void))
{
    replaced_upcall = (OSSL_DISPATCH){id, function};
    *lib = (library){.ctx = OSSL_LIB_CTX_new()};
    assert_true(OSSL_PROVIDER_add_builtin(lib->ctx, "hqc", init_with_upcall));
    lib->standard = OSSL_PROVIDER_load(lib->ctx, "default");
    lib->hqc = OSSL_PROVIDER_load(lib->ctx, "hqc");
    return lib->hqc != NULL;
}
