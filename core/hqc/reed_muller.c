#include "hqc/reed_muller.h"

#include "base/bytes.h"
#include "base/compiler.h"
#include "base/ct.h"

/* Bit j of row i is bit i of j. */
static const uint64_t index_bits[6] = {
    0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
    0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000,
};

void hqc_rm_add_encoding(const hqc_params *params, uint8_t *vector, const uint8_t *word)
{
    const size_t n1 = params->n1, copies = params->copies;
    uint64_t rows[COUNT_OF(index_bits)];
    for (size_t bit = 0; bit < COUNT_OF(rows); bit++)
        rows[bit] = params->revision->rm_flip >> bit & 1 ? ~index_bits[bit] : index_bits[bit];

    for (size_t i = 0; i < n1; i++) {
        const uint64_t byte = word[i];
        uint64_t low = ct_mask_top_bit(byte << 56);
        UNROLL
        for (size_t bit = 0; bit < COUNT_OF(rows); bit++)
            low ^= rows[bit] & ct_mask_top_bit(byte << (63 - bit));
        const uint64_t high = low ^ ct_mask_top_bit(byte << 57);
        for (size_t copy = 0; copy < copies; copy++, vector += HQC_RM_BYTES) {
            store64_le(vector, load64_le(vector) ^ low);
            store64_le(vector + 8, load64_le(vector + 8) ^ high);
        }
    }
}
