/*
 * Requires: gf2n/linear/byte_map.h.
 * Provides: LINEAR_KERNELS, the initialiser of a gf2n_linear_kernels.
 *
 * Multiplying by a constant is linear in every representation, so one body serves them all.
 * `size` is the bytes of an item, 1 or 2, and a constant wherever these functions are inlined.
 */
#ifndef GF2N_LINEAR_IMPL_KERNELS_H
#define GF2N_LINEAR_IMPL_KERNELS_H

#include <string.h>

#include "base/bytes.h"
#include "base/compiler.h"
#include "gf2n/linear/byte_map.h"
#include "gf2n/linear/impl/butterflies.h"
#include "gf2n/linear/impl/word_map.h"
#include "gf2n/linear/kernels.h"
#include "gf2n/support/bits.h"

/* As many items as a vector has bytes: their low bytes, and their high bytes if they have any. */
typedef struct {
    byte_vector plane[2];
} batch;

typedef struct {
    byte_map part[2][2];
} batch_map;

/*
 * Turns 16-bit items into planes, and back, by swapping the high bytes of one vector with the low
 * bytes of the other: (l0 h0, l1 h1) becomes (l0 l1, h0 h1). The items' order does not matter.
 */
static ALWAYS_INLINE batch transposed(batch in, size_t size)
{
    if (size == 2)
        exchange_bytes(&in.plane[0], &in.plane[1], 1);
    return in;
}

/* The items from `at` on, of `count`; zero past the end. */
static ALWAYS_INLINE batch load(const void *array, size_t at, size_t count, size_t size)
{
    const uint8_t *items = (const uint8_t *)array + at * size;
    batch whole = {0};
    if (count - at < sizeof(byte_vector)) {
        batch part = {0};
        memcpy(&part, items, (count - at) * size);
        return transposed(part, size);
    }
    for (size_t i = 0; i < size; i++)
        memcpy(&whole.plane[i], items + i * sizeof(byte_vector), sizeof(byte_vector));
    return transposed(whole, size);
}

static ALWAYS_INLINE void store(void *array, size_t at, size_t count, size_t size, batch value)
{
    uint8_t *items = (uint8_t *)array + at * size;
    const batch whole = transposed(value, size);
    if (count - at < sizeof(byte_vector)) {
        const batch part = whole;
        memcpy(items, &part, (count - at) * size);
        return;
    }
    for (size_t i = 0; i < size; i++)
        memcpy(items + i * sizeof(byte_vector), &whole.plane[i], sizeof(byte_vector));
}

static ALWAYS_INLINE batch sum(batch a, batch b)
{
    return (batch){{a.plane[0] ^ b.plane[0], a.plane[1] ^ b.plane[1]}};
}

static ALWAYS_INLINE batch masked(batch a, byte_vector mask)
{
    return (batch){{a.plane[0] & mask, a.plane[1] & mask}};
}

static ALWAYS_INLINE byte_vector mask_nonzero(batch a)
{
    const byte_vector any = a.plane[0] | a.plane[1];
    return mask_of_bit(((any & 0x7f * BYTE_ONES) + 0x7f * BYTE_ONES) | any, 7);
}

static ALWAYS_INLINE void prepare(batch_map *out, const small_map *map, size_t size)
{
    for (size_t o = 0; o < size; o++) {
        for (size_t i = 0; i < size; i++)
            out->part[o][i] = byte_map_from(map->part[o][i]);
    }
}

static ALWAYS_INLINE batch apply(const batch_map *map, batch in, size_t size)
{
    batch out = {0};
    for (size_t o = 0; o < size; o++) {
        for (size_t i = 0; i < size; i++)
            out.plane[o] ^= byte_map_apply(&map->part[o][i], in.plane[i]);
    }
    return out;
}

static ALWAYS_INLINE void map_one(void *out, const batch_map *map, const void *in, size_t at,
                                  size_t count, size_t size, bool add)
{
    const batch image = apply(map, load(in, at, count, size), size);
    store(out, at, count, size, add ? sum(load(out, at, count, size), image) : image);
}

/* The first loop has no test for a remainder, and takes two batches at a time. */
static ALWAYS_INLINE void map_each(void *out, const small_map *map, const void *in, size_t count,
                                   size_t size, bool add)
{
    const size_t step = sizeof(byte_vector);
    batch_map prepared;
    size_t at = 0;

    prepare(&prepared, map, size);
    for (; at + 2 * step <= count; at += 2 * step) {
        map_one(out, &prepared, in, at, at + step, size, add);
        map_one(out, &prepared, in, at + step, at + 2 * step, size, add);
    }
    for (; at < count; at += step)
        map_one(out, &prepared, in, at, count, size, add);
}

