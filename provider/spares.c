#include "spares.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>

#include <openssl/evp.h>

#include "allocate.h"
#include "base/bytes.h"

enum {
    SHELF_BITS = 5,
    SHELVES = 1 << SHELF_BITS,
};

/* Padded so that no two shelves' slots share a cache line. */
typedef union {
    _Atomic(void *) slots[SPARE_KINDS];
    uint8_t padding[2 * CACHE_LINE];
} shelf;

struct spares {
    shelf shelves[SHELVES];
};

static void discard(spare_kind kind, void *spare)
{
    if (kind == RANDOM_GENERATOR)
        EVP_RAND_CTX_free(spare);
    else
        OPENSSL_free(spare);
}

spares *spares_new(const provider_ctx *provider)
{
    return allocate_zeroed(provider, sizeof(spares));
}

void spares_free(spares *kept)
{
    for (size_t i = 0; kept != NULL && i < SHELVES; i++)
        for (spare_kind kind = 0; kind < SPARE_KINDS; kind++)
            discard(kind, atomic_load(&kept->shelves[i].slots[kind]));
    OPENSSL_free(kept);
}

static void *swap(const provider_ctx *provider, spare_kind kind, void *spare)
{
    const uint64_t hash = (uintptr_t)pthread_self() * UINT64_C(0x9e3779b97f4a7c15); /* 2^64 / φ */
    shelf *own = &provider->spares->shelves[hash >> (64 - SHELF_BITS)];

    return atomic_exchange_explicit(&own->slots[kind], spare, memory_order_acq_rel);
}

void *spare_take(const provider_ctx *provider, spare_kind kind)
{
    return swap(provider, kind, NULL);
}

void spare_keep(const provider_ctx *provider, spare_kind kind, void *spare)
{
    discard(kind, swap(provider, kind, spare));
}
