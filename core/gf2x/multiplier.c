#include "gf2x/multiplier.h"

#include "base/assert.h"
#include "base/bytes.h"
#include "base/compiler.h"
#include "gf2x/quad.h"

/*
 * Each level takes its operands two at a time. That keeps the working set in the first-level
 * cache, and hands the leaves an even count, since some multiply two pairs side by side.
 */
#define GROUP ((size_t)2)

static size_t with_slack(size_t bytes)
{
    return round_up(bytes + GF2X_SLACK_BYTES, CACHE_LINE);
}

/* A paired plan pads its parts, so that every value is whole limbs and the last fills the leaf. */
static size_t part_bytes(const gf2x_plan *plan, size_t depth, size_t bytes)
{
    const gf2x_split_shape *shape = &gf2x_split_shapes[plan->splits[depth]];
    const size_t least = gf2x_part_bytes(plan->splits[depth], bytes);
    if (!plan->paired || least == 0)
        return least;
    const size_t value =
        max_size(round_up(least + shape->growth, GF2X_LIMB_BYTES),
                 depth + 1 == plan->steps ? (size_t)plan->leaf_limbs * GF2X_LIMB_BYTES : 0);
    const size_t part = value - shape->growth;
    /* With a last part of under half the others, assembly would write past the product. */
    return (2 * shape->parts - 1) * part <= 2 * bytes ? part : 0;
}

static bool cut_levels(gf2x_multiplier *multiplier, const gf2x_kernels *kernels, size_t bytes)
{
    const gf2x_plan *plan = &multiplier->plan;
    for (size_t depth = 0; depth < plan->steps; depth++) {
        const gf2x_split split = plan->splits[depth];
        ASSERT(split < GF2X_SPLITS);
        const size_t part = part_bytes(plan, depth, bytes);
        size_t value_bytes = part + gf2x_split_shapes[split].growth;
        if (part == 0 || kernels->linear->splits[split].evaluate == NULL)
            return false;
        if (depth + 1 == plan->steps) {
            if (value_bytes > (size_t)plan->leaf_limbs * GF2X_LIMB_BYTES)
                return false;
            value_bytes = (size_t)plan->leaf_limbs * GF2X_LIMB_BYTES;
        }
        multiplier->levels[depth] = (gf2x_level){
            .cut = {.bytes = bytes,
                    .part_bytes = part,
                    .value_stride = round_up(value_bytes, GF2X_VECTOR_BYTES),
                    .product_stride = round_up(2 * value_bytes, GF2X_VECTOR_BYTES)},
            .kernel = kernels->linear->splits[split],
            .points = gf2x_split_shapes[split].points,
        };
        bytes = value_bytes;
    }
    return true;
}

/* From the leaf up, since a value is padded to the length that the level below reads. */
static bool cut_paired_levels(gf2x_multiplier *multiplier, const gf2x_kernels *kernels)
{
    const gf2x_plan *plan = &multiplier->plan;
    if (kernels->paired == NULL || kernels->paired_leaves[plan->leaf_limbs].run == NULL)
        return false;
    multiplier->paired = kernels->paired;
    multiplier->paired_leaf = kernels->paired_leaves[plan->leaf_limbs];
    size_t stride = plan->leaf_limbs * GF2X_VECTOR_BYTES;
    for (size_t depth = plan->steps; depth-- > 0;) {
        gf2x_level *level = &multiplier->levels[depth];
        const size_t limbs = level->cut.product_stride / (2 * (size_t)GF2X_LIMB_BYTES);
        level->paired_kernel = kernels->paired->splits[plan->splits[depth]];
        if (level->paired_kernel.evaluate == NULL || limbs < 4)
            return false;
        level->paired_cut = (gf2x_paired_cut){
            .limbs = limbs, .value_stride = stride, .slot_stride = 2 * stride + GF2X_VECTOR_BYTES};
        stride = gf2x_split_shapes[plan->splits[depth]].parts * limbs * GF2X_VECTOR_BYTES;
        level->pair_stride = stride;
    }
    return true;
}