static void mul_add_bytes(const small_field *field, void *out, const uint64_t *factor,
                          const void *in, size_t count)
{
    const small_map times_factor = small_times(field, *factor, 1);
    const byte_map map = byte_map_from(times_factor.part[0][0]);
    const stored_vector *from = in;
    stored_vector *to = out;

    KEEP_LOOP /* more at a time would spill beyond WIPE_LEAF */
    for (size_t at = 0; at < count; at += 2 * sizeof(byte_vector), from += 2, to += 2) {
        to[0] ^= byte_map_apply(&map, from[0]);
        to[1] ^= byte_map_apply(&map, from[1]);
    }
}

static void add_bytes(void *out, const void *a, const void *b, size_t bytes)
{
    const size_t step = sizeof(byte_vector);
    size_t at = 0;
    for (; at + step <= bytes; at += step)
        store(out, at, at + step, 1, sum(load(a, at, at + step, 1), load(b, at, at + step, 1)));
    for (; at < bytes; at++)
        ((uint8_t *)out)[at] = ((const uint8_t *)a)[at] ^ ((const uint8_t *)b)[at];
}

static void add_bytes_if(void *out, uint64_t mask, const void *in, size_t bytes)
{
    const size_t vectors = bytes / sizeof(byte_vector);
    for (size_t i = 0; i < vectors; i++)
        ((stored_vector *)out)[i] ^= ((const stored_vector *)in)[i] & mask;
    for (size_t i = vectors * sizeof(byte_vector); i < bytes; i++)
        ((uint8_t *)out)[i] ^= ((const uint8_t *)in)[i] & (uint8_t)mask;
}

static void add_four(uint64_t *out, const uint64_t *const in[4], size_t words)
{
    const uint64_t *a = in[0], *b = in[1], *c = in[2], *d = in[3];
    size_t at = 0;
    for (; at + VECTOR_WORDS <= words; at += VECTOR_WORDS)
        *(stored_vector *)(out + at) ^=
            *(const stored_vector *)(a + at) ^ *(const stored_vector *)(b + at) ^
            *(const stored_vector *)(c + at) ^ *(const stored_vector *)(d + at);
    KEEP_LOOP
    for (; at < words; at++)
        out[at] ^= a[at] ^ b[at] ^ c[at] ^ d[at];
}

static ALWAYS_INLINE void prepare_entry(void *entries, size_t index, const small_field *field,
                                        uint64_t value, size_t size)
{
    const small_map map = small_times(field, value, size);
    byte_map *entry = (byte_map *)entries + index * size * size;
    for (size_t k = 0; k < size * size; k++)
        entry[k] = byte_map_from(map.part[k >> 1][k & 1]);
}

/*
 * Two vectors of every output, summed in registers: two planes, or two batches of bytes. A step
 * that adds leaves out the bytes that `fresh` does not mask.
 */
static ALWAYS_INLINE void matrix_step(const matrix_pass *pass, size_t at,
                                      const stored_vector *fresh, size_t rows, size_t size)
{
    const size_t step = sizeof(byte_vector);
    const byte_map *entry = pass->entries;
    byte_vector sums[PASS_ROWS][2] = {0};

    for (size_t column = 0; column < pass->columns; column++, entry += PASS_ROWS * size * size) {
        batch in = load(pass->in[column], at, at + step, size);
        if (size == 1)
            in.plane[1] = load(pass->in[column], at + step, at + 2 * step, 1).plane[0];
        UNROLL
        for (size_t k = 0; k < 2 * rows; k++) {
            const size_t row = k >> 1, o = k & 1;
            if (size == 1)
                sums[row][o] ^= byte_map_apply(&entry[row], in.plane[o]);
            else
                sums[row][o] ^= byte_map_apply(&entry[2 * k], in.plane[0]) ^
                                byte_map_apply(&entry[2 * k + 1], in.plane[1]);
        }
    }
    UNROLL
    for (size_t row = 0; row < rows; row++) {
        const batch total = transposed((batch){{sums[row][0], sums[row][1]}}, size);
        stored_vector *out = (stored_vector *)((uint8_t *)pass->out[row] + at * size);
        UNROLL
        for (size_t i = 0; i < 2; i++) {
            if (pass->add)
                out[i] ^= total.plane[i] & fresh[i];
            else
                out[i] = total.plane[i];
        }
    }
}

