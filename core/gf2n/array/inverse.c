/* Inverting each item of an array, with a single inversion for all. */
#include "gf2n/field/items.h"

/* Reads an item, with one in place of zero, and returns a mask of whether it was zero. */
static uint64_t get_invertible(const gf2n_field *field, uint64_t *out, const void *in, size_t index)
{
    item_get(field, out, in, index);
    const uint64_t is_zero = words_mask_zero(out, field->words);
    words_add_if(out, is_zero, field->one, field->words);
    return is_zero;
}

/*
 * Montgomery's trick. With P_i the product of the items before a_i, 1/a_i = P_i/P_(i+1). The first
 * pass leaves P_i in out[i]; the second starts from the one inverse, and has 1/P_(i+1) in
 * `running`.
 */
static void invert_together(const gf2n_field *field, void *out, const void *in, size_t count,
                            uint64_t *scratch)
{
    const size_t words = field->words;
    uint64_t *running = scratch, *item = running + words, *inverse = item + words;
    scratch = inverse + words;

    words_copy(running, field->one, words);
    for (size_t i = 0; i < count; i++) {
        item_set(field, out, i, running);
        get_invertible(field, item, in, i);
        field->mul(field, running, running, item, scratch);
    }
    field->inv(field, running, running, scratch);
    for (size_t i = count; i-- > 0;) {
        item_get(field, inverse, out, i);
        field->mul(field, inverse, inverse, running, scratch);
        words_keep_if(inverse, ~get_invertible(field, item, in, i), words);
        item_set(field, out, i, inverse);
        field->mul(field, running, running, item, scratch);
    }
}

static void invert_disjoint(const gf2n_field *field, void *out, const void *in, size_t count,
                            uint64_t *scratch)
{
    if (field->degree <= SMALL_DEGREE && count >= 4 * MIN_LANE_ITEMS)
        item_kernels_for(field)->invert(&field->small, out, in, count);
    else
        invert_together(field, out, in, count, scratch);
}

/* To invert in place, items are copied to scratch, `batch` at a time. */
static WIPED void invert(const gf2n_field *field, void *out, const void *in, size_t count,
                         size_t batch, uint64_t *scratch)
{
    if (out != in)
        invert_disjoint(field, out, in, count, scratch);
    for (size_t at = 0; out == in && at < count; at += batch) {
        const size_t items = min_size(batch, count - at);
        memcpy(scratch, item_at(field, in, at), items * item_bytes(field));
        invert_disjoint(field, item_at(field, out, at), scratch, items,
                        scratch + items_words(field, batch));
    }
}

void gf2n_array_inv(const gf2n_field *field, void *out, const void *in, size_t count)
{
    /* A batch has at most 4 KiB. The shift divides by the stride, rounded up to a power of two. */
    const size_t most = (size_t)4096 >> top_bit(2 * item_bytes(field) - 1);
    const size_t batch = out == in ? min_size(most, count) : 0;

    ASSERT(arrays_are_apart(field, out, in, count));
    CALL_AND_WIPE(field->cpu, WIPE_FIELD,
                  items_words(field, batch) + 3 * field->words + field->scratch_words,
                  invert(field, out, in, count, batch, scratch));
}
