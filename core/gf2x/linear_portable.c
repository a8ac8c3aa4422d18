#include "base/vec_portable.h"

typedef struct {
    uint64_t quotient; /* the last word so far */
} divider;

static ALWAYS_INLINE divider divider_start(void)
{
    return (divider){0};
}

/* Exact division of a stream by 1 + z, where z is 1 to 8 bytes: a running sum with that stride. */
static ALWAYS_INLINE vec divide(divider *state, vec a, size_t z)
{
    UNROLL
    for (size_t i = 0; i < VEC_WORDS; i++) {
        uint64_t word = a.word[i] ^ state->quotient >> (64 - 8 * z);
        UNROLL
        for (size_t bits = 8 * z; bits < 64; bits *= 2)
            word ^= word << bits;
        state->quotient = a.word[i] = word;
    }
    return a;
}

#include "gf2x/linear_body.h"

const gf2x_linear_kernels gf2x_linear_portable = LINEAR_KERNELS;
