#define _XOPEN_SOURCE 700 /* for insque */
#include "watched_heap.h"

#include <search.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/crypto.h>

watched_heap heap;

typedef struct header {
    alignas(max_align_t) struct header *next;
    struct header *previous;
    size_t size;
} header;

static header live_allocations;

static bool is_counted(const char *file, int line)
{
    static const char *last_file;
    static int last_line;
    static size_t repeats;

    repeats = file == last_file && line == last_line ? repeats + 1 : 0;
    last_file = file;
    last_line = line;
    return (heap.most_repeats == 0 || repeats < heap.most_repeats) &&
           (heap.only_file == NULL || (file != NULL && strstr(file, heap.only_file) != NULL));
}

/* New allocations are filled, so that nothing can pass by finding zeros or an earlier allocation
 * there. */
static void *watched_malloc(size_t size, const char *file, int line)
{
    if (size == 0 || (is_counted(file, line) && ++heap.requests == heap.failing_request))
        return NULL;

    header *allocation = malloc(sizeof *allocation + size);
    if (allocation == NULL)
        return NULL;
    allocation->size = size;
    heap.live_bytes += size;
    insque(allocation, &live_allocations);
    return memset(allocation + 1, 0xa5, size);
}

static void watched_free(void *memory, const char *file, int line)
{
    (void)file, (void)line;
    if (memory == NULL)
        return;

    header *allocation = (header *)memory - 1;
    if (heap.on_free != NULL)
        heap.on_free(memory, allocation->size);
    heap.live_bytes -= allocation->size;
    remque(allocation);
    free(allocation);
}

static void *watched_realloc(void *memory, size_t size, const char *file, int line)
{
    const size_t old_size = memory != NULL ? ((header *)memory - 1)->size : 0;
    void *moved = watched_malloc(size, file, line);

    if (moved != NULL && memory != NULL)
        memcpy(moved, memory, old_size < size ? old_size : size);
    if (moved != NULL || size == 0)
        watched_free(memory, file, line);
    return moved;
}

void each_live_allocation(void (*visit)(const void *allocation, size_t size))
{
    for (header *allocation = live_allocations.next; allocation; allocation = allocation->next)
        visit(allocation + 1, allocation->size);
}

bool watch_heap(void)
{
    return CRYPTO_set_mem_functions(watched_malloc, watched_realloc, watched_free);
}
