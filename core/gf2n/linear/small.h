/*
 * Fields of at most 16 bits. Multiplying by a constant is linear over GF(2) in any representation,
 * so such a field is known by the products of its basis: a·b = Σ a_j·(e_j·b).
 */
#ifndef GF2N_LINEAR_SMALL_H
#define GF2N_LINEAR_SMALL_H

#include "base/compiler.h"
#include "base/ct.h"

#define SMALL_DEGREE 16

#define BYTE_ONES UINT64_C(0x0101010101010101)

static ALWAYS_INLINE uint64_t sum_of_bytes(uint64_t word)
{
    word ^= word >> 32;
    word ^= word >> 16;
    return (word ^ word >> 8) & 0xff;
}

/* A bit matrix of up to 16 × 16 for the kernels: byte j of part[o][i] is byte o of row 8i + j. */
typedef struct {
    uint64_t part[2][2];
} small_map;

typedef struct {
    size_t degree;
    uint16_t one;
    small_map times_bit[SMALL_DEGREE]; /* b ↦ e_j·b */
    small_map square_plus_self;        /* a ↦ a² + a, so that adding the image to a squares it */
} small_field;

/* The map a ↦ factor·a, for items of that many bytes, and for the field's own. */
static ALWAYS_INLINE small_map small_times(const small_field *field, uint64_t factor, size_t bytes)
{
    small_map sum = {0};
    UNROLL
    for (size_t j = 0; j < 8 * bytes; j++) {
        const uint64_t mask = ct_mask_bit(factor >> j);
        for (size_t o = 0; o < bytes; o++) {
            for (size_t i = 0; i < bytes; i++)
                sum.part[o][i] ^= field->times_bit[j].part[o][i] & mask;
        }
    }
    return sum;
}

void gf2n_small_times(const small_field *field, small_map *out, uint64_t factor);

/* The image of `a`, for items of up to that many bits. */
uint64_t gf2n_small_apply(const small_map *map, size_t bits, uint64_t a);

/* out = a·b, for up to 8 bits and for more; and out = a² */
void gf2n_small_mul8(const small_field *field, uint64_t *out, const uint64_t *a, const uint64_t *b);
void gf2n_small_mul16(const small_field *field, uint64_t *out, const uint64_t *a,
                      const uint64_t *b);
void gf2n_small_sqr(const small_field *field, uint64_t *out, const uint64_t *a);

/* Adds to the row for that bit. */
static inline void small_map_add_row(small_map *map, size_t bit, uint64_t row)
{
    for (size_t o = 0; o < 2; o++)
        map->part[o][bit >> 3] ^= (row >> 8 * o & 0xff) << 8 * (bit & 7);
}

#endif
