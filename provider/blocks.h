/*
 * The large blocks of memory that keys and operations need. An allocator hands such blocks back to
 * the kernel when they are freed, and faulting them in again takes longer than HQC does. So a few
 * are kept for reuse, without a lock. The core has wiped them before they come back.
 */
#ifndef PROVIDER_BLOCKS_H
#define PROVIDER_BLOCKS_H

#include <stddef.h>

#include "algorithms.h"

typedef enum {
    PUBLIC_KEY_BLOCK,
    PRIVATE_KEY_BLOCK,
    SCRATCH_BLOCK,
    BLOCK_ROLES,
} block_role;

typedef struct spare_blocks spare_blocks;

spare_blocks *spare_blocks_new(const provider_ctx *provider);
void spare_blocks_free(spare_blocks *spares);

/* Has the size that the algorithm needs for this role, and any contents. NULL on failure. */
void *block_take(const algorithm *alg, block_role role);

/* `memory` may be NULL. */
void block_return(const algorithm *alg, void *memory);

#endif
