/* The linear kernels on TBL, which looks up a table in a register in constant time. */
#include <arm_neon.h>
#include <stddef.h>

#include "base/compiler.h"

typedef uint64_t byte_vector __attribute__((vector_size(16)));

/* The images of the sixteen low nibbles and of the sixteen high ones. */
typedef struct {
    uint8x16_t low, high;
} byte_map;

/* Entry i is the sum of the bytes j < 4 of `images` for which i has bit j set. */
static ALWAYS_INLINE uint8x16_t nibble_table(uint64_t images)
{
    const uint8x16_t nibbles = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    uint8x16_t table = vdupq_n_u8(0);
    UNROLL
    for (unsigned j = 0; j < 4; j++)
        table ^= vtstq_u8(nibbles, vdupq_n_u8((uint8_t)(1 << j))) &
                 vdupq_n_u8((uint8_t)(images >> 8 * j));
    return table;
}

static ALWAYS_INLINE byte_map byte_map_from(uint64_t images)
{
    return (byte_map){nibble_table(images), nibble_table(images >> 32)};
}

static ALWAYS_INLINE byte_vector byte_map_apply(const byte_map *map, byte_vector bytes)
{
    return (byte_vector)(vqtbl1q_u8(map->low, (uint8x16_t)bytes & 15) ^
                         vqtbl1q_u8(map->high, (uint8x16_t)bytes >> 4));
}

static ALWAYS_INLINE byte_vector byte_zip(byte_vector a, byte_vector b, size_t side)
{
    return (byte_vector)(side ? vzip2q_u8((uint8x16_t)a, (uint8x16_t)b)
                              : vzip1q_u8((uint8x16_t)a, (uint8x16_t)b));
}

static ALWAYS_INLINE void exchange_words(byte_vector *a, byte_vector *b, size_t words)
{
    const byte_vector x = *a, y = *b;
    (void)words;
    *a = (byte_vector){x[0], y[0]};
    *b = (byte_vector){x[1], y[1]};
}

#define BYTE_MAP_IS_DEFINED
#include "gf2n/linear/impl/kernels.h"

const gf2n_linear_kernels gf2n_linear_kernels_neon = LINEAR_KERNELS;
