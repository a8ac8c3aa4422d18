/*
 * A flat field, an extension of GF(2) itself: GF(2)[x] modulo f = x^n + tail. While a search tries
 * moduli it is only a ring, so products and reductions work for any tail of lower degree.
 */
#ifndef GF2N_FIELD_FLAT_H
#define GF2N_FIELD_FLAT_H

#include "gf2n/binary/product.h"
#include "gf2n/field/extension.h"

#define MAX_SPARSE_TERMS 32

/* Up to this length, one kernel multiplies and reduces in registers. */
#define FUSED_WORDS 4

typedef struct flat_field flat_field;

/* A flat field's mul and sqr. */
typedef struct {
    void (*mul)(const gf2n_field *field, uint64_t *out, const uint64_t *a, const uint64_t *b,
                uint64_t *scratch);
    void (*sqr)(const gf2n_field *field, uint64_t *out, const uint64_t *a, uint64_t *scratch);
} fused_kernels;

/* The reductions, and the products that include them: a table for each back end. */
typedef struct {
    /* Indexed by words − 1, then by the ring's fold_words; 0 there means Barrett's reduction. */
    fused_kernels fused[FUSED_WORDS][3];
    /* Reduces a product, which it overwrites, in a ring whose fold_words is not 0. */
    void (*fold)(const flat_field *ring, uint64_t *out, uint64_t *wide);
} gf2n_field_kernels;

extern const gf2n_field_kernels gf2n_field_kernels_portable, gf2n_field_kernels_avx2,
    gf2n_field_kernels_neon;

static inline const gf2n_field_kernels *field_kernels_for(backend cpu)
{
    return CLMUL_KERNELS_FOR(cpu, gf2n_field_kernels);
}

struct flat_field {
    extension_field extension;
    size_t degree, words; /* as in the field, but beside the rest of what the kernels read */
    /* Reduces a product of 2·words words, which it overwrites. */
    void (*reduce)(const flat_field *ring, uint64_t *out, uint64_t *wide, uint64_t *scratch);
    const gf2n_field_kernels *kernels;

    size_t fold_words; /* 0 unless the tail is short enough to fold */
    uint64_t fold[2];  /* x^(64·words) mod f */
    size_t term_count;
    uint16_t exponents[MAX_SPARSE_TERMS]; /* of a sparse tail, highest first */
    uint64_t tail[GF2N_MAX_WORDS];
    uint64_t reciprocal[GF2N_MAX_WORDS]; /* x^2n div f, without its leading term */

    binary_product product;
    element unscale; /* x^(2−2n), which cancels the factor that the division steps leave */
};

static inline const flat_field *flat_of(const gf2n_field *field)
{
    ASSERT(field->kind == FIELD_FLAT);
    return (const flat_field *)field;
}

/* The even and the odd half of the operand, and then a product. */
static inline size_t flat_sqrt_scratch_words(const gf2n_field *field)
{
    return 2 * round_up(field->words, 2) + field->mul_scratch_words;
}

#endif
