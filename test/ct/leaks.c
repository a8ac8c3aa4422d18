#include "leaks.h"

#include "base/compiler.h"
#include "base/wipe.h"

/* Volatile, so that no compiler mends a leak. */
static volatile uint32_t sink, table[256], modulus = 17669;

NEVER_INLINE void leak_by_branch(uint8_t secret)
{
    if (secret & 1)
        sink = sink / modulus;
}

NEVER_INLINE void leak_by_address(uint8_t secret)
{
    sink = table[secret];
}

NEVER_INLINE void leak_by_division(uint8_t secret)
{
    sink = secret % modulus;
}

static NEVER_INLINE void spill(uint8_t secret)
{
    uint8_t frame[WIPED_STACK_BYTES + 1024];
    memset(frame, secret, sizeof frame);
    __asm__ volatile("" : : "r"(frame) : "memory");
}

void leak_below_the_wipe(uint8_t secret)
{
    spill(secret);
    wipe_stack();
}

NEVER_INLINE void leak_after_the_wipe(uint8_t secret)
{
    volatile uint8_t local = secret;
    wipe_stack();
    sink = local;
}
