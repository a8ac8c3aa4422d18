/*
 * The scratch memory of operations. An allocator may hand so large a buffer back to the kernel when
 * it is freed, and faulting it in again is slow. So a cache has a slot for each thread, by a hash
 * of its ID, which keeps the largest buffer that the thread has used. Threads may share a slot:
 * taking and putting back are one atomic exchange, so there is no lock, and nothing is tied to a
 * thread's lifetime.
 */
#ifndef PROVIDER_KEM_SCRATCH_H
#define PROVIDER_KEM_SCRATCH_H

#include "provider.h"

scratch_cache *scratch_cache_new(const host_library *host);
void scratch_cache_free(const host_library *host, scratch_cache *cache);

/* With any contents; NULL on failure. */
void *scratch_take(const algorithm *alg);

/* `scratch` may be NULL. The core has wiped its secrets. */
void scratch_put(const algorithm *alg, void *scratch);

#endif