/* The last step may overlap the one before. No output is an input, so it finds the same sums. */
static ALWAYS_INLINE void matrix_mul(const matrix_pass *pass, size_t first, size_t end, size_t size)
{
    const size_t step = (3 - size) * sizeof(byte_vector);
    static const uint64_t masks[2 * PASS_BYTES / 8] = {[PASS_BYTES / 8] = UINT64_MAX,
                                                       UINT64_MAX,
                                                       UINT64_MAX,
                                                       UINT64_MAX,
                                                       UINT64_MAX,
                                                       UINT64_MAX,
                                                       UINT64_MAX,
                                                       UINT64_MAX};

    for (size_t next = first; next < end; next += step) {
        const size_t at = min_size(next, end - step);
        const void *fresh = (const uint8_t *)masks + PASS_BYTES - (next - at) * size;
        if (pass->rows == 4)
            matrix_step(pass, at, fresh, 4, size);
        else if (pass->rows == 3)
            matrix_step(pass, at, fresh, 3, size);
        else if (pass->rows == 2)
            matrix_step(pass, at, fresh, 2, size);
        else
            matrix_step(pass, at, fresh, 1, size);
    }
}

static ALWAYS_INLINE uint64_t sum_of_lanes(byte_vector bytes)
{
    uint64_t words[sizeof(byte_vector) >> 3], total = 0;
    memcpy(words, &bytes, sizeof words);
    for (size_t i = 0; i < sizeof(byte_vector) >> 3; i++)
        total ^= words[i];
    return sum_of_bytes(total);
}

static ALWAYS_INLINE void sum_by_bit(uint16_t sums[16], const void *a, const void *b, size_t count,
                                     size_t size)
{
    for (size_t plane = 0; plane < size; plane++) {
        batch total[8] = {0};
        for (size_t at = 0; at < count; at += sizeof(byte_vector)) {
            const batch items = load(a, at, count, size);
            const byte_vector selector = load(b, at, count, size).plane[plane];
            UNROLL
            for (size_t j = 0; j < 8; j++)
                total[j] = sum(total[j], masked(items, mask_of_bit(selector, j)));
        }
        for (size_t j = 0; j < 8; j++)
            sums[8 * plane + j] =
                (uint16_t)(sum_of_lanes(total[j].plane[0]) | sum_of_lanes(total[j].plane[1]) << 8);
    }
}

/* a ← a·b = Σ b_j·(e_j·a), item by item. */
static ALWAYS_INLINE void multiply(const batch_map times_bit[16], batch *a, const batch *b,
                                   size_t size)
{
    batch product = {0};
    for (size_t j = 0; j < 8 * size; j++) {
        const byte_vector mask = mask_of_bit(b->plane[j >> 3], j & 7);
        product = sum(product, masked(apply(&times_bit[j], *a, size), mask));
    }
    *a = product;
}

static NEVER_INLINE void multiply_by(const batch_map times_bit[16], batch *a, const batch *b,
                                     size_t size)
{
    if (size == 1)
        multiply(times_bit, a, b, 1);
    else
        multiply(times_bit, a, b, 2);
}

static ALWAYS_INLINE void mul_each(const small_field *field, void *out, const void *a,
                                   const void *b, size_t count, size_t size)
{
    batch_map times_bit[16];
    for (size_t j = 0; j < 8 * size; j++)
        prepare(&times_bit[j], &field->times_bit[j], size);
    for (size_t at = 0; at < count; at += sizeof(byte_vector)) {
        batch product = load(a, at, count, size);
        const batch factor = load(b, at, count, size);
        multiply_by(times_bit, &product, &factor, size);
        store(out, at, count, size, product);
    }
}

/* 1/a = a^(2^n − 2) = a²·a⁴ ⋯ a^(2^(n−1)) */
static ALWAYS_INLINE batch inverse_of(const small_field *field, const batch_map times_bit[16],
                                      batch a, batch one, size_t size)
{
    batch_map square_plus_self;
    prepare(&square_plus_self, &field->square_plus_self, size);
    batch inverse = one;
    for (size_t i = 1; i < field->degree; i++) {
        a = sum(a, apply(&square_plus_self, a, size));
        multiply_by(times_bit, &inverse, &a, size);
    }
    return inverse;
}

static ALWAYS_INLINE batch one_for_zero(batch a, batch one)
{
    return sum(a, masked(one, ~mask_nonzero(a)));
}

