#include "base/ct.h"
#include "gf2n/gf256_portable_body.h"
#include "hqc/kernels.h"

/* Each position is drawn in a block of its own, which is then added to every block under a mask. */
static void scatter(uint8_t *vector, size_t bytes, const hqc_support *support, void *scratch)
{
    uint8_t *alone = scratch;
    for (size_t i = 0; i < support->weight; i++) {
        const uint32_t position = support->positions[i];
        const uint64_t bit = ct_single_bit(position % 64);
        for (size_t word = 0; word < HQC_SCATTER_BLOCK_BYTES / 8; word++)
            store64_le(alone + 8 * word,
                       bit & ct_mask_equal(word, position / 64 % (HQC_SCATTER_BLOCK_BYTES / 8)));
        for (size_t block = 0; block * HQC_SCATTER_BLOCK_BYTES < bytes; block++) {
            const uint64_t here = ct_mask_equal(block, position / (8 * HQC_SCATTER_BLOCK_BYTES));
            const vec mask = {{here, here, here, here}};
            uint8_t *out = vector + block * HQC_SCATTER_BLOCK_BYTES;
            for (size_t at = 0; at < HQC_SCATTER_BLOCK_BYTES; at += VEC_BYTES)
                vec_store(out + at,
                          vec_xor(vec_load(out + at), vec_and(mask, vec_load(alone + at))));
        }
    }
}

#include "hqc/kernels_body.h"

const hqc_kernels hqc_kernels_portable = HQC_KERNELS;
