#include "gf2n/support/wipe.h"

/* Above the first size glibc's memset takes REP STOS, which on Zen 5 is slower up to the second. */
#define PIECE_BYTES 2048
#define MOST_BYTES_IN_PIECES 8192

/* Hides the place and the size, or gcc would pick that instruction too, or a checked memset. */
static ALWAYS_INLINE void wipe_by_libc(uint8_t *memory, size_t bytes)
{
    __asm__("" : "+r"(memory), "+r"(bytes));
    wipe(memory, bytes);
}

/* A function of its own, so that the registers it saves do not lengthen its caller's header. */
static NEVER_INLINE NO_CANARY void wipe_in_pieces(uint8_t *memory, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += PIECE_BYTES)
        wipe_by_libc(memory + at, min_size(bytes - at, PIECE_BYTES));
}

NEVER_INLINE NO_CANARY void gf2n_wipe_frames(size_t scratch_bytes, wipe_depth depth)
{
    size_t bytes = scratch_bytes + depth;
    void *frames = __builtin_alloca(bytes);
    touch_pages(frames, bytes);
    if (bytes > PIECE_BYTES && bytes <= MOST_BYTES_IN_PIECES)
        wipe_in_pieces(frames, bytes);
    else
        wipe_by_libc(frames, bytes);
}

/* So few stores take less time than a call to memset. */
NEVER_INLINE NO_CANARY void gf2n_wipe_leaf(void)
{
    typedef uint64_t word_pair __attribute__((vector_size(16)));
    volatile word_pair frames[WIPE_LEAF / sizeof(word_pair)];
    UNROLL
    for (size_t i = 0; i < COUNT_OF(frames); i++)
        frames[i] = (word_pair){0, 0};
    (void)frames;
}