static void lay_out_scratch(gf2x_multiplier *multiplier)
{
    const gf2x_plan *plan = &multiplier->plan;
    /* Interpolation forms pointers to just before the first product, which must lie in scratch. */
    size_t used = GF2X_SLACK_BYTES;
    for (size_t depth = 0; depth < plan->steps; depth++) {
        gf2x_level *level = &multiplier->levels[depth];
        const size_t count = (depth == 0 || plan->paired ? 1 : GROUP) * level->points;
        level->products_at = used + GAP_BYTES;
        used += GAP_BYTES + with_slack(count * level->cut.product_stride);
        for (size_t i = 0; i < 2; i++) {
            level->values_at[i] = used + GAP_BYTES;
            used += GAP_BYTES + with_slack(count * level->cut.value_stride);
        }
        const size_t slots = level->points + (depth + 1 == plan->steps);
        used = max_size(used, level->products_at +
                                  round_up(slots * level->paired_cut.slot_stride, CACHE_LINE));
        level->ends_at = used;
    }
    multiplier->scratch_bytes = used;
}

/*
 * The gap before each part of the scratch memory. Pairs use a level's three parts as one, and quads
 * use all the levels below the first as one.
 */
static void poison_gaps(const gf2x_multiplier *multiplier, const uint8_t *scratch, bool poisoned)
{
    const size_t levels = multiplier->quads != NULL ? 1 : multiplier->plan.steps;
    for (size_t depth = 0; depth < levels; depth++) {
        const gf2x_level *level = &multiplier->levels[depth];
        poison_gap(scratch + level->products_at - GAP_BYTES, poisoned);
        for (size_t i = 0; i < 2 && !multiplier->plan.paired; i++)
            poison_gap(scratch + level->values_at[i] - GAP_BYTES, poisoned);
    }
}

bool gf2x_multiplier_init(gf2x_multiplier *multiplier, const gf2x_kernels *kernels,
                          const gf2x_plan *plan, size_t bytes)
{
    if (plan->steps == 0 || plan->steps > GF2X_MAX_STEPS || plan->leaf_limbs > GF2X_MAX_LEAF_LIMBS)
        return false;
    *multiplier = (gf2x_multiplier){.plan = *plan, .leaf = kernels->leaves[plan->leaf_limbs].run};
    if (multiplier->leaf == NULL || !cut_levels(multiplier, kernels, bytes) ||
        (plan->paired && !cut_paired_levels(multiplier, kernels)))
        return false;
    lay_out_scratch(multiplier);
    gf2x_quads_init(multiplier, kernels->quads);
    multiplier->product_bytes = with_slack(2 * max_size(bytes, multiplier->levels[0].pair_stride));
    return true;
}

/* Replaces the factors in `slot` with their products. */
static void multiply_slot(const gf2x_multiplier *multiplier, size_t depth, uint8_t *slot,
                          uint8_t *scratch)
{
    const gf2x_level *level = &multiplier->levels[depth];
    const gf2x_paired_cut *cut = &level->paired_cut;
    const bool last = depth + 1 == multiplier->plan.steps;
    /* A leaf cannot work in place, so it writes to the slot before its own. */
    uint8_t *products = scratch + level->products_at;
    uint8_t *values = last ? products + cut->slot_stride : products;

    level->paired_kernel.evaluate(cut, values, slot);
    level->paired_kernel.evaluate(cut, values + cut->value_stride, slot + level->pair_stride);
    size_t i = 0;
    for (; multiplier->quads != NULL && i + 2 <= level->points;
         i += 2, values += 2 * cut->slot_stride)
        gf2x_quad_of_pairs(multiplier, depth + 1, products + i * cut->slot_stride, values, scratch);
    for (; i < level->points; i++, values += cut->slot_stride) {
        if (last)
            multiplier->paired_leaf.run(values - cut->slot_stride, values,
                                        values + cut->value_stride);
        else
            multiply_slot(multiplier, depth + 1, values, scratch);
    }
    level->paired_kernel.interpolate(cut, slot, products);
}

/* The arguments that every level of one product shares. */
typedef struct {
    const gf2x_multiplier *multiplier;
    uint8_t *scratch;
    uint8_t *slot; /* for a paired plan, room for a slot of any level */
} workspace;

