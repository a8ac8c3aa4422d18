/*
 * Keccak-f[1600], on one state or on two at once. A state is 25 words, which FIPS 202 calls lanes.
 * That of column x and row y is at index x + 5y.
 */
#ifndef KECCAK_PERMUTATION_H
#define KECCAK_PERMUTATION_H

#include <stddef.h>
#include <stdint.h>

#include "base/backend.h"

enum {
    KECCAK_STATE_WORDS = 25,
    KECCAK_ROUNDS = 24,
    KECCAK_BLOCK_WORDS = 17, /* the rate of SHA3-256 and SHAKE256, which do all the long work */
};

#define KECCAK_BLOCK_BYTES ((size_t)8 * KECCAK_BLOCK_WORDS)

/* A state, and the blocks that it absorbs from `in` or, if that is NULL, squeezes to `out`. */
typedef struct {
    uint64_t *state;
    const uint8_t *in;
    uint8_t *out;
} keccak_job;

/* Each permutes once, and again after each of `blocks` blocks, with the state kept in registers. */
typedef struct {
    void (*permute)(const keccak_job *job, size_t blocks);
    /* NULL where two at once would be no faster than one after the other. */
    void (*permute_x2)(const keccak_job *first, const keccak_job *second, size_t blocks);
} keccak_kernels;

const keccak_kernels *keccak_kernels_for(backend cpu);

extern const keccak_kernels keccak_portable, keccak_avx2, keccak_bmi, keccak_avx512, keccak_zmm,
    keccak_sha3;

/* The one member of keccak_zmm that differs from keccak_avx512. */
void keccak_permute_zmm(const keccak_job *job, size_t blocks);

/* FIPS 202's constants for ι. */
extern const uint64_t keccak_round_constants[KECCAK_ROUNDS];

/* FIPS 202's rotations for ρ, by word. Static, so that the compiler can fold them. */
static const uint8_t keccak_rotations[KECCAK_STATE_WORDS] = {
    0, 1, 62, 28, 27, 36, 44, 6, 55, 20, 3, 10, 43, 25, 39, 41, 45, 15, 21, 8, 18, 2, 61, 56, 14,
};

#endif
