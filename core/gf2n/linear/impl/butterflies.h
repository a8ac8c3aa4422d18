/*
 * Requires: gf2n/linear/byte_map.h.
 * Provides: butterflies(), as in gf2n/linear/kernels.h, mask_of_bit() and exchange_bytes().
 *
 * A step takes `planes` vectors of each half. Where a half is shorter than that, a step spans
 * several blocks, whose numbers differ in their low bits. Each of those bits then adds the product
 * by its own twiddle, in the lanes that have it set.
 */
#ifndef GF2N_LINEAR_IMPL_BUTTERFLIES_H
#define GF2N_LINEAR_IMPL_BUTTERFLIES_H

#include "base/bytes.h"
#include "gf2n/linear/impl/word_map.h"
#include "gf2n/support/bits.h"

#define LANE_PLANES 4   /* at most */
#define MAX_LANE_BITS 5 /* a vector has at most 32 lanes */
#define MAP_VECTORS (sizeof(byte_map) / (8 * VECTOR_WORDS))

/* Spreads one bit of each byte over that byte. */
static ALWAYS_INLINE byte_vector mask_of_bit(byte_vector bytes, size_t bit)
{
    const byte_vector ones = bytes >> bit & BYTE_ONES;
    return (ones << 8) - ones;
}

/* In each run of 2·bytes, for 1, 2 or 4, swaps the upper half of a with the lower half of b. */
static ALWAYS_INLINE void exchange_bytes(byte_vector *a, byte_vector *b, size_t bytes)
{
    const uint64_t lower = bytes == 1   ? 0x00ff00ff00ff00ff
                           : bytes == 2 ? 0x0000ffff0000ffff
                                        : UINT32_MAX;
    const byte_vector swapped = (*a >> 8 * bytes ^ *b) & lower;
    *a ^= swapped << 8 * bytes;
    *b ^= swapped;
}

/* Turns lanes into planes, each with one byte of every lane, and back. */
static ALWAYS_INLINE void exchange_planes(byte_vector *v, size_t planes)
{
    UNROLL
    for (size_t i = 0; i + 1 < planes; i += 2)
        exchange_bytes(&v[i], &v[i + 1], 1);
    UNROLL
    for (size_t i = 0; i + 2 < planes; i++)
        exchange_bytes(&v[i], &v[i + 2], 2);
}

/* Parts the halves of blocks that are shorter than two vectors, and joins them again. */
static ALWAYS_INLINE void exchange_halves(byte_vector *a, byte_vector *b, size_t half_bytes)
{
    if (half_bytes >= sizeof(byte_vector))
        return;
    if (half_bytes >= 8)
        exchange_words(a, b, half_bytes >> 3);
    else if (little_endian64(1) == 1)
        exchange_bytes(a, b, half_bytes);
    else
        exchange_bytes(b, a, half_bytes);
}

typedef union {
    byte_map maps[LANE_PLANES * LANE_PLANES];
    byte_vector vectors[MAP_VECTORS * LANE_PLANES * LANE_PLANES];
} twiddle;

static ALWAYS_INLINE const void *twiddle_at(const butterfly_layer *layer, size_t index,
                                            size_t planes)
{
    return layer->twiddles + index * twiddle_bytes(planes);
}

/* Adds twiddle i for each bit i of `which`. A map on bytes is linear in every form that it has. */
static ALWAYS_INLINE void add_twiddles(twiddle *t, const butterfly_layer *layer, size_t which,
                                       size_t planes)
{
    for (; which != 0; which &= which - 1) {
        const stored_vector *term = twiddle_at(layer, (size_t)__builtin_ctzll(which), planes);
        UNROLL
        for (size_t i = 0; i < MAP_VECTORS * planes * planes; i++)
            t->vectors[i] ^= term[i];
    }
}

/* Moves on from the twiddle of one block to that of another. */
static ALWAYS_INLINE void advance(twiddle *t, const butterfly_layer *layer, size_t block,
                                  size_t next, size_t planes)
{
    if (next < layer->blocks)
        add_twiddles(t, layer, (block ^ next) << 1, planes);
}

static ALWAYS_INLINE byte_vector plane_of_product(const byte_map *maps, const byte_vector *from,
                                                  size_t plane, size_t planes)
{
    byte_vector sum = byte_map_apply(&maps[plane], from[0]);
    UNROLL
    for (size_t i = 1; i < planes; i++)
        sum ^= byte_map_apply(&maps[planes * i + plane], from[i]);
    return sum;
}

static ALWAYS_INLINE void butterfly(byte_vector *a, byte_vector *b, const butterfly_layer *layer,
                                    const twiddle *t, const byte_vector *masks, size_t lane_bits,
                                    bool inverse, size_t planes)
{
    byte_vector from[LANE_PLANES], product[LANE_PLANES];
    UNROLL
    for (size_t i = 0; i < planes; i++)
        from[i] = b[i] = inverse ? b[i] ^ a[i] : b[i];
    exchange_planes(from, planes);
    UNROLL
    for (size_t i = 0; i < planes; i++)
        product[i] = plane_of_product(t->maps, from, i, planes);
    KEEP_LOOP
    for (size_t bit = 0; bit < lane_bits; bit++) {
        UNROLL
        for (size_t i = 0; i < planes; i++)
            product[i] ^=
                plane_of_product(twiddle_at(layer, bit + 1, planes), from, i, planes) & masks[bit];
    }
    exchange_planes(product, planes);
    UNROLL
    for (size_t i = 0; i < planes; i++) {
        a[i] ^= product[i];
        b[i] = inverse ? b[i] : b[i] ^ a[i];
    }
}

