/* The loops over arrays that rest on linear maps, with one byte of an item in each lane. */
#ifndef GF2N_LINEAR_KERNELS_H
#define GF2N_LINEAR_KERNELS_H

#include <stdbool.h>

#include "base/backend.h"
#include "gf2n/linear/small.h"

/* Zero rows pad a bit matrix to a multiple of this many, and a vector may be read past them. */
#define MATRIX_ROW_GROUP 8
#define MATRIX_SLACK_WORDS 4

/* Room for a map on bytes in any back end's form. Such room starts on a cache line. */
#define BYTE_MAP_BYTES ((size_t)32)

/* The most rows of a matrix that a pass computes, and the fewest bytes of a shard that it takes. */
#define PASS_ROWS ((size_t)4)
#define PASS_BYTES ((size_t)64)

/* Some rows of a matrix. Each column has PASS_ROWS prepared entries, end to end. */
typedef struct {
    const void *entries;
    size_t rows, columns;
    void *const *out;
    const void *const *in;
    bool add; /* to the outputs, rather than replace them */
} matrix_pass;

/*
 * One layer of an additive transform, on lanes of 1, 2 or 4 bytes. A block is two halves, and each
 * pair of their lanes becomes a′ = a + t·b, b′ = b + a′. The twiddle t is linear in the block's
 * number: it is twiddle 0, plus twiddle i + 1 for each bit i of that number.
 */
typedef struct {
    const uint8_t *twiddles; /* each in twiddle_bytes(), from word_map_prepare() */
    size_t planes;           /* the bytes of a lane */
    size_t half_bytes;
    size_t first, blocks; /* `blocks` is a power of two, and divides `first` */
    bool inverse;
} butterfly_layer;

static inline size_t twiddle_bytes(size_t planes)
{
    return planes * planes * BYTE_MAP_BYTES;
}

/* A map on words takes items of up to this many bytes, and a multiple of this many items. */
#define MAX_PLANES 16
#define WORD_MAP_BATCH ((size_t)32)

/* For arrays whose items have one size, in a field of at most 16 bits. */
typedef struct {
    /* out[i] = map(in[i]), and out[i] += map(in[i]) */
    void (*map)(void *out, const small_map *map, const void *in, size_t count);
    void (*map_add)(void *out, const small_map *map, const void *in, size_t count);
    /* out[i] = a[i]·b[i] */
    void (*mul)(const small_field *field, void *out, const void *a, const void *b, size_t count);
    /* Writes the entry at that place of a matrix_pass. Each takes at most size² byte maps. */
    void (*prepare_entry)(void *entries, size_t index, const small_field *field, uint64_t value);
    /* The items from `first` to `end` of each output. They have PASS_BYTES or more. */
    void (*matrix_mul)(const matrix_pass *pass, size_t first, size_t end);
    /* sums[j] = the sum of those a[i] whose b[i] has bit j set */
    void (*sum_by_bit)(uint16_t sums[16], const void *a, const void *b, size_t count);
    /* out[i] = 1/in[i], and zero for zero. The arrays are disjoint. */
    void (*invert)(const small_field *field, void *out, const void *in, size_t count);
} item_kernels;

typedef struct {
    size_t vector_bytes;
    /* The sum of those of `count` rows whose bit is set in `selector` */
    void (*select_rows)(uint64_t *out, const uint64_t *rows, size_t row_words,
                        const uint64_t *selector, size_t count);
    item_kernels for_item[2]; /* indexed by an item's bytes − 1 */
    /* out[i] += factor·in[i] in a field of up to 8 bits, for a multiple of PASS_BYTES items */
    void (*mul_add_bytes)(const small_field *field, void *out, const uint64_t *factor,
                          const void *in, size_t count);
    /* out = a + b */
    void (*add)(void *out, const void *a, const void *b, size_t bytes);
    /* out += in, if the mask is set */
    void (*add_if)(void *out, uint64_t mask, const void *in, size_t bytes);
    /* out += in[0] + in[1] + in[2] + in[3] */
    void (*add_four)(uint64_t *out, const uint64_t *const in[4], size_t words);
    /* `data` is the layer's first block. */
    void (*butterflies)(const butterfly_layer *layer, uint8_t *data);
    /*
     * Fills planes² maps on bytes, from the linear map that sends bit j < count to item j of
     * `images`. `planes` is the bytes that either side needs: up to 8 in a word, or 16 in two.
     */
    void (*word_map_prepare)(void *prepared, const uint64_t *images, size_t image_words,
                             size_t count, size_t planes);
    /* out[i] = map(in[i]), or out[i] += map(in[i]), for 4, 8 or 16 planes */
    void (*word_map_apply)(const void *prepared, size_t planes, uint64_t *out, const uint64_t *in,
                           size_t count, bool add);
} gf2n_linear_kernels;

extern const gf2n_linear_kernels gf2n_linear_kernels_portable, gf2n_linear_kernels_avx2,
    gf2n_linear_kernels_gfni, gf2n_linear_kernels_neon;

static inline const gf2n_linear_kernels *linear_kernels_for(backend cpu)
{
#ifdef CPU_IS_X86
    if (cpu.features & CPU_AVX2)
        return cpu.features & CPU_GFNI ? &gf2n_linear_kernels_gfni : &gf2n_linear_kernels_avx2;
#elif defined(CPU_IS_ARM)
    if (cpu.features & CPU_NEON)
        return &gf2n_linear_kernels_neon;
#endif
    (void)cpu;
    return &gf2n_linear_kernels_portable;
}

#endif
