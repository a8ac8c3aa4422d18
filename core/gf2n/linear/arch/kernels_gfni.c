/* The linear kernels on GFNI, where any linear map on bytes is one instruction. */
#include "gf2n/linear/arch/vectors_avx2.h"
#include "simd/arch/affine_gfni.h"

typedef __m256i byte_map;

static ALWAYS_INLINE byte_map byte_map_from(uint64_t images)
{
    return affine_matrix(_mm256_set1_epi64x((long long)__builtin_bswap64(images)));
}

static ALWAYS_INLINE byte_vector byte_map_apply(const byte_map *map, byte_vector bytes)
{
    return (byte_vector)affine_apply(*map, (__m256i)bytes);
}

#define BYTE_MAP_IS_DEFINED
#include "gf2n/linear/impl/kernels.h"

const gf2n_linear_kernels gf2n_linear_kernels_gfni = LINEAR_KERNELS;
