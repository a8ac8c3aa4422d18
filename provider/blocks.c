#include "blocks.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>

#include "allocate.h"
#include "base/bytes.h"

enum {
    SHELF_BITS = 5,
    SHELVES = 1 << SHELF_BITS,
};

typedef struct {
    size_t size;
    block_role role;
} header;

/* One spare of each role, padded so that no two shelves' slots share a cache line. */
typedef union {
    _Atomic(header *) slots[BLOCK_ROLES];
    uint8_t padding[2 * CACHE_LINE];
} shelf;

struct spare_blocks {
    shelf shelves[SHELVES];
};

spare_blocks *spare_blocks_new(const provider_ctx *provider)
{
    return allocate_zeroed(provider, sizeof(spare_blocks));
}

void spare_blocks_free(spare_blocks *spares)
{
    for (size_t i = 0; spares != NULL && i < SHELVES; i++)
        for (size_t role = 0; role < BLOCK_ROLES; role++)
            OPENSSL_free(atomic_load(&spares->shelves[i].slots[role]));
    OPENSSL_free(spares);
}

/* A thread keeps to one shelf, whose blocks are then in its own cache. Threads may share one. */
static header *swap_spare(const algorithm *alg, block_role role, header *block)
{
    const uint64_t hash = (uintptr_t)pthread_self() * UINT64_C(0x9e3779b97f4a7c15); /* 2^64 / φ */
    shelf *own = &alg->provider->spares->shelves[hash >> (64 - SHELF_BITS)];

    return atomic_exchange_explicit(&own->slots[role], block, memory_order_acq_rel);
}

static size_t size_for(const hqc_scheme *scheme, block_role role)
{
    if (role == SCRATCH_BLOCK)
        return hqc_scratch_size(scheme);
    return role == PRIVATE_KEY_BLOCK ? hqc_private_key_size(scheme) : hqc_public_key_size(scheme);
}

void *block_take(const algorithm *alg, block_role role)
{
    const size_t size = size_for(alg->scheme, role);
    header *block = swap_spare(alg, role, NULL);

    if (block != NULL && block->size == size)
        return block + 1;
    OPENSSL_free(block);
    block = allocate(alg->provider, sizeof *block + size);
    if (block == NULL)
        return NULL;
    *block = (header){size, role};
    return block + 1;
}

void block_return(const algorithm *alg, void *memory)
{
    if (memory == NULL)
        return;
    header *block = (header *)memory - 1;
    OPENSSL_free(swap_spare(alg, block->role, block));
}
