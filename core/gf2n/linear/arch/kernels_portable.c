/* The linear kernels in plain C, on the eight bytes of a word. */
#include <stdint.h>

#include "base/compiler.h"
#include "base/ct.h"

typedef uint64_t byte_vector;
typedef uint64_t byte_map;

static ALWAYS_INLINE byte_map byte_map_from(uint64_t images)
{
    return images;
}

/*
 * Each byte of the left factor is 0 or 1, so the integer product cannot carry. The barrier keeps
 * the product scalar, as in ct_mul32().
 */
static ALWAYS_INLINE byte_vector byte_map_apply(const byte_map *map, byte_vector bytes)
{
    byte_vector out = 0;
    UNROLL
    for (unsigned j = 0; j < 8; j++)
        out ^= ct_barrier(bytes >> j & 0x0101010101010101) * (*map >> 8 * j & 0xff);
    return out;
}

static ALWAYS_INLINE uint64_t to_even_bytes(uint32_t bytes)
{
    const uint64_t pairs = (bytes | (uint64_t)bytes << 16) & 0x0000ffff0000ffff;
    return (pairs | pairs << 8) & 0x00ff00ff00ff00ff;
}

static ALWAYS_INLINE byte_vector byte_zip(byte_vector a, byte_vector b, size_t side)
{
    return to_even_bytes((uint32_t)(a >> 32 * side)) | to_even_bytes((uint32_t)(b >> 32 * side))
                                                           << 8;
}

/* No run of two words fits a vector. NOLINTNEXTLINE(readability-non-const-parameter) */
static ALWAYS_INLINE void exchange_words(byte_vector *a, byte_vector *b, size_t words)
{
    (void)a, (void)b, (void)words;
}

#define BYTE_MAP_IS_DEFINED
#include "gf2n/linear/impl/kernels.h"

const gf2n_linear_kernels gf2n_linear_kernels_portable = LINEAR_KERNELS;
