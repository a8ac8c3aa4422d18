/* The loops in GF(2)[x] that a carry-less instruction speeds up: a table for each back end. */
#ifndef GF2N_BINARY_KERNELS_H
#define GF2N_BINARY_KERNELS_H

#include <stdbool.h>
#include <stdint.h>

#include "base/backend.h"

/* Up to this length a product has a kernel of its own. */
#define UNROLLED_WORDS 16

typedef struct {
    /* Whether a carry-less product is one instruction, and so cheaper than a few shifts. */
    bool native;
    /* Indexed by words − 1. */
    void (*product[UNROLLED_WORDS])(uint64_t *wide, const uint64_t *a, const uint64_t *b);
    void (*square)(uint64_t *wide, const uint64_t *a, size_t words);
    /* Up to 63 steps of divsteps.c. Gives their transition matrix times x^steps, and the new −δ. */
    uint64_t (*divsteps)(uint64_t m[4], uint64_t minus_delta, uint64_t f, uint64_t g, size_t steps);
    /* (f, g) ← (m[0]·f + m[1]·g, m[2]·f + m[3]·g), cut to an even number of words. */
    void (*apply_transition)(uint64_t *f, uint64_t *g, const uint64_t m[4], size_t words);
    /* Splits `words` words into their even and odd bits. Each fills `words`, rounded up to even. */
    void (*unzip)(uint64_t *even, uint64_t *odd, const uint64_t *a, size_t words);
} gf2n_binary_kernels;

/* The table for a back end, among those whose names start with `prefix`. */
#if defined(CPU_IS_X86)
#define CLMUL_KERNELS_FOR(cpu, prefix) \
    (((cpu).features & CPU_AVX2) ? &prefix##_avx2 : &prefix##_portable)
#elif defined(CPU_IS_ARM)
#define CLMUL_KERNELS_FOR(cpu, prefix) \
    (((cpu).features & CPU_NEON) ? &prefix##_neon : &prefix##_portable)
#else
#define CLMUL_KERNELS_FOR(cpu, prefix) ((void)(cpu), &prefix##_portable)
#endif

extern const gf2n_binary_kernels gf2n_binary_kernels_portable, gf2n_binary_kernels_avx2,
    gf2n_binary_kernels_neon;

static inline const gf2n_binary_kernels *binary_kernels_for(backend cpu)
{
    return CLMUL_KERNELS_FOR(cpu, gf2n_binary_kernels);
}

#endif
