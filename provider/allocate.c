#include "allocate.h"

#include <string.h>

#include "errors.h"

static void *reported(const provider_ctx *provider, void *memory, size_t size)
{
    if (memory == NULL)
        RAISE(provider, REASON_OUT_OF_MEMORY, "cannot allocate %zu bytes", size);
    return memory;
}

void *allocate(const provider_ctx *provider, size_t size)
{
    return reported(provider, OPENSSL_malloc(size), size);
}

void *allocate_zeroed(const provider_ctx *provider, size_t size)
{
    return reported(provider, OPENSSL_zalloc(size), size);
}

bool replace_text(const provider_ctx *provider, char **owned, const char *text)
{
    char *copy = text != NULL ? reported(provider, OPENSSL_strdup(text), strlen(text) + 1) : NULL;

    if (text != NULL && copy == NULL)
        return false;
    OPENSSL_free(*owned);
    *owned = copy;
    return true;
}
