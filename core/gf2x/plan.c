#include "gf2x/plan.h"

#include <stdio.h>

#include "base/bytes.h"
#include "base/compiler.h"
#include "gf2x/kernels.h"

/*
 * Toom-3's value at x is a0 + a1·x + a2·x². With a2 shorter by one x, it grows by one x, not two.
 * Toom-4 also evaluates at 1/x, which multiplies a whole part by x³.
 */
const gf2x_split_shape gf2x_split_shapes[GF2X_SPLITS] = {
    [GF2X_WHOLE] = {.name = "K1", .parts = 1, .points = 1, .cycles = 4},
    [GF2X_TOOM4_WORD] = {.name = "T4w", .parts = 4, .points = 7, .growth = 24, .cycles = 21},
    [GF2X_TOOM4_HALF] = {.name = "T4h", .parts = 4, .points = 7, .growth = 12, .cycles = 25},
    [GF2X_TOOM4_BYTE] = {.name = "T4b", .parts = 4, .points = 7, .growth = 3, .cycles = 27},
    [GF2X_TOOM3_WORD] =
        {.name = "T3w", .parts = 3, .points = 5, .shortfall = 8, .growth = 8, .cycles = 13},
    [GF2X_TOOM3_HALF] =
        {.name = "T3h", .parts = 3, .points = 5, .shortfall = 4, .growth = 4, .cycles = 15},
    [GF2X_TOOM3_BYTE] =
        {.name = "T3b", .parts = 3, .points = 5, .shortfall = 1, .growth = 1, .cycles = 17},
    [GF2X_KARATSUBA5] = {.name = "K5", .parts = 5, .points = 15, .cycles = 15},
    [GF2X_KARATSUBA3] = {.name = "K3", .parts = 3, .points = 6, .cycles = 10},
    [GF2X_KARATSUBA2] = {.name = "K2", .parts = 2, .points = 3, .cycles = 8},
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
    (void)snprintf(text + used, GF2X_PLAN_TEXT_BYTES - used, "L%d%s", plan->leaf_limbs,
                   plan->paired ? " x2" : "");
}

/* Above this length Toom-4 always wins, so the search starts below it. */
#define SEARCHED_BYTES 8192

/* What a split costs whatever its length, in cycles for each point. */
#define CYCLES_PER_POINT 10

/* What the splits of a paired plan cost, against those of another, as timed on Zen 3. */
#define PAIRED_LINEAR_PERCENT 70

size_t gf2x_leaf_for(const gf2x_kernels *kernels, size_t bytes)
{
    for (size_t limbs = (bytes + GF2X_LIMB_BYTES - 1) / GF2X_LIMB_BYTES;
         limbs <= GF2X_MAX_LEAF_LIMBS; limbs++) {
        if (kernels->leaves[limbs].run != NULL)
            return limbs;
    }
    return 0;
}

uint64_t gf2x_plan_word_products(const gf2x_kernels *kernels, const gf2x_plan *plan)
{
    uint64_t count = kernels->leaves[plan->leaf_limbs].word_products;
    for (size_t i = 0; i < plan->steps; i++)
        count *= gf2x_split_shapes[plan->splits[i]].points;
    return count;
}

uint64_t gf2x_plan_cost(const gf2x_kernels *kernels, const gf2x_plan *plan, size_t bytes)
{
    uint64_t pieces = 1, linear = 0;
    for (size_t i = 0; i < plan->steps; i++) {
        const gf2x_split split = plan->splits[i];
        const size_t vectors = round_up(bytes, GF2X_VECTOR_BYTES) / GF2X_VECTOR_BYTES;
        const gf2x_split_shape *shape = &gf2x_split_shapes[split];
        linear += pieces * (shape->cycles * vectors + CYCLES_PER_POINT * shape->points);
        pieces *= shape->points;
        bytes = gf2x_value_bytes(split, bytes);
    }
    if (plan->paired)
        linear = linear * PAIRED_LINEAR_PERCENT / 100;
    return gf2x_plan_word_products(kernels, plan) * kernels->tuning->word_product_cost / 10 +
           linear * kernels->tuning->linear_cost / 100;
}

typedef struct {
    const gf2x_kernels *kernels;
    size_t bytes;
    gf2x_plan best;
    uint64_t best_cost;
} search;

static void consider(search *state, gf2x_plan plan, size_t leaf_bytes)
{
    plan.leaf_limbs = (uint8_t)gf2x_leaf_for(state->kernels, leaf_bytes);
    if (plan.leaf_limbs == 0 || (state->bytes <= GF2X_SHORT_OPERAND_BYTES &&
                                 plan.leaf_limbs > GF2X_SHORT_OPERAND_LEAF_LIMBS))
        return;
    if (plan.steps == 0)
        plan.splits[plan.steps++] = GF2X_WHOLE;
    const uint64_t cost = gf2x_plan_cost(state->kernels, &plan, state->bytes);
    if (cost < state->best_cost) {
        state->best = plan;
        state->best_cost = cost;
    }
}

/* Order matters little, so this tries each set of splits once, widest first. */
static void extend(search *state, gf2x_plan plan, size_t bytes, size_t first_choice)
{
    static const gf2x_split choices[] = {GF2X_TOOM4_WORD, GF2X_TOOM4_BYTE, GF2X_TOOM3_WORD,
                                         GF2X_TOOM3_BYTE};
    consider(state, plan, bytes);
    if (plan.steps == GF2X_MAX_STEPS || bytes <= 2 * GF2X_VECTOR_BYTES)
        return;
    const size_t step = plan.steps++;
    for (size_t i = first_choice; i < (bytes > SEARCHED_BYTES ? 1 : COUNT_OF(choices)); i++) {
        plan.splits[step] = (uint8_t)choices[i];
        extend(state, plan, gf2x_value_bytes(choices[i], bytes), i);
    }
}

gf2x_plan gf2x_plan_for(const gf2x_kernels *kernels, size_t bytes)
{
    for (size_t i = 0; i < COUNT_OF(kernels->tuning->plans); i++) {
        if (kernels->tuning->plans[i].bytes == bytes)
            return kernels->tuning->plans[i].plan;
    }
    search state = {.kernels = kernels, .bytes = bytes, .best_cost = UINT64_MAX};
    extend(&state, (gf2x_plan){0}, bytes, 0);
    return state.best;
}
