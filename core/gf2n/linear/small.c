#include "gf2n/linear/small.h"

/*
 * Byte j of the result is a mask of bit j of `bits`. The product copies the bits to every byte, the
 * AND keeps bit j in byte j, and adding 0x7f carries it to the top: 0x05 gives 0x0000000000ff00ff.
 */
static ALWAYS_INLINE uint64_t byte_masks(uint64_t bits)
{
    const uint64_t apart = ((bits & 0xff) * BYTE_ONES) & 0x8040201008040201;
    const uint64_t ones = ct_barrier(apart + 0x7f * BYTE_ONES) >> 7 & BYTE_ONES;
    return (ones << 8) - ones;
}

static ALWAYS_INLINE uint64_t apply(const small_map *map, uint64_t a, size_t bytes)
{
    const uint64_t low = byte_masks(a), high = byte_masks(a >> 8);
    if (bytes == 1)
        return sum_of_bytes(map->part[0][0] & low);
    return sum_of_bytes((map->part[0][0] & low) ^ (map->part[0][1] & high)) |
           sum_of_bytes((map->part[1][0] & low) ^ (map->part[1][1] & high)) << 8;
}

void gf2n_small_times(const small_field *field, small_map *out, uint64_t factor)
{
    *out = field->degree <= 8 ? small_times(field, factor, 1) : small_times(field, factor, 2);
}

uint64_t gf2n_small_apply(const small_map *map, size_t bits, uint64_t a)
{
    return bits <= 8 ? apply(map, a, 1) : apply(map, a, 2);
}

/* As small_times() and apply(), but the barriers keep the sums in registers, for WIPE_LEAF. */
static ALWAYS_INLINE uint64_t mul(const small_field *field, uint64_t a, const uint64_t *b,
                                  size_t bytes)
{
    uint64_t sum[4] = {0};
    UNROLL
    for (size_t j = 0; j < 8 * bytes; j++) {
        const uint64_t mask = ct_mask_bit(a >> j);
        UNROLL
        for (size_t i = 0; i < bytes * bytes; i++)
            sum[i] = ct_barrier(sum[i] ^ (field->times_bit[j].part[i >> 1][i & 1] & mask));
    }
    return apply(&(small_map){{{sum[0], sum[1]}, {sum[2], sum[3]}}}, *b, bytes);
}

/* Two functions, since in one gcc computes the masks that they share first, and spills them. */
void gf2n_small_mul8(const small_field *field, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
    *out = mul(field, *a, b, 1);
}

void gf2n_small_mul16(const small_field *field, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
    *out = mul(field, *a, b, 2);
}

void gf2n_small_sqr(const small_field *field, uint64_t *out, const uint64_t *a)
{
    *out = *a ^ gf2n_small_apply(&field->square_plus_self, field->degree, *a);
}