/* Montgomery's trick, as in array/inverse.c, in every lane at once. */
static ALWAYS_INLINE void invert(const small_field *field, void *out, const void *in, size_t count,
                                 size_t size)
{
    batch_map times_bit[16];
    for (size_t j = 0; j < 8 * size; j++)
        prepare(&times_bit[j], &field->times_bit[j], size);
    const batch zero = {0}, one = {{zero.plane[0] ^ (field->one & 0xffU) * BYTE_ONES,
                                    zero.plane[1] ^ (field->one >> 8 & 0xffU) * BYTE_ONES}};
    batch running = one;
    size_t at = 0;

    for (; at < count; at += sizeof(byte_vector)) {
        const batch items = one_for_zero(load(in, at, count, size), one);
        store(out, at, count, size, running);
        multiply_by(times_bit, &running, &items, size);
    }
    running = inverse_of(field, times_bit, running, one, size);
    while (at > 0) {
        at -= sizeof(byte_vector);
        const batch given = load(in, at, count, size), items = one_for_zero(given, one);
        batch inverses = masked(load(out, at, count, size), mask_nonzero(given));
        multiply_by(times_bit, &inverses, &running, size);
        store(out, at, count, size, inverses);
        multiply_by(times_bit, &running, &items, size);
    }
}

#ifndef SELECT_ROWS_IS_DEFINED
static void select_rows(uint64_t *restrict out, const uint64_t *restrict rows, size_t row_words,
                        const uint64_t *selector, size_t count)
{
    size_t i = 0;
    words_clear(out, row_words);
    for (; i + 4 <= count; i += 4, rows += 4 * row_words) {
        const uint64_t bits = bits_peek(selector, i, 4);
        const uint64_t m0 = ct_mask_bit(bits), m1 = ct_mask_bit(bits >> 1);
        const uint64_t m2 = ct_mask_bit(bits >> 2), m3 = ct_mask_bit(bits >> 3);
        for (size_t j = 0; j < row_words; j++)
            out[j] ^= (rows[j] & m0) ^ (rows[row_words + j] & m1) ^ (rows[2 * row_words + j] & m2) ^
                      (rows[3 * row_words + j] & m3);
    }
    for (; i < count; i++, rows += row_words)
        words_add_if(out, ct_mask_bit(bit_at(selector, i)), rows, row_words);
}
#endif

#define DEFINE_ITEM_KERNELS(size)                                                                \
    static void map_add_##size(void *out, const small_map *map, const void *in, size_t count)    \
    {                                                                                            \
        map_each(out, map, in, count, size, true);                                               \
    }                                                                                            \
    static void map_##size(void *out, const small_map *map, const void *in, size_t count)        \
    {                                                                                            \
        map_each(out, map, in, count, size, false);                                              \
    }                                                                                            \
    static void mul_##size(const small_field *field, void *out, const void *a, const void *b,    \
                           size_t count)                                                         \
    {                                                                                            \
        mul_each(field, out, a, b, count, size);                                                 \
    }                                                                                            \
    static void prepare_entry_##size(void *entries, size_t index, const small_field *field,      \
                                     uint64_t value)                                             \
    {                                                                                            \
        prepare_entry(entries, index, field, value, size);                                       \
    }                                                                                            \
    static void matrix_mul_##size(const matrix_pass *pass, size_t first, size_t end)             \
    {                                                                                            \
        matrix_mul(pass, first, end, size);                                                      \
    }                                                                                            \
    static void sum_by_bit_##size(uint16_t sums[16], const void *a, const void *b, size_t count) \
    {                                                                                            \
        sum_by_bit(sums, a, b, count, size);                                                     \
    }                                                                                            \
    static void invert_##size(const small_field *field, void *out, const void *in, size_t count) \
    {                                                                                            \
        invert(field, out, in, count, size);                                                     \
    }

DEFINE_ITEM_KERNELS(1)
DEFINE_ITEM_KERNELS(2)

/* clang-format off */
#define ITEM_KERNELS(size) \
    {.map = map_##size, .map_add = map_add_##size, .mul = mul_##size, \
     .prepare_entry = prepare_entry_##size, .matrix_mul = matrix_mul_##size, \
     .sum_by_bit = sum_by_bit_##size, .invert = invert_##size}

#define LINEAR_KERNELS \
    {.vector_bytes = sizeof(byte_vector), .for_item = {ITEM_KERNELS(1), ITEM_KERNELS(2)}, \
     .mul_add_bytes = mul_add_bytes, .add = add_bytes, .add_if = add_bytes_if, \
     .add_four = add_four, .select_rows = select_rows, .butterflies = butterflies, \
     .word_map_prepare = word_map_prepare, .word_map_apply = word_map_apply}
/* clang-format on */

#endif
