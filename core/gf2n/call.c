/*
 * The functions that wipe never hold a secret themselves, or they might save it in a frame that
 * outlives the wipe. And a wipe cannot reach its own frame's first few words, so the operation
 * starts below a margin.
 */
#include "gf2n/call.h"

#include "base/compiler.h"
#include "base/ct.h"
#include "base/wipe.h"

/* How far below an operation its frames reach in an optimised build, which ./run ct checks. */
#define FRAME_BYTES ((size_t)6144)
#define SHORT_FRAME_BYTES ((size_t)(SIZE_MAX > UINT32_MAX ? 384 : 1024))
#define FRAME_BYTES_PER_WORD ((size_t)56)

#define KEEP_MARGIN()                                    \
    do {                                                 \
        uint64_t margin[6];                              \
        __asm__ volatile("" : : "r"(margin) : "memory"); \
    } while (0)

/* Stacks grow down, so the end of the array is where the callees' frames began. */
static NEVER_INLINE void wipe_frames(size_t bytes)
{
    unsigned char frames[FRAME_BYTES];
    bytes = (size_t)ct_barrier(bytes); /* knowing its range, gcc would pick a slow REP STOS */
    wipe(frames + FRAME_BYTES - bytes, bytes);
}

static NEVER_INLINE void run_operation(call_operation *operation, const call *args,
                                       uint64_t *scratch, volatile uint64_t *result)
{
    *result = operation(args, scratch);
    KEEP_MARGIN();
}

uint64_t call_and_wipe(call_operation *operation, const call *args, size_t scratch_words)
{
    uint64_t scratch[SCRATCH_WORDS];
    volatile uint64_t parked;
    run_operation(operation, args, scratch, &parked);
    wipe(scratch, scratch_words * sizeof *scratch);
    wipe_frames(FRAME_BYTES);
    const uint64_t result = parked;
    parked = 0;
    return result;
}

static NEVER_INLINE void run_product(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                                     const uint64_t *b, uint64_t *scratch)
{
    if (b != NULL)
        field->mul(field, out, a, b, scratch);
    else
        field->sqr(field, out, a, scratch);
    KEEP_MARGIN();
}

/* The unrolled kernels' frames grow with their length. */
static size_t product_frame_bytes(const gf2n_field *field)
{
    const bool is_unrolled =
        field->kind == FIELD_FLAT && field->words <= SHORT_WORDS && field->ring.kernels->native;
    return is_unrolled ? SHORT_FRAME_BYTES + FRAME_BYTES_PER_WORD * field->words : FRAME_BYTES;
}

static NEVER_INLINE void product_in_scratch(const gf2n_field *field, uint64_t *out,
                                            const uint64_t *a, const uint64_t *b)
{
    uint64_t scratch[FIELD_SCRATCH_WORDS];
    run_product(field, out, a, b, scratch);
    wipe(scratch, field->mul_scratch_words * sizeof *scratch);
    wipe_frames(product_frame_bytes(field));
}

void call_product_and_wipe(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                           const uint64_t *b)
{
    const bool is_rotation = b == NULL && field->kind == FIELD_NORMAL;
    if (field->in_registers || is_rotation) {
        run_product(field, out, a, b, NULL);
        wipe_frames(SHORT_FRAME_BYTES);
    } else {
        product_in_scratch(field, out, a, b);
    }
}
