/*
 * Setting up a transform, and its butterflies. With f = f₀ + W_j·f₁ on a coset where W_j is t on
 * one half and t + 1 on the other, the halves take f₀ + t·f₁, and that plus f₁.
 */
#include "gf2n/array/transform.h"

/* Blocks of up to this size go through all their layers together, in the first-level cache. */
#define CHUNK_BYTES 16384

#define MAP_DEGREE 32

/* Set-up */

/*
 * The lowest field that `field` is built on which holds the points, and whose items lie end to end
 * in those of `field`. With `by_maps`, so do 32 bits, which are no item.
 */
static const gf2n_field *lowest_subfield_vartime(const gf2n_field *field, size_t point_bits,
                                                 bool by_maps)
{
    const gf2n_field *lowest = field;
    while (field_without_tables(field)->kind == FIELD_TOWER) {
        field = field_without_tables(field)->below;
        const bool tiles =
            field->degree == 8 * item_bytes(field) || (by_maps && field->degree == MAP_DEGREE);
        if (tiles && field->degree >= point_bits)
            lowest = field;
    }
    return lowest;
}

/* `points` has the offset and then the basis, in k, and ends as nothing of use. */
static bool find_twiddles_vartime(task *work, gf2n_transform *t, const gf2n_field *k,
                                  uint64_t *points)
{
    const size_t words = k->words;
    element square;

    for (size_t j = 0; j < t->dimension; j++, points += words) {
        uint64_t *inverse = t->inverse_gammas + j * words, *slope = t->slopes + j * words;
        words_copy(t->gammas + j * words, points + words, words);
        if (!gf2n_inv(k, inverse, points + words))
            return task_fail(work, GF2N_ERROR_RANGE,
                             "element %zu of the basis is zero or a sum of earlier ones", j);
        gf2n_mul(k, slope, inverse, j > 0 ? slope - words : k->one);
        words_copy(points + words, points, words);
        for (size_t i = 0; i < t->dimension - j; i++) {
            uint64_t *twiddle = t->twiddles[j] + i * words, *point = points + (i + 1) * words;
            gf2n_mul(k, twiddle, point, inverse);
            gf2n_sqr(k, square, twiddle);
            gf2n_add(k, point, square, twiddle);
        }
    }
    return true;
}

/* `small` is t->subfield or lies within it. The twiddles are still in t->subfield. */
static void prepare_maps_vartime(task *work, gf2n_transform *t, const gf2n_field *small)
{
    t->planes = min_size(item_bytes(small), MAP_DEGREE / 8);
    const size_t size = twiddle_bytes(t->planes), count = t->dimension * (t->dimension + 1) / 2;
    uint8_t *memory = gf2n_task_keep(gf2n_task_allocate(work, count * size + CACHE_LINE, 1));
    if (memory == NULL)
        return;
    uint8_t *map = align_to_line(memory);
    for (size_t j = 0; j < t->dimension; j++) {
        t->maps[j] = map;
        for (size_t i = 0; i < t->dimension - j; i++, map += size) {
            uint64_t images[MAP_DEGREE];
            for (size_t bit = 0; bit < small->degree; bit++)
                small->mul(small, &images[bit], t->twiddles[j] + i * t->subfield->words,
                           &(uint64_t){UINT64_C(1) << bit}, work->scratch);
            linear_kernels_for(small->cpu)
                ->word_map_prepare(map, images, 1, small->degree, t->planes);
        }
    }
}