/* a[0]·b[0] and a[1]·b[1] as a pair. They go to `out`, `out_stride` apart. */
static void multiply_two(const workspace *space, size_t depth, uint8_t *out, size_t out_stride,
                         const uint8_t *const a[2], const uint8_t *const b[2])
{
    const gf2x_paired_kernels *paired = space->multiplier->paired;
    const gf2x_level *level = &space->multiplier->levels[depth];
    const size_t stride = level->pair_stride, bytes = level->cut.bytes;
    paired->interleave(space->slot, stride, a[0], a[1], bytes);
    paired->interleave(space->slot + stride, stride, b[0], b[1], bytes);
    multiply_slot(space->multiplier, depth, space->slot, space->scratch);
    paired->deinterleave(out, out + out_stride, space->slot, 2 * bytes);
}

/* `total` products of the values of the level above. If paired, only an odd last one goes alone. */
static void multiply_level(const workspace *space, size_t depth, uint8_t *out, const uint8_t *a,
                           const uint8_t *b, size_t total)
{
    const gf2x_multiplier *multiplier = space->multiplier;
    const gf2x_level *level = &multiplier->levels[depth];
    const gf2x_cut *cut = &level->cut;
    const size_t stride = depth == 0 ? 0 : level[-1].cut.value_stride;
    const size_t out_stride = depth == 0 ? 0 : level[-1].cut.product_stride;
    uint8_t *products = space->scratch + level->products_at;
    uint8_t *at_a = space->scratch + level->values_at[0],
            *at_b = space->scratch + level->values_at[1];

    size_t first = 0;
    for (; multiplier->quads != NULL && first + 4 <= total; first += 4)
        gf2x_quad_of_singles(multiplier, depth, out + first * out_stride, a + first * stride,
                             b + first * stride, space->scratch);
    for (; first < total; first += GROUP) {
        const size_t count = first + 1 < total ? GROUP : 1;
        const uint8_t *as[GROUP] = {a + first * stride, a + (first + count - 1) * stride};
        const uint8_t *bs[GROUP] = {b + first * stride, b + (first + count - 1) * stride};
        if (count == GROUP && multiplier->plan.paired) {
            multiply_two(space, depth, out + first * out_stride, out_stride, as, bs);
            continue;
        }
        for (size_t i = 0; i < count; i++) {
            level->kernel.evaluate(cut, at_a + i * level->points * cut->value_stride, as[i]);
            level->kernel.evaluate(cut, at_b + i * level->points * cut->value_stride, bs[i]);
        }
        if (depth + 1 == multiplier->plan.steps)
            multiplier->leaf(products, at_a, at_b, count * level->points);
        else
            multiply_level(space, depth + 1, products, at_a, at_b, count * level->points);
        for (size_t i = 0; i < count; i++)
            level->kernel.interpolate(cut, out + (first + i) * out_stride,
                                      products + i * level->points * cut->product_stride);
    }
}

__attribute__((unused)) static bool is_aligned(const uint8_t *memory)
{
    return (uintptr_t)memory % GF2X_VECTOR_BYTES == 0;
}

/* The product is written last, so until then its memory serves as the slot. */
void gf2x_multiply(const gf2x_multiplier *multiplier, uint8_t *product, const uint8_t *a,
                   const uint8_t *b, uint8_t *scratch)
{
    ASSERT(is_aligned(product) && is_aligned(scratch));
    poison_gaps(multiplier, scratch, true);
    multiply_level(&(workspace){multiplier, scratch, product}, 0, product, a, b, 1);
    poison_gaps(multiplier, scratch, false);
}

/* The products take the place of the first level's slots, which are idle by then, and larger. */
void gf2x_multiply_x2(const gf2x_multiplier *multiplier, const uint8_t *products[2],
                      const uint8_t *const a[2], const uint8_t *b, uint8_t *spare, uint8_t *scratch)
{
    ASSERT(multiplier->plan.paired && is_aligned(spare) && is_aligned(scratch));
    const size_t stride = round_up(2 * multiplier->levels[0].cut.bytes, GF2X_VECTOR_BYTES);
    uint8_t *out = scratch + multiplier->levels[0].products_at;
    poison_gaps(multiplier, scratch, true);
    multiply_two(&(workspace){multiplier, scratch, spare}, 0, out, stride, a,
                 (const uint8_t *const[2]){b, b});
    poison_gaps(multiplier, scratch, false);
    products[0] = out;
    products[1] = out + stride;
}
