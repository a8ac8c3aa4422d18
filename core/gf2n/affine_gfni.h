/* GF(2)-linear maps on bytes, by GFNI's affine instruction. */
#ifndef GF2N_AFFINE_GFNI_H
#define GF2N_AFFINE_GFNI_H

#include <stdint.h>

#include "base/compiler.h"
#include "base/x86.h"

/* Bit i of an image is the parity of the byte AND byte 7 - i of the matrix. */
#define AFFINE_IDENTITY INT64_C(0x0102040810204080)

/*
 * The matrix that sends bit j to byte 7 - j of `images`. That is a transposition, which the
 * instruction itself performs when it is given the identity's rows as its bytes.
 */
static ALWAYS_INLINE __m256i affine_matrix(__m256i images)
{
    return _mm256_gf2p8affine_epi64_epi8(_mm256_set1_epi64x(AFFINE_IDENTITY), images, 0);
}

static ALWAYS_INLINE __m256i affine_apply(__m256i matrix, __m256i bytes)
{
    return _mm256_gf2p8affine_epi64_epi8(bytes, matrix, 0);
}

#endif
