/* Sums, products and dot products of whole arrays, each by the best method for the field. */
#include "gf2n/field/flat.h"
#include "gf2n/field/items.h"

/* Arrays are carried to a flat copy in runs, each of which fills this many words. */
#define RUN_WORDS ((size_t)128)

/* A flat array of up to this degree, and this long, is scaled faster by maps on bytes. */
#define NARROW_DEGREE 32
#define MIN_NARROW_ITEMS 1024

typedef enum {
    BY_BYTE_MAPS,  /* up to 16 bits, in any representation */
    BY_WIDE_LANES, /* flat, up to 128 bits */
    IN_FLAT_COPY,  /* any other representation up to 128 bits */
    BY_ITEM,
} method;

static method method_for(const gf2n_field *field, size_t count)
{
    if (field->degree <= SMALL_DEGREE)
        return BY_BYTE_MAPS;
    if (field->words > WIDE_WORDS || wide_kernels_for(field->cpu) == NULL)
        return BY_ITEM;
    if (field->kind == FIELD_FLAT)
        return BY_WIDE_LANES;
    return field_flat_copy(field) != NULL && count >= MIN_LINEAR_ITEMS ? IN_FLAT_COPY : BY_ITEM;
}

static wipe_depth depth_for(method how)
{
    return how == BY_WIDE_LANES ? WIPE_SHORT : how == IN_FLAT_COPY ? WIPE_LANES : WIPE_FIELD;
}

static size_t scratch_words_for(const gf2n_field *field, method how)
{
    if (how == IN_FLAT_COPY)
        return 2 * (RUN_WORDS + lane_words(field->degree));
    /* A fused product states no scratch, but a reduction by itself takes three elements. */
    return how == BY_ITEM ? 5 * field->words + field->mul_scratch_words : 0;
}

size_t gf2n_array_stride(const gf2n_field *field)
{
    return item_bytes(field);
}

void gf2n_array_get(const gf2n_field *field, uint64_t *out, const void *array, size_t index)
{
    item_get(field, out, array, index);
    wipe_registers(field->cpu);
}

void gf2n_array_set(const gf2n_field *field, void *array, size_t index, const uint64_t *a)
{
    item_set(field, array, index, a);
    wipe_registers(field->cpu);
}

void gf2n_array_add(const gf2n_field *field, void *out, const void *a, const void *b, size_t count)
{
    ASSERT(arrays_are_apart(field, out, a, count) && arrays_are_apart(field, out, b, count));
    CALL_AND_WIPE(field->cpu, WIPE_SHORT, 0,
                  linear_kernels_for(field->cpu)->add(out, a, b, count * item_bytes(field)));
}

/* Scaling. The factor may be one of the items that change, so it is read first. */

/* Scaling is linear, so only the basis is multiplied, and its images are a matrix for the array. */
static WIPED void scale_by_images(const gf2n_field *field, void *out, const uint64_t *factor,
                                  const void *in, size_t count, bool add, uint64_t *lanes)
{
    const change_of_basis *change = &field->change;
    const size_t n = field->degree;
    uint64_t *flat_factor = lanes + lane_words(n), *images = flat_factor + WIDE_WORDS;
    const bit_matrix times_factor = {n,   n, field->words, images, linear_kernels_for(field->cpu),
                                     NULL};

    if (field->kind == FIELD_FLAT) {
        for (size_t i = 0; i < n; i++)
            images[i] = UINT64_C(1) << i;
        wide_kernels(field)->scale(wide_modulus_of(field), images, factor, images, n, false);
    } else {
        bit_matrix_apply(&change->there, flat_factor, factor);
        wide_kernels(change->field)
            ->scale(wide_modulus_of(change->field), images, flat_factor, change->there.words, n,
                    false);
        gf2n_lanes_prepare(&change->back, lanes);
        gf2n_lanes_apply(&change->back, lanes, images, images, n, false);
    }
    gf2n_lanes_prepare(&times_factor, lanes);
    gf2n_lanes_apply(&times_factor, lanes, out, in, count, add);
}

