/* Erasing secrets in ways that the compiler cannot drop. */
#ifndef BASE_WIPE_H
#define BASE_WIPE_H

#include <stddef.h>
#include <string.h>

/* The deepest that any call below a wipe_stack() may reach. */
#define WIPED_STACK_BYTES 12288

static inline void wipe(void *memory, size_t size)
{
    memset(memory, 0, size);
    __asm__ volatile("" : : "r"(memory) : "memory");
}

/* Erases what the caller's callees left on the stack: their locals and spilled registers. */
void wipe_stack(void);

#endif
