#include "host/memory.h"

#include <string.h>

#include "host/errors.h"

void *memory_allocate(const host_library *host, size_t size)
{
    void *memory = host->CRYPTO_malloc(size, OPENSSL_FILE, OPENSSL_LINE);

    if (memory == NULL)
        RAISE(host, REASON_OUT_OF_MEMORY, "cannot allocate %zu bytes", size);
    return memory;
}

void *memory_allocate_zeroed(const host_library *host, size_t size)
{
    void *memory = memory_allocate(host, size);

    return memory != NULL ? memset(memory, 0, size) : NULL;
}

void memory_free(const host_library *host, void *memory, size_t secret_size)
{
    host->CRYPTO_clear_free(memory, secret_size, OPENSSL_FILE, OPENSSL_LINE);
}

void *memory_allocate_secure(const host_library *host, size_t size)
{
    void *memory = host->CRYPTO_secure_malloc(size, OPENSSL_FILE, OPENSSL_LINE);

    if (memory == NULL)
        RAISE(
            host, REASON_OUT_OF_MEMORY,
            "cannot allocate %zu bytes for a secret; if the program has a secure heap, it is full",
            size);
    return memory;
}

void memory_free_secure(const host_library *host, void *memory, size_t size)
{
    host->CRYPTO_secure_clear_free(memory, size, OPENSSL_FILE, OPENSSL_LINE);
}

bool memory_replace_text(const host_library *host, char **owned, const char *text)
{
    char *copy = text != NULL ? memory_allocate(host, strlen(text) + 1) : NULL;

    if (text != NULL && copy == NULL)
        return false;
    if (text != NULL)
        memcpy(copy, text, strlen(text) + 1);
    memory_free(host, *owned, 0);
    *owned = copy;
    return true;
}
