#include "gf2n/field/items.h"

#include "base/assert.h"

/*
 * GF(2) has a byte for each item. Eight words of those, each shifted one place further, fill a word
 * whose bit 8i + j is item 8j + i. Transposing that 8×8 matrix puts the bits in order. The
 * even and the odd words go side by side, in one vector.
 */

static uint64_t exchange_bits(uint64_t word, uint64_t mask, unsigned distance)
{
    const uint64_t difference = (word ^ word >> distance) & mask;
    return word ^ difference ^ difference << distance;
}

static uint64_t transpose(uint64_t word)
{
    word = exchange_bits(word, UINT64_C(0x00aa00aa00aa00aa), 7);
    word = exchange_bits(word, UINT64_C(0x0000cccc0000cccc), 14);
    return exchange_bits(word, UINT64_C(0x00000000f0f0f0f0), 28);
}

/* Moves items of a constant size, which turns the copies into single moves. */
static ALWAYS_INLINE void copy_spaced(uint8_t *restrict out, size_t out_step,
                                      const uint8_t *restrict in, size_t in_step, size_t count,
                                      size_t size)
{
    for (size_t i = 0; i < count; i++) {
        memcpy(out + i * out_step * size, in + i * in_step * size, size);
        memset(out + (i * out_step + 1) * size, 0, (out_step - 1) * size);
    }
}

static ALWAYS_INLINE void copy_items(void *out, size_t out_step, const void *in, size_t in_step,
                                     size_t count, size_t size)
{
    if (size == 1)
        copy_spaced(out, out_step, in, in_step, count, 1);
    else if (size == 2)
        copy_spaced(out, out_step, in, in_step, count, 2);
    else if (size == 8)
        copy_spaced(out, out_step, in, in_step, count, 8);
    else if (size == 16)
        copy_spaced(out, out_step, in, in_step, count, 16);
    else
        copy_spaced(out, out_step, in, in_step, count, size);
}

void gf2n_items_spread(const gf2n_field *field, void *out, const void *in, size_t count)
{
    copy_items(out, 2, in, 1, count, item_bytes(field));
}

void gf2n_items_from_slots(const gf2n_field *field, void *array, const uint64_t *slots,
                           size_t first, size_t slot_bits, size_t count)
{
    const size_t width = field->degree, bits = min_size(width, slot_bits - first);
    size_t i = 0;
    if (items_fill_their_bytes(field) && slot_bits == width) {
        memcpy(array, slots, count * item_bytes(field));
        return;
    }
    if (items_fill_their_bytes(field) && slot_bits == 2 * width) {
        copy_items(array, 1, (const uint8_t *)slots + (first >> 3), 2, count, item_bytes(field));
        return;
    }
    for (; slot_bits == 1 && i + 64 <= count; i += 64) {
        const uint64_t even = transpose(slots[i >> 6]), odd = even >> 1;
        for (size_t j = 0; j < 8; j += 2) {
            const word_pair two = (word_pair){even, odd} >> j & BYTE_ONES;
            const word_pair bytes = {little_endian64(two[0]), little_endian64(two[1])};
            memcpy((uint8_t *)array + i + 8 * j, &bytes, sizeof bytes);
        }
    }
    for (; i < count; i++) {
        if (width <= SMALL_DEGREE)
            small_item_set(field, array, i, bits_peek(slots, first + i * slot_bits, bits));
        else
            bits_extract(item_at(field, array, i), slots, first + i * slot_bits, bits);
    }
}

void gf2n_items_to_slots(const gf2n_field *field, uint64_t *slots, size_t slot_bits,
                         const void *array, size_t count)
{
    const size_t width = field->degree;
    size_t i = 0;
    if (items_fill_their_bytes(field) && slot_bits == width) {
        memcpy(slots, array, count * item_bytes(field));
        return;
    }
    if (items_fill_their_bytes(field) && slot_bits == 2 * width) {
        gf2n_items_spread(field, slots, array, count);
        return;
    }
    for (; slot_bits == 1 && i + 64 <= count; i += 64) {
        word_pair sum = {0, 0}, bytes;
        for (size_t j = 0; j < 8; j += 2) {
            memcpy(&bytes, (const uint8_t *)array + i + 8 * j, sizeof bytes);
            sum |= (word_pair){little_endian64(bytes[0]), little_endian64(bytes[1])} << j;
        }
        slots[i >> 6] = transpose(sum[0] | sum[1] << 1);
    }
    for (; i < count; i++) {
        if (width <= SMALL_DEGREE)
            bits_poke(slots, i * slot_bits, small_item(field, array, i), width);
        else
            gf2n_bits_add(slots, i * slot_bits, item_at(field, array, i), 0, width);
    }
}

