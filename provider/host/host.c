#include "host/host.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/core_names.h>
#include <openssl/params.h>

const OSSL_DISPATCH *dispatch_find(const OSSL_DISPATCH *table, int id)
{
    static const OSSL_DISPATCH end = {0, NULL};

    for (; table != NULL && table->function_id != 0; table++)
        if (table->function_id == id)
            return table;
    return &end;
}

bool host_find(host_library *host, const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in)
{
    const char *missing = NULL;
    char *dot = NULL;

    *host = (host_library){.handle = handle};
#define FIND_UPCALL(id, name)                                                         \
    host->name = OSSL_FUNC_##name(dispatch_find(in, OSSL_FUNC_##id)); /* NOLINT(*) */ \
    missing = host->name == NULL ? #name : missing;
    FOR_EACH_UPCALL(FIND_UPCALL)
    if (missing != NULL) {
        (void)fprintf(stderr, "hqc provider: this OpenSSL offers providers no %s\n", missing);
        return false;
    }

    const char *version = host_parameter(host, OSSL_PROV_PARAM_CORE_VERSION);
    host->major_version = strtoul(version != NULL ? version : "3.0", &dot, 10);
    host->minor_version = *dot == '.' ? strtoul(dot + 1, NULL, 10) : 0;
    return true;
}

const char *host_parameter(const host_library *host, const char *key)
{
    char *value = NULL;
    OSSL_PARAM params[] = {OSSL_PARAM_utf8_ptr(key, &value, 0), OSSL_PARAM_END};

    return host->core_get_params(host->handle, params) ? value : NULL;
}

bool is_same_name(const char *a, const char *b)
{
    if (a == NULL || b == NULL)
        return false;
    while (*a != '\0' && lower_case(*a) == lower_case(*b))
        a++, b++;
    return *a == *b;
}

void text_append(char *buffer, size_t size, const char *format, ...)
{
    const size_t used = strlen(buffer);
    va_list arguments;

    va_start(arguments, format);
    (void)vsnprintf(buffer + used, size - used, format, arguments);
    va_end(arguments);
}
