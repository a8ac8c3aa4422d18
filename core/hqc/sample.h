/* The two samplers of sparse vectors. */
#ifndef HQC_SAMPLE_H
#define HQC_SAMPLE_H

#include "hqc/scheme.h"
#include "keccak/sponge.h"

enum {
    HQC_NOISE_DRAW_BYTES = 4,
};

/*
 * key_support: w different positions, exactly uniform, by rejection. Which draws were skipped is
 * public; no position is. The stream's permutations also advance `alongside`, if not NULL.
 */
void hqc_sample_key_support(const hqc_scheme *scheme, hqc_support *support, keccak_sponge *stream,
                            keccak_sponge *alongside);

/* noise_support: wr different positions from wr draws, whatever they are. Nothing is public. */
void hqc_sample_noise_support(const hqc_scheme *scheme, hqc_support *support, const uint8_t *draws);

/* vector += Σ x^p, over the positions p of the support. Both buffers are parts of a hqc_work. */
void hqc_support_to_dense(const hqc_scheme *scheme, uint8_t *vector, const hqc_support *support,
                          void *scratch);

/* work->vector = factor·Σ x^p, over the w positions p of a key's support. */
void hqc_multiply_by_support(const hqc_scheme *scheme, const hqc_work *work, const uint8_t *factor,
                             const uint16_t positions[HQC_MAX_WEIGHT]);

#endif
