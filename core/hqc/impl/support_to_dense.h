/*
 * Requires: simd/vec.h.
 * Provides: support_to_dense, as hqc/kernels.h describes it.
 *
 * Flipping bit p of a vector would use a secret address. Instead every byte of the vector is
 * rewritten, one segment of 256 bytes at a time, with p = 2048·segment + 8·byte + bit.
 */
#ifndef HQC_IMPL_SUPPORT_TO_DENSE_H
#define HQC_IMPL_SUPPORT_TO_DENSE_H

#include "base/ct.h"
#include "hqc/kernels.h"
#include "simd/vec.h"

#if VEC_HAS_BYTE_SHUFFLES

/*
 * A byte shuffle looks up 32 bytes at once in a table of 16, so the slots go in groups of 16, and
 * a group adds value[index[b]] to byte b of a segment, where
 *
 *     index[b] = the group's first slot whose byte is b, or NO_SLOT: the same for every segment
 *     value[j] = the sum of the bits of the group's slots that have slot j's byte and this segment
 *
 * Take the positions 10, 2059 and 29, which are (0, 1, 2), (1, 1, 3) and (0, 3, 5). Then
 * index[1] = 0 and index[3] = 2. In segment 0 the values are 04 04 20, so byte 1 gains 04, and
 * byte 3 gains 20. In segment 1 they are 08 08 00, so byte 1 gains 08.
 *
 * Both tables are built by lookups too. Four slots make a nibble, and any subset of them is a 4-bit
 * mask, which can index a table: of the subset's first slot, or of the sum of its bits. The subset
 * for two conditions is the AND of their masks.
 */

enum {
    GROUP = 16, /* slots whose values fill one table */
    NIBBLE = 4, /* slots whose subsets fill one table; a mask has a bit for each of them */
    ROWS = HQC_SEGMENT_BYTES / VEC_BYTES, /* the vectors of a segment */
    PADDED_SLOTS = (HQC_MAX_WEIGHT + VEC_BYTES - 1) / VEC_BYTES * VEC_BYTES,
    NIBBLES = PADDED_SLOTS / NIBBLE,
    NO_SLOT = 0x80, /* the index that looks up zero */
};

typedef struct {
    vec index[PADDED_SLOTS / GROUP][ROWS];
    vec sums[NIBBLES];      /* entry m: the sum of the bits of the nibble's slots in mask m */
    vec same_byte[NIBBLES]; /* entry j: the mask of those with the byte of the group's slot j */
    uint8_t values[PADDED_SLOTS / GROUP][2][GROUP]; /* in an even segment, and in the next */
    uint8_t segment[PADDED_SLOTS], byte[PADDED_SLOTS];
    uint8_t bit[PADDED_SLOTS];                     /* as 1 << bit */
    uint8_t row[PADDED_SLOTS], lane[PADDED_SLOTS]; /* byte = 32·row + lane */
    uint32_t in_row[ROWS][NIBBLES];                /* masks, each in all four bytes */
} dense_tables;

_Static_assert(HQC_SEGMENT_BYTES == 256, "a position's byte within its segment is one byte");
_Static_assert((int)PADDED_SLOTS <= HQC_SUPPORT_SLOTS, "positions are read in whole vectors");
_Static_assert(sizeof(dense_tables) <= HQC_DENSE_SCRATCH_BYTES, "too little scratch memory");

static const uint8_t lane_numbers[VEC_BYTES] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                                11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                                22, 23, 24, 25, 26, 27, 28, 29, 30, 31};