static NEVER_INLINE void scale(const gf2n_field *field, void *out, const uint64_t *factor,
                               const void *in, size_t count, bool add)
{
    const method how = method_for(field, count);
    const bool is_narrow = field->degree <= NARROW_DEGREE && count >= MIN_NARROW_ITEMS;

    ASSERT(arrays_are_apart(field, out, in, count));
    if (how == IN_FLAT_COPY || (how == BY_WIDE_LANES && is_narrow))
        CALL_AND_WIPE(field->cpu, WIPE_LANES,
                      lane_words(field->degree) + WIDE_WORDS + field->degree * field->words,
                      scale_by_images(field, out, factor, in, count, add, scratch));
    else
        CALL_AND_WIPE(field->cpu, how == BY_ITEM ? WIPE_FIELD : WIPE_SHORT,
                      2 * field->words + field->mul_scratch_words,
                      gf2n_items_scale(field, out, factor, in, count, add, scratch));
}

void gf2n_array_scale(const gf2n_field *field, void *out, const uint64_t *factor, const void *in,
                      size_t count)
{
    scale(field, out, factor, in, count, false);
}

/* Whole vectors of bytes, as in an erasure code, whose shards may be short. */
static LEAF_CALLER void mul_add_bytes(const gf2n_field *field, void *out, const uint64_t *factor,
                                      const void *in, size_t count)
{
    linear_kernels_for(field->cpu)->mul_add_bytes(&field->small, out, factor, in, count);
    KEEP_MARGIN();
}

void gf2n_array_mul_add(const gf2n_field *field, void *out, const uint64_t *factor, const void *in,
                        size_t count)
{
    ASSERT(arrays_are_apart(field, out, in, count));
    if (field->degree <= 8 && count % PASS_BYTES == 0)
        CALL_LEAF_AND_WIPE(field->cpu, mul_add_bytes(field, out, factor, in, count));
    else
        scale(field, out, factor, in, count, true);
}

/* Products of two arrays */

/*
 * Carries the run that starts at `at` to the flat copy, from both arrays, and returns its length.
 * The two runs are followed by the prepared matrix.
 */
static size_t runs_to_flat_copy(const gf2n_field *field, uint64_t *runs, const void *a,
                                const void *b, size_t at, size_t count)
{
    const bit_matrix *there = &field->change.there;
    uint64_t *lanes = runs + 2 * RUN_WORDS;

    if (at == 0)
        gf2n_lanes_prepare(there, lanes);
    count = min_size(field->words > 1 ? RUN_WORDS / 2 : RUN_WORDS, count - at);
    gf2n_lanes_apply(there, lanes, runs, item_at(field, a, at), count, false);
    gf2n_lanes_apply(there, lanes, runs + RUN_WORDS, item_at(field, b, at), count, false);
    return count;
}

static void mul_in_flat_copy(const gf2n_field *field, void *out, const void *a, const void *b,
                             size_t count, uint64_t *runs)
{
    const gf2n_field *flat = field->change.field;
    uint64_t *lanes = runs + 2 * RUN_WORDS + lane_words(field->degree);

    gf2n_lanes_prepare(&field->change.back, lanes);
    for (size_t at = 0, run; at < count; at += run) {
        run = runs_to_flat_copy(field, runs, a, b, at, count);
        wide_kernels(flat)->mul(wide_modulus_of(flat), runs, runs, runs + RUN_WORDS, run);
        gf2n_lanes_apply(&field->change.back, lanes, item_at(field, out, at), runs, run, false);
    }
}