/* Long halves */

static ALWAYS_INLINE void long_step(stored_vector *low, stored_vector *high, const twiddle *t,
                                    bool inverse, size_t planes)
{
    byte_vector a[LANE_PLANES], b[LANE_PLANES];
    UNROLL
    for (size_t i = 0; i < planes; i++)
        a[i] = low[i], b[i] = high[i];
    butterfly(a, b, NULL, t, NULL, 0, inverse, planes);
    UNROLL
    for (size_t i = 0; i < planes; i++)
        low[i] = a[i], high[i] = b[i];
}

static ALWAYS_INLINE void long_halves(const butterfly_layer *layer, uint8_t *data, twiddle *t,
                                      bool inverse, size_t planes)
{
    const size_t half = layer->half_bytes, step = planes * sizeof(byte_vector);
    const size_t whole = half & ~(step - 1);

    for (size_t block = 0; block < layer->blocks; block++, data += 2 * half) {
        KEEP_LOOP
        for (size_t at = 0; at < whole; at += step)
            long_step((stored_vector *)(data + at), (stored_vector *)(data + half + at), t, inverse,
                      planes);
        if (whole < half) {
            stored_vector low[LANE_PLANES] = {0}, high[LANE_PLANES] = {0};
            memcpy(low, data + whole, half - whole);
            memcpy(high, data + half + whole, half - whole);
            long_step(low, high, t, inverse, planes);
            memcpy(data + whole, low, half - whole);
            memcpy(data + half + whole, high, half - whole);
        }
        advance(t, layer, block, block + 1, planes);
    }
}

/* Short halves, of a power of two of bytes */

/* The vector that is loaded with the lower half's vector i. Its partner is `apart` vectors on. */
static ALWAYS_INLINE size_t lower_vector(size_t i, size_t apart)
{
    return i + (i & ~(apart - 1));
}

static ALWAYS_INLINE void load_halves(byte_vector *a, byte_vector *b, const stored_vector *data,
                                      size_t half_bytes, size_t apart, size_t planes)
{
    UNROLL
    for (size_t i = 0; i < planes; i++) {
        a[i] = data[lower_vector(i, apart)];
        b[i] = data[lower_vector(i, apart) + apart];
        exchange_halves(&a[i], &b[i], half_bytes);
    }
}

static ALWAYS_INLINE void short_halves(const butterfly_layer *layer, stored_vector *data,
                                       twiddle *t, size_t planes)
{
    const size_t half = layer->half_bytes, apart = max_size(half / sizeof(byte_vector), 1);
    const size_t lane_bits = top_bit(planes * sizeof(byte_vector)) - top_bit(half);
    const size_t in_step = (size_t)1 << lane_bits;
    byte_vector a[LANE_PLANES], b[LANE_PLANES], masks[MAX_LANE_BITS];
    stored_vector addresses[2 * LANE_PLANES];

    /* Each byte's address takes the way that the data takes, and so tells each lane's block. */
    for (size_t i = 0; i < 2 * planes * sizeof(byte_vector); i++)
        ((uint8_t *)addresses)[i] = (uint8_t)i;
    load_halves(a, b, addresses, half, apart, planes);
    exchange_planes(a, planes);
    for (size_t bit = 0; bit < lane_bits; bit++)
        masks[bit] = mask_of_bit(a[0], top_bit(half) + 1 + bit);

    for (size_t block = 0; block < layer->blocks; block += in_step, data += 2 * planes) {
        load_halves(a, b, data, half, apart, planes);
        butterfly(a, b, layer, t, masks, lane_bits, layer->inverse, planes);
        UNROLL
        for (size_t i = 0; i < planes; i++) {
            exchange_halves(&a[i], &b[i], half);
            data[lower_vector(i, apart)] = a[i];
            data[lower_vector(i, apart) + apart] = b[i];
        }
        advance(t, layer, block, block + in_step, planes);
    }
}

static ALWAYS_INLINE void butterflies_on(butterfly_layer layer, uint8_t *data, size_t planes)
{
    const size_t half = layer.half_bytes, step = planes * sizeof(byte_vector);
    twiddle t;

    memcpy(&t, layer.twiddles, planes * planes * sizeof(byte_map));
    add_twiddles(&t, &layer, layer.first << 1, planes);
    if (half < step && (half & (half - 1)) == 0 && half * layer.blocks >= step)
        short_halves(&layer, (stored_vector *)data, &t, planes);
    else if (layer.inverse)
        long_halves(&layer, data, &t, true, planes);
    else
        long_halves(&layer, data, &t, false, planes);
}

static void butterflies(const butterfly_layer *layer, uint8_t *data)
{
    if (layer->planes == 1)
        butterflies_on(*layer, data, 1);
    else if (layer->planes == 2)
        butterflies_on(*layer, data, 2);
    else
        butterflies_on(*layer, data, LANE_PLANES);
}

#endif
