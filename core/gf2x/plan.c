#include "gf2x/plan.h"

#include <stdio.h>

/*
 * Toom-3's value at x is a0 + a1·x + a2·x². With a2 shorter by one x, it grows by one x, not two.
 * Toom-4 also evaluates at 1/x, which multiplies a whole part by x³.
 */
const gf2x_split_shape gf2x_split_shapes[GF2X_SPLITS] = {
    /* clang-format off */
    [GF2X_WHOLE]      = {"K1",  1,  1, 0,  0,  4},
    [GF2X_TOOM4_WORD] = {"T4w", 4,  7, 0, 24, 21},
    [GF2X_TOOM4_HALF] = {"T4h", 4,  7, 0, 12, 25},
    [GF2X_TOOM4_BYTE] = {"T4b", 4,  7, 0,  3, 27},
    [GF2X_TOOM3_WORD] = {"T3w", 3,  5, 8,  8, 13},
    [GF2X_TOOM3_HALF] = {"T3h", 3,  5, 4,  4, 15},
    [GF2X_TOOM3_BYTE] = {"T3b", 3,  5, 1,  1, 17},
    [GF2X_KARATSUBA5] = {"K5",  5, 15, 0,  0, 15},
    [GF2X_KARATSUBA3] = {"K3",  3,  6, 0,  0, 10},
    [GF2X_KARATSUBA2] = {"K2",  2,  3, 0,  0,  8},
    /* clang-format on */
};

size_t gf2x_part_bytes(gf2x_split split, size_t bytes)
{
    const gf2x_split_shape *shape = &gf2x_split_shapes[split];
    const size_t part = (bytes + shape->shortfall + shape->parts - 1) / shape->parts;
    return (shape->parts - 1) * part < bytes ? part : 0;
}

size_t gf2x_value_bytes(gf2x_split split, size_t bytes)
{
    const size_t part = gf2x_part_bytes(split, bytes);
    return part == 0 ? 0 : part + gf2x_split_shapes[split].growth;
}

void gf2x_plan_text(char text[GF2X_PLAN_TEXT_BYTES], const gf2x_plan *plan)
{
    size_t used = 0;
    for (size_t i = 0; i < plan->steps; i++)
        used += (size_t)snprintf(text + used, GF2X_PLAN_TEXT_BYTES - used, "%s ",
                                 gf2x_split_shapes[plan->splits[i]].name);
    (void)snprintf(text + used, GF2X_PLAN_TEXT_BYTES - used, "L%d", plan->leaf_limbs);
}
