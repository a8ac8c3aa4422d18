#include "gf2x/quad.h"

#include "base/assert.h"
#include "base/bytes.h"

static gf2x_paired_cut quad_cut(const gf2x_multiplier *multiplier, size_t depth)
{
    const gf2x_paired_cut *pair = &multiplier->levels[depth].paired_cut;
    return (gf2x_paired_cut){.limbs = pair->limbs,
                             .value_stride = 2 * pair->value_stride,
                             .slot_stride = 2 * pair->slot_stride};
}

/*
 * A quad at `depth` takes the scratch memory of the levels from there down, which are idle then. It
 * needs a slot of the level above, those of each level below, and one for a leaf's product.
 */
void gf2x_quads_init(gf2x_multiplier *multiplier, const gf2x_quad_kernels *kernels)
{
    const gf2x_plan *plan = &multiplier->plan;
    if (!plan->paired || kernels == NULL || kernels->leaves[plan->leaf_limbs].run == NULL)
        return;
    for (size_t depth = 1; depth < plan->steps; depth++) {
        if (kernels->splits[plan->splits[depth]].evaluate == NULL)
            return;
    }
    multiplier->quads = kernels;
    size_t below = quad_cut(multiplier, plan->steps - 1U).slot_stride;
    for (size_t depth = plan->steps; depth >= 1; depth--) {
        const gf2x_level *above = &multiplier->levels[depth - 1];
        const size_t slot = quad_cut(multiplier, depth - 1).slot_stride;
        multiplier->scratch_bytes =
            max_size(multiplier->scratch_bytes, above->ends_at + CACHE_LINE + slot + below);
        below += above->points * slot;
    }
}

/* Replaces the factors in `slot` with their products. All from `spare` on is free. */
static void multiply_slot(const gf2x_multiplier *multiplier, size_t depth, uint8_t *slot,
                          uint8_t *spare)
{
    const gf2x_plan *plan = &multiplier->plan;
    const gf2x_paired_split_kernel *split = &multiplier->quads->splits[plan->splits[depth]];
    const gf2x_paired_cut cut = quad_cut(multiplier, depth);
    const size_t points = multiplier->levels[depth].points;
    const bool last = depth + 1 == plan->steps;
    /* A leaf cannot work in place, so it writes to the slot before its own. */
    uint8_t *values = last ? spare + cut.slot_stride : spare;

    split->evaluate(&cut, values, slot);
    split->evaluate(&cut, values + cut.value_stride,
                    slot + quad_cut(multiplier, depth - 1).value_stride);
    for (size_t i = 0; i < points; i++, values += cut.slot_stride) {
        if (last)
            multiplier->quads->leaves[plan->leaf_limbs].run(values - cut.slot_stride, values,
                                                            values + cut.value_stride);
        else
            multiply_slot(multiplier, depth + 1, values, spare + points * cut.slot_stride);
    }
    split->interpolate(&cut, slot, spare);
}

/* Multiplies the factors in the first slot of the scratch memory, and returns the products. */
static const uint8_t *multiply(const gf2x_multiplier *multiplier, size_t depth, uint8_t *slot)
{
    ASSERT(depth >= 1 && depth <= multiplier->plan.steps);
    const gf2x_paired_cut above = quad_cut(multiplier, depth - 1);
    uint8_t *spare = slot + above.slot_stride;
    if (depth < multiplier->plan.steps) {
        multiply_slot(multiplier, depth, slot, spare);
        return slot;
    }
    multiplier->quads->leaves[multiplier->plan.leaf_limbs].run(spare, slot,
                                                               slot + above.value_stride);
    return spare;
}

void gf2x_quad_of_pairs(const gf2x_multiplier *multiplier, size_t depth, uint8_t *out,
                        const uint8_t *slots, uint8_t *scratch)
{
    const gf2x_paired_cut *pair = &multiplier->levels[depth - 1].paired_cut;
    uint8_t *slot = align_to_line(scratch + multiplier->levels[depth - 1].ends_at);
    multiplier->quads->from_pairs(slot, slots, pair->slot_stride,
                                  2 * pair->value_stride / GF2X_VECTOR_BYTES);
    multiplier->quads->to_pairs(out, pair->slot_stride, multiply(multiplier, depth, slot),
                                2 * pair->limbs);
}

void gf2x_quad_of_singles(const gf2x_multiplier *multiplier, size_t depth, uint8_t *out,
                          const uint8_t *a, const uint8_t *b, uint8_t *scratch)
{
    const gf2x_cut *single = &multiplier->levels[depth - 1].cut;
    const gf2x_paired_cut quad = quad_cut(multiplier, depth - 1);
    uint8_t *slot = align_to_line(scratch + multiplier->levels[depth - 1].ends_at);
    multiplier->quads->from_singles(slot, quad.value_stride, a, single->value_stride, quad.limbs);
    multiplier->quads->from_singles(slot + quad.value_stride, quad.value_stride, b,
                                    single->value_stride, quad.limbs);
    multiplier->quads->to_singles(out, single->product_stride, multiply(multiplier, depth, slot),
                                  2 * quad.limbs);
}
