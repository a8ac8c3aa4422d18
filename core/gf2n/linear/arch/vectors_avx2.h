/* What the linear kernels do alike with and without GFNI: shuffles, and select_rows(). */
#ifndef GF2N_LINEAR_ARCH_VECTORS_AVX2_H
#define GF2N_LINEAR_ARCH_VECTORS_AVX2_H

#include "base/bytes.h"
#include "gf2n/linear/kernels.h"
#include "simd/arch/x86.h"

typedef uint64_t byte_vector __attribute__((vector_size(32)));

static ALWAYS_INLINE byte_vector byte_zip(byte_vector a, byte_vector b, size_t side)
{
    return (byte_vector)(side ? _mm256_unpackhi_epi8((__m256i)a, (__m256i)b)
                              : _mm256_unpacklo_epi8((__m256i)a, (__m256i)b));
}

static ALWAYS_INLINE void exchange_words(byte_vector *a, byte_vector *b, size_t words)
{
    const __m256i x = (__m256i)*a, y = (__m256i)*b;
    *a = (byte_vector)(words == 1 ? _mm256_unpacklo_epi64(x, y)
                                  : _mm256_permute2x128_si256(x, y, 0x20));
    *b = (byte_vector)(words == 1 ? _mm256_unpackhi_epi64(x, y)
                                  : _mm256_permute2x128_si256(x, y, 0x31));
}

/*
 * Sums `vectors` vectors of each selected row. Rows of one or two words lie `packed` in a vector,
 * and are left for the caller to add together. VPSIGND keeps a lane where its second operand is
 * positive, and clears it where that is zero. A lone vector is summed in two halves, so that each
 * addition need not wait for the last.
 */
static ALWAYS_INLINE void sum_rows(__m256i *sums, size_t vectors, size_t packed,
                                   const uint64_t *rows, size_t row_words, const uint64_t *selector,
                                   size_t count)
{
    const __m256i first_bits = packed == 4   ? _mm256_setr_epi32(1, 1, 2, 2, 4, 4, 8, 8)
                               : packed == 2 ? _mm256_setr_epi32(1, 1, 1, 1, 2, 2, 2, 2)
                                             : _mm256_set1_epi32(1);
    __m256i other_half = _mm256_setzero_si256();
    UNROLL
    for (size_t v = 0; v < vectors; v++)
        sums[v] = _mm256_setzero_si256();
    KEEP_LOOP
    for (size_t group = 0; MATRIX_ROW_GROUP * group < count; group++) {
        const __m256i byte = _mm256_set1_epi8(((const char *)selector)[group]);
        UNROLL
        for (size_t i = 0; i < MATRIX_ROW_GROUP; i += packed) {
            const __m256i bit = byte & _mm256_slli_epi32(first_bits, (int)i);
            UNROLL
            for (size_t v = 0; v < vectors; v++) {
                const __m256i row = _mm256_loadu_si256((const __m256i *)rows + v);
                __m256i *sum = vectors == 1 && (i & packed) ? &other_half : &sums[v];
                *sum = X86_IN_ORDER(*sum ^ _mm256_sign_epi32(row, bit));
            }
            rows += packed * row_words;
        }
    }
    sums[0] ^= other_half;
}

static ALWAYS_INLINE void select_columns(uint64_t *out, size_t vectors, const uint64_t *rows,
                                         size_t row_words, const uint64_t *selector, size_t count)
{
    __m256i sums[4];
    sum_rows(sums, vectors, 1, rows, row_words, selector, count);
    UNROLL
    for (size_t v = 0; v < vectors; v++)
        _mm256_storeu_si256((__m256i *)out + v, sums[v]);
}

static void select_rows(uint64_t *out, const uint64_t *rows, size_t row_words,
                        const uint64_t *selector, size_t count)
{
    __m256i sum;
    if (row_words == 1) {
        sum_rows(&sum, 1, 4, rows, 1, selector, count);
        *out = (uint64_t)(sum[0] ^ sum[1] ^ sum[2] ^ sum[3]);
    } else if (row_words == 2) {
        sum_rows(&sum, 1, 2, rows, 2, selector, count);
        _mm_storeu_si128((__m128i *)out,
                         _mm256_castsi256_si128(sum) ^ _mm256_extracti128_si256(sum, 1));
    } else if (row_words == 3) {
        sum_rows(&sum, 1, 1, rows, 3, selector, count);
        _mm_storeu_si128((__m128i *)out, _mm256_castsi256_si128(sum));
        out[2] = (uint64_t)sum[2];
    } else {
        size_t at = 0;
        for (; at + 16 <= row_words; at += 16)
            select_columns(out + at, 4, rows + at, row_words, selector, count);
        for (; at + 8 <= row_words; at += 8)
            select_columns(out + at, 2, rows + at, row_words, selector, count);
        for (; at < row_words; at += 4) {
            at = min_size(at, row_words - 4); /* the last vector may overlap the one before */
            select_columns(out + at, 1, rows + at, row_words, selector, count);
        }
    }
}

#define SELECT_ROWS_IS_DEFINED

#endif
