#include "heap.h"

#include <string.h>

#include "base/bytes.h"
#include "require.h"

static _Alignas(CACHE_LINE) uint8_t heap[16 << 20];
static size_t used;
static bool is_entered;

void heap_enter(void)
{
    used = 0;
    is_entered = true;
}

void heap_leave(void)
{
    is_entered = false;
}

static void *take(size_t size)
{
    REQUIRE(size < sizeof heap - used, "a traced call takes too much memory");
    void *memory = heap + used;
    used += round_up(size, CACHE_LINE);
    return memory;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap gives these names */
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void __real_free(void *memory), __wrap_free(void *memory);

void *__wrap_malloc(size_t size)
{
    return is_entered ? take(size) : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return is_entered ? memset(take(count * size), 0, count * size) : __real_calloc(count, size);
}

void __wrap_free(void *memory)
{
    if ((uintptr_t)memory - (uintptr_t)heap >= sizeof heap)
        __real_free(memory);
}
/* NOLINTEND(bugprone-reserved-identifier) */
