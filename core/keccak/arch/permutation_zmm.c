/*
 * Keccak-f[1600] on one state, in five 512-bit registers. All indices are modulo 5.
 *
 * The usual layout gives each row a register. π turns rows into columns, so it must transpose the
 * state in every round. Here a register holds a slanted line instead: register r has the words
 * with x = r + slope·y. Such a line meets every column and every row once, so a rotation of its
 * lanes can line it up with the others by column, for θ, or by row, for χ. And π, being linear,
 * takes lines to lines: it only changes their slope, to 1/(2·slope + 3).
 *
 *     slope 2  →  3  →  4  →  1  →  rows
 *
 * Rows would need shuffles for χ, so every fourth round transposes the state, back to slope 2.
 *
 * Between rounds, lane i holds row y = step·i. With slope 2 and step 1, the words x + 5y are
 *
 *                     by row, for χ        by column, for θ
 *     register 0      0  7 14 16 23        0  7 14 16 23
 *     register 1      1  8 10 17 24       10 17 24  1  8
 *     register 2      2  9 11 18 20       20  2  9 11 18   and so on.
 *
 * π multiplies the step by 2·slope + 3, which leaves register 0 with no need ever to rotate.
 */
#include "base/bytes.h"
#include "keccak/permutation.h"
#include "simd/arch/zmm.h"

enum {
    LINES = 5,
    PERIOD = 4, /* rounds from one transposition to the next */
};

typedef struct {
    unsigned slope, step;
} layout;

static const layout layouts[PERIOD] = {{2, 1}, {3, 2}, {4, 3}, {1, 3}};

/* A vector from its five lanes. The other three repeat lanes 1, 0 and 2, for transpose(). */
#define FROM_LANES(a, b, c, d, e) _mm512_set_epi64(c, a, b, e, d, c, b, a)
static const uint8_t copies_of_lane[LINES] = {0x41, 0x22, 0x84, 0x08, 0x10};

/* a/b, since b⁴ = 1. */
static ALWAYS_INLINE unsigned quotient(unsigned a, unsigned b)
{
    return a * b * b * b % 5;
}

/* Lane i takes lane i + by. */
static ALWAYS_INLINE zmm rotate_lanes(zmm line, unsigned by)
{
    const zmm from = FROM_LANES(by % 5, (by + 1) % 5, (by + 2) % 5, (by + 3) % 5, (by + 4) % 5);
    return by % 5 == 0 ? line : _mm512_permutexvar_epi64(from, line);
}

/* The word in a lane of register r, between rounds. */
static ALWAYS_INLINE unsigned word_at(layout now, unsigned r, unsigned lane)
{
    const unsigned y = now.step * lane % 5;
    return (r + now.slope * y) % 5 + 5 * y;
}

/* The rotation of register r that puts column slope·step·i in lane i. */
static ALWAYS_INLINE unsigned to_columns(layout now, unsigned r)
{
    return quotient(5 - r, now.slope * now.step);
}

/* θ and ρ, which leave the lines lined up by column. */
static ALWAYS_INLINE void theta_and_rho(zmm lines[LINES], layout now)
{
    UNROLL
    for (unsigned r = 0; r < LINES; r++)
        lines[r] = rotate_lanes(lines[r], to_columns(now, r));
    const unsigned next_column = quotient(1, now.slope * now.step);
    const zmm parity = zmm_xor3(zmm_xor3(lines[0], lines[1], lines[2]), lines[3], lines[4]);
    const zmm after = _mm512_rol_epi64(rotate_lanes(parity, next_column), 1);
    const zmm before = rotate_lanes(parity, 5 - next_column);
    UNROLL
    for (unsigned r = 0; r < LINES; r++) {
#define BITS(lane) keccak_rotations[word_at(now, r, (lane) + to_columns(now, r))]
        lines[r] = _mm512_rolv_epi64(zmm_xor3(lines[r], before, after),
                                     FROM_LANES(BITS(0), BITS(1), BITS(2), BITS(3), BITS(4)));
#undef BITS
    }
}

/* π, from columns to the next layout: line r becomes line -2·slope·r, with the new slope. */
static ALWAYS_INLINE void pi(zmm moved[LINES], const zmm lines[LINES], layout now, layout next)
{
    UNROLL
    for (unsigned r = 0; r < LINES; r++)
        moved[3 * next.slope * r % 5] =
            rotate_lanes(lines[r], quotient(3 * r, now.slope * next.step));
}

/*
 * π, from the last layout to the first: lane j of moved[3i] is lane i of lines[3j].
 *
 * Interleaving four of the five inputs leaves all but one word of each output in two registers,
 * which one shuffle can read. For three outputs the last word comes along in a spare lane, where
 * the fifth input has a copy of it. For the other two it is in the right lane already.
 */
