#include "gf2n/support/wipe.h"

#include "gf2n/support/bits.h"

/*
 * It calls only memset, which saves no register. Within another wiped operation the registers may
 * hold secrets, and a callee would save them below the array, where the outer wipe may not reach.
 */
NEVER_INLINE NO_CANARY void gf2n_wipe_frames(size_t scratch_bytes, wipe_depth depth)
{
    size_t bytes = scratch_bytes + depth;
    void *frames = __builtin_alloca(bytes);
    touch_pages(frames, bytes);
    /* Hides the place and the size, or gcc would pick a slow REP STOS or a checked memset. */
    __asm__("" : "+r"(frames), "+r"(bytes));
    wipe(frames, bytes);
}

/* So few stores take less time than a call to memset. */
NEVER_INLINE NO_CANARY void gf2n_wipe_leaf(void)
{
    volatile word_pair frames[WIPE_LEAF / sizeof(word_pair)];
    UNROLL
    for (size_t i = 0; i < COUNT_OF(frames); i++)
        frames[i] = (word_pair){0, 0};
    (void)frames;
}
