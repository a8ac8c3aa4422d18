#include "kem/scratch.h"

#include <stdatomic.h>

#include "base/bytes.h"
#include "host/memory.h"
#include "host/threads.h"

enum {
    SLOT_BITS = 5,
    SLOTS = 1 << SLOT_BITS,
};

/* A buffer starts with the size of the scratch memory that follows. No two slots share a line. */
struct scratch_cache {
    union {
        _Atomic(void *) buffer;
        uint8_t padding[2 * CACHE_LINE];
    } slots[SLOTS];
};

scratch_cache *scratch_cache_new(const host_library *host)
{
    return memory_allocate_zeroed(host, sizeof(scratch_cache));
}

void scratch_cache_free(const host_library *host, scratch_cache *cache)
{
    for (size_t i = 0; cache != NULL && i < SLOTS; i++)
        memory_free(host, atomic_load(&cache->slots[i].buffer), 0);
    memory_free(host, cache, 0);
}

static void *swap(const algorithm *alg, void *buffer)
{
    const uint64_t hash = thread_number() * UINT64_C(0x9e3779b97f4a7c15); /* 2^64 / φ */

    return atomic_exchange_explicit(&alg->provider->scratch->slots[hash >> (64 - SLOT_BITS)].buffer,
                                    buffer, memory_order_acq_rel);
}

void *scratch_take(const algorithm *alg)
{
    const size_t size = hqc_scratch_size(alg->scheme);
    size_t *buffer = swap(alg, NULL);

    if (buffer != NULL && *buffer >= size)
        return buffer + 1;
    memory_free(alg->host, buffer, 0);
    buffer = memory_allocate(alg->host, sizeof *buffer + size);
    if (buffer == NULL)
        return NULL;
    *buffer = size;
    return buffer + 1;
}

void scratch_put(const algorithm *alg, void *scratch)
{
    if (scratch != NULL)
        memory_free(alg->host, swap(alg, (size_t *)scratch - 1), 0);
}