/* HQC_NO_POSITION falls in segment 31, past the end of every vector. */
static void split_positions(dense_tables *restrict tables, const uint16_t *restrict positions)
{
    static const uint8_t single_bits[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    for (size_t i = 0; i < PADDED_SLOTS; i++) {
        tables->segment[i] = (uint8_t)(positions[i] >> 11);
        tables->byte[i] = (uint8_t)(positions[i] >> 3);
        tables->bit[i] = (uint8_t)(positions[i] & 7);
    }
    for (size_t i = 0; i < PADDED_SLOTS; i += VEC_BYTES) {
        const vec byte = vec_load(tables->byte + i);
        vec_store(tables->row + i, vec_and(vec_shift_right16(byte, 5), vec_splat8(ROWS - 1)));
        vec_store(tables->lane + i, vec_and(byte, vec_splat8(VEC_BYTES - 1)));
        vec_store(tables->bit + i,
                  vec_lookup(vec_load_table(single_bits), vec_load(tables->bit + i)));
    }
}

/* For each nibble, the mask of its slots whose field equals `value`, in all four of its bytes. */
static ALWAYS_INLINE void mask_slots_equal(uint32_t *masks, const uint8_t *fields, size_t value,
                                           size_t groups)
{
    const vec order = vec_load_table(lane_numbers);
    KEEP_LOOP
    for (size_t first = 0; first < groups * GROUP; first += VEC_BYTES) {
        vec mask = vec_and(vec_equal8(vec_load(fields + first), vec_splat8((uint8_t)value)),
                           vec_splat32(0x08040201));
        mask = vec_or(mask, vec_lookup(mask, vec_xor(order, vec_splat8(1))));
        vec_store(masks + first / NIBBLE,
                  vec_or(mask, vec_lookup(mask, vec_xor(order, vec_splat8(2)))));
    }
}

/* In each lane, the mask of a nibble's slots whose field equals the lane's value. */
static ALWAYS_INLINE vec mask_lanes_equal(const uint8_t fields[NIBBLE], vec values)
{
    vec mask = vec_zero();
    UNROLL
    for (size_t i = 0; i < NIBBLE; i++)
        mask = vec_or(mask, vec_and(vec_equal8(values, vec_splat8(fields[i])),
                                    vec_splat8((uint8_t)(1 << i))));
    return mask;
}

/* Entry m is the sum of bits[i] for the ones i of m. */
static ALWAYS_INLINE vec subset_sums(const uint8_t bits[NIBBLE])
{
    vec sums = vec_zero();
    UNROLL
    for (size_t i = 0; i < NIBBLE; i++) {
        const vec slot_bit = vec_splat8((uint8_t)(1 << i));
        const vec present = vec_equal8(vec_and(vec_load(lane_numbers), slot_bit), slot_bit);
        sums = vec_xor(sums, vec_and(vec_splat8(bits[i]), present));
    }
    return sums;
}

/* Fills in what does not depend on the segment: the group's index, sums and same_byte. */
static ALWAYS_INLINE void prepare_group(dense_tables *tables, size_t group)
{
    static const uint8_t lowest_bit[16] = {NO_SLOT, 0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0};
    vec *index = tables->index[group];
    UNROLL
    for (size_t i = 0; i < GROUP / NIBBLE; i++) {
        const size_t nibble = GROUP / NIBBLE * group + i, first = NIBBLE * nibble;
        const vec slots = vec_or(vec_load_table(lowest_bit), vec_splat8((uint8_t)(NIBBLE * i)));
        const vec in_lane = mask_lanes_equal(tables->lane + first, vec_load(lane_numbers));
        tables->sums[nibble] = subset_sums(tables->bit + first);
        tables->same_byte[nibble] =
            mask_lanes_equal(tables->byte + first, vec_load_table(tables->byte + GROUP * group));
        UNROLL
        for (size_t row = 0; row < ROWS; row++) {
            const vec slot =
                vec_lookup(slots, vec_and(in_lane, vec_splat32(tables->in_row[row][nibble])));
            index[row] = i == 0 ? slot : vec_min8(index[row], slot);
        }
    }
}

/* The group's tables of values for two segments at once, one in each half of a vector. */
static ALWAYS_INLINE void find_values(dense_tables *tables, size_t group, size_t even_segment)
{
    const vec order = vec_load_table(lane_numbers);
    const vec half = vec_and(vec_shift_right16(vec_load(lane_numbers), 4), vec_splat8(1));
    const vec segments = vec_or(vec_splat8((uint8_t)even_segment), half);

    /* Each nibble's first byte gets the mask of its slots that lie in the segment. */
    vec masks = vec_and(vec_equal8(vec_load_table(tables->segment + GROUP * group), segments),
                        vec_splat32(0x08040201));
    masks = vec_or(masks, vec_shift_right16(masks, 8));
    masks = vec_or(masks, vec_lookup(masks, vec_xor(order, vec_splat8(2))));

    vec values = vec_zero();
    UNROLL
    for (size_t i = 0; i < GROUP / NIBBLE; i++) {
        const size_t nibble = GROUP / NIBBLE * group + i;
        const vec in_segment = vec_lookup(masks, vec_splat8((uint8_t)(NIBBLE * i)));
        const vec present = vec_and(tables->same_byte[nibble], in_segment);
        values = vec_xor(values, vec_lookup(tables->sums[nibble], present));
    }
    vec_store(tables->values[group], values);
}

static ALWAYS_INLINE void add_segment(uint8_t *vector, const dense_tables *tables, size_t groups,
                                      size_t segment)
{
    uint8_t *out = vector + segment * HQC_SEGMENT_BYTES;
    vec rows[ROWS];
    UNROLL
    for (size_t row = 0; row < ROWS; row++)
        rows[row] = vec_load(out + row * VEC_BYTES);
    KEEP_LOOP
    for (size_t group = 0; group < groups; group++) {
        const vec table = vec_load_table(tables->values[group][segment % 2]);
        UNROLL
        for (size_t row = 0; row < ROWS; row++)
            rows[row] = vec_xor(rows[row], vec_lookup(table, tables->index[group][row]));
    }
    UNROLL
    for (size_t row = 0; row < ROWS; row++)
        vec_store(out + row * VEC_BYTES, rows[row]);
}

static void support_to_dense(uint8_t *vector, size_t bytes, const hqc_support *support,
                             void *scratch)
{
    dense_tables *tables = scratch;
    const size_t groups = (support->weight + GROUP - 1) / GROUP;
    split_positions(tables, support->positions);
    for (size_t row = 0; row < ROWS; row++)
        mask_slots_equal(tables->in_row[row], tables->row, row, groups);
    KEEP_LOOP
    for (size_t group = 0; group < groups; group++)
        prepare_group(tables, group);
    for (size_t segment = 0; segment * HQC_SEGMENT_BYTES < bytes; segment++) {
        if (segment % 2 == 0) {
            KEEP_LOOP
            for (size_t group = 0; group < groups; group++)
                find_values(tables, group, segment);
        }
        add_segment(vector, tables, groups, segment);
    }
}

#else

_Static_assert(HQC_SEGMENT_BYTES <= HQC_DENSE_SCRATCH_BYTES, "too little scratch memory");

/* Writes each bit into a segment of zeros, and adds that to every segment under a mask. */
static void support_to_dense(uint8_t *vector, size_t bytes, const hqc_support *support,
                             void *scratch)
{
    uint8_t *alone = scratch;
    for (size_t i = 0; i < support->weight; i++) {
        const uint32_t position = support->positions[i];
        const uint64_t bit = ct_single_bit(position % 64);
        for (size_t word = 0; word < HQC_SEGMENT_BYTES / 8; word++)
            store64_le(alone + 8 * word,
                       bit & ct_mask_equal(word, position / 64 % (HQC_SEGMENT_BYTES / 8)));
        for (size_t segment = 0; segment * HQC_SEGMENT_BYTES < bytes; segment++) {
            const uint64_t here = ct_mask_equal(segment, position / (8 * HQC_SEGMENT_BYTES));
            const vec mask = vec_load((const uint64_t[4]){here, here, here, here});
            uint8_t *out = vector + segment * HQC_SEGMENT_BYTES;
            for (size_t at = 0; at < HQC_SEGMENT_BYTES; at += VEC_BYTES)
                vec_store(out + at,
                          vec_xor(vec_load(out + at), vec_and(mask, vec_load(alone + at))));
        }
    }
}

#endif

#endif
