/* The linear kernels on byte shuffles, which look up a table in a register in constant time. */
#include <stdint.h>

#include "base/compiler.h"
#include "gf2n/linear/arch/vectors_avx2.h"
#include "simd/arch/x86.h"

/* The images of the sixteen low nibbles, and then of the sixteen high ones. */
typedef union {
    __m256i both;
    __m128i table[2];
} byte_map;

/* Entry i of a table is the sum of those of its four images for which i has that bit set. */
static ALWAYS_INLINE byte_map byte_map_from(uint64_t images)
{
    /* An index of −1 selects zero. */
    const __m128i selects[4] = {
        _mm_setr_epi8(-1, 0, -1, 0, -1, 0, -1, 0, -1, 0, -1, 0, -1, 0, -1, 0),
        _mm_setr_epi8(-1, -1, 1, 1, -1, -1, 1, 1, -1, -1, 1, 1, -1, -1, 1, 1),
        _mm_setr_epi8(-1, -1, -1, -1, 2, 2, 2, 2, -1, -1, -1, -1, 2, 2, 2, 2),
        _mm_setr_epi8(-1, -1, -1, -1, -1, -1, -1, -1, 3, 3, 3, 3, 3, 3, 3, 3),
    };
    const __m256i halves = _mm256_cvtepu32_epi64(
        _mm_shuffle_epi32(_mm_cvtsi64_si128((long long)images), _MM_SHUFFLE(1, 1, 0, 0)));
    __m256i tables = _mm256_setzero_si256();
    UNROLL
    for (unsigned j = 0; j < 4; j++)
        tables ^= _mm256_shuffle_epi8(halves, _mm256_broadcastsi128_si256(selects[j]));
    return (byte_map){tables};
}

static ALWAYS_INLINE byte_vector look_up(const __m128i *table, byte_vector nibbles)
{
    return (byte_vector)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(*table),
                                            (__m256i)(nibbles & 0x0f0f0f0f0f0f0f0f));
}

static ALWAYS_INLINE byte_vector byte_map_apply(const byte_map *map, byte_vector bytes)
{
    return look_up(&map->table[0], bytes) ^ look_up(&map->table[1], bytes >> 4);
}

#define BYTE_MAP_IS_DEFINED
#include "gf2n/linear/impl/kernels.h"

const gf2n_linear_kernels gf2n_linear_kernels_avx2 = LINEAR_KERNELS;
