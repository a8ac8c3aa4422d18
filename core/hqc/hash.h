/*
 * HQC's hashes and streams. Each call only starts a sponge: it names the input and the output, and
 * keccak_run() computes it later, so that two sponges can share their permutations.
 */
#ifndef HQC_HASH_H
#define HQC_HASH_H

#include "hqc/scheme.h"
#include "keccak/sponge.h"

enum {
    HQC_HASH_BYTES = 32,
};

/* G and I give two halves of 32 bytes. */
typedef struct {
    uint8_t secret[HQC_SHARED_SECRET_BYTES], theta[HQC_SEED_BYTES];
} hqc_g_output;

typedef struct {
    uint8_t seed_dk[HQC_SEED_BYTES], seed_ek[HQC_SEED_BYTES];
} hqc_i_output;

/* SHAKE256(seed), with the revision's suffix if it has one. The caller asks for the output. */
void hqc_stream_start(keccak_sponge *sponge, const hqc_scheme *scheme, const uint8_t *seed);

/* The same, but in revision 5.1 the suffix is k. */
void hqc_key_stream_start(keccak_sponge *sponge, const hqc_scheme *scheme, const uint8_t *seed);

/* (K, θ) = G(H(ek) ‖ m ‖ salt), where G(d) = SHA3-512(d ‖ 0) */
void hqc_hash_g_start(keccak_sponge *sponge, const hqc_scheme *scheme, hqc_g_output *out,
                      const uint8_t *ek_hash, const uint8_t *message, const uint8_t *salt);

/* H(ek) = SHA3-256(ek ‖ 1) */
void hqc_hash_h_start(keccak_sponge *sponge, const hqc_scheme *scheme, uint8_t out[HQC_HASH_BYTES],
                      const uint8_t *ek);

/* (seed_dk, seed_ek) = I(seed_pke) = SHA3-512(seed_pke ‖ 2) */
void hqc_hash_i_start(keccak_sponge *sponge, const hqc_scheme *scheme, hqc_i_output *out,
                      const uint8_t *seed_pke);

/* J(H(ek) ‖ σ ‖ ct), where J(d) = SHA3-256(d ‖ 3) */
void hqc_hash_j_start(keccak_sponge *sponge, const hqc_scheme *scheme,
                      uint8_t out[HQC_SHARED_SECRET_BYTES], const uint8_t *ek_hash,
                      const uint8_t *sigma, const uint8_t *ct);

#endif
