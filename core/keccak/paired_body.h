/*
 * Keccak-f[1600] on two states at once, one in each half of a 256-bit register.
 *
 * A half holds two lanes of its state, so both states fit 13 registers. Rows 0 and 1 share a
 * register for each column, as do rows 2 and 3, which makes χ a matter of whole registers. Row 4
 * is held as the column pairs (x, x + 3) for x = 4, 0 and 1, because π wants it in that form.
 *
 * Needs `vec` on x86, and rotate_pair(a, low_bits, high_bits).
 */
#ifndef KECCAK_PAIRED_BODY_H
#define KECCAK_PAIRED_BODY_H

#include "keccak/permutation.h"

enum {
    LAST_ROW = 10, /* its first register */
    REGISTERS = 13,
};

/* The lane in the low (0) or high (1) side of a register. */
static ALWAYS_INLINE unsigned lane_in(unsigned reg, unsigned side)
{
    return reg < LAST_ROW ? reg % 5 + 5 * (reg / 5 * 2 + side) : 20 + (reg + 4 + 3 * side) % 5;
}

/* The inverse of that, as 2·register + side. */
static ALWAYS_INLINE unsigned place_of(unsigned lane)
{
    static const uint8_t in_last_row[5] = {22, 24, 21, 23, 20};
    const unsigned x = lane % 5, y = lane / 5;
    return y < 4 ? 2 * (x + y / 2 * 5) + y % 2 : in_last_row[x];
}

/* One side of a, then one side of b. */
static ALWAYS_INLINE vec pair_up(vec a, unsigned a_side, vec b, unsigned b_side)
{
    if (a_side == b_side)
        return a_side ? _mm256_unpackhi_epi64(a, b) : _mm256_unpacklo_epi64(a, b);
    return a_side ? _mm256_alignr_epi8(b, a, 8) : _mm256_blend_epi32(a, b, 0xcc);
}

static ALWAYS_INLINE vec gather(const vec *state, unsigned low_lane, unsigned high_lane)
{
    const unsigned low = place_of(low_lane), high = place_of(high_lane);
    if (low % 2 == 0 && high == low + 1)
        return state[low / 2];
    return pair_up(state[low / 2], low % 2, state[high / 2], high % 2);
}

/* Columns x and x + 3 of something that is held in the form of row 4. */
static ALWAYS_INLINE vec columns(const vec *state, unsigned x)
{
    return x == 1 ? state[REGISTERS - 1] : gather(state, 20 + x, 20 + (x + 3) % 5);
}

static ALWAYS_INLINE void theta_and_rho(vec *state)
{
    vec parity[REGISTERS], effect[REGISTERS];
    UNROLL
    for (unsigned reg = LAST_ROW; reg < REGISTERS; reg++) {
        const unsigned low = lane_in(reg, 0) % 5, high = lane_in(reg, 1) % 5;
        const vec a = vec_xor(state[low], state[low + 5]),
                  b = vec_xor(state[high], state[high + 5]);
        parity[reg] = vec_xor(vec_xor(pair_up(a, 0, b, 1), state[reg]), pair_up(a, 1, b, 0));
    }
    UNROLL
    for (unsigned reg = LAST_ROW; reg < REGISTERS; reg++) {
        const unsigned x = lane_in(reg, 0) % 5;
        effect[reg] =
            vec_xor(columns(parity, (x + 4) % 5), rotate_pair(columns(parity, (x + 1) % 5), 1, 1));
    }
    UNROLL
    for (unsigned reg = 0; reg < REGISTERS; reg++) {
        const vec term = reg < LAST_ROW ? gather(effect, 20 + reg % 5, 20 + reg % 5) : effect[reg];
        state[reg] = rotate_pair(vec_xor(state[reg], term), keccak_rotations[lane_in(reg, 0)],
                                 keccak_rotations[lane_in(reg, 1)]);
    }
}

/* The lane that π moves to `offset` columns after `lane`. */
static ALWAYS_INLINE unsigned pi_source(unsigned lane, unsigned offset)
{
    const unsigned x = (lane + offset) % 5, y = lane / 5;
    return (x + 3 * y) % 5 + 5 * x;
}

static ALWAYS_INLINE void pi_and_chi(vec *state)
{
    vec next[REGISTERS];
    UNROLL
    for (unsigned reg = 0; reg < REGISTERS; reg++) {
        vec b[3];
        UNROLL
        for (unsigned i = 0; i < 3; i++)
            b[i] = gather(state, pi_source(lane_in(reg, 0), i), pi_source(lane_in(reg, 1), i));
        next[reg] = vec_xor(b[0], vec_and_not(b[2], b[1]));
    }
    UNROLL
    for (unsigned reg = 0; reg < REGISTERS; reg++)
        state[reg] = next[reg];
}

static void paired_permute(uint64_t first[KECCAK_LANES], uint64_t second[KECCAK_LANES])
{
    vec state[REGISTERS];
    UNROLL
    for (unsigned reg = 0; reg < REGISTERS; reg++) {
        const unsigned low = lane_in(reg, 0), high = lane_in(reg, 1);
        state[reg] = _mm256_set_epi64x((long long)second[high], (long long)second[low],
                                       (long long)first[high], (long long)first[low]);
    }
    for (unsigned round = 0; round < KECCAK_ROUNDS; round++) {
        const vec constant = _mm256_set1_epi64x((long long)keccak_round_constants[round]);
        theta_and_rho(state);
        pi_and_chi(state);
        state[0] = vec_xor(state[0], pair_up(constant, 0, vec_zero(), 1));
    }
    UNROLL
    for (unsigned lane = 0; lane < KECCAK_LANES; lane++) {
        uint64_t words[4];
        vec_store(words, state[place_of(lane) / 2]);
        first[lane] = words[place_of(lane) % 2];
        second[lane] = words[2 + place_of(lane) % 2];
    }
}

#endif