static void small_map_add(const gf2n_field *field, void *out, const small_map *map, const void *in,
                          size_t count)
{
    if (count >= MIN_LANE_ITEMS) {
        item_kernels_for(field)->map_add(out, map, in, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const uint64_t image = gf2n_small_apply(map, field->degree, small_item(field, in, i));
        small_item_set(field, out, i, small_item(field, out, i) ^ image);
    }
}

/* Vectors are faster than logarithms, but for short rows and 16-bit items in plain words. */
static bool tables_are_faster(const gf2n_field *field, size_t count)
{
    return field->mul_add_vartime != NULL &&
           (count < 32 || (field->degree > 8 && items_vector_bytes(field) == sizeof(uint64_t)));
}

WIPED void gf2n_items_scale(const gf2n_field *field, void *out, const uint64_t *factor,
                            const void *in, size_t count, bool add, uint64_t *scratch)
{
    if (add && tables_are_faster(field, count)) {
        field->mul_add_vartime(field, out, *factor, in, count);
    } else if (field->degree <= SMALL_DEGREE) {
        small_map times_factor;
        gf2n_small_times(&field->small, &times_factor, *factor);
        if (add)
            small_map_add(field, out, &times_factor, in, count);
        else
            item_kernels_for(field)->map(out, &times_factor, in, count);
    } else if (has_wide_kernels(field) && count >= MIN_LANE_ITEMS) {
        wide_kernels(field)->scale(wide_modulus_of(field), out, factor, in, count, add);
    } else {
        uint64_t *copy = scratch, *product = copy + field->words;
        words_copy(copy, factor, field->words);
        for (size_t i = 0; i < count; i++) {
            field->mul(field, add ? product : item_at(field, out, i), copy, item_at(field, in, i),
                       product + field->words);
            words_add(item_at(field, out, i), product, add ? field->words : 0);
        }
    }
}

uint64_t gf2n_items_mul_add_price(const gf2n_field *field, size_t count)
{
    const size_t bytes = item_bytes(field);
    if (field->degree <= 16 && count >= 8)
        return 24 * bytes + (count * bytes >> 4);
    return 4 + count * (field->mul_price + 2);
}

void gf2n_items_square(const gf2n_field *field, void *array, size_t count, uint64_t *scratch)
{
    if (field->degree <= SMALL_DEGREE) {
        small_map_add(field, array, &field->small.square_plus_self, array, count);
        return;
    }
    for (size_t i = 0; i < count; i++)
        field->sqr(field, item_at(field, array, i), item_at(field, array, i), scratch);
}

static bool are_elements(const gf2n_field *field, const void *items, size_t count)
{
    uint64_t excess = 0;
    if (field->degree == 8 * item_bytes(field))
        return true;
    if (field->degree <= 8) {
        size_t i = 0;
        for (; i + 8 <= count; i += 8)
            excess |= load64_le((const uint8_t *)items + i);
        for (; i < count; i++)
            excess |= ((const uint8_t *)items)[i];
        for (unsigned half = 32; half >= 8; half >>= 1)
            excess = (excess | excess >> half) & last_word_mask(half);
    } else if (field->degree <= SMALL_DEGREE) {
        for (size_t i = 0; i < count; i++)
            excess |= ((const two_byte_item *)items)[i];
    } else {
        for (size_t i = 1; i <= count; i++)
            excess |= ((const uint64_t *)items)[i * field->words - 1];
    }
    excess &= ~last_word_mask(field->degree);
    CT_DECLASSIFY(&excess, sizeof excess, "bits beyond the degree are zero in every element");
    return excess == 0;
}

size_t gf2n_items_find_too_large(const gf2n_field *field, const void *items, size_t count)
{
    size_t index = are_elements(field, items, count) ? count : 0;
    while (index < count && are_elements(field, item_at(field, items, index), 1))
        index++;
    return index;
}
