/*
 * Running an operation on secrets so that nothing of them stays on the stack or in a register.
 * The stack grows down, and the operation and the wipe are called from the same frame:
 *
 *     first   | margin | scratch | the operation's frames …              |
 *     then    | the wipe's header | the array that it zeroes                  |
 *
 * So the array lies over the scratch and the dead frames, with their locals and spilled registers.
 * It cannot cover its own function's header (the return address and saved registers), so a margin
 * that holds no secret lies there. For the same reason the caller must hold no secret in a
 * register, which the wipe would save in that header.
 */
#ifndef GF2N_SUPPORT_WIPE_H
#define GF2N_SUPPORT_WIPE_H

#include "base/bytes.h"
#include "base/compiler.h"
#include "base/wipe.h"

/*
 * Frames are larger on Windows, where a function saves xmm6 to xmm15, and on 32-bit CPUs. A
 * function may also use 32 bytes of its caller's frame on Windows, and 160 on s390x.
 */
#if defined(_WIN32)
enum {
    WIPE_LEAF_BYTES = 384,
    WIPE_SHORT_BYTES = 1792,
    WIPE_MARGIN_BYTES = 256
};
#elif defined(__s390x__)
enum {
    WIPE_LEAF_BYTES = 384,
    WIPE_SHORT_BYTES = 1280,
    WIPE_MARGIN_BYTES = 256
};
#elif SIZE_MAX > UINT32_MAX
enum {
    WIPE_LEAF_BYTES = 192,
    WIPE_SHORT_BYTES = 1280,
    WIPE_MARGIN_BYTES = 64
};
#else
enum {
    WIPE_LEAF_BYTES = 1024,
    WIPE_SHORT_BYTES = 2560,
    WIPE_MARGIN_BYTES = 64
};
#endif

/*
 * How many bytes below its scratch an operation's frames may reach. The test unit.gf2n_wipe_depths
 * measures every operation against its depth, and prints how much of each depth is used.
 */
typedef enum {
    WIPE_LEAF = WIPE_LEAF_BYTES,   /* one loop or product, in registers */
    WIPE_SHORT = WIPE_SHORT_BYTES, /* a few calls of unrolled kernels */
    WIPE_LANES = 3072,             /* a few more, or spills of a few arrays of vectors */
    WIPE_FIELD = 6144,             /* the arithmetic of any field, on elements or arrays */
    WIPE_LONG = WIPED_STACK_BYTES, /* polynomials, and products of any length */
} wipe_depth;

/* Marks an operation, so that none of its work moves into the caller, whose frame is not wiped. */
#ifdef __clang__
#define WIPED __attribute__((noinline, used))
#else
#define WIPED __attribute__((noipa))
#endif

/* For functions that copy nothing into their arrays, and whose canaries would slow a product. */
#if __has_attribute(no_stack_protector)
#define NO_CANARY __attribute__((no_stack_protector))
#else
#define NO_CANARY
#endif

/* Keeps `memory` in the frame up to here, and so prevents a tail call too. */
#define KEEP_IN_FRAME(memory) __asm__ volatile("" : : "r"(memory) : "memory")

/* Each zeroes the stack below its caller: `depth` beyond that much scratch, or WIPE_LEAF. */
void gf2n_wipe_frames(size_t scratch_bytes, wipe_depth depth);
void gf2n_wipe_leaf(void);

/*
 * Runs `call`, which is a call of a WIPED function or through a pointer, and may use `scratch`:
 * that many words of the stack, on a cache line. Its result, if any, goes to a volatile variable.
 */
#define CALL_AND_WIPE(cpu, depth, scratch_words, call)                                           \
    do {                                                                                         \
        size_t lent_bytes = sizeof(uint64_t) * (scratch_words) + CACHE_LINE + WIPE_MARGIN_BYTES; \
        __asm__("" : "+r"(lent_bytes)); /* an array of a known size would outlive its block */   \
        {                                                                                        \
            _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wvla\"")           \
                uint8_t lent[lent_bytes];                                                        \
            _Pragma("GCC diagnostic pop") uint64_t *const scratch = align_to_line(lent);         \
            touch_pages(lent, lent_bytes);                                                       \
            call;                                                                                \
            KEEP_IN_FRAME(scratch);                                                              \
        }                                                                                        \
        wipe_registers(cpu);                                                                     \
        gf2n_wipe_frames(lent_bytes, depth);                                                     \
        KEEP_IN_FRAME(0);                                                                        \
    } while (0)

/*
 * The same for an operation of WIPE_LEAF with no scratch, where every cycle counts. Its margin is
 * the frame of the function that `call` calls, which is marked LEAF_CALLER and ends in KEEP_MARGIN.
 */
#define CALL_LEAF_AND_WIPE(cpu, call) \
    do {                              \
        call;                         \
        wipe_registers(cpu);          \
        gf2n_wipe_leaf();             \
        KEEP_IN_FRAME(0);             \
    } while (0)

#define LEAF_CALLER NEVER_INLINE NO_CANARY
#define KEEP_MARGIN()          \
    do {                       \
        uint64_t margin[6];    \
        KEEP_IN_FRAME(margin); \
    } while (0)

/* A result that has waited in memory during a wipe. */
static ALWAYS_INLINE uint64_t take_result(volatile uint64_t *result)
{
    const uint64_t value = *result;
    *result = 0;
    return value;
}

#endif
