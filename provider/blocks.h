/*
 * The large blocks of memory that keys and operations need. An allocator hands such blocks back to
 * the kernel when they are freed, and faulting them in again can take as long as HQC does. So they
 * are kept as spares. The core has wiped them before they come back.
 */
#ifndef PROVIDER_BLOCKS_H
#define PROVIDER_BLOCKS_H

#include "spares.h"

/* Has the size that the algorithm needs of this kind, and any contents. NULL on failure. */
void *block_take(const algorithm *alg, spare_kind kind);

/* `memory` may be NULL. */
void block_return(const algorithm *alg, void *memory);

#endif