static gf2n_transform *make_vartime(task *work, const gf2n_field *field, const void *basis,
                                    size_t dimension, const uint64_t *offset)
{
    const size_t count = 3 * dimension + dimension * (dimension + 1) / 2;
    uint64_t *points = gf2n_task_allocate(work, dimension + 1, 8 * field->words);
    gf2n_transform *t = gf2n_task_allocate(work, 1, sizeof *t + 8 * count * field->words);
    size_t point_bits = 0;

    if (!gf2n_task_add_scratch(work))
        return NULL;
    for (size_t i = 0; i <= dimension; i++) {
        uint64_t *point = points + i * field->words;
        if (i == 0 && offset != NULL)
            words_copy(point, offset, field->words);
        else if (i > 0 && basis != NULL)
            item_get(field, point, basis, i - 1);
        else if (i > 0)
            bit_flip(point, i - 1);
        point_bits = max_size(point_bits, gf2n_bits_length_vartime(point, field->words));
    }
    if (point_bits > field->degree) {
        (void)task_fail(work, GF2N_ERROR_RANGE,
                        "the offset or an element of the basis is too large for GF(2^%zu)",
                        field->degree);
        return NULL;
    }

    const gf2n_field *k = lowest_subfield_vartime(field, point_bits, false);
    const gf2n_field *small = lowest_subfield_vartime(field, point_bits, true);
    const size_t words = k->words;
    *t = (gf2n_transform){dimension, k, item_bytes(field) / item_bytes(k),
                          .gammas = (uint64_t *)(t + 1)};
    t->inverse_gammas = t->gammas + dimension * words;
    t->slopes = t->inverse_gammas + dimension * words;
    for (size_t j = 0; j < dimension; j++) {
        t->twiddles[j] = j == 0 ? t->slopes + dimension * words
                                : t->twiddles[j - 1] + (dimension - j + 1) * words;
        words_copy(points + (j + 1) * words, points + (j + 1) * field->words, words);
    }
    if (find_twiddles_vartime(work, t, k, points) && small->degree <= MAP_DEGREE)
        prepare_maps_vartime(work, t, small);
    if (field_for_arrays(k) != k)
        gf2n_bit_matrix_apply_each(&k->change.there, t->gammas, t->gammas, count,
                                   align_to_line(work->scratch));
    return task_failed(work) ? NULL : t;
}

gf2n_transform *gf2n_transform_new_vartime(const gf2n_field *field, const void *basis,
                                           size_t dimension, const uint64_t *offset,
                                           gf2n_error *error)
{
    task work;
    gf2n_transform *t = NULL;

    if (!gf2n_task_begin_in(&work, field, "this transform"))
        return gf2n_task_end_with(&work, NULL, error);
    if (dimension > GF2N_MAX_TRANSFORM_DIMENSION)
        (void)task_fail(&work, GF2N_ERROR_LIMIT,
                        "a transform of dimension %zu has 2^%zu points; the limit is 2^%d",
                        dimension, dimension, GF2N_MAX_TRANSFORM_DIMENSION);
    else if (dimension > field->degree)
        (void)task_fail(&work, GF2N_ERROR_RANGE, "GF(2^%zu) has no subspace of dimension %zu",
                        field->degree, dimension);
    else
        t = make_vartime(&work, field, basis, dimension, offset);
    return gf2n_task_end_with(&work, t, error);
}

void gf2n_transform_free(gf2n_transform *t)
{
    gf2n_object_free(t);
}

/* A layer in a wider field, by products. `twiddles` is the layer's list. */

static ALWAYS_INLINE void add_twiddles(uint64_t *sum, const uint64_t *twiddles, size_t which,
                                       size_t words)
{
    for (; which != 0; which &= which - 1)
        words_add(sum, twiddles + (size_t)__builtin_ctzll(which) * words, words);
}

static void long_halves(const gf2n_field *k, const butterfly_layer *layer, const uint64_t *twiddles,
                        uint8_t *low, size_t half, uint64_t *twiddle)
{
    for (size_t block = 0; block < layer->blocks; block++, low += 2 * layer->half_bytes) {
        uint8_t *high = low + layer->half_bytes;
        add_twiddles(twiddle, twiddles, block > 0 ? (block ^ (block - 1)) << 1 : 0, k->words);
        if (layer->inverse)
            items_add(k, high, low, half);
        gf2n_items_scale(k, low, twiddle, high, half, true, twiddle + k->words);
        if (!layer->inverse)
            items_add(k, high, low, half);
    }
}

/* Gathers the upper halves of many blocks beside their twiddles, for one call of the kernel. */
static ALWAYS_INLINE void short_halves(const gf2n_field *k, const butterfly_layer *layer,
                                       const uint64_t *twiddles, uint64_t *low,
                                       const uint64_t *first, uint64_t *restrict runs, size_t words)
{
    const size_t half = layer->half_bytes >> 3, blocks = layer->blocks;
    const uint64_t inverse = layer->inverse ? UINT64_MAX : 0;
    uint64_t twiddle[WIDE_WORDS], *factors = runs + TRANSFORM_RUN_WORDS;

    memcpy(twiddle, first, 8 * words);
    for (size_t block = 0, filled = 0; block < blocks; low += 2 * filled) {
        for (filled = 0; block < blocks && filled + half <= TRANSFORM_RUN_WORDS;
             block++, filled += half) {
            add_twiddles(twiddle, twiddles, block > 0 ? (block ^ (block - 1)) << 1 : 0, words);
            KEEP_LOOP
            for (size_t i = filled; i < filled + half; i += words) {
                for (size_t w = 0; w < words; w++) {
                    runs[i + w] = low[filled + half + i + w] ^ (low[filled + i + w] & inverse);
                    factors[i + w] = twiddle[w];
                }
            }
        }
        wide_kernels(k)->mul(wide_modulus_of(k), runs, runs, factors, filled >> (words - 1));
        for (size_t at = 0; at < filled; at += half) {
            KEEP_LOOP
            for (size_t i = at; i < at + half; i += words) {
                for (size_t w = 0; w < words; w++) {
                    const uint64_t a = low[at + i + w], product = runs[i + w];
                    low[at + half + i + w] ^= a ^ (product & ~inverse);
                    low[at + i + w] = a ^ product;
                }
            }
        }
    }
}