static ALWAYS_INLINE void transpose(zmm moved[LINES], const zmm lines[LINES])
{
    const zmm a = lines[0], b = lines[3], c = lines[1], d = lines[4], e = lines[2];
    const zmm even_ab = _mm512_mask_unpacklo_epi64(e, 0x3f, a, b); /* a0 b0 a2 b2 a4 b4 e0 e2 */
    const zmm even_cd = _mm512_unpacklo_epi64(c, d);               /* c0 d0 c2 d2 c4 d4 */
    const zmm odd_ab = _mm512_mask_unpackhi_epi64(d, 0x0f, a, b);  /* a1 b1 a3 b3 d4 d1 */
    const zmm odd_ce = _mm512_unpackhi_epi64(c, e);                /* c1 e1 c3 e3 */
    moved[0] = _mm512_permutex2var_epi64(even_ab, FROM_LANES(0, 1, 8, 9, 6), even_cd);
    moved[1] = _mm512_permutex2var_epi64(even_ab, FROM_LANES(2, 3, 10, 11, 7), even_cd);
    moved[2] = _mm512_permutex2var_epi64(even_ab, FROM_LANES(4, 5, 12, 13, 0), even_cd);
    moved[3] = _mm512_permutex2var_epi64(odd_ab, FROM_LANES(0, 1, 8, 5, 9), odd_ce);
    moved[4] = _mm512_permutex2var_epi64(odd_ab, FROM_LANES(2, 3, 10, 0, 11), odd_ce);
    moved[2] = _mm512_mask_mov_epi64(moved[2], copies_of_lane[4], e);
    moved[4] = _mm512_mask_mov_epi64(moved[4], copies_of_lane[3], d);
}

static ALWAYS_INLINE zmm set_lane(zmm line, unsigned lane, uint64_t word)
{
    return _mm512_mask_set1_epi64(line, copies_of_lane[lane], (long long)word);
}

static ALWAYS_INLINE void four_rounds(zmm lines[LINES], const uint64_t round_constants[PERIOD])
{
    UNROLL
    for (unsigned round = 0; round < PERIOD; round++) {
        zmm moved[LINES];
        theta_and_rho(lines, layouts[round]);
        if (round + 1 < PERIOD)
            pi(moved, lines, layouts[round], layouts[round + 1]);
        else
            transpose(moved, lines);
        UNROLL
        for (unsigned r = 0; r < LINES; r++) /* χ */
            lines[r] = zmm_xor_andnot(moved[r], moved[(r + 1) % 5], moved[(r + 2) % 5]);
        lines[0] = zmm_xor(lines[0], set_lane(zmm_zero(), 0, round_constants[round])); /* ι */
    }
}

/* Adds the first `count` words of a state. */
static ALWAYS_INLINE void absorb(zmm lines[LINES], const void *words, size_t count)
{
    UNROLL
    for (unsigned r = 0; r < LINES; r++) {
        zmm added = zmm_zero();
        UNROLL
        for (unsigned lane = 0; lane < LINES; lane++) {
            const size_t word = word_at(layouts[0], r, lane);
            if (word < count)
                added = set_lane(added, lane, load64_le((const uint8_t *)words + 8 * word));
        }
        lines[r] = zmm_xor(lines[r], added);
    }
}

/* Copies them out, through memory, which leaves the vector units to the next round. */
static ALWAYS_INLINE void squeeze(void *words, size_t count, const zmm lines[LINES])
{
    _Alignas(ZMM_BYTES) uint64_t stored[LINES][ZMM_WORDS];
    UNROLL
    for (unsigned r = 0; r < LINES; r++)
        zmm_store(stored[r], lines[r]);
    UNROLL
    for (unsigned r = 0; r < LINES; r++) {
        UNROLL
        for (unsigned lane = 0; lane < LINES; lane++) {
            const size_t word = word_at(layouts[0], r, lane);
            if (word < count) /* volatile, so that the loads stay loads */
                store64_le((uint8_t *)words + 8 * word, ((volatile uint64_t *)stored[r])[lane]);
        }
    }
}

void keccak_permute_zmm(const keccak_job *job, size_t blocks)
{
    zmm lines[LINES] = {zmm_zero(), zmm_zero(), zmm_zero(), zmm_zero(), zmm_zero()};
    absorb(lines, job->state, KECCAK_STATE_WORDS);
    for (size_t at = 0;; at += KECCAK_BLOCK_BYTES) {
        KEEP_LOOP
        for (unsigned round = 0; round < KECCAK_ROUNDS; round += PERIOD)
            four_rounds(lines, keccak_round_constants + round);
        if (at == blocks * KECCAK_BLOCK_BYTES)
            break;
        if (job->in != NULL)
            absorb(lines, job->in + at, KECCAK_BLOCK_WORDS);
        else
            squeeze(job->out + at, KECCAK_BLOCK_WORDS, lines);
    }
    squeeze(job->state, KECCAK_STATE_WORDS, lines);
}
