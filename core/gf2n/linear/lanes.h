/*
 * A bit matrix applied to each item of an array, in vector lanes where the items are short enough.
 * Items are laid out as gf2n.h describes: a byte, two bytes, or whole words.
 */
#ifndef GF2N_LINEAR_LANES_H
#define GF2N_LINEAR_LANES_H

#include "base/bytes.h"
#include "gf2n/linear/bit_matrix.h"

/* Items, by their number of bits */

/* At any alignment. A memcpy would need a local, which some compilers leave on the stack. */
typedef uint16_t two_byte_item __attribute__((aligned(1), may_alias));

static inline size_t item_stride(size_t bits)
{
    return bits <= SMALL_DEGREE ? (bits + 7) >> 3 : words_for(bits) * sizeof(uint64_t);
}

static inline void item_load(size_t bits, uint64_t *out, const void *array, size_t index)
{
    if (bits <= 8)
        *out = ((const uint8_t *)array)[index];
    else if (bits <= SMALL_DEGREE)
        *out = ((const two_byte_item *)array)[index];
    else
        words_copy(out, (const uint64_t *)array + index * words_for(bits), words_for(bits));
}

static inline void item_store(size_t bits, void *array, size_t index, const uint64_t *a)
{
    if (bits <= 8)
        ((uint8_t *)array)[index] = (uint8_t)*a;
    else if (bits <= SMALL_DEGREE)
        ((two_byte_item *)array)[index] = (uint16_t)*a;
    else
        words_copy((uint64_t *)array + index * words_for(bits), a, words_for(bits));
}

/* Two arrays below are disjoint, or the same if their items have one size. */

/* Fewer items do not repay the preparing of a matrix for the lanes. */
#define MIN_LINEAR_ITEMS 24

/* out[i] = m(in[i]), by the fastest way, with that much scratch from the start of a cache line. */
void gf2n_bit_matrix_apply_each(const bit_matrix *m, void *out, const void *in, size_t count,
                                uint64_t *scratch);
size_t gf2n_bit_matrix_scratch_words(const bit_matrix *m, size_t count);

/* The same with scratch on the stack, which it wipes. */
void gf2n_bit_matrix_apply_and_wipe(backend cpu, const bit_matrix *m, void *out, const void *in,
                                    size_t count);

/*
 * The same in two steps, for many runs of items of at most 8·MAX_PLANES bits. The matrix may be
 * secret, and needs no padding. `lanes` has lane_words() of its longer side, and is aligned
 * likewise.
 */
void gf2n_lanes_prepare(const bit_matrix *m, uint64_t *lanes);
void gf2n_lanes_apply(const bit_matrix *m, uint64_t *lanes, void *out, const void *in, size_t count,
                      bool add); /* out[i] += m(in[i]) if so, for items of one size in words */

static inline size_t lane_planes(size_t bits)
{
    return bits <= 32 ? 4 : 8 * words_for(bits);
}

/* A batch of items, and then the maps on bytes. */
static inline size_t lane_words(size_t bits)
{
    const size_t planes = lane_planes(bits);
    return WORD_MAP_BATCH * words_for(bits) + planes * planes * BYTE_MAP_BYTES / sizeof(uint64_t);
}

#endif
