#include "blocks.h"

#include "allocate.h"

typedef struct {
    size_t size;
    spare_kind kind;
} header;

static size_t size_for(const hqc_scheme *scheme, spare_kind kind)
{
    if (kind == SCRATCH_BLOCK)
        return hqc_scratch_size(scheme);
    return kind == PRIVATE_KEY_BLOCK ? hqc_private_key_size(scheme) : hqc_public_key_size(scheme);
}

void *block_take(const algorithm *alg, spare_kind kind)
{
    const size_t size = size_for(alg->scheme, kind);
    header *block = spare_take(alg->provider, kind);

    if (block != NULL && block->size == size)
        return block + 1;
    OPENSSL_free(block);
    block = allocate(alg->provider, sizeof *block + size);
    if (block == NULL)
        return NULL;
    *block = (header){size, kind};
    return block + 1;
}

void block_return(const algorithm *alg, void *memory)
{
    if (memory == NULL)
        return;
    header *block = (header *)memory - 1;
    spare_keep(alg->provider, block->kind, block);
}
