/* The loops over arrays that rest on a carry-less multiplication in vectors. */
#ifndef GF2N_BINARY_WIDE_H
#define GF2N_BINARY_WIDE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/backend.h"

/* The longest element that these kernels take. */
#define WIDE_WORDS 2

/* x^degree + tail, over GF(2). */
typedef struct {
    size_t degree;
    const uint64_t *tail;
} wide_modulus;

/* For arrays whose items have one size. Two arrays are the same or disjoint. */
typedef struct {
    /* out[i] = factor·in[i], or out[i] += factor·in[i]. The factor is read first. */
    void (*scale)(wide_modulus f, uint64_t *out, const uint64_t *factor, const uint64_t *in,
                  size_t count, bool add);
    /* out[i] = a[i]·b[i] */
    void (*mul)(wide_modulus f, uint64_t *out, const uint64_t *a, const uint64_t *b, size_t count);
    /* out = Σ a[i]·b[i], with one reduction */
    void (*dot)(wide_modulus f, uint64_t *out, const uint64_t *a, const uint64_t *b, size_t count);
} wide_item_kernels;

/* The scratch of `schoolbook` is the shorter operand with this many zeros on each side.
 * A single word needs none. */
#define SCHOOLBOOK_PADDING ((size_t)4)

typedef struct {
    wide_item_kernels for_item[WIDE_WORDS]; /* indexed by an item's words − 1 */
    /* A product in GF(2)[x], of every word by every word. */
    void (*schoolbook)(uint64_t *out, const uint64_t *longer, size_t long_words,
                       const uint64_t *shorter, size_t short_words, uint64_t *scratch);
    size_t schoolbook_words; /* the longest shorter operand for which that is the fastest way */
} gf2n_wide_kernels;

extern const gf2n_wide_kernels gf2n_wide_kernels_avx2, gf2n_wide_kernels_vpclmul,
    gf2n_wide_kernels_neon;

/* NULL without such an instruction: then a product costs far more than the call that makes it. */
static inline const gf2n_wide_kernels *wide_kernels_for(backend cpu)
{
#ifdef CPU_IS_X86
    if (cpu.features & CPU_AVX2)
        return cpu.features & CPU_VPCLMUL ? &gf2n_wide_kernels_vpclmul : &gf2n_wide_kernels_avx2;
#elif defined(CPU_IS_ARM)
    if (cpu.features & CPU_NEON)
        return &gf2n_wide_kernels_neon;
#endif
    (void)cpu;
    return NULL;
}

#endif
