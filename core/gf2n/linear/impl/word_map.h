/*
 * Requires: gf2n/linear/byte_map.h.
 * Provides: word_map_prepare() and word_map_apply(), as in gf2n/linear/kernels.h.
 *
 * A linear map on items of p bytes is p × p maps on bytes. A batch of items is transposed into p
 * planes, each with one byte of every item, so that one map on bytes serves a whole vector.
 */
#ifndef GF2N_LINEAR_IMPL_WORD_MAP_H
#define GF2N_LINEAR_IMPL_WORD_MAP_H

#include "base/compiler.h"
#include "gf2n/linear/byte_map.h"
#include "gf2n/linear/kernels.h"

#define VECTOR_WORDS (sizeof(byte_vector) >> 3)

typedef byte_vector stored_vector __attribute__((aligned(1), may_alias));

_Static_assert(sizeof(byte_map) <= BYTE_MAP_BYTES, "callers make this much room for a map");
_Static_assert(WORD_MAP_BATCH % sizeof(byte_vector) == 0, "a batch is whole vectors of bytes");

/* Swaps byte j of word i with byte i of word j: blocks of 4 × 4, then of 2 × 2, then bytes. */
static ALWAYS_INLINE void transpose_bytes(uint64_t words[8])
{
    uint64_t mask = UINT32_MAX;
    UNROLL
    for (size_t round = 0; round < 3; round++) {
        const size_t step = (size_t)4 >> round;
        UNROLL
        for (size_t i = 0; i < 8; i++) {
            if (i & step)
                continue;
            const uint64_t swapped = (words[i] >> 8 * step ^ words[i + step]) & mask;
            words[i] ^= swapped << 8 * step;
            words[i + step] ^= swapped;
        }
        mask ^= mask << 4 * step;
    }
}

/* Map number i·planes + o takes plane i to plane o. */
static void word_map_prepare(void *prepared, const uint64_t *images, size_t image_words,
                             size_t count, size_t planes)
{
    byte_map *maps = prepared;
    for (size_t i = 0; i < planes; i++) {
        for (size_t word = 0; 8 * word < planes; word++) {
            uint64_t block[8];
            UNROLL
            for (size_t j = 0; j < 8; j++) {
                const size_t bit = 8 * i + j;
                block[j] = bit < count && word < image_words ? images[bit * image_words + word] : 0;
            }
            transpose_bytes(block);
            for (size_t o = 0; o < 8 && o < planes; o++)
                *maps++ = byte_map_from(block[o]);
        }
    }
}

/*
 * A byte's address is its vector's number and then its place in the run that byte_zip() works on.
 * Each round rotates that address left by a bit.
 */
static ALWAYS_INLINE void zip_rounds(byte_vector *v, size_t planes, size_t rounds)
{
    UNROLL
    for (size_t round = 0; round < rounds; round++) {
        byte_vector zipped[MAX_PLANES];
        UNROLL
        for (size_t i = 0; i < planes; i++)
            zipped[i] = byte_zip(v[i >> 1], v[(planes + i) >> 1], i & 1);
        UNROLL
        for (size_t i = 0; i < planes; i++)
            v[i] = zipped[i];
    }
}

/* Items of four bytes are first packed two to a word. */
static ALWAYS_INLINE void load_planes(byte_vector *v, const stored_vector *in, size_t planes)
{
    UNROLL
    for (size_t i = 0; i < planes; i++) {
        if (planes == 4)
            v[i] = in[2 * i] | in[2 * i + 1] << 32;
        else
            v[i] = in[i];
    }
    zip_rounds(v, planes, VECTOR_WORDS == 1 ? 3 : 4);
}

static ALWAYS_INLINE void put_vector(stored_vector *out, byte_vector value, bool add)
{
    if (add)
        value ^= *out;
    *out = value;
}

static ALWAYS_INLINE void store_planes(stored_vector *out, byte_vector *v, size_t planes, bool add)
{
    zip_rounds(v, planes, (size_t)__builtin_ctzll(planes));
    UNROLL
    for (size_t i = 0; i < planes; i++) {
        if (planes == 4) {
            put_vector(out + 2 * i, v[i] & UINT32_MAX, add);
            put_vector(out + 2 * i + 1, v[i] >> 32, add);
        } else {
            put_vector(out + i, v[i], add);
        }
    }
}

/* As many planes of the image as can be summed in registers. */
static ALWAYS_INLINE void map_planes(byte_vector *to, size_t count, const byte_map *maps,
                                     const byte_vector *from, size_t planes)
{
    byte_vector sums[8];
    UNROLL
    for (size_t o = 0; o < count; o++)
        sums[o] = byte_map_apply(&maps[o], from[0]);
    KEEP_LOOP
    for (size_t i = 1; i < planes; i++) {
        UNROLL
        for (size_t o = 0; o < count; o++)
            sums[o] ^= byte_map_apply(&maps[planes * i + o], from[i]);
    }
    UNROLL
    for (size_t o = 0; o < count; o++)
        to[o] = sums[o];
}

static ALWAYS_INLINE void map_batches(const byte_map *maps, stored_vector *out,
                                      const stored_vector *in, size_t count, bool add,
                                      size_t planes)
{
    const size_t vectors = planes == 4 ? 8 : planes;
    for (size_t at = 0; at < count; at += sizeof(byte_vector), in += vectors, out += vectors) {
        byte_vector from[MAX_PLANES], to[MAX_PLANES];
        load_planes(from, in, planes);
        UNROLL
        for (size_t o = 0; o < planes; o += 8)
            map_planes(to + o, planes == 4 ? 4 : 8, maps + o, from, planes);
        if (add)
            store_planes(out, to, planes, true);
        else
            store_planes(out, to, planes, false);
    }
}

static void word_map_apply(const void *prepared, size_t planes, uint64_t *out, const uint64_t *in,
                           size_t count, bool add)
{
    stored_vector *to = (stored_vector *)out;
    const stored_vector *from = (const stored_vector *)in;

    if (planes == 4)
        map_batches(prepared, to, from, count, add, 4);
    else if (planes == 8)
        map_batches(prepared, to, from, count, add, 8);
    else
        map_batches(prepared, to, from, count, add, MAX_PLANES);
}

#endif
