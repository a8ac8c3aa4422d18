/* What all splits share: reading an operand's parts, and adding up the product's. Needs `vec`. */
#ifndef GF2X_PARTS_BODY_H
#define GF2X_PARTS_BODY_H

#include "base/bytes.h"
#include "gf2x/kernels.h"

/* Ones in the bytes of the vector at `offset` that lie before `end`. */
static ALWAYS_INLINE vec bytes_before(size_t end, size_t offset)
{
    static const _Alignas(CACHE_LINE)
        uint64_t window[8] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    const size_t kept = min_size(max_size(end, offset) - offset, VEC_BYTES);
    return vec_load((const uint8_t *)window + VEC_BYTES - kept);
}

/* The vector at `offset` of each part, with zeros past the part's end. */
static ALWAYS_INLINE void load_parts(vec *parts, size_t count, const gf2x_cut *cut,
                                     const uint8_t *operand, size_t offset)
{
    const size_t last = (count - 1) * cut->part_bytes;
    const vec inside = bytes_before(cut->part_bytes, offset);
    /* A leaf may be far longer than a part; reads then stay at the part's end. */
    const uint8_t *from = operand + min_size(offset, cut->part_bytes);
    UNROLL
    for (size_t i = 0; i + 1 < count; i++)
        parts[i] = vec_and(vec_load(from + i * cut->part_bytes), inside);
    parts[count - 1] = vec_and(vec_load(from + last), bytes_before(cut->bytes - last, offset));
}

static ALWAYS_INLINE void store_values(uint8_t *out, size_t stride, const vec *values, size_t count)
{
    UNROLL
    for (size_t i = 0; i < count; i++)
        vec_store(out + i * stride, values[i]);
}

static ALWAYS_INLINE void load_values(vec *values, size_t count, const uint8_t *in, size_t stride)
{
    UNROLL
    for (size_t i = 0; i < count; i++)
        values[i] = vec_load(in + i * stride);
}

static ALWAYS_INLINE vec vec_xor3(vec a, vec b, vec c)
{
    return vec_xor(vec_xor(a, b), c);
}

static ALWAYS_INLINE void copy_run(uint8_t *out, const uint8_t *in, size_t bytes)
{
    for (size_t i = 0; i < bytes; i += VEC_BYTES)
        vec_store(out + i, vec_load(in + i));
}

/*
 * Coefficient j is two parts long and belongs j parts up, so each part of the product is the low
 * half of one coefficient plus the high half of the one before. Each run overshoots its part, and
 * the next run overwrites the excess. Coefficient j starts `lead[j]` bytes into its slot, which
 * divides it by a power of x for free.
 */
static ALWAYS_INLINE void assemble(const gf2x_cut *cut, uint8_t *out, const uint8_t *slots,
                                   const uint8_t *lead, size_t coefficients)
{
    const size_t part = cut->part_bytes, total = 2 * cut->bytes;
    const uint8_t *low = slots + lead[0];
    copy_run(out, low, part);
    UNROLL
    for (size_t j = 1; j < coefficients; j++) {
        const uint8_t *high = low + part;
        low = slots + j * cut->product_stride + lead[j];
        for (size_t i = 0; i < part; i += VEC_BYTES)
            vec_store(out + j * part + i, vec_xor(vec_load(low + i), vec_load(high + i)));
    }
    const size_t done = coefficients * part;
    copy_run(out + done, low + part, max_size(total, done) - done);
    vec_store(out + total, vec_zero());
}

#endif
