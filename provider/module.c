/* The module's entry point: loading, describing and unloading the provider. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/environment.h"
#include "config.h"
#include "host/errors.h"
#include "host/memory.h"
#include "host/params.h"
#include "host/providers.h"
#include "kem/scratch.h"
#include "operations.h"

#define PROVIDER_NAME "HQC Provider"
#define PARAM_BACKEND "backend"
#define PARAM_CONFIG_KEYS "config-keys"

static void list_runnable_backends(char *out, size_t size)
{
    backend unused;

    out[0] = '\0';
    for (size_t i = 0; backend_name(i) != NULL; i++)
        if (backend_select(&unused, backend_name(i)) == BACKEND_OK)
            text_append(out, size, "%s%s", out[0] != '\0' ? ", " : "", backend_name(i));
}

static bool choose_backend(provider_ctx *provider)
{
    const char *wanted = trusted_getenv("HQC_BACKEND");
    const backend_status status = backend_select(&provider->backend, wanted);
    char runnable[96];

    if (status == BACKEND_OK) {
        (void)snprintf(provider->build_info, sizeof provider->build_info,
                       "%s, back end %s, built on OpenSSL %s", HQC_VERSION, provider->backend.name,
                       OPENSSL_VERSION_STR);
        return true;
    }
    list_runnable_backends(runnable, sizeof runnable);
    return FAIL(&provider->host, REASON_CANNOT_LOAD, "HQC_BACKEND=%.64s: %s; this CPU runs %s",
                wanted, status == BACKEND_UNKNOWN ? "unknown back end" : "not supported here",
                runnable);
}

static void teardown(void *context)
{
    provider_ctx *provider = context;
    const host_library host = provider->host;

    providers_close(&host);
    scratch_cache_free(&host, provider->scratch);
    for (size_t i = 0; i < FIXED_KEY_COUNT; i++)
        memory_free(&host, provider->fixed_values[i], 0);
    memory_free(&host, provider->algorithms, 0);
    memory_free(&host, provider->scheme_memory, 0);
    mutex_destroy(&provider->naming);
    memory_free(&host, provider, 0);
}

static const OSSL_PARAM *gettable(void *context)
{
    static const OSSL_PARAM params[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, NULL, 0),
        OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, NULL),
        OSSL_PARAM_utf8_ptr(PARAM_BACKEND, NULL, 0),
        OSSL_PARAM_utf8_ptr(PARAM_CONFIG_KEYS, NULL, 0),
        OSSL_PARAM_END,
    };

    (void)context;
    return params;
}

static bool get_text(const provider_ctx *provider, OSSL_PARAM params[], const char *name,
                     const char *value)
{
    OSSL_PARAM *param = (OSSL_PARAM *)param_find(params, name);

    return param == NULL || param_write_text(&provider->host, param, value);
}

static int get_params(void *context, OSSL_PARAM params[])
{
    const provider_ctx *provider = context;
    OSSL_PARAM *status = (OSSL_PARAM *)param_find(params, OSSL_PROV_PARAM_STATUS);

    return (status == NULL || param_write_size(&provider->host, status, 1)) &&
           get_text(provider, params, OSSL_PROV_PARAM_NAME, PROVIDER_NAME) &&
           get_text(provider, params, OSSL_PROV_PARAM_VERSION, HQC_VERSION) &&
           get_text(provider, params, OSSL_PROV_PARAM_BUILDINFO, provider->build_info) &&
           get_text(provider, params, PARAM_BACKEND, provider->backend.name) &&
           get_text(provider, params, PARAM_CONFIG_KEYS, provider->config_keys);
}

static const OSSL_ITEM *get_reason_strings(void *context)
{
    (void)context;
    return error_reason_strings;
}

static const OSSL_DISPATCH provider_functions[] = {
    DISPATCH(PROVIDER_TEARDOWN, provider_teardown, teardown),
    DISPATCH(PROVIDER_GETTABLE_PARAMS, provider_gettable_params, gettable),
    DISPATCH(PROVIDER_GET_PARAMS, provider_get_params, get_params),
    DISPATCH(PROVIDER_GET_REASON_STRINGS, provider_get_reason_strings, get_reason_strings),
    DISPATCH(PROVIDER_GET_CAPABILITIES, provider_get_capabilities, operations_get_capabilities),
    DISPATCH(PROVIDER_QUERY_OPERATION, provider_query_operation, operations_query),
    DISPATCH_END,
};

static bool load(provider_ctx *provider)
{
    bool is_second = false;

    provider->scratch = scratch_cache_new(&provider->host);
    if (provider->scratch == NULL || !providers_open(&provider->host) ||
        !providers_include(&provider->host, PROVIDER_NAME, &is_second))
        return false;
    provider->offers_ephemeral = !is_second;
    return choose_backend(provider) && algorithms_bind(provider) && config_load(provider);
}

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *handle,
                                                              const OSSL_DISPATCH *in,
                                                              const OSSL_DISPATCH **out,
                                                              void **provctx)
{
    host_library host;
    provider_ctx *provider =
        host_find(&host, handle, in) ? memory_allocate_zeroed(&host, sizeof *provider) : NULL;

    if (provider == NULL)
        return false;
    provider->host = host;
    provider->naming = (mutex)MUTEX_INITIALIZER;
    if (!load(provider)) {
        teardown(provider);
        return false;
    }
    operations_build(provider);
    provider->host.is_loaded = true;
    *out = provider_functions;
    *provctx = provider;
    return true;
}
