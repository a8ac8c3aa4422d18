/* The host's allocator, which a program may have replaced. A failure is reported as an error. */
#ifndef PROVIDER_HOST_MEMORY_H
#define PROVIDER_HOST_MEMORY_H

#include "host/host.h"

void *memory_allocate(const host_library *host, size_t size);
void *memory_allocate_zeroed(const host_library *host, size_t size);

/* Wipes the first `secret_size` bytes. Like the next call to free, it takes NULL. */
void memory_free(const host_library *host, void *memory, size_t secret_size);

/* From the host's secure heap, if it has one. Freeing wipes. */
void *memory_allocate_secure(const host_library *host, size_t size);
void memory_free_secure(const host_library *host, void *memory, size_t size);

/* Frees *owned and puts a copy of `text`, which may be NULL, in its place. */
bool memory_replace_text(const host_library *host, char **owned, const char *text);

#endif
