/* Arrays of elements, laid out as gf2n.h describes. A polynomial over a base is such an array. */
#ifndef GF2N_FIELD_ITEMS_H
#define GF2N_FIELD_ITEMS_H

#include "gf2n/binary/wide.h"
#include "gf2n/field/extension.h"
#include "gf2n/linear/lanes.h"

static inline size_t item_bytes(const gf2n_field *field)
{
    return item_stride(field->degree);
}

/* In a field of at most 16 bits. */
static inline const item_kernels *item_kernels_for(const gf2n_field *field)
{
    return &linear_kernels_for(field->cpu)->for_item[field->degree > 8];
}

static inline bool has_wide_kernels(const gf2n_field *field)
{
    return field->kind == FIELD_FLAT && field->words <= WIDE_WORDS &&
           wide_kernels_for(field->cpu) != NULL;
}

/* In such a field, of more than 16 bits. */
static inline const wide_item_kernels *wide_kernels(const gf2n_field *flat)
{
    return &wide_kernels_for(flat->cpu)->for_item[flat->words - 1];
}

static inline wide_modulus wide_modulus_of(const gf2n_field *flat)
{
    return (wide_modulus){flat->degree, modulus_of(flat)->tail};
}

/* The representation in which long arrays multiply fastest: a flat copy, or the field itself. */
static inline const gf2n_field *field_for_arrays(const gf2n_field *field)
{
    return field->degree > SMALL_DEGREE && field_flat_copy(field) != NULL ? field->change.field
                                                                          : field;
}

/* The words of scratch that hold `count` items. */
static inline size_t items_words(const gf2n_field *field, size_t count)
{
    return (count * item_bytes(field) + 7) >> 3;
}

/* The width of the back end's vectors, or of a word if it has none. */
static inline size_t items_vector_bytes(const gf2n_field *field)
{
    return linear_kernels_for(field->cpu)->vector_bytes;
}

static inline void *item_at(const gf2n_field *field, const void *array, size_t index)
{
    return (uint8_t *)array + index * item_bytes(field);
}

static inline void item_get(const gf2n_field *field, uint64_t *out, const void *array, size_t index)
{
    item_load(field->degree, out, array, index);
}

static inline void item_set(const gf2n_field *field, void *array, size_t index, const uint64_t *a)
{
    item_store(field->degree, array, index, a);
}

/* The same in a field of at most 16 bits. */

static inline uint64_t small_item(const gf2n_field *field, const void *array, size_t index)
{
    return field->degree <= 8 ? ((const uint8_t *)array)[index]
                              : ((const two_byte_item *)array)[index];
}

static inline void small_item_set(const gf2n_field *field, void *array, size_t index,
                                  uint64_t value)
{
    item_store(min_size(field->degree, SMALL_DEGREE), array, index, &value);
}

static inline uint64_t item_mask_zero(const gf2n_field *field, const void *array, size_t index)
{
    return field->degree <= SMALL_DEGREE
               ? ~ct_mask_nonzero(small_item(field, array, index))
               : words_mask_zero(item_at(field, array, index), field->words);
}

static inline bool arrays_are_apart(const gf2n_field *field, const void *a, const void *b,
                                    size_t count)
{
    return same_or_disjoint(a, count * item_bytes(field), b, count * item_bytes(field));
}

/* Shorter arrays in a field of at most 16 bits are not worth loading into lanes. */
#define MIN_LANE_ITEMS 8

/* The index of the first item with a bit beyond the degree, or `count`. Only that shows. */
size_t gf2n_items_find_too_large(const gf2n_field *field, const void *items, size_t count);

static inline void items_clear(const gf2n_field *field, void *array, size_t count)
{
    memset(array, 0, count * item_bytes(field));
}

/* Whether an array is already its items packed end to end. */
static inline bool items_fill_their_bytes(const gf2n_field *field)
{
    return field->degree == 8 * item_bytes(field) &&
           (field->degree > SMALL_DEGREE || little_endian64(1) == 1);
}

/*
 * Between an array and a string of bits with one slot for each item. The first reads what fits of
 * each item from bit `first` of its slot on, and the second needs zeros to write on.
 */
void gf2n_items_from_slots(const gf2n_field *field, void *array, const uint64_t *slots,
                           size_t first, size_t slot_bits, size_t count);
void gf2n_items_to_slots(const gf2n_field *field, uint64_t *slots, size_t slot_bits,
                         const void *array, size_t count);

/* The same with the items end to end, as in an element of an extension. */
static inline void items_unpack(const gf2n_field *field, void *array, const uint64_t *packed,
                                size_t count)
{
    gf2n_items_from_slots(field, array, packed, 0, field->degree, count);
}

static inline void items_pack(const gf2n_field *field, uint64_t *packed, const void *array,
                              size_t count)
{
    words_clear(packed, words_for(count * field->degree));
    gf2n_items_to_slots(field, packed, field->degree, array, count);
}

/* Puts a zero after each item. */
void gf2n_items_spread(const gf2n_field *field, void *out, const void *in, size_t count);

static inline void items_add(const gf2n_field *field, void *out, const void *in, size_t count)
{
    linear_kernels_for(field->cpu)->add(out, out, in, count * item_bytes(field));
}

/*
 * out[i] = factor·in[i], or += if `add`. The factor may be one of the items that change.
 * It takes two elements of scratch beyond a product's.
 */
void gf2n_items_scale(const gf2n_field *field, void *out, const uint64_t *factor, const void *in,
                      size_t count, bool add, uint64_t *scratch);
void gf2n_items_square(const gf2n_field *field, void *array, size_t count, uint64_t *scratch);
uint64_t gf2n_items_mul_add_price(const gf2n_field *field, size_t count);

#endif
