/* The linear kernels on GFNI, where any linear map on bytes is one instruction. */
#include "gf2n/linear/arch/rows_avx2.h"
#include "simd/arch/affine_gfni.h"

typedef uint64_t byte_vector __attribute__((vector_size(32)));
typedef __m256i byte_map;

static ALWAYS_INLINE byte_map byte_map_from(uint64_t images)
{
    return affine_matrix(_mm256_set1_epi64x((long long)__builtin_bswap64(images)));
}

static ALWAYS_INLINE byte_vector byte_map_apply(const byte_map *map, byte_vector bytes)
{
    return (byte_vector)affine_apply(*map, (__m256i)bytes);
}

static ALWAYS_INLINE byte_vector byte_zip(byte_vector a, byte_vector b, size_t side)
{
    return (byte_vector)(side ? _mm256_unpackhi_epi8((__m256i)a, (__m256i)b)
                              : _mm256_unpacklo_epi8((__m256i)a, (__m256i)b));
}

#define BYTE_MAP_IS_DEFINED
#include "gf2n/linear/impl/kernels.h"

const gf2n_linear_kernels gf2n_linear_kernels_gfni = LINEAR_KERNELS;
