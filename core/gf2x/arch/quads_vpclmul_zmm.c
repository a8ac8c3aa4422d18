/* The kernels of pairs at twice the width, and the ways into and out of a quad: see gf2x/quad.h. */
#include "simd/arch/limb_zmm.h"
#include "simd/arch/vec_zmm.h"

#include "gf2x/impl/paired.h"
#include "gf2x/impl/paired_leaves.h"

static ALWAYS_INLINE void store_halves(uint8_t *low, uint8_t *high, zmm a)
{
    _mm256_storeu_si256((void *)low, zmm_low_half(a));
    _mm256_storeu_si256((void *)high, zmm_high_half(a));
}

static void from_pairs(uint8_t *quad, const uint8_t *pairs, size_t stride, size_t limbs)
{
    for (size_t i = 0; i < limbs; i++, pairs += GF2X_VECTOR_BYTES)
        zmm_store(quad + i * ZMM_BYTES,
                  zmm_from_halves(_mm256_loadu_si256((const void *)pairs),
                                  _mm256_loadu_si256((const void *)(pairs + stride))));
}

static void to_pairs(uint8_t *pairs, size_t stride, const uint8_t *quad, size_t limbs)
{
    for (size_t i = 0; i < limbs; i++, pairs += GF2X_VECTOR_BYTES)
        store_halves(pairs, pairs + stride, zmm_load(quad + i * ZMM_BYTES));
}

static ALWAYS_INLINE __m256i load_two_limbs(const uint8_t *first, size_t stride)
{
    return _mm256_set_m128i(_mm_loadu_si128((const void *)(first + stride)),
                            _mm_loadu_si128((const void *)first));
}

static void from_singles(uint8_t *quad, size_t quad_bytes, const uint8_t *singles, size_t stride,
                         size_t limbs)
{
    size_t at = 0;
    for (; at < limbs * ZMM_BYTES; at += ZMM_BYTES, singles += GF2X_LIMB_BYTES)
        zmm_store(quad + at, zmm_from_halves(load_two_limbs(singles, stride),
                                             load_two_limbs(singles + 2 * stride, stride)));
    for (; at < quad_bytes; at += ZMM_BYTES)
        zmm_store(quad + at, zmm_zero());
}

/* Two limbs at a time: a0 b0 c0 d0 and a1 b1 c1 d1 become a0 a1 b0 b1 and c0 c1 d0 d1. */
static void to_singles(uint8_t *singles, size_t stride, const uint8_t *quad, size_t limbs)
{
    const zmm of_a_and_b = _mm512_set_epi64(11, 10, 3, 2, 9, 8, 1, 0);
    const zmm of_c_and_d = _mm512_set_epi64(15, 14, 7, 6, 13, 12, 5, 4);
    for (size_t i = 0; i < limbs; i += 2, singles += GF2X_VECTOR_BYTES) {
        const zmm low = zmm_load(quad + i * ZMM_BYTES), high = zmm_load(quad + (i + 1) * ZMM_BYTES);
        store_halves(singles, singles + stride, _mm512_permutex2var_epi64(low, of_a_and_b, high));
        store_halves(singles + 2 * stride, singles + 3 * stride,
                     _mm512_permutex2var_epi64(low, of_c_and_d, high));
    }
}

const gf2x_quad_kernels gf2x_quads_vpclmul_zmm = {
    .splits = GF2X_PAIRED_SPLITS,
    .leaves = GF2X_PAIRED_LEAVES,
    .from_pairs = from_pairs,
    .to_pairs = to_pairs,
    .from_singles = from_singles,
    .to_singles = to_singles,
};
