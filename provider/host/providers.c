#include "host/providers.h"

#include <stdatomic.h>
#include <stdio.h>

#include "host/errors.h"
#include "host/memory.h"
#include "host/params.h"
#include "host/properties.h"
#include "host/threads.h"

enum {
    MAX_PROVIDERS = 64,
};

/* The library context, as the host has reported it. */
typedef struct {
    const OSSL_CORE_HANDLE *active[MAX_PROVIDERS]; /* in the host's order, which settles a tie */
    size_t count;
    bool has_overflowed, has_defaults;
    char defaults[PROPERTIES_MAX_LENGTH + 2]; /* one that was cut short is too long to be valid */
} provider_list;

/*
 * The host calls back under its own lock, so the callbacks only take notes. Locks are taken in the
 * order `registering`, the host's, `lock`, and no provider is called under any of them.
 */
struct provider_watch {
    mutex registering, lock;
    atomic_bool is_registered;
    provider_list list;
};

static int note_arrival(const OSSL_CORE_HANDLE *provider, void *argument)
{
    struct provider_watch *watch = argument;

    mutex_lock(&watch->lock);
    if (watch->list.count < MAX_PROVIDERS)
        watch->list.active[watch->list.count++] = provider;
    else
        watch->list.has_overflowed = true;
    mutex_unlock(&watch->lock);
    return true; /* a failure would stop the other provider's load */
}

static int note_departure(const OSSL_CORE_HANDLE *provider, void *argument)
{
    struct provider_watch *watch = argument;
    size_t kept = 0;

    mutex_lock(&watch->lock);
    for (size_t i = 0; i < watch->list.count; i++)
        if (watch->list.active[i] != provider)
            watch->list.active[kept++] = watch->list.active[i];
    watch->list.count = kept;
    mutex_unlock(&watch->lock);
    return true;
}

static int note_defaults(const char *properties, void *argument)
{
    struct provider_watch *watch = argument;

    mutex_lock(&watch->lock);
    (void)snprintf(watch->list.defaults, sizeof watch->list.defaults, "%s", properties);
    watch->list.has_defaults = true;
    mutex_unlock(&watch->lock);
    return true;
}

static void deregister(const host_library *host)
{
    host->provider_deregister_child_cb(host->handle);
    host->providers->list = (provider_list){0};
    host->providers->is_registered = false;
}

/*
 * Registering reports the providers that are active. A `default` that is only a fallback is never
 * announced later, so this waits for the first use, by which time a fetch has activated it.
 * A host that is out of memory omits its default properties, which must not pass for none.
 */
static bool register_once(const host_library *host)
{
    struct provider_watch *watch = host->providers;

    if (watch->is_registered)
        return true;
    mutex_lock(&watch->registering);
    if (!watch->is_registered) {
        const bool is_reported = host->provider_register_child_cb(
            host->handle, note_arrival, note_departure, note_defaults, watch);

        mutex_lock(&watch->lock);
        watch->is_registered = is_reported && watch->list.has_defaults;
        mutex_unlock(&watch->lock);
        if (!watch->is_registered)
            deregister(host);
    }
    mutex_unlock(&watch->registering);
    return watch->is_registered ||
           FAIL(host, REASON_OUT_OF_MEMORY, "cannot allocate the list of OpenSSL's providers");
}

/* Copies the list, and keeps its providers in memory until release_list. */
static bool hold_list(const host_library *host, provider_list *copy)
{
    copy->count = 0;
    if (!register_once(host))
        return false;
    mutex_lock(&host->providers->lock);
    *copy = host->providers->list;
    for (size_t i = 0; i < copy->count; i++)
        (void)host->provider_up_ref(copy->active[i], false);
    mutex_unlock(&host->providers->lock);
    return true;
}

static void release_list(const host_library *host, const provider_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        (void)host->provider_free(list->active[i], false);
}

bool providers_open(host_library *host)
{
    host->providers = memory_allocate(host, sizeof *host->providers);
    if (host->providers != NULL)
        *host->providers =
            (struct provider_watch){.registering = MUTEX_INITIALIZER, .lock = MUTEX_INITIALIZER};
    return host->providers != NULL;
}

void providers_close(const host_library *host)
{
    if (host->providers == NULL)
        return;
    if (host->providers->is_registered)
        deregister(host);
    mutex_destroy(&host->providers->registering);
    mutex_destroy(&host->providers->lock);
    memory_free(host, host->providers, 0);
}

