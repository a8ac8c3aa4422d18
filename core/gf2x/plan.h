/*
 * A plan names how a product is split at each level, and the leaf kernel that ends it.
 *
 * Inside the multiplier a polynomial is a string of bytes, lowest first. Toom-Cook evaluates at a
 * power of the variable, written x, and at x + 1. A larger x makes the exact divisions cheaper; a
 * smaller one makes the parts grow less, and so lets them fit a smaller leaf.
 */
#ifndef GF2X_PLAN_H
#define GF2X_PLAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    GF2X_WHOLE, /* no split: copies the operands, padded, to a leaf */
    GF2X_TOOM4_WORD,
    GF2X_TOOM4_HALF, /* x is half a word */
    GF2X_TOOM4_BYTE,
    GF2X_TOOM3_WORD,
    GF2X_TOOM3_HALF,
    GF2X_TOOM3_BYTE,
    GF2X_KARATSUBA5, /* these three are built only for the tuner and the unit tests */
    GF2X_KARATSUBA3,
    GF2X_KARATSUBA2,
    GF2X_SPLITS,
} gf2x_split;

enum {
    GF2X_MAX_STEPS = 14,
    GF2X_LIMB_BYTES = 16,
    GF2X_MAX_LEAF_LIMBS = 32,
    GF2X_PLAN_TEXT_BYTES = 96,
    /*
     * A leaf spills in proportion to its limbs. Operands of up to this many bytes get no leaf that
     * takes over 5 KiB of stack, since wiping a deeper one would cost more than it saves.
     */
    GF2X_SHORT_OPERAND_BYTES = 1024,
    GF2X_SHORT_OPERAND_LEAF_LIMBS = 12,
};

typedef struct {
    uint8_t leaf_limbs;
    uint8_t steps; /* at least one */
    uint8_t splits[GF2X_MAX_STEPS];
    bool paired; /* whether products go two at a time, one in each half of a vector */
} gf2x_plan;

typedef struct {
    const char *name;
    size_t parts;     /* that an operand is cut into */
    size_t points;    /* smaller products that result */
    size_t shortfall; /* bytes by which the last part must be shorter than the others */
    size_t growth;    /* bytes by which a value at a point exceeds a part */
    size_t cycles;    /* its own, for each 32 bytes of an operand, as timed with AVX2 on Zen 3 */
} gf2x_split_shape;

extern const gf2x_split_shape gf2x_split_shapes[GF2X_SPLITS];

/* The length of a part when operands of `bytes` are split, or zero if they are too short. */
size_t gf2x_part_bytes(gf2x_split split, size_t bytes);

/* The length of the smaller products' operands, or zero likewise. */
size_t gf2x_value_bytes(gf2x_split split, size_t bytes);

/*
 * Such as "T4b T3h L12", for Toom-4 at a byte, Toom-3 at half a word and a leaf of 12 limbs.
 * A paired plan ends in " x2".
 */
void gf2x_plan_text(char text[GF2X_PLAN_TEXT_BYTES], const gf2x_plan *plan);

/* What a back end supplies, with its cost model: see gf2x/kernels.h. */
typedef struct gf2x_kernels gf2x_kernels;

/* The least leaf that holds `bytes`, in limbs, or zero if none does. */
size_t gf2x_leaf_for(const gf2x_kernels *kernels, size_t bytes);

/* How many 64-bit carry-less products the plan makes. */
uint64_t gf2x_plan_word_products(const gf2x_kernels *kernels, const gf2x_plan *plan);

/* An estimate in cycles. The plan must fit operands of `bytes`. */
uint64_t gf2x_plan_cost(const gf2x_kernels *kernels, const gf2x_plan *plan, size_t bytes);

/* The plan tuned for this length if there is one, else the cheapest by the model. */
gf2x_plan gf2x_plan_for(const gf2x_kernels *kernels, size_t bytes);

#endif
