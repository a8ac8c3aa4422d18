/*
 * Runs a plan on two operands of one length.
 *
 * Every buffer has GF2X_SLACK_BYTES to spare after it. Scratch memory and products are aligned to a
 * vector at least, and work best on a cache line.
 */
#ifndef GF2X_MULTIPLIER_H
#define GF2X_MULTIPLIER_H

#include <stdbool.h>

#include "gf2x/kernels.h"

typedef struct {
    gf2x_cut cut;
    gf2x_split_kernel kernel;
    gf2x_paired_cut paired_cut;
    gf2x_paired_split_kernel paired_kernel;
    size_t pair_stride; /* of a pair of this level's operands, with its padding */
    size_t points;
    size_t products_at, values_at[2]; /* in the scratch memory; pairs' slots overlay all three */
    size_t ends_at;
} gf2x_level;

typedef struct {
    gf2x_plan plan;
    gf2x_level levels[GF2X_MAX_STEPS];
    gf2x_leaf_kernel *leaf;
    const gf2x_paired_kernels *paired; /* NULL unless the plan is paired */
    gf2x_paired_leaf paired_leaf;
    const gf2x_quad_kernels *quads;      /* NULL unless it is paired, and they are built for it */
    size_t product_bytes, scratch_bytes; /* each with its slack */
} gf2x_multiplier;

/* False if the plan does not fit operands of `bytes`, or names a kernel that is not built. */
bool gf2x_multiplier_init(gf2x_multiplier *multiplier, const gf2x_kernels *kernels,
                          const gf2x_plan *plan, size_t bytes);

/* `product` overlaps neither operand. */
void gf2x_multiply(const gf2x_multiplier *multiplier, uint8_t *product, const uint8_t *a,
                   const uint8_t *b, uint8_t *scratch);

/*
 * a[0]·b and a[1]·b in one pass, by a paired plan. Points `products` into the scratch memory.
 * `spare` is as large as a product, and is overwritten.
 */
void gf2x_multiply_x2(const gf2x_multiplier *multiplier, const uint8_t *products[2],
                      const uint8_t *const a[2], const uint8_t *b, uint8_t *spare,
                      uint8_t *scratch);

#endif
