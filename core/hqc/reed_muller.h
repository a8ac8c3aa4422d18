/* The inner code: each byte becomes a first-order Reed-Muller word of 128 bits, repeated. */
#ifndef HQC_REED_MULLER_H
#define HQC_REED_MULLER_H

#include "hqc/params.h"

enum {
    HQC_RM_BITS = 128,
    HQC_RM_BYTES = 16,
};

/* Adds the encoding of a Reed-Solomon word to `vector`. The decoder is a back end's kernel. */
void hqc_rm_add_encoding(const hqc_params *params, uint8_t *vector, const uint8_t *word);

#endif