static WIPED void mul(const gf2n_field *field, method how, void *out, const void *a, const void *b,
                      size_t count, uint64_t *scratch)
{
    if (how == BY_BYTE_MAPS) {
        item_kernels_for(field)->mul(&field->small, out, a, b, count);
    } else if (how == BY_WIDE_LANES) {
        wide_kernels(field)->mul(wide_modulus_of(field), out, a, b, count);
    } else if (how == IN_FLAT_COPY) {
        mul_in_flat_copy(field, out, a, b, count, scratch);
    } else {
        for (size_t i = 0; i < count; i++)
            field->mul(field, item_at(field, out, i), item_at(field, a, i), item_at(field, b, i),
                       scratch);
    }
}

void gf2n_array_mul(const gf2n_field *field, void *out, const void *a, const void *b, size_t count)
{
    const method how = method_for(field, count);
    ASSERT(arrays_are_apart(field, out, a, count) && arrays_are_apart(field, out, b, count));
    CALL_AND_WIPE(field->cpu, depth_for(how), scratch_words_for(field, how),
                  mul(field, how, out, a, b, count, scratch));
}

/* Dot products. The result may lie in an array, so it is written last. */

/* Σ a_i·b_i = Σ_j e_j·(the sum of the a_i whose b_i has bit j), where e_j is the basis. */
static uint64_t dot_by_byte_maps(const gf2n_field *field, const void *a, const void *b,
                                 size_t count)
{
    uint16_t sums[SMALL_DEGREE];
    uint64_t total = 0;
    item_kernels_for(field)->sum_by_bit(sums, a, b, count);
    for (size_t j = 0; j < field->degree; j++)
        total ^= gf2n_small_apply(&field->small.times_bit[j], field->degree, sums[j]);
    return total;
}

static void dot_in_flat_copy(const gf2n_field *field, uint64_t *out, const void *a, const void *b,
                             size_t count, uint64_t *runs)
{
    const gf2n_field *flat = field->change.field;
    uint64_t total[WIDE_WORDS] = {0};

    for (size_t at = 0, run; at < count; at += run) {
        run = runs_to_flat_copy(field, runs, a, b, at, count);
        wide_kernels(flat)->dot(wide_modulus_of(flat), runs, runs, runs + RUN_WORDS, run);
        words_add(total, runs, field->words);
    }
    bit_matrix_apply(&field->change.back, out, total);
}

/* Reduction is linear, so a flat field sums the products in GF(2)[x], and reduces once. */
static void dot_by_item(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                        const uint64_t *b, size_t count, uint64_t *total)
{
    const flat_field *flat = field->kind == FIELD_FLAT ? flat_of(field) : NULL;
    const size_t words = flat != NULL ? 2 * field->words : field->words;
    uint64_t *term = total + words;

    words_clear(total, words);
    for (size_t at = 0; at < count * field->words; at += field->words) {
        if (flat != NULL)
            gf2n_binary_mul(&flat->product, term, a + at, b + at, term + words);
        else
            field->mul(field, term, a + at, b + at, term + words);
        words_add(total, term, words);
    }
    if (flat != NULL)
        flat->reduce(flat, out, total, term);
    else
        words_copy(out, total, words);
}

static WIPED void dot(const gf2n_field *field, method how, uint64_t *out, const void *a,
                      const void *b, size_t count, uint64_t *scratch)
{
    if (how == BY_BYTE_MAPS)
        *out = dot_by_byte_maps(field, a, b, count);
    else if (how == BY_WIDE_LANES)
        wide_kernels(field)->dot(wide_modulus_of(field), out, a, b, count);
    else if (how == IN_FLAT_COPY)
        dot_in_flat_copy(field, out, a, b, count, scratch);
    else
        dot_by_item(field, out, a, b, count, scratch);
}

void gf2n_array_dot(const gf2n_field *field, uint64_t *out, const void *a, const void *b,
                    size_t count)
{
    const method how = method_for(field, count);
    CALL_AND_WIPE(field->cpu, depth_for(how), scratch_words_for(field, how),
                  dot(field, how, out, a, b, count, scratch));
}