bool providers_include(const host_library *host, const char *name, bool *found)
{
    provider_list list;

    *found = false;
    if (!hold_list(host, &list))
        return false;
    for (size_t i = 0; i < list.count; i++) {
        OSSL_FUNC_provider_get_params_fn *get_params = FUNCTION_IN(
            host->provider_get0_dispatch(list.active[i]), PROVIDER_GET_PARAMS, provider_get_params);
        char *own = NULL;
        OSSL_PARAM params[] = {OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, &own, 0), OSSL_PARAM_END};

        *found |= get_params != NULL &&
                  get_params(host->provider_get0_provider_ctx(list.active[i]), params) &&
                  is_same_name(own, name);
    }
    release_list(host, &list);
    deregister(host); /* see register_once */
    return true;
}

const char *method_advice(const host_library *host)
{
    provider_list list;
    bool has_default = !hold_list(host, &list);

    for (size_t i = 0; i < list.count; i++)
        has_default |= strcmp(host->provider_name(list.active[i]), "default") == 0;
    release_list(host, &list);
    return has_default
               ? ""
               : "; activate the default provider beside hqc (-provider default, or in the config)";
}

void method_free(const host_library *host, method *found)
{
    if (found->provider == NULL)
        return;
    OSSL_FUNC_provider_unquery_operation_fn *unquery =
        FUNCTION_IN(host->provider_get0_dispatch(found->provider), PROVIDER_UNQUERY_OPERATION,
                    provider_unquery_operation);

    if (unquery != NULL && found->offers != NULL)
        unquery(found->context, found->operation, found->offers);
    (void)host->provider_free(found->provider, false);
    *found = (method){0};
}

/* `names` are joined by colons. */
static bool has_name(const char *names, const char *name)
{
    for (;; names++) {
        const char *rest = name;

        while (*rest != '\0' && *names != ':' && lower_case(*rest) == lower_case(*names))
            rest++, names++;
        if (*rest == '\0' && (*names == ':' || *names == '\0'))
            return true;
        names = strchr(names, ':');
        if (names == NULL)
            return false;
    }
}

/* Replaces *best if this provider has an implementation with a higher score. */
static void consider(const host_library *host, const OSSL_CORE_HANDLE *provider,
                     const method_query *query, const char *defaults, method *best, int *best_score)
{
    OSSL_FUNC_provider_query_operation_fn *list_offers = FUNCTION_IN(
        host->provider_get0_dispatch(provider), PROVIDER_QUERY_OPERATION, provider_query_operation);
    method own = {provider, host->provider_get0_provider_ctx(provider),
                  .operation = query->operation};
    int no_store = 0;

    if (list_offers == NULL || !host->provider_up_ref(provider, false))
        return;
    own.offers = list_offers(own.context, query->operation, &no_store);
    for (const OSSL_ALGORITHM *offer = own.offers; offer && offer->algorithm_names; offer++) {
        if (!has_name(offer->algorithm_names, query->name))
            continue;
        const int score =
            properties_score(offer->property_definition ? offer->property_definition : "",
                             query->properties ? query->properties : "", defaults);
        if (score > *best_score) {
            *best_score = score;
            own.algorithm = offer;
        }
    }
    method_free(host, own.algorithm != NULL ? best : &own);
    if (own.algorithm != NULL)
        *best = own;
}

static bool check_query(const host_library *host, const char *properties)
{
    return properties == NULL || properties_are_valid(properties) ||
           FAIL(host, REASON_INVALID_PARAMETER,
                "the property query \"%.100s\" is malformed, or over %d characters", properties,
                PROPERTIES_MAX_LENGTH);
}

static bool check_functions(const host_library *host, const method_query *query, method *found)
{
    uint64_t missing = query->functions;

    for (const OSSL_DISPATCH *entry = found->algorithm->implementation; entry->function_id; entry++)
        if ((unsigned)entry->function_id < 64)
            missing &= ~(UINT64_C(1) << entry->function_id);
    if (missing == 0)
        return true;
    RAISE(host, REASON_COMPONENT_FAILED, "the provider %.64s has a %.64s without the function %d",
          host->provider_name(found->provider), query->name, __builtin_ctzll(missing));
    method_free(host, found);
    return false;
}

bool method_fetch(const host_library *host, const method_query *query, method *found)
{
    provider_list list;
    int score = -1;
    const bool ok = hold_list(host, &list) && check_query(host, query->properties) &&
                    check_query(host, list.defaults) &&
                    (!list.has_overflowed || FAIL(host, REASON_COMPONENT_FAILED,
                                                  "over %d providers are active", MAX_PROVIDERS));

    *found = (method){0};
    for (size_t i = 0; ok && i < list.count; i++)
        if (list.active[i] != host->handle &&
            (query->provider == NULL ||
             strcmp(host->provider_name(list.active[i]), query->provider) == 0))
            consider(host, list.active[i], query, list.defaults, found, &score);
    release_list(host, &list);
    return found->provider != NULL && check_functions(host, query, found);
}
