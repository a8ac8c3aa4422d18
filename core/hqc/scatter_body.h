/*
 * From a support to a dense vector, with no address that depends on a position. Needs `vec`.
 *
 * Positions go four to a group. In a byte of the output, a group's effect depends only on which
 * of its four members land there, so it is one lookup in a table of 16 entries. A position is cut
 * into block, row (the vector in the block), byte and bit. The row and byte make the index, which
 * serves every block; the block and bit make the table, which serves every row.
 */
#ifndef HQC_SCATTER_BODY_H
#define HQC_SCATTER_BODY_H

#include "hqc/kernels.h"

enum {
    MEMBERS = 4,
    ROWS = HQC_SCATTER_BLOCK_BYTES / VEC_BYTES,
    MEMBER_SLOTS = (HQC_MAX_WEIGHT + VEC_BYTES - 1) / VEC_BYTES * VEC_BYTES,
    GROUP_SLOTS = MEMBER_SLOTS / MEMBERS,
};

typedef struct {
    uint8_t block[MEMBER_SLOTS], row[MEMBER_SLOTS], byte[MEMBER_SLOTS], bit[MEMBER_SLOTS];
    uint32_t chosen[GROUP_SLOTS];
    uint8_t tables[GROUP_SLOTS][VEC_BYTES];
    uint8_t indices[(HQC_MAX_WEIGHT + MEMBERS - 1) / MEMBERS][ROWS][VEC_BYTES];
} scatter_state;

_Static_assert(sizeof(scatter_state) <= HQC_SCATTER_SCRATCH_BYTES,
               "the scratch memory is too small");

static const uint8_t counting[VEC_BYTES] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                            11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                            22, 23, 24, 25, 26, 27, 28, 29, 30, 31};

/* HQC_NO_POSITION falls in block 31, past the end of every vector. */
static void cut_positions(scatter_state *restrict state, const uint16_t *restrict positions)
{
    for (size_t i = 0; i < MEMBER_SLOTS; i++) {
        state->block[i] = (uint8_t)(positions[i] >> 11);
        state->row[i] = (uint8_t)(positions[i] >> 8 & 7);
        state->byte[i] = (uint8_t)(positions[i] >> 3 & 31);
        state->bit[i] = (uint8_t)(positions[i] & 7);
    }
}

/* For each group, the set of members whose field equals `value`, in all four bytes of a word. */
static ALWAYS_INLINE void choose_members(uint32_t *chosen, const uint8_t *fields, size_t value,
                                         size_t groups)
{
    const vec order = vec_load_table(counting);
    for (size_t group = 0; group < groups; group += VEC_BYTES / MEMBERS) {
        vec set =
            vec_and(vec_equal8(vec_load(fields + MEMBERS * group), vec_splat8((uint8_t)value)),
                    vec_splat32(0x08040201));
        set = vec_or(set, vec_lookup(set, vec_xor(order, vec_splat8(1))));
        vec_store(chosen + group, vec_or(set, vec_lookup(set, vec_xor(order, vec_splat8(2)))));
    }
}

/* The table as if every member were in the block, and the index as if each were in the row. */
static ALWAYS_INLINE vec describe_group(scatter_state *state, size_t group)
{
    static const uint8_t single_bits[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    vec table = vec_zero(), index = vec_zero();
    UNROLL
    for (size_t i = 0; i < MEMBERS; i++) {
        const vec member = vec_splat8(single_bits[i]);
        const vec bit =
            vec_lookup(vec_load_table(single_bits), vec_splat8(state->bit[MEMBERS * group + i]));
        const vec here =
            vec_equal8(vec_load(counting), vec_splat8(state->byte[MEMBERS * group + i]));
        table =
            vec_xor(table, vec_and(bit, vec_equal8(vec_and(vec_load(counting), member), member)));
        index = vec_or(index, vec_and(here, member));
    }
    vec_store(state->tables[group], table);
    return index;
}

static void build_indices(scatter_state *state, size_t groups)
{
    uint32_t in_row[ROWS][GROUP_SLOTS];
    KEEP_LOOP
    for (size_t row = 0; row < ROWS; row++)
        choose_members(in_row[row], state->row, row, groups);
    KEEP_LOOP
    for (size_t group = 0; group < groups; group++) {
        const vec index = describe_group(state, group);
        UNROLL
        for (size_t row = 0; row < ROWS; row++)
            vec_store(state->indices[group][row], vec_and(index, vec_splat32(in_row[row][group])));
    }
}

static ALWAYS_INLINE void scatter_block(uint8_t *out, const scatter_state *state, size_t groups)
{
    vec rows[ROWS];
    UNROLL
    for (size_t row = 0; row < ROWS; row++)
        rows[row] = vec_load(out + row * VEC_BYTES);
    KEEP_LOOP
    for (size_t group = 0; group < groups; group++) {
        const vec present = vec_and(vec_load(counting), vec_splat32(state->chosen[group]));
        const vec table = vec_lookup(vec_load(state->tables[group]), present);
        UNROLL
        for (size_t row = 0; row < ROWS; row++)
            rows[row] = vec_xor(rows[row], vec_lookup(table, vec_load(state->indices[group][row])));
    }
    UNROLL
    for (size_t row = 0; row < ROWS; row++)
        vec_store(out + row * VEC_BYTES, rows[row]);
}

static void scatter(uint8_t *vector, size_t bytes, const hqc_support *support, uint8_t *scratch)
{
    scatter_state *state = (scatter_state *)(void *)scratch;
    const size_t groups = (support->weight + MEMBERS - 1) / MEMBERS;
    cut_positions(state, support->positions);
    build_indices(state, groups);
    for (size_t block = 0; block * HQC_SCATTER_BLOCK_BYTES < bytes; block++) {
        choose_members(state->chosen, state->block, block, groups);
        scatter_block(vector + block * HQC_SCATTER_BLOCK_BYTES, state, groups);
    }
}

#endif