/* Halves of fewer items than this do not repay the kernel's preparing of a factor. */
#define MIN_SCALED_ITEMS 32

static void by_products(const gf2n_field *k, const butterfly_layer *layer, const uint64_t *twiddles,
                        void *data, size_t half, uint64_t *runs)
{
    uint64_t *twiddle = runs + 2 * TRANSFORM_RUN_WORDS;

    words_clear(twiddle, k->words);
    add_twiddles(twiddle, twiddles, layer->first << 1 | 1, k->words);
    if (!has_wide_kernels(k) || half >= MIN_SCALED_ITEMS)
        long_halves(k, layer, twiddles, data, half, twiddle);
    else if (k->words == 1)
        short_halves(k, layer, twiddles, data, twiddle, runs, 1);
    else
        short_halves(k, layer, twiddles, data, twiddle, runs, 2);
}

/* All layers. A block of several chunks is done just before the first, or after the last. */
static void butterflies(const gf2n_transform *t, const gf2n_field *k, uint8_t *rows, size_t width,
                        bool inverse, uint64_t *scratch)
{
    const size_t row_bytes = width * item_bytes(k), points = (size_t)1 << t->dimension;
    size_t chunk = points;

    while (chunk > 1 && chunk * row_bytes > CHUNK_BYTES)
        chunk >>= 1;
    for (size_t at = 0; at < points; at += chunk) {
        for (size_t step = 0; step < t->dimension; step++) {
            const size_t j = inverse ? step : t->dimension - 1 - step;
            if ((inverse ? at + chunk : at) & (((size_t)2 << j) - 1))
                continue;
            const butterfly_layer layer = {
                t->maps[j], t->planes, row_bytes << j, at >> (j + 1), max_size(chunk >> (j + 1), 1),
                inverse};
            uint8_t *data = rows + 2 * layer.first * layer.half_bytes;
            if (t->planes > 0)
                linear_kernels_for(k->cpu)->butterflies(&layer, data);
            else
                by_products(k, &layer, t->twiddles[j], data, width << j, scratch);
        }
    }
}

static WIPED void forward(const gf2n_transform *t, const gf2n_field *k, uint8_t *rows, size_t width,
                          uint64_t *scratch)
{
    butterflies(t, k, rows, width, false, scratch);
}

static WIPED void inverse(const gf2n_transform *t, const gf2n_field *k, uint8_t *rows, size_t width,
                          uint64_t *scratch)
{
    butterflies(t, k, rows, width, true, scratch);
}

void gf2n_transform_run(const gf2n_transform *t, transform_operation *operation, void *rows,
                        size_t width)
{
    const bool by_maps = t->planes > 0 && (operation == forward || operation == inverse);
    const gf2n_field *k = by_maps ? t->subfield : field_for_arrays(t->subfield);
    const change_of_basis *change = &t->subfield->change;

    width *= t->lanes;
    if (width == 0)
        return;
    if (k != t->subfield)
        gf2n_bit_matrix_apply_and_wipe(k->cpu, &change->there, rows, rows, width << t->dimension);
    CALL_AND_WIPE(k->cpu, WIPE_FIELD,
                  by_maps ? 0 : 2 * TRANSFORM_RUN_WORDS + 4 * k->words + k->mul_scratch_words,
                  operation(t, k, rows, width, scratch));
    if (k != t->subfield)
        gf2n_bit_matrix_apply_and_wipe(k->cpu, &change->back, rows, rows, width << t->dimension);
}

void gf2n_transform_forward(const gf2n_transform *t, void *rows, size_t width)
{
    gf2n_transform_run(t, forward, rows, width);
}

void gf2n_transform_inverse(const gf2n_transform *t, void *rows, size_t width)
{
    gf2n_transform_run(t, inverse, rows, width);
}
